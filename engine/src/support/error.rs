//! The crate's one error type.

use core::fmt;

/// Why a call failed. Its message names the file or the base, and the cause.
#[derive(Debug)]
pub struct Error {
    cause: Cause,
    #[cfg(feature = "std")]
    path: Option<Box<std::path::Path>>,
}

/// The broad kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A base is badly encoded, not on the curve, or not in its prime-order subgroup.
    Base,
    /// Scalars or indices go past the bases, or lists do not match or divide as asked.
    Length,
    /// The table or scratch budget is too small, or the system has too little memory.
    Budget,
    /// What was forced or named does not exist, here or at all.
    Options,
    /// The bytes are not a table, are a damaged one, or have changed under a map.
    Format,
    /// The table is whole, but is for another curve or from a later release.
    Foreign,
    /// A file could not be read or written.
    Io,
    /// A scalar that must be below the group's order is not.
    Scalar,
}

/// Why some bytes or coordinates are not a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// Its flag bits mean nothing, or the identity has other bits set.
    #[error("has flag bits that are not valid on")]
    Flags,
    /// A coordinate is not below the modulus.
    #[error("has a coordinate that is not below the modulus of")]
    Range,
    /// It is not on the curve.
    #[error("is not on the curve of")]
    OffCurve,
    /// It is on the curve, but outside the group.
    #[error("is on the curve, but not in the prime-order subgroup")]
    OffSubgroup,
}

/// The place of the first bad point in a list, and what is wrong with it.
pub type BadPoint = (usize, Flaw);

/// A curve's name as a header has it, padded with zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CurveName(pub [u8; 16]);

impl CurveName {
    pub fn of(name: &str) -> Self {
        Self(core::array::from_fn(|i| name.as_bytes().get(i).copied().unwrap_or(0)))
    }
}

