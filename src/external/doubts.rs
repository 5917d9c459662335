//! Reasons to doubt the trusted solution, looked for before a program is blamed.

use std::thread;

use anyhow::Result;
use twincheck_judge::{self as judge, End, Feed, Run, Sanitized, Start};

use super::External;
use super::helper::{GENEROUS, Helper, ending};
use super::trusted::{self, Trusted};
use crate::check::Verdict;
use crate::check::problem::{Grade, Input};

/// On how many fixed tests the trusted solution is checked.
const FIXED_TESTS: usize = 3;

impl External {
    pub(super) fn doubts(
        &self,
        trusted: &Trusted,
        input: &Input,
        answer: &[u8],
        verdict: Verdict,
    ) -> Result<Vec<String>> {
        thread::scope(|scope| {
            let flaw = scope.spawn(|| self.flaw(trusted, input));
            let mut doubts = self.second_thoughts(trusted, input, answer, verdict)?;
            if verdict == Verdict::WrongAnswer {
                doubts.extend(self.failed_test(trusted)?);
            }
            if !verdict.is_limit() {
                doubts.extend(self.dissent(input, answer)?);
            }
            doubts.extend(super::joined(flaw)?);
            Ok(doubts)
        })
    }

    /// What a fresh run of the trusted solution shows.
    fn second_thoughts(
        &self,
        trusted: &Trusted,
        input: &Input,
        answer: &[u8],
        verdict: Verdict,
    ) -> Result<Vec<String>> {
        let (run, agrees) = self.ask(&trusted.helper, input, answer)?;
        let mut doubts = Vec::new();
        let mut doubt = |holds: bool, what: &str| {
            doubts
                .extend(holds.then(|| format!("On this input, {} {what}.", trusted.helper.title)));
        };
        let is_wrong = verdict == Verdict::WrongAnswer;
        let is_fixed = self.tests.answer(input).is_some();
        match &run.end {
            End::Finished if is_fixed => doubt(
                is_wrong && !agrees,
                "does not print the expected output either",
            ),
            End::Finished => doubt(
                is_wrong && !agrees,
                "gave another output when it ran again, so the expected output may be wrong",
            ),
            end => doubt(true, &format!("{} in a fresh run", ending(end))),
        }
        doubt(
            is_wrong && !is_fixed && answer.trim_ascii().is_empty(),
            "printed nothing",
        );
        doubt(
            is_wrong && run.read_stdin == Some(false),
            "never read its standard input",
        );
        if let Some(limits) = trusted.allowance {
            let slow = format!(
                "takes {:.2} s itself, so this machine may be slower than the judge's",
                run.cpu.as_secs_f64()
            );
            doubt(
                verdict == Verdict::TimeLimit && run.cpu > limits.cpu / 2,
                &slow,
            );
            let is_hungry = run.peak_memory.is_some_and(|peak| peak > limits.memory);
            doubt(
                verdict == Verdict::MemoryLimit && is_hungry,
                "is over the memory limit too",
            );
        }
        Ok(doubts)
    }

    fn failed_test(&self, trusted: &Trusted) -> Result<Option<String>> {
        for (name, input, answer) in self.tests.answered().take(FIXED_TESTS) {
            let (run, agrees) = self.ask(&trusted.helper, input, answer)?;
            if run.end == End::Finished && !agrees {
                return Ok(Some(format!(
                    "The expected output may be wrong: {} fails the test {name}.",
                    trusted.helper.title
                )));
            }
        }
        Ok(None)
    }

    fn flaw(&self, trusted: &Trusted, input: &Input) -> Result<Option<String>> {
        let Helper {
            path,
            title,
            program,
            ..
        } = &trusted.helper;
        if program.language().is_none() {
            return Ok(None);
        }
        let recipe = trusted::recipe(&self.parts, path, &self.recipe);
        let limits = trusted.allowance.unwrap_or(self.parts.limits);
        let flaw =
            Sanitized::build(path, &recipe, self.stop).and_then(|sanitized| match sanitized {
                Some(sanitized) => sanitized.flaw(Feed::stdin(&input.bytes), limits, self.stop),
                None => Ok(None),
            });
        match flaw {
            // Frames are larger in a sanitized build, and the ordinary one had stack enough.
            Ok(flaw) => Ok(flaw.filter(|flaw| !flaw.stack_overflow).map(|flaw| {
                format!("The expected output may be wrong: a sanitized build of {title} is flagged on this input. {flaw}")
            })),
            Err(error @ judge::Error::Interrupted) => Err(error.into()),
            Err(error) => {
                self.note(format!("{title} was not checked for undefined behaviour: {error}"));
                Ok(None)
            }
        }
    }

    /// A fresh run of a solution, and whether its output is as good as `answer`.
    fn ask(&self, solution: &Helper, input: &Input, answer: &[u8]) -> Result<(Run, bool)> {
        let run = solution.run(Feed::stdin(&input.bytes), GENEROUS, Start::Fresh)?;
        let agrees = run.end == End::Finished && self.agrees(input, answer, &run)?;
        Ok((run, agrees))
    }

    /// Whether the output of a run that finished is as good as `answer`.
    pub(super) fn agrees(&self, input: &Input, answer: &[u8], run: &Run) -> Result<bool> {
        Ok(run.stdout == answer
            || matches!(self.compare(input, answer, &run.stdout)?, Ok(Grade::Right)))
    }
}
