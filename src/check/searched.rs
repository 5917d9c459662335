//! What a search has seen.

use std::collections::BTreeMap;

use super::blame::Skip;
use super::excerpt::indented;
use super::failure::ProgramFailure;
use super::problem::Doubt;
use super::verdict::Trial;
use crate::input::Input;

/// How many inputs at the limits are kept for the sanitized build.
const MOST_AT_LIMIT: usize = 32;

#[derive(Default)]
pub struct Searched {
    /// Up to and including the failing one.
    pub cases: u64,
    /// Cases without a verdict, and cases whose input had come up before.
    pub skipped: u64,
    pub duplicates: u64,
    /// For each reason to skip an input, how often it applied, and to which input first.
    pub skips: BTreeMap<Skip, (u64, Option<Input>)>,
    /// Whether the essential inputs were all tried.
    pub is_complete: bool,
    /// The first output that passed with a remark, and that remark.
    pub tolerated: Option<(Input, String)>,
    pub slowest: Option<(Input, Trial)>,
    pub most_memory: Option<u64>,
    /// The inputs at the limits that passed, and the largest of the others.
    pub at_limit: Vec<Input>,
    pub largest: Option<Input>,
    /// Not yet shrunk.
    pub failure: Option<ProgramFailure>,
}

impl Searched {
    /// How many different inputs the program passed.
    pub fn passes(&self) -> u64 {
        self.cases
            .saturating_sub(self.skipped + self.duplicates + u64::from(self.failure.is_some()))
    }

    /// If a later search found a failure, goes on to that one, as if the two had been one search.
    pub fn continue_with(&mut self, later: Searched) {
        if later.failure.is_none() {
            return;
        }
        self.cases += later.cases;
        self.skipped += later.skipped;
        self.duplicates += later.duplicates;
        for (skip, (count, input)) in later.skips {
            self.skips.entry(skip).or_insert((0, input)).0 += count;
        }
        self.failure = later.failure;
    }

    /// What the program was excused from.
    pub fn doubts(&self) -> Vec<Doubt> {
        let excused = self.skips.iter().filter_map(|(skip, (_, input))| match (skip, input) {
            (Skip::FailsAlike(name), Some(input)) => Some(format!(
                "{name} is marked correct, and fails just as the program does on some steered \
                 inputs.\nThey may break the statement's rules, so they are skipped. The first:\n{}",
                indented(&input.bytes)
            )),
            _ => None,
        });
        let tolerated = self.tolerated.iter().filter(|_| self.failure.is_none());
        let tolerated = tolerated
            .map(|(input, remark)| format!("{remark}\nThe input:\n{}", indented(&input.bytes)));
        excused.chain(tolerated).map(Doubt::from).collect()
    }

    pub fn count_pass(&mut self, input: &Input, trial: &Trial) {
        let size = |input: &Input| input.bytes.len();
        if input.at_limit && self.at_limit.len() < MOST_AT_LIMIT {
            self.at_limit.push(input.clone());
        } else if self.largest.as_ref().map(size) < Some(size(input)) {
            self.largest = Some(input.clone());
        }
        if let (None, Some(remark)) = (&self.tolerated, trial.remarks.first()) {
            self.tolerated = Some((input.clone(), remark.clone()));
        }
        self.most_memory = self.most_memory.max(trial.run.peak_memory);
        if self.slowest.as_ref().map(|(_, slow)| slow.run.cpu) < Some(trial.run.cpu) {
            self.slowest = Some((input.clone(), trial.clone()));
        }
    }

    pub fn count_skip(&mut self, input: Option<&Input>, skip: Skip) {
        self.skipped += 1;
        self.skips
            .entry(skip)
            .or_insert_with(|| (0, input.cloned()))
            .0 += 1;
    }
}
