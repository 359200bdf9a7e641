//! The operations in WebAssembly's standard SIMD.

use core::arch::wasm32::i32x4_shuffle;
pub use core::arch::wasm32::{
    i32x4_add as add, i32x4_mul as mul, i32x4_shl as shl, i32x4_shr as shr, i32x4_sub as sub,
    i64x2_add as half_add, i64x2_extmul_high_i32x4 as high_products, i64x2_extmul_low_i32x4 as low_products,
    i64x2_sub as half_sub, u32x4_shr as unsigned_shr, u64x2_shr as half_shr, v128 as Vector, v128 as Half,
    v128_and as and, v128_or as or,
};

#[inline(always)]
pub fn narrow(low: Half, high: Half) -> Vector {
    i32x4_shuffle::<0, 2, 4, 6>(low, high)
}
