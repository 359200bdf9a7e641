//! A value that is made on first use, by work that may fail.

use std::sync::{Mutex, OnceLock, PoisonError};

/// It remembers only success: after a failure, such as a lack of memory, the next caller tries again.
pub(crate) struct Lazy<T> {
    value: OnceLock<T>,
    making: Mutex<()>,
}

impl<T> Lazy<T> {
    pub fn new(value: Option<T>) -> Self {
        Self { value: value.map_or_else(OnceLock::new, OnceLock::from), making: Mutex::default() }
    }

    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// Keeps `value`, unless there is one already. It does not wait for a thread that is making one.
    pub fn offer(&self, value: T) -> &T {
        self.value.get_or_init(|| value)
    }

    /// The value, which one thread makes while the others wait.
    pub fn get_or_make<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
        if let Some(value) = self.get() {
            return Ok(value);
        }
        let _making = self.making.lock().unwrap_or_else(PoisonError::into_inner);
        self.get().map_or_else(|| Ok(self.offer(make()?)), Ok)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;

    use super::*;

    #[test]
    fn a_failure_is_forgotten_and_a_success_is_kept() {
        let lazy = Lazy::new(None);
        assert_eq!(lazy.get_or_make(|| Err("no memory")), Err("no memory"));
        assert_eq!(lazy.get_or_make(|| Ok::<_, &str>(1)), Ok(&1));
        assert_eq!(lazy.get_or_make(|| Err("no memory")), Ok(&1));
        assert_eq!(lazy.offer(2), &1);
    }

    #[test]
    fn of_many_callers_one_fails_and_the_next_serves_the_rest() {
        let (lazy, attempts, start) = (Lazy::new(None), AtomicUsize::new(0), Barrier::new(8));
        let make = || {
            let attempt = attempts.fetch_add(1, Ordering::Relaxed);
            thread::yield_now();
            if attempt == 0 { Err(()) } else { Ok(attempt) }
        };
        let call = || {
            start.wait();
            lazy.get_or_make(make)
        };
        let results = thread::scope(|scope| [(); 8].map(|()| scope.spawn(call)).map(|t| t.join().unwrap()));
        assert_eq!(results.iter().filter(|&&result| result == Ok(&1)).count(), 7);
        assert_eq!(attempts.into_inner(), 2);
    }
}
