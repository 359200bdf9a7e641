//! Montgomery products of 30-bit limbs, column by column. `docs/kernels.md` has the bounds.
//!
//! A product of limbs costs several times what their difference does. So each pair takes one, by Karatsuba's
//! identity x_i·y_j + x_j·y_i = (x_i − x_j)(y_j − y_i) + x_i·y_i + x_j·y_j. The last two terms are *diagonal*, and
//! their sum over a column changes by one term at each end from one column to the next. The reduction does the
//! same with its quotient and the prime. The prime is an argument, so all primes of one length share this code.
#![allow(clippy::identity_op, clippy::erasing_op, reason = "indices come from `seq!`")]
#![allow(clippy::absurd_extreme_comparisons, reason = "so do the constants in comparisons")]

use bytemuck::Zeroable;
use seq_macro::seq;

use super::limbs::{BITS, HALF, Limbs, MASK, MOST, MOST_LIMBS, ZERO, limbwise};
use super::vector::{LANES, Vector, Wide};
use crate::words;

/// Every column is raised by this, so that an unsigned shift gives its carry.
const BIAS: u64 = 1 << 63;
/// What the carry from below brings of that.
const CARRIED_BIAS: u64 = BIAS >> BITS;

/// The bits of the prime by which a value is judged.
const JUDGED_BITS: u32 = 12;
const RECIPROCAL_BITS: u32 = 24;

/// The constants of a prime of `W` words, with R = 2^(48·L).
pub struct Modulus<const W: usize, const L: usize> {
    /// Each in −2^29..2^29.
    limbs: [Vector; MOST_LIMBS],
    /// Limb i less limb j.
    differences: [[Vector; MOST_LIMBS]; MOST_LIMBS],
    /// −1/p modulo 2^32.
    negated_inverse: Vector,
    /// Where the judged bits start.
    judged: u32,
    /// 2^`RECIPROCAL_BITS` over those bits.
    reciprocal: Vector,
}

impl<const W: usize, const L: usize> Modulus<W, L> {
    const LIMBS: usize = Limbs::<W>::COUNT;
    /// The limbs of the quotient. R is no power of 2^30, so the last has only `SHORT` bits.
    const STEPS: usize = (48 * L).div_ceil(BITS as usize);
    const SHORT: u32 = 48 * L as u32 - BITS * (Self::STEPS as u32 - 1);

    pub const fn of(prime: &[u64; W]) -> Self {
        assert!(Self::LIMBS <= Self::STEPS && Self::STEPS <= MOST_LIMBS, "the radix covers up to 6 words");
        assert!(Self::SHORT <= 24, "the quotient's last limb needs room for a multiple of the prime");
        let (mut limbs, mut carry, mut i) = ([0; MOST_LIMBS], 0, 0);
        while i < Self::LIMBS {
            let limb = (words::bits_at(prime, BITS * i as u32) % (1 << BITS)) as i32 + carry;
            carry = (limb + (1 << (BITS - 1))) >> BITS;
            limbs[i] = limb - (carry << BITS);
            i += 1;
        }
        let judged = words::bit_length(prime).saturating_sub(JUDGED_BITS);
        let mut modulus = Self {
            limbs: [ZERO; MOST_LIMBS],
            differences: [[ZERO; MOST_LIMBS]; MOST_LIMBS],
            negated_inverse: Vector::splat(words::negated_inverse(prime[0]) as i32),
            judged,
            reciprocal: Vector::splat((1 << RECIPROCAL_BITS) / words::bits_at(prime, judged) as i32),
        };
        let mut pair = 0;
        while pair < MOST_LIMBS * MOST_LIMBS {
            let (i, j) = (pair / MOST_LIMBS, pair % MOST_LIMBS);
            modulus.limbs[i] = Vector::splat(limbs[i]);
            modulus.differences[i][j] = Vector::splat(limbs[i] - limbs[j]);
            pair += 1;
        }
        modulus
    }

    /// Hides the constants from the compiler. One in the code takes several instructions to make, and turns a
    /// product into one of 64 bits by 64, which no vector unit has.
    #[inline(always)]
    fn in_memory(&self) -> &Self {
        core::hint::black_box(self)
    }

