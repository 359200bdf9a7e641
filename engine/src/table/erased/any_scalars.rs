//! Scalars that belong to no library.
#![allow(private_bounds)]

use core::fmt;
use core::ops::Range;

#[cfg(feature = "std")]
use super::any_curve::AnyCurve;
use crate::point::Spec;
use crate::scalar::{Bytes, Job, Level, List, Ones, Place, Secrecy};
use crate::support::error::{Cause, Error};

/// The scalars of one MSM, as bytes or machine integers, and the bases that they belong to.
///
/// They start at the first base, unless [`at`](Self::at) or [`at_indices`](Self::at_indices) says
/// otherwise. [`AnyTable`](crate::AnyTable) has an example.
#[derive(Clone, Copy)]
#[must_use]
pub struct AnyScalars<'a> {
    values: Values<'a>,
    pub(crate) place: Place<'a>,
    reduce: bool,
    pub(crate) secrecy: Option<Secrecy>,
}

impl<'a> AnyScalars<'a> {
    fn new(values: Values<'a>) -> Self {
        Self { values, place: Place::From(0), reduce: false, secrecy: None }
    }

    /// Little-endian integers of [`scalar_bytes`](crate::AnyCurve::scalar_bytes) each, end to end. One that
    /// is not below the group's order is an error, unless they are [`reduced`](Self::reduced).
    pub fn little_endian(bytes: &'a [u8]) -> Self {
        Self::new(Values::Bytes(bytes, false))
    }

    /// The same, big-endian.
    pub fn big_endian(bytes: &'a [u8]) -> Self {
        Self::new(Values::Bytes(bytes, true))
    }

    /// Booleans or machine integers.
    pub fn small<T: SmallScalar>(values: &'a [T]) -> Self {
        Self::new(T::values(values))
    }

    /// The scalar 1 at each of `indices`, for the plain sum of those bases.
    pub fn ones(indices: &'a [usize]) -> Self {
        Self::new(Values::Ones(indices.len())).at_indices(indices)
    }

    /// Takes integers at or above the group's order too, modulo that order.
    pub fn reduced(self) -> Self {
        Self { reduce: true, ..self }
    }

    /// Keeps the scalars out of the time of their sum, which then tells only their [`Level`]: the least that fits.
    /// Their number and their bases stay public, and an attacker who shares the CPU's caches may learn more.
    #[cfg(feature = "std")]
    pub fn secret(self) -> Self {
        Self { secrecy: Some(Secrecy::Least), ..self }
    }

    /// [`secret`](Self::secret), at `level`. Scalars that do not fit it take the least level that they do fit.
    #[cfg(feature = "std")]
    pub fn secret_at(self, level: Level) -> Self {
        Self { secrecy: Some(Secrecy::At(level)), ..self }
    }

    /// The least level that fits these scalars on `curve`.
    #[cfg(feature = "std")]
    pub fn level(self, curve: AnyCurve) -> Result<Level, Error> {
        self.check(curve.spec)?;
        Ok(self.with_list(curve.spec, |list| Secrecy::Least.level_of(list)))
    }

    /// Gives the scalars to the bases from `first_base` on.
    pub fn at(self, first_base: usize) -> Self {
        Self { place: Place::From(first_base), ..self }
    }

    /// Gives each scalar to the base with its index. They may come in any order, and repeat.
    pub fn at_indices(self, indices: &'a [usize]) -> Self {
        Self { place: Place::Listed(indices), ..self }
    }

    /// Shares out the scalars of consecutive bases among tables that hold those bases in turn, as shards do.
    /// `lengths` has the number of bases in each. Errors count in the whole list.
    #[cfg(feature = "std")]
    pub fn share_out(self, curve: AnyCurve, lengths: &[usize]) -> Result<Vec<Self>, Error> {
        let (Place::From(first), place) = (self.place, self.place) else {
            return Err(Cause::Scattered.into());
        };
        self.check(curve.spec)?;
        let check = |list: &dyn List| {
            Job { list, place, presence: None }.check(lengths.iter().sum()).map(|()| list.len())
        };
        let (count, mut end) = (self.with_list(curve.spec, check)?, 0);
        // The shares of a secret have one level, or each would tell its own.
        let secrecy = self
            .secrecy
            .map(|secrecy| Secrecy::At(self.with_list(curve.spec, |list| secrecy.level_of(list))));
        let share = |&length: &usize| {
            end += length;
            let [from, to] = [end - length, end].map(|base| base.saturating_sub(first).min(count));
            Self { secrecy, ..Self::new(self.values.part(curve.scalar_bytes(), from..to)) }
                .at(first.saturating_sub(end - length).min(length))
                .reduced()
        };
        Ok(lengths.iter().map(share).collect())
    }

    /// Checks what the form of the scalars promises.
    pub(crate) fn check(&self, spec: &Spec) -> Result<(), Error> {
        let (Values::Bytes(bytes, big_endian), width) = (self.values, spec.order.bytes()) else {
            return Ok(());
        };
        if !bytes.len().is_multiple_of(width) {
            return Err(Cause::ByteLength { bytes: bytes.len(), what: "scalars", width }.into());
        }
        let list = Bytes { bytes, width, big_endian };
        let mut checked = 0..if self.reduce { 0 } else { list.len() };
        match checked.find(|&index| !spec.order.is_above(&list.integer(index))) {
            Some(index) => Err(Cause::ScalarRange { index, curve: spec.name }.into()),
            None => Ok(()),
        }
    }
}

/// Shows no scalar, and no index: either may be a secret.
impl fmt::Debug for AnyScalars<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyScalars").finish_non_exhaustive()
    }
}

/// `bool`, `u8` to `u64`, and `i8` to `i64`. This trait is sealed.
pub trait SmallScalar: Small {}

trait Small: Sized {
    fn values(values: &[Self]) -> Values<'_>;
}

macro_rules! small_scalars {
    ($($variant:ident $type:ty),+) => {
        #[derive(Clone, Copy)]
        enum Values<'a> {
            /// Integers, and whether they are big-endian.
            Bytes(&'a [u8], bool),
            Ones(usize),
            $($variant(&'a [$type])),+
        }

        impl Values<'_> {
            /// Some of the scalars. One in bytes has `width` of them.
            fn part(self, width: usize, range: Range<usize>) -> Self {
                match self {
                    Self::Bytes(bytes, big_endian) => Self::Bytes(&bytes[range.start * width..range.end * width], big_endian),
                    Self::Ones(_) => Self::Ones(range.len()),
                    $(Self::$variant(values) => Self::$variant(&values[range])),+
                }
            }
        }

        impl AnyScalars<'_> {
            pub(crate) fn with_list<T>(&self, spec: &Spec, take: impl FnOnce(&dyn List) -> T) -> T {
                let (integers, ones);
                take(match &self.values {
                    &Values::Bytes(bytes, big_endian) => {
                        integers = Bytes { bytes, width: spec.order.bytes(), big_endian };
                        &integers
                    }
                    &Values::Ones(count) => {
                        ones = Ones(count);
                        &ones
                    }
                    $(Values::$variant(values) => values),+
                })
            }
        }

        $(
            impl SmallScalar for $type {}

            impl Small for $type {
                fn values(values: &[Self]) -> Values<'_> {
                    Values::$variant(values)
                }
            }
        )+
    };
}

small_scalars!(Bool bool, U8 u8, U16 u16, U32 u32, U64 u64, I8 i8, I16 i16, I32 i32, I64 i64);
