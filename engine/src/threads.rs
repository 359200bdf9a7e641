//! The one place that touches rayon.

/// The threads that a call may use. Only if `parallel` does this look at the caller's pool.
pub fn available(parallel: bool) -> usize {
    #[cfg(feature = "rayon")]
    if parallel {
        return rayon::current_num_threads();
    }
    let _ = parallel;
    1
}

/// Does `work` on each of `tasks`, at most `workers` at a time. One worker is the calling thread.
pub fn for_each<T>(workers: usize, tasks: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let workers = workers.min(tasks.len());
    #[cfg(feature = "rayon")]
    if workers > 1 {
        let tasks = std::sync::Mutex::new(tasks);
        let next = || lock(&tasks).next();
        let drain = || std::iter::from_fn(next).for_each(&work);
        return rayon::in_place_scope(|scope| {
            for _ in 1..workers {
                scope.spawn(|_| drain());
            }
            drain();
        });
    }
    let _ = workers;
    tasks.for_each(work);
}

/// Locks a mutex. If a worker has panicked with it, that panic is on its way to the caller anyway.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
