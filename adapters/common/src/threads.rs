//! The threads that calls run on.

use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::{env, fmt, panic, thread};

use fixbase_kzg::{Error, ErrorKind, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::gate::Gate;
use crate::process::{PerProcess, lock};
use crate::signals;

/// More than any machine has. A slip such as a count of −1 would stall it.
const MOST_THREADS: usize = 4096;

/// The pools that are in use, each of another size.
static POOLS: LazyLock<PerProcess<Mutex<Vec<Weak<Pool>>>>> =
    LazyLock::new(|| PerProcess::new(Mutex::default()));

/// Where calls run. The default is the caller's own thread.
#[derive(Clone, Default)]
pub struct Threads(Kind);

#[derive(Clone, Default)]
enum Kind {
    #[default]
    Caller,
    Own(Arc<Pool>),
    Rayon,
}

/// It ends with the last [`Threads`] of its size. A forked child starts its own threads on its first call.
struct Pool {
    size: usize,
    started: PerProcess<Mutex<Option<Arc<Started>>>>,
}

struct Started {
    pool: ThreadPool,
    /// A worker that waits for its own jobs takes up another call on top of them. With no limit, hundreds
    /// of callers would overflow its stack, and the first would return last.
    gate: Gate,
}

impl Threads {
    /// The process's one pool of `count` threads, or the caller's thread if that is 0 or 1.
    pub fn new(count: usize) -> Result<Self> {
        if count > MOST_THREADS {
            return Err(Error::new(
                ErrorKind::Input,
                format_args!("threads: {count} is above {MOST_THREADS}"),
            ));
        }
        if count <= 1 {
            return Ok(Self::default());
        }
        let pool: Arc<Pool> = Pool::of_size(count);
        pool.started()?;
        Ok(Self(Kind::Own(pool)))
    }

    /// A thread for each core that the process may use, or the caller's if they cannot be started.
    pub fn every_core() -> Self {
        Self::new(thread::available_parallelism().map_or(1, usize::from)).unwrap_or_default()
    }

    /// Rayon's global pool. A call from a thread of any pool stays on that thread.
    pub fn rayon() -> Self {
        Self(Kind::Rayon)
    }

    /// What `FIXBASE_THREADS` asks for, if it is a count that can be started. The replaced libraries have no
    /// error for a bad one, and no result depends on it.
    pub fn from_env() -> Option<Self> {
        let count: usize = env::var("FIXBASE_THREADS").ok()?.trim().parse().ok()?;
        Self::new(count).ok().filter(|_| count > 0)
    }

    /// Whether a call from this thread stays on it, and must keep off rayon.
    pub fn is_one(&self) -> bool {
        match self.0 {
            Kind::Caller => true,
            Kind::Own(_) => false,
            Kind::Rayon => rayon::current_thread_index().is_some(),
        }
    }

    /// Runs `call`, and waits for it. The caller does nothing else meanwhile, so it may hold any lock.
    pub fn run<T: Send, E: From<Error> + Send>(
        &self,
        call: impl FnOnce() -> Result<T, E> + Send,
    ) -> Result<T, E> {
        match &self.0 {
            Kind::Own(pool) => pool.run(call)?,
            Kind::Caller | Kind::Rayon => call(),
        }
    }

    /// Runs a call that cannot keep off rayon, on our own threads. Where there are none, it gets some
    /// while it lasts.
    pub fn run_on_pool<T: Send>(&self, call: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        Pool::of_size(self.count()).run(call)?
    }

    pub(crate) fn count(&self) -> usize {
        match &self.0 {
            Kind::Caller => 1,
            Kind::Own(pool) => pool.size,
            Kind::Rayon => rayon::current_num_threads(),
        }
    }

    /// Whether no call ever leaves its caller's thread.
    pub(crate) fn is_caller(&self) -> bool {
        matches!(self.0, Kind::Caller)
    }
}

impl fmt::Debug for Threads {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Kind::Caller => f.write_str("the caller's thread"),
            Kind::Own(_) => write!(f, "{} threads", self.count()),
            // From inside a pool, the global one's size cannot be asked for.
            Kind::Rayon if self.is_one() => f.write_str("rayon's global threads"),
            Kind::Rayon => write!(f, "rayon's {} global threads", self.count()),
        }
    }
}

