//! Fixed-base multi-scalar multiplication.
