//! The operations in NEON. The compiler fuses a product with its sum, and folds constants into shifts.

use core::arch::aarch64::*;
pub use core::arch::aarch64::{
    int32x4_t as Vector, int64x2_t as Half, vaddq_s32 as add, vaddq_s64 as half_add, vandq_s32 as and,
    vmull_high_s32 as high_products, vmulq_s32 as mul, vorrq_s32 as or, vsubq_s32 as sub,
    vsubq_s64 as half_sub,
};

#[inline]
#[target_feature(enable = "neon")]
pub fn low_products(a: Vector, b: Vector) -> Half {
    vmull_s32(vget_low_s32(a), vget_low_s32(b))
}

#[inline]
#[target_feature(enable = "neon")]
pub fn shl(a: Vector, bits: u32) -> Vector {
    vshlq_s32(a, vdupq_n_s32(bits as i32))
}

#[inline]
#[target_feature(enable = "neon")]
pub fn shr(a: Vector, bits: u32) -> Vector {
    vshlq_s32(a, vdupq_n_s32(-(bits as i32)))
}

#[inline]
#[target_feature(enable = "neon")]
pub fn unsigned_shr(a: Vector, bits: u32) -> Vector {
    vreinterpretq_s32_u32(vshlq_u32(vreinterpretq_u32_s32(a), vdupq_n_s32(-(bits as i32))))
}

#[inline]
#[target_feature(enable = "neon")]
pub fn half_shr(a: Half, bits: u32) -> Half {
    vreinterpretq_s64_u64(vshlq_u64(vreinterpretq_u64_s64(a), vdupq_n_s64(-i64::from(bits))))
}

#[inline]
#[target_feature(enable = "neon")]
pub fn narrow(low: Half, high: Half) -> Vector {
    vuzp1q_s32(vreinterpretq_s32_s64(low), vreinterpretq_s32_s64(high))
}
