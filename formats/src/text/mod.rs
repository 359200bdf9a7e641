//! Text as people save it. `docs/inputs.md` states the grammar.

mod decoded;
pub mod numbers;
mod titles;

pub mod json;
pub mod rows;

pub mod syntax;
