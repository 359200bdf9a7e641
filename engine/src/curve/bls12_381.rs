//! BLS12-381: G1 on y² = x³ + 4, and G2 on y² = x³ + 4(1 + i).

use super::{Coordinate, Group, Spec, sealed};
use crate::field::{Field, Fp, Prime, Quadratic};
use crate::point::Affine;
use crate::words;

/// The group G1 of BLS12-381, with bases `blst_p1_affine`, scalars `blst_fr` and sums `blst_p1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum G1 {}

/// The group G2 of BLS12-381, with bases `blst_p2_affine`, scalars `blst_fr` and sums `blst_p2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum G2 {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Q {}
pub type Fq = Fp<Q, 6, 8>;
pub type Fq2 = Quadratic<Fq>;

const ORDER: &str = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
const SEED: u64 = 0xd201_0000_0001_0000;

impl Prime<6, 8> for Q {
    const MODULUS: [u64; 6] = words::from_hex(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
    );

    #[cfg(feature = "std")]
    #[inline(always)]
    fn mul(a: &[u64; 6], b: &[u64; 6]) -> [u64; 6] {
        crate::field::blst::mul(a, b)
    }

    #[cfg(feature = "std")]
    #[inline(always)]
    fn square(a: &[u64; 6]) -> [u64; 6] {
        crate::field::blst::square(a)
    }
}

impl Coordinate for Fq {
    const SPEC: &Spec = &Spec::new::<Self>("bls12-381-g1", ORDER, [1.0, 1.0]).with_bls12_seed(SEED);
    const B: Self = Fq::from_hex("4");
    const BETA: Self = Fq::from_hex(
        "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4897d29650fb85f9b409427eb4f49fffd8bfd00000000aaac",
    );
}

impl Coordinate for Fq2 {
    const SPEC: &Spec = &Spec::new::<Self>("bls12-381-g2", ORDER, [3.1, 3.0]).with_bls12_seed(SEED);
    const B: Self = Self { real: Fq::B, imaginary: Fq::B };
    const BETA: Self = Self {
        real: Fq::from_hex(
            "5f19672fdf76ce51ba69c6076a0f77eaddb3a93be6f89688de17d813620a00022e01fffffffefffe",
        ),
        imaginary: Fq::ZERO,
    };
}

impl Group for G1 {
    type ScalarBytes = [u8; 32];
    type Compressed = [u8; 48];
}

impl Group for G2 {
    type ScalarBytes = [u8; 32];
    type Compressed = [u8; 96];
}

impl sealed::Group for G1 {
    type Coordinate = Fq;

    fn encode(point: &Affine<Fq>) -> [u8; 48] {
        bytemuck::cast(compress([point.x], [point.y]))
    }
}

impl sealed::Group for G2 {
    type Coordinate = Fq2;

    fn encode(Affine { x, y }: &Affine<Fq2>) -> [u8; 96] {
        bytemuck::cast(compress([x.imaginary, x.real], [y.imaginary, y.real]))
    }
}

/// The ZCash encoding of a point whose coordinates have `N` parts, the most significant first.
fn compress<const N: usize>(x: [Fq; N], y: [Fq; N]) -> [[[u8; 8]; 6]; N] {
    const COMPRESSED: u8 = 0x80;
    const IDENTITY: u8 = 0x40;
    const LARGER_Y: u8 = 0x20;
    let mut bytes = x.map(|part| {
        let mut words = part.to_integer().map(u64::to_be_bytes);
        words.reverse();
        words
    });
    bytes[0][0][0] |= match y.iter().find(|part| !part.is_zero()) {
        None => COMPRESSED | IDENTITY,
        Some(part) if words::compare(&part.to_integer(), &words::halve(&Q::MODULUS)).is_gt() => {
            COMPRESSED | LARGER_Y
        }
        Some(_) => COMPRESSED,
    };
    bytes
}

#[cfg(feature = "ark06")]
super::ark::group!(
    /// The group G1 of BLS12-381 on arkworks' types. It shares table files with blst's.
    Bls12_381, Fq, ark_bls12_381::g1::Config, 32, 48
);

#[cfg(feature = "std")]
mod on_blst {
    use blst::{blst_fp, blst_fp2, blst_fr, blst_p1, blst_p1_affine, blst_p2, blst_p2_affine};

    use super::{Affine, Fq, Fq2, G1, G2, sealed};
    use crate::curve::{Integer, curve};
    use crate::point::Jacobian;

    curve!(G1, blst_p1_affine, blst_fr, blst_p1);
    curve!(G2, blst_p2_affine, blst_fr, blst_p2);

    impl sealed::Scalar for blst_fr {
        #[inline]
        fn integer(&self) -> Integer {
            crate::field::blst::scalar_words(self)
        }
    }

    /// Converts points coordinate by coordinate: blst's forms are ours, identities included.
    macro_rules! points {
        ($field:ty, $affine:ty, $jacobian:ty, $import:expr, $export:expr) => {
            impl sealed::Base<$field> for $affine {
                #[inline]
                fn import(&self) -> Affine<$field> {
                    Affine { x: $import(self.x), y: $import(self.y) }
                }

                #[inline]
                fn export(point: &Affine<$field>) -> Self {
                    Self { x: $export(point.x), y: $export(point.y) }
                }
            }

            impl sealed::Point<$field> for $jacobian {
                #[inline]
                fn import(&self) -> Jacobian<$field> {
                    Jacobian { x: $import(self.x), y: $import(self.y), z: $import(self.z) }
                }

                #[inline]
                fn export(point: &Jacobian<$field>) -> Self {
                    Self { x: $export(point.x), y: $export(point.y), z: $export(point.z) }
                }
            }
        };
    }

    fn import(element: blst_fp) -> Fq {
        Fq::from_montgomery(element.l)
    }

    fn export(element: Fq) -> blst_fp {
        blst_fp { l: element.0 }
    }

    fn import_pair(blst_fp2 { fp: [real, imaginary] }: blst_fp2) -> Fq2 {
        Fq2 { real: import(real), imaginary: import(imaginary) }
    }

    fn export_pair(element: Fq2) -> blst_fp2 {
        blst_fp2 { fp: [export(element.real), export(element.imaginary)] }
    }

    points!(Fq, blst_p1_affine, blst_p1, import, export);
    points!(Fq2, blst_p2_affine, blst_p2, import_pair, export_pair);
}
