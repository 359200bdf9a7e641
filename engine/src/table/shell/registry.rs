//! Tables that are found by their bases.

use core::fmt;
use core::ops::Range;
use std::collections::HashMap;

use fixbase_arith::words;

use super::budget::Budget;
use super::build::Source;
use super::handle::Table;
use crate::precompute::BLOCK_BASES;
use crate::scalar::{BLOCK, Kinds, List, Order, Place, Scalar, Signed};
use crate::support::bits;
use crate::support::error::{Cause, Error, Flaw};
use crate::table::erased::is_zero;
use crate::table::typed::Curve;

/// Tables for a library that passes bases and scalars on every call, and keeps no state of ours.
///
/// A call compares each of its bases with the tables', exactly and by content, so copies and any runs
/// or selections of a table's bases are all recognised. Besides its tables, it holds about 40 bytes for each base.
///
/// A point that no table has must be on the curve. It need not be in the subgroup, whose test takes longer
/// than the sum: it is multiplied by its scalar as a plain integer, with no shortcut that holds only there.
/// Where the cofactor is even, as on BLS12-377, a point outside the subgroup is an error.
///
/// ```
/// use fixbase::{Budget, Registry, Table, bls12_381::G1};
///
/// # let generator = Table::<G1>::build(&[unsafe { *blst::blst_p1_affine_generator() }], Budget::table_bytes(0))?;
/// # let scalars: Vec<_> = (1..=200).map(|i| blst::blst_fr { l: [i, 0, 0, 0] }).collect();
/// # let bases = generator.multiples(0, &scalars)?;
/// let table = Table::<G1>::build(&bases, Budget::table_bytes(1 << 20))?;
/// let expected = table.msm_at(100, &scalars[..64])?;
///
/// let mut registry = Registry::new();
/// registry.insert(table);
/// assert_eq!(registry.msm(&bases[100..164], &scalars[..64])?, expected);
/// # Ok::<(), fixbase::Error>(())
/// ```
pub struct Registry<C> {
    tables: Vec<Table<C>>,
    /// The first known base with each fingerprint.
    known: HashMap<u64, Known>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Known {
    table: usize,
    base: usize,
}

/// Some bases of a call, from `start` up to the next run, that follow each other in one table or are in none.
struct Run {
    start: usize,
    first: Option<Known>,
}

/// Scalars that are worked out whenever they are read, so that no copy of them is left in memory.
struct Derived<'a> {
    len: usize,
    scalar: &'a (dyn Fn(usize) -> Signed + Sync),
}

impl List for Derived<'_> {
    fn len(&self) -> usize {
        self.len
    }

    fn is_converted(&self) -> bool {
        true
    }

    fn kinds(&self, block: Range<usize>) -> Kinds {
        let mut scalars = [Signed::default(); BLOCK];
        scalars.iter_mut().zip(block.clone()).for_each(|(scalar, index)| *scalar = (self.scalar)(index));
        Scalar::kinds(&scalars[..block.len()])
    }

    fn read(&self, _: &Order, start: usize, places: u64, out: &mut [Signed; BLOCK]) {
        bits::places(places).for_each(|place| out[place] = (self.scalar)(start + place));
    }
}

fn fingerprint(point: &[u64]) -> u64 {
    point[0] ^ point[point.len() / 2].rotate_left(32)
}

impl<C: Curve> Registry<C> {
    /// A registry with no tables.
    pub fn new() -> Self {
        Self { tables: Vec::new(), known: HashMap::new() }
    }

    /// Adds a table. Calls on its bases use its kernel, scratch and threads; calls on unknown bases use
    /// those of the first table.
    pub fn insert(&mut self, table: Table<C>) {
        let mut known = Known { table: self.tables.len(), base: 0 };
        // A table whose file has changed is not read. Every call will say so.
        for block in table.entries().into_iter().flat_map(|_| table.stored.blocks()) {
            for point in block.each() {
                if !is_zero(point) {
                    self.known.entry(fingerprint(point)).or_insert(known);
                }
                known.base += 1;
            }
        }
        self.tables.push(table);
    }

    /// The sum of `scalars[i] · bases[i]`. Lists of unequal length are an error.
    pub fn msm(&self, bases: &[C::Affine], scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        Source::of_bases::<C, _>(bases, |source| self.msm_from(source, scalars))
    }

    /// [`msm`](Self::msm) on bases in projective form.
    pub fn msm_projective(&self, bases: &[C::Point], scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        Source::of_points::<C, _>(bases, |source| self.msm_from(source, scalars))
    }

