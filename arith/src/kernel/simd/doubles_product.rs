//! Montgomery products of limbs in doubles. `docs/kernels.md` proves that every step is exact.
//!
//! Two fused multiply-adds split each 96-bit product of limbs. Of the 2L limbs of the result, the
//! lowest L − 2 are folded up with constants, and two Montgomery steps clear the next two. The
//! prime comes as an argument, so all primes of one length share this code.
#![allow(clippy::identity_op, clippy::eq_op, clippy::erasing_op, reason = "indices come from `seq!`")]
#![allow(clippy::absurd_extreme_comparisons, reason = "so do the constants in comparisons")]

use seq_macro::seq;

use super::limbs;
use super::vector::{Vector, splat};
use crate::field::LIMB_BITS;
use crate::field::{Fp, Prime};
use crate::words;

pub const RADIX: f64 = (1u64 << LIMB_BITS) as f64;
/// Adding this rounds anything below 2^99 in magnitude to a multiple of 2^48.
const SPLIT: f64 = 1.5 * (1u128 << 100) as f64;

/// The limbs of a product before its reduction, each below 2^51 in magnitude.
pub type Unreduced<V> = [V; 16];

/// What a reduction starts from.
pub const PRODUCT: u8 = 0;
pub const SQUARE: u8 = 1;
pub const UNREDUCED: u8 = 2;
/// One factor alone, which is to be divided by 2^96.
pub const SHIFT: u8 = 3;
/// A product of six limbs, in which the low pairs of limbs of one factor meet the other's `SHIFT`s. They
/// then add to the same columns as the top pair, and nothing is left to fold.
pub const SHARED: u8 = 4;

/// The limbs that are folded.
const fn folds<const L: usize>(source: u8) -> usize {
    if source == SHIFT || source == SHARED { 0 } else { L - 2 }
}

/// The lowest column that limb `i` of a product's first factor adds to.
const fn start<const L: usize>(source: u8, i: usize) -> usize {
    if source == SHARED { L - 2 + i % 2 } else { i }
}

/// The constants of a prime.
pub struct Modulus<V, const L: usize> {
    pub limbs: [V; L],
    /// `fold[i]` ≡ 2^(−48·(L − 2 − i)), at most p/2 in magnitude: it moves limb i up to column L − 2
    /// with no serial chain.
    fold: [[V; L]; 6],
    negated_inverse: V,
    /// 1/p, in units of the top limb.
    inverse_top: V,
}

/// A vector type that holds the constants of every prime. Only a concrete type can: the compiler
/// will not put a generic one in read-only memory.
pub trait Constants: Vector {
    fn modulus<P: Prime<W, L>, const W: usize, const L: usize>() -> &'static Modulus<Self, L>;
}

macro_rules! constants {
    ($($vector:ty),+) => {$(
        impl Constants for $vector {
            #[inline(always)]
            fn modulus<P: Prime<W, L>, const W: usize, const L: usize>() -> &'static Modulus<Self, L> {
                const { &Modulus::of::<P, W>() }
            }
        }
    )+};
}

constants!(super::ymm::Ymm, super::zmm::Zmm);

impl<V: Vector, const L: usize> Modulus<V, L> {
    const fn of<P: Prime<W, L>, const W: usize>() -> Self {
        let mut fold = [[splat(0.0); L]; 6];
        let mut i = 0;
        while i < L - 2 {
            let power = Fp::<P, W, L>::power_of_two(-(LIMB_BITS as i32) * (L - 2 - i) as i32);
            let (negated, _) = words::sub(&P::MODULUS, &power);
            let negate = words::compare(&negated, &power).is_lt();
            fold[i] = balanced(if negate { &negated } else { &power }, negate);
            i += 1;
        }
        Self {
            limbs: balanced(&P::MODULUS, false),
            fold,
            negated_inverse: splat(((Fp::<P, W, L>::NEGATED_INVERSE << 16) as i64 >> 16) as f64),
            inverse_top: splat(1.0 / limbs::top::<W, L>(&P::MODULUS)),
        }
    }

    /// Limb `i` of `value`, less the multiple of the prime that is nearest by the top limb.
    #[inline(always)]
    pub fn lowered(&self, value: &[V; L], i: usize) -> V {
        value[L - 1].mul(self.inverse_top).round().mul_neg_add(self.limbs[i], value[i])
    }

    #[inline(always)]
    pub fn settled(&self, value: &[V; L]) -> [V; L] {
        carried(limbwise!(i => self.lowered(value, i)))
    }

    /// `a · b / R − minus`, tight.
    #[inline(always)]
    pub fn reduce<const SOURCE: u8>(
        &self,
        factors: [&[V; L]; 4],
        unreduced: &[V],
        minus: Option<&[V; L]>,
    ) -> [V; L] {
        let mut limbs = self.uncarried::<SOURCE>(factors, unreduced);
        if let Some(minus) = minus {
            let difference: [V; L] = limbwise!(i => limbs[i].sub(minus[i]));
            limbs = limbwise!(i => self.lowered(&difference, i));
        }
        carried(limbs)
    }

