//! From a `.zkey` to a key that proves faster.

mod circuit;
mod derivatives;
mod division;
mod writer;

mod preparation;

pub use preparation::{Preparation, Prepared};
