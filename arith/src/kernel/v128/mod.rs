//! The kernel on vectors of 128 bits, as four lanes of integers: WebAssembly's SIMD, and NEON.
//!
//! A target has these instructions or lacks them, so there is nothing to detect. Elsewhere only tests compile this.
#![allow(unsafe_code)]

mod vector;

mod limbs;
mod product;

mod lanes;

#[cfg(test)]
mod tests;

use super::task::{Isa, PrimeTask};
use crate::field::{Fp, Prime};

#[derive(Clone, Copy)]
pub struct V128;

impl Isa for V128 {
    #[inline(never)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn run<P: Prime<W, L>, const W: usize, const L: usize, T: PrimeTask<Fp<P, W, L>>>(
        self,
        task: T,
    ) -> T::Output {
        self.enable(|| task.run::<lanes::Integers<P, W, L>>())
    }
}
