//! The fields of a pairing: a safe face on blst's assembly, whose sums take half the time of portable ones.
//!
//! An element of Fp12 is a polynomial in w over Fp2, where w⁶ = ξ = 1 + i.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use blst::{blst_fp, blst_fp2, blst_fp6, blst_fp12};
use fixbase_arith::primes::bls12_381::{Fq, Fq2};
use fixbase_arith::{Field, Lanes, invert_all};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Fp2(pub blst_fp2);

/// The default is one.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Fp12(pub blst_fp12);

macro_rules! operations {
    ($type:ident: $($(#[$doc:meta])* $name:ident($($other:ident)?) = $blst:ident $(with $constant:literal)?;)+) => {
        impl $type {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name(&self $(, $other: &Self)?) -> Self {
                let mut result = MaybeUninit::uninit();
                // SAFETY: the operands are references, and blst writes the whole result.
                unsafe {
                    blst::$blst(result.as_mut_ptr(), &self.0 $(, &$other.0)? $(, $constant)?);
                    Self(result.assume_init())
                }
            }
        )+}
    };
}

operations! { Fp2:
    add(other) = blst_fp2_add;
    sub(other) = blst_fp2_sub;
    mul(other) = blst_fp2_mul;
    square() = blst_fp2_sqr;
    neg() = blst_fp2_cneg with true;
}

operations! { Fp12:
    mul(other) = blst_fp12_mul;
    square() = blst_fp12_sqr;
    inverse() = blst_fp12_inverse;
    /// The square of an element whose order divides p⁴ − p² + 1.
    cyclotomic_square() = blst_fp12_cyclotomic_sqr;
    /// The p-th power.
    frobenius() = blst_fp12_frobenius_map with 1;
}

impl Fp2 {
    pub const ZERO: Self = Self::new(Fq::ZERO, Fq::ZERO);
    pub const ONE: Self = Self::new(Fq::ONE, Fq::ZERO);
    pub const XI: Self = Self::new(Fq::ONE, Fq::ONE);

    pub const fn new(real: Fq, imaginary: Fq) -> Self {
        Self(blst_fp2 { fp: [blst_fp { l: real.0 }, blst_fp { l: imaginary.0 }] })
    }

    #[inline(always)]
    fn parts(&self) -> (Fq, Fq) {
        (Fq::from_montgomery(self.0.fp[0].l), Fq::from_montgomery(self.0.fp[1].l))
    }

    #[inline(always)]
    pub fn twice(&self) -> Self {
        self.add(self)
    }

    #[inline(always)]
    pub fn times(&self, factor: &Fq) -> Self {
        let (real, imaginary) = self.parts();
        Self::new(real.mul(factor), imaginary.mul(factor))
    }

    #[inline(always)]
    pub fn times_xi(&self) -> Self {
        let ([real, imaginary], mut product) = (&self.0.fp, Self::ZERO);
        // SAFETY: the pointers are references.
        unsafe {
            blst::blst_fp_sub(&mut product.0.fp[0], real, imaginary);
            blst::blst_fp_add(&mut product.0.fp[1], real, imaginary);
        }
        product
    }

    /// The inverses of elements that are not zero, for the price of one.
    pub fn inverses<const N: usize>(elements: [Self; N]) -> [Self; N] {
        let mut elements =
            elements.map(|element| element.parts()).map(|(real, imaginary)| Fq2 { real, imaginary });
        invert_all(&mut elements, &mut [Fq2::ZERO; N]);
        elements.map(|element| Self::new(element.real, element.imaginary))
    }
}

impl Fp12 {
    /// From the coefficients of 1, w, ..., w⁵. blst keeps the even powers before the odd ones.
    #[inline(always)]
    pub fn new([a, b, c, d, e, f]: [Fp2; 6]) -> Self {
        Self(blst_fp12 { fp6: [blst_fp6 { fp2: [a.0, c.0, e.0] }, blst_fp6 { fp2: [b.0, d.0, f.0] }] })
    }

    /// The coefficient of one power of w.
    pub fn coefficient(&self, power: usize) -> Fp2 {
        Fp2(self.0.fp6[power % 2].fp2[power / 2])
    }

    /// The p⁶-th power, which in the cyclotomic subgroup is the inverse.
    pub fn conjugate(mut self) -> Self {
        // SAFETY: the pointer is a reference.
        unsafe { blst::blst_fp12_conjugate(&mut self.0) };
        self
    }
}
