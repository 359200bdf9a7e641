//! Finds a curve by its name.

use core::str::FromStr;
use std::path::Path;

use super::*;
use crate::point::{Spec, Weierstrass};
use crate::support::error::{Cause, CurveName, Error};
use crate::table::erased::AnyCurve;
use crate::table::file::format::TableInfo;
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
                if curve.name() == <$curve>::SPEC.name {
                    return task.run::<$curve>();
                }
            )+
            unreachable!("only a curve that is available has a value")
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

fn find_spec(name: CurveName) -> Result<&'static Spec, Cause> {
    SPECS.iter().copied().find(|spec| CurveName::of(spec.name) == name).ok_or(Cause::UnknownCurve)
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
    fn curve_for(found: CurveName) -> Result<AnyCurve, Cause> {
        available(find_spec(found)?)
    }
}

impl TableInfo {
    /// Reads the header of a table file, of any curve, and checks the file's length against it.
    /// The entries are not read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Opened::at(path, &find_spec).map(|file| file.info).map_err(|error| error.in_file(path))
    }

    /// The same from the `start` of a file of `file_bytes` bytes.
    pub fn from_header(start: &[u8], file_bytes: u64) -> Result<Self, Error> {
        Self::parse(start, file_bytes, &find_spec)
    }
}
