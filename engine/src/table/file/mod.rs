//! A table as bytes: its header, the memory that holds its entries, and the writing of its file.

pub mod format;
#[cfg(feature = "std")]
pub mod storage;

#[cfg(feature = "std")]
pub mod draft;
