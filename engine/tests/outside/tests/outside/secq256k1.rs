//! A curve that is declared here, on a library that is adapted here.

use fixbase::extend::{Adapter, Constants, Custom, Declare, hex};
use halo2curves::CurveExt;
use halo2curves::ff::{Field, PrimeField};
use halo2curves::secp256k1::{Fp as Scalar, Fq as Base};
use halo2curves::secq256k1::{Secq256k1 as Point, Secq256k1Affine as Affine};

/// y² = x³ + 7, over the order of secp256k1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secq256k1 {}

impl Declare for Secq256k1 {
    type CoordinateBytes = [u8; 32];
    type ScalarBytes = [u8; 32];

    const NAME: &str = "secq256k1";
    const CONSTANTS: Constants = Constants {
        prime: hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"),
        a: hex("0"),
        b: hex("7"),
        generator: [
            hex("76c39f5585cb160eb6b06c87a2ce32e23134e45a097781a6a24288e37702eda6"),
            hex("3ffc646c7b2918b5dc2d265a8e82a7f7d18983d26e8dc055a4120ddad952677f"),
        ],
        order: hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f"),
        cofactor: hex("1"),
    };
}

/// That curve on the types of halo2curves 0.7.
#[derive(Clone, Copy, Debug)]
pub enum OnHalo2curves {}

impl Adapter for OnHalo2curves {
    type Group = Custom<Secq256k1>;
    type Affine = Affine;
    type Scalar = Scalar;
    type Point = Point;

    fn integer(scalar: &Scalar) -> impl AsRef<[u8]> {
        scalar.to_repr()
    }

    fn coordinates(base: &Affine) -> Option<[impl AsRef<[u8]>; 2]> {
        (*base != Affine::default()).then(|| [base.x.to_repr(), base.y.to_repr()])
    }

    fn jacobian(point: &Point) -> [impl AsRef<[u8]>; 3] {
        let (x, y, z) = point.jacobian_coordinates();
        [x.to_repr(), y.to_repr(), z.to_repr()]
    }

    fn base(coordinates: Option<[&[u8]; 2]>) -> Affine {
        let element = |bytes: &[u8]| Base::from_bytes(bytes.try_into().unwrap()).unwrap();
        coordinates.map_or_else(Affine::default, |[x, y]| Affine { x: element(x), y: element(y) })
    }

    fn point(base: &Affine) -> Point {
        base.into()
    }
}

#[test]
fn every_way_agrees_with_the_library() {
    let scalars = Vec::from_iter((0..9).map(|i| Scalar::from(i).invert().unwrap_or(-Scalar::ONE)));
    let bases = Vec::from_iter((0..9).map(|i| Affine::from(Point::generator() * Scalar::from(i * i))));
    let expected = halo2curves::msm::msm_best(&scalars, &bases);
    assert!(crate::ways::check_every_way::<OnHalo2curves>(&bases, &scalars, expected), "it has GLV");
}
