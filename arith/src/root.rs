//! Square roots of many elements. Nearly all their time is one power each, which runs on the lanes.

use crate::field::{Field, Lanes, PrimeField, Wide};
use crate::kernel::{Kernel, OnLanes, Task};
use crate::words;

/// A square root of each of `values`, if it has one.
pub fn square_roots<F: Field<Prime: OnLanes>>(kernel: Kernel, values: &[F]) -> Vec<Option<F>> {
    let parts: &[F::Prime] = bytemuck::cast_slice(values);
    let roots = if F::DEGREE == 1 { prime_roots(kernel, parts) } else { complex_roots(kernel, parts) };
    let roots = bytemuck::cast_slice::<_, F>(&roots).iter().zip(values);
    roots.map(|(root, value)| (root.square() == *value).then_some(*root)).collect()
}

/// The method of Tonelli and Shanks. With p − 1 = 2^s·t, the guess a^((t + 1)/2) is off by a root
/// of unity whose order is a power of two, and each step lowers that order. What has no root gets
/// a wrong one.
fn prime_roots<F: PrimeField + OnLanes>(kernel: Kernel, values: &[F]) -> Vec<F> {
    let mut odd = words::halve(&F::MODULUS);
    let mut two_adicity = 1;
    while odd[0].is_multiple_of(2) {
        (odd, two_adicity) = (words::halve(&odd), two_adicity + 1);
    }
    let squared = |value: F, times: u32| (0..times).fold(value, |value, _| value.square());
    let order_bits = |mut unit: F| {
        (0..two_adicity).find(|_| {
            let is_one = unit == F::ONE;
            unit = unit.square();
            is_one
        })
    };
    let generator = F::reduce(&[F::GENERATOR]).power(&odd);

    let root = |(value, power): (&F, F)| {
        let mut root = value.mul(&power);
        let (mut error, mut unit, mut unit_bits) = (root.mul(&power), generator, two_adicity);
        while let Some(bits @ 1..) = order_bits(error) {
            let step = squared(unit, unit_bits - bits - 1);
            (root, unit, unit_bits) = (root.mul(&step), step.square(), bits);
            error = error.mul(&unit);
        }
        root
    };
    values.iter().zip(powers(kernel, values, &words::halve(&odd))).map(root).collect()
}

/// The roots of a + bi, given as their `parts`, where p ≡ 3 mod 4.
///
/// With n = √(a² + b²), one of ±(a + n)/2 is the square of one part of the root, and the other part
/// is b over twice that. The power that gives the first part also gives its inverse.
fn complex_roots<F: PrimeField + OnLanes>(kernel: Kernel, parts: &[F]) -> Vec<F> {
    let (values, half) = (parts.as_chunks().0, F::ONE.twice().inverse());
    let norms: Vec<F> = values.iter().map(|[a, b]: &[F; 2]| a.square().add(&b.square())).collect();
    let mean = |([a, _], length): (&[F; 2], F)| match a.add(&length) {
        sum if sum.is_zero() => *a,
        sum => sum.mul(&half),
    };
    let means: Vec<F> = values.iter().zip(prime_roots(kernel, &norms)).map(mean).collect();
    let inverses = powers(kernel, &means, &words::halve(&words::halve(&F::MODULUS)));
    let root = |(([_, b], mean), inverse): ((&[F; 2], &F), F)| {
        let (first, second) = (mean.mul(&inverse), b.mul(&half).mul(&inverse));
        if first.square() == *mean { [first, second] } else { [second.neg(), first] }
    };
    values.iter().zip(&means).zip(inverses).flat_map(root).collect()
}

fn powers<F: OnLanes>(kernel: Kernel, values: &[F], exponent: &Wide) -> Vec<F> {
    // A vector takes as long as three single products.
    if values.len() < 3 { Kernel::Scalar } else { kernel }.run(Powers { values, exponent })
}

struct Powers<'a, F> {
    values: &'a [F],
    exponent: &'a Wide,
}

impl<F: Field> Task<F> for Powers<'_, F> {
    type Output = Vec<F>;

    /// Sliding windows, from the top.
    #[inline(always)]
    fn run<L: Lanes<Element = F>>(self) -> Vec<F> {
        const WINDOW: u32 = 5;
        let mut powers = Vec::with_capacity(self.values.len().next_multiple_of(L::COUNT));
        for values in self.values.chunks(L::COUNT) {
            let base = L::gather(|lane| &values[lane % values.len()]);
            let (square, mut odd_powers) = (base.square(), [base; 1 << (WINDOW - 1)]);
            for i in 1..odd_powers.len() {
                odd_powers[i] = odd_powers[i - 1].mul(&square);
            }
            let (mut power, mut unread) = (L::splat(&F::ONE), words::bit_length(self.exponent));
            while unread > 0 {
                let width =
                    if words::bits_at(self.exponent, unread - 1) & 1 == 0 { 1 } else { WINDOW.min(unread) };
                let digit = words::bits_at(self.exponent, unread - width) & ((1 << width) - 1);
                let zeros = digit.trailing_zeros() % 64;
                for _ in zeros..width {
                    power = power.square();
                }
                if digit != 0 {
                    power = power.mul(&odd_powers[(digit >> zeros) as usize / 2]);
                }
                unread -= width - zeros;
            }
            power.scatter(|_, power| powers.push(power));
        }
        powers.truncate(self.values.len());
        powers
    }
}
