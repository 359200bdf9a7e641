//! The ⟨1,2,3⟩·P method of Luo, Fu and Gong, as built in Luo and Gong's "Fast Computation of
//! Multi-Scalar Multiplication for Pairing-Based zkSNARK Applications".
//!
//! With q = 2^window, every digit is m·b or q − m·b, for a multiplier m in {1, 2, 3} and a weight b
//! in a set B of about 0.21q members. A table with all three multiples of h rows takes nh + 0.21q
//! additions, against nh + 0.5q for signed digits; one with a single row takes h(n + 0.21q).

use super::Grid;
use crate::words;

/// The bucket set B, and the form of each digit.
pub struct BucketSet {
    /// The members, rising from zero.
    pub weights: Vec<u32>,
    /// For each digit in 0..=q/2, its packed [`Form`]. That of q − t is the same but for its carry.
    forms: Vec<u32>,
}

/// A digit as `multiplier · weights[member]`, or as q less that if it `carries`.
pub struct Form {
    pub member: u32,
    pub multiplier: u32,
    pub carries: bool,
}

/// The greatest leading digit.
pub fn top_digit(grid: &Grid) -> u32 {
    let position = (grid.spec.digit_bits(grid.glv) - 1) / grid.window * grid.window;
    words::bits_at(&grid.spec.largest_magnitude(grid.glv), position) as u32
}

impl BucketSet {
    /// The set for scalars whose leading digit is at most `top`.
    ///
    /// The paper's Algorithm 1 tests `i` against the starting set, which removes too much. Testing
    /// the live set gives its Table II.
    pub fn new(window: u32, top: u32) -> Self {
        let (q, top) = (1 << window, top as usize);
        // A weight is good if its exponents of 2 and 3 have an even sum.
        let mut good = vec![true; (q / 2).max(top + 1) + 1];
        for b in 1..good.len() {
            good[b] = if b % 2 == 0 { !good[b / 2] } else { b % 3 != 0 || !good[b / 3] };
        }
        let mut kept = good[..=q / 2].to_vec();
        for (multiplier, range) in [(2, q / 4..q / 2), (3, q / 6..q / 4)] {
            for i in range {
                // A weight cannot stand in for itself.
                if q - multiplier * i <= q / 2 && q - multiplier * i != i {
                    kept[q - multiplier * i] &= !kept[i];
                }
            }
        }
        let is_member = |&b: &usize| if b <= top + 1 { good[b] } else { kept[b] };
        let mut weights = Vec::with_capacity(good.len());
        weights.extend((0..good.len()).filter(is_member).map(|b| b as u32));

        // Forms with no carry come last and win, or the leading digit could overflow.
        let mut forms = vec![u32::MAX; q / 2 + 1];
        for carries in [true, false] {
            for multiplier in [3, 2, 1] {
                for (member, product) in (0..).zip(weights.iter().map(|b| (multiplier * b) as usize)) {
                    if let Some(form) = forms.get_mut(if carries { q.wrapping_sub(product) } else { product })
                    {
                        *form = member << 3 | multiplier << 1 | u32::from(carries);
                    }
                }
            }
        }
        Self { weights, forms }
    }

    /// The most bytes that [`new`](Self::new) holds at once, for a `top` below q/2.
    pub fn bytes(window: u32) -> usize {
        (5 << window) + 96
    }

    /// An estimate of the number of members, within a few percent from window 8 on.
    pub fn estimated_size(window: u32, top: u32) -> f64 {
        0.208 * f64::from(1 << window) + 0.15 * f64::from(top) + 2.0
    }

    /// The form of `digit + carry`. Both candidates are read, so that no read waits for a carry.
    #[inline]
    pub fn form(&self, digit: u32, carry: bool) -> Form {
        let half = self.forms.len() as u32 - 1;
        let mirrored = digit >= half;
        let both = &self.forms[digit.min(2 * half - 1 - digit) as usize..][..2];
        let both = u64::from(both[1]) << 32 | u64::from(both[0]);
        let packed = (both >> (32 * u32::from(carry != mirrored))) as u32 ^ u32::from(mirrored);
        Form { member: packed >> 3, multiplier: packed >> 1 & 3, carries: packed & 1 == 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::curve::Coordinate;
    use crate::curve::bls12_381::Fq;

    /// The set of the paper, whose scalars are not centred.
    fn of_the_paper(window: u32) -> Vec<u32> {
        let top = words::bits_at(&Fq::SPEC.order, (255_u32.div_ceil(window) - 1) * window);
        BucketSet::new(window, top as u32).weights
    }

    #[test]
    fn sizes_are_those_of_table_ii() {
        let sizes = [10, 11, 12, 13, 14, 16, 18, 19, 20].map(|window| of_the_paper(window).len());
        assert_eq!(sizes, [218, 427, 857, 1725, 3417, 18343, 54618, 109244, 220931]);
    }

    #[test]
    fn members_are_the_known_ones() {
        assert_eq!(of_the_paper(6), [0, 1, 4, 5, 6, 7, 9, 11, 13, 16, 17, 19, 20, 23, 28, 29]);
        assert_eq!(of_the_paper(10).iter().sum::<u32>(), 49667);
        assert_eq!(of_the_paper(14).iter().sum::<u32>(), 12590620);
    }

    #[test]
    fn a_window_that_divides_255_is_useless_unless_scalars_are_centred() {
        for window in [15, 17] {
            assert_eq!((of_the_paper(window).len() * 100) >> window, 52);
        }
    }

    #[test]
    fn glv_halves_have_a_set_of_their_own() {
        let grid = Grid {
            spec: Fq::SPEC,
            recoding: super::super::Recoding::Lfg,
            window: 13,
            sets: 1,
            stride: 13,
            glv: true,
        };
        assert_eq!(BucketSet::new(13, top_digit(&grid)).weights.len(), 1764);
    }

    #[test]
    fn every_digit_has_a_form_and_no_gap_is_above_six() {
        for window in 1..=16 {
            let q = 1 << window;
            for top in [0, 1, q / 7, q / 2 - 1].into_iter().filter(|&top| top < q / 2) {
                let set = BucketSet::new(window, top);
                assert!(set.weights.windows(2).all(|pair| pair[1] - pair[0] <= 6));
                for (bits, carry) in (0..q).flat_map(|bits| [(bits, false), (bits, true)]) {
                    let (digit, Form { member, multiplier, carries }) =
                        (bits + u32::from(carry), set.form(bits, carry));
                    let product = multiplier * set.weights[member as usize];
                    assert_eq!(if carries { q - product } else { product }, digit, "window {window}");
                    assert!(!carries || bits > top, "the leading digit {digit} carries at window {window}");
                }
            }
        }
    }
}
