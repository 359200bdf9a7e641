//! The recipe for handing the MSMs of grandinetech/rust-kzg to a [`Registry`]. With its blst backend, at
//! commit 62f9fd85:
//!
//! 1. Turn off its default feature `bgmw`, which builds tables of its own.
//! 2. Declare a type `Tag`, and write `impl G1LinComb<FsFr, FsFp, FsG1Affine, Tag> for FsG1`. Its methods
//!    call [`g1_lincomb`] and [`g1_lincomb_batch`]. `FsG1` and `FsFr` wrap `blst_p1` and `blst_fr`.
//! 3. Wrap `FsKZGSettings` in a type that implements `KZGSettings` with your tag, by forwarding all 14
//!    methods. Name that type and the tag in an `EcBackend`.
//! 4. Call [`register`] once, with the settings' `g1_values_lagrange_brp` and `x_ext_fft_columns`.
//!
//! The registry knows points by their values, so it finds them in a clone of the settings, and never takes
//! 4096 proofs for the Lagrange points. It sums other points with no subgroup check, which would make
//! rust-kzg's verifiers slower than they were, in a way that is right for any point of the curve.

use std::sync::OnceLock;

use blst::{blst_fr, blst_p1};
use fixbase::{Budget, Error, Registry, Table, bls12_381::G1};

/// The trait's methods have no `self`, so the tables are global.
static TABLES: OnceLock<Registry<G1>> = OnceLock::new();

fn register(lagrange: &[blst_p1], columns: &[Vec<blst_p1>]) -> Result<(), Error> {
    let builder = |mib: u64| Table::<G1>::builder(Budget::table_bytes(mib << 20));
    let mut registry = Registry::new();
    registry.insert(builder(8).build_projective(lagrange)?);
    registry.insert(builder(32).split(64).build_projective(&columns.concat())?);
    TABLES.set(registry).expect("the tables are registered once");
    Ok(())
}

/// The lists may be longer than `len`: a verifier of cells passes 4096 points with `len` 64.
fn g1_lincomb(points: &[blst_p1], scalars: &[blst_fr], len: usize) -> Result<blst_p1, Error> {
    TABLES.get().unwrap_or(&Registry::new()).msm_projective(&points[..len], &scalars[..len])
}

fn g1_lincomb_batch(points: &[Vec<blst_p1>], scalars: &[Vec<blst_fr>]) -> Result<Vec<blst_p1>, Error> {
    points.iter().zip(scalars).map(|(points, scalars)| g1_lincomb(points, scalars, points.len())).collect()
}

/// Point k is k times the generator, and its scalar is k, so a sum is the generator times a sum of squares.
#[test]
#[allow(unsafe_code)]
fn the_recipe_gives_the_sums_of_blst() -> Result<(), Error> {
    use blst::MultiPoint;

    // SAFETY: it points to a constant.
    let generator = [unsafe { *blst::blst_p1_affine_generator() }];
    let multiple = |k: u64| generator[..].mult(&k.to_le_bytes(), 64);
    let scalar = |k| {
        let mut scalar = blst_fr::default();
        // SAFETY: it reads four words.
        unsafe { blst::blst_fr_from_uint64(&mut scalar, [k, 0, 0, 0].as_ptr()) };
        scalar
    };
    let sum = |run: std::ops::Range<u64>| multiple(run.map(|k| k * k).sum());
    let (points, scalars): (Vec<_>, Vec<_>) = (0..300).map(|k| (multiple(k), scalar(k))).unzip();
    let columns = [points[100..164].to_vec(), points[164..228].to_vec()];

    assert_eq!(g1_lincomb(&points, &scalars, 64)?, sum(0..64));
    register(&points[..100], &columns)?;
    for len in [0, 64, 100, 300] {
        assert_eq!(g1_lincomb(&points, &scalars, len)?, sum(0..len as u64));
    }
    let sums = g1_lincomb_batch(&columns, &[scalars[100..164].to_vec(), scalars[164..228].to_vec()])?;
    assert_eq!(sums, [sum(100..164), sum(164..228)]);
    Ok(())
}
