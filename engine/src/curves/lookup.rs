//! Finds a curve by its name, or by a table's header.

use core::str::FromStr;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use super::*;
use crate::point::{Constants, Declaration, Endomorphism, Spec, Weierstrass};
use crate::scalar::Order;
use crate::support::error::{Cause, CurveName, Error};
use crate::support::threads;
use crate::table::erased::AnyCurve;
use crate::table::file::format::{Named, TableInfo};
use crate::table::file::storage::Opened;
use crate::table::shell::Opens;

/// A curve for which this build has compiled the engine.
pub(crate) trait Available: Weierstrass {
    fn curve() -> AnyCurve;
}

/// Generic code that is no part of a curve's engine.
pub(crate) trait CurveTask {
    type Output;

    fn run<C: Weierstrass>(self) -> Self::Output;
}

macro_rules! curves {
    ($($features:meta => $curve:ty,)+) => {
        /// Every group whose tables have a file format, whichever features are on.
        const SPECS: &[&Spec] = &[$(<$curve>::SPEC),+];
        static AVAILABLE: &[AnyCurve] = &[$(#[cfg($features)] AnyCurve::over::<$curve>()),+];

        /// Runs `task` on the type of `curve`. It is compiled for each, by whoever calls this.
        pub(crate) fn on_curve<T: CurveTask>(curve: AnyCurve, task: T) -> T::Output {
            $(
                #[cfg($features)]
                if curve.spec.is(<$curve>::SPEC) {
                    return task.run::<$curve>();
                }
            )+
            panic!("{curve} is a custom curve, so this call needs its type")
        }
        $(
            #[cfg($features)]
            impl Available for $curve {
                /// Never inlined, or the caller's crate would compile the engine again.
                #[inline(never)]
                fn curve() -> AnyCurve {
                    const { AnyCurve::over::<Self>() }
                }
            }
        )+
    };
}

curves! {
    feature = "std" => bls12_381::G1,
    feature = "std" => bls12_381::G2,
    feature = "bls12-377" => bls12_377::G1,
    feature = "bn254" => bn254::G1,
    feature = "mnt4-298" => mnt4_298::G1,
    any(feature = "bn254-g2", all(feature = "bn254", feature = "setups")) => bn254::G2,
    feature = "grumpkin" => grumpkin::Grumpkin,
    feature = "pallas" => pasta::Pallas,
    feature = "vesta" => pasta::Vesta,
}

fn find_spec(found: &Named) -> Result<&'static Spec, Cause> {
    match found.constants {
        Some(constants) => custom_spec(found.name, constants),
        None => SPECS.iter().copied().find(|spec| found.is(spec)).ok_or(Cause::UnknownCurve),
    }
}

/// Derives a custom curve from a header, as the compiler did. A layout borrows its curve for ever, so each that
/// has been seen is kept, once.
fn custom_spec(name: CurveName, constants: Constants) -> Result<&'static Spec, Cause> {
    type Key = (String, [[u64; 6]; 7]);
    static SEEN: Mutex<BTreeMap<Key, &Spec>> = Mutex::new(BTreeMap::new());

    let name = str::from_utf8(&name.0).unwrap_or_default().trim_end_matches('\0');
    if !Spec::is_name(name.as_bytes()) || constants.flaw().is_some() {
        return Err(Cause::Damaged("its constants are not those of a curve"));
    }
    Ok(threads::lock(&SEEN).entry((name.into(), constants.to_list())).or_insert_with(|| {
        let declaration =
            Declaration::of(String::from(name).leak(), &constants, Endomorphism::of(&constants));
        let order = Order::of_header(&constants.order);
        Box::leak(Box::new(Spec::custom(declaration, Box::leak(Box::new(constants)), order)))
    }))
}

fn available(spec: &'static Spec) -> Result<AnyCurve, Cause> {
    AVAILABLE.iter().copied().find(|curve| curve.name() == spec.name).ok_or(Cause::CurveLeftOut(spec.name))
}

impl AnyCurve {
    /// The groups that this build has, by its features. Later releases add to them.
    pub fn all() -> &'static [Self] {
        AVAILABLE
    }
}

/// G1 of BLS12-381.
impl Default for AnyCurve {
    fn default() -> Self {
        bls12_381::G1::curve()
    }
}

/// Ignores letter case and punctuation, and knows the curves' other names.
impl FromStr for AnyCurve {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let bare = |name: &str| name.replace(['-', '_', ' ', '.', ':', '/'], "").to_ascii_lowercase();
        let is_meant = |spec: &&&Spec| bare(spec.name) == bare(name) || spec.aliases.contains(&&*bare(name));
        let names = || AVAILABLE.iter().map(|curve| curve.name()).collect::<Vec<_>>().join(", ");
        Ok(available(SPECS.iter().find(is_meant).ok_or_else(|| Cause::UnknownCurveName(names()))?)?)
    }
}

impl Opens for AnyCurve {
    fn curve_for(found: &Named) -> Result<AnyCurve, Cause> {
        if found.constants.is_some() {
            Err(Cause::CustomCurve(found.name))
        } else {
            available(find_spec(found)?)
        }
    }
}

impl TableInfo {
    /// Reads the header of a table file, of any curve, and checks the file's length against it.
    /// The entries are not read.
    ///
    /// The process keeps about a kilobyte for each custom curve that it has read of.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Opened::at(path, &find_spec).map(|file| file.info).map_err(|error| error.in_file(path))
    }

    /// As [`read`](Self::read), and checks the digest of the entries too.
    pub fn read_checked(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Opened::at(path, &find_spec).and_then(Opened::check).map_err(|error| error.in_file(path))
    }

    /// [`read`](Self::read) from the `start` of a file of `file_bytes` bytes.
    pub fn from_header(start: &[u8], file_bytes: u64) -> Result<Self, Error> {
        Self::parse(start, file_bytes, &find_spec)
    }
}
