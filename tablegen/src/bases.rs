//! The bases of one table, on a curve's types or on none.

use std::fmt;
use std::marker::PhantomData;

use fixbase::{AnyCurve, AnyPoints, Curve};
use fixbase_bases::{BLOCK, Error, List, Origin, Result};
#[cfg(feature = "files")]
use fixbase_formats::{Input, Selection, read_bases};

/// The ordered bases of a table. Those from a file stay there until they are needed.
///
/// ```
/// use fixbase::bls12_381::G1;
/// use fixbase_tablegen::{Bases, Input, Selection};
///
/// let text = "# the generator, wrapped
///     0x97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905
///       a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb";
/// let bases = Bases::<G1>::read(&Input::from_bytes("g.txt", text.as_bytes()), Selection::default())?;
/// assert_eq!(bases.to_vec()?.len(), 1);
/// # Ok::<(), fixbase_tablegen::Error>(())
/// ```
pub struct Bases<C> {
    pub(crate) list: List,
    types: PhantomData<fn() -> C>,
}

/// Bases whose curve is chosen at run time. [`Generation`](crate::Generation) and
/// [`Verification`](crate::Verification) take them as any others.
///
/// ```
/// use fixbase::{AnyCurve, AnyTable, Budget, Encoding};
/// use fixbase_tablegen::{AnyBases, Generation, Input, Selection, Verification};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("srs.fxb");
/// let curve: AnyCurve = "bls12-381-g2".parse()?;
/// let input = Input::from_bytes("g.bin", curve.generator().encode(Encoding::Compressed));
/// let bases = AnyBases::read_any(curve, &input, Selection::default())?;
/// Generation::new(curve.builder(Budget::table_bytes(4096)), &bases).write(&path)?;
/// Verification::new(&AnyTable::load(&path)?).bases(&bases).run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type AnyBases = Bases<AnyCurve>;

impl<C: Curve> Bases<C> {
    /// Recognises the file, and picks its bases. A conversion runs at once, in memory, and so does the
    /// check that a setup's list is in order and belongs to its secret.
    #[cfg(feature = "files")]
    pub fn read(input: &Input, selection: Selection) -> Result<Self> {
        read_bases(AnyCurve::of::<C>(), input, selection).map(Self::new)
    }

    /// Wraps bases that are in memory.
    pub fn from_vec(bases: Vec<C::Affine>) -> Self {
        Self::new(AnyBases::from_points(AnyPoints::from_bases::<C>(&bases)).list)
    }

    /// Decodes all the bases, on the current rayon pool. Building a table checks their subgroup.
    pub fn to_vec(&self) -> Result<Vec<C::Affine>> {
        let mut all = Vec::with_capacity(self.len());
        self.list.for_each_block(0..self.len(), BLOCK, &mut |_, block| {
            all.extend(block.to_bases::<C>()?);
            Ok(())
        })?;
        Ok(all)
    }
}

impl AnyBases {
    /// As [`read`](Bases::read), on `curve`.
    #[cfg(feature = "files")]
    pub fn read_any(curve: AnyCurve, input: &Input, selection: Selection) -> Result<Self> {
        read_bases(curve, input, selection).map(Self::new)
    }

    /// Wraps bases that are in memory.
    pub fn from_points(bases: AnyPoints) -> Self {
        Self::new(List::in_memory("the bases", bases, "points"))
    }
}

impl From<List> for AnyBases {
    fn from(list: List) -> Self {
        Self::new(list)
    }
}

impl<C> Bases<C> {
    fn new(list: List) -> Self {
        Self { list, types: PhantomData }
    }

    /// The group.
    pub fn curve(&self) -> AnyCurve {
        self.list.curve()
    }

    /// How many bases there are.
    pub fn len(&self) -> usize {
        self.list.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name of their file.
    pub fn name(&self) -> &str {
        &self.list.name
    }

    /// The file that they were read from.
    pub fn origin(&self) -> &Origin {
        &self.list.origin
    }

    /// What was picked, such as `4096 Lagrange points in blob order`.
    pub fn description(&self) -> &str {
        &self.list.description
    }

    /// As [`to_vec`](Self::to_vec), in no library's type.
    pub fn to_points(&self) -> Result<AnyPoints> {
        self.list.decode(0..self.len())
    }

    /// How many are the identity, for [`fixbase::Builder::identities`]. It decodes none.
    pub fn identities(&self) -> Result<usize> {
        self.list.identities(0..self.len())
    }

    /// The digest that a table of these bases records. Compressed points are hashed as they stand.
    pub fn digest(&self) -> Result<[u8; 32]> {
        self.list.digest(self.len())
    }

    /// Adds the place in the file to an error of the engine about one of these bases.
    pub fn locate(&self, error: fixbase::Error) -> Error {
        self.list.locate(0, error)
    }
}

impl<C> fmt::Debug for Bases<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list.fmt(f)
    }
}
