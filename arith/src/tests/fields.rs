//! Each vector field against the scalar one at extreme limbs, and the scalar ones against blst.
//!
//! Debug builds assert the bounds of every product on the way.

use proptest::prelude::*;

use super::edges::{Full320, Least248, P256, Secp256k1};
use crate::field::{Field, Fp, LIMB_BITS, Lanes, Prime, Quadratic, check_words, suits_limbs};
use crate::kernel::{Kernel, OnLanes, Task};
use crate::primes::{bls12_377, bls12_381, bn254, mnt4_298, pallas};
use crate::words;

/// A limb at an edge of the signed or the unsigned range, or any.
fn limb() -> impl Strategy<Value = u64> {
    let edges = vec![0, 1, (1 << 47) - 1, 1 << 47, (1 << 47) + 1, (1 << 48) - 1];
    prop_oneof![3 => proptest::sample::select(edges), 1 => 0..1_u64 << 48]
}

/// Limbs that are all alike make the fullest columns.
fn limbs() -> impl Strategy<Value = [u64; 8]> {
    prop_oneof![limb().prop_map(|limb| [limb; 8]), proptest::array::uniform8(limb())]
}

/// The element with these limbs under a top limb that keeps it canonical, or its negation.
fn element<P: Prime<W, L>, const W: usize, const L: usize>(limbs: &[u64; 8], negate: bool) -> Fp<P, W, L> {
    let top = words::bits_at(&P::MODULUS, LIMB_BITS * (L as u32 - 1));
    let mut bytes: Vec<u8> =
        limbs[..L - 1].iter().flat_map(|limb| limb.to_le_bytes()[..6].to_vec()).collect();
    bytes.extend(limbs[7].min(top - 1).to_le_bytes());
    bytes.resize(64, 0);
    Fp::from_montgomery(core::array::from_fn(|word| bytemuck::pod_read_unaligned(&bytes[8 * word..][..8])))
        .negate_where(negate.into())
}

/// Every operation, with operands as loose as it allows. It gives the results for each of 8 cases.
struct Exercise<'a, F>(&'a [[F; 3]]);

impl<F: Field> Task<F> for Exercise<'_, F> {
    type Output = Vec<(Vec<F>, [bool; 4])>;

    #[inline(always)]
    fn run<L: Lanes<Element = F>>(self) -> Self::Output {
        let mut outcomes = Vec::new();
        for cases in self.0.chunks(L::COUNT) {
            let [a, b, c] = [0, 1, 2].map(|operand| L::gather(|lane| &cases[lane][operand]));
            let (minus_b, product) = (b.negate_where(L::ALL), a.mul(&b.add(&c)));
            let (mut chained, mut numerator) = (a, b.sub(&c));
            chained.chain(&c.sub(&minus_b), &mut numerator);
            let (mut from_product, mut from_square) = (b.add(&c), minus_b.sub(&c));
            from_product.take_from_product(&a, &c.twice());
            from_square.take_from_square(&product);
            // Two stages each way, on both forms of twiddle.
            let (mut forth, mut back) = ([a, b], [c, minus_b]);
            for (twiddle, shifted) in [(c, Some(&c.shifted())), (minus_b, None)] {
                let ([w, x], [y, z]) = (&mut forth, &mut back);
                w.butterfly(x, &twiddle, shifted);
                x.butterfly(w, &twiddle, shifted);
                y.inverse_butterfly(z, &twiddle, shifted);
                z.inverse_butterfly(y, &twiddle, shifted);
            }
            let results = [
                forth[0].settle(),
                forth[1].settle(),
                back[0].settle(),
                back[1].settle(),
                chained,
                numerator,
                from_product,
                from_square,
                a.mul(&b.signed_sub(L::ALL, &product)),
                a.mul(&b.signed_sub(0, &minus_b)),
                a,
                minus_b,
                product,
                a.mul(&b.sub(&c)),
                minus_b.mul(&a.sub(&minus_b)),
                product.mul(&product.sub(&a)),
                a.square(),
                a.mul_sub(&b.twice(), &c.twice()),
                a.square_sub(&minus_b.sub(&c)),
                a.sub(&b).add(&c.sub(&minus_b)).settle(),
                a.blend(L::ALL, &b).blend(0, &c),
            ];
            let zeros = [
                a.sub(&b).zeros(),
                b.signed_sub(L::ALL, &a).zeros() & a.add(&b).zeros(),
                product.sub(&b.mul(&a).add(&c.mul(&a)).settle()).zeros(),
                c.gathered_zeros(),
            ];
            let first = outcomes.len();
            outcomes.extend((0..L::COUNT).map(|lane| (Vec::new(), zeros.map(|mask| mask >> lane & 1 == 1))));
            for result in results {
                result.scatter(|lane, element| outcomes[first + lane].0.push(element));
            }
        }
        outcomes
    }
}

