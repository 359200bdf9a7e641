//! The final exponentiation, by 3(p¹² − 1)/r.
//!
//! The power (p⁶ − 1)(p² + 1) leads into the cyclotomic subgroup. For the seed z, the rest is
//! (z − 1)²(z + p)(z² + p² − 1) + 3 (Hayashida, Hayasaka and Teruya), which takes five powers by z.
//!
//! Those are nearly all squarings, and take Karabina's compressed form. With s = w³, write an element as
//! A + Bw + Cw² over Fp2\[s\]. In that subgroup its square has B′ = 3sC² + 2B̄ and C′ = 3B² − 2C̄, so A is left
//! out, and found again only where z has a set bit.

use fixbase_arith::primes::bls12_381::SEED;

use super::tower::{Fp2, Fp12};

/// The lowest set bits of the seed. Those above lie too close together to pay for a decompression each.
const SPARSE_BITS: [u32; 3] = [16, 48, 57];
const DENSE_PART: u64 = SEED >> SPARSE_BITS[2];
const _: () = assert!(SEED == 1 << SPARSE_BITS[0] | 1 << SPARSE_BITS[1] | DENSE_PART << SPARSE_BITS[2]);

/// `value` is not zero.
pub(super) fn final_power(value: &Fp12) -> Fp12 {
    let unit = value.conjugate().mul(&value.inverse());
    let base = unit.frobenius().frobenius().mul(&unit);

    let by_seed_less_one = |element: Fp12| by_seed(&element).mul(&element.conjugate());
    let first = by_seed_less_one(by_seed_less_one(base));
    let second = by_seed(&first).mul(&first.frobenius());
    let third = by_seed(&by_seed(&second)).mul(&second.frobenius().frobenius()).mul(&second.conjugate());
    third.mul(&base.cyclotomic_square()).mul(&base)
}

/// The power by the seed, which is negative.
fn by_seed(element: &Fp12) -> Fp12 {
    let (mut square, mut bit) = (Compressed::of(element), 0);
    let squares = SPARSE_BITS.map(|next| {
        (bit..next).for_each(|_| square.square());
        bit = next;
        square
    });
    match decompress(&squares) {
        Some([low, middle, high]) => low.mul(&middle).mul(&power(&high, DENSE_PART)).conjugate(),
        None => power(element, SEED).conjugate(),
    }
}

fn power(element: &Fp12, exponent: u64) -> Fp12 {
    (0..exponent.ilog2()).rfold(*element, |power, bit| match exponent >> bit & 1 {
        0 => power.cyclotomic_square(),
        _ => power.cyclotomic_square().mul(element),
    })
}

/// B and C, each as its coefficients of 1 and s.
#[derive(Clone, Copy)]
struct Compressed {
    b: [Fp2; 2],
    c: [Fp2; 2],
}

impl Compressed {
    fn of(element: &Fp12) -> Self {
        let [b, c] = [[1, 4], [2, 5]].map(|powers| powers.map(|power| element.coefficient(power)));
        Self { b, c }
    }

    fn square(&mut self) {
        let Self { b, c } = self;
        let ((bb0, bb1), (cc0, cc1)) = (square_over_s(b), square_over_s(c));
        let cc1 = cc1.times_xi();
        // 3x ± 2y is 2(x ± y) + x.
        b[0] = cc1.add(&b[0]).twice().add(&cc1);
        b[1] = cc0.sub(&b[1]).twice().add(&cc0);
        c[0] = bb0.sub(&c[0]).twice().add(&bb0);
        c[1] = bb1.add(&c[1]).twice().add(&bb1);
    }
}

/// (x + ys)², where s² = ξ.
#[inline(always)]
fn square_over_s([x, y]: &[Fp2; 2]) -> (Fp2, Fp2) {
    let (xx, yy) = (x.square(), y.square());
    (yy.times_xi().add(&xx), x.add(y).square().sub(&xx).sub(&yy))
}

/// Finds each A: a₁ = (ξc₁² + 3c₀² − 2b₁)/4b₀, and a₀ = ξ(2a₁² + b₀c₁ − 3b₁c₀) + 1. It fails if a b₀ is zero.
fn decompress<const N: usize>(elements: &[Compressed; N]) -> Option<[Fp12; N]> {
    let denominators = elements.map(|element| element.b[0].twice().twice());
    if denominators.contains(&Fp2::ZERO) {
        return None;
    }
    let inverses = Fp2::inverses(denominators);
    let thrice = |x: Fp2| x.twice().add(&x);
    Some(std::array::from_fn(|index| {
        let Compressed { b: [b0, b1], c: [c0, c1] } = elements[index];
        let a1 = c1.square().times_xi().add(&thrice(c0.square())).sub(&b1.twice()).mul(&inverses[index]);
        let a0 = a1.square().twice().add(&b0.mul(&c1)).sub(&thrice(b1.mul(&c0))).times_xi().add(&Fp2::ONE);
        Fp12::new([a0, b0, c0, a1, b1, c1])
    }))
}

#[cfg(test)]
mod tests {
    use fixbase_arith::PrimeField;
    use fixbase_arith::primes::bls12_381::Fq;

    use super::*;

    /// Each subfield's elements come to one on the way, and so cannot be decompressed.
    #[test]
    fn the_power_is_blsts_for_every_set_of_nonzero_coefficients() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut part = || Fq::from_wide(&std::array::from_fn(|_| rng.u64(..1 << 60)));
        for set in 1..64 {
            let coefficient = |power: usize| match set >> power & 1 {
                0 => Fp2::ZERO,
                _ => Fp2::new(part(), part()),
            };
            let value = Fp12::new(std::array::from_fn(coefficient));
            assert!(final_power(&value).0 == value.0.final_exp(), "{set}");
        }
    }
}
