//! The readers' tests, in one binary. arkworks is the oracle: it writes the files.

#[path = "../../../tablegen/tests/suite/common.rs"]
#[allow(dead_code)]
mod oracle;

mod common;
mod decimal;
mod encodings;
mod formats;
mod keys;
mod mangled;
mod named;
mod orders;
mod prover_files;
mod prover_samples;
mod samples;
mod scalars;
mod setups;
mod text;
mod witnesses;
