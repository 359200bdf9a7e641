//! The tables of custom curves: the golden ones, and that none opens as another curve's.

use std::path::{Path, PathBuf};

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{CurveGroup, VariableBaseMSM};
use ark_ff::{BigInteger, PrimeField};
use fixbase::ark06::Any;
use fixbase::extend::{Constants, Custom, Declare, hex};
use fixbase::{AnyCurve, AnyTable, Builder, Curve, ErrorKind, Method, Table, TableInfo, TableView};

use crate::configs::wide;
use crate::secq256k1::OnHalo2curves;
use crate::ways::builder;

type Secp256k1 = Any<ark_secp256k1::Config>;

fn golden(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../fixtures").join(name).with_extension("fxb")
}

/// A golden file opens in each way, and `builder` still writes its very bytes.
fn check_golden<P: SWCurveConfig>(name: &str, builder: Builder<Any<P>>)
where
    Any<P>: Curve<Affine = Affine<P>, Scalar = P::ScalarField, Point = Projective<P>>,
{
    let bases = [5, 0, -77].map(|log| (P::GENERATOR * P::ScalarField::from(log)).into_affine());
    let scalars = [3, 5, 7].map(|seed| P::ScalarField::from_le_bytes_mod_order(&[seed; 64]));
    let (expected, built) = (Projective::msm(&bases, &scalars).unwrap(), builder.build(&bases).unwrap());
    let (path, mut bytes) = (golden(name), Vec::new());
    built.write_to(&mut bytes).unwrap();
    assert!(bytes == std::fs::read(&path).unwrap(), "{name}");
    assert_eq!(TableInfo::read_checked(&path).unwrap().layout(), built.layout());

    // SAFETY: nobody writes a golden file.
    let mapped = unsafe { Table::<Any<P>>::map(&path) };
    for table in [Table::load(&path), mapped, built.curve().load(&path).unwrap().to_typed()] {
        assert_eq!(table.unwrap().msm(&scalars).unwrap(), expected);
    }
    let words: Vec<u64> = bytemuck::pod_collect_to_vec(&bytes);
    let scalars = scalars.map(|scalar| bytemuck::pod_read_unaligned(&scalar.into_bigint().to_bytes_le()));
    let view = TableView::<Any<P>>::new(bytemuck::cast_slice(&words)).unwrap();
    assert_eq!(view.msm(&scalars, &mut [0; 4096]).unwrap(), Any::<P>::compress(&expected));
}

#[test]
fn the_golden_files_open() {
    check_golden::<ark_secp256k1::Config>("v3/secp256k1-bgmw", builder(Method::Bgmw, 5).rows(2).glv(true));
    check_golden::<wide::Config>("v3/wide-cosets", builder(Method::Cosets, 16).rows(23));
}

/// Declares a type whose tables open as views, for which no engine is compiled.
macro_rules! declare {
    ($name:expr, $constants:expr) => {{
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        enum Mine {}

        impl Declare for Mine {
            type CoordinateBytes = [u8; 32];
            type ScalarBytes = [u8; 32];

            const NAME: &str = $name;
            const CONSTANTS: Constants = $constants;
        }
        |name: &str| {
            let words: Vec<u64> = bytemuck::pod_collect_to_vec(&std::fs::read(golden(name)).unwrap());
            TableView::<Custom<Mine>>::new(bytemuck::cast_slice(&words))
                .map(drop)
                .map_err(|error| error.to_string())
        }
    }};
}

#[test]
fn a_curve_is_known_by_its_constants_and_not_by_its_name() {
    const SAME: Constants = Secp256k1::CONSTANTS;
    assert_eq!(declare!("secp256k1", SAME)("v3/secp256k1-bgmw"), Ok(()));
    // This is secp256k1 with x times 4 and y times 8, so it has the same two primes.
    const SCALED: Constants = Constants {
        b: hex("1c0"),
        generator: [
            hex("e6f999fbe772eeb156818a573a1c2c1c0a6ff36cb738a36567ca056d5be06231"),
            hex("41d6d3b9351e232aed27dfe070884547e8bda245342aa0cce23e8481d886ad62"),
        ],
        ..SAME
    };
    let error = declare!(Secp256k1::NAME, SCALED)("v3/secp256k1-bgmw").unwrap_err();
    assert!(error.ends_with("they have one name, but other constants"), "{error}");
    assert!(declare!("bn254", SAME)("v1/bn254-bgmw").is_err());
}

#[test]
fn no_table_opens_as_that_of_another_curve() {
    let path = golden("v3/secp256k1-bgmw");
    let table = Table::<Secp256k1>::load(&path).unwrap();
    for error in [
        Table::<Any<ark_secp256r1::Config>>::load(&path).err(),
        Table::<OnHalo2curves>::load(&path).err(),
        Table::<fixbase::bls12_381::G1>::load(&path).err(),
        Table::<Secp256k1>::load(golden("v1/bn254-bgmw")).err(),
        AnyCurve::of::<OnHalo2curves>().load(&path).err(),
        AnyTable::load(&path).err(),
        table.to_typed::<OnHalo2curves>().err(),
        table.bases(0..1).unwrap().to_bases::<OnHalo2curves>().err(),
    ] {
        assert_eq!(error.expect("it is of another curve").kind(), ErrorKind::Foreign);
    }
}
