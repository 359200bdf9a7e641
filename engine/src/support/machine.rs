//! What the planner knows of the CPU that it runs on.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use fixbase_arith::Kernel;

use super::error::{Cause, Error};

/// `kernel`, if this CPU can run it.
pub fn available(kernel: Kernel) -> Result<Kernel, Error> {
    if kernel.is_available() { Ok(kernel) } else { Err(Cause::KernelUnavailable(kernel.name()).into()) }
}

/// Whether the CPU is Intel's, whose cores have two ports for doubles where AMD's have four.
pub static IS_INTEL: LazyLock<bool> = LazyLock::new(|| {
    #[cfg(target_arch = "x86_64")]
    {
        #[allow(unused_unsafe, reason = "later compilers know that it is safe")]
        // SAFETY: every x86-64 CPU has the instruction, and its first leaf.
        let vendor = unsafe { core::arch::x86_64::__cpuid(0) };
        [vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes).as_flattened() == b"GenuineIntel"
    }
    #[cfg(not(target_arch = "x86_64"))]
    false
});
