//! Which threads run a call.
//!
//! rayon's global pool is never used. A forked child inherits a pool without its threads, and would
//! wait on it for ever; so pools belong to a process id, and a child starts its own.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

/// More than any machine has. A slip such as `threads=10**6` would stall it.
const MOST_THREADS: usize = 4096;
/// How often a long job's caller looks for Ctrl-C.
const SIGNAL_PERIOD: Duration = Duration::from_millis(50);
/// How long an interrupted job gets to remove its temporary file.
const GRACE: Duration = Duration::from_secs(2);

/// By process id and size. It is locked only under the interpreter lock, which `os.fork` holds too.
static POOLS: Mutex<BTreeMap<(u32, usize), Arc<Pool>>> = Mutex::new(BTreeMap::new());

struct Pool {
    threads: ThreadPool,
    turn: Mutex<()>,
}

/// The number of threads that an object's calls spread over.
#[derive(Clone, Copy)]
pub struct Threads(usize);

impl Threads {
    pub const ONE: Self = Self(1);

    /// The default is one for each CPU that the process may use.
    pub fn new(count: Option<i64>) -> Result<Self> {
        match count.map(usize::try_from) {
            None => Ok(Self(std::thread::available_parallelism().map_or(1, NonZero::get))),
            Some(Ok(count @ 1..=MOST_THREADS)) => Ok(Self(count)),
            _ => Err(Error::value(format_args!("threads: give 1 to {MOST_THREADS}, or None for every CPU"))),
        }
    }

    pub fn is_one(self) -> bool {
        self.0 == 1
    }

    /// Runs `call` without the interpreter lock. With one thread it runs right here, and so must
    /// keep off rayon.
    pub fn run<T: Send, E: Into<Error>>(
        self,
        py: Python,
        call: impl FnOnce() -> std::result::Result<T, E> + Send,
    ) -> Result<T> {
        let call = || call().map_err(Into::into);
        if self.is_one() {
            return py.detach(call);
        }
        let pool = self.shared_pool(py)?;
        py.detach(|| pool.threads.install(call))
    }

    /// Runs a `call` that cannot keep off rayon, without the interpreter lock. With one thread it gets its own,
    /// so that callers do not wait for each other.
    pub fn run_on_pool<T: Send>(self, py: Python, call: impl FnOnce() -> T + Send) -> Result<T> {
        if self.is_one() {
            let pool = self.start()?;
            return Ok(py.detach(|| pool.install(call)));
        }
        self.run(py, || Ok::<_, Error>(call()))
    }

    /// Runs `call` on the pool without the interpreter lock, once other such calls have ended.
    pub fn run_in_turn<T: Send>(self, py: Python, call: impl FnOnce() -> T + Send) -> Result<T> {
        let pool = self.shared_pool(py)?;
        Ok(py.detach(|| {
            let _turn = pool.turn.lock().unwrap_or_else(PoisonError::into_inner);
            pool.threads.install(call)
        }))
    }

    /// Runs a job that may take minutes, on threads of its own, while the caller attends to signals.
    ///
    /// If a handler raises, the job's flag is set. A job that does not heed it runs on unseen.
    pub fn run_interruptibly<T: Send + 'static>(
        self,
        py: Python,
        job: impl FnOnce(&AtomicBool) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (stop, (sender, mut receiver)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let (pool, flag) = (self.start()?, stop.clone());
        pool.spawn(move || drop(sender.send(job(&flag))));
        let mut wait = |time| {
            let receiver = &mut receiver;
            py.detach(move || receiver.recv_timeout(time))
        };
        loop {
            match wait(SIGNAL_PERIOD) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("a thread of fixbase panicked").into());
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Err(interrupt) = py.check_signals() {
                stop.store(true, Ordering::Relaxed);
                drop(wait(GRACE));
                return Err(interrupt.into());
            }
        }
    }

    fn shared_pool(self, _lock_is_held: Python) -> Result<Arc<Pool>> {
        let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (std::process::id(), self.0);
        if let Some(pool) = pools.get(&key) {
            return Ok(pool.clone());
        }
        // An ancestor's id may come round again. Dropping its pool could wait on a dead thread's lock.
        if pools.keys().any(|&(process, _)| process != key.0) {
            std::mem::forget(std::mem::take(&mut *pools));
        }
        let pool = Arc::new(Pool { threads: self.start()?, turn: Mutex::default() });
        pools.insert(key, pool.clone());
        Ok(pool)
    }

    fn start(self) -> Result<ThreadPool> {
        // Without a handler, a panic in a spawned job would abort the interpreter.
        let builder = ThreadPoolBuilder::new().num_threads(self.0).panic_handler(drop);
        let pool = builder.thread_name(|index| format!("fixbase-{index}")).build();
        pool.map_err(|error| {
            PyRuntimeError::new_err(format!("cannot start {} threads: {error}", self.0)).into()
        })
    }
}
