//! The arithmetic of the compiler's derivations against big integers.

use num_bigint::BigUint;
use proptest::prelude::*;

use super::edges::{Full320, Least248, P256, Secp256k1};
use super::products::{big, integer};
use crate::field::{Prime, PrimeField, Wide};
use crate::modular::Modulo;
use crate::primes::{bls12_377, bls12_381, bn254, pallas};
use crate::words;

fn primes() -> [Wide; 10] {
    [
        bls12_381::Fq::MODULUS,
        bls12_377::Fq::MODULUS,
        bn254::Fr::MODULUS,
        pallas::Fq::MODULUS,
        words::resize(&Secp256k1::MODULUS),
        words::resize(&P256::MODULUS),
        words::resize(&Full320::MODULUS),
        words::resize(&Least248::MODULUS),
        words::from_u128(71),
        words::from_u128(3),
    ]
}

proptest! {
    #![proptest_config(super::seeded(100))]

    #[test]
    fn each_operation_agrees_with_big_integers(a in integer(), b in integer()) {
        prop_assert_eq!(big(&words::square_root(&a)), big(&a).sqrt());
        for prime in primes() {
            let (modulo, p) = (Modulo(&prime), big(&prime));
            let (x, y) = (modulo.reduce(&a), modulo.reduce(&b));
            prop_assert_eq!(big(&x), big(&a) % &p);
            prop_assert_eq!(big(&modulo.add(&x, &y)), (big(&x) + big(&y)) % &p);
            prop_assert_eq!(big(&modulo.sub(&x, &y)), (big(&x) + &p - big(&y)) % &p);
            prop_assert_eq!(big(&modulo.mul(&x, &y)), big(&x) * big(&y) % &p);
            prop_assert_eq!((big(&modulo.shift(&x, -70)) << 70) % &p, big(&x));
            prop_assert_eq!(big(&modulo.divide(&x, &y)), big(&x) * big(&y).modinv(&p).unwrap_or_default() % &p);
        }
    }
}

#[test]
fn primes_are_known_and_have_a_least_non_square() {
    for prime in primes() {
        let p = big(&prime);
        let is_non_square = |&g: &u64| BigUint::from(g).modpow(&(&p / 2_u32), &p) != 1_u32.into();
        assert_eq!(Some(Modulo(&prime).least_non_square()), (2..).find(is_non_square));
        assert!(
            Modulo(&prime).seems_prime()
                && !Modulo(&words::add(&prime, &words::add(&prime, &prime))).seems_prime()
        );
    }
}
