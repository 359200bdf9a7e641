//! One list of bases as several tables, each a slice of it.

#![allow(unsafe_code)]

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use fixbase::{AnyPoints, AnyScalars, AnyTable, Curve, Shard, Table};
use fixbase_bases::{Error, Quoted, Result};

/// One of several nearly equal slices of the bases. As text it counts from one: `1/4` to `4/4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Slice {
    /// Slice `index` of `count`, where `index` counts from zero as [`Shard::index`] does.
    pub fn new(index: u32, count: u32) -> Result<Self> {
        match index < count {
            true => Ok(Self { index, count }),
            false => Err(Error::input(
                format_args!("shard index {index}"),
                format_args!("there are {count} shards"),
            )),
        }
    }

    /// Its bases, and so its scalars, among `total`.
    pub fn range(self, total: usize) -> Range<usize> {
        let edge = |index: u32| (total as u128 * u128::from(index) / u128::from(self.count)) as usize;
        edge(self.index)..edge(self.index + 1)
    }
}

impl FromStr for Slice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = |(number, count): (&str, &str)| {
            Self::new(number.trim().parse::<u32>().ok()?.checked_sub(1)?, count.trim().parse().ok()?).ok()
        };
        let cause = "a shard is I/K, with I from 1 to K, such as 1/4";
        text.split_once('/').and_then(parse).ok_or_else(|| Error::input(Quoted(text), cause))
    }
}

/// All the shards of one list of bases, used as one table.
///
/// They are summed one after another, each on all threads, so a call keeps to one scratch budget.
///
/// ```
/// use fixbase::{Budget, Table, bls12_381::G1};
/// use fixbase_tablegen::{Bases, Generation, Shards, Slice};
///
/// # let folder = tempfile::tempdir()?;
/// # let paths = ["a.fxb", "b.fxb"].map(|name| folder.path().join(name));
/// let bases = Bases::<G1>::from_vec(vec![blst::blst_p1_affine::default(); 5]);
/// let builder = Table::<G1>::builder(Budget::table_bytes(4096));
/// for (index, path) in (0..).zip(&paths) {
///     Generation::new(builder.clone(), &bases).shard(Slice::new(index, 2)?).write(path)?;
/// }
/// assert_eq!(Shards::<G1>::load(&paths)?.points(), 5);
/// assert!(Shards::<G1>::load(&paths[..1]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Shards<C> {
    /// In the order of their bases.
    tables: Vec<Table<C>>,
}

impl<C: Curve> Shards<C> {
    /// Reads shards, named in any order, into memory.
    pub fn load(paths: &[impl AsRef<Path>]) -> Result<Self> {
        Self::open(paths, |path| Table::load(path))
    }

    /// As [`load`](Self::load), but maps them.
    ///
    /// # Safety
    ///
    /// As for [`Table::map`]: nobody may change the files in place during a call.
    pub unsafe fn map(paths: &[impl AsRef<Path>]) -> Result<Self> {
        // SAFETY: the caller's promise.
        Self::open(paths, |path| unsafe { Table::map(path) })
    }

    fn open(
        paths: &[impl AsRef<Path>],
        open: impl Fn(&Path) -> Result<Table<C>, fixbase::Error>,
    ) -> Result<Self> {
        let named = |path: &Path| Ok((path.display().to_string(), open(path)?));
        Self::from_tables(paths.iter().map(|path| named(path.as_ref())).collect::<Result<_>>()?)
    }

    /// As [`Table::msm`].
    pub fn msm(&self, scalars: &[C::Scalar]) -> Result<C::Point> {
        if scalars.len() > self.points() {
            let cause = format!("there are {} scalars, but only {} bases", scalars.len(), self.points());
            return Err(Error::input("shards", cause));
        }
        let (mut sums, mut rest) = (Vec::new(), scalars);
        for table in &self.tables {
            let (own, others) = rest.split_at(rest.len().min(table.points()));
            sums.push(table.msm(own)?);
            rest = others;
        }
        Ok(C::sum(&sums))
    }
}

