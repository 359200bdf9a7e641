//! State that a forked child does not share with its parent.
//!
//! The child has only the thread that forked. So it must not wait for its parent's pools, nor for a lock
//! that another thread held at that moment, and must drop neither.

use std::process;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// A value for each process in a line of forks. The last is the youngest's.
pub(crate) struct PerProcess<T> {
    id: u32,
    /// It is `None` only while this is dropped.
    value: Option<T>,
    child: OnceLock<Box<Self>>,
}

impl<T> PerProcess<T> {
    pub fn new(value: T) -> Self {
        Self { id: process::id(), value: Some(value), child: OnceLock::new() }
    }

    /// This process's value. A child makes its own by `inherit`, which must be quick and take no lock.
    pub fn get(&self, inherit: impl Fn(&T) -> T) -> &T {
        let value: &T = self.value.as_ref().expect("it is not being dropped");
        match self.child.get() {
            None if self.id == process::id() => value,
            _ => self.child.get_or_init(|| Self::new(inherit(value)).into()).get(inherit),
        }
    }
}

impl<T> Drop for PerProcess<T> {
    fn drop(&mut self) {
        std::mem::forget(self.value.take_if(|_| self.id != process::id()));
    }
}

/// No lock in this crate guards anything that a panic could leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
