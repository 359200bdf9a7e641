//! The methods, by name.

use crate::support::names::named;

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
    /// The sum of every subset of each few bases, so that as many bits cost one addition. The window
    /// is how many.
    Subsets,
    /// Each row times a power of two of odd multipliers, so that a digit takes more bits than the window
    /// on no more buckets. Fewer rows take more multipliers.
    Cosets,
}

named!(
    Method,
    "method",
    Bare = "bare",
    Bgmw = "bgmw",
    Lfg = "lfg",
    Pairs = "pairs",
    Lookup = "lookup",
    Subsets = "subsets",
    Cosets = "cosets"
);
