//! A union-find with rollback, and its model. All three libraries test this same code.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub const LAST: usize = 11;
/// The shortest way to the bug: three unions make a path of two links, the last of them after a
/// checkpoint; one operation follows that path; then a rollback, and one operation to see the harm.
pub const MINIMUM: usize = 7;

/// How many operations the system has performed, in all cases together.
pub static PERFORMED: AtomicU64 = AtomicU64::new(0);

/// Each element holds the name of its set.
#[derive(Clone, Debug)]
pub struct Model([usize; LAST + 1]);

impl Model {
    pub fn new() -> Self {
        Model(std::array::from_fn(|element| element))
    }

    pub fn connected(&self, a: usize, b: usize) -> bool {
        self.0[a] == self.0[b]
    }

    pub fn union(&mut self, a: usize, b: usize) -> bool {
        let (old, new) = (self.0[b], self.0[a]);
        self.0 = self.0.map(|name| if name == old { new } else { name });
        old != new
    }
}

/// The planted bug: `find` compresses paths, which a rollback does not take back.
pub struct Sets<const BUG: bool> {
    parent: [usize; LAST + 1],
    size: [usize; LAST + 1],
    /// Each root that was attached, and where.
    log: Vec<(usize, usize)>,
}

impl<const BUG: bool> Sets<BUG> {
    pub fn new() -> Self {
        Sets {
            parent: std::array::from_fn(|element| element),
            size: [1; LAST + 1],
            log: Vec::new(),
        }
    }

    fn find(&mut self, element: usize) -> usize {
        let mut root = element;
        while self.parent[root] != root {
            root = self.parent[root];
        }
        if BUG {
            self.parent[element] = root;
        }
        root
    }

    pub fn connected(&mut self, a: usize, b: usize) -> bool {
        PERFORMED.fetch_add(1, Relaxed);
        self.find(a) == self.find(b)
    }

    pub fn union(&mut self, a: usize, b: usize) -> bool {
        PERFORMED.fetch_add(1, Relaxed);
        let (a, b) = (self.find(a), self.find(b));
        let (small, large) = if self.size[a] < self.size[b] {
            (a, b)
        } else {
            (b, a)
        };
        if a != b {
            self.parent[small] = large;
            self.size[large] += self.size[small];
            self.log.push((small, large));
        }
        a != b
    }

    pub fn checkpoint(&mut self) -> usize {
        PERFORMED.fetch_add(1, Relaxed);
        self.log.len()
    }

    pub fn rollback(&mut self, checkpoint: usize) {
        PERFORMED.fetch_add(1, Relaxed);
        for (small, large) in self.log.drain(checkpoint..).rev() {
            self.parent[small] = small;
            self.size[large] -= self.size[small];
        }
    }
}
