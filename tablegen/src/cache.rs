//! A folder of tables, shared between processes.
//!
//! A table lives in `fixbase-SHELF.fxb`, where SHELF is a digest of the caller's key and the layout.
//! `fixbase-SHELF.seal` ties the shelf to the digests of its bases and entries, so another table under
//! that name is never taken for it. Whoever builds it holds a lock on `fixbase-SHELF.lock`. That file
//! is empty, because on SMB and on Windows a locked file cannot be read.

#![allow(unsafe_code)]

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use fixbase::file::{Draft, Replace};
use fixbase::{AnyCurve, AnyPoints, AnyTable, Builder, Curve, Layout, Table, TableInfo};
use fixbase_bases::{Error, Result, printable};

use crate::disk::{self, Locking};
use crate::lock::Lock;
use crate::private;

const PREFIX: &str = "fixbase-";
const SHELF_DIGITS: usize = 32;
/// Part of every shelf's digest. Raise it when tables that are already in caches cannot be trusted.
const EDITION: u32 = 2;

/// Builds each table once, and finds it again by its bases and layout.
///
/// Digests catch damage but not forgery, so on Unix a cache is its owner's alone: a folder or a file that
/// another user could write is not used.
///
/// ```
/// use fixbase::{Budget, Table, bls12_381::G1};
/// use fixbase_tablegen::{Bases, Cache};
///
/// # let folder = tempfile::tempdir()?;
/// let bases = Bases::<G1>::from_vec(vec![blst::blst_p1_affine::default(); 4]);
/// let (cache, builder) = (Cache::new(folder.path()), Table::<G1>::builder(Budget::table_bytes(4096)));
/// assert!(cache.get_or_build(&bases.digest()?, &builder, 4, || bases.to_vec())?.built);
/// assert!(!cache.get_or_build(&bases.digest()?, &builder, 4, || bases.to_vec())?.built);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cache {
    folder: Option<PathBuf>,
    mapped: bool,
}

/// A table from the cache, or in spite of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Cached<C> {
    /// The table, with its builder's kernel, scratch and threads.
    pub table: Table<C>,
    /// Whether this call built it.
    pub built: bool,
    /// What was wrong with the cache, for the caller to show.
    pub warning: Option<String>,
}

/// A table in the cache.
#[derive(Debug)]
#[non_exhaustive]
pub struct CacheEntry {
    /// Its file.
    pub path: PathBuf,
    /// The size of the file.
    pub bytes: u64,
    /// Its header, unless that is damaged.
    pub info: Option<TableInfo>,
}

