//! The limbs at their bounds, which few loads reach, against plain integers.

use bytemuck::Zeroable;
use num_bigint::{BigInt, Sign};
use proptest::prelude::*;
use proptest::sample::select;

use super::V128;
use super::limbs::{BITS, Limbs, MOST, MOST_LIMBS};
use super::product::Modulus;
use super::vector::{LANES, Vector};
use crate::field::{Field, Lanes, Prime, PrimeField, mask_of};
use crate::kernel::task::{OnLanes, Task};
use crate::primes::{bls12_381, bn254, mnt4_298};

/// Low limbs, and the thousandths of its bound that the value is near.
type Shape = ([i32; MOST_LIMBS], i32);

/// Limbs that are all alike make the fullest columns, and those that alternate the largest differences.
fn shape() -> impl Strategy<Value = Shape> {
    let most = MOST as i32;
    let limb = move || prop_oneof![3 => select(vec![-most, most, most - 2, 0, -1]), 1 => -most..=most];
    let alternating = limb().prop_map(|limb| core::array::from_fn(|i| if i % 2 == 0 { limb } else { -limb }));
    let limbs = prop_oneof![limb().prop_map(|limb| [limb; _]), alternating, proptest::array::uniform(limb())];
    (limbs, prop_oneof![select(vec![-990, 990, 125, 0]), -990..=990])
}

fn integer<const W: usize>(words: &[u64; W]) -> BigInt {
    BigInt::from_bytes_le(Sign::Plus, bytemuck::bytes_of(words))
}

fn value<const W: usize>(limbs: &Limbs<W>, lane: usize) -> BigInt {
    (0..Limbs::<W>::COUNT).map(|i| BigInt::from(limbs[i].lanes()[lane]) << (BITS as usize * i)).sum()
}

fn shaped<const W: usize>(shapes: &[Shape; LANES], prime: &BigInt, bound: i32) -> Limbs<W> {
    let (low, mut limbs) = ((prime.bits() as usize - 7) / BITS as usize, Limbs::zeroed());
    let mut tops = shapes.map(|(_, share)| (prime * bound * share / 1000) >> (BITS as usize * low));
    for i in 0..Limbs::<W>::COUNT {
        limbs[i] = Vector::new(core::array::from_fn(|lane| {
            if i < low {
                return shapes[lane].0[i];
            }
            let above: BigInt = (&tops[lane] + (1 << (BITS - 1))) >> BITS;
            let limb = core::mem::replace(&mut tops[lane], above.clone()) - (above << BITS);
            limb.try_into().unwrap()
        }));
    }
    limbs
}

fn check<const W: usize, const L: usize>(words: [u64; W], shapes: &[[Shape; LANES]; 3]) {
    let (modulus, prime) = (Modulus::<W, L>::of(&words), integer(&words));
    let [a, b, minus, heap] =
        [(0, 2), (1, 4), (2, 4), (2, 12)].map(|(index, bound)| shaped::<W>(&shapes[index], &prime, bound));
    let (product, square) = (multiply::<false, W, L>, multiply::<true, W, L>);
    let (plain, taken) = (product(&modulus, &a, &b, None), product(&modulus, &a, &b, Some(&minus)));
    let (squared, settled) = (square(&modulus, &a, &a, Some(&minus)), modulus.settled(&heap));
    let (sum, difference, stored) = (b.plus(&minus), b.signed_minus(0b0110, &minus), modulus.store(&a));
    assert!([plain, taken, squared, settled].iter().all(|result| modulus.is_within(result, 2)));
    assert!(modulus.is_within(&sum, 8) && modulus.is_within(&difference, 8));

    for lane in 0..LANES {
        let at = |limbs: &Limbs<W>| value(limbs, lane);
        let is_multiple = |value: BigInt| value % &prime == BigInt::ZERO;
        assert!(is_multiple(at(&a) * at(&b) - (at(&plain) << (48 * L))));
        assert!(is_multiple(at(&a) * at(&b) - ((at(&taken) + at(&minus)) << (48 * L))));
        assert!(is_multiple(at(&a) * at(&a) - ((at(&squared) + at(&minus)) << (48 * L))));
        assert!(is_multiple(at(&heap) - at(&settled)));
        assert!(at(&settled).magnitude() * 100_u8 <= prime.magnitude() * 52_u8);
        assert!(is_multiple(at(&a) - integer(&stored[lane])) && integer(&stored[lane]) < prime);
        assert_eq!(at(&sum), at(&b) + at(&minus));
        assert_eq!(at(&difference), at(&b) * [1, -1, -1, 1][lane] - at(&minus));
    }
}

fn multiply<const SQUARE: bool, const W: usize, const L: usize>(
    modulus: &Modulus<W, L>,
    a: &Limbs<W>,
    b: &Limbs<W>,
    minus: Option<&Limbs<W>>,
) -> Limbs<W> {
    let (mut product, minus) = (Limbs::zeroed(), minus.map_or(core::ptr::null(), |minus| minus));
    // SAFETY: the pointers come from references.
    unsafe { super::lanes::multiply_to::<SQUARE, W, L>(&mut product, a, b, minus, modulus) };
    product
}

/// Just under a ninth of 2^384, with every low limb near −2^29. The arithmetic needs it odd, and not prime.
fn fullest_modulus() -> [u64; 6] {
    let low: BigInt = (0..12).map(|i| BigInt::from(1 - (1 << 29)) << (30 * i)).sum();
    (low + (BigInt::from((1 << 24) / 9) << 360_usize)).to_u64_digits().1.try_into().unwrap()
}

proptest! {
    #![proptest_config(crate::tests::seeded(300))]

    #[test]
    fn extreme_limbs_agree_with_plain_integers(
        shapes in proptest::array::uniform3(proptest::array::uniform4(shape()))
    ) {
        check::<6, 8>(bls12_381::Q::MODULUS, &shapes);
        check::<6, 8>(fullest_modulus(), &shapes);
        check::<5, 7>(mnt4_298::Q::MODULUS, &shapes);
        check::<5, 7>([u64::MAX; 5], &shapes);
        check::<4, 6>(bn254::Q::MODULUS, &shapes);
        check::<4, 6>([u64::MAX; 4], &shapes);
    }
}

#[test]
fn each_lane_obeys_its_own_bit_of_a_mask() {
    type F = bn254::Fq;
    struct Masks;

    impl Task<F> for Masks {
        type Output = ();

        fn run<L: Lanes<Element = F>>(self) {
            let elements = [2, 3, 5, 7].map(|integer| F::reduce(&[integer]));
            let (value, one) = (L::gather(|lane| &elements[lane]), L::splat(&F::ONE));
            for mask in 0..=L::ALL {
                let (blended, negated) = (value.blend(mask, &one), value.negate_where(mask));
                let differences =
                    [value.signed_sub(mask, &one), negated.sub(&one)].map(|loose| loose.settle());
                assert_eq!([blended.sub(&one).zeros(), negated.add(&value).zeros()], [mask; 2]);
                for difference in differences {
                    let mut found = [F::ZERO; LANES];
                    difference.scatter(|lane, element| found[lane] = element.add(&F::ONE));
                    assert_eq!(mask_of(LANES, |lane| found[lane] == elements[lane].neg()), mask);
                    assert_eq!(mask_of(LANES, |lane| found[lane] == elements[lane]), L::ALL & !mask);
                }
            }
        }
    }
    <F as OnLanes>::run(V128, Masks);
}