impl Pool {
    fn of_size(size: usize) -> Arc<Self> {
        let mut pools = lock(POOLS.get(|_| Mutex::default()));
        pools.retain(|pool| pool.strong_count() > 0);
        pools.iter().filter_map(Weak::upgrade).find(|pool| pool.size == size).unwrap_or_else(|| {
            let pool = Arc::new(Self { size, started: PerProcess::new(Mutex::default()) });
            pools.push(Arc::downgrade(&pool));
            pool
        })
    }

    fn started(&self) -> Result<Arc<Started>> {
        let mut started = lock(self.started.get(|_| Mutex::default()));
        if let Some(started) = &*started {
            return Ok(started.clone());
        }
        let builder =
            ThreadPoolBuilder::new().num_threads(self.size).thread_name(|index| format!("fixbase-{index}"));
        let pool: ThreadPool = signals::blocked(|| builder.build()).map_err(unstarted)?;
        Ok(started.insert(Arc::new(Started { pool, gate: Gate::new(self.size) })).clone())
    }

    fn run<T: Send>(&self, call: impl FnOnce() -> T + Send) -> Result<T> {
        let Started { pool, gate } = &*self.started()?;
        if pool.current_thread_index().is_some() {
            return Ok(call());
        }
        let _place = gate.enter();
        if rayon::current_thread_index().is_none() {
            return Ok(pool.install(call));
        }
        // In `install`, a worker of another pool would run that pool's tasks, under whatever locks it holds.
        thread::scope(|scope| {
            let go_between =
                signals::blocked(|| thread::Builder::new().spawn_scoped(scope, || pool.install(call)));
            Ok(go_between.map_err(unstarted)?.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    }
}

fn unstarted(cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Input, format_args!("threads: they cannot be started: {cause}"))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use rayon::prelude::*;

    use super::*;

    /// A call whose worker waits for a job of its own, and so looks for others.
    fn call() -> Result<()> {
        rayon::join(|| thread::sleep(Duration::from_micros(200)), || thread::sleep(Duration::from_millis(1)));
        Ok(())
    }

    #[test]
    fn hundreds_of_callers_share_one_pool_and_enter_a_few_at_a_time() {
        let (inside, most, workers) = (AtomicUsize::new(0), AtomicUsize::new(0), Mutex::new(Vec::new()));
        let counted = || {
            most.fetch_max(inside.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
            lock(&workers).push(thread::current().id());
            call().inspect(|()| _ = inside.fetch_sub(1, Ordering::SeqCst))
        };
        let _kept = Threads::new(3).unwrap();
        thread::scope(|scope| (0..300).for_each(|_| _ = scope.spawn(|| Threads::new(3)?.run(counted))));
        let workers = workers.into_inner().unwrap();
        assert_eq!(workers.len(), 300);
        assert!(most.into_inner() <= 3 && std::collections::HashSet::<_>::from_iter(workers).len() <= 3);
    }

    #[test]
    fn a_worker_of_another_pool_takes_no_task_while_it_waits() {
        let (threads, callers) = (Threads::new(2).unwrap(), ThreadPoolBuilder::new().num_threads(1).build());
        let mutex = Mutex::new(());
        callers.unwrap().install(|| {
            (0..16).into_par_iter().with_max_len(1).for_each(|_| {
                let _held = mutex.try_lock().expect("this thread is not inside another task");
                threads.run(|| threads.run(call)).unwrap();
            });
        });
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn workers_block_signals_and_their_starter_does_not() {
        let blocked = || {
            let status: String = std::fs::read_to_string("/proc/thread-self/status").unwrap();
            let mask = status.lines().find_map(|line| line.strip_prefix("SigBlk:")).unwrap();
            u64::from_str_radix(mask.trim(), 16).unwrap()
        };
        let before: u64 = blocked();
        let mask: u64 = Threads::new(5).unwrap().run(|| Ok::<_, Error>(blocked())).unwrap();
        let open = Vec::from_iter((1..32).filter(|signal| mask >> (signal - 1) & 1 == 0));
        assert_eq!((open, blocked()), (vec![libc::SIGKILL, libc::SIGSTOP], before));
    }
}
