//! Keeps the host's signals off our threads.
#![allow(unsafe_code)]

/// Runs `start` with every signal blocked. The threads that it starts inherit that from their first
/// instruction, so a signal that the host blocks in its own threads stays pending.
#[cfg(unix)]
pub(crate) fn blocked<T>(start: impl FnOnce() -> T) -> T {
    // SAFETY: zeros are a set of signals, and every pointer is a reference or may be null.
    unsafe {
        let [mut all, mut before]: [libc::sigset_t; 2] = std::mem::zeroed();
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let started: T = start();
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, std::ptr::null_mut());
        started
    }
}

#[cfg(not(unix))]
pub(crate) fn blocked<T>(start: impl FnOnce() -> T) -> T {
    start()
}
