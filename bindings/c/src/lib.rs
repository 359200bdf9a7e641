//! The functions that the headers in `include/` declare and describe.
//!
//! Their pointers arrive as the types of [`pointers`], which only C can make. That file and
//! [`challenges`] have all the `unsafe` blocks, but for those that map a table or a key.
#![allow(unsafe_code, reason = "exporting a name counts as unsafe")]

mod error;
mod pointers;

mod options;

mod groth16;
mod kzg;
mod table;

mod ckzg;

mod challenges;
mod go;
