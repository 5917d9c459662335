//! The reference against the optimized engines, or against a planted fault, on numbered cases.

mod finding;
pub mod kept;
mod tally;

use twincheck_oracle::{Case, Comparison, Hunt, Rng, Twins};

pub use finding::{Finding, budget, patience};
pub use tally::Tally;

pub use crate::puzzles::screened;

use crate::puzzles::sharp::{OPENING, Origin, Stream, from_families, weighted};
use crate::puzzles::{Puzzle, Role, Subject, answers};

/// The first engine, which `solve` uses, gets this many cases for each one that another gets.
const FIRST_ENGINE_WEIGHT: usize = 3;

/// A case, and what the reference is compared with on it.
pub type Against<I> = (Subject<I>, Case<I>);

/// What a numbered case turned out to be.
pub struct Drawn<I> {
    pub subject: usize,
    pub origin: Origin,
    pub case: Case<I>,
}

pub struct Cross<P: Puzzle> {
    subjects: Vec<Subject<P::Input>>,
    /// One for each subject.
    pairs: Vec<Twins<P::Input>>,
    stream: Stream<P>,
    opening: u64,
}

/// How a run ended.
pub struct Ended<I> {
    /// Up to and including the failing one.
    pub cases: u64,
    pub tally: Tally,
    /// The first failing case, not yet shrunk.
    pub failure: Option<Against<I>>,
}

impl<P: Puzzle> Cross<P> {
    /// `subjects` is the puzzle's engines, or one fault.
    pub fn new(subjects: Vec<Subject<P::Input>>) -> Self {
        let asks_reference = subjects.iter().any(|subject| subject.role == Role::Real);
        Cross {
            pairs: subjects.iter().map(screened::<P>).collect(),
            subjects,
            stream: Stream::default(),
            opening: if P::MIX.slow_reference && asks_reference {
                0
            } else {
                OPENING
            },
        }
    }

    /// The opening compares the answers to the inputs that `check` starts with. Later cases are
    /// of any kind, from any family.
    pub fn draw(&self, index: u64, rng: &mut Rng) -> Drawn<P::Input> {
        if index < self.opening {
            let (origin, input) = self.stream.sharp(index, rng);
            return Drawn {
                subject: 0,
                origin,
                case: answers(input),
            };
        }
        let subject = rng
            .range(0..=self.subjects.len() + FIRST_ENGINE_WEIGHT - 2)
            .saturating_sub(FIRST_ENGINE_WEIGHT - 1);
        let (origin, input) = from_families::<P>(rng);
        let comparison = match weighted(P::MIX.weights.into_iter(), rng) {
            0 => Comparison::Answers,
            1 => Comparison::Walk(
                (0..P::MIX.script_steps)
                    .map(|_| rng.bits() as u16)
                    .collect(),
            ),
            _ => Comparison::Tree(P::MIX.tree_depth),
        };
        Drawn {
            subject,
            origin,
            case: Case { input, comparison },
        }
    }

    /// `proceed` is told how many cases are done, and ends the run by returning false.
    pub fn run(&self, hunt: Hunt, proceed: impl Fn(u64) -> bool + Sync) -> Ended<P::Input> {
        let compare = |tally: &mut Tally, index: u64, rng: &mut Rng| {
            let drawn = self.draw(index, rng);
            tally.count(&drawn);
            let divergence = self.pairs[drawn.subject].compare(&drawn.case);
            divergence.map(|_| (self.subjects[drawn.subject].clone(), drawn.case))
        };
        let outcome = hunt.run(compare, proceed);
        Ended {
            cases: outcome.cases,
            tally: outcome
                .tallies
                .into_iter()
                .fold(Tally::default(), Tally::merged),
            failure: outcome.failure.map(|(_, failure)| failure),
        }
    }
}