impl Cache {
    /// A cache in `folder`, which is created on first use.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), mapped: false }
    }

    /// The cache in `FIXBASE_CACHE`, or else in `fixbase` under the platform's cache folder.
    pub fn from_env() -> Self {
        let named = std::env::var_os("FIXBASE_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        Self { folder: named.or_else(|| Some(dirs::cache_dir()?.join("fixbase"))), mapped: false }
    }

    /// Maps tables, where the default copies them into memory.
    ///
    /// # Safety
    ///
    /// Nobody may change a file in the folder in place while a call reads its table. This crate never does.
    #[must_use]
    pub unsafe fn mapped(self) -> Self {
        Self { mapped: true, ..self }
    }

    /// The folder, if the platform has one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Opens the table that `builder` plans for `points` bases, or builds it from `bases` and keeps it.
    ///
    /// `key` is any digest that fixes the bases. Processes that ask at once wait for one of them to
    /// build. A damaged table is built again, and a cache that cannot be used is only a warning.
    ///
    /// The plan comes before the bases. Many identities among them are left out all the same, and
    /// [`Builder::identities`] lets the plan spend the memory that this saves.
    pub fn get_or_build<C: Curve, E: From<Error>>(
        &self,
        key: &[u8; 32],
        builder: &Builder<C>,
        points: usize,
        bases: impl FnOnce() -> Result<Vec<C::Affine>, E>,
    ) -> Result<Cached<C>, E> {
        let bases = || Ok::<_, E>(AnyPoints::from_bases::<C>(&bases()?));
        let Cached { table, built, warning } =
            self.get_or_build_any(key, &builder.to_any(), points, bases)?;
        Ok(Cached { table: table.to_typed().map_err(Error::from)?, built, warning })
    }

    /// As [`get_or_build`](Self::get_or_build), on a curve that is chosen at run time.
    pub fn get_or_build_any<E: From<Error>>(
        &self,
        key: &[u8; 32],
        builder: &Builder<AnyCurve>,
        points: usize,
        bases: impl FnOnce() -> Result<AnyPoints, E>,
    ) -> Result<Cached<AnyCurve>, E> {
        let layout = *builder.plan(points).map_err(Error::from)?.chosen().layout();
        let found = |table| Ok(Cached { table, built: false, warning: None });
        let build = |warning| -> Result<_, E> {
            let table = builder.clone().planned(layout).build_any(&bases()?).map_err(Error::from)?;
            Ok(Cached { table, built: true, warning })
        };
        let Some(folder) = &self.folder else {
            return build(Some(unusable("there is no cache folder; set FIXBASE_CACHE")));
        };
        if let Err(error) = private::create_folder(folder) {
            return build(failure(folder, error));
        }
        let shelf = Shelf::new(folder, key, layout);
        if let Ok(table) = self.open(&shelf, builder) {
            return found(table);
        }
        let _lock = match Lock::take(&shelf.lock) {
            Ok(Some(lock)) => lock,
            Ok(None) => return build(None),
            Err(error) => return build(failure(folder, error)),
        };
        let damage = match self.open(&shelf, builder) {
            Ok(table) => return found(table),
            Err(cause) => shelf.table.exists().then(|| format!("a cached table was built again: {cause}")),
        };
        let mut cached = build(damage)?;
        if let Err(error) = shelf.store(&cached.table) {
            cached.warning = failure(folder, error);
        }
        Ok(cached)
    }

    /// The tables in the cache, by name.
    pub fn entries(&self) -> Result<Vec<CacheEntry>> {
        let tables = self.own_files()?.into_iter().filter(|path| has_kind(path, "fxb"));
        let entry = |path: PathBuf| {
            Some(CacheEntry { bytes: path.metadata().ok()?.len(), info: TableInfo::read(&path).ok(), path })
        };
        Ok(tables.filter_map(entry).collect())
    }

    /// Removes the cache's own files, and returns the tables that were among them. Other files in
    /// the folder stay, and so does a table that is being built.
    pub fn clear(&self) -> Result<Vec<CacheEntry>> {
        let entries = self.entries()?;
        for path in self.own_files()? {
            let may_be_locked = has_kind(&path, "lock") || has_kind(&path, "draft");
            if !may_be_locked || disk::probe(&path) != Locking::Busy {
                remove(&path).map_err(|error| Error::io(path.display(), error))?;
            }
        }
        Ok(entries)
    }

    fn own_files(&self) -> Result<Vec<PathBuf>> {
        let Some(folder) = &self.folder else { return Ok(Vec::new()) };
        let entries = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            entries => entries.map_err(|error| Error::io(folder.display(), error))?,
        };
        let is_own = |entry: &&fs::DirEntry| {
            entry.file_type().is_ok_and(|kind| kind.is_file())
                && entry.file_name().to_str().is_some_and(is_own_name)
        };
        let mut paths: Vec<_> = entries.iter().filter(is_own).map(fs::DirEntry::path).collect();
        paths.sort();
        Ok(paths)
    }

    fn open(&self, shelf: &Shelf, builder: &Builder<AnyCurve>) -> Result<AnyTable> {
        private::check(&shelf.table).map_err(|error| Error::io(shelf.table.display(), error))?;
        let info = TableInfo::read(&shelf.table)?;
        let seal = shelf.seal_of(info.layout(), info.bases_digest(), info.entries_digest());
        if info.layout().points() != shelf.layout.points() || !shelf.has_seal(seal) {
            return Err(Error::wrong_table(
                shelf.table.display(),
                "this is not the table that was kept here",
            ));
        }
        let curve = builder.curve();
        // SAFETY: the promise of whoever called `mapped`.
        let table = if self.mapped { unsafe { curve.map(&shelf.table) } } else { curve.load(&shelf.table) }?;
        Ok(table.with_settings_of(builder)?)
    }
}

