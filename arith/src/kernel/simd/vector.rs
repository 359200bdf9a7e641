//! What the kernel on doubles needs of a vector, whatever its width.

use bytemuck::Pod;

use crate::field::{MOST_LANES, Mask};

/// A double in each lane. Multiply-adds are fused.
pub trait Vector: Pod {
    const LANES: usize;
    /// The columns of a product that fit the registers at once.
    const COLUMNS: usize;

    /// Does `work`, an `#[inline(always)]` closure, as a function of its own with these instructions.
    fn apart<T>(work: impl FnOnce() -> T) -> T;

    /// `self`, computed before any later [`add_product`](Self::add_product).
    fn pinned(self) -> Self;

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// `self · factor + term`.
    fn mul_add(self, factor: Self, term: Self) -> Self;
    /// `term − self · factor`.
    fn mul_neg_add(self, factor: Self, term: Self) -> Self;
    /// To the nearest integer.
    fn round(self) -> Self;
    fn zeros(self) -> Mask;
    fn blend(self, mask: Mask, other: Self) -> Self;
    fn negate_where(self, mask: Mask) -> Self;

    /// Adds `x · y[J]` to `high`, and what that rounds away to `low`. This is `asm!`: given intrinsics,
    /// LLVM reorders the chain and spills, at twice the time.
    fn add_product<const J: usize, const L: usize>(
        high: Self,
        low: Self,
        x: Self,
        y: &[Self; L],
    ) -> [Self; 2];

    /// The unsigned limbs of the first [`LANES`](Self::LANES) elements.
    fn load<const W: usize, const L: usize>(elements: &[&[u64; W]; MOST_LANES]) -> [Self; L];

    /// The canonical words of each lane, given limbs whose value is below `modulus` in magnitude.
    fn store<const W: usize, const L: usize>(
        limbs: &[Self; L],
        modulus: &[Self; L],
    ) -> [[u64; W]; MOST_LANES];
}

#[inline(always)]
pub const fn splat<V: Vector>(x: f64) -> V {
    // SAFETY: a vector is no more than this many doubles, and any bits are valid for it.
    unsafe { core::mem::transmute_copy(&[x; MOST_LANES]) }
}

/// Writes a trait's methods that are each one expression in need of the CPU's features.
macro_rules! intrinsics {
    ($($name:ident($($parameters:tt)*) -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $result {
            // SAFETY: a proof has led here.
            unsafe { $body }
        }
    )+};
}
pub(super) use intrinsics;

/// Does `$work`, an `#[inline(always)]` closure, as a function of its own with some features.
macro_rules! out_of_line {
    ($features:literal, $work:expr) => {{
        #[target_feature(enable = $features)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        /// The compiler drops `inline(never)` from a function with features, so this one jumps to it.
        #[inline(never)]
        fn fence<T>(work: impl FnOnce() -> T) -> T {
            // SAFETY: a proof has led here.
            unsafe { enabled(work) }
        }
        fence($work)
    }};
}
pub(super) use out_of_line;

/// Writes the methods of [`Vector`] that name its features, for the type `$vector`.
macro_rules! with_features {
    ($features:literal, $vector:ty, $register:ident) => {
        #[inline(always)]
        fn apart<T>(work: impl FnOnce() -> T) -> T {
            super::vector::out_of_line!($features, work)
        }

        #[inline(always)]
        fn pinned(self) -> Self {
            #[target_feature(enable = $features)]
            #[inline]
            fn enabled(mut value: $vector) -> $vector {
                // SAFETY: it is no instruction at all.
                unsafe { core::arch::asm!("/* {} */", inout($register) value, options(nostack, readonly, preserves_flags)) };
                value
            }
            // SAFETY: a proof has led here.
            unsafe { enabled(self) }
        }

        #[inline(always)]
        fn add_product<const J: usize, const L: usize>(high: Self, low: Self, x: Self, y: &[Self; L]) -> [Self; 2] {
            type V = $vector;
            #[target_feature(enable = $features)]
            #[inline]
            fn enabled<const J: usize, const L: usize>(mut high: V, mut low: V, x: V, y: &[V; L]) -> [V; 2] {
                assert!(J < L);
                // SAFETY: it reads `y[J]`, which is in bounds, and writes its outputs and the flag for
                // an inexact result.
                unsafe {
                    core::arch::asm!(
                        "vmovapd {t}, {high}",
                        "vfmadd231pd {high}, {x}, [{y} + {offset}]",
                        "vsubpd {t}, {t}, {high}",
                        "vfmadd231pd {t}, {x}, [{y} + {offset}]",
                        "vaddpd {low}, {low}, {t}",
                        high = inout($register) high, low = inout($register) low, t = out($register) _,
                        x = in($register) x, y = in(reg) y, offset = const J * size_of::<V>(),
                        options(nostack, readonly),
                    );
                }
                [high, low]
            }
            // SAFETY: a proof has led here.
            unsafe { enabled::<J, L>(high, low, x, y) }
        }
    };
}
pub(super) use with_features;
