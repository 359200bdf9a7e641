//! The MSMs on a table. Each costs in proportion to its own digits, whatever the table's size.

use std::sync::Mutex;

use super::handle::Table;
use crate::execute::Profile;
use crate::scalar::{Level, List, Place, Secrecy};
use crate::support::error::{Cause, Error};
use crate::table::erased::{AnyPoints, AnyScalars, Msms, SmallScalar};
use crate::table::typed::Curve;

/// The table and the scalars of an MSM, by its number.
type Typed<'a, C> = &'a (dyn Fn(usize) -> (&'a Table<C>, &'a [<C as Curve>::Scalar], Place<'a>) + Sync);

impl<C: Curve> Table<C> {
    /// The sum of `scalars[i] · bases[i]`.
    ///
    /// Fewer scalars than bases use the first bases. Zeros, ones and short scalars take short ways,
    /// wherever they lie. More scalars than bases are an error.
    pub fn msm(&self, scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        self.msm_at(0, scalars)
    }

    /// [`msm`](Self::msm) on the bases from `first_base` on.
    pub fn msm_at(&self, first_base: usize, scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        self.one(&C::list_of(scalars), Place::From(first_base), None)
    }

    /// [`msm`](Self::msm) on secrets: its time tells only their [`Level`]. See [`AnyScalars::secret`].
    pub fn msm_secret(&self, scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        self.one_secret(&C::list_of(scalars), Secrecy::Least)
    }

    /// [`msm_secret`](Self::msm_secret) at `level`, or at the least that fits if that one does not.
    pub fn msm_secret_at(&self, level: Level, scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        self.one_secret(&C::list_of(scalars), Secrecy::At(level))
    }

    /// The sum of `scalars[i] · bases[indices[i]]`. Indices may come in any order, and repeat.
    pub fn msm_sparse(&self, indices: &[usize], scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        self.one(&C::list_of(scalars), Place::Listed(indices), None)
    }

    /// [`msm`](Self::msm) on booleans, or on signed or unsigned machine integers.
    pub fn msm_small<T: SmallScalar>(&self, values: &[T]) -> Result<C::Point, Error> {
        self.one_of(AnyScalars::small(values))
    }

    /// The plain sum of the bases at `indices`, which may come in any order, and repeat.
    pub fn sum_of(&self, indices: &[usize]) -> Result<C::Point, Error> {
        self.one_of(AnyScalars::ones(indices))
    }

    /// [`msm`](Self::msm) on little-endian integers. One that is not below the group's order is an error.
    pub fn msm_bytes(&self, scalars: &[C::ScalarBytes]) -> Result<C::Point, Error> {
        self.one_of(AnyScalars::little_endian(bytemuck::cast_slice(scalars)))
    }

    /// [`msm`](Self::msm) on any little-endian integers, modulo the group's order.
    pub fn msm_reduced(&self, scalars: &[C::ScalarBytes]) -> Result<C::Point, Error> {
        self.one_of(AnyScalars::little_endian(bytemuck::cast_slice(scalars)).reduced())
    }

    /// [`msm`](Self::msm) on big-endian integers. One that is not below the group's order is an error.
    pub fn msm_be_bytes(&self, scalars: &[C::ScalarBytes]) -> Result<C::Point, Error> {
        self.one_of(AnyScalars::big_endian(bytemuck::cast_slice(scalars)))
    }

    /// One [`msm`](Self::msm) for each list of scalars. They share lanes and inversions, which
    /// speeds up small ones most.
    pub fn msm_batch(&self, batch: &[&[C::Scalar]]) -> Result<Vec<C::Point>, Error> {
        self.batch(batch.len(), &|index| (self, batch[index], Place::From(0)))
    }

    /// Cuts the scalars and their bases into runs of `bases_per_msm`, and sums each run, all as one
    /// batch. The last run may be shorter. Plan for it with [`Builder::split`](crate::Builder::split).
    pub fn msm_split(&self, scalars: &[C::Scalar], bases_per_msm: usize) -> Result<Vec<C::Point>, Error> {
        if scalars.len() > self.points() {
            return Err(Cause::TooManyScalars { scalars: scalars.len(), bases: self.points() }.into());
        }
        if bases_per_msm == 0 {
            return Err(Cause::EmptySplit.into());
        }
        self.batch(scalars.len().div_ceil(bases_per_msm), &|index| {
            let rest = &scalars[index * bases_per_msm..];
            (self, &rest[..rest.len().min(bases_per_msm)], Place::From(index * bases_per_msm))
        })
    }

    /// Each of `scalars` times base number `base`, as a trusted setup needs. The call makes a table of
    /// its own for that base, within the scratch budget, so this one may hold the bases alone.
    pub fn multiples(&self, base: usize, scalars: &[C::Scalar]) -> Result<Vec<C::Affine>, Error> {
        let mut points = Vec::with_capacity(scalars.len());
        self.stored.multiples(&self.settings, base, &C::list_of(scalars), &mut |words| {
            points.extend(C::bases_from_words(words))
        })?;
        Ok(points)
    }

    pub(crate) fn one(
        &self,
        list: &dyn List,
        place: Place<'_>,
        profile: Option<&Mutex<Profile>>,
    ) -> Result<C::Point, Error> {
        let (scalars, mut sum) =
            (&|_, visitor: &mut dyn FnMut(&dyn List, Place<'_>)| visitor(list, place), None);
        let msms = Msms { count: 1, table: &|_| &self.stored, scalars, profile };
        self.stored.run(&self.settings, msms, &mut |words| sum = Some(C::point_from_words(words)))?;
        Ok(sum.expect("each MSM has a sum"))
    }

    fn one_secret(&self, list: &dyn List, secrecy: Secrecy) -> Result<C::Point, Error> {
        let (scalars, mut sum) =
            (&|_, visitor: &mut dyn FnMut(&dyn List, Place<'_>)| visitor(list, Place::From(0)), None);
        let msm = Msms { count: 1, table: &|_| &self.stored, scalars, profile: None };
        self.stored
            .run_secret(&self.settings, msm, secrecy, &mut |words| sum = Some(C::point_from_words(words)))?;
        Ok(sum.expect("each MSM has a sum"))
    }

    fn one_of(&self, scalars: AnyScalars<'_>) -> Result<C::Point, Error> {
        let mut sum = None;
        self.stored.run_any(&self.settings, 1, &|_| scalars, None, &mut |words| {
            sum = Some(C::point_from_words(words))
        })?;
        Ok(sum.expect("each MSM has a sum"))
    }

    fn batch(&self, count: usize, msm: Typed<'_, C>) -> Result<Vec<C::Point>, Error> {
        let scalars = |index: usize, visitor: &mut dyn FnMut(&dyn List, Place<'_>)| {
            let (_, scalars, place) = msm(index);
            visitor(&C::list_of(scalars), place);
        };
        let mut sums = Vec::with_capacity(count);
        let msms = Msms { count, table: &|index| &msm(index).0.stored, scalars: &scalars, profile: None };
        self.stored.run(&self.settings, msms, &mut |sum| sums.push(C::point_from_words(sum)))?;
        Ok(sums)
    }
}

impl<C> Table<C> {
    /// The MSM of any [`AnyScalars`], as a list of one point.
    pub fn msm_any(&self, scalars: AnyScalars<'_>) -> Result<AnyPoints, Error> {
        self.msm_batch_any(&[scalars])
    }

    /// One sum for each item of `batch`. They share lanes and inversions.
    pub fn msm_batch_any(&self, batch: &[AnyScalars<'_>]) -> Result<AnyPoints, Error> {
        let mut sums = Vec::with_capacity(batch.len() * self.layout().spec().point_words() / 2 * 3);
        self.stored.run_any(&self.settings, batch.len(), &|index| batch[index], None, &mut |sum| {
            sums.extend_from_slice(sum)
        })?;
        Ok(AnyPoints::from_jacobians(self.curve(), &sums))
    }

    /// [`multiples`](Table::multiples) of any [`AnyScalars`]. Their own places play no part. Secret ones are an
    /// error, since this call has no levels.
    pub fn multiples_any(&self, base: usize, scalars: AnyScalars<'_>) -> Result<AnyPoints, Error> {
        let (spec, mut words) = (self.layout().spec(), Vec::new());
        if scalars.secrecy.is_some() {
            return Err(Cause::SecretMultiples.into());
        }
        scalars.check(spec)?;
        scalars.with_list(spec, |list| {
            words.reserve_exact(list.len() * spec.point_words());
            self.stored.multiples(&self.settings, base, list, &mut |points| words.extend_from_slice(points))
        })?;
        Ok(AnyPoints::from_words(self.curve(), words))
    }
}

/// One [`Table::msm`] for each pair of a table and its scalars.
///
/// Neighbours with the same layout and settings run as one batch, and so share lanes and inversions.
pub fn msm_many<C: Curve>(msms: &[(&Table<C>, &[C::Scalar])]) -> Result<Vec<C::Point>, Error> {
    let mut sums = Vec::with_capacity(msms.len());
    for alike in msms.chunk_by(|(a, _), (b, _)| a.layout() == b.layout() && a.settings == b.settings) {
        let msm = |index: usize| (alike[index].0, alike[index].1, Place::From(0));
        sums.extend(alike[0].0.batch(alike.len(), &msm)?);
    }
    Ok(sums)
}
