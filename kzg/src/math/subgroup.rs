//! One subgroup check for many points of the curve.
//!
//! The curve's group is G1 × H, where H has the odd order 3 · 11² · 10177² · 859267² · 52437899². A
//! *test* is a sum of the points with coefficients drawn evenly from −1, 0 and 1, which gets a real
//! check. If every point is in G1, so is the sum. Suppose that one has a part t ≠ 0 in H. Then −t, 0 and
//! t all differ, so whatever the other points and their coefficients are, at most one of its three
//! coefficients puts the sum in G1. All 84 independent tests therefore pass with a probability of at
//! most 3^−84 < 2^−133.
//!
//! The coefficients come from a hash of all the points. Whoever chooses those has that chance for each
//! hash that they compute, and every node reaches the same verdict.
//!
//! Four tests share one addition for each point. A point's four coefficients are the balanced ternary
//! digits of a number from −40 to 40, and it goes, with that number's sign, to the bucket of its
//! magnitude. Each test is then a signed sum of 27 buckets. So a point costs 21 affine additions, an
//! eighth of a real check.

use fixbase::Kernel;
use fixbase::bls12_381::G1;
use fixbase::internal::bls12_381::signed_sums;

use crate::math::group::{self, Affine, Fault};

const ROUNDS: usize = 21;
const TESTS_PER_ROUND: u32 = 4;

/// The choices of a point's coefficients in one round.
const CHOICES: usize = 3_usize.pow(TESTS_PER_ROUND);
const BUCKETS: usize = CHOICES / 2;

/// Fewer points are checked one by one. The 84 real checks and the sums take as long as 115 checks.
const FEWEST_SHARED: usize = 120;

/// Checks that points of the curve are in G1. If the shared check fails, the first that is not is found.
pub(crate) fn check(kernel: Kernel, points: &[Affine]) -> Result<(), Fault> {
    if points.len() >= FEWEST_SHARED && group::check_each::<G1>(kernel, &tests(kernel, points)).is_ok() {
        return Ok(());
    }
    group::check_each::<G1>(kernel, points)
}

fn tests(kernel: Kernel, points: &[Affine]) -> Vec<Affine> {
    let mut buckets = vec![Vec::new(); ROUNDS * BUCKETS];
    for (draw, choice) in choices(points).take(points.len() * ROUNDS).enumerate() {
        if let Some(bucket) = choice.abs_diff(BUCKETS).checked_sub(1) {
            buckets[draw % ROUNDS * BUCKETS + bucket].push((draw / ROUNDS, choice < BUCKETS));
        }
    }
    let test = |index: usize| {
        let (round, digit) = (index / TESTS_PER_ROUND as usize, index as u32 % TESTS_PER_ROUND);
        // The plain ternary digits of a choice are one more than the balanced ones of its number.
        let digits = (0..BUCKETS).map(|bucket| (bucket, (BUCKETS + 1 + bucket) / 3_usize.pow(digit) % 3));
        let terms = digits.filter(|&(_, digit)| digit != 1);
        Vec::from_iter(terms.map(|(bucket, digit)| (round * BUCKETS + bucket, digit == 0)))
    };
    let tests = Vec::from_iter((0..ROUNDS * TESTS_PER_ROUND as usize).map(test));
    signed_sums(kernel, &signed_sums(kernel, points, &buckets), &tests)
}

/// Numbers below [`CHOICES`], evenly spread and without end, that depend on every point.
fn choices(points: &[Affine]) -> impl Iterator<Item = usize> {
    let words = Vec::from_iter(points.iter().map(|point| [point.x.l, point.y.l]));
    let mut hasher = blake3::Hasher::new_derive_key("fixbase shared subgroup check, version 1");
    let mut output = hasher.update(bytemuck::cast_slice(&words)).finalize_xof();
    let blocks = std::iter::repeat_with(move || {
        let mut block = [0; 1024];
        output.fill(&mut block);
        block
    });
    blocks
        .flatten()
        .map(usize::from)
        .filter(|&byte| byte < 256 / CHOICES * CHOICES)
        .map(|byte| byte % CHOICES)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With the identity in every other place, each test is its coefficient times the one point.
    #[test]
    fn each_test_takes_a_point_with_its_own_even_coefficient() {
        let (generator, mut counts) = (group::generator::<G1>(), [0; CHOICES]);
        let negated = group::to_affine(&[group::negate(group::from_affine(&generator))])[0];
        for place in 0..100 {
            let mut points = vec![Affine::default(); 100];
            points[place] = generator;
            let tests = tests(Kernel::detect(), &points);
            let digit = |sum: &Affine| {
                [negated, Affine::default(), generator].iter().position(|known| known == sum).unwrap()
            };
            let found =
                tests.chunks(4).map(|round| round.iter().rfold(0, |choice, sum| 3 * choice + digit(sum)));
            assert!(found.eq(choices(&points).skip(place * ROUNDS).take(ROUNDS)));
            choices(&points).take(100 * ROUNDS).for_each(|choice| counts[choice] += 1);
        }
        // The mean is 2593, and the standard deviation 51.
        assert!(counts.iter().all(|count| (2380..2810).contains(count)), "{counts:?}");
        assert!(f64::from(ROUNDS as u32 * TESTS_PER_ROUND) * 3_f64.log2() > 128.0);
    }
}
