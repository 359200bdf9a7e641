//! blst's assembly for the fields of BLS12-381.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use blst::{blst_fp, blst_fr};

use crate::curve::Integer;

type Words = [u64; 6];

/// The methods of `Prime`, on blst.
macro_rules! operations {
    () => {
        crate::field::blst::operations!(add = Add, sub = Sub, mul = Mul);

        #[inline(always)]
        fn square(a: &[u64; 6]) -> [u64; 6] {
            crate::field::blst::Operation::Square.on(a, a)
        }
    };
    ($($name:ident = $operation:ident),+) => {$(
        #[inline(always)]
        fn $name(a: &[u64; 6], b: &[u64; 6]) -> [u64; 6] {
            crate::field::blst::Operation::$operation.on(a, b)
        }
    )+};
}
pub(crate) use operations;

pub enum Operation {
    Add,
    Sub,
    Mul,
    Square,
}

impl Operation {
    #[inline(always)]
    pub fn on(self, a: &Words, b: &Words) -> Words {
        let mut result = MaybeUninit::<blst_fp>::uninit();
        let (out, a, b) = (result.as_mut_ptr(), a.as_ptr().cast(), b.as_ptr().cast());
        // SAFETY: `blst_fp` is `repr(C)` around six words, and each function writes its whole result.
        unsafe {
            match self {
                Self::Add => blst::blst_fp_add(out, a, b),
                Self::Sub => blst::blst_fp_sub(out, a, b),
                Self::Mul => blst::blst_fp_mul(out, a, b),
                Self::Square => blst::blst_fp_sqr(out, a),
            }
            result.assume_init().l
        }
    }
}

/// The integer that a scalar stands for.
#[inline]
pub fn scalar_words(scalar: &blst_fr) -> Integer {
    let mut words = [0; 5];
    // SAFETY: blst writes four words.
    unsafe { blst::blst_uint64_from_fr(words.as_mut_ptr(), scalar) };
    words
}
