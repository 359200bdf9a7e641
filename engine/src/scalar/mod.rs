//! Scalars: the integer, a group's order, the GLV split, and the seam by which a caller's scalars
//! reach the executors.

mod census;
mod forms;
mod glv;
mod integer;
mod job;
mod level;
mod order;
mod presence;

pub use census::{CLASSES, Census};
pub use forms::{BLOCK, Bytes, Kinds, Ones, blocks};
pub(crate) use forms::{List, Scalar};
pub use glv::Lattice;
pub use integer::{Integer, Signed};
pub use job::{Block, Place};
pub(crate) use job::{Feed, Job};
pub use level::{Level, Secrecy};
pub use order::Order;
pub use presence::{Presence, Stretch};
