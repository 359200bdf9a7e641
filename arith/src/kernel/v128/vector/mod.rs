//! The few operations that the kernel needs of four integer lanes. All of them wrap.

#[cfg(target_arch = "aarch64")]
#[path = "neon.rs"]
mod native;
#[cfg(target_feature = "simd128")]
#[path = "wasm.rs"]
mod native;
#[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
#[path = "arrays.rs"]
mod native;

use core::mem::transmute;
use core::ops::{Add, BitAnd, BitOr, Mul, Shl, Shr, Sub};

use bytemuck::{Pod, Zeroable};

pub const LANES: usize = 4;

/// A signed integer of 32 bits in each lane.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vector(native::Vector);

/// One of 64 bits in each lane, which takes two registers.
#[derive(Clone, Copy)]
pub struct Wide([native::Half; 2]);

// SAFETY: it is `repr(transparent)` over four plain integers.
unsafe impl Zeroable for Vector {}
// SAFETY: as above.
unsafe impl Pod for Vector {}

/// Writes methods that are each one expression of the target's instructions.
macro_rules! operations {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident($($parameters:tt)*) -> $result:ty = $body:expr;)+) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[allow(unused_unsafe, reason = "only NEON's instructions need it")]
        $visibility fn $name($($parameters)*) -> $result {
            // SAFETY: the target has these instructions, or their file would not be compiled.
            unsafe { $body }
        }
    )+};
}

macro_rules! operators {
    ($type:ty: $($trait:path { $($method:tt)+ })+) => {$(
        impl $trait for $type {
            type Output = Self;
            operations! { $($method)+; }
        }
    )+};
}

operators! { Vector:
    Add { fn add(self, other: Self) -> Self = Self(native::add(self.0, other.0)) }
    Sub { fn sub(self, other: Self) -> Self = Self(native::sub(self.0, other.0)) }
    Mul { fn mul(self, other: Self) -> Self = Self(native::mul(self.0, other.0)) }
    BitAnd { fn bitand(self, other: Self) -> Self = Self(native::and(self.0, other.0)) }
    BitOr { fn bitor(self, other: Self) -> Self = Self(native::or(self.0, other.0)) }
    Shl<u32> { fn shl(self, bits: u32) -> Self = Self(native::shl(self.0, bits)) }
    Shr<u32> { fn shr(self, bits: u32) -> Self = Self(native::shr(self.0, bits)) }
}

operators! { Wide:
    Add { fn add(self, other: Self) -> Self =
        Self([native::half_add(self.0[0], other.0[0]), native::half_add(self.0[1], other.0[1])]) }
    Sub { fn sub(self, other: Self) -> Self =
        Self([native::half_sub(self.0[0], other.0[0]), native::half_sub(self.0[1], other.0[1])]) }
}

impl Vector {
    #[inline(always)]
    pub const fn new(lanes: [i32; LANES]) -> Self {
        // SAFETY: any bits are valid for it.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    pub const fn splat(value: i32) -> Self {
        Self::new([value; LANES])
    }

    #[inline(always)]
    pub fn lanes(self) -> [i32; LANES] {
        bytemuck::cast(self)
    }

    operations! {
        /// Shifts zeros in, where `>>` keeps the sign.
        pub fn unsigned_shr(self, bits: u32) -> Self = Self(native::unsigned_shr(self.0, bits));
        /// The whole product, where `*` gives its low half.
        pub fn times(self, other: Self) -> Wide =
            Wide([native::low_products(self.0, other.0), native::high_products(self.0, other.0)]);
    }
}

impl Wide {
    #[inline(always)]
    pub const fn splat(value: u64) -> Self {
        // SAFETY: any bits are valid for it.
        Self(unsafe { transmute::<[u64; LANES], [native::Half; 2]>([value; LANES]) })
    }

    operations! {
        /// Shifts zeros in. No x86 CPU before AVX-512 has a shift that keeps the sign of 64 bits.
        pub fn unsigned_shr(self, bits: u32) -> Self =
            Self([native::half_shr(self.0[0], bits), native::half_shr(self.0[1], bits)]);
        /// The low 32 bits.
        pub fn narrow(self) -> Vector = Vector(native::narrow(self.0[0], self.0[1]));
    }
}
