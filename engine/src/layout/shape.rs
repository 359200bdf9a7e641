//! A layout's parameters, validated once.

use core::fmt;

use super::{Method, Spacing};
use crate::point::Spec;

/// The widest window, in bits.
pub const MAX_WINDOW: u32 = 24;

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
    /// The bases that are left out for being the identity.
    pub identities: usize,
}

impl Shape {
    /// A shape with no chunks, Weierstrass entries, and a slot for every base.
    pub fn plain(method: Method, window: u32, rows: u32, glv: bool) -> Self {
        Self { method, window, rows, chunks: 0, glv, edwards: false, identities: 0 }
    }
}

/// The description of a table's entries. It is the same on every machine, and is stored in its file.
#[derive(Clone, Copy)]
pub struct Layout {
    spec: &'static Spec,
    points: usize,
    shape: Shape,
    spacing: Spacing,
    table_bytes: u64,
}

impl Layout {
    /// The layout, or why there is none.
    pub(crate) fn new(spec: &'static Spec, points: usize, shape: Shape) -> Result<Self, &'static str> {
        let Shape { method, window, rows, chunks, glv, edwards, identities } = shape;
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        let pairs = method == Method::Pairs;
        require((1..=MAX_WINDOW).contains(&window), "a window has 1 to 24 bits")?;
        require(!glv || spec.glv.is_some(), "this curve has no GLV endomorphism")?;
        require(!edwards || spec.has_edwards_form, "this curve has no twisted Edwards form")?;
        require(!edwards || method == Method::Bgmw && !glv, "Edwards entries are for bgmw without GLV")?;
        require(pairs == (chunks > 0), "pair sums take chunks of at least 1, and no other method takes any")?;
        let digits = spec.digit_bits(glv).div_ceil(window);
        let spacing = if method == Method::Cosets {
            require(!glv, "cosets take no GLV")?;
            Spacing::of_cosets(&spec.order, window, rows)?
        } else {
            require(
                (1..=digits).contains(&rows),
                "the rows are at least 1, and at most the digits of a scalar",
            )?;
            Spacing::even(window * digits.div_ceil(rows))
        };
        require(method != Method::Bare || rows == 1, "the bases alone are one row")?;
        require(!pairs || rows == digits && !glv, "pair sums need every row, and no GLV")?;
        require(method != Method::Subsets || rows == 1 && !glv, "subset sums are one row, with no GLV")?;
        require(identities <= points, "there are more identities than bases")?;

        let mut layout = Self { spec, points, shape, spacing, table_bytes: 0 };
        let bytes = |entries| entries * layout.entry_bytes() as u128 + layout.presence_bytes() as u128;
        let bytes = layout.count_entries().and_then(|entries| i64::try_from(bytes(entries)).ok());
        layout.table_bytes = bytes.ok_or("the table would be too large")? as u64;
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

    /// The bits in a digit, which a call may change to suit its scalars. For subset sums, the bases
    /// in a chunk.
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

    /// How many of the bases are the identity and have no entries. A table with only a few of them
    /// stores them as any others, and has zero here.
    pub fn identities(&self) -> usize {
        self.shape.identities
    }

    /// The size of all entries, the bases among them.
    pub fn table_bytes(&self) -> u64 {
        self.table_bytes
    }

    pub(crate) fn spec(&self) -> &'static Spec {
        self.spec
    }

    /// The same layout, on another `Spec` of its group.
    pub(crate) fn on(self, spec: &'static Spec) -> Self {
        debug_assert!(spec.is(self.spec));
        Self { spec, ..self }
    }

    pub(crate) fn spacing(&self) -> Spacing {
        self.spacing
    }
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.spec.is(other.spec) && (self.points, self.shape) == (other.points, other.shape)
    }
}

impl Eq for Layout {}

/// The method and its parameters, such as `bgmw, window 13, 10 rows, GLV`.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { method, window, rows, chunks, glv, edwards, identities } = self.shape;
        write!(f, "{method}, window {window}")?;
        match (method, rows) {
            (Method::Bare | Method::Subsets, _) => {}
            (Method::Pairs, _) => write!(f, ", chunks {chunks}")?,
            (_, 1) => write!(f, ", 1 row")?,
            _ => write!(f, ", {rows} rows")?,
        }
        write!(f, "{}{}", if glv { ", GLV" } else { "" }, if edwards { ", Edwards" } else { "" })?;
        if identities > 0 { write!(f, ", {identities} identities left out") } else { Ok(()) }
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({} points of {}: {self})", self.points, self.curve())
    }
}
