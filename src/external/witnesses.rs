//! A folder's other correct solutions. A judge accepted them, so where one of them fails just as
//! the program does, the input is probably none that the statement allows.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use twincheck_judge::{End, Feed, Limits, Run, Start};

use super::helper::{GENEROUS, Helper, excerpt};
use super::parts::shown;
use super::{External, compare, labels, trusted};
use crate::check::problem::Input;
use crate::check::{Trial, Verdict};

/// No more solutions are consulted.
const MOST: usize = 3;
/// A solution may be a brute force, and its opinion is not worth a long wait.
const BRIEF: Limits = Limits {
    cpu: Duration::from_secs(2),
    ..GENEROUS
};

#[derive(Default)]
pub struct Witnesses {
    /// Built at the first failure, since a pass needs none.
    built: OnceLock<Vec<Witness>>,
    /// The first input on which the program was right.
    passed: OnceLock<Input>,
}

impl Witnesses {
    pub fn remember_pass(&self, input: &Input) {
        self.passed.get_or_init(|| input.clone());
    }
}

struct Witness {
    helper: Helper,
    /// The length of the shortest input that it was too slow for.
    too_long: AtomicUsize,
    /// It has failed on an input that is beyond doubt, so its failures prove nothing.
    discredited: AtomicBool,
    /// Whether it gets to the end of the input that the program first passed.
    finishes: OnceLock<bool>,
    announced: AtomicBool,
}

impl Witness {
    /// `None` if this machine cannot run it, which is no fault of the program's.
    fn run(&self, input: &Input, limits: Limits) -> Option<Run> {
        let feed = Feed::stdin(&input.bytes);
        self.helper.run(feed, limits, Start::Warm).ok()
    }

    fn breaks_down_on(&self, passed: &Input) -> bool {
        !self.finishes.get_or_init(|| {
            let run = self.run(passed, BRIEF);
            run.is_some_and(|run| run.end == End::Finished)
        })
    }
}

impl External {
    fn witnesses(&self) -> &[Witness] {
        self.witnesses.built.get_or_init(|| {
            let trusted = self.trusted.as_ref().map(|trusted| &trusted.helper.path);
            let later = (self.parts.correct.iter()).skip_while(|path| Some(*path) != trusted);
            // One that cannot be built here has no opinion.
            let built = later.skip(1).take(MOST).flat_map(|path| {
                trusted::build_solution(&self.parts, path, &self.recipe, self.stop)
            });
            let witness = |helper: Helper| Witness {
                helper,
                too_long: AtomicUsize::new(usize::MAX),
                discredited: AtomicBool::new(false),
                finishes: OnceLock::new(),
                announced: AtomicBool::new(false),
            };
            built.map(witness).collect()
        })
    }

    /// Whether twincheck had a hand in the input, and a correct solution shares the program's failure.
    pub(super) fn is_disputed(&self, input: &Input, trial: &Trial) -> Result<bool> {
        for witness in self.witnesses() {
            if witness.discredited.load(Relaxed) || !self.shares(witness, input, trial)? {
                continue;
            }
            let passed = self.witnesses.passed.get();
            if !labels::is_contrived(&input.labels)
                || passed.is_some_and(|passed| witness.breaks_down_on(passed))
            {
                witness.discredited.store(true, Relaxed);
                continue;
            }
            let name = shown(&witness.helper.path);
            if !self.shrinking.load(Relaxed) && !witness.announced.swap(true, Relaxed) {
                self.note(format!(
                    "{name} is marked correct, and fails just as the program does on some steered \
                     inputs. They may break the statement's rules, so they are skipped. The first:\n{}",
                    excerpt(&input.bytes)
                ));
            }
            self.skip(format!("{name} failed alike on steered input"));
            return Ok(true);
        }
        Ok(false)
    }

    fn shares(&self, witness: &Witness, input: &Input, trial: &Trial) -> Result<bool> {
        let limits = match trial.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => {
                trusted::allowance(&self.parts, &witness.helper)
            }
            _ => (input.bytes.len() < witness.too_long.load(Relaxed)).then_some(BRIEF),
        };
        let Some(run) = limits.and_then(|limits| witness.run(input, limits)) else {
            return Ok(false);
        };
        Ok(match (&run.end, trial.verdict) {
            (End::Finished, Verdict::WrongAnswer) => {
                compare::differences(&trial.run.stdout, &run.stdout, self.parts.float).is_none()
                    && !self.agrees(input, &trial.answer, &run)?
            }
            (End::Crashed(_), Verdict::RuntimeError)
            | (End::TimeLimit { .. }, Verdict::TimeLimit)
            | (End::MemoryLimit, Verdict::MemoryLimit) => true,
            (End::TimeLimit { .. }, _) => {
                witness.too_long.fetch_min(input.bytes.len(), Relaxed);
                false
            }
            _ => false,
        })
    }

    /// A warning for each correct solution that crashes on the input or prints something else.
    pub(super) fn dissent(&self, input: &Input, answer: &[u8]) -> Result<Vec<String>> {
        let mut doubts = Vec::new();
        for witness in self.witnesses() {
            let doubt = match witness.run(input, BRIEF) {
                Some(run) if run.end == End::Finished && !self.agrees(input, answer, &run)? => {
                    "disagrees on this input, so the expected output may be wrong"
                }
                Some(run) if matches!(run.end, End::Crashed(_)) => {
                    "crashes on this input, so the statement may not allow it"
                }
                _ => continue,
            };
            let name = shown(&witness.helper.path);
            doubts.push(format!("{name} is marked correct too and {doubt}."));
        }
        Ok(doubts)
    }
}
