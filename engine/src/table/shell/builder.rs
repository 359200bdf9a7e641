//! The options of a table, and planning with them.

use core::marker::PhantomData;

use fixbase_arith::{Kernel, in_default_state};

use super::budget::Budget;
use crate::cost::Workload;
use crate::execute::{Pin, Settings};
use crate::layout::{Layout, Method};
use crate::plan::{Forced, Plan};
use crate::support::error::Error;
use crate::table::erased::AnyCurve;

/// Options for a [`Table`](crate::Table). Whatever is left unset is planned.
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
    curve: AnyCurve,
    budget: Budget,
    pub(crate) settings: Settings,
    pub(crate) forced: Forced,
    hints: Hints,
    pub(crate) check_bases: bool,
    types: PhantomData<C>,
}

/// What the user expects of the bases and the calls.
#[derive(Clone, Copy, Debug, Default)]
struct Hints {
    scalar_bits: Option<u32>,
    batch_size: Option<usize>,
    split: Option<usize>,
    identities: usize,
}

impl AnyCurve {
    /// Starts to plan or build a table on this group.
    pub fn builder(self, budget: Budget) -> Builder<Self> {
        Builder::new(self, budget)
    }
}

impl<C> Builder<C> {
    pub(crate) fn new(curve: AnyCurve, budget: Budget) -> Self {
        let (settings, forced, hints) =
            (Settings::new(budget.scratch_limit()), Forced::default(), Hints::default());
        Self { curve, budget, settings, forced, hints, check_bases: true, types: PhantomData }
    }

    pub(crate) fn cast<D>(&self) -> Builder<D> {
        let Self { curve, budget, settings, forced, hints, check_bases, .. } = *self;
        Builder { curve, budget, settings, forced, hints, check_bases, types: PhantomData }
    }

    /// The same options, with the curve known at run time only.
    pub fn to_any(&self) -> Builder<AnyCurve> {
        self.cast()
    }

    /// The group.
    pub fn curve(&self) -> AnyCurve {
        self.curve
    }

    /// The budget.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// The hint that [`scalar_bits`](Self::scalar_bits) gave.
    pub fn hinted_scalar_bits(&self) -> Option<u32> {
        self.hints.scalar_bits
    }

    /// Replaces the budget, such as by a share from [`Budget::divide`].
    pub fn with_budget(mut self, budget: Budget) -> Self {
        (self.budget, self.settings.scratch) = (budget, budget.scratch_limit());
        self
    }

    /// Forces the method.
    pub fn method(mut self, method: Method) -> Self {
        self.forced.method = Some(method);
        self
    }

    /// Forces the bits in a digit, from 1 to 24. The table that is built then keeps to this window
    /// in every call, where it would otherwise suit it to the call. For subset sums it is the bases
    /// in a chunk.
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
        (self.forced.glv, self.settings.pins_glv) = (Some(glv), true);
        self
    }

    /// Forces twisted Edwards entries on or off. Only BLS12-377 has them.
    pub fn edwards(mut self, edwards: bool) -> Self {
        self.forced.edwards = Some(edwards);
        self
    }

    /// Forces the method and all the parameters of `layout`, for any number of bases. As with
    /// [`window`](Self::window), every call then keeps to its window.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.forced = Forced {
            method: Some(layout.method()),
            window: Some(layout.window()),
            rows: Some(layout.rows()),
            chunks: Some(layout.chunks()),
            glv: Some(layout.glv()),
            edwards: Some(layout.edwards()),
            packed: Some(layout.identities() > 0),
        };
        self.hints.identities = layout.identities();
        self.window(layout.window()).glv(layout.glv())
    }

    /// Takes `layout` as if the planner had chosen it: unlike [`layout`](Self::layout), calls stay free to
    /// suit their window to their scalars, and the bases decide whether identities are left out.
    pub fn planned(self, layout: Layout) -> Self {
        let (settings, packed) = (self.settings, self.forced.packed);
        let builder = self.layout(layout);
        Self { settings, forced: Forced { packed, ..builder.forced }, ..builder }
    }

    /// Plans for, builds on and runs on `kernel`, instead of the fastest that this CPU has.
    /// Planning alone works for any kernel on any CPU.
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.settings.kernel = kernel;
        self
    }

    /// A hint that scalars have at most this many bits. The table still takes any scalar.
    /// For a few bits the planner weighs [subset sums](Method::Subsets) too.
    pub fn scalar_bits(mut self, bits: u32) -> Self {
        self.hints.scalar_bits = Some(bits.clamp(1, 1 << 16));
        self
    }

    /// A hint that calls are batches of this many MSMs.
    pub fn batch_size(mut self, msms: usize) -> Self {
        self.hints.batch_size = Some(msms.max(1));
        self
    }

    /// A hint that calls go to [`Table::msm_split`](crate::Table::msm_split), with this many bases in each MSM.
    pub fn split(mut self, bases_per_msm: usize) -> Self {
        self.hints.split = Some(bases_per_msm.max(1));
        self
    }

    /// Tells [`plan`](Self::plan) how many of the bases are the identity. If they are many, they take
    /// no entries. Building counts them itself.
    pub fn identities(mut self, count: usize) -> Self {
        self.hints.identities = count;
        self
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

    /// Chooses the layout for `points` bases, and builds nothing.
    ///
    /// The same options and kernel give the same plan on machines of one maker. A table is chosen past
    /// three quarters of the machine's memory only if it is the smallest, or its window, rows or chunks
    /// are forced.
    pub fn plan(&self, points: usize) -> Result<Plan, Error> {
        self.to_any().search(points)
    }
}

impl Builder<AnyCurve> {
    fn search(&self, points: usize) -> Result<Plan, Error> {
        let identities = self.forced.left_out(self.hints.identities.min(points), points);
        let layouts = self.forced.layouts(self.curve.spec, points, identities, self.hints.scalar_bits)?;
        in_default_state(|| {
            let workload = self.workload(&layouts[0]);
            Plan::search(
                layouts,
                self.budget.table_limit(),
                self.forced.sets_size(),
                &self.settings,
                &workload,
            )
        })
    }

    /// The call that the hints describe.
    pub(crate) fn workload(&self, layout: &Layout) -> Workload {
        let (Hints { scalar_bits, batch_size, split, .. }, slots) = (self.hints, layout.slots());
        let runs = split.map_or(1, |split| layout.points().div_ceil(split).max(1));
        let jobs = batch_size.unwrap_or(1).saturating_mul(runs).min(1 << 24);
        Workload::uniform(self.curve.spec, jobs, slots.div_ceil(runs).max(1), scalar_bits)
    }
}
