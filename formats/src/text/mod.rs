//! Text as people save it.

pub mod legacy;

pub mod chars;

pub mod cells;
pub mod json;
pub mod titles;
pub mod words;

pub mod syntax;
