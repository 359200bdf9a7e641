//! The ⟨1,2,3⟩·P method of Luo, Fu and Gong, as built in Luo and Gong's "Fast Computation of
//! Multi-Scalar Multiplication for Pairing-Based zkSNARK Applications".
//!
//! With q = 2^window, every digit is m·b or q − m·b, for a multiplier m in {1, 2, 3} and a weight b
//! in a set B of about 0.21q members. A table with all three multiples of h rows takes nh + 0.21q
//! additions, against nh + 0.5q for signed digits; one with a single row takes h(n + 0.21q).

use fixbase_arith::words;

use super::Grid;

/// The bucket set B, and the form of each digit.
pub struct BucketSet {
    /// The members, rising from zero.
    pub weights: Vec<u32>,
    /// For each digit in 0..=q/2, its packed form. That of q − t is the same but for its carry.
    forms: Vec<u32>,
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

    /// Replaces each digit, in 0..=q, by its packed form.
    #[inline(always)]
    pub fn look_up(&self, digits: &mut [u32]) {
        let half = self.forms.len() as u32 - 1;
        for digit in digits {
            let index = (*digit).min(2 * half - *digit).min(half);
            *digit = self.forms[index as usize] ^ u32::from(*digit > half);
        }
    }

    /// A form's member, multiplier and carry. Its digit is `multiplier · weights[member]`, or q less
    /// that if it carries.
    #[inline(always)]
    pub fn unpack(form: u32) -> (u32, u32, u32) {
        (form >> 3, form >> 1 & 3, form & 1)
    }
}