    /// `value / p` in units of 2^−`RECIPROCAL_BITS`, to within 0.02, for a value below 12p in magnitude.
    #[inline(always)]
    fn ratio(&self, value: &Limbs<W>) -> Vector {
        let (limb, bits) = ((self.judged / BITS) as usize, self.judged % BITS);
        let above = if limb < Limbs::<W>::TOP { value[limb + 1] << (BITS - bits) } else { ZERO };
        ((value[limb] >> bits) + above) * self.reciprocal
    }

    /// The m for which `value − m·p` is at most 0.52p in magnitude.
    #[inline(always)]
    fn multiple(&self, value: &Limbs<W>) -> Vector {
        (self.ratio(value) + Vector::splat(1 << (RECIPROCAL_BITS - 1))) >> RECIPROCAL_BITS
    }

    /// Whether the limbs are carried, and the value at most `bound` times the prime.
    #[inline(never)]
    pub fn is_within(&self, value: &Limbs<W>, bound: u32) -> bool {
        let within =
            |vector: Vector, most: u32| vector.lanes().iter().all(|lane| lane.unsigned_abs() <= most);
        (0..Self::LIMBS).all(|i| within(value[i], MOST))
            && within(self.ratio(value), bound << RECIPROCAL_BITS)
    }

    /// The lowest limb of [`settled`](Self::settled), modulo 2^30.
    #[inline(always)]
    pub fn lowest_settled(&self, value: &Limbs<W>) -> Vector {
        ((value[0] & MASK) - ((self.multiple(value) * self.limbs[0]) & MASK)) & MASK
    }

    /// `value` less its nearest multiple of the prime. A multiple of the prime leaves no limb but zeros.
    #[inline(never)]
    pub fn settled(&self, value: &Limbs<W>) -> Limbs<W> {
        let (prime, multiple, mut sum) = (&self.in_memory().limbs, self.multiple(value), Wide::splat(BIAS));
        limbwise!(i => {
            let raised = (value[i] + HALF).times(Vector::splat(1)) + Wide::splat(BIAS - CARRIED_BIAS);
            sum = raised - multiple.times(prime[i]) + sum.unsigned_shr(BITS);
            (sum.narrow() & MASK) - HALF
        })
    }

    /// The canonical words of each lane.
    #[inline(never)]
    pub fn store(&self, value: &Limbs<W>) -> [[u64; W]; LANES] {
        let settled = self.settled(value).unsigned();
        let negative = settled[Limbs::<W>::TOP] >> 31;
        limbwise!(i => settled[i] + (self.limbs[i] & negative)).unsigned().store()
    }

    /// `a · b / R − minus`, tight. For a `SQUARE`, `a` and `b` are one.
    #[inline(always)]
    pub fn product<const SQUARE: bool>(
        &self,
        a: &Limbs<W>,
        b: &Limbs<W>,
        minus: Option<&Limbs<W>>,
    ) -> Limbs<W> {
        let mut columns = Columns {
            modulus: self.in_memory(),
            // Taking `minus` away must leave a small value, so the quotient adds about as much.
            multiple: minus.map_or(ZERO, |minus| self.multiple(minus)),
            quotient: [ZERO; MOST_LIMBS],
            diagonals: [[Wide::splat(0); 2]; MOST_LIMBS],
            running: Wide::splat(BIAS - CARRIED_BIAS),
            sum: Wide::splat(BIAS),
            result: Limbs::zeroed(),
        };
        seq!(K in 0..25 { if const { K < Self::STEPS + Self::LIMBS - 1 } { columns.take::<K, SQUARE>(a, b) } });
        let result = columns.result;
        match minus {
            Some(minus) => limbwise!(i => result[i] - minus[i]).carried(),
            None => result,
        }
    }
}

/// A product in progress.
struct Columns<'a, const W: usize, const L: usize> {
    modulus: &'a Modulus<W, L>,
    multiple: Vector,
    quotient: [Vector; MOST_LIMBS],
    /// Those of the factors, and those of the quotient and the prime.
    diagonals: [[Wide; 2]; MOST_LIMBS],
    /// The diagonals of the column, and its bias.
    running: Wide,
    /// The last column.
    sum: Wide,
    result: Limbs<W>,
}

