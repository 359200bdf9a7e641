//! One file for each command. Its `run` returns what goes to stdout.

pub mod cache;
pub mod check;
pub mod commit;
pub mod completions;
pub mod inspect;
pub mod msm;
pub mod plan;
pub mod prove;
pub mod verify;

pub mod generate;
