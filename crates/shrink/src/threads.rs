//! Threads for running the code under test.

use std::rc::Rc;
use std::{panic, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The code under test is often a deep recursion, built without optimization.
const STACK_BYTES: usize = 16 << 20;

/// Threads with large stacks; 0 means one a core. Panics if they cannot be started.
pub fn pool(jobs: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new()
        .num_threads(jobs)
        .stack_size(STACK_BYTES);
    builder.build().expect("cannot start threads")
}

/// Runs `body` on a thread whose stack is as large as those of a [`pool`].
pub fn on_large_stack<T: Send>(body: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let runner = builder.spawn_scoped(scope, body);
        let ended = runner.expect("cannot start a thread").join();
        ended.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// A driver's threads. They last as long as it does, so a test may keep a process warm on each.
#[derive(Clone)]
pub struct Threads(Option<Rc<ThreadPool>>);

impl Threads {
    /// One job runs on the calling thread.
    pub(crate) fn new(jobs: usize) -> Self {
        Threads((jobs != 1).then(|| Rc::new(pool(jobs))))
    }

    pub fn jobs(&self) -> usize {
        self.0.as_deref().map_or(1, ThreadPool::current_num_threads)
    }

    /// The results of `work` on the items, in their order.
    pub fn map<A: Sync, B: Send>(&self, items: &[A], work: impl Fn(&A) -> B + Sync) -> Vec<B> {
        match &self.0 {
            Some(pool) => pool.install(|| items.par_iter().map(&work).collect()),
            None => items.iter().map(work).collect(),
        }
    }
}
