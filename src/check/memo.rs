//! What the program did on each input, so that none is run twice.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::diagnosis::Behaviour;
use crate::input::Input;

/// When this many are known, all are forgotten, so that memory stays flat over a long run.
const CAPACITY: usize = 50_000;

#[derive(Default)]
pub struct Memo {
    hasher: RandomState,
    known: Mutex<HashMap<u64, Behaviour>>,
}

impl Memo {
    pub fn recall(&self, input: &Input) -> Option<Behaviour> {
        let key = self.hasher.hash_one((&input.bytes, &input.group));
        self.known().get(&key).cloned()
    }

    pub fn remember(&self, input: &Input, behaviour: Behaviour) {
        let key = self.hasher.hash_one((&input.bytes, &input.group));
        let mut known = self.known();
        if known.len() >= CAPACITY {
            known.clear();
        }
        known.insert(key, behaviour);
    }

    fn known(&self) -> MutexGuard<'_, HashMap<u64, Behaviour>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
