//! Curves that are chosen at run time.

use ark_bn254::{Fr, G1Affine, G2Affine};
use ark_ec::{AffineRepr, CurveGroup};
use ark_serialize::Compress;
use fixbase::{AnyCurve, AnyPoints, AnyScalars, AnyTable, Budget, Encoding};
use fixbase_tablegen::{
    AnyBases, Basis, Cache, Error, Format, Generation, Input, Result, Selection, Shards, Slice, Verification,
    read_scalars_any,
};

use crate::common::*;

fn curve(name: &str) -> AnyCurve {
    name.parse().unwrap()
}

fn read_any(name: &str, input: &Input, selection: Selection) -> Result<Vec<u8>> {
    Ok(AnyBases::read_any(curve(name), input, selection)?.to_points()?.encode(Encoding::Compressed))
}

/// 1 to `count` times the generator.
fn multiples(curve: AnyCurve, count: u8) -> AnyPoints {
    let generator = curve.builder(Budget::table_bytes(0)).build_any(&curve.generator()).unwrap();
    generator.multiples_any(0, AnyScalars::small(&Vec::from_iter(1..=count))).unwrap()
}

#[test]
fn every_curve_is_read_sharded_verified_and_cached() {
    let folder = tempfile::tempdir().unwrap();
    for &curve in AnyCurve::all() {
        let (points, builder) = (multiples(curve, 20), curve.builder(Budget::table_bytes(16 << 10)));
        let read = |encoding| {
            AnyBases::read_any(
                curve,
                &input(points.encode(encoding)).with_format(Format::Arkworks),
                Selection::default(),
            )
        };
        let bases = read(Encoding::Uncompressed).unwrap();
        assert_eq!(read(Encoding::Compressed).unwrap().to_points().unwrap(), points);

        let shard = |index| {
            let path = folder.path().join("shard");
            Generation::new(builder.clone(), &bases)
                .shard(Slice::new(index, 3).unwrap())
                .write(&path)
                .unwrap();
            let table = AnyTable::load(&path).unwrap();
            Verification::new(&table).bases(&bases).run().unwrap();
            (index.to_string(), table)
        };
        let shards = Shards::from_tables([2, 0, 1].map(shard).into()).unwrap();
        let scalars = read_scalars_any(curve, &input("2\n0\n0\n0\n0\n0\n0\n1\n"), 20).unwrap();
        assert_eq!(shards.msm_any_bytes(&scalars).unwrap(), points.select([9]).unwrap());
        assert_refused(shards.msm_any_bytes(&scalars[1..]), "not a whole number");
        assert_refused(shards.msm_any_bytes(&scalars.repeat(3)), "24 scalars, but only 20 bases");

        let get = || {
            Cache::new(folder.path()).get_or_build_any::<Error>(&[0; 32], &builder, 20, || bases.to_points())
        };
        assert!(get().unwrap().built && !get().unwrap().built);
        assert_eq!(get().unwrap().table.bases(0..20).unwrap(), points);
    }
}

#[test]
fn g2_of_bn254_is_read_as_arkworks_writes_it_and_converted() {
    let points = monomial::<G2Affine>(8);
    for mode in [Compress::Yes, Compress::No] {
        let file = input(serialized(&points, mode));
        assert_eq!(read_any("bn254-g2", &file, Selection::default()).unwrap(), raw(&points));
        let converted = read_any("bn254-g2", &file, in_basis(Basis::Lagrange)).unwrap();
        assert_eq!(converted, raw(&lagrange::<G2Affine>(8)));
        assert_refused(read_any("bls12-381", &file, Selection::default()), "give --curve bn254-g2");
    }
    // Both encodings of gnark's own SRS have 1 and τ in G2.
    let secrets = [G2Affine::generator(), (G2Affine::generator() * Fr::from(SECRET)).into_affine()];
    for name in ["bn254.srs", "bn254-raw.srs"] {
        let file = Input::open(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert_eq!(read_any("bn254-g2", &file, Selection::default()).unwrap(), raw(&secrets));
    }
}

#[test]
fn the_pasta_curves_own_encoding_is_known_by_its_width() {
    for name in ["pallas", "vesta"] {
        let points = multiples(curve(name), 33);
        let by_parity = |xy: &[u8]| {
            let mut x = Vec::from_iter(xy[..32].iter().rev().copied());
            x[31] |= xy[63] << 7;
            x
        };
        let bytes = Vec::from_iter(points.encode(Encoding::Coordinates).chunks(64).flat_map(by_parity));
        for file in [
            input(&bytes),
            input(&bytes).with_format(Format::Halo2),
            input(&bytes).with_format(Format::Binary),
        ] {
            assert_eq!(
                read_any(name, &file, Selection::default()).unwrap(),
                points.encode(Encoding::Compressed)
            );
            assert!(file.notes().is_empty());
        }
    }
}

#[test]
fn another_curve_is_blamed_only_on_evidence() {
    let grumpkin = multiples(curve("grumpkin"), 20).encode(Encoding::Compressed);
    assert_refused(read_any("bls12-381", &input(&grumpkin), Selection::default()), "give --curve grumpkin");
    let alone =
        grumpkin.chunks(32).filter_map(|point| read_any("bn254", &input(point), Selection::default()).err());
    let messages = Vec::from_iter(alone.map(|error| error.to_string()));
    assert!(!messages.is_empty() && !messages.concat().contains("--curve"), "{messages:?}");
}

#[test]
fn bases_and_tables_of_two_curves_do_not_mix() {
    let folder = tempfile::tempdir().unwrap();
    let bases = AnyBases::read_any(
        curve("bn254"),
        &input(serialized(&monomial::<G1Affine>(2), Compress::Yes)),
        Selection::default(),
    )
    .unwrap();
    let other = curve("grumpkin").builder(Budget::table_bytes(0));
    let mixed = "these bases are of bn254, and the table is of grumpkin";
    assert_refused(Generation::new(other.clone(), &bases).write(folder.path().join("table")), mixed);
    let table = other.build_any(&multiples(other.curve(), 2)).unwrap();
    assert_refused(Verification::new(&table).bases(&bases).run(), mixed);

    // Identities have the same bytes, and so the same digest, on both.
    let shard = |(index, name): (u32, &str)| {
        let identities = AnyPoints::decode(curve(name), Encoding::Coordinates, &[0; 128]).unwrap();
        let (builder, path) = (curve(name).builder(Budget::table_bytes(0)), folder.path().join(name));
        Generation::new(builder, &AnyBases::from_points(identities))
            .shard(Slice::new(index, 2).unwrap())
            .write(&path)
            .unwrap();
        (name.into(), AnyTable::load(path).unwrap())
    };
    assert_refused(
        Shards::from_tables([(0, "bn254"), (1, "grumpkin")].map(shard).into()),
        "a shard of other bases",
    );
}

#[test]
fn a_curve_without_the_roots_of_unity_has_no_lagrange_basis() {
    let powers = input(multiples(curve("grumpkin"), 4).encode(Encoding::Uncompressed));
    assert_refused(
        read_any("grumpkin", &powers, in_basis(Basis::Lagrange)),
        "file: there is no Lagrange basis of 4 points",
    );
}
