//! Which points a table stores, and in what order. `docs/format.md` specifies it.
//!
//! Each stored base has a *slot*. A slot owns a run of entries, row by row, and a row starts with a power of
//! two times the base. Its multiples follow: by 2, 3 and so on, or those of its cosets. A table of pair sums
//! goes on with the sums of each chunk in turn. A table of subset sums has 2^k − 1 entries for each chunk of k slots.

mod method;
mod spacing;

mod shape;

mod geometry;

pub use method::Method;
pub use shape::{Layout, MAX_WINDOW, Shape};
pub use spacing::Spacing;
