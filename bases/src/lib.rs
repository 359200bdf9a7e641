//! What the crates above the engine share: a [`List`] of bases, the two bases of a KZG setup and its
//! check, and the [`Error`] that names a place.
//!
//! It reads no file. Programs reach it through `fixbase-tablegen` and `fixbase-kzg`.

mod error;
mod origin;

mod list;
mod pairing;
mod transform;

mod setup_check;

pub use error::{Error, ErrorKind, Quoted, Result, format_size, printable};
pub use list::{BLOCK, Encoded, List, blocks, describe};
pub use origin::Origin;
pub use pairing::is_product_one;
pub use setup_check::SetupCheck;
pub use transform::{group_fft, reversed, root_from, stride};
