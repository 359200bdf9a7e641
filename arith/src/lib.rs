//! The arithmetic below fixbase's curves: prime fields, their lanes on each [`Kernel`], and the
//! [number-theoretic transform](ntt).
//!
//! ```
//! use fixbase_arith::{Field, Lanes, PrimeField, ntt::Domain, primes::bn254::Fr};
//!
//! let domain = Domain::<Fr>::new(4).expect("4 divides r − 1");
//! let mut values = [3, 1, 0, 0].map(|coefficient| Fr::reduce(&[coefficient]));
//! domain.forward(&mut values); // 3 + X, at the powers of a fourth root of unity
//! assert_eq!((values[0], values[2]), (Fr::reduce(&[4]), Fr::ONE.twice()));
//! ```
//!
//! It runs in variable time. Without the feature `std` it has the scalar kernel alone, and allocates nothing.
#![cfg_attr(not(feature = "std"), no_std)]

pub mod words;

mod field;

mod kernel;

mod modular;
#[cfg(feature = "std")]
pub mod ntt;
pub mod primes;
#[cfg(feature = "std")]
mod root;

pub use field::{
    Field, Fp, Lanes, MOST_LANES, Mask, Prime, PrimeField, PrimeLanes, Quadratic, Wide, invert_all, mask_of,
    suits_limbs,
};
pub use kernel::{Kernel, OnLanes, Task, UnknownKernel, in_default_state};
pub use modular::Modulo;
#[cfg(feature = "std")]
pub use root::square_roots;

#[cfg(test)]
mod tests;
