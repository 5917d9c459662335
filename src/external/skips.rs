//! Counts the inputs on which no verdict was possible, or none worth having.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use twincheck_text::grouped;

#[derive(Default)]
pub struct Skips {
    counts: Mutex<BTreeMap<String, u64>>,
    silence_counts: AtomicBool,
}

impl Skips {
    /// `reason` must be one of a few, such as `brute.py ran out of time`.
    pub fn add(&self, reason: String) {
        let mut counts = self.counts.lock().expect("nothing panics under this lock");
        *counts.entry(reason).or_default() += 1;
    }

    /// Two programs that both write to a file agree on every input, in silence. So an empty output
    /// is an answer only after one that was not empty, or on an input that is known to matter.
    pub fn count_silence(&self) {
        self.silence_counts.store(true, Relaxed);
    }

    pub fn is_idle_silence(&self, answer: &[u8], output: &[u8]) -> bool {
        if !answer.trim_ascii().is_empty() {
            self.count_silence();
        }
        !self.silence_counts.load(Relaxed) && output.trim_ascii().is_empty()
    }

    pub fn phrases(&self) -> Vec<String> {
        let counts = self.counts.lock().expect("nothing panics under this lock");
        let phrase = |(reason, &count)| format!("{} skipped because {reason}", grouped(count));
        counts.iter().map(phrase).collect()
    }
}
