//! What a search has seen so far. It only ever makes an input be skipped, and never changes one.

use std::collections::HashMap;

use super::generator::{Generator, Role};
use super::reach::{Extent, Reach};
use crate::input::Replay;
use crate::input::plan::Style;

/// So many inputs are remembered, which keeps the memory flat. Repeats are mostly of early ones.
const REMEMBERED: usize = 1 << 16;

#[derive(Clone, Default)]
struct Account {
    plain: u64,
    steered: u64,
    /// Sets of sizes that gave nothing of use at their upper bounds, once for each time.
    wasted_tops: Vec<u64>,
}

pub struct Tally {
    pub reach: Reach,
    accounts: Vec<Account>,
    /// The lowest number under which each input came up.
    seen: HashMap<u64, u64>,
    too_large: u64,
}

impl Tally {
    pub fn new(generators: usize) -> Self {
        Tally {
            reach: Reach::default(),
            accounts: vec![Account::default(); generators],
            seen: HashMap::new(),
            too_large: 0,
        }
    }

    /// Threads arrive in any order, so an input yields only to a lower number.
    pub fn is_repeat(&mut self, fingerprint: u64, index: u64) -> bool {
        if self.seen.len() >= REMEMBERED && !self.seen.contains_key(&fingerprint) {
            return false;
        }
        let lowest = self.seen.entry(fingerprint).or_insert(index);
        *lowest = index.min(*lowest);
        *lowest < index
    }

    /// Whether runs with no more sizes at their bounds than this one, which are costly, were wasted.
    pub fn is_hopeless(&self, run: &Replay) -> bool {
        let wasted = &self.accounts[run.generator].wasted_tops;
        wasted
            .iter()
            .filter(|&&tops| tops & !run.plan.tops == 0)
            .count()
            >= 2
    }

    /// Whether the trusted solution can be expected to finish the input.
    pub fn admits(&mut self, run: &Replay, extent: Extent, at_limit: bool) -> bool {
        let allowed = self.reach.allows(extent, at_limit);
        if !allowed {
            self.too_large += 1;
            self.discard(run);
        }
        allowed
    }

    pub fn discard(&mut self, run: &Replay) {
        if run.plan.tops != 0 {
            self.accounts[run.generator].wasted_tops.push(run.plan.tops);
        }
    }

    pub fn offer(&mut self, run: &Replay) {
        let account = &mut self.accounts[run.generator];
        match run.plan.style {
            Style::Plain => account.plain += 1,
            _ => account.steered += 1,
        }
    }

    pub fn describe(&self, generators: &[Generator]) -> String {
        let used = (generators.iter().zip(&self.accounts))
            .filter(|(_, account)| account.plain + account.steered > 0);
        let describe = |(generator, account): (&Generator, &Account)| {
            let (name, Account { plain, steered, .. }) = (&generator.name, account);
            match (generator.role, steered) {
                (Role::Backwards, _) => format!("{steered} from {name} run backwards"),
                (_, 0) => format!("{plain} from {name}"),
                _ => format!("{plain} plain and {steered} steered from {name}"),
            }
        };
        let mut parts: Vec<String> = used.map(describe).collect();
        if self.too_large > 0 {
            parts.push(format!(
                "{} left out as too large for the trusted solution",
                self.too_large
            ));
        }
        parts.join(", ")
    }
}
