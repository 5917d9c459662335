//! Counts the inputs on which no verdict was possible.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::text::grouped;

#[derive(Default)]
pub struct Skips(Mutex<BTreeMap<String, u64>>);

impl Skips {
    /// `reason` must be one of a few, such as `brute.py ran out of time`.
    pub fn add(&self, reason: String) {
        *self
            .0
            .lock()
            .expect("nothing panics under this lock")
            .entry(reason)
            .or_default() += 1;
    }

    pub fn phrases(&self) -> Vec<String> {
        let counts = self.0.lock().expect("nothing panics under this lock");
        let phrase = |(reason, &count)| format!("{} skipped because {reason}", grouped(count));
        counts.iter().map(phrase).collect()
    }
}
