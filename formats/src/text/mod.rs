//! Text as people save it. `docs/inputs.md` states the grammar.

pub mod decoded;
pub mod numbers;
pub mod titles;

pub mod json;
pub mod rows;

pub mod syntax;
