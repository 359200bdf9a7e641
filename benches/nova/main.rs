//! Small scalars on BN254 against Nova's `msm_small`.
//!
//! ```text
//! cargo run --release --manifest-path benches/nova/Cargo.toml
//! ```

#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../src/race.rs"]
mod race;

use std::time::Duration;

use fixbase::{AnyCurve, AnyPoints, AnyScalars, Budget, Encoding};
use halo2curves::bn256::{Fq, G1, G1Affine};
use nova_snark::provider::msm::msm_small;

const BASES: usize = 1 << 16;

fn to_nova(points: &AnyPoints) -> Vec<G1Affine> {
    let element = |bytes: &[u8]| Fq::from_bytes(&std::array::from_fn(|i| bytes[31 - i])).unwrap();
    let point = |bytes: &[u8]| G1Affine { x: element(&bytes[..32]), y: element(&bytes[32..]) };
    points.encode(Encoding::Coordinates).chunks(64).map(point).collect()
}

fn main() {
    let (curve, mut random) = ("bn254".parse::<AnyCurve>().unwrap(), fastrand::Rng::with_seed(1));
    let logs: Vec<u8> = (0..32 * BASES).map(|_| random.u8(..)).collect();
    let generator = curve.builder(Budget::table_bytes(0)).build_any(&curve.generator()).unwrap();
    let bases = generator.multiples_any(0, AnyScalars::little_endian(&logs).reduced()).unwrap();
    let (table, bases) =
        (curve.builder(Budget::table_bytes(128 << 20)).build_any(&bases).unwrap(), to_nova(&bases));

    macro_rules! row {
        ($name:literal, $value:expr) => {
            let lists: [Vec<_>; 8] = std::array::from_fn(|_| (0..BASES).map(|_| $value).collect());
            let mut ours =
                |i: usize| G1::from(to_nova(&table.msm_any(AnyScalars::small(&lists[i % 8])).unwrap())[0]);
            let mut peer = |i: usize| msm_small(&lists[i % 8], &bases);
            let times =
                race::on_threads(1, || race::race_for(Duration::from_secs(1), &mut [&mut ours, &mut peer]));
            race::row($name, &times[0], "Nova's `msm_small`", &times[1]);
        };
    }
    race::heading("Small scalars on BN254, with 65536 bases");
    row!("Bits", random.u8(..2));
    row!("`u8`", random.u8(..));
    row!("`u64`", random.u64(..));
}
