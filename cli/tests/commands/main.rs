//! The command, run as a user runs it.

mod blobs;
mod check;
mod common;
mod compare;
mod curves;
mod groth16;
#[cfg(target_os = "linux")]
mod hosts;
mod inputs;
mod kzg;
mod manual;
#[cfg(unix)]
mod outputs;
mod readme;
mod sharing;
mod tables;
