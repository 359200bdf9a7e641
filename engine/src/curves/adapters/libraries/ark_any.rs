//! Any curve of arkworks 0.6 over a prime field, declared by its own constants.
#![allow(private_bounds)]

use core::fmt;
use core::marker::PhantomData;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{BigInt, Fp, MontBackend, MontConfig};
use fixbase_arith::{Modulo, Wide, words};

use crate::curves::adapters::conversions;
use crate::curves::custom::{Custom, Declare, Width};
use crate::point::{Compressed, Constants, TOO_WIDE};
use crate::table::erased::AnyCurve;
use crate::table::typed::{Converts, Curve, Declared, Group};

type ArkFp<F, const N: usize> = Fp<MontBackend<F, N>, N>;

/// The group of any short Weierstrass configuration `P` over a prime field of up to 381 bits, such as
/// `Any<ark_secp256k1::Config>`. It needs the feature `ark06-any`.
///
/// Bases are arkworks' `Affine<P>`, scalars its `P::ScalarField`, and sums its `Projective<P>`. It is a
/// [custom](crate::extend::Declare) curve, whose name is `any-` and a hash of the constants. So it shares no tables
/// with a group that fixbase names, even on the same curve.
pub struct Any<P>(PhantomData<fn() -> P>);

impl<P> Clone for Any<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Any<P> {}

impl<P> PartialEq for Any<P> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<P> Eq for Any<P> {}

impl<P> fmt::Debug for Any<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(core::any::type_name::<Self>())
    }
}

/// Leads from arkworks' integers to our widths. Those that are too long have one too, and so get as far as their reason.
pub trait Held {
    type Bytes: Width;
}

macro_rules! held {
    ($($($words:literal)+ => $bytes:literal),+) => {$($(
        impl Held for BigInt<$words> {
            type Bytes = [u8; $bytes];
        }
    )+)+};
}

held!(1 2 3 4 => 32, 5 => 40, 6 7 8 9 10 11 12 13 14 15 16 => 48);

/// The integer that an element stands for.
const fn integer<F: MontConfig<N>, const N: usize>(element: &ArkFp<F, N>) -> Wide {
    assert!(N <= 6, "{}", TOO_WIDE);
    Modulo(&words::resize(&F::MODULUS.0)).shift(&words::resize(&element.0.0), -64 * N as i32)
}

/// `any-`, and eight digits of the FNV-1a hash of the constants.
const fn name(constants: Constants) -> [u8; 12] {
    let (list, mut hash, mut byte) = (constants.to_list(), 0x811c_9dc5_u32, 0);
    while byte < size_of::<Constants>() {
        hash =
            (hash ^ list[byte / 48][byte / 8 % 6].to_le_bytes()[byte % 8] as u32).wrapping_mul(0x0100_0193);
        byte += 1;
    }
    let (mut name, mut digit) = (*b"any-00000000", 0);
    while digit < 8 {
        name[11 - digit] = b"0123456789abcdef"[(hash >> (4 * digit)) as usize % 16];
        digit += 1;
    }
    name
}

impl<P, F: MontConfig<N>, S: MontConfig<M>, const N: usize, const M: usize> Declare for Any<P>
where
    P: SWCurveConfig<BaseField = ArkFp<F, N>, ScalarField = ArkFp<S, M>>,
    BigInt<N>: Held,
    BigInt<M>: Held,
{
    type CoordinateBytes = <BigInt<N> as Held>::Bytes;
    type ScalarBytes = <BigInt<M> as Held>::Bytes;

    const NAME: &'static str = match str::from_utf8(const { &name(Self::CONSTANTS) }) {
        Ok(name) => name,
        Err(_) => unreachable!(),
    };
    const CONSTANTS: Constants = Constants {
        prime: words::resize(&F::MODULUS.0),
        a: integer(&P::COEFF_A),
        b: integer(&P::COEFF_B),
        generator: [integer(&P::GENERATOR.x), integer(&P::GENERATOR.y)],
        order: words::resize(&S::MODULUS.0),
        cofactor: words::resize(P::COFACTOR),
    };
    const SCALAR_GENERATOR: u64 = match integer(&S::GENERATOR) {
        [word, 0, 0, 0, 0, 0] => word,
        _ => 0,
    };
}

impl<P> Declared for Any<P>
where
    Self: Declare,
{
    type Weierstrass = <Custom<Self> as Declared>::Weierstrass;

    fn compiled() -> AnyCurve {
        Custom::<Self>::compiled()
    }
}

impl<P> Group for Any<P>
where
    Self: Declare,
{
    type ScalarBytes = <Self as Declare>::ScalarBytes;
    type Compressed = Compressed<Self>;
}

impl<P, F: MontConfig<N>, S: MontConfig<M>, const N: usize, const M: usize>
    Converts<Affine<P>, ArkFp<S, M>, Projective<P>> for Any<P>
where
    P: SWCurveConfig<BaseField = ArkFp<F, N>, ScalarField = ArkFp<S, M>>,
    BigInt<N>: Held,
    BigInt<M>: Held,
{
    conversions!(Affine<P>, ArkFp<S, M>, Projective<P>);
}

#[diagnostic::do_not_recommend]
impl<P: SWCurveConfig> Curve for Any<P>
where
    Self: Declare + Converts<Affine<P>, P::ScalarField, Projective<P>>,
{
    type Affine = Affine<P>;
    type Scalar = P::ScalarField;
    type Point = Projective<P>;
}