impl<C> Shards<C> {
    /// Joins open tables, each with the name that errors call it. They may be [`AnyTable`]s. A missing,
    /// repeated or foreign shard is an error.
    pub fn from_tables(mut tables: Vec<(String, Table<C>)>) -> Result<Self> {
        check_whole(&Vec::from_iter(tables.iter().map(|(name, table)| (name.as_str(), table.to_any()))))?;
        tables.sort_by_key(|(_, table)| table.shard().map(|shard| shard.index));
        Ok(Self { tables: tables.into_iter().map(|(_, table)| table).collect() })
    }

    /// The number of bases in all.
    pub fn points(&self) -> usize {
        self.tables.iter().map(Table::points).sum()
    }

    /// As [`Table::msm_any`], on consecutive bases. [`AnyScalars::at`] counts in the whole list.
    pub fn msm_any(&self, scalars: AnyScalars<'_>) -> Result<AnyPoints> {
        let (curve, lengths) =
            (self.tables[0].curve(), Vec::from_iter(self.tables.iter().map(Table::points)));
        let mut sums = AnyPoints::new(curve);
        for (table, share) in self.tables.iter().zip(scalars.share_out(curve, &lengths)?) {
            sums.append(&table.msm_any(share)?)?;
        }
        Ok(sums.sum())
    }

    /// [`msm_any`](Self::msm_any) on [little-endian integers](AnyScalars::little_endian).
    pub fn msm_any_bytes(&self, scalars: &[u8]) -> Result<AnyPoints> {
        self.msm_any(AnyScalars::little_endian(scalars))
    }
}

/// Refuses tables that are not all the shards of one list, each once.
fn check_whole(tables: &[(&str, AnyTable)]) -> Result<()> {
    let shard_of = |(name, table): &(&str, AnyTable)| {
        table.shard().ok_or_else(|| Error::wrong_table(name, "this is a whole table, and not a shard"))
    };
    let first = tables.first().ok_or_else(|| Error::input("shards", "none were given"))?;
    let (first_name, whole) = (first.0, shard_of(first)?);
    for table in tables {
        let shard = shard_of(table)?;
        let cause = if (table.1.curve(), shard.whole_digest, shard.total_bases)
            != (first.1.curve(), whole.whole_digest, whole.total_bases)
        {
            format!("this is a shard of other bases than {first_name}")
        } else if shard.count != whole.count {
            format!("this is one of {} shards, and {first_name} is one of {}", shard.count, whole.count)
        } else if let Err(cause) = range_of(shard, table.1.points()) {
            cause.into()
        } else {
            continue;
        };
        return Err(Error::wrong_table(table.0, cause));
    }

    let index = |(_, table): &(&str, AnyTable)| table.shard().map_or(0, |shard| shard.index);
    let label = |index: u32| format!("shard {}/{}", index + 1, whole.count);
    let mut tables = Vec::from_iter(tables);
    tables.sort_by_key(|table| index(table));
    if let Some([a, b]) = tables.windows(2).find(|pair| index(pair[0]) == index(pair[1])) {
        return Err(Error::wrong_table(b.0, format_args!("this repeats {}, {}", label(index(a)), a.0)));
    }
    match (0..whole.count).find(|&wanted| tables.get(wanted as usize).copied().map(index) != Some(wanted)) {
        Some(missing) => Err(Error::wrong_table(first_name, format_args!("{} is missing", label(missing)))),
        None => Ok(()),
    }
}

/// The place of a shard's bases among all, which follows from its index and must match its header.
pub(crate) fn range_of(shard: Shard, points: usize) -> Result<Range<usize>, &'static str> {
    let range = Slice { index: shard.index, count: shard.count }.range(shard.total_bases as usize);
    let matches = (range.start as u64, range.len()) == (shard.first_base, points);
    matches.then_some(range).ok_or("this shard does not hold the slice that its number calls for")
}
