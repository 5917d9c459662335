//! Reasons to doubt a verdict, each of which becomes a warning in the report.

use anyhow::Result;
use twincheck_judge::{self as judge, End, Feed, Sanitized, Start};

use super::External;
use super::fixed::{LONG, Test};
use super::helper::{GENEROUS, Helper, ending};
use super::trusted::Solver;
use crate::check::problem::{Doubt, Grade, Problem};
use crate::check::{Obstacle, Trial, Verdict};
use crate::input::Input;

/// On how many of the shortest fixed tests the trusted solution is checked.
const FIXED_TESTS: usize = 12;

impl External {
    pub(super) fn doubts_of_answer(
        &self,
        trusted: &Solver,
        input: &Input,
        answer: &[u8],
        verdict: Verdict,
    ) -> Result<Vec<Doubt>> {
        let by_running = || -> Result<Vec<Doubt>> {
            let mut doubts = self.fresh_run(trusted, input, answer, verdict)?;
            if verdict == Verdict::WrongAnswer {
                doubts.extend(self.failed_test(trusted)?.map(|text| Doubt {
                    text,
                    is_contradiction: !self.tests.has_answer(input),
                }));
            }
            if !verdict.is_limit() {
                doubts.extend(self.dissent(input, answer)?);
            }
            Ok(doubts)
        };
        let (doubts, flaw) = rayon::join(by_running, || self.flaw(trusted, input));
        Ok(doubts?.into_iter().chain(flaw?.map(Doubt::from)).collect())
    }

    /// What a fresh run of the trusted solution shows.
    fn fresh_run(
        &self,
        trusted: &Solver,
        input: &Input,
        answer: &[u8],
        verdict: Verdict,
    ) -> Result<Vec<Doubt>> {
        let (Trial { run, .. }, agrees) = self.ask(trusted, input, answer)?;
        let is_wrong = verdict == Verdict::WrongAnswer && self.interactor.is_none();
        let is_fixed = self.tests.has_answer(input);
        let mut facts: Vec<String> = Vec::new();
        if run.end != End::Finished {
            facts.push(format!("{} in a fresh run", ending(&run.end)));
        } else if is_wrong && !agrees && is_fixed {
            facts.push("does not print the expected output either".into());
        } else if is_wrong && !agrees {
            facts.push(
                "gave another output when it ran again, so the expected output may be wrong".into(),
            );
        }
        if is_wrong && !is_fixed && answer.trim_ascii().is_empty() {
            facts.push("printed nothing".into());
        }
        if is_wrong && run.read_stdin == Some(false) {
            facts.push("never read its standard input".into());
        }
        match (verdict, trusted.allowance) {
            (Verdict::TimeLimit, Some(limits)) if run.cpu > limits.cpu / 2 => facts.push(format!(
                "takes {:.2} s itself, so this machine may be slower than the judge's",
                run.cpu.as_secs_f64()
            )),
            (Verdict::MemoryLimit, Some(limits)) if run.peak_memory > Some(limits.memory) => {
                facts.push("is over the memory limit too".into());
            }
            _ => {}
        }
        let doubt = |fact: &String| format!("On this input, {} {fact}.", trusted.helper.title);
        Ok(facts.iter().map(doubt).map(Doubt::from).collect())
    }

    fn failed_test(&self, trusted: &Solver) -> Result<Option<String>> {
        let answered = self.tests.0.iter().filter(|test| test.has_answer());
        let is_quick = |test: &&Test| !self.description.is_package() || test.length < LONG;
        for test in answered.filter(is_quick).take(FIXED_TESTS) {
            let answer = test.answer()?.unwrap_or_default();
            let (trial, agrees) = self.ask(trusted, &test.input()?, &answer)?;
            if trial.verdict == Verdict::Pass && !agrees {
                let (title, name) = (&trusted.helper.title, &test.name);
                return Ok(Some(format!(
                    "The expected output may be wrong: {title} fails the test {name}."
                )));
            }
        }
        Ok(None)
    }

    fn flaw(&self, trusted: &Solver, input: &Input) -> Result<Option<String>> {
        let Helper {
            role,
            title,
            recipe,
            program,
            ..
        } = &trusted.helper;
        if program.language().is_none() || self.interactor.is_some() {
            return Ok(None);
        }
        let limits = trusted.allowance.unwrap_or(self.description.limits);
        let flaw =
            Sanitized::build(&role.path, recipe, self.stop).and_then(|sanitized| match sanitized {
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
    fn ask(&self, solver: &Solver, input: &Input, answer: &[u8]) -> Result<(Trial, bool)> {
        let trial = self.run_known(solver, input, answer.into(), GENEROUS, Start::Fresh)?;
        let agrees = self.agrees(input, answer, &trial)?;
        Ok((trial, agrees))
    }

    /// Whether a run got to its end, with an output that is as good as `answer`.
    pub(super) fn agrees(&self, input: &Input, answer: &[u8], trial: &Trial) -> Result<bool> {
        let output = &trial.run.stdout;
        let grade = || Obstacle::split(self.grade(input, answer, output));
        Ok(trial.verdict == Verdict::Pass
            && (output == answer || matches!(grade()?, Ok(Grade::Right | Grade::Tolerated(_)))))
    }
}
