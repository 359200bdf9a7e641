//! Reads callers' bytes as scalars, points and indices, and names the item that is malformed.

use std::borrow::Borrow;
use std::fmt;

use blst::min_pk::PublicKey;
use fixbase::bls12_381::G1;

use crate::error::{Error, Result};
use crate::math::field::Plain;
use crate::math::group::{self, Affine};
use crate::math::runner::Runner;
use crate::types::{Bytes32, Bytes48, CELLS_PER_EXT_BLOB, Cell};

const NOT_CANONICAL: &str = "not below the modulus r";

/// An argument, or an item of one that is a list: `blob`, or `blob 3`.
#[derive(Clone, Copy)]
pub(crate) struct Item {
    name: &'static str,
    index: Option<usize>,
}

impl Item {
    /// Item `index` of `count`. Only one of several needs a number.
    pub fn of(name: &'static str, index: usize, count: usize) -> Self {
        Self { name, index: (count > 1).then_some(index) }
    }

    pub fn only(name: &'static str) -> Self {
        Self { name, index: None }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)?;
        self.index.map_or(Ok(()), |index| write!(f, " {index}"))
    }
}

/// References to the items of a list, so that the work on them is compiled once.
pub(crate) fn borrow_all<T>(items: &[impl Borrow<T>]) -> Vec<&T> {
    items.iter().map(Borrow::borrow).collect()
}

/// Checks that lists, given by name and length, are as long as the first.
pub(crate) fn check_lengths(lists: &[(&str, usize)]) -> Result<()> {
    let (first, expected) = lists[0];
    match lists.iter().find(|list| list.1 != expected) {
        Some((name, length)) => {
            Err(Error::input(name, format_args!("{length} given, but {first} has {expected}")))
        }
        None => Ok(()),
    }
}

pub(crate) fn check_cell_indices(cell_indices: &[u64]) -> Result<()> {
    let mut indices = cell_indices.iter().enumerate();
    indices.try_for_each(|(at, &index)| check_cell_index(format_args!("cell_indices[{at}]"), index))
}

pub(crate) fn check_cell_index(name: impl fmt::Display, index: u64) -> Result<()> {
    if index < CELLS_PER_EXT_BLOB as u64 {
        return Ok(());
    }
    Err(Error::input(name, format_args!("{index} is not below {CELLS_PER_EXT_BLOB}")))
}

pub(crate) fn check_cells(cells: &[&Cell]) -> Result<()> {
    let mut numbered = cells.iter().enumerate();
    numbered.try_for_each(|(index, cell)| check_scalars(Item::of("cell", index, cells.len()), *cell))
}

pub(crate) fn check_scalars(item: Item, bytes: &[u8]) -> Result<()> {
    let first_bad = bytes.as_chunks().0.iter().position(|word| Plain::from_bytes(word).is_none());
    first_bad.map_or(Ok(()), |index| Err(Error::input(format_args!("{item}, scalar {index}"), NOT_CANONICAL)))
}

pub(crate) fn scalar(name: &str, bytes: &Bytes32) -> Result<Plain> {
    Plain::from_bytes(bytes).ok_or_else(|| Error::input(name, NOT_CANONICAL))
}

/// The scalars of a blob or a polynomial.
pub(crate) fn scalars(item: Item, bytes: &[u8]) -> Result<Vec<Plain>> {
    check_scalars(item, bytes)?;
    Ok(bytes.as_chunks().0.iter().map(Plain::from_checked_bytes).collect())
}

/// Reads both lists together, so that they share the lanes and the subgroup check. `name` is what
/// errors call a commitment.
pub(crate) fn commitments_and_proofs(
    runner: Runner,
    commitments: &[&Bytes48],
    name: &dyn Fn(usize) -> Item,
    proofs: &[&Bytes48],
) -> Result<(Vec<Affine>, Vec<Affine>)> {
    let name = |index: usize| match index.checked_sub(commitments.len()) {
        Some(index) => Item::of("proof", index, proofs.len()),
        None => name(index),
    };
    let mut points = points(runner, &[commitments, proofs].concat(), &name)?;
    let proofs = points.split_off(commitments.len());
    Ok((points, proofs))
}

/// Points of the subgroup, the identity among them. The error is that of the first bad one.
pub(crate) fn points(runner: Runner, list: &[&Bytes48], name: &dyn Fn(usize) -> Item) -> Result<Vec<Affine>> {
    // Two points leave the lanes idle, and blst reads and checks them in three quarters of the time.
    // What it refuses, which includes the identity, is judged below.
    if list.len() <= 2
        && let Ok(points) =
            list.iter().map(|bytes| PublicKey::key_validate(*bytes).map(Affine::from)).collect()
    {
        return Ok(points);
    }
    let read = |share: &[&Bytes48]| {
        let bytes = Vec::from_iter(share.iter().map(|&&bytes| bytes));
        // A point outside the subgroup may come before one that cannot be read.
        let (points, unread) = match group::decompress::<G1>(runner.kernel, &bytes) {
            Ok(points) => (points, Ok(())),
            Err(fault) => (group::decompress::<G1>(runner.kernel, &bytes[..fault.0])?, Err(fault)),
        };
        group::check::<G1>(runner.kernel, &points).and(unread).map(|()| points)
    };
    runner.map_points(list, read).map_err(|(index, cause)| Error::input(name(index), cause))
}
