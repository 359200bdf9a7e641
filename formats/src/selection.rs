//! Which points of a file a user asks for.

use fixbase::Kernel;

use crate::named::named;

named! {
    /// The two forms of a KZG setup.
    Basis, "choices of basis" {
        /// The Lagrange points, in some [`Order`]. They commit to evaluations.
        Lagrange = "lagrange",
        /// The powers of the secret. They commit to coefficients.
        Monomial = "monomial",
    }
}

named! {
    /// The order of Lagrange points, or of section h of a key.
    Order, "orders" {
        /// Point i belongs to ωⁱ, as gnark, arkworks and halo2 multiply evaluations.
        Natural = "natural",
        /// The bits of i are reversed, as EIP-4844 multiplies a blob.
        BitReversed = "bit-reversed",
    }
}

named! {
    /// One of the five lists of bases in a Groth16 proving key.
    KeySection, "sections" {
        /// The A query, with a point for each variable.
        A = "a",
        /// The B query in G1, with a point for each variable.
        B1 = "b1",
        /// The B query in G2, with a point for each variable.
        B2 = "b2",
        /// A point for each private variable: `l_query` in arkworks, and K in gnark.
        C = "c",
        /// The points for the quotient: Z in gnark.
        H = "h",
    }
}

/// Which points of a file to take. The default is the Lagrange points of an Ethereum setup in blob order, and
/// any other file's list as it is stored. A Groth16 key needs a section.
///
/// ```
/// use fixbase_formats::{Basis, Selection};
///
/// let selection = Selection::default().basis(Basis::Monomial).points(64);
/// assert_eq!((selection.points, selection.domain), (Some(64), None));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// Converts if the file has only the other basis.
    pub basis: Option<Basis>,
    /// The size of the Lagrange basis, a power of two. The default is the largest in the file.
    pub domain: Option<usize>,
    /// Keeps only the first so many, once they are in their basis and order.
    pub points: Option<usize>,
    /// Runs a conversion. The default is the fastest.
    pub kernel: Option<Kernel>,
    /// Which list of a Groth16 key.
    pub section: Option<KeySection>,
    /// The order to put Lagrange points in, or section h. The default is that of the file's tool.
    pub order: Option<Order>,
    /// The generator g that gives the Lagrange basis its root of unity, g^((r − 1)/n). The default is that of
    /// the file's tool, and else that of arkworks, gnark and Ethereum.
    pub roots: Option<u64>,
}

impl Selection {
    /// Takes the points in this basis.
    #[must_use]
    pub fn basis(self, basis: impl Into<Option<Basis>>) -> Self {
        Self { basis: basis.into(), ..self }
    }

    /// Takes the Lagrange basis of this size.
    #[must_use]
    pub fn domain(self, domain: impl Into<Option<usize>>) -> Self {
        Self { domain: domain.into(), ..self }
    }

    /// Keeps only the first so many.
    #[must_use]
    pub fn points(self, points: impl Into<Option<usize>>) -> Self {
        Self { points: points.into(), ..self }
    }

    /// Takes this list of a Groth16 key.
    #[must_use]
    pub fn section(self, section: impl Into<Option<KeySection>>) -> Self {
        Self { section: section.into(), ..self }
    }

    /// Puts the points in this order.
    #[must_use]
    pub fn order(self, order: impl Into<Option<Order>>) -> Self {
        Self { order: order.into(), ..self }
    }

    /// Takes the roots of unity from this generator.
    #[must_use]
    pub fn roots(self, generator: impl Into<Option<u64>>) -> Self {
        Self { roots: generator.into(), ..self }
    }

    /// Converts with this kernel.
    #[must_use]
    pub fn kernel(self, kernel: impl Into<Option<Kernel>>) -> Self {
        Self { kernel: kernel.into(), ..self }
    }
}
