//! A puzzle as a problem that `check` can judge a program on.

mod diagnosis;
mod output;

use std::borrow::Cow;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use twincheck_judge::{Language, Limits};
use twincheck_oracle::Rng;
use twincheck_puzzles::each_puzzle;
use twincheck_puzzles::selection::{InputKind, InputSequence, samples};
use twincheck_puzzles::shrinking::shrinker;
use twincheck_puzzles::{Answer, Builtin, Implementation, Puzzle};
use twincheck_text::{Format, decode, read_bounded};

use crate::check::Verdict;
use crate::check::diagnosis::{Diagnosis, Observe};
use crate::check::problem::{Basis, Doubt, Grade, Offer, Problem, Steering};
use crate::check::shrink_terms::{ShrinkTerms, Smallest};
use crate::input::{Input, Origin, Trust};

/// A first round of shrinking has this patience. Most failures are tiny by its end.
const BRIEF_PATIENCE: u64 = 120;

pub struct Judged<P: Puzzle> {
    /// Where answers come from. The reference confirms one before a program is blamed.
    solver: fn(&P::Input) -> Answer,
    sequence: InputSequence<P>,
}

pub fn problem(builtin: Builtin) -> Box<dyn Problem> {
    fn judged<P: Puzzle>() -> Box<dyn Problem> {
        Box::new(Judged::<P>::answered_by(P::optimized))
    }
    builtin.of(each_puzzle!(judged))()
}

impl<P: Puzzle> Judged<P> {
    pub fn answered_by(solver: fn(&P::Input) -> Answer) -> Self {
        Judged {
            solver,
            sequence: InputSequence::default(),
        }
    }
}

/// The input in a file. Whatever was skipped or inferred is added to `notes`.
pub fn read<P: Puzzle>(bytes: &[u8], notes: &mut Vec<String>) -> Result<P::Input> {
    let text = decode(&read_bounded(bytes)?)?;
    Ok(P::Input::parse_noting(&text, notes)?)
}

fn written<P: Puzzle>(input: &P::Input) -> Input {
    Input::new(input.to_file().into_bytes(), Origin::Puzzle)
}

fn typed<P: Puzzle>(input: &Input) -> P::Input {
    let typed = P::Input::parse(&String::from_utf8_lossy(&input.bytes));
    typed.expect("a puzzle is asked only about inputs that it wrote")
}

impl<P: Puzzle> Problem for Judged<P> {
    fn name(&self) -> &str {
        P::FACTS.name
    }

    fn limits(&self, language: Option<Language>) -> Limits {
        let base = Limits {
            cpu: Duration::from_secs(P::FACTS.seconds),
            memory: P::FACTS.megabytes << 20,
        };
        language.map_or(base, |language| language.allowance(base, true))
    }

    fn read(&self, bytes: &[u8], notes: &mut Vec<String>) -> Result<Input> {
        Ok(written::<P>(&read::<P>(bytes, notes)?))
    }

    fn trust(&self, _: &Origin) -> Trust {
        Trust::Validated
    }

    fn recall(&self, input: Input, _: &Basis) -> Result<Result<Input, String>> {
        let input = self.read(&input.bytes, &mut Vec::new());
        Ok(input.map_err(|error| error.to_string()))
    }

    fn test_count(&self) -> usize {
        samples::<P>().count()
    }

    fn test(&self, index: usize) -> Result<Input> {
        let sample = samples::<P>()
            .nth(index)
            .context("there is no such sample")?;
        Ok(written::<P>(&sample))
    }

    fn input(&self, seed: u64, index: u64, _: Steering) -> Result<Offer> {
        let (kind, input) = self.sequence.input(index, &mut Rng::new(seed, index));
        Ok(Offer::Input(Input {
            at_limit: kind == InputKind::Limit,
            ..written::<P>(&input)
        }))
    }

    fn essential(&self) -> u64 {
        self.sequence.limits_end()
    }

    fn answer(&self, input: &Input) -> Result<Vec<u8>> {
        let answer = (self.solver)(&typed::<P>(input));
        Ok(format!("{answer}\n").into_bytes())
    }

    fn grade(&self, _: &Input, answer: &[u8], printed: &[u8]) -> Result<Grade> {
        let answer =
            output::answer(answer).context("the puzzle's answer is not a list of numbers")?;
        if output::answer(printed).as_ref() == Some(&answer) {
            return Ok(Grade::Right);
        }
        Ok(Grade::Wrong(
            output::hint(printed, &answer).into_iter().collect(),
        ))
    }

    fn shrink(&self, input: Input, terms: &ShrinkTerms) -> Result<Smallest> {
        let mut budget = terms.budget();
        let test = |input: &P::Input| terms.test(&written::<P>(input));
        let mut minimize = |first: P::Input, patience: u64| {
            let shrunk = shrinker::<P>(patience).try_minimize(first, &mut budget, terms.jobs, test);
            shrunk.error.map_or(Ok(shrunk.best), Err)
        };
        let first = typed::<P>(&input);
        let mut best = minimize(first, terms.patience.min(BRIEF_PATIENCE))?;
        if terms.patience > BRIEF_PATIENCE && !P::is_tiny(&best) {
            best = minimize(best, terms.patience)?;
        }
        Ok(Smallest {
            input: written::<P>(&best),
            finished: !budget.ran_out(),
        })
    }

    fn size(&self, input: &Input) -> [usize; 2] {
        P::size(&typed::<P>(input))
    }

    fn summary(&self, input: &Input) -> String {
        P::summary(&typed::<P>(input))
    }

    fn coverage(&self) -> String {
        format!("inputs up to every limit\n  ({})", P::FACTS.limits)
    }

    fn knows_limits(&self) -> bool {
        true
    }

    fn doubts(&self, input: &Input, answer: &[u8], verdict: Verdict) -> Result<Vec<Doubt>> {
        if verdict == Verdict::WrongAnswer {
            let input = &typed::<P>(input);
            let (confirmed, answer): (Answer, Cow<str>) =
                (P::memoised(input), String::from_utf8_lossy(answer));
            ensure!(
                confirmed.to_string() == answer.trim_end(),
                "twincheck's own solvers disagree, so your program is not blamed. This is a bug in \
                 twincheck. The reference gives\n{confirmed}\nand the optimized engine\n{answer}on\n{input}",
            );
        }
        Ok(Vec::new())
    }

    fn explain(&self, input: &Input) -> Option<String> {
        // The fast engine finds the line, and the reference's rules play it.
        let input = &typed::<P>(input);
        Some(Implementation::Optimized.play::<P>(input).drawn::<P>(input))
    }

    fn diagnose(&self, input: &Input, observe: Observe, jobs: usize) -> Result<Diagnosis> {
        diagnosis::diagnose::<P>(&typed::<P>(input), observe, jobs)
    }
}
