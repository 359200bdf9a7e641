//! Derives each curve's β and lattice from its prime, its order and its generator alone, and shows
//! which declarations are refused.

use std::panic::catch_unwind;

use fixbase_arith::primes::bls12_381::Fq;
use fixbase_arith::{Field, Lanes, PrimeField, words};
use num_bigint::BigUint;

use crate::curves::*;
use crate::point::{
    Affine, Constants, Declaration, Endomorphism, Jacobian, Projective, Spec, Subgroup, Weierstrass, hex,
};

fn big(words: &[u64]) -> BigUint {
    BigUint::from_bytes_le(bytemuck::cast_slice(words))
}

fn times<C: Weierstrass>(factor: &BigUint) -> Affine<C> {
    let step = |sum: Jacobian<C>, bit| {
        if factor.bit(bit) { sum.double().plus(&Affine::<C>::GENERATOR.into()) } else { sum.double() }
    };
    (0..factor.bits()).rfold(Jacobian::IDENTITY, step).to_affine()
}

/// The two cube roots of unity besides 1.
fn cube_roots(prime: &BigUint) -> [BigUint; 2] {
    let powers = (2_u32..).map(|base| BigUint::from(base).modpow(&(prime / 3_u32), prime));
    let root = powers.into_iter().find(|power| *power != 1_u32.into()).unwrap();
    [&root * &root % prime, root]
}

/// The a > b with a² + ab + b² = r. By Cornacchia's method, 4r = u² + 3v², where u is the first
/// remainder below 2√r when Euclid's algorithm runs on 2r and √−3.
fn short_vector(order: &BigUint) -> [BigUint; 2] {
    let root_of_minus_three = &cube_roots(order)[0] * 2_u32 + 1_u32;
    let (mut larger, mut u) = (order * 2_u32, root_of_minus_three);
    while &u * &u > order * 4_u32 {
        (larger, u) = (u.clone(), larger % u);
    }
    let v = ((order * 4_u32 - &u * &u) / 3_u32).sqrt();
    let gap = if u > v { &u - &v } else { &v - &u };
    // These three are b, a and a + b in some order.
    let mut sides = [gap / 2_u32, (&u + &v) / 2_u32, v];
    sides.sort();
    let [b, a, _] = sides;
    [a, b]
}

fn derive<C: Weierstrass>() {
    let (spec, order) = (C::SPEC, big(&C::SPEC.order.value));
    assert!(
        Affine::<C>::GENERATOR.is_on_curve()
            && !Affine::<C>::GENERATOR.is_identity()
            && times::<C>(&order).is_identity(),
        "{}",
        spec.name
    );
    assert!(
        spec.order.root_of_unity(1, spec.order.generator).is_some(),
        "{}: the scalars' generator is a square",
        spec.name
    );
    let Some(lattice) = &spec.glv else { return };

    // 1. The lattice follows from the order.
    let [a, b] = short_vector(&order);
    assert_eq!([&a, &b], [&lattice.a.into(), &lattice.b.into()], "{}", spec.name);

    // 2. (a, −b) is in the lattice, so λ = a/b. It is one of the order's cube roots of unity.
    let lambda = a * b.modinv(&order).unwrap() % &order;
    assert!(cube_roots(&order).contains(&lambda));

    // 3. β is whichever of the prime's cube roots multiplies the generator by λ.
    let betas = cube_roots(&big(&spec.modulus)).map(|root| {
        let mut beta = [C::Base::ZERO];
        bytemuck::cast_slice_mut(&mut beta)[0] =
            <C::Base as Field>::Prime::from_wide(&words::resize(&root.to_u64_digits()));
        beta[0]
    });
    let image = times::<C>(&lambda);
    assert_eq!(
        betas.into_iter().find(|beta| Affine::<C>::GENERATOR.x.mul(beta) == image.x),
        Some(C::BETA),
        "{}",
        spec.name
    );
    assert_eq!(image.y, Affine::<C>::GENERATOR.y);

    // 4. The halves of a scalar give it back, and keep to their bound.
    let (half, a) = (&order / 2_u32, BigUint::from(lattice.a));
    let spread = (0..200_u32).map(|seed| BigUint::from(7_u32).modpow(&(1000 + seed).into(), &order));
    for scalar in
        [half.clone(), half + 1_u32, &a * &a, &a * 2_u32, &a / 2_u32 + 2_u32, a].into_iter().chain(spread)
    {
        let halves = lattice.split(&spec.order.centre(&words::resize(&scalar.to_u64_digits())));
        assert!(halves.iter().all(|half| big(&half.magnitude) <= lattice.bound.into()));
        let [first, second] = halves.map(|half| big(&spec.order.residue(&half)));
        assert_eq!((first + second * &lambda) % &order, scalar % &order);
    }
}

