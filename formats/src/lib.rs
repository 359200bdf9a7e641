//! Reads the files of points, setups, keys and scalars that people have. Every value in a file is used, or
//! the file is refused with its name, the place and the cause.
//!
//! `fixbase-tablegen` re-exports what a program needs of this crate, and `docs/inputs.md` gives the formats.
// Without the feature, what the other readers need of `Input` goes unused.
#![cfg_attr(not(feature = "text"), allow(dead_code))]

mod named;

mod format;
mod limits;
#[cfg(feature = "text")]
mod selection;
#[cfg(feature = "text")]
mod units;
mod wiped;

mod input;

#[cfg(feature = "text")]
mod foreign;
#[cfg(feature = "text")]
mod points;
#[cfg(feature = "text")]
mod text;

pub mod iden3;
#[cfg(feature = "text")]
mod lists;
#[cfg(feature = "text")]
mod provers;

#[cfg(feature = "text")]
mod ethereum;
#[cfg(feature = "text")]
mod scalars;
#[cfg(feature = "text")]
mod setup;

pub use fixbase_bases::{Error, Result, format_size, printable};
pub use format::Format;
pub use input::Input;
#[cfg(feature = "text")]
pub use {
    ethereum::blobs::BlobFile,
    points::encoded::Points,
    scalars::{ScalarReader, read_scalars_any},
    selection::{Basis, KeySection, Order, Selection},
    setup::{SetupFile, read_bases, trusted_bases},
    text::numbers::hex_digits,
    units::{parse_count, parse_size},
};
