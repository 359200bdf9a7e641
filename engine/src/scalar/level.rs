//! The amounts of work that a sum on secrets may do.

use super::{List, blocks};

/// Every level has room for this many wide scalars, and for one of these shares of the list, in 1024ths. A wide
/// scalar costs as much as 25 to 50 bits, so no level costs twice the one below it.
const SPARE: usize = 8;
const SHARES: [usize; 12] = [1, 4, 16, 32, 64, 96, 128, 192, 256, 384, 512, 768];

/// A public amount of work for a sum on secrets: it is all that the time of the sum tells.
///
/// A level has room for some number of *wide* scalars, which are all but 0 and 1. Lists of one length have at most
/// 13 levels, and [`AnyScalars::level`](crate::AnyScalars::level) finds the least that fits. A level that fits a list
/// fits any part of it, and so does any greater level.
///
/// ```
/// use fixbase::{AnyScalars, Level};
///
/// let curve = "bls12-381-g1".parse()?;
/// let level = |values: &[u8]| AnyScalars::small(values).level(curve);
/// assert_eq!(level(&[0; 1000])?, level(&[1; 1000])?);
/// assert!(level(&[1; 1000])? < Level::FULL && level(&[2; 1000])? == Level::FULL);
/// # Ok::<(), fixbase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(usize);

impl Level {
    /// The level that fits any scalars, and so tells nothing of them.
    pub const FULL: Self = Self(usize::MAX);

    /// The levels of lists of `length` scalars, from the least to [`FULL`](Self::FULL).
    pub fn all(length: usize) -> impl Iterator<Item = Self> {
        let rooms =
            SHARES.into_iter().map(move |share| SPARE + (length as u128 * share as u128 / 1024) as usize);
        let mut below = 0;
        let distinct =
            rooms.filter(move |&room| core::mem::replace(&mut below, room) < room && room < length);
        distinct.map(Self).chain([Self::FULL])
    }

    /// The most wide scalars that fit.
    pub fn room(self) -> usize {
        self.0
    }
}

/// The level that a caller asks for.
#[derive(Clone, Copy)]
pub enum Secrecy {
    Least,
    At(Level),
}

impl Secrecy {
    /// The level for `length` scalars, of which `wide` are wide.
    pub fn level(self, length: usize, wide: usize) -> Level {
        match self {
            Self::At(level) if wide <= level.0 => level,
            _ => Level::all(length).find(|level| wide <= level.0).unwrap_or(Level::FULL),
        }
    }

    pub(crate) fn level_of(self, list: &dyn List) -> Level {
        let wide = blocks(0..list.len()).map(|block| list.kinds(block).others.count_ones() as usize);
        self.level(list.len(), wide.sum())
    }
}
