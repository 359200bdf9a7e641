//! Portable Montgomery products, in the form that suits the CPU. All forms give the same words.
#![allow(clippy::eq_op, clippy::erasing_op, clippy::identity_op, reason = "unrolled loops start at 0 or 1")]

mod halves;
mod limbs;
mod wide;

use crate::words;

/// The integers that a product works on.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    Wide,
    Halves,
    Limbs,
}

const NATIVE: Form = if cfg!(target_family = "wasm") {
    Form::Limbs
} else if cfg!(target_pointer_width = "64") {
    Form::Wide
} else {
    Form::Halves
};

/// Products modulo an odd integer, divided by R = 2^`radix_bits`.
#[derive(Clone, Copy)]
pub struct Montgomery<'a, const W: usize> {
    pub modulus: &'a [u64; W],
    /// [`words::negated_inverse`] of the modulus.
    pub inverse: u64,
    /// From 64·W, and less than a word more.
    pub radix_bits: u32,
}

impl<const W: usize> Montgomery<'_, W> {
    /// Whether the modulus fills its last word. All forms then give way to one that keeps the carry.
    #[inline(always)]
    pub const fn is_full(self) -> bool {
        self.modulus[W - 1] >> 63 == 1
    }

    /// `a · b / R`, where `a` is below the modulus and `b` is any integer.
    #[inline(always)]
    pub fn product(self, a: &[u64; W], b: &[u64; W]) -> [u64; W] {
        self.product_in(NATIVE, a, b)
    }

    /// `a² / R`, where `a` is below the modulus.
    #[inline(always)]
    pub fn square(self, a: &[u64; W]) -> [u64; W] {
        self.square_in(NATIVE, a)
    }

    /// [`product`](Self::product), at compile time.
    pub const fn constant_product(self, a: &[u64; W], b: &[u64; W]) -> [u64; W] {
        let product = match self.is_full() {
            false => wide::product(a, b, self.modulus, self.inverse),
            true => match wide::full_product(a, b, self.modulus, self.inverse) {
                (product, true) => words::sub(&product, self.modulus).0,
                (product, false) => words::reduce_once(&product, self.modulus),
            },
        };
        words::reduce_once(&self.divide_by_rest_of_radix(&product), self.modulus)
    }

    #[inline(always)]
    fn full_product(self, a: &[u64; W], b: &[u64; W]) -> [u64; W] {
        let (product, carry) = wide::full_product(a, b, self.modulus, self.inverse);
        let (reduced, borrow) = words::sub(&product, self.modulus);
        self.divide_by_rest_of_radix(&words::select(borrow & !carry, &product, &reduced))
    }

    #[inline(always)]
    pub fn product_in(self, form: Form, a: &[u64; W], b: &[u64; W]) -> [u64; W] {
        if self.is_full() {
            return self.full_product(a, b);
        }
        let this @ Self { modulus, inverse, radix_bits } = self.in_memory();
        this.reduce_once(&match form {
            Form::Wide => this.divide_by_rest_of_radix(&wide::product(a, b, modulus, inverse)),
            Form::Halves => this.divide_by_rest_of_radix(&halves::product(a, b, modulus, inverse)),
            Form::Limbs => limbs::product(a, b, modulus, inverse, radix_bits as usize),
        })
    }

    #[inline(always)]
    pub fn square_in(self, form: Form, a: &[u64; W]) -> [u64; W] {
        if self.is_full() {
            return self.full_product(a, a);
        }
        let this @ Self { modulus, inverse, radix_bits } = self.in_memory();
        this.reduce_once(&match form {
            Form::Wide if self.modulus[W - 1] < u64::MAX / 3 => {
                this.divide_by_rest_of_radix(&wide::square(a, modulus, inverse))
            }
            Form::Limbs => limbs::square(a, modulus, inverse, radix_bits as usize),
            _ => return self.product_in(form, a, a),
        })
    }

    /// Hides the modulus from the compiler on Arm, which takes an instruction to make 16 bits of a constant
    /// and one to load a word or two. A modulus with a zero word gains more from being known.
    #[inline(always)]
    fn in_memory(self) -> Self {
        if cfg!(any(target_arch = "aarch64", target_arch = "arm")) && self.modulus[W - 2] != 0 {
            Self { modulus: core::hint::black_box(self.modulus), ..self }
        } else {
            self
        }
    }

    /// R is so far above the modulus that few products need this, so a branch is well predicted.
    #[inline(always)]
    fn reduce_once(self, a: &[u64; W]) -> [u64; W] {
        if a[W - 1] < self.modulus[W - 1] {
            return *a;
        }
        let (reduced, borrow) = words::sub(a, self.modulus);
        words::select(borrow, a, &reduced)
    }

    /// One short Montgomery step, for the bits by which R exceeds 2^(64·W). What is below the modulus stays so.
    #[inline(always)]
    pub const fn divide_by_rest_of_radix(self, a: &[u64; W]) -> [u64; W] {
        let bits = self.radix_bits - 64 * W as u32;
        if bits == 0 {
            return *a;
        }
        let (sum, top) =
            wide::add_row(a, 0, self.modulus, a[0].wrapping_mul(self.inverse) & ((1 << bits) - 1));
        let mut shifted = [0; W];
        let mut i = 0;
        while i < W {
            shifted[i] = sum[i] >> bits | (if i + 1 < W { sum[i + 1] } else { top }) << (64 - bits);
            i += 1;
        }
        shifted
    }
}