#[test]
fn beta_and_the_lattice_follow_from_the_curve() {
    derive::<bls12_381::G1>();
    derive::<bls12_381::G2>();
    derive::<bls12_377::G1>();
    derive::<bn254::G1>();
    derive::<bn254::G2>();
    derive::<grumpkin::Grumpkin>();
    derive::<mnt4_298::G1>();
    derive::<pasta::Pallas>();
    derive::<pasta::Vesta>();
    derive::<super::tiny::Tiny>();
}

/// The constants of a curve that we name.
fn constants<C: Weierstrass<Base: PrimeField>>(cofactor: &str) -> Constants {
    Constants {
        prime: C::SPEC.modulus,
        a: C::A.map_or([0; 6], PrimeField::to_wide),
        b: C::B.to_wide(),
        generator: C::GENERATOR.map(PrimeField::to_wide),
        order: C::SPEC.order.wide,
        cofactor: hex(cofactor),
    }
}

#[test]
fn the_constants_alone_give_what_each_curve_declares() {
    fn check<C: Weierstrass<Base: PrimeField>>(cofactor: &str) {
        let (constants, own) = (constants::<C>(cofactor), C::DECLARATION);
        assert_eq!(constants.flaw(), None);
        let endomorphism = own.lattice.map(|lattice| Endomorphism { lattice, beta: C::BETA.to_wide() });
        assert_eq!(Endomorphism::of(&constants), endomorphism, "{}", own.name);
        let derived = Declaration::of(own.name, &constants, endomorphism);
        assert_eq!((derived.subgroup, derived.even_cofactor), (own.subgroup, own.even_cofactor));
    }
    check::<bls12_381::G1>("396c8c005555e1568c00aaab0000aaab");
    check::<bls12_377::G1>("170b5d44300000000000000000000000");
    check::<bn254::G1>("1");
    check::<grumpkin::Grumpkin>("1");
    check::<mnt4_298::G1>("1");
    check::<pasta::Pallas>("1");
    check::<pasta::Vesta>("1");
}

#[test]
fn constants_that_are_no_curve_have_a_reason() {
    let good = constants::<bn254::G1>("1");
    let mistyped = |integer: [u64; 6]| words::add(&integer, &hex("100"));
    for (constants, reason) in [
        (Constants { prime: [u64::MAX; 6], ..good }, "381 bits"),
        (Constants { prime: mistyped(good.prime), ..good }, "a prime above 3"),
        (Constants { prime: hex("0"), ..good }, "a prime above 3"),
        (Constants { order: mistyped(good.order), ..good }, "an odd prime"),
        (Constants { order: hex("1"), ..good }, "an odd prime"),
        (Constants { cofactor: hex("2"), ..good }, "cofactor"),
        (Constants { cofactor: hex("0"), ..good }, "cofactor"),
        (Constants { cofactor: [u64::MAX; 6], ..good }, "cofactor"),
        (Constants { a: good.prime, ..good }, "below the prime"),
        (Constants { a: hex("3"), b: hex("0"), ..good }, "(0, 0)"),
        (Constants { b: hex("4"), ..good }, "on the curve"),
    ] {
        assert!(constants.flaw().is_some_and(|flaw| flaw.contains(reason)), "{reason}");
    }
}

/// What the compiler would say. It runs these same functions on every declaration.
fn refusal<T>(declare: impl FnOnce() -> T + std::panic::UnwindSafe) -> &'static str {
    catch_unwind(declare).err().expect("the declaration is refused").downcast_ref::<&str>().unwrap()
}

#[test]
fn what_the_arithmetic_cannot_serve_is_refused() {
    let g1 = |declaration| Spec::new::<Fq>(declaration, bls12_381::G1::SPEC.order, false, false);
    let own = || bls12_381::G1::DECLARATION;
    assert_eq!(&g1(own()), bls12_381::G1::SPEC);
    assert!(refusal(|| g1(Declaration { subgroup: Subgroup::Whole, ..own() })).contains("cofactor"));
    assert!(refusal(|| g1(Declaration { lattice: None, ..own() })).contains("needs a lattice"));
    assert!(refusal(|| g1(Declaration { lattice: Some([5, 1]), ..own() })).contains("equal to the order"));
    assert!(refusal(|| g1(Declaration { name: "bls12-381-g1-again", ..own() })).contains("16 bytes"));
}
