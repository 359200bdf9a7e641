//! The public types: tables, their builders and budgets, their files, and what goes in and out.

pub(crate) mod file;

pub(crate) mod erased;

pub(crate) mod typed;

#[cfg(feature = "std")]
pub(crate) mod shell;
