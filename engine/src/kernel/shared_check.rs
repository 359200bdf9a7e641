//! A few sums that stand for many points in a subgroup check.
//!
//! The curve's group is G × H, where H has odd order. A *test* is a sum of the points with coefficients
//! drawn evenly from −1, 0 and 1, which gets a real check. If every point is in G, so is the sum. Suppose
//! that one has a part t ≠ 0 in H. Then −t, 0 and t all differ, so whatever the other points and their
//! coefficients are, at most one of its three coefficients puts the sum in G. All 84 independent tests
//! therefore pass with a probability of at most 3^−84 < 2^−133.
//!
//! The coefficients come from a hash of all the points. Whoever chooses those has that chance for each
//! hash that they compute, and every machine reaches the same verdict.
//!
//! Four tests share one addition for each point. A point's four coefficients are the balanced ternary
//! digits of a number from −40 to 40, and it goes, with that number's sign, to the bucket of its
//! magnitude. Each test is then a signed sum of 27 buckets. So a point costs 21 affine additions, an
//! eighth of a real check.

use fixbase_arith::Kernel;

use super::{Adder, Term};
use crate::point::{Affine, Weierstrass};
use crate::support::piles::Piles;

/// Fewer points are checked one by one. The 84 real checks and the sums take as long as 115 checks.
pub const FEWEST_SHARED: usize = 120;

const ROUNDS: usize = 21;
const TESTS_PER_ROUND: u32 = 4;
/// The choices of a point's coefficients in one round.
const CHOICES: usize = 3_usize.pow(TESTS_PER_ROUND);
const BUCKETS: usize = CHOICES / 2;
/// The additions that share an inversion.
const WIDTH: usize = 1024;

/// The tests of some points of a curve whose cofactor is odd.
pub fn tests<C: Weierstrass>(kernel: Kernel, points: &[Affine<C>]) -> Vec<Affine<C>> {
    let (mut adder, choices) =
        (Adder::new(kernel, WIDTH), choices(bytemuck::cast_slice(points), points.len()));
    let keyed = choices.iter().enumerate().filter_map(|(draw, &choice)| {
        let (choice, term) = (usize::from(choice), Term::new(&points[draw / ROUNDS]));
        let bucket = choice.abs_diff(BUCKETS).checked_sub(1)?;
        Some((draw % ROUNDS * BUCKETS + bucket, term.negated_if(choice < BUCKETS)))
    });
    let buckets = adder.sum(&Vec::from_iter(Piles::sort(ROUNDS * BUCKETS, keyed, Term::NONE).iter()));
    let mut terms = Vec::new();
    for round in buckets.chunks(BUCKETS) {
        for place in (0..TESTS_PER_ROUND).map(|test| 3_usize.pow(test)) {
            // The plain ternary digits of a choice are one more than the balanced ones of its number.
            let digits = (BUCKETS + 1..).map(|choice| choice / place % 3).zip(round);
            terms.extend(
                digits
                    .filter(|&(digit, _)| digit != 1)
                    .map(|(digit, sum)| Term::new(sum).negated_if(digit == 0)),
            );
        }
    }
    adder.sum(&Vec::from_iter(terms.chunks(CHOICES / 3)))
}

/// A number below [`CHOICES`] for each round of `count` points, evenly spread, from all their `bytes`.
fn choices(bytes: &[u8], count: usize) -> Vec<u8> {
    let mut hasher = blake3::Hasher::new_derive_key("fixbase shared subgroup check, version 1");
    let mut output = hasher.update(bytes).finalize_xof();
    let blocks = core::iter::repeat_with(move || {
        let mut block = [0; 1024];
        output.fill(&mut block);
        block
    });
    let even = blocks.flatten().filter(|&byte| usize::from(byte) < 256 / CHOICES * CHOICES);
    even.map(|byte| byte % CHOICES as u8).take(count * ROUNDS).collect()
}