    /// `a · b / R`, in limbs below 2^52. `a` and `b` are one for a `SQUARE`, and give way to `unreduced` for
    /// `UNREDUCED`. Either may be the loose one, but only `a` if `b` is `SHARED`, whose two shifts follow it.
    #[inline(always)]
    pub fn uncarried<const SOURCE: u8>(&self, factors @ [a, ..]: [&[V; L]; 4], unreduced: &[V]) -> [V; L] {
        let (folded, mut columns) = (L - 2, Columns::new());

        // 1. The low columns, carried into balanced limbs.
        columns.add_products::<0, SOURCE, L>(factors);
        let (mut low, mut up) = ([splat(0.0); 6], splat(0.0));
        seq!(I in 0..6 { if const { I < folds::<L>(SOURCE) } {
            let (limb, next) = split(if SOURCE == UNREDUCED { unreduced[I] } else { columns.limb(I) });
            // SAFETY: the place is valid. The limb waits in memory to leave the registers to the columns.
            unsafe { core::ptr::write_volatile(&raw mut low[I], if I == 0 { limb } else { add_carry(limb, up) }) };
            up = next;
        }});

        // 2. The other columns, with the low limbs folded into them, and the two Montgomery steps.
        columns.add_products::<1, SOURCE, L>(factors);
        columns.fold::<1, SOURCE, L>(&low, &self.fold);
        // Each quotient is a long serial chain, so products that do not need it come right after it.
        let first =
            V::pinned(self.quotient::<SOURCE>(columns.limb_with::<SOURCE, L>(folded, a, unreduced), &mut up));
        columns.fold::<2, SOURCE, L>(&low, &self.fold);
        seq!(J in 1..8 { if const { J < L } { columns.add::<J, L>(folded + J, first, &self.limbs); }});
        let second = V::pinned(
            self.quotient::<SOURCE>(columns.limb_with::<SOURCE, L>(folded + 1, a, unreduced), &mut up),
        );
        columns.add_products::<2, SOURCE, L>(factors);
        seq!(J in 1..8 { if const { J < L } { columns.add::<J, L>(folded + 1 + J, second, &self.limbs); }});

        // 3. The upper half is the result.
        let mut limbs: [V; L] = limbwise!(i => columns.limb_with::<SOURCE, L>(L + i, a, unreduced));
        limbs[0] = add_carry(limbs[0], up);
        limbs
    }

    /// The multiple of the prime that clears `limb` and the carry in `up`. What the two carry goes to `up`.
    #[inline(always)]
    fn quotient<const SOURCE: u8>(&self, limb: V, up: &mut V) -> V {
        let limb = add_carry(limb, *up);
        // A sum of unreduced products is too large to be multiplied as it is.
        let low = if SOURCE == UNREDUCED { split(limb).0 } else { limb };
        let rounded = low.mul_add(self.negated_inverse, splat(SPLIT));
        let quotient = low.mul_add(self.negated_inverse, splat::<V>(SPLIT).sub(rounded));
        *up = quotient.mul_add(self.limbs[0], limb);
        quotient
    }
}

/// `a · b`, where either may be the loose one.
#[inline(always)]
pub fn unreduced<V: Vector, const L: usize>(a: &[V; L], b: &[V; L]) -> Unreduced<V> {
    let (mut columns, mut limbs) = (Columns::new(), [splat(0.0); 16]);
    seq!(GROUP in 0..3 {
        columns.add_products::<GROUP, PRODUCT, L>([a, b, b, b]);
        seq!(I in 0..16 { if const { I < 2 * L && group::<V, L>(I) == GROUP } {
            // SAFETY: the place is valid. A finished limb leaves the registers at once.
            unsafe { core::ptr::write_volatile(&raw mut limbs[I], columns.limb(I)) };
        }});
    });
    limbs
}

/// The limbs of a constant, each in −2^47..2^47.
const fn balanced<V: Vector, const W: usize, const L: usize>(words: &[u64; W], negate: bool) -> [V; L] {
    let (limbs, mut balanced) = (limbs::cut::<W, L>(words), [splat(0.0); L]);
    let (mut i, mut carry) = (0, 0);
    while i < L {
        let limb = if negate { carry - limbs[i] } else { carry + limbs[i] };
        carry = (limb + (1 << (LIMB_BITS - 1))) >> LIMB_BITS;
        balanced[i] = splat((limb - (carry << LIMB_BITS)) as f64);
        i += 1;
    }
    balanced
}

/// Columns go in three groups that each fit the registers: those that are folded, as many more as
/// fit, and the rest. With 32 registers the last is empty.
const fn group<V: Vector, const L: usize>(column: usize) -> usize {
    (column >= L - 2) as usize + (column >= L - 2 + V::COLUMNS) as usize
}

