//! A library that a user adapts, through the bytes of its integers.

use core::fmt::Debug;
use core::ops::Range;

use bytemuck::Pod;
use fixbase_arith::{Field, PrimeField, Wide};

use super::curve::{Converts, Curve, Declared, Group};
use crate::point::{Affine, Jacobian};
use crate::scalar::{BLOCK, Integer, Kinds, List, Order, Signed};
use crate::support::bits;
use crate::table::erased::AnyCurve;

/// A group on the types of a library of your choice. A type that implements this is a [`Curve`].
///
/// Integers pass as little-endian bytes, and are in no Montgomery form. A coordinate of G2 is its real part
/// and then its imaginary one, in as many bytes. A part that you give has at most 48 bytes, and a scalar 40,
/// or 48 with the feature `wide-orders`. A part that you are given has whole words: 32, 40 or 48 bytes.
///
/// [`adapt_halo2!`](crate::adapt_halo2) writes one for the libraries of halo2, and its source is an example.
pub trait Adapter: Copy + Debug + Send + Sync + 'static {
    /// One of [`groups`](crate::groups), or a [`Custom`](crate::extend::Custom) one.
    type Group: Group;
    /// A base.
    type Affine: Copy + PartialEq + Debug + Send + Sync + 'static;
    /// An element of the scalar field.
    type Scalar: Copy + PartialEq + Debug + Send + Sync + 'static;
    /// A sum. It may be the type of a base.
    type Point: Copy + PartialEq + Debug + Send + Sync + 'static;

    /// The integer that a scalar stands for.
    fn integer(scalar: &Self::Scalar) -> impl AsRef<[u8]>;
    /// x and y, or `None` for the identity. Check nothing: a table refuses a bad base, and names it.
    fn coordinates(base: &Self::Affine) -> Option<[impl AsRef<[u8]>; 2]>;
    /// x, y and z of the point (x/z², y/z³), with z = 0 for the identity. Affine coordinates and z = 1 will do.
    fn jacobian(point: &Self::Point) -> [impl AsRef<[u8]>; 3];
    /// The inverse of [`coordinates`](Self::coordinates).
    fn base(coordinates: Option<[&[u8]; 2]>) -> Self::Affine;
    /// A base as a sum.
    fn point(base: &Self::Affine) -> Self::Point;
}

impl<A: Adapter> Declared for A {
    type Weierstrass = <A::Group as Declared>::Weierstrass;

    fn compiled() -> AnyCurve {
        A::Group::compiled()
    }
}

impl<A: Adapter> Group for A {
    type ScalarBytes = <A::Group as Group>::ScalarBytes;
    type Compressed = <A::Group as Group>::Compressed;
}

#[diagnostic::do_not_recommend]
impl<A: Adapter> Curve for A {
    type Affine = A::Affine;
    type Scalar = A::Scalar;
    type Point = A::Point;
}

impl<A: Adapter> Converts<A::Affine, A::Scalar, A::Point> for A {
    fn import_base(base: &A::Affine) -> Affine<Self::Weierstrass> {
        A::coordinates(base)
            .map_or(Affine::IDENTITY, |[x, y]| Affine::new(import(x.as_ref()), import(y.as_ref())))
    }

    fn export_base(own: &Affine<Self::Weierstrass>) -> A::Affine {
        let integers = [own.x, own.y].map(export);
        A::base((*own != Affine::IDENTITY).then(|| integers.each_ref().map(bytemuck::bytes_of)))
    }

    fn import_point(point: &A::Point) -> Jacobian<Self::Weierstrass> {
        let [x, y, z] = A::jacobian(point).map(|bytes| import(bytes.as_ref()));
        Jacobian::new(x, y, z)
    }

    fn export_point(own: &Jacobian<Self::Weierstrass>) -> A::Point {
        A::point(&Self::export_base(&own.to_affine()))
    }

    #[inline]
    fn import_scalar(scalar: &A::Scalar, order: &Order) -> Signed {
        order.centre(&widened(A::integer(scalar).as_ref()))
    }

    fn list_of(scalars: &[A::Scalar]) -> impl List {
        Scalars::<A>(scalars)
    }
}

/// The words of a little-endian integer.
#[inline]
fn widened<T: Pod>(bytes: &[u8]) -> T {
    let mut words = T::zeroed();
    let room = bytemuck::bytes_of_mut(&mut words).get_mut(..bytes.len());
    room.expect("an adapter's integer has no more bytes than its trait allows").copy_from_slice(bytes);
    words
}

fn import<F: Field>(bytes: &[u8]) -> F {
    let (mut coordinate, length) = ([F::ZERO], bytes.len() / F::DEGREE);
    for (index, part) in bytemuck::cast_slice_mut::<F, F::Prime>(&mut coordinate).iter_mut().enumerate() {
        *part =
            PrimeField::reduce(&widened::<Wide>(&bytes[index * length..][..length])[..length.div_ceil(8)]);
    }
    coordinate[0]
}

/// A coordinate whose words are the plain integers of its parts.
fn export<F: Field>(coordinate: F) -> F {
    let mut integers = [coordinate];
    for part in bytemuck::cast_slice_mut::<F, F::Prime>(&mut integers) {
        *part = bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&part.to_wide())[..size_of::<F::Prime>()]);
    }
    integers[0]
}

struct Scalars<'a, A: Adapter>(&'a [A::Scalar]);

impl<A: Adapter> List for Scalars<'_, A> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn is_converted(&self) -> bool {
        true
    }

    fn kinds(&self, block: Range<usize>) -> Kinds {
        Kinds::of(self.0[block].iter().map(|scalar| widened::<Integer>(A::integer(scalar).as_ref())))
    }

    fn read(&self, order: &Order, start: usize, places: u64, out: &mut [Signed; BLOCK]) {
        bits::places(places).for_each(|place| out[place] = A::import_scalar(&self.0[start + place], order));
    }
}
