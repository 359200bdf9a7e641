//! The groups as types, and the way between a library's types and the erased ones.

mod curve;
#[cfg(feature = "std")]
mod points;
mod view;

#[cfg(feature = "std")]
pub use curve::Curve;
pub(crate) use curve::Declared;
pub use curve::Group;
#[cfg(feature = "std")]
pub(crate) use curve::{Compiled, Foreign};
pub use view::TableView;
