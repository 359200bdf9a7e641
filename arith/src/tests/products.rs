//! Every form of the portable product against big integers, whichever form this CPU uses.

use num_bigint::BigUint;
use proptest::prelude::*;

use super::edges::{Full320, Least248, P256, Secp256k1};
use crate::field::product::Form;
use crate::field::{Fp, Lanes, Prime, PrimeField};
use crate::primes::{bls12_377, bls12_381, bn254, mnt4_298, pallas};
use crate::words;

/// Words that fill every column and carry, or any.
pub fn integer() -> impl Strategy<Value = [u64; 6]> {
    let word = || prop_oneof![Just(0), Just(1), Just(1 << 63), Just(u64::MAX), any::<u64>()];
    prop_oneof![word().prop_map(|word| [word; 6]), proptest::array::uniform6(word())]
}

pub fn big(words: &[u64]) -> BigUint {
    BigUint::from_bytes_le(bytemuck::cast_slice(words))
}

fn check<P: Prime<W, L>, const W: usize, const L: usize>(a: &[u64], any: &[u64]) {
    let (arithmetic, modulus, any) = (Fp::<P, W, L>::MONTGOMERY, big(&P::MODULUS), words::resize::<W>(any));
    let is_product = |result: [u64; W], a: &[u64; W], b: &[u64; W]| {
        big(&result) < modulus && (big(&result) << (48 * L)) % &modulus == big(a) * big(b) % &modulus
    };
    let long = [a, &any[..]].concat();
    assert_eq!(big(&Fp::<P, W, L>::reduce(&long).to_integer()), big(&long) % &modulus);
    // These keep their low words, and lie just above zero, just below the top word, and just below the modulus.
    let [mut low, mut high] = [words::resize::<W>(a); 2];
    (low[W - 1], high[W - 1]) = (0, P::MODULUS[W - 1] - 1);
    let highest = words::sub(&P::MODULUS, &words::from_u128(u128::from(a[0]) + 1)).0;
    for a in [low, high, highest] {
        let [x, y] = [a, highest].map(Fp::<P, W, L>::from_montgomery);
        assert_eq!(big(&x.add(&y).0), (big(&a) + big(&highest)) % &modulus);
        assert_eq!(big(&x.sub(&y).0), (big(&a) + &modulus - big(&highest)) % &modulus);
        assert_eq!(big(&x.to_word_radix()), (big(&x.to_integer()) << (64 * W)) % &modulus);
        assert_eq!(Fp::from_word_radix(&x.to_word_radix()), x);
        assert!(is_product(arithmetic.constant_product(&a, &any), &a, &any), "{a:x?} {any:x?}");
        for form in [Form::Wide, Form::Halves, Form::Limbs] {
            assert!(is_product(arithmetic.square_in(form, &a), &a, &a), "{form:?} {a:x?}");
            for b in [any, high, highest] {
                assert!(is_product(arithmetic.product_in(form, &a, &b), &a, &b), "{form:?} {a:x?} {b:x?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(super::seeded(300))]

    #[test]
    fn every_form_agrees_with_big_integers(a in integer(), b in integer()) {
        check::<bls12_381::Q, 6, 8>(&a, &b);
        check::<bls12_377::Q, 6, 8>(&a, &b);
        check::<mnt4_298::Q, 5, 7>(&a, &b);
        check::<bn254::Q, 4, 6>(&a, &b);
        check::<pallas::Q, 4, 6>(&a, &b);
        check::<bls12_381::R, 4, 6>(&a, &b);
        check::<Secp256k1, 4, 6>(&a, &b);
        check::<P256, 4, 6>(&a, &b);
        check::<Full320, 5, 7>(&a, &b);
        check::<Least248, 4, 6>(&a, &b);
    }
}

#[test]
fn no_generator_is_a_square() {
    fn check<F: PrimeField>() {
        let modulus = big(&F::MODULUS);
        assert_eq!(BigUint::from(F::GENERATOR).modpow(&(&modulus / 2_u32), &modulus), modulus - 1_u32);
        assert_eq!((F::root_of_unity(1, F::GENERATOR), F::root_of_unity(1, 4)), (Some(F::ONE.neg()), None));
    }
    macro_rules! both {
        ($($curve:ident),+) => {$(check::<$curve::Fq>(); check::<$curve::Fr>();)+};
    }
    both!(bls12_377, bls12_381, bn254, mnt4_298, pallas);
}
