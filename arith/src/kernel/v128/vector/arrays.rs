//! The operations on plain arrays, so that the tests drive the kernel on any CPU.
//!
//! No sum in 32 bits is meant to wrap, so here one that does is a panic. Each is a call, which compiles quickly.

use core::array::from_fn;

pub type Vector = [i32; 4];
pub type Half = [u64; 2];

macro_rules! lanewise {
    ($($name:ident($($parameters:tt)*) -> $result:ty = |$lane:ident| $body:expr;)+) => {$(
        #[inline(never)]
        pub fn $name($($parameters)*) -> $result {
            from_fn(|$lane| $body)
        }
    )+};
}

lanewise! {
    add(a: Vector, b: Vector) -> Vector = |i| a[i].checked_add(b[i]).expect("a sum fits");
    sub(a: Vector, b: Vector) -> Vector = |i| a[i].checked_sub(b[i]).expect("a difference fits");
    mul(a: Vector, b: Vector) -> Vector = |i| a[i].wrapping_mul(b[i]);
    and(a: Vector, b: Vector) -> Vector = |i| a[i] & b[i];
    or(a: Vector, b: Vector) -> Vector = |i| a[i] | b[i];
    shl(a: Vector, bits: u32) -> Vector = |i| a[i] << bits;
    shr(a: Vector, bits: u32) -> Vector = |i| a[i] >> bits;
    unsigned_shr(a: Vector, bits: u32) -> Vector = |i| (a[i] as u32 >> bits) as i32;
    low_products(a: Vector, b: Vector) -> Half = |i| (i64::from(a[i]) * i64::from(b[i])) as u64;
    high_products(a: Vector, b: Vector) -> Half = |i| (i64::from(a[2 + i]) * i64::from(b[2 + i])) as u64;
    half_add(a: Half, b: Half) -> Half = |i| a[i].wrapping_add(b[i]);
    half_sub(a: Half, b: Half) -> Half = |i| a[i].wrapping_sub(b[i]);
    half_shr(a: Half, bits: u32) -> Half = |i| a[i] >> bits;
    narrow(low: Half, high: Half) -> Vector = |i| [low, high][i / 2][i % 2] as i32;
}