/// Columns of products, each split exactly into a multiple of 2^48 and a remainder.
struct Columns<V> {
    /// Biased by `SPLIT`.
    high: [V; 16],
    /// Biased so as to cancel the bias of the column below.
    low: [V; 16],
    /// A bit for each column that has a product. It is known at compile time, as all loops are unrolled.
    started: u32,
}

impl<V: Vector> Columns<V> {
    #[inline(always)]
    fn new() -> Self {
        const { Self { high: [splat(SPLIT); 16], low: [splat(-SPLIT / RADIX); 16], started: 0 } }
    }

    /// Adds `x · y[J]` to a column.
    #[inline(always)]
    fn add<const J: usize, const L: usize>(&mut self, column: usize, x: V, y: &[V; L]) {
        if self.started >> column & 1 == 1 {
            [self.high[column], self.low[column]] =
                V::add_product::<J, L>(self.high[column], self.low[column], x, y);
            return;
        }
        let y = reload(&y[J]);
        self.high[column] = x.mul_add(y, splat(SPLIT));
        self.low[column] = x.mul_add(y, splat::<V>(SPLIT - SPLIT / RADIX).sub(self.high[column]));
        self.started |= 1 << column;
    }

    /// Adds the products of limbs that fall in a group of columns.
    #[inline(always)]
    fn add_products<const GROUP: usize, const SOURCE: u8, const L: usize>(
        &mut self,
        [a, others @ ..]: [&[V; L]; 4],
    ) {
        seq!(I in 0..8 {
            if const {
                let first = start::<L>(SOURCE, I);
                !matches!(SOURCE, UNREDUCED | SHIFT) && I < L && group::<V, L>(first) <= GROUP && GROUP <= group::<V, L>(first + L - 1)
            } {
                let (x, first) = (reload(&a[I]), start::<L>(SOURCE, I));
                let twice = x.add(x);
                seq!(J in 0..8 { if const { J < L && group::<V, L>(start::<L>(SOURCE, I) + J) == GROUP && !(SOURCE == SQUARE && J < I) } {
                    self.add::<J, L>(first + J, if SOURCE == SQUARE && I < J { twice } else { x }, others[((first - I) / 2).min(2)]);
                }});
            }
        });
    }

    /// Adds the part of the fold that falls in a group of columns.
    #[inline(always)]
    fn fold<const GROUP: usize, const SOURCE: u8, const L: usize>(
        &mut self,
        low: &[V; 6],
        fold: &[[V; L]; 6],
    ) {
        seq!(I in 0..6 { if const { I < folds::<L>(SOURCE) && GROUP <= group::<V, L>(2 * L - 3) } {
            let x = reload(&low[I]);
            seq!(J in 0..8 { if const { J < L && group::<V, L>(L - 2 + J) == GROUP } {
                self.add::<J, L>(L - 2 + J, x, &fold[I]);
            }});
        }});
    }

    /// The limb that a column and the one below it make. Column 15 stays empty.
    #[inline(always)]
    fn limb(&self, column: usize) -> V {
        debug_assert!(is_within(self.high[column].sub(splat(SPLIT)), SPLIT / 3.0));
        add_carry(self.low[column], self.high[(column + 15) % 16])
    }

    #[inline(always)]
    fn limb_with<const SOURCE: u8, const L: usize>(&self, column: usize, a: &[V; L], unreduced: &[V]) -> V {
        match (SOURCE, a.get(column.wrapping_sub(L - 2))) {
            (UNREDUCED, _) => self.limb(column).add(unreduced[column]),
            (SHIFT, Some(&limb)) => self.limb(column).add(limb),
            _ => self.limb(column),
        }
    }
}

/// Whether no lane is above `bound` in magnitude.
#[inline(never)]
pub fn is_within<V: Vector>(limb: V, bound: f64) -> bool {
    bytemuck::cast_slice::<V, f64>(&[limb]).iter().all(|lane| lane.abs() <= bound)
}

/// One carry step on all limbs at once, which takes limbs below 2^53 to tight ones.
#[inline(always)]
pub fn carried<V: Vector, const L: usize>(limbs: [V; L]) -> [V; L] {
    let mut up = splat(0.0);
    limbwise!(i => {
        let (limb, next) = if i < L - 1 { split(limbs[i]) } else { (limbs[i], up) };
        let below = core::mem::replace(&mut up, next);
        if i == 0 { limb } else { add_carry(limb, below) }
    })
}

/// `limb + up / 2^48`.
#[inline(always)]
fn add_carry<V: Vector>(limb: V, up: V) -> V {
    up.mul_add(splat(1.0 / RADIX), limb)
}

/// Splits `t` into a balanced limb and the multiple of 2^48 that is left.
#[inline(always)]
pub fn split<V: Vector>(t: V) -> (V, V) {
    let up = t.add(splat(SPLIT)).sub(splat(SPLIT));
    (t.sub(up), up)
}

/// Reads a limb from memory at this very place, so that it holds no register before.
#[inline(always)]
fn reload<V: Vector>(limb: &V) -> V {
    // SAFETY: a reference is valid for reads.
    unsafe { core::ptr::read_volatile(limb) }
}
