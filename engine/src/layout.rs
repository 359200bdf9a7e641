//! Which points a table stores, and in what order.
//!
//! Base i owns the entries from i·rows·multiples on. Among them, entry `row·multiples + m − 1` is
//! m·2^(row·stride)·P. A table of pair sums goes on with the sums of each chunk in turn.

use core::fmt;

use crate::curve::Spec;
use crate::names::named;

/// The widest window, in bits.
pub const MAX_WINDOW: u32 = 24;
/// The most entries that one base may have, or a table of pair sums in all.
const MAX_ENTRIES: u128 = 1 << 31;

/// What a table stores besides the bases. `docs/methods.md` shows which wins where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Nothing: Pippenger's method on the bases alone.
    Bare,
    /// Rows of the bases times powers of two, so that windows share their buckets.
    Bgmw,
    /// Each row times 1, 2 and 3, which leaves two fifths of the buckets.
    Lfg,
    /// All rows, and the sum of every pair of them within a chunk.
    Pairs,
    /// Each row times every digit, so that there are no buckets.
    Lookup,
}

named!(Method, "method", Bare = "bare", Bgmw = "bgmw", Lfg = "lfg", Pairs = "pairs", Lookup = "lookup");

/// The parameters of a layout, not yet validated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub method: Method,
    pub window: u32,
    pub rows: u32,
    /// Zero unless the method is `Pairs`.
    pub chunks: u32,
    pub glv: bool,
    pub edwards: bool,
}

/// The description of a table's entries. It is the same on every machine, and is stored in its file.
#[derive(Clone, Copy)]
pub struct Layout {
    spec: &'static Spec,
    points: usize,
    shape: Shape,
    stride: u32,
    table_bytes: u64,
}

impl Layout {
    /// The layout, or why there is none.
    pub(crate) fn new(spec: &'static Spec, points: usize, shape: Shape) -> Result<Self, &'static str> {
        let Shape { method, window, rows, chunks, glv, edwards } = shape;
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        let pairs = method == Method::Pairs;
        require((1..=MAX_WINDOW).contains(&window), "a window has 1 to 24 bits")?;
        require(!glv || spec.glv.is_some(), "this curve has no GLV endomorphism")?;
        require(!edwards || spec.has_edwards_form, "this curve has no twisted Edwards form")?;
        require(!edwards || method == Method::Bgmw && !glv, "Edwards entries are for bgmw without GLV")?;
        require(pairs == (chunks > 0), "pair sums take chunks of at least 1, and no other method takes any")?;
        let digits = spec.digit_bits(glv).div_ceil(window);
        require((1..=digits).contains(&rows), "the rows are at least 1, and at most the digits of a scalar")?;
        require(method != Method::Bare || rows == 1, "the bases alone are one row")?;
        require(!pairs || rows == digits && !glv, "pair sums need every row, and no GLV")?;

        let mut layout = Self { spec, points, shape, stride: window * digits.div_ceil(rows), table_bytes: 0 };
        let per_base = u128::from(rows) * layout.multiples() as u128;
        let mut entries = points as u128 * per_base;
        let too_large = "the table would be too large";
        require(if pairs { entries } else { per_base } < MAX_ENTRIES, too_large)?;
        if pairs && points > 0 {
            let chunk = layout.chunk_entries() as u128;
            entries += entries / chunk * pairs_among(chunk) + pairs_among(entries % chunk);
            require(entries < MAX_ENTRIES, too_large)?;
        }
        layout.table_bytes =
            i64::try_from(entries * layout.entry_bytes() as u128).map_err(|_| too_large)? as u64;
        Ok(layout)
    }

    /// The name of the group, as in [`Group::NAME`](crate::Group::NAME).
    pub fn curve(&self) -> &'static str {
        self.spec.name
    }

    /// The number of bases.
    pub fn points(&self) -> usize {
        self.points
    }

    /// The method.
    pub fn method(&self) -> Method {
        self.shape.method
    }

    /// The bits in a digit. A call with few digits to sum may use fewer.
    pub fn window(&self) -> u32 {
        self.shape.window
    }

    /// How many powers of two each base is stored at.
    pub fn rows(&self) -> u32 {
        self.shape.rows
    }

    /// For pair sums, the entries in a chunk divided by the number of bases; otherwise zero.
    pub fn chunks(&self) -> u32 {
        self.shape.chunks
    }

    /// Whether scalars are split in halves by the GLV endomorphism, which halves the rows.
    pub fn glv(&self) -> bool {
        self.shape.glv
    }

    /// Whether entries are in twisted Edwards form.
    pub fn edwards(&self) -> bool {
        self.shape.edwards
    }

    /// The size of all entries, the bases among them.
    pub fn table_bytes(&self) -> u64 {
        self.table_bytes
    }

    pub(crate) fn spec(&self) -> &'static Spec {
        self.spec
    }

    /// The bits from one row to the next.
    pub(crate) fn stride(&self) -> u32 {
        self.stride
    }

    /// The entries of a base in each row.
    pub(crate) fn multiples(&self) -> usize {
        match self.method() {
            Method::Bare | Method::Bgmw | Method::Pairs => 1,
            Method::Lfg => 3,
            Method::Lookup => 1 << (self.window() - 1),
        }
    }

    pub(crate) fn entries_per_base(&self) -> usize {
        self.rows() as usize * self.multiples()
    }

    pub(crate) fn entry_bytes(&self) -> usize {
        self.spec.coordinate_bytes * if self.edwards() { 3 } else { 2 }
    }

    /// The entries in a chunk of pair sums, but for the last chunk.
    pub(crate) fn chunk_entries(&self) -> usize {
        self.chunks().min(self.rows()) as usize * self.points
    }

    /// The entries of a chunk, and the entry of its first pair. Its pair i < j is j(j − 1)/2 + i on.
    pub(crate) fn chunk(&self, index: usize) -> (core::ops::Range<usize>, usize) {
        let (singles, length) = (self.points * self.entries_per_base(), self.chunk_entries());
        (
            index * length..singles.min((index + 1) * length),
            singles + index * pairs_among(length as u128) as usize,
        )
    }
}

fn pairs_among(entries: u128) -> u128 {
    entries * entries.saturating_sub(1) / 2
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        (self.curve(), self.points, self.shape) == (other.curve(), other.points, other.shape)
    }
}

impl Eq for Layout {}

/// The method and its parameters, such as `bgmw, window 13, 10 rows, GLV`.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { method, window, rows, chunks, glv, edwards } = self.shape;
        write!(f, "{method}, window {window}")?;
        match (method, rows) {
            (Method::Bare, _) => {}
            (Method::Pairs, _) => write!(f, ", chunks {chunks}")?,
            (_, 1) => write!(f, ", 1 row")?,
            _ => write!(f, ", {rows} rows")?,
        }
        write!(f, "{}{}", if glv { ", GLV" } else { "" }, if edwards { ", Edwards" } else { "" })
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({} points of {}: {self})", self.points, self.curve())
    }
}
