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
    let (workers, tasks) = (workers.min(tasks.len()), std::sync::Mutex::new(tasks));
    let next = || lock(&tasks).next();
    on_workers(workers, &|| std::iter::from_fn(next).for_each(&work));
}

/// Runs `drain` on each of `workers` threads.
pub fn on_workers(workers: usize, drain: &(dyn Fn() + Sync)) {
    #[cfg(feature = "rayon")]
    if workers > 1 {
        return rayon::in_place_scope(|scope| {
            for _ in 1..workers {
                scope.spawn(|_| fixbase_arith::in_default_state(drain));
            }
            drain();
        });
    }
    let _ = workers;
    drain();
}

/// Locks a mutex. If a worker has panicked with it, that panic is on its way to the caller anyway.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
