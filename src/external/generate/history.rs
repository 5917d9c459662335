//! What a search has seen so far. It only ever makes an input be skipped, and never changes one.

use std::collections::HashMap;

use super::capacity::Capacity;
use super::generator::{Generator, GeneratorKind};
use crate::input::Replay;

/// So many inputs are remembered, which keeps the memory flat. Repeats are mostly of early ones.
const REMEMBERED: usize = 1 << 16;

#[derive(Default)]
pub struct SearchHistory {
    pub capacity: Capacity,
    /// How many inputs were offered, by their generator and by whether the run was plain.
    offered: HashMap<(usize, bool), u64>,
    /// For each run with maxed sizes whose input could not be used, its generator and those sizes.
    wasted: Vec<(usize, u64)>,
    /// For the key of each input, the lowest number under which it came up.
    seen: HashMap<u64, u64>,
}

impl SearchHistory {
    /// Threads arrive in any order, so an input is a repeat only of one with a lower number.
    pub fn is_repeat(&mut self, key: u64, index: u64) -> bool {
        if self.seen.len() >= REMEMBERED && !self.seen.contains_key(&key) {
            return false;
        }
        let lowest = self.seen.entry(key).or_insert(index);
        *lowest = index.min(*lowest);
        *lowest < index
    }

    /// A run with sizes at their upper bounds is costly. It is not worth making if two runs were
    /// already wasted that maxed the same sizes or only some of them.
    pub fn is_hopeless(&self, run: &Replay) -> bool {
        let is_within = |&&(generator, maxed): &&(usize, u64)| {
            generator == run.generator && maxed & !run.plan.maxed == 0
        };
        self.wasted.iter().filter(is_within).count() >= 2
    }

    pub fn discard(&mut self, run: &Replay) {
        if run.plan.maxed != 0 {
            self.wasted.push((run.generator, run.plan.maxed));
        }
    }

    pub fn offer(&mut self, run: &Replay) {
        let key = (run.generator, run.plan.is_plain());
        *self.offered.entry(key).or_default() += 1;
    }

    pub fn describe(&self, generators: &[Generator]) -> String {
        let mut parts = Vec::new();
        for (index, Generator { kind, name, .. }) in generators.iter().enumerate() {
            let count = |is_plain| self.offered.get(&(index, is_plain)).copied().unwrap_or(0);
            parts.push(match (kind, count(true), count(false)) {
                (_, 0, 0) => continue,
                (GeneratorKind::Backwards, _, made) => format!("{made} from {name} run backwards"),
                (_, plain, 0) => format!("{plain} from {name}"),
                (_, plain, steered) => format!("{plain} plain and {steered} steered from {name}"),
            });
        }
        parts.join(", ")
    }
}
