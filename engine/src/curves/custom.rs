//! A curve that a user declares by its constants. The compiler checks them, and derives the rest.
#![allow(private_bounds)]

use core::fmt::Debug;
use core::marker::PhantomData;

use bytemuck::Pod;
use fixbase_arith::{Fp, Modulo, Prime, PrimeField, words};

use crate::point::{Compressed, Constants, Declaration, Endomorphism, Spec, Weierstrass};
use crate::scalar::Order;
use crate::table::typed::{Declared, Group};

/// The constants of a curve of your own. [`Custom`] makes it a [`Group`].
///
/// Constants that do not hold together, or that the arithmetic cannot serve, fail to build with the reason.
/// `cargo check` may not get that far.
///
/// ```
/// use fixbase::extend::{Constants, Custom, Declare, hex};
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq)]
/// enum Secp256k1 {}
///
/// impl Declare for Secp256k1 {
///     type CoordinateBytes = [u8; 32];
///     type ScalarBytes = [u8; 32];
///
///     const NAME: &str = "secp256k1";
///     const CONSTANTS: Constants = Constants {
///         prime: hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f"),
///         a: hex("0"),
///         b: hex("7"),
///         generator: [
///             hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
///             hex("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"),
///         ],
///         order: hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"),
///         cofactor: hex("1"),
///     };
/// }
///
/// assert_eq!(<Custom<Secp256k1> as fixbase::Group>::NAME, "secp256k1");
/// ```
pub trait Declare: Copy + Debug + Eq + Send + Sync + 'static {
    /// The least [`Width`] that holds the prime.
    type CoordinateBytes: Width;
    /// The least that holds the order.
    type ScalarBytes: Width;

    /// For messages: 1 to 16 printable ASCII characters, with no space. Tables are told apart by the constants.
    const NAME: &'static str;
    /// The curve and its group.
    const CONSTANTS: Constants;
    /// The generator of the nonzero scalars from which the curve's tools take their roots of unity. Only a
    /// setup's change of basis needs it, which is an error while this is zero.
    const SCALAR_GENERATOR: u64 = 0;
}

/// `[u8; 32]`, `[u8; 40]` and `[u8; 48]`. This trait is sealed.
pub trait Width: Words + Pod + AsRef<[u8]> + AsMut<[u8]> + Debug + Eq + Send + Sync {}

/// Leads from a width to the curve with coordinates of that many words.
pub(crate) trait Words {
    type Curve<D: Declare>: Weierstrass<Base: PrimeField>;
}

macro_rules! widths {
    ($($words:literal in $limbs:literal),+) => {$(
        impl Width for [u8; 8 * $words] {}

        impl Words for [u8; 8 * $words] {
            type Curve<D: Declare> = Derived<D, $words, $limbs>;
        }
    )+};
}

widths!(4 in 6, 5 in 7, 6 in 8);

/// The group that `D` declares, with no library's types. The engine is compiled for it in the crate that uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Custom<D>(PhantomData<D>);

impl<D: Declare> Declared for Custom<D> {
    type Weierstrass = <D::CoordinateBytes as Words>::Curve<D>;

    #[cfg(feature = "std")]
    fn compiled() -> crate::table::erased::AnyCurve {
        const { crate::table::erased::AnyCurve::over::<Self::Weierstrass>() }
    }
}

impl<D: Declare> Group for Custom<D> {
    type ScalarBytes = D::ScalarBytes;
    type Compressed = Compressed<Self>;
}

/// The curve of `D`, with coordinates of `W` words and `L` limbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Derived<D, const W: usize, const L: usize>(PhantomData<D>);

/// Its prime.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PrimeOf<D>(PhantomData<D>);

/// Its order. Scalars see little arithmetic in their field, so six words serve for all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct OrderOf<D>(PhantomData<D>);

impl<D: Declare> Custom<D> {
    /// All else starts from these, so that a bad declaration gets one error, and that its reason.
    const CHECKED: &Constants = &{
        if let Some(flaw) = D::CONSTANTS.flaw() {
            panic!("{}", flaw);
        }
        assert!(
            Spec::is_name(D::NAME.as_bytes()),
            "a name is 1 to 16 printable ASCII characters, with no space"
        );
        assert!(
            size_of::<D::CoordinateBytes>() == D::CONSTANTS.coordinate_bytes(),
            "`CoordinateBytes` must be the least of 32, 40 and 48 that holds the prime"
        );
        assert!(
            size_of::<D::ScalarBytes>() == D::CONSTANTS.scalar_bytes(),
            "`ScalarBytes` must be the least of 32, 40 and 48 that holds the order"
        );
        D::CONSTANTS
    };
    const ENDOMORPHISM: Option<Endomorphism> = Endomorphism::of(Self::CHECKED);
}

impl<D: Declare, const W: usize, const L: usize> Prime<W, L> for PrimeOf<D> {
    const MODULUS: [u64; W] = words::resize(&Custom::<D>::CHECKED.prime);
    // Square roots need no more of it than that it is no square.
    const GENERATOR: u64 = Modulo(&Custom::<D>::CHECKED.prime).least_non_square();
}

impl<D: Declare> Prime<6, 8> for OrderOf<D> {
    const MODULUS: [u64; 6] = Custom::<D>::CHECKED.order;
    const GENERATOR: u64 = D::SCALAR_GENERATOR;
}

impl<D: Declare, const W: usize, const L: usize> Derived<D, W, L> {
    const CONSTANTS: &Constants = Custom::<D>::CHECKED;

    const fn element(integer: &[u64; 6]) -> Fp<PrimeOf<D>, W, L> {
        Fp::from_integer(&words::resize(integer))
    }
}

impl<D: Declare, const W: usize, const L: usize> Weierstrass for Derived<D, W, L> {
    type Base = Fp<PrimeOf<D>, W, L>;
    type Scalar = Fp<OrderOf<D>, 6, 8>;

    const DECLARATION: Declaration = Declaration::of(D::NAME, Self::CONSTANTS, Custom::<D>::ENDOMORPHISM);
    const A: Option<Self::Base> = match words::bit_length(&Self::CONSTANTS.a) {
        0 => None,
        _ => Some(Self::element(&Self::CONSTANTS.a)),
    };
    const B: Self::Base = Self::element(&Self::CONSTANTS.b);
    const GENERATOR: [Self::Base; 2] =
        [Self::element(&Self::CONSTANTS.generator[0]), Self::element(&Self::CONSTANTS.generator[1])];
    const BETA: Self::Base = match Custom::<D>::ENDOMORPHISM {
        Some(Endomorphism { beta, .. }) => Self::element(&beta),
        None => Fp::from_hex("1"),
    };

    const SPEC: &'static Spec =
        &Spec::custom(Self::DECLARATION, Self::CONSTANTS, Order::of::<Self::Scalar>());
}
