//! Signals that would otherwise end the process with a temporary file left behind.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Makes a write past `ulimit -f` fail like any other.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

/// Holds Ctrl-C and `kill` back while there is something to clean up.
#[derive(Default)]
pub struct Interrupt {
    signal: Arc<AtomicUsize>,
    held: std::sync::OnceLock<()>,
}

impl Interrupt {
    /// Whether a signal has come. Until the first call, signals end the process at once.
    pub fn is_pending(&self) -> bool {
        self.held.get_or_init(|| {
            for signal in [SIGINT, SIGTERM] {
                let _then_the_next_run_cleans_up =
                    flag::register_usize(signal, self.signal.clone(), signal as usize);
            }
        });
        self.signal.load(Ordering::SeqCst) != 0
    }

    /// Dies of the pending signal, if there is one, so that a shell stops its script too.
    pub fn deliver(self) -> io::Result<()> {
        match self.signal.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}
