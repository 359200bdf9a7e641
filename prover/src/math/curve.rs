//! The curves that proofs are made on, and their scalars.

use fixbase::{AnyCurve, AnyPoints, AnyScalars, AnyTable, Budget};
use fixbase_arith::{OnLanes, PrimeField, words};
use fixbase_bases::{Error, Result};
use rayon::prelude::*;
use zeroize::Zeroizing;

/// An integer below a group's order, as little-endian words.
pub type Scalar = [u64; 4];

/// Scalars that are wiped when they are dropped. The list must never grow.
pub type Secret = Zeroizing<Vec<Scalar>>;

/// A list of zeros. All threads write them, since fresh pages that are first read fault twice.
pub(crate) fn zeros(count: usize) -> Secret {
    Secret::new(rayon::iter::repeat_n([0; 4], count).collect())
}

/// A curve with a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Curve {
    /// BN254, which circom calls bn128.
    Bn254,
    /// BLS12-381.
    Bls12_381,
}

/// Evaluates `$work` with `$field` as the type of a curve's scalars.
macro_rules! on_scalars {
    ($curve:expr, $field:ident => $work:expr) => {
        match $curve {
            $crate::math::Curve::Bn254 => {
                type $field = fixbase_arith::primes::bn254::Fr;
                $work
            }
            $crate::math::Curve::Bls12_381 => {
                type $field = fixbase_arith::primes::bls12_381::Fr;
                $work
            }
        }
    };
}
pub(crate) use on_scalars;

/// A field of scalars. Its elements are stored times a radix R, so a [`Scalar`] x that is cast to one is x/R.
/// Linear steps do not mind that, and each product takes a factor R from a constant that it needs anyway.
pub(crate) trait ScalarField: PrimeField + OnLanes {
    /// The element whose stored form is `words`.
    fn stored_as(words: Scalar) -> Self {
        bytemuck::cast(words)
    }

    /// R.
    fn radix() -> Self {
        Self::reduce(&bytemuck::cast::<Self, Scalar>(Self::ONE))
    }

    fn to_scalar(self) -> Scalar {
        words::resize(&self.to_wide())
    }
}

impl<F: PrimeField + OnLanes> ScalarField for F {}

impl Curve {
    pub(crate) const ALL: [Self; 2] = [Self::Bn254, Self::Bls12_381];

    /// The names of its groups, and its own in snarkjs.
    pub(crate) fn names(self) -> [&'static str; 3] {
        match self {
            Self::Bn254 => ["bn254", "bn254-g2", "bn128"],
            Self::Bls12_381 => ["bls12-381-g1", "bls12-381-g2", "bls12381"],
        }
    }

    /// The group of A and C.
    pub fn g1(self) -> AnyCurve {
        self.names()[0].parse().expect("this crate turns the group on")
    }

    /// The group of B.
    pub fn g2(self) -> AnyCurve {
        self.names()[1].parse().expect("this crate turns the group on")
    }

    /// The groups' order.
    pub(crate) fn order(self) -> Scalar {
        on_scalars!(self, F => words::resize(&F::MODULUS))
    }

    /// Two scalars from the system's randomness.
    pub(crate) fn draw(self) -> Result<Zeroizing<[Scalar; 2]>> {
        let mut wide = Zeroizing::new([[0; 8]; 2]);
        getrandom::fill(bytemuck::bytes_of_mut(&mut *wide)).map_err(|error| {
            Error::io("the system's randomness", std::io::Error::other(error.to_string()))
        })?;
        Ok(on_scalars!(self, F => wide.map(|integer| F::reduce(&integer).to_scalar())).into())
    }
}

/// Scalars as the engine takes them.
pub(crate) fn list(scalars: &[Scalar]) -> AnyScalars<'_> {
    AnyScalars::little_endian(bytemuck::cast_slice(scalars))
}

/// Several lists of points of one group, end to end.
pub(crate) fn joined(lists: &[&AnyPoints]) -> Result<AnyPoints> {
    let mut all = AnyPoints::new(lists[0].curve());
    lists.iter().try_for_each(|list| all.append(list))?;
    Ok(all)
}

/// The table that holds some points alone. They are not checked.
pub(crate) fn bare(points: &AnyPoints) -> Result<AnyTable> {
    Ok(points.curve().builder(Budget::table_bytes(0)).trust_bases().build_any(points)?)
}
