//! Threads for running the code under test.

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The code under test is often a deep recursion, built without optimization.
pub const STACK_BYTES: usize = 16 << 20;

/// Threads with large stacks; 0 means one a core. Panics if they cannot be started.
pub fn pool(jobs: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new()
        .num_threads(jobs)
        .stack_size(STACK_BYTES);
    builder.build().expect("cannot start threads")
}
