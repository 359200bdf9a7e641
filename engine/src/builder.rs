//! Planning and building a table, with options.

use core::marker::PhantomData;

use crate::budget::Budget;
use crate::curve::{Coordinate, Curve};
use crate::engine::Bases;
use crate::error::{Cause, Error};
use crate::kernel::Kernel;
use crate::layout::{Layout, Method};
use crate::plan::{Forced, Pin, Plan, Settings, Workload};
use crate::precompute::Precompute;
use crate::storage::Storage;
use crate::table::Table;
use crate::threads;

/// Options for a [`Table`]. Whatever is left unset is planned.
///
/// ```
/// use fixbase::{Budget, Method, Table, bls12_381::G1};
///
/// let builder = Table::<G1>::builder(Budget::table_bytes(4 << 20));
/// let plan = builder.method(Method::Pairs).window(4).chunks(64).plan(4)?;
/// assert_eq!(plan.chosen().layout().table_bytes(), 3_158_016);
/// # Ok::<(), fixbase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder<C> {
    pub(crate) budget: Budget,
    pub(crate) settings: Settings,
    forced: Forced,
    pub(crate) scalar_bits: Option<u32>,
    batch_size: usize,
    split: Option<usize>,
    check_bases: bool,
    curve: PhantomData<C>,
}

impl<C: Curve> Builder<C> {
    pub(crate) fn new(budget: Budget) -> Self {
        Self {
            budget,
            settings: Settings::new(budget.scratch_limit()),
            forced: Forced::default(),
            scalar_bits: None,
            batch_size: 1,
            split: None,
            check_bases: true,
            curve: PhantomData,
        }
    }

    /// Forces the method.
    pub fn method(mut self, method: Method) -> Self {
        self.forced.method = Some(method);
        self
    }

    /// Forces the bits in a digit, from 1 to 24. The table that is built then keeps to this window
    /// in every call, where it would otherwise narrow it for a call with few digits.
    pub fn window(mut self, bits: u32) -> Self {
        (self.forced.window, self.settings.pin) = (Some(bits), Pin::Window);
        self
    }

    /// Forces the number of powers of two that each base is stored at.
    pub fn rows(mut self, rows: u32) -> Self {
        self.forced.rows = Some(rows);
        self
    }

    /// Forces pair sums, in chunks of `chunks` times as many entries as there are bases.
    pub fn chunks(mut self, chunks: u32) -> Self {
        self.forced.chunks = Some(chunks);
        self
    }

    /// Forces the GLV split on or off.
    pub fn glv(mut self, glv: bool) -> Self {
        self.forced.glv = Some(glv);
        self
    }

    /// Forces twisted Edwards entries on or off. Only BLS12-377 has them.
    pub fn edwards(mut self, edwards: bool) -> Self {
        self.forced.edwards = Some(edwards);
        self
    }

    /// Forces the method and all the parameters of `layout`, for any number of bases.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.forced = Forced {
            method: Some(layout.method()),
            window: Some(layout.window()),
            rows: Some(layout.rows()),
            chunks: Some(layout.chunks()),
            glv: Some(layout.glv()),
            edwards: Some(layout.edwards()),
        };
        self
    }

    /// Plans for, builds on and runs on `kernel`, instead of the fastest that this CPU has.
    /// Planning alone works for any kernel on any CPU.
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.settings.kernel = kernel;
        self
    }

    /// A hint that scalars have at most this many bits. The table still takes any scalar.
    pub fn scalar_bits(self, bits: u32) -> Self {
        Self { scalar_bits: Some(bits.clamp(1, 1 << 16)), ..self }
    }

    /// A hint that calls are batches of this many MSMs.
    pub fn batch_size(self, msms: usize) -> Self {
        Self { batch_size: msms.max(1), ..self }
    }

    /// A hint that calls go to [`Table::msm_split`], with this many bases in each MSM.
    pub fn split(self, bases_per_msm: usize) -> Self {
        Self { split: Some(bases_per_msm.max(1)), ..self }
    }

    /// Keeps building, and every call on the table, on the calling thread. The plan is the same.
    pub fn single_threaded(mut self) -> Self {
        self.settings.parallel = false;
        self
    }

    /// Skips the checks that bases are on the curve and in the prime-order subgroup. If one is
    /// not, sums are wrong with no error.
    pub fn trust_bases(self) -> Self {
        Self { check_bases: false, ..self }
    }

    /// Chooses the layout for `points` bases, and builds nothing. The same options and kernel
    /// always give the same plan.
    pub fn plan(&self, points: usize) -> Result<Plan, Error> {
        let (spec, limit) = (C::Coordinate::SPEC, self.budget.table_limit());
        Plan::search(spec, points, limit, &self.forced, &self.settings, &self.workload(points))
    }

    /// Builds the table of `bases`.
    pub fn build(&self, bases: &[C::Affine]) -> Result<Table<C>, Error> {
        self.build_from(Bases::Affine(bases))
    }

    /// Builds the table of bases in projective form.
    pub fn build_projective(&self, bases: &[C::Point]) -> Result<Table<C>, Error> {
        self.build_from(Bases::Projective(bases))
    }

    /// One MSM on bases that will not be used again. It holds a copy of them and no other table.
    ///
    /// Checking the bases takes several times as long as the MSM, so call
    /// [`trust_bases`](Self::trust_bases) if they have been checked before.
    pub fn msm(&self, bases: &[C::Affine], scalars: &[C::Scalar]) -> Result<C::Point, Error> {
        let too_many = Cause::TooManyScalars { scalars: scalars.len(), bases: bases.len() };
        let bare = Self { budget: Budget::table_bytes(0), ..self.clone() }.method(Method::Bare);
        bare.build(bases.get(..scalars.len()).ok_or(too_many)?)?.msm(scalars)
    }

    pub(crate) fn workload(&self, points: usize) -> Workload {
        let scalars = self.split.unwrap_or(points).min(points).max(1);
        let jobs = self.batch_size.saturating_mul(points.div_ceil(scalars)).clamp(1, 1 << 24);
        Workload::uniform(C::Coordinate::SPEC, jobs, scalars, self.scalar_bits)
    }

    pub(crate) fn precompute<'a>(&self, layout: &'a Layout) -> Result<Precompute<'a>, Error> {
        let (kernel, threads) = (self.settings.kernel.checked()?, threads::available(self.settings.parallel));
        Ok(Precompute { layout, kernel, check_bases: self.check_bases, threads })
    }

    fn build_from(&self, bases: Bases<'_, C>) -> Result<Table<C>, Error> {
        let layout = *self.plan(bases.len())?.chosen().layout();
        let how = self.precompute(&layout)?;
        let storage =
            Storage::filled(layout.table_bytes(), |out| C::engine().precompute(&how, 0, bases, out))?;
        Ok(Table::new(layout, storage, self.settings))
    }
}
