//! The adapter for the libraries of halo2. It is a macro, so that it depends on no version of them.

/// Defines a [`Curve`](crate::Curve) on an affine type of `pasta_curves`, `halo2curves` or `halo2curves-axiom`.
///
/// It takes the new type's name, its [`Group`](crate::Group), and the affine type. That library's traits
/// `CurveAffine`, `CurveExt` and `ff::PrimeField` must be in scope.
///
/// ```
/// use halo2curves::{CurveAffine, CurveExt, bn256::G1Affine, ff::PrimeField};
///
/// fixbase::adapt_halo2!(pub Bn254: fixbase::groups::Bn254, G1Affine);
///
/// let sum = fixbase::Registry::<Bn254>::new().msm(&[G1Affine::generator(); 2], &[3.into(), 4.into()])?;
/// assert_eq!(sum, G1Affine::generator() * halo2curves::bn256::Fr::from(7));
/// # Ok::<(), fixbase::Error>(())
/// ```
///
/// These libraries hold no point that is off its curve. So a sum panics if its table is wrong, which takes
/// [`trust_bases`](crate::Builder::trust_bases) or a file that was not checked.
#[macro_export]
macro_rules! adapt_halo2 {
    ($(#[$doc:meta])* $visibility:vis $name:ident: $group:ty, $affine:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {}

        impl $crate::extend::Adapter for $name {
            type Group = $group;
            type Affine = $affine;
            type Scalar = <$affine as CurveAffine>::ScalarExt;
            type Point = <$affine as CurveAffine>::CurveExt;

            fn integer(scalar: &Self::Scalar) -> impl AsRef<[u8]> {
                scalar.to_repr()
            }

            // The library's own `coordinates` would take a point off the curve for the identity.
            fn coordinates(base: &$affine) -> Option<[impl AsRef<[u8]>; 2]> {
                let (x, y, z) = <Self as $crate::extend::Adapter>::point(base).jacobian_coordinates();
                (z != Default::default()).then(|| [x.to_repr(), y.to_repr()])
            }

            fn jacobian(point: &Self::Point) -> [impl AsRef<[u8]>; 3] {
                let (x, y, z) = point.jacobian_coordinates();
                [x.to_repr(), y.to_repr(), z.to_repr()]
            }

            fn base(coordinates: Option<[&[u8]; 2]>) -> $affine {
                type Base = <$affine as CurveAffine>::Base;
                let element = |bytes: &[u8]| {
                    let mut repr = <Base as PrimeField>::Repr::default();
                    AsMut::<[u8]>::as_mut(&mut repr).copy_from_slice(bytes);
                    Base::from_repr(repr).expect("a coordinate is below the prime")
                };
                coordinates.map_or_else(Default::default, |[x, y]| {
                    <$affine>::from_xy(element(x), element(y)).expect("the table's entries are on the curve")
                })
            }

            fn point(base: &$affine) -> Self::Point {
                (*base).into()
            }
        }
    };
}
