//! Coset digits as integers: every scalar of small orders, and the edges of the carry on real ones.

use std::sync::OnceLock;

use fixbase_arith::{Fp, Kernel, Prime, words};
use num_bigint::BigInt;

use crate::curves::{bls12_377, bls12_381, bn254, mnt4_298, pasta};
use crate::layout::{Layout, Method, Shape};
use crate::point::{Spec, Weierstrass};
use crate::recode::{Digit, Grid, Recoder};
use crate::scalar::{Job, Order, Place, Signed};

fn big(words: &[u64]) -> BigInt {
    BigInt::from_bytes_le(num_bigint::Sign::Plus, bytemuck::cast_slice(words))
}

/// What each entry of a slot multiplies its base by, as `docs/format.md` has it.
fn multipliers(layout: &Layout) -> Vec<BigInt> {
    let (order, window, rows) = (big(&layout.spec().order.value), layout.window(), layout.rows());
    let top = (0..).find(|&start| order < BigInt::from((1 << window) - 2) << start).unwrap();
    let spare = u32::saturating_sub(top, (rows - 1) * window);
    let (mut all, mut start) = (Vec::new(), 0);
    for row in 0..rows {
        let extra = if row < rows - 2 { spare / (rows - 2) + u32::from(row < spare % (rows - 2)) } else { 0 };
        let cosets = (0..1_i64 << extra).map(|j| if 2 * j < 1 << extra { j } else { j - (1 << extra) });
        all.extend(cosets.map(|j| BigInt::from(1 + (j << (window + 1))) << start));
        start += window + extra;
    }
    all
}

/// Checks that the digits of each scalar give it back, and returns how many each has.
fn check(layout: &Layout, kernel: Kernel, scalars: &[BigInt]) -> Vec<usize> {
    let (order, multipliers, grid) = (&layout.spec().order, multipliers(layout), Grid::native(layout));
    assert_eq!(multipliers.len(), layout.entries_per_base());
    let centred = |scalar: &BigInt| order.centre(&words::resize(&scalar.magnitude().to_u64_digits()));
    let list: Vec<Signed> = scalars.iter().map(centred).collect();
    let job = Job { list: &&list[..], place: Place::From(0), presence: None };
    let mut digits = vec![Digit::default(); list.len() * grid.most_digits()];
    let (stop, count) =
        Recoder::new(layout, grid, kernel, &OnceLock::new()).recode(&job, 0..list.len(), &mut digits);
    assert_eq!(stop, list.len());

    let (mut left, mut counts) = (scalars.to_vec(), vec![0; list.len()]);
    for digit in digits[..count].iter().filter(|digit| digit.key() < 1 << grid.bucket_bits()) {
        let (slot, entry) = (digit.entry() / multipliers.len(), digit.entry() % multipliers.len());
        left[slot] -= &multipliers[entry] * (2 * digit.key() + 1) * if digit.is_negative() { -1 } else { 1 };
        counts[slot] += 1;
    }
    let wrong = left.iter().position(|left| left % big(&order.value) != BigInt::ZERO);
    assert_eq!(wrong.map(|slot| &scalars[slot]), None, "{layout:?}");
    counts
}

fn layouts(spec: &'static Spec, window: u32) -> impl DoubleEndedIterator<Item = Layout> {
    (1..200).filter_map(move |rows| {
        Layout::new(spec, 1 << 16, Shape::plain(Method::Cosets, window, rows, false)).ok()
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Small<const R: u128> {}

impl<const R: u128> Prime<4, 6> for Small<R> {
    const MODULUS: [u64; 4] = words::from_u128(R);
    const GENERATOR: u64 = 0;
}

#[test]
fn every_scalar_of_a_small_order_is_recoded() {
    // Just below a power of two, just above one, and between.
    for order in [
        Order::of::<Fp<Small<8191>, 4, 6>>(),
        Order::of::<Fp<Small<4099>, 4, 6>>(),
        Order::of::<Fp<Small<6143>, 4, 6>>(),
    ] {
        let spec = Box::leak(Box::new(Spec { order, glv: None, ..*mnt4_298::G1::SPEC }));
        let scalars: Vec<_> = (0..order.value[0]).map(BigInt::from).collect();
        let all: Vec<_> = (2..=7).flat_map(|window| layouts(spec, window)).collect();
        assert!(all.iter().any(|layout| layout.entries_per_base() > 256));
        all.iter().for_each(|layout| _ = check(layout, Kernel::detect(), &scalars));
    }
}

#[test]
fn the_edges_of_the_carry_are_recoded() {
    let mut kernels = Kernel::ALL.iter().filter(|kernel| kernel.is_available()).cycle();
    for spec in
        [bls12_381::G1::SPEC, bls12_377::G1::SPEC, bn254::G1::SPEC, mnt4_298::G1::SPEC, pasta::Pallas::SPEC]
    {
        let order = big(&spec.order.value);
        let powers = (1..order.bits()).step_by(3).map(|bit| BigInt::from(1) << bit);
        let mut scalars: Vec<_> =
            powers.flat_map(|power| [&power - 1, &power + 1, &order - &power, power]).collect();
        // The greatest parts, with all kinds of low bits, make the greatest last digits.
        scalars.extend((0..150_u32).map(|seed| {
            BigInt::from(3).pow(seed) * 2 + (BigInt::from(1) << (order.bits() - 9)) * 2 * (seed % 2)
        }));
        scalars.extend((0..50_u32).map(|seed| BigInt::from(3).modpow(&(1000 + seed).into(), &order)));
        for window in [2, 3, 5, 8, 13, 18, 24] {
            for layout in layouts(spec, window).take(2).chain(layouts(spec, window).next_back()) {
                check(&layout, *kernels.next().unwrap(), &scalars);
            }
        }
    }
}

#[test]
fn short_scalars_have_few_digits() {
    let layout = layouts(bls12_381::G1::SPEC, 13).find(|layout| layout.rows() == 16).unwrap();
    let scalars = [1_u64, 77, 78, u32::MAX.into(), u64::MAX - 1].map(BigInt::from);
    let counts = check(&layout, Kernel::detect(), &scalars);
    assert!(counts[..3] == [1, 1, 2] && counts[3] <= 3 && counts[4] <= 6, "{counts:?}");
    assert_eq!(layout.entries_per_base(), 154);
}
