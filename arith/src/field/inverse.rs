//! Modular division in variable time, by Bernstein and Yang's division steps ("Fast constant-time
//! gcd computation and modular inversion", 2019).
//!
//! A run of 62 steps looks only at the low words of f and g, and yields a 2×2 matrix that is then
//! applied to the whole numbers. Every round of batch-affine additions waits for one division, so
//! its speed decides how small a round may be.

use crate::words;

const STEPS: u32 = 62;
const MASK: i64 = (1 << STEPS) - 1;

/// A signed integer of up to 434 bits. Every limb but the top one is in 0..2^62.
type Signed = [i64; 7];

/// `numerator / denominator` modulo a prime, or zero if the denominator is zero.
#[inline]
pub fn quotient<const W: usize>(numerator: &[u64; W], denominator: &[u64; W], prime: &[u64; W]) -> [u64; W] {
    let widen = |a: &[u64; W]| core::array::from_fn(|i| words::bits_at(a, STEPS * i as u32) as i64 & MASK);
    let limbs = divide(widen(numerator), widen(denominator), &widen(prime));
    core::array::from_fn(|i| {
        let (limb, shift) = (64 * i / STEPS as usize, 64 * i % STEPS as usize);
        (((limbs[limb + 1] as u128) << STEPS | limbs[limb] as u128) >> shift) as u64
    })
}

/// Keeps d·denominator ≡ f·numerator and e·denominator ≡ g·numerator, until g is 0 and f is ±1.
fn divide(numerator: Signed, denominator: Signed, prime: &Signed) -> Signed {
    let negated_inverse = words::negated_inverse(prime[0] as u64) as i64;
    let (mut f, mut g, mut d, mut e) = (*prime, denominator, [0; 7], numerator);
    let mut delta = 1;
    while g != [0; 7] {
        let rows = division_steps(&mut delta, f[0], g[0]);
        [f, g] = rows.map(|[u, v]| combine([(u, &f), (v, &g)]));
        [d, e] = rows.map(|[u, v]| {
            // The multiple of the prime that makes the sum divisible; it adds at most prime / 2.
            let low = u.wrapping_mul(d[0]).wrapping_add(v.wrapping_mul(e[0]));
            let multiple = low.wrapping_mul(negated_inverse) << 2 >> 2;
            combine([(u, &d), (v, &e), (multiple, prime)])
        });
    }
    const UNIT: i64 = 1 << STEPS;
    d = combine([(if f[6] < 0 { -UNIT } else { UNIT }, &d)]);
    while d[6] >= 0 {
        d = combine([(UNIT, &d), (-UNIT, prime)]);
    }
    while d[6] < 0 {
        d = combine([(UNIT, &d), (UNIT, prime)]);
    }
    d
}

/// The rows of the matrix that takes (f, g) to 2^62 times their values 62 steps later.
fn division_steps(delta: &mut i64, mut f: i64, mut g: i64) -> [[i64; 2]; 2] {
    let (mut f_row, mut g_row) = ([1, 0], [0, 1]);
    let mut left = STEPS;
    loop {
        let halvings = (g | 1 << left).trailing_zeros();
        g >>= halvings;
        f_row = f_row.map(|entry| entry << halvings);
        *delta += i64::from(halvings);
        left -= halvings;
        if left == 0 {
            return [f_row, g_row];
        }
        if *delta > 0 {
            (*delta, f, g) = (-*delta, g, f.wrapping_neg());
            (f_row, g_row) = (g_row, f_row.map(|entry: i64| -entry));
        }
        // Clear as many low bits of g as there are steps before the next swap; f·(f² − 2) is
        // −1/f modulo 2^6.
        let bits = (1 - *delta).min(left.min(6).into());
        let multiple = g.wrapping_mul(f).wrapping_mul(f.wrapping_mul(f).wrapping_sub(2)) & ((1 << bits) - 1);
        g = g.wrapping_add(f.wrapping_mul(multiple));
        g_row = [g_row[0] + f_row[0] * multiple, g_row[1] + f_row[1] * multiple];
    }
}

/// The sum of `factor · number` over the terms, divided exactly by 2^62.
#[inline(always)]
fn combine<const N: usize>(terms: [(i64, &Signed); N]) -> Signed {
    let column = |i: usize| -> i128 {
        terms.iter().map(|(factor, number)| i128::from(*factor) * i128::from(number[i])).sum()
    };
    let mut carry = column(0) >> STEPS;
    let mut result = [0; 7];
    for i in 1..7 {
        carry += column(i);
        result[i - 1] = carry as i64 & MASK;
        carry >>= STEPS;
    }
    result[6] = carry as i64;
    result
}
