//! The CPU's floating-point state, which belongs to the host.
//!
//! A C or Python program may round upward or trap on inexact results, and its threads inherit that.
//! The kernels on doubles need rounding to nearest, and they and the planner both round.
#![allow(unsafe_code)]

/// Does `work` in the state that Rust assumes, and then restores the caller's, its sticky flags too.
#[inline]
pub fn in_default_state<T>(work: impl FnOnce() -> T) -> T {
    /// Out of line, so that no arithmetic moves across a change of state.
    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    let _restored_on_drop = mxcsr::Saved::and_reset();
    core::hint::black_box(apart(core::hint::black_box(work)))
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
mod mxcsr {
    use core::arch::asm;

    /// Rounding to nearest, every exception masked, and subnormal numbers kept.
    const DEFAULT: u32 = 0x1f80;

    pub struct Saved(u32);

    impl Saved {
        #[inline]
        pub fn and_reset() -> Self {
            let mut state = 0;
            // SAFETY: it writes `state`, and loads the value that the compiler assumes anyway.
            unsafe {
                asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &mut state, in(reg) &DEFAULT, options(nostack))
            };
            Self(state)
        }
    }

    impl Drop for Saved {
        #[inline]
        fn drop(&mut self) {
            // SAFETY: it loads the value that the caller was running under.
            unsafe { asm!("ldmxcsr [{}]", in(reg) &self.0, options(nostack)) };
        }
    }
}