impl<const W: usize, const L: usize> Columns<'_, W, L> {
    const LIMBS: usize = Modulus::<W, L>::LIMBS;
    const STEPS: usize = Modulus::<W, L>::STEPS;
    const SHORT: u32 = Modulus::<W, L>::SHORT;

    /// Sums column `K`, and then clears it or gives it to the result.
    #[inline(always)]
    fn take<const K: usize, const SQUARE: bool>(&mut self, a: &Limbs<W>, b: &Limbs<W>) {
        if const { K < Self::LIMBS && !SQUARE } {
            self.enter(K, 0, a[K].times(b[K]));
        }
        if const { K >= Self::LIMBS } {
            let [factors, reduction] = self.diagonals[K - Self::LIMBS];
            self.running = self.running - factors - reduction;
        }
        let sum = self.running + self.factors::<K, SQUARE>(a, b) + self.reduction::<K>();
        self.sum = sum + self.sum.unsigned_shr(BITS);
        if const { K < Self::STEPS } {
            self.clear::<K>();
        }
        if const { K + 1 >= Self::STEPS } {
            self.emit(K + 1 - Self::STEPS);
        }
    }

    #[inline(always)]
    fn enter(&mut self, limb: usize, which: usize, diagonal: Wide) {
        (self.diagonals[limb][which], self.running) = (diagonal, self.running + diagonal);
    }

    /// Column `K` of `a · b` but for its diagonals. A square has no use for those.
    #[inline(always)]
    fn factors<const K: usize, const SQUARE: bool>(&self, a: &Limbs<W>, b: &Limbs<W>) -> Wide {
        let mut sum = Wide::splat(0);
        seq!(I in 0..13 { if const { 2 * I <= K && K < I + Self::LIMBS } {
            let (i, j): (usize, usize) = (I, K.wrapping_sub(I));
            sum = match (SQUARE, i < j) {
                (true, true) => sum + (a[i] + a[i]).times(a[j]),
                (true, false) => sum + a[i].times(a[i]),
                (false, true) => sum + (a[i] - a[j]).times(b[j] - b[i]),
                (false, false) => sum,
            };
        }});
        sum
    }

    /// The same for the quotient so far times the prime. Limb `K` of the quotient is not known yet, so limb 0 is in
    /// no pair. Nor are the limbs past the prime's last.
    #[inline(always)]
    fn reduction<const K: usize>(&self) -> Wide {
        let (mut sum, quotient, Modulus { limbs, differences, .. }) =
            (Wide::splat(0), &self.quotient, self.modulus);
        seq!(I in 0..13 { if const { I < K && I < Self::STEPS && K < I + Self::LIMBS } {
            let (i, j): (usize, usize) = (I, K.wrapping_sub(I));
            if i == 0 || i >= Self::LIMBS {
                sum = sum + quotient[i].times(limbs[j]);
            } else if i < j {
                sum = sum + (quotient[j] - quotient[i]).times(differences[i][j]);
            }
        }});
        sum
    }

    /// Finds limb `K` of the quotient, which clears the low bits of the column.
    #[inline(always)]
    fn clear<const K: usize>(&mut self) {
        let is_last = K + 1 == Self::STEPS;
        let spare = 32 - if is_last { Self::SHORT } else { BITS };
        let mut limb = (self.sum.narrow() * (self.modulus.negated_inverse << spare)) >> spare;
        if is_last {
            limb = limb + (self.multiple << Self::SHORT);
        }
        (self.quotient[K], self.sum) = (limb, self.sum + limb.times(self.modulus.limbs[0]));
        if const { 0 < K && K < Self::LIMBS } {
            self.enter(K, 1, limb.times(self.modulus.limbs[K]));
        }
    }

    /// Gives the column's low `SHORT` bits to the top of limb `i` − 1 of the result, and the rest to limb `i`.
    #[inline(always)]
    fn emit(&mut self, i: usize) {
        let (low, rounding) = (self.sum.narrow(), 1 << (Self::SHORT - 1));
        if i > 0 {
            self.result[i - 1] = self.result[i - 1] + ((low << (32 - Self::SHORT)) >> (32 - BITS));
        }
        self.result[i] = if i == Limbs::<W>::TOP {
            (self.sum + Wide::splat(rounding as u64)).unsigned_shr(Self::SHORT).narrow()
        } else {
            ((low & MASK) + Vector::splat(rounding)) >> Self::SHORT
        };
    }
}