impl fmt::Display for CurveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().filter(|&&byte| byte != 0).try_for_each(|byte| byte.escape_ascii().fmt(f))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("base {index} {flaw} {curve}")]
    Base { index: usize, flaw: Flaw, curve: &'static str },
    #[error(
        "scalar {index} is not below the order of {curve}; check the byte order, or ask for it to be reduced"
    )]
    ScalarRange { index: usize, curve: &'static str },
    #[error("{scalars} scalars from base {first} on go past the end of the {bases} bases")]
    RangePastEnd { first: usize, scalars: usize, bases: usize },
    #[error("the index {index}, at place {place} of its list, is past the end of the {bases} bases")]
    IndexPastEnd { place: usize, index: usize, bases: usize },
    #[error("there is no base {index} among the {bases} bases")]
    NoSuchBase { index: usize, bases: usize },
    #[error("there are {scalars} scalars for {count} {what}")]
    UnequalLists { scalars: usize, count: usize, what: &'static str },
    #[error("{bytes} bytes are not a whole number of {what} of {width} bytes")]
    ByteLength { bytes: usize, what: &'static str, width: usize },
    #[error("the layout is for {expected} identities among the bases, which have {}", if *more { "more" } else { "fewer" })]
    IdentityCount { expected: usize, more: bool },
    #[error("there are {scalars} scalars, but only {bases} bases")]
    TooManyScalars { scalars: usize, bases: usize },
    #[error("the layout is for {expected} bases, but {found} were given")]
    BaseCount { expected: usize, found: usize },
    #[error("shards take the scalars of consecutive bases, and no indices")]
    Scattered,
    #[error("a sum needs at least one base")]
    EmptySplit,
    #[error("a table budget of {limit} bytes is too small: {what} at least {needed} bytes")]
    TableBudget { limit: u64, needed: u64, what: &'static str },
    #[error("a scratch budget of {limit} bytes is too small: the least that works is {needed} bytes")]
    ScratchBudget { limit: u64, needed: u64 },
    #[error("there is not enough memory for a table of {0} bytes; generate it to a file and map that")]
    OutOfMemory(u64),
    #[error("a table of {0} bytes is too large for a {bits}-bit address space", bits = usize::BITS)]
    AddressSpace(u64),
    #[error("the table is a shard of {0} bases, which a {bits}-bit CPU cannot number", bits = usize::BITS)]
    LongList(u64),
    #[error("no table has these options: {0}")]
    Options(&'static str),
    #[error("the multiples of one base have no levels, so their time would tell of secret scalars")]
    SecretMultiples,
    #[error("there is no such {what}; the choices are{known}")]
    UnknownName { what: &'static str, known: &'static str },
    #[error("{0}")]
    UnknownKernel(fixbase_arith::UnknownKernel),
    #[error("this CPU cannot run the {0} kernel")]
    KernelUnavailable(&'static str),
    #[cfg(feature = "std")]
    #[error("there is no such curve; the choices are {0}")]
    UnknownCurveName(String),
    #[error("this build of fixbase lacks the curve {0}, which the feature of that name adds")]
    CurveLeftOut(&'static str),
    #[error("the points are of {found}, not {expected}{}", namesakes(found == expected))]
    OtherPoints { found: &'static str, expected: &'static str },
    #[error("this is not a fixbase table")]
    NotATable,
    #[error("the table is damaged: {0}; generate it again")]
    Damaged(&'static str),
    #[error("the table is {}: it has {found} bytes, and should have {expected}", if found < expected { "cut short" } else { "too long" })]
    FileLength { expected: u64, found: u64 },
    #[error("the table's file was changed in place while it was mapped; open it again")]
    ChangedInPlace,
    #[error("the table's bytes must start at a multiple of 8")]
    Misaligned,
    #[error("the table has format version {0}, which needs a later release of fixbase")]
    LaterVersion(u32),
    #[error("the table is for a curve that needs a later release of fixbase")]
    UnknownCurve,
    #[error(
        "the table is for the custom curve {0}, so only a program that declares that curve can open it, by its type"
    )]
    CustomCurve(CurveName),
    #[error("the table is for {found}, not {expected}{}", namesakes(*found == CurveName::of(expected)))]
    OtherCurve { found: CurveName, expected: &'static str },
    #[cfg(feature = "std")]
    #[error("{0}")]
    Io(std::io::Error),
}

fn namesakes(have_one_name: bool) -> &'static str {
    if have_one_name { ": they have one name, but other constants" } else { "" }
}

impl Error {
    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        use Cause::*;
        match self.cause {
            Base { .. } => ErrorKind::Base,
            ScalarRange { .. } => ErrorKind::Scalar,
            TooManyScalars { .. } | RangePastEnd { .. } | IndexPastEnd { .. } | NoSuchBase { .. } => {
                ErrorKind::Length
            }
            UnequalLists { .. }
            | ByteLength { .. }
            | BaseCount { .. }
            | IdentityCount { .. }
            | Scattered
            | EmptySplit => ErrorKind::Length,
            TableBudget { .. } | ScratchBudget { .. } | OutOfMemory(_) | AddressSpace(_) | LongList(_) => {
                ErrorKind::Budget
            }
            Options(_) | UnknownName { .. } | UnknownKernel(_) | KernelUnavailable(_) | CurveLeftOut(_) => {
                ErrorKind::Options
            }
            SecretMultiples => ErrorKind::Options,
            #[cfg(feature = "std")]
            UnknownCurveName(_) => ErrorKind::Options,
            NotATable | Damaged(_) | FileLength { .. } | ChangedInPlace | Misaligned => ErrorKind::Format,
            LaterVersion(_) | UnknownCurve | CustomCurve(_) | OtherCurve { .. } | OtherPoints { .. } => {
                ErrorKind::Foreign
            }
            #[cfg(feature = "std")]
            Io(_) => ErrorKind::Io,
        }
    }

    /// The index of the first bad base, if that is the cause.
    pub fn base_index(&self) -> Option<usize> {
        match self.cause {
            Cause::Base { index, .. } => Some(index),
            _ => None,
        }
    }

    /// The system's error, if that is the cause.
    #[cfg(feature = "std")]
    pub fn io_error(&self) -> Option<&std::io::Error> {
        if let Cause::Io(error) = &self.cause { Some(error) } else { None }
    }

    #[cfg(feature = "std")]
    pub(crate) fn in_file(self, path: &std::path::Path) -> Self {
        Self { path: Some(path.into()), ..self }
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self {
            cause,
            #[cfg(feature = "std")]
            path: None,
        }
    }
}

impl From<fixbase_arith::UnknownKernel> for Error {
    fn from(unknown: fixbase_arith::UnknownKernel) -> Self {
        Cause::UnknownKernel(unknown).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "std")]
        if let Some(path) = &self.path {
            for c in path.to_string_lossy().chars() {
                if c.is_control() { write!(f, "{}", c.escape_default()) } else { write!(f, "{c}") }?;
            }
            f.write_str(": ")?;
        }
        self.cause.fmt(f)
    }
}

impl core::error::Error for Error {
    #[cfg(feature = "std")]
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        self.io_error().map(|error| error as _)
    }
}