fn failure(folder: &Path, error: io::Error) -> Option<String> {
    Some(unusable(format_args!("the cache {} cannot be used: {error}", folder.display())))
}

fn unusable(cause: impl Display) -> String {
    printable(&format!("{cause}; the table was built in memory"))
}

fn has_kind(path: &Path, kind: &str) -> bool {
    path.extension().is_some_and(|extension| extension == kind)
}

fn is_own_name(name: &str) -> bool {
    let name = disk::target_of(name).unwrap_or(name);
    let Some((shelf, kind)) = name.strip_prefix(PREFIX).and_then(|rest| rest.split_once('.')) else {
        return false;
    };
    shelf.len() == SHELF_DIGITS
        && shelf.bytes().all(|byte| byte.is_ascii_hexdigit())
        && ["fxb", "seal", "lock"].contains(&kind)
}

/// The place of one table.
struct Shelf {
    digest: blake3::Hash,
    layout: Layout,
    table: PathBuf,
    seal: PathBuf,
    lock: PathBuf,
}

impl Shelf {
    fn new(folder: &Path, key: &[u8; 32], layout: Layout) -> Self {
        let contents = format!("{EDITION} {} {} {layout}", layout.curve(), layout.points());
        let digest = blake3::keyed_hash(key, contents.as_bytes());
        let path = |kind| folder.join(format!("{PREFIX}{}.{kind}", &digest.to_hex()[..SHELF_DIGITS]));
        Self { digest, layout, table: path("fxb"), seal: path("seal"), lock: path("lock") }
    }

    /// `layout` is the table's. It differs from the plan where the bases have other identities.
    fn seal_of(&self, layout: &Layout, bases_digest: [u8; 32], entries_digest: [u8; 32]) -> [u8; 32] {
        let difference =
            if *layout == self.layout { String::new() } else { format!("{} {layout}", layout.curve()) };
        let sealed = [&bases_digest, &entries_digest, difference.as_bytes()].concat();
        blake3::keyed_hash(self.digest.as_bytes(), &sealed).into()
    }

    fn has_seal(&self, seal: [u8; 32]) -> bool {
        let mut found = [0; 32];
        self.seal.is_file()
            && private::check(&self.seal).is_ok()
            && File::open(&self.seal).and_then(|mut file| file.read_exact(&mut found)).is_ok()
            && found == seal
    }

    fn store(&self, table: &AnyTable) -> io::Result<()> {
        vacate(&self.table)?;
        disk::check_room(&self.lock, table.table_bytes())?;
        let seal = self.seal_of(
            table.layout(),
            table.bases_digest(),
            blake3::hash(table.entries().map_err(io::Error::other)?).into(),
        );
        if !self.has_seal(seal) {
            vacate(&self.seal)?;
            let mut draft = Draft::create(&self.seal, Replace::Privately)?;
            draft.write_all(&seal)?;
            draft.publish()?;
        }
        table.save_replacing(&self.table, Replace::Privately).map_err(io::Error::other)
    }
}

/// Clears the way for a new file. Replacing the old one would follow a link, which could lead to a
/// file that is not ours, and would keep permissions that may be what is wrong with it.
fn vacate(path: &Path) -> io::Result<()> {
    remove(path)?;
    disk::clear_stale_drafts(path);
    Ok(())
}

/// Removes a file, unless another process has just done so.
fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
