//! Prints the figures of `docs/prover.md`, as Markdown. Each race has every vector kernel of this CPU.
//!
//! ```text
//! RUSTFLAGS="-C target-feature=+bmi2,+adx" \
//!     cargo run --release -p fixbase-benches --features provers --bin provers -- [GROUP...]
//! ```

mod circuits;
mod groth16;
mod halo2;
mod transform;

use std::process::ExitCode;

use ark_bls12_381::Bls12_381;
use ark_bn254::Bn254;
use circuits::{Chain, Sha256};
use fixbase::Kernel;

const GROUPS: &[(&str, fn())] = &[
    ("bn254-chain", || groth16::proofs::<Bn254>("BN254, full scalars", Chain)),
    ("bls12-381-chain", || groth16::proofs::<Bls12_381>("BLS12-381, full scalars", Chain)),
    ("bn254-sha256", || groth16::proofs::<Bn254>("BN254, SHA-256", Sha256)),
    ("bls12-381-sha256", || groth16::proofs::<Bls12_381>("BLS12-381, SHA-256", Sha256)),
    ("halo2", halo2::against_msm_best),
    ("transform", transform::against_ark_poly),
];

/// The vector kernels that this CPU has, or else the scalar one.
fn kernels() -> Vec<Kernel> {
    let is_raced = |kernel: &Kernel| *kernel == Kernel::detect() || *kernel != Kernel::Scalar;
    Kernel::ALL.iter().copied().filter(|kernel| kernel.is_available()).filter(is_raced).collect()
}

fn main() -> ExitCode {
    if cfg!(all(target_arch = "x86_64", not(all(target_feature = "bmi2", target_feature = "adx")))) {
        eprintln!("arkworks is at its best only with RUSTFLAGS=\"-C target-feature=+bmi2,+adx\"");
        return ExitCode::from(2);
    }
    let (chosen, names): (Vec<_>, Vec<_>) =
        (std::env::args().skip(1).collect(), GROUPS.iter().map(|(name, _)| *name).collect());
    if !chosen.iter().all(|name| names.contains(&name.as_str())) {
        eprintln!("usage: provers [{}]...", names.join(" | "));
        return ExitCode::from(2);
    }
    for (name, group) in GROUPS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            fixbase_benches::race::on_threads(1, group);
        }
    }
    ExitCode::SUCCESS
}
