//! Reads the files of points, setups, keys and scalars that people have. Every value in a file is used, or
//! the file is refused with its name, the place and the cause.
//!
//! `fixbase-tablegen` re-exports what a program needs of this crate, and `docs/inputs.md` gives the formats.

mod format;
mod limits;
mod selection;
mod units;
mod wiped;

mod input;

mod foreign;
mod points;
mod text;

mod iden3;
mod lists;
mod provers;

mod ethereum;
mod scalars;
mod setup;

pub use fixbase_bases::{Error, Result, format_size, printable};
pub use format::Format;
pub use input::Input;
pub use points::encoded::Points;
pub use scalars::{ScalarReader, read_scalars_any};
pub use selection::{Basis, KeySection, Order, Selection};
pub use setup::{SetupFile, read_bases, trusted_bases};
pub use text::numbers::hex_digits;
pub use units::{parse_count, parse_size};
