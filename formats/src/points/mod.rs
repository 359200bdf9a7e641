//! Runs of encoded points in a file, and the ways to read them.

pub mod curves;
pub mod encoding;
pub mod gaps;
pub mod hex;

pub mod encoded;

pub mod contents;
pub mod readings;

pub mod probe;
