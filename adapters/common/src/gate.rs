//! Lets a fixed number of callers in at a time, and the others in the order of their coming.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{Sender, channel};

use crate::process::lock;

pub(crate) struct Gate(Mutex<Queue>);

struct Queue {
    free: usize,
    /// Dropping one wakes its caller.
    waiting: VecDeque<Sender<()>>,
}

/// A place inside, which goes to the next caller when this is dropped.
pub(crate) struct Place<'a>(&'a Gate);

impl Gate {
    pub fn new(places: usize) -> Self {
        Self(Mutex::new(Queue { free: places, waiting: VecDeque::new() }))
    }

    pub fn enter(&self) -> Place<'_> {
        let mut queue = lock(&self.0);
        if queue.free > 0 {
            queue.free -= 1;
        } else {
            let (sender, turn) = channel();
            queue.waiting.push_back(sender);
            drop(queue);
            turn.recv().ok();
        }
        Place(self)
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let mut queue = lock(&self.0.0);
        if queue.waiting.pop_front().is_none() {
            queue.free += 1;
        }
    }
}
