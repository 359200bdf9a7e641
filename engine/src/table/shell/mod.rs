//! `Table<C>` and what makes and uses one. Each is a thin shell around erased types, and its parameter is a
//! curve's type or `AnyCurve`. A call that takes or gives erased types is named as its typed twin, with `_any`.

mod budget;
mod builder;
mod handle;
mod msm;

mod build;
mod files;
mod generator;
mod registry;
mod weighted;

pub use budget::Budget;
pub use builder::Builder;
pub(crate) use files::Opens;
pub use generator::Generator;
pub use handle::{AnyTable, Table};
pub use msm::msm_many;
pub use registry::Registry;