type Case = [([u64; 8], bool); 3];

fn cases() -> impl Strategy<Value = Vec<Case>> {
    proptest::collection::vec(proptest::array::uniform3((limbs(), any::<bool>())), 8)
}

fn agree<F: OnLanes>(cases: &[[F; 3]]) {
    let expected = Kernel::Scalar.run(Exercise(cases));
    assert!(expected.iter().all(|(_, zeros)| zeros[2]), "products distribute");
    for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
        assert_eq!(kernel.run(Exercise(cases)), expected, "{kernel}");
    }
    for [a, ..] in cases {
        assert_eq!(a.mul(&a.inverse()), if a.is_zero() { F::ZERO } else { F::ONE });
    }
}

fn elements<P: Prime<W, L>, const W: usize, const L: usize>(cases: &[Case]) -> Vec<[Fp<P, W, L>; 3]> {
    cases.iter().map(|case| case.map(|(limbs, negate)| element(&limbs, negate))).collect()
}

fn paired<F: Copy>(cases: &[[F; 3]]) -> Vec<[Quadratic<F>; 3]> {
    let pair =
        |i: usize, operand: usize| Quadratic { real: cases[i][operand], imaginary: cases[7 - i][operand] };
    (0..8).map(|i| [0, 1, 2].map(|operand| pair(i, operand))).collect()
}

/// BLS12-381's prime on the portable arithmetic, which `no_std` builds and the other curves use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Portable {}

impl Prime<6, 8> for Portable {
    const MODULUS: [u64; 6] = bls12_381::Q::MODULUS;
    const GENERATOR: u64 = bls12_381::Q::GENERATOR;
}

proptest! {
    #![proptest_config(super::seeded(500))]

    #[test]
    fn kernels_agree_with_blst_at_extreme_limbs(cases in cases()) {
        let base = elements::<bls12_381::Q, 6, 8>(&cases);
        agree(&base);
        agree(&paired(&base));
    }

    #[test]
    fn kernels_agree_on_the_other_primes(cases in cases()) {
        agree(&elements::<bls12_377::Q, 6, 8>(&cases));
        agree(&elements::<bn254::Q, 4, 6>(&cases));
        agree(&paired(&elements::<bn254::Q, 4, 6>(&cases)));
        agree(&elements::<pallas::Q, 4, 6>(&cases));
        agree(&elements::<mnt4_298::Q, 5, 7>(&cases));
    }

    #[test]
    fn kernels_agree_on_the_primes_at_their_limits(cases in cases()) {
        agree(&elements::<Secp256k1, 4, 6>(&cases));
        agree(&elements::<P256, 4, 6>(&cases));
        agree(&elements::<Full320, 5, 7>(&cases));
        agree(&elements::<Least248, 4, 6>(&cases));
    }

    #[test]
    fn portable_arithmetic_agrees_with_blst(cases in cases()) {
        let portable = Kernel::Scalar.run(Exercise(&elements::<Portable, 6, 8>(&cases)));
        let blst = Kernel::Scalar.run(Exercise(&elements::<bls12_381::Q, 6, 8>(&cases)));
        for ((portable, _), (blst, _)) in portable.iter().zip(&blst) {
            prop_assert!(portable.iter().map(|element| element.0).eq(blst.iter().map(|element| element.0)));
        }
    }
}

/// What the compiler would say. It runs these same functions on every prime.
#[test]
fn what_the_arithmetic_cannot_serve_is_refused() {
    let refusal = |check: fn()| *std::panic::catch_unwind(check).unwrap_err().downcast::<&str>().unwrap();
    assert!(refusal(|| check_words(&[u64::MAX; 7], 10)).contains("4 to 6 words"));
    assert!(refusal(|| check_words(&bn254::Q::MODULUS, 7)).contains("just cover"));
}

#[test]
fn the_vector_kernels_take_the_primes_that_suit_their_limbs() {
    struct Count;

    impl<F> Task<F> for Count {
        type Output = usize;

        fn run<L: Lanes<Element = F>>(self) -> usize {
            L::COUNT
        }
    }
    fn has_lanes<F: OnLanes>() -> bool {
        Kernel::detect().run::<F, _>(Count) == Kernel::detect().lanes()
    }
    assert!(has_lanes::<Fp<Secp256k1, 4, 6>>() && has_lanes::<Fp<P256, 4, 6>>());
    assert!(has_lanes::<Fp<Full320, 5, 7>>() && has_lanes::<Fp<Least248, 4, 6>>());
    assert!(has_lanes::<bls12_381::Fq2>() && has_lanes::<bls12_377::Fq>() && has_lanes::<mnt4_298::Fq>());
    assert!(!suits_limbs(&words::halve(&Least248::MODULUS), 6));
    assert!(!suits_limbs(&[u64::MAX >> 3; 6], 8));
}
