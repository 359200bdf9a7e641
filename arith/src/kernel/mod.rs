//! Runs a task on a kernel's lanes.

mod float;
mod task;

#[cfg(all(
    feature = "std",
    any(test, target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")
))]
mod in_place;

#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod simd;
#[cfg(all(feature = "std", any(test, target_arch = "aarch64", target_feature = "simd128")))]
pub(crate) mod v128;

#[cfg(all(feature = "std", target_arch = "aarch64"))]
mod race;

use core::fmt;

pub use float::in_default_state;
use task::{Isa, Portable};
pub use task::{OnLanes, Task};

/// The instructions that carry out the field arithmetic. All kernels give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// One element at a time, on any CPU.
    Scalar,
    /// Four elements at a time, on x86-64 with AVX2 and FMA.
    Avx2,
    /// Eight elements at a time, on x86-64 with AVX-512 and its IFMA extension.
    Avx512,
    /// Eight elements at a time, on x86-64 with AVX-512 F and DQ alone.
    Avx512f,
    /// Four elements at a time, in WebAssembly that is compiled with the target feature `simd128`.
    Simd128,
    /// Four elements at a time, on aarch64.
    Neon,
}

/// Evaluates `$with` with `$isa` bound to the proof for a vector kernel, or else `$without`.
macro_rules! with_proof {
    ($kernel:expr, $isa:ident => $with:expr, $without:expr) => {{
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        with_proof!(@each $kernel, $isa, $with, Avx2 Avx512f Avx512);
        #[cfg(all(feature = "std", any(target_arch = "aarch64", target_feature = "simd128")))]
        if $kernel == if cfg!(target_arch = "aarch64") { Kernel::Neon } else { Kernel::Simd128 } {
            let $isa = v128::V128;
            return $with;
        }
        $without
    }};
    (@each $kernel:expr, $isa:ident, $with:expr, $($name:ident)+) => {$(
        if $kernel == Kernel::$name && let Some($isa) = simd::$name::detect() {
            return $with;
        }
    )+};
}

impl Kernel {
    /// Every kernel, slowest first.
    pub const ALL: &[Self] =
        &[Self::Scalar, Self::Simd128, Self::Neon, Self::Avx2, Self::Avx512f, Self::Avx512];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Simd128 => "simd128",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512f => "avx512f",
            Self::Avx512 => "avx512",
        }
    }

    /// The fastest kernel that this CPU can run.
    ///
    /// NEON pays on some cores and not on others, so the first call on aarch64 races it, for under a millisecond.
    pub fn detect() -> Self {
        #[cfg(all(feature = "std", target_arch = "aarch64"))]
        if !*race::NEON_WINS {
            return Self::Scalar;
        }
        Self::ALL.iter().copied().rfind(|kernel| kernel.is_available()).unwrap_or(Self::Scalar)
    }

    /// Whether this CPU can run the kernel.
    pub fn is_available(self) -> bool {
        with_proof!(self, _isa => true, self == Self::Scalar)
    }

    /// The elements that it takes at a time.
    pub fn lanes(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Simd128 | Self::Neon | Self::Avx2 => 4,
            Self::Avx512 | Self::Avx512f => 8,
        }
    }

    /// Runs `task` on this kernel, or on the scalar one if the CPU lacks it.
    pub fn run<F: OnLanes, T: Task<F>>(self, task: T) -> T::Output {
        with_proof!(self, isa => F::run(isa, task), F::run(Portable, task))
    }

    /// Does `work`, an `#[inline(always)]` closure over plain integers, on this kernel's vectors.
    pub fn vectorized<T>(self, work: impl FnOnce() -> T) -> T {
        with_proof!(self, isa => isa.enable(work), Portable.enable(work))
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl core::str::FromStr for Kernel {
    type Err = UnknownKernel;

    fn from_str(name: &str) -> Result<Self, UnknownKernel> {
        Self::ALL.iter().copied().find(|kernel| name.eq_ignore_ascii_case(kernel.name())).ok_or(UnknownKernel)
    }
}

/// A name that no [`Kernel`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownKernel;

impl fmt::Display for UnknownKernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("there is no such kernel; the choices are")?;
        Kernel::ALL.iter().try_for_each(|kernel| write!(f, " {kernel}"))
    }
}

impl core::error::Error for UnknownKernel {}
