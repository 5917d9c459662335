//! Things that are costly to make, lent to one thread at a time.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The items that nobody is using. Whoever finds none makes one, and gives it back afterwards.
#[derive(Debug)]
pub struct Pool<T>(Mutex<Vec<T>>);

impl<T> Pool<T> {
    pub fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// The item that was used last, whose caches are the warmest.
    pub fn take(&self) -> Option<T> {
        self.idle().pop()
    }

    pub fn give_back(&self, item: T) {
        self.idle().push(item);
    }

    /// Drops the idle items, outside the lock.
    pub fn clear(&self) {
        let items = std::mem::take(&mut *self.idle());
        drop(items);
    }

    fn idle(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
