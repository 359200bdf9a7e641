//! Building a table in memory.

use core::ops::Range;

use super::budget::Budget;
use super::builder::Builder;
use super::handle::Table;
use crate::layout::{Layout, Method, Shape};
use crate::plan::Forced;
use crate::precompute::Precompute;
use crate::scalar::Presence;
use crate::support::error::{Cause, Error};
use crate::support::{machine, threads};
use crate::table::erased::{AnyCurve, AnyPoints, Stored, is_zero};
use crate::table::file::storage::Storage;
use crate::table::typed::Curve;

/// Bases in any form that a caller holds them in.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub len: usize,
    pub is_projective: bool,
    /// Appends the words of a base, by its number.
    pub read: &'a (dyn Fn(usize, &mut Vec<u64>) + Sync),
}

impl Source<'_> {
    /// The source of a library's bases, for the length of a call to `take`.
    pub fn of_bases<C: Curve, T>(bases: &[C::Affine], take: impl FnOnce(Source<'_>) -> T) -> T {
        let read = |index: usize, words: &mut Vec<u64>| {
            words.extend_from_slice(bytemuck::cast_slice(&[C::import_base(&bases[index])]))
        };
        take(Source { len: bases.len(), is_projective: false, read: &read })
    }

    /// The same for bases in projective form.
    pub fn of_points<C: Curve, T>(points: &[C::Point], take: impl FnOnce(Source<'_>) -> T) -> T {
        let read = |index: usize, words: &mut Vec<u64>| {
            words.extend_from_slice(bytemuck::cast_slice(&[C::import_point(&points[index])]))
        };
        take(Source { len: points.len(), is_projective: true, read: &read })
    }
}

impl<C: Curve> Table<C> {
    /// Checks `bases`, and builds the fastest table for them that fits `budget`.
    pub fn build(bases: &[C::Affine], budget: Budget) -> Result<Self, Error> {
        Self::builder(budget).build(bases)
    }
}

impl<C: Curve> Builder<C> {
    /// Builds the table of `bases`.
    pub fn build(&self, bases: &[C::Affine]) -> Result<Table<C>, Error> {
        Source::of_bases::<C, _>(bases, |source| self.build_from(source))
    }

    /// Builds the table of bases in projective form.
    pub fn build_projective(&self, bases: &[C::Point]) -> Result<Table<C>, Error> {
        Source::of_points::<C, _>(bases, |source| self.build_from(source))
    }

    /// One MSM on bases that will not be used again. It holds a copy of them and no other table.
    ///
    /// On a curve with a cofactor, checking the bases takes at least as long as the MSM, so call
    /// [`trust_bases`](Self::trust_bases) if they have been checked before.
    pub fn msm(&self, bases: &[C::Affine], scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        let too_many = Cause::TooManyScalars { scalars: scalars.len(), bases: bases.len() };
        let bases = bases.get(..scalars.len()).ok_or(too_many)?;
        Source::of_bases::<C, _>(bases, |source| self.build_bare(source))?.msm(scalars)
    }
}

impl<C> Builder<C> {
    /// Builds the table of bases from no library. It is an error if they are of another group.
    pub fn build_any(&self, bases: &AnyPoints) -> Result<Table<C>, Error> {
        let (all, length) = (bases.expect(self.curve())?, self.curve().spec.point_words());
        let read =
            |index: usize, words: &mut Vec<u64>| words.extend_from_slice(&all[index * length..][..length]);
        self.build_from(Source { len: bases.len(), is_projective: false, read: &read })
    }

    fn build_from(&self, source: Source<'_>) -> Result<Table<C>, Error> {
        Ok(Table::new(self.to_any().plan_and_fill(source)?, self.settings))
    }

    /// The table of the bases alone, for one call. That call weighs every window itself.
    fn build_bare(&self, source: Source<'_>) -> Result<Table<C>, Error> {
        if self.forced != Forced::default() {
            return self
                .cast::<C>()
                .with_budget(Budget::table_bytes(0).with_scratch_bytes(self.settings.scratch))
                .method(Method::Bare)
                .build_from(source);
        }
        self.build_unplanned(source, self.curve().spec.glv.is_some())
    }

    /// [`build_bare`](Self::build_bare) with no regard to what is forced.
    pub(crate) fn build_unplanned(&self, source: Source<'_>, glv: bool) -> Result<Table<C>, Error> {
        let layout = Layout::new(self.curve().spec, source.len, Shape::plain(Method::Bare, 4, 1, glv))
            .map_err(Cause::Options)?;
        self.settings.check_scratch(&layout)?;
        Ok(Table::new(self.to_any().fill(layout, source, &|slot| slot, &[])?, self.settings))
    }

    pub(crate) fn precompute<'a>(&self, layout: &'a Layout) -> Result<Precompute<'a>, Error> {
        let (kernel, threads) =
            (machine::available(self.settings.kernel)?, threads::available(self.settings.parallel));
        Ok(Precompute { layout, kernel, check_bases: self.check_bases, threads })
    }
}

impl Builder<AnyCurve> {
    fn plan_and_fill(self, source: Source<'_>) -> Result<Stored, Error> {
        let (mut stretches, mut words) = (Vec::new(), Vec::new());
        let skipped = if source.is_projective { self.curve().spec.point_words() } else { 0 };
        for base in 0..source.len {
            words.clear();
            (source.read)(base, &mut words);
            Presence::push(&mut stretches, base, !is_zero(&words[skipped..]));
        }
        let identities = source.len - Presence::count(&stretches);
        let layout = *self.clone().identities(identities).plan(source.len)?.chosen().layout();
        if layout.identities() > 0 {
            let presence = Presence { stretches: &stretches, packed: true };
            let present: Vec<_> = (0..source.len).filter(|&base| presence.has(base)).collect();
            return self.fill(layout, source, &|slot| present[slot], stretches.as_flattened());
        }
        let mut stored = self.fill(layout, source, &|slot| slot, &[])?;
        if Forced::are_many(identities, source.len) {
            stored.scan();
        }
        Ok(stored)
    }

    /// `base_of` gives the base in each slot, and `presence` is what follows the entries.
    fn fill(
        &self,
        layout: Layout,
        source: Source<'_>,
        base_of: &(dyn Fn(usize) -> usize + Sync),
        presence: &[u64],
    ) -> Result<Stored, Error> {
        let (how, AnyCurve { spec, engine }) = (self.precompute(&layout)?, self.curve());
        let bases = |slots: Range<usize>| {
            let mut words = Vec::with_capacity(
                slots.len() * spec.point_words() / 2 * (2 + usize::from(source.is_projective)),
            );
            slots.for_each(|slot| (source.read)(base_of(slot), &mut words));
            if source.is_projective { engine.normalize(how.kernel, &words) } else { words }
        };
        let storage = Storage::filled(layout.table_bytes(), |body| {
            let (entries, rest) = body.split_at_mut(body.len() - presence.len());
            rest.copy_from_slice(presence);
            engine
                .precompute(&how, layout.slots(), &bases, entries)
                .map_err(|(slot, flaw)| spec.refuse((base_of(slot), flaw)))?;
            if layout.method() == Method::Pairs {
                engine.fill_pairs(&layout, how.kernel, entries);
            }
            Ok(())
        })?;
        Ok(Stored::new(self.curve(), layout, storage))
    }
}
