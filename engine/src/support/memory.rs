//! The memory of the machine, within the limits of Linux's control groups.
//!
//! systemd and Slurm set their limits on a group above the process's own, so every group up to the
//! root counts. sysinfo does this from version 0.39, which needs Rust 1.95.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The bytes of memory that this process may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    /// Those of the machine, or the tightest limit on its container or job.
    pub total: u64,
    /// Those that are left now.
    pub free: u64,
}

impl Memory {
    /// Asks the system, which may not tell.
    pub fn detect() -> Option<Self> {
        let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let system = System::new_with_specifics(wanted);
        let machine = Self { total: system.total_memory(), free: system.available_memory() };
        let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        (machine.total > 0).then(|| machine.within_groups(Path::new("/sys/fs/cgroup"), &membership))
    }

    /// `membership` has lines of `ID:CONTROLLER,...:/GROUP`.
    fn within_groups(self, root: &Path, membership: &str) -> Self {
        let hierarchy = |line: &str| -> Option<Vec<Self>> {
            let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
            let version =
                VERSIONS.iter().find(|version| controllers.split(',').any(|c| c == version.controller))?;
            // A container may have its own group mounted as the root, and then only that folder exists.
            let folders = Path::new(group).ancestors().map(|group| root.join(version.controller).join(group));
            Some(folders.filter_map(|folder| version.memory_of(&folder)).collect())
        };
        let groups = membership.lines().filter_map(hierarchy).flatten();
        groups.fold(self, |a, b| Self { total: a.total.min(b.total), free: a.free.min(b.free) })
    }
}

/// Where one version of the kernel's interface keeps its figures.
struct Version {
    /// How `/proc/self/cgroup` names the controller, and its folder under the root.
    controller: &'static str,
    limits: &'static [&'static str],
    /// The line of `memory.stat` for what cannot be evicted, as cached files can.
    used: &'static str,
}

const VERSIONS: [Version; 2] = [
    Version { controller: "memory", limits: &["memory.limit_in_bytes"], used: "total_rss " },
    Version { controller: "", limits: &["memory.max", "memory.high"], used: "anon " },
];

impl Version {
    fn memory_of(&self, folder: &Path) -> Option<Memory> {
        let read = |name: &str| fs::read_to_string(folder.join(name)).ok();
        let limit: u64 = self.limits.iter().filter_map(|name| read(name)?.trim().parse().ok()).min()?;
        let stat = read("memory.stat").unwrap_or_default();
        let used = stat.lines().find_map(|line| line.strip_prefix(self.used)?.parse().ok());
        Some(Memory { total: limit, free: limit.saturating_sub(used.unwrap_or(0)) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_sets_the_limit() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("jobs/memory.max", "9000\n"),
            ("jobs/7/memory.max", "5000\n"),
            ("jobs/7/memory.stat", "anon_thp 9\nanon 1000\nfile 3000\n"),
            ("jobs/7/step/memory.max", "max\n"),
            ("jobs/8/memory.max", "max\n"),
            ("jobs/8/memory.high", "700\n"),
            ("free/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "8000\n"),
            ("memory/slurm/memory.limit_in_bytes", "600\n"),
            ("memory/slurm/memory.stat", "rss 1\ntotal_rss 100\n"),
            ("memory/slurm/task/memory.limit_in_bytes", "9223372036854771712\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
        }
        let machine = Memory { total: 20_000, free: 10_000 };
        for (membership, total, free) in [
            ("0::/jobs/7/step\n", 5000, 4000),
            ("0::/jobs/8\n", 700, 700),
            ("0::/free\n", 20_000, 10_000),
            ("5:cpu,cpuacct:/jobs/8\n4:memory:/slurm/task\n0::/\n", 600, 500),
            ("4:memory:/docker/0a1b\n", 8000, 8000),
        ] {
            assert_eq!(
                machine.within_groups(root.path(), membership),
                Memory { total, free },
                "{membership}"
            );
        }
    }
}
