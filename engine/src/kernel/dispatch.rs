//! Runs a task on a kernel's lanes.
#![allow(unsafe_code)]

use super::Kernel;
use crate::field::{Field, Lanes};

/// Work that is written once over [`Lanes`].
///
/// `run` and what it calls must be `#[inline(always)]`. A function that is not inlined into the
/// `target_feature` callers below still works, but turns each vector operation into a call.
pub trait Task<F> {
    type Output;

    fn run<L: Lanes<Element = F>>(self) -> Self::Output;
}

impl Kernel {
    /// Whether this CPU can run the kernel.
    pub fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        match self {
            Self::Scalar => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2") && has!("fma"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                has!("avx512f")
                    && has!("avx512bw")
                    && has!("avx512dq")
                    && has!("avx512ifma")
                    && has!("avx512vbmi")
            }
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        }
    }

    /// Runs `task` on this kernel, or on the scalar one if the CPU lacks it.
    pub(crate) fn run<F: Field, T: Task<F>>(self, task: T) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,fma")]
            fn avx2<F: Field, T: Task<F>>(task: T) -> T::Output {
                task.run::<F::Avx2>()
            }
            #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512ifma,avx512vbmi")]
            fn avx512<F: Field, T: Task<F>>(task: T) -> T::Output {
                task.run::<F::Avx512>()
            }
            match self {
                // SAFETY: the guard has detected the features.
                Self::Avx2 if self.is_available() => return unsafe { avx2(task) },
                // SAFETY: the guard has detected the features.
                Self::Avx512 if self.is_available() => return unsafe { avx512(task) },
                _ => {}
            }
        }
        scalar(task)
    }
}

/// Kept out of line, so that a vector kernel's caller does not pay for its stack frame.
#[inline(never)]
fn scalar<F: Field, T: Task<F>>(task: T) -> T::Output {
    task.run::<F>()
}
