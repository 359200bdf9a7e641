//! The ways to load a setup.

use std::ffi::CStr;
use std::fmt::{self, Display};
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{BufReader, Read};
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::ptr;

use fixbase_replacement::ckzg::{G1_POINTS, G2_POINTS};
use fixbase_replacement::{Loaded, Loading, Tables};

use crate::error::{C_KZG_RET as CkzgError, Error, KzgErrors};

/// A trusted setup with its tables, which are ready when loading returns.
///
/// `precompute`, from 0 to 15, grants the tables as much memory as c-kzg's would take, from 24 to 384 MiB.
/// A build at `opt-level = 0` makes none. As in c-kzg, a value equals only itself.
pub struct KZGSettings(pub(crate) AssertUnwindSafe<Box<Loaded>>);

impl KZGSettings {
    /// From compressed points: 4096 of G1 in each form, and 65 of G2.
    pub fn load_trusted_setup(
        g1_monomial_bytes: &[u8],
        g1_lagrange_bytes: &[u8],
        g2_monomial_bytes: &[u8],
        precompute: u64,
    ) -> Result<Self, Error> {
        Self::new(precompute, |loading| {
            loading.ckzg_points(g1_monomial_bytes, g1_lagrange_bytes, g2_monomial_bytes)
        })
    }

    /// From a file with the counts 4096 and 65, and then in hex the Lagrange points, those of G2 and
    /// the monomial points.
    #[cfg(feature = "std")]
    pub fn load_trusted_setup_file(file_path: &Path, precompute: u64) -> Result<Self, Error> {
        let checked = std::ffi::CString::new(file_path.as_os_str().as_encoded_bytes());
        let name = checked.map_err(|cause| invalid("Invalid trusted setup file", cause))?;
        Self::open(file_path, &name, precompute)
    }

    /// Without the feature `std`, this is [`load_trusted_setup_file_inner`](Self::load_trusted_setup_file_inner).
    #[cfg(not(feature = "std"))]
    pub fn load_trusted_setup_file(file_path: &CStr, precompute: u64) -> Result<Self, Error> {
        Self::load_trusted_setup_file_inner(file_path, precompute)
    }

    /// From a setup file that a C string names.
    pub fn load_trusted_setup_file_inner(file_path: &CStr, precompute: u64) -> Result<Self, Error> {
        #[cfg(unix)]
        let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(file_path.to_bytes());
        #[cfg(not(unix))]
        let path = &*file_path.to_string_lossy();
        Self::open(Path::new(path), file_path, precompute)
    }

    /// From the text of a setup file, which must have exactly one count or point on each line.
    pub fn parse_kzg_trusted_setup(trusted_setup: &str, precompute: u64) -> Result<Self, Error> {
        let mut lines = trusted_setup.lines();
        let mut line = || lines.next().ok_or(KzgErrors::FileFormatError);
        for count in [G1_POINTS, G2_POINTS] {
            if line()?.parse::<usize>().or(Err(KzgErrors::ParseError))? != count {
                return Err(KzgErrors::MismatchedNumberOfPoints.into());
            }
        }
        let mut points = |count: usize, width: usize| {
            let mut bytes = vec![0; count * width];
            for point in bytes.chunks_mut(width) {
                hex::decode_to_slice(line()?, point).or(Err(KzgErrors::ParseError))?;
            }
            Ok::<_, KzgErrors>(bytes)
        };
        let [lagrange, g2, monomial] =
            [points(G1_POINTS, 48)?, points(G2_POINTS, 96)?, points(G1_POINTS, 48)?];
        match lines.next() {
            None => Self::load_trusted_setup(&monomial, &lagrange, &g2, precompute),
            Some(_) => Err(KzgErrors::FileFormatError.into()),
        }
    }

    fn open(path: &Path, name: &CStr, precompute: u64) -> Result<Self, Error> {
        let unopened = |cause| invalid(format_args!("Failed to open trusted setup file {name:?}"), cause);
        let file = BufReader::new(File::open(path).map_err(unopened)?);
        Self::new(precompute, |loading| loading.ckzg_text(&mut file.bytes().map_while(Result::ok)))
    }

    fn new(
        precompute: u64,
        load: impl FnOnce(Loading) -> fixbase_kzg::Result<Loaded>,
    ) -> Result<Self, Error> {
        let tables = Tables::at_opt_level(option_env!("FIXBASE_OPT_LEVEL"));
        match Loading::ckzg(precompute).and_then(|loading| load(Loading { tables, ..loading })) {
            Ok(loaded) => Ok(Self(AssertUnwindSafe(Box::new(loaded)))),
            Err(error) => Err(invalid("Invalid trusted setup", Error::CError(CkzgError::of(&error)))),
        }
    }

    fn identity(&self) -> *const Loaded {
        ptr::from_ref(&*self.0.0)
    }
}

fn invalid(what: impl Display, cause: impl Display) -> Error {
    Error::InvalidTrustedSetup(format!("{what}: {cause}"))
}

impl PartialEq for KZGSettings {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for KZGSettings {}

impl Hash for KZGSettings {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Debug for KZGSettings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("KZGSettings").field("fixbase", &self.0.0).finish()
    }
}
