//! The scalars of an MSM. They may be a secret: no error shows one, none is written to a temporary file, and the
//! buffers that hold them are wiped.

mod sink;

mod npy;
mod text;
mod wtns;

mod reader;

pub use reader::{ScalarReader, read_scalars_any};