    fn msm_from(&self, source: Source<'_>, scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        if source.len != scalars.len() {
            return Err(
                Cause::UnequalLists { scalars: scalars.len(), count: source.len, what: "bases" }.into()
            );
        }
        self.tables.iter().try_for_each(|table| table.stored.storage.check_unchanged())?;
        let runs = self.runs(source);
        if let [Run { first: Some(Known { table, base }), .. }] = runs[..] {
            return self.tables[table].msm_at(base, scalars);
        }
        // For each table, and last for none: the places in the call, and the bases in the table.
        let mut shares = vec![(Vec::new(), Vec::new()); self.tables.len() + 1];
        let ends = runs.iter().skip(1).map(|run| run.start).chain([source.len]);
        for (&Run { start, first }, end) in runs.iter().zip(ends) {
            let (places, bases) = &mut shares[first.map_or(self.tables.len(), |known| known.table)];
            places.extend(start..end);
            bases.extend(first.into_iter().flat_map(|Known { base, .. }| base..base + end - start));
        }
        let order = &C::compiled().spec.order;
        let mut sums = vec![self.sum_unknown(source, scalars, &shares[self.tables.len()].0)?];
        for (table, (places, bases)) in
            self.tables.iter().zip(&shares).filter(|(_, share)| !share.0.is_empty())
        {
            let list = Derived {
                len: places.len(),
                scalar: &|index| C::import_scalar(&scalars[places[index]], order),
            };
            sums.push(table.one(&list, Place::Listed(bases), None)?);
        }
        Ok(C::sum(&sums))
    }

    /// The sum of the terms at `places`, whose points nobody has checked.
    fn sum_unknown(
        &self,
        source: Source<'_>,
        scalars: &[C::Scalar],
        places: &[usize],
    ) -> Result<C::Point, Error> {
        let (curve, mut builder) = (C::compiled(), Table::<C>::builder(Budget::table_bytes(0)).trust_bases());
        if let Some(Table { settings, .. }) = self.tables.first() {
            let own = &mut builder.settings;
            (own.kernel, own.scratch, own.parallel) = (settings.kernel, settings.scratch, settings.parallel);
        }
        // The executors would take a point of order 2 for the identity.
        let (spec, tests_subgroup) = (curve.spec, curve.spec.even_cofactor);
        let may_be_outside = curve.has_cofactor() && !tests_subgroup;
        builder.settings.pins_glv = may_be_outside;
        let unknown =
            Source { len: places.len(), read: &|index, words| (source.read)(places[index], words), ..source };
        let table = builder.build_unplanned(unknown, spec.glv.is_some() && !may_be_outside)?;

        let points = table.stored.parts().0;
        let checked =
            match points.chunks(spec.point_words()).position(|point| !curve.engine.is_on_curve(point)) {
                Some(index) => Err((index, Flaw::OffCurve)),
                None if tests_subgroup => curve.engine.check(table.kernel(), points),
                None => Ok(()),
            };
        checked.map_err(|(index, flaw)| spec.refuse((places[index], flaw)))?;

        let sum = |scalar: &(dyn Fn(Signed) -> Signed + Sync)| {
            let scalar = &|index: usize| scalar(C::import_scalar(&scalars[places[index]], &spec.order));
            table.one(&Derived { len: places.len(), scalar }, Place::From(0), None)
        };
        if !may_be_outside {
            return sum(&|scalar| scalar);
        }
        // Executors take magnitudes up to r/2, and k − r will not do for k here. So k is 2·⌊k/2⌋ + k mod 2.
        let integer = |scalar: Signed| spec.order.residue(&scalar);
        let halves = sum(&|scalar| Signed { magnitude: words::halve(&integer(scalar)), negative: false })?;
        let odd = sum(&|scalar| if integer(scalar)[0] % 2 == 1 { Signed::ONE } else { Signed::default() })?;
        Ok(C::sum(&[halves, halves, odd]))
    }

    /// Follows a run for as long as it lasts, and looks a base up only where it ends.
    fn runs(&self, source: Source<'_>) -> Vec<Run> {
        let Some((curve, kernel)) = self.tables.first().map(|table| (table.curve(), table.kernel())) else {
            return vec![Run { start: 0, first: None }];
        };
        let (mut runs, mut words, mut next) = (Vec::new(), Vec::new(), None::<Known>);
        for first in (0..source.len).step_by(BLOCK_BASES) {
            words.clear();
            (first..source.len.min(first + BLOCK_BASES)).for_each(|index| (source.read)(index, &mut words));
            if source.is_projective {
                words = curve.engine.normalize(kernel, &words);
            }
            for (start, point) in (first..).zip(words.chunks(curve.spec.point_words())) {
                let is_this = |known: &Known| self.tables[known.table].stored.has_base(known.base, point);
                let found = next
                    .filter(is_this)
                    .or_else(|| self.known.get(&fingerprint(point)).copied().filter(is_this));
                if found != next || start == 0 {
                    runs.push(Run { start, first: found });
                }
                next = found.map(|known| Known { base: known.base + 1, ..known });
            }
        }
        runs
    }
}

impl<C: Curve> Default for Registry<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C> fmt::Debug for Registry<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").field("tables", &self.tables).finish_non_exhaustive()
    }
}
