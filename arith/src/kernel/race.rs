//! Whether NEON pays on this CPU. That depends on the pace of its scalar multiplier, which no feature flag tells.

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::task::{Isa, OnLanes, Portable, Task};
use super::v128::V128;
use crate::field::{Field, Lanes};
use crate::primes::bls12_381::Fq;

/// With these, llvm-mca gives the whole race 0.2 ms on a Neoverse N1 at 2.5 GHz, and 0.5 on a Cortex-A55 at 1.8.
const ADDITIONS: usize = 32;
const HEATS: usize = 4;

/// How many times as fast NEON must be.
const LEAD: f64 = 1.15;

/// The best heat counts, so neither a cold cache nor an interrupt decides.
pub static NEON_WINS: LazyLock<bool> = LazyLock::new(|| {
    let (mut scalar, mut neon) = (Duration::MAX, Duration::MAX);
    for _ in 0..HEATS {
        (scalar, neon) = (scalar.min(heat(Portable)), neon.min(heat(V128)));
    }
    // An emulator's times say nothing of a CPU, so the tests that run under one are built with this variable.
    neon.mul_f64(LEAD) < scalar || option_env!("FIXBASE_NEON_WINS").is_some()
});

fn heat(isa: impl Isa) -> Duration {
    let start = Instant::now();
    <Fq as OnLanes>::run(isa, Additions);
    start.elapsed()
}

/// The field operations of batch-affine additions.
struct Additions;

impl Task<Fq> for Additions {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Element = Fq>>(self) {
        let load = || L::splat(black_box(&Fq::ONE));
        let [mut x, mut y, mut product] = [load(); 3];
        for _ in 0..ADDITIONS / L::COUNT {
            let (other, mut slope) = (load(), load().sub(&y));
            product.chain(&other.sub(&x), &mut slope);
            product.chain(&other.sub(&x), &mut slope);
            let next = slope.square_sub(&other.add(&x));
            y.take_from_product(&slope, &x.sub(&next));
            x = next;
        }
        black_box((x, y, product));
    }
}
