//! Integers of `W` words as 2W + 1 signed limbs of 30 bits, in each lane.
//!
//! A lane has too few spare bits for lazy sums, so each sum is carried, and no limb is above [`MOST`] in magnitude.

use core::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};

use super::vector::{LANES, Vector};
use crate::field::{Mask, mask_of};

pub const BITS: u32 = 30;
pub const MASK: Vector = Vector::splat((1 << BITS) - 1);
pub const HALF: Vector = Vector::splat(1 << (BITS - 1));
pub const ZERO: Vector = Vector::splat(0);
pub const MOST: u32 = (1 << (BITS - 1)) + 1;
/// The limbs of the widest prime.
pub const MOST_LIMBS: usize = 13;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Limbs<const W: usize>([[Vector; 2]; W], Vector);

// SAFETY: it is `repr(C)` over plain vectors, with no padding.
unsafe impl<const W: usize> Zeroable for Limbs<W> {}
// SAFETY: as above.
unsafe impl<const W: usize> Pod for Limbs<W> {}

impl<const W: usize> Index<usize> for Limbs<W> {
    type Output = Vector;

    #[inline(always)]
    fn index(&self, i: usize) -> &Vector {
        if i == Self::TOP { &self.1 } else { &self.0[i / 2][i % 2] }
    }
}

impl<const W: usize> IndexMut<usize> for Limbs<W> {
    #[inline(always)]
    fn index_mut(&mut self, i: usize) -> &mut Vector {
        if i == Self::TOP { &mut self.1 } else { &mut self.0[i / 2][i % 2] }
    }
}

/// The limbs of which number `$index` is `$limb`, lowest first. A loop is unrolled too late for them to stay in
/// registers.
macro_rules! limbwise {
    ($index:ident => $limb:expr) => {{
        let mut limbs = <Limbs<W> as bytemuck::Zeroable>::zeroed();
        #[allow(unused_assignments, reason = "the last limb may set up a next one")]
        { seq_macro::seq!(I in 0..13 { if const { I < Limbs::<W>::COUNT } {
            let $index: usize = I;
            limbs[$index] = $limb;
        }}); }
        limbs
    }};
}
pub(super) use limbwise;

impl<const W: usize> Limbs<W> {
    pub const COUNT: usize = 2 * W + 1;
    pub const TOP: usize = 2 * W;

    #[inline(never)]
    pub fn load(integers: [&[u64; W]; LANES]) -> Self {
        let [a, b, c, d] = integers.map(|words| bytemuck::cast_slice::<u64, i32>(words));
        let halves = limbwise!(i => if i < Self::TOP { Vector::new([a[i], b[i], c[i], d[i]]) } else { ZERO });
        // Limb i starts 2i bits before half word i.
        let below = |i: usize| if i == 0 { ZERO } else { halves[i - 1].unsigned_shr(32 - 2 * i as u32) };
        limbwise!(i => (below(i) | halves[i] << (2 * i as u32)) & MASK).carried()
    }

    /// The words of each lane, given [`unsigned`](Self::unsigned) limbs.
    #[inline(always)]
    pub fn store(&self) -> [[u64; W]; LANES] {
        let above = |i: usize| if i == Self::TOP { ZERO } else { self[i + 1] << (BITS - 2 * i as u32) };
        let halves = limbwise!(i => self[i] >> (2 * i as u32) | above(i));
        let half = |i: usize, lane: usize| u64::from(halves[i].lanes()[lane] as u32);
        core::array::from_fn(|lane| core::array::from_fn(|i| half(2 * i, lane) | half(2 * i + 1, lane) << 32))
    }

    #[inline(never)]
    pub fn plus(&self, other: &Self) -> Self {
        limbwise!(i => self[i] + other[i]).carried()
    }

    #[inline(never)]
    pub fn minus(&self, other: &Self) -> Self {
        limbwise!(i => self[i] - other[i]).carried()
    }

    /// `±self − other`.
    #[inline(never)]
    pub fn signed_minus(&self, negated: Mask, other: &Self) -> Self {
        let sign = signs(negated);
        limbwise!(i => self[i] * sign - other[i]).carried()
    }

    #[inline(never)]
    pub fn negated_where(&self, mask: Mask) -> Self {
        let sign = signs(mask);
        limbwise!(i => self[i] * sign)
    }

    #[inline(never)]
    pub fn blend(&self, mask: Mask, other: &Self) -> Self {
        let chosen = ones(mask);
        limbwise!(i => self[i] + ((other[i] - self[i]) & chosen))
    }

    /// The lanes in which every limb is zero.
    #[inline(always)]
    pub fn zeros(&self) -> Mask {
        zeros((1..Self::COUNT).fold(self[0], |any, i| any | self[i]))
    }

    /// One carry step on all limbs at once, for limbs of up to twice [`MOST`].
    #[inline(always)]
    pub fn carried(&self) -> Self {
        let mut up = ZERO;
        limbwise!(i => {
            let raised = self[i] + HALF;
            let below = core::mem::replace(&mut up, raised >> BITS);
            below + if i == Self::TOP { self[i] } else { self[i] - (up << BITS) }
        })
    }

    /// Carries from limb to limb, which leaves the sign of the value in the top one alone.
    #[inline(always)]
    pub fn unsigned(&self) -> Self {
        let mut up = ZERO;
        limbwise!(i => {
            let limb = self[i] + up;
            up = limb >> BITS;
            if i == Self::TOP { limb } else { limb & MASK }
        })
    }
}

#[inline(always)]
pub fn zeros(vector: Vector) -> Mask {
    mask_of(LANES, |lane| vector.lanes()[lane] == 0)
}

/// −1 in the lanes of `mask`, and 0 in the others.
#[inline(always)]
fn ones(mask: Mask) -> Vector {
    (Vector::splat(mask as i32) * Vector::new([1 << 31, 1 << 30, 1 << 29, 1 << 28])) >> 31
}

/// −1 in the lanes of `mask`, and 1 in the others.
#[inline(always)]
fn signs(mask: Mask) -> Vector {
    ones(mask) | Vector::splat(1)
}
