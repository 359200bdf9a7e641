//! The machine that a comparison runs on.

use fixbase::baseline::Memory;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

pub struct Machine {
    pub cpu: String,
    /// The bytes that a comparison may hold at once: three quarters of the free memory, within any
    /// limit on the container or the job. The rest is left for scratch and for other programs.
    pub room: u64,
}

impl Machine {
    pub fn detect() -> Self {
        let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        let cpu = brand.map_or_else(|| format!("an unknown {} CPU", std::env::consts::ARCH), String::from);

        // A system that does not report its memory is taken to have 4 GiB.
        Self { cpu, room: Memory::detect().map_or(4 << 30, |memory| memory.free) / 4 * 3 }
    }
}
