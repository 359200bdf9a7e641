//! The groups as types, and the way between a library's types and the erased ones.

mod curve;

#[cfg(feature = "std")]
mod adapter;
#[cfg(feature = "std")]
mod points;
mod view;

#[cfg(feature = "std")]
pub(crate) use curve::Converts;
pub(crate) use curve::Declared;
pub use curve::Group;
pub use view::TableView;
#[cfg(feature = "std")]
pub use {adapter::Adapter, curve::Curve};
