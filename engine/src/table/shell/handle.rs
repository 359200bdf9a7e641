//! The table, and what it tells of itself.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;
use std::sync::Arc;

use fixbase_arith::Kernel;

use super::budget::Budget;
use super::builder::Builder;
use crate::execute::Settings;
use crate::layout::Layout;
use crate::support::error::{Cause, CurveName, Error};
use crate::support::machine;
use crate::table::erased::{AnyCurve, AnyPoints, Stored};
use crate::table::file::format::Shard;
use crate::table::typed::Curve;

/// Precomputed multiples of a list of bases, ready for any number of MSMs.
///
/// A call takes `&self`, so one table serves many threads at once. With the `rayon` feature, each
/// call also spreads over the caller's current pool. See the [crate's first page](crate) for an example.
pub struct Table<C> {
    pub(crate) stored: Arc<Stored>,
    pub(crate) settings: Settings,
    curve: PhantomData<C>,
}

/// A table whose curve is chosen at run time. Its bases, scalars and sums pass as bytes.
///
/// ```
/// use fixbase::{AnyCurve, AnyPoints, AnyScalars, AnyTable, Budget, Encoding};
///
/// let curve: AnyCurve = "bls12-381-g2".parse()?;
/// let bytes = curve.generator().encode(Encoding::Coordinates).repeat(3);
/// let bases = AnyPoints::decode(curve, Encoding::Coordinates, &bytes)?;
/// let table: AnyTable = curve.builder(Budget::table_bytes(1 << 20)).build_any(&bases)?;
///
/// let sum = table.msm_any(AnyScalars::small(&[5_i8, -4]).at(1))?;
/// assert_eq!(sum, curve.generator());
/// assert_eq!(sum.encode(Encoding::Compressed).len(), 96);
/// # Ok::<(), fixbase::Error>(())
/// ```
pub type AnyTable = Table<AnyCurve>;

impl<C: Curve> Table<C> {
    /// Starts to plan or build a table with options.
    pub fn builder(budget: Budget) -> Builder<C> {
        Builder::new(C::compiled(), budget)
    }
}

impl<C> Table<C> {
    pub(crate) fn new(stored: Stored, settings: Settings) -> Self {
        Self { stored: stored.into(), settings, curve: PhantomData }
    }

    pub(crate) fn cast<D>(&self) -> Table<D> {
        Table { stored: self.stored.clone(), settings: self.settings, curve: PhantomData }
    }

    /// The same table with its curve known at run time only. The two share their entries.
    pub fn to_any(&self) -> AnyTable {
        self.cast()
    }

    /// The same table on the types of `D`. The two share their entries. It is an error if `D` is
    /// another group.
    pub fn to_typed<D: Curve>(&self) -> Result<Table<D>, Error> {
        let other = Cause::OtherCurve { found: CurveName::of(self.curve().name()), expected: D::NAME };
        if self.curve() == D::compiled() { Ok(self.cast()) } else { Err(other.into()) }
    }

    /// The group.
    pub fn curve(&self) -> AnyCurve {
        self.stored.curve
    }

    /// What the table stores.
    pub fn layout(&self) -> &Layout {
        &self.stored.layout
    }

    /// The number of bases.
    pub fn points(&self) -> usize {
        self.layout().points()
    }

    /// The size of all entries, the bases among them.
    pub fn table_bytes(&self) -> u64 {
        self.layout().table_bytes()
    }

    /// A range of the bases, as the entries hold them. One past the end is an error.
    pub fn bases(&self, range: Range<usize>) -> Result<AnyPoints, Error> {
        self.stored.guarded(|| self.stored.bases(range))
    }

    /// All that follows the header in the table's file, as `docs/format.md` specifies it.
    pub fn entries(&self) -> Result<&[u8], Error> {
        self.stored.guarded(|| Ok(self.stored.storage.body()))
    }

    /// The numbers of a base's entries, the first of which is the base itself. A subset's sum counts as its last
    /// base's, and a pair's as nobody's. An identity that is left out has none, and nor has a base past the end.
    pub fn entries_of(&self, base: usize) -> Result<Range<usize>, Error> {
        let layout = self.layout();
        self.stored.guarded(|| {
            let slots = match self.stored.parts().1 {
                _ if base >= layout.points() => layout.slots()..layout.slots(),
                Some(presence) if presence.packed => {
                    presence.slot(base)..presence.slot(base) + usize::from(presence.has(base))
                }
                _ => base..base + 1,
            };
            Ok(layout.first_entry(slots.start)..layout.first_entry(slots.end))
        })
    }

    /// The kernel that calls run on.
    pub fn kernel(&self) -> Kernel {
        self.settings.kernel
    }

    /// The BLAKE3 digest of the compressed bases, end to end.
    ///
    /// For a table from a file it is what the header claims. That catches a mix-up of files; to rule
    /// out a relabelled one, compare the [`bases`](Self::bases) themselves.
    pub fn bases_digest(&self) -> [u8; 32] {
        *self.stored.bases_digest.get_or_init(|| self.stored.digest())
    }

    /// Set if the table holds one slice of a longer list of bases.
    pub fn shard(&self) -> Option<Shard> {
        self.stored.shard
    }

    /// Runs calls on `kernel`. It is an error if this CPU cannot.
    pub fn with_kernel(mut self, kernel: Kernel) -> Result<Self, Error> {
        self.settings.kernel = machine::available(kernel)?;
        Ok(self)
    }

    /// Limits the scratch of each call, as [`Budget::with_scratch_bytes`] does. A file does not
    /// record the limit, so a table that is opened starts with the default.
    pub fn with_scratch_bytes(mut self, bytes: u64) -> Result<Self, Error> {
        self.settings.scratch = bytes;
        self.settings.check_scratch(self.layout())?;
        Ok(self)
    }

    /// Runs calls as on a table that `builder` has built: on its kernel, scratch and threads.
    pub fn with_settings_of(mut self, builder: &Builder<C>) -> Result<Self, Error> {
        self.settings = builder.settings;
        self.with_kernel(builder.settings.kernel)?.with_scratch_bytes(builder.settings.scratch)
    }

    /// Keeps every call on the calling thread.
    #[must_use]
    pub fn single_threaded(mut self) -> Self {
        self.settings.parallel = false;
        self
    }
}

impl<C> fmt::Debug for Table<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("layout", self.layout())
            .field("kernel", &self.kernel())
            .finish_non_exhaustive()
    }
}
