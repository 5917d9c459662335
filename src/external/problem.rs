//! Answers `check`'s questions with the problem's own programs.

use anyhow::{Result, anyhow, bail};
use twincheck_judge::{End, Limits};
use twincheck_text::counted;

use super::helper::ending;
use super::{External, compare};
use crate::check::excerpt::indented;
use crate::check::problem::{Grade, Offer, Problem};
use crate::check::shrink_terms::{ShrinkTerms, Smallest};
use crate::check::{Obstacle, Trial, Verdict};
use crate::input::{Input, Origin};

impl Problem for External {
    fn name(&self) -> &str {
        &self.description.name
    }

    fn limits(&self) -> Limits {
        self.description.limits
    }

    fn read(&self, bytes: &[u8], notes: &mut Vec<String>) -> Result<Input> {
        let admitted = match &self.validator {
            Some(validator) => (validator.admit(bytes)?)
                .map_err(|why| anyhow!("{} rejects the input: {why}", validator.0.title))?,
            None => bytes.to_vec(),
        };
        if admitted != bytes {
            notes.push(
                "tidied the input's line ends and trailing blanks, as the validator demands"
                    .to_owned(),
            );
        }
        Ok(Input {
            at_limit: true,
            ..Input::new(admitted, Origin::User)
        })
    }

    fn makers(&self) -> Option<&str> {
        Some(&self.makers)
    }

    fn recall(
        &self,
        bytes: &[u8],
        origin: Origin,
        makers: Option<&str>,
    ) -> Result<Result<Input, String>> {
        let is_test = || self.tests.inputs().any(|test| *test.bytes == *bytes);
        let changed = match self.description.generators.is_empty() {
            true => "the problem's programs have",
            false => "the generator has",
        };
        let objection = match &self.validator {
            Some(validator) => validator
                .objection(bytes)?
                .map(|why| format!("the validator rejects it: {why}")),
            None if makers == self.makers() || is_test() => None,
            None => Some(format!(
                "{changed} changed since, and no validator vouches for it"
            )),
        };
        Ok(objection.map_or_else(|| Ok(Input::new(bytes, origin)), Err))
    }

    fn samples(&self) -> Vec<Input> {
        self.tests.inputs().cloned().collect()
    }

    fn input(&self, seed: u64, index: u64) -> Result<Offer> {
        if self.generators.is_empty() {
            self.description.require_inputs()?;
            return Ok(Offer::Exhausted);
        }
        self.validating(|validate| self.generators.input(seed, index, validate, self.stop))
    }

    fn essential(&self) -> u64 {
        self.generators.essential()
    }

    fn answer(&self, input: &Input) -> Result<Vec<u8>> {
        if let Some(answer) = self.tests.answer(input) {
            return Ok(answer.to_vec());
        }
        let Some(trusted) = &self.trusted else {
            bail!(Obstacle::NoAnswer(
                "the folder has no correct solution".to_owned()
            ));
        };
        let (run, helper) = (trusted.run(input)?, &trusted.solver.helper);
        match &run.end {
            End::Finished => {
                self.generators.timed(input, Some(run.cpu));
                Ok(run.stdout)
            }
            End::Crashed(_) => Err(helper.failure(&ending(&run.end), &run, input)),
            end => {
                self.generators.timed(input, None);
                bail!(Obstacle::NoAnswer(format!(
                    "{} {}",
                    helper.title,
                    ending(end)
                )))
            }
        }
    }

    fn grade(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Grade> {
        if let Some(checker) = &self.checker {
            return checker.grade(input, answer, output);
        }
        let float = self.description.float;
        match compare::differences(answer, output, float) {
            None => Ok(Grade::Right),
            Some(remarks) if self.description.many_answers && float.is_none() => {
                bail!(Obstacle::SeveralAnswers(format!(
                    "the outputs differ, but both may be right: the problem accepts several (isSpecialJudge), \
                     and its folder has no checker. Add a checker.cpp, or --float if the answers are decimals.\n\
                     {}\nThe input:\n{}",
                    remarks.join(" "),
                    indented(&input.bytes)
                )))
            }
            Some(remarks) => Ok(Grade::Wrong(remarks)),
        }
    }

    fn shrink(&self, input: Input, terms: &ShrinkTerms) -> Result<Smallest> {
        self.smallest(input, terms)
    }

    fn size(&self, input: &Input) -> [usize; 2] {
        [input.bytes.len(), 0]
    }

    fn summary(&self, input: &Input) -> String {
        let lines = input.bytes.split_inclusive(|&byte| byte == b'\n').count();
        format!(
            "a text of {} ({})",
            counted(lines, "line"),
            counted(input.bytes.len(), "byte")
        )
    }

    fn coverage(&self) -> String {
        match self.generators.is_empty() {
            true => "fixed tests only".to_owned(),
            false => self.generators.coverage(),
        }
    }

    fn notes(&self) -> Vec<String> {
        self.notes
            .lock()
            .expect("nothing panics under this lock")
            .clone()
    }

    fn fails_alike(
        &self,
        input: &Input,
        trial: &Trial,
        passed: Option<&Input>,
    ) -> Result<Option<String>> {
        self.sharing_solution(input, trial, passed)
    }

    fn doubts(&self, input: &Input, answer: &[u8], verdict: Verdict) -> Result<Vec<String>> {
        let mut doubts = match &self.trusted {
            Some(trusted) => self.doubts_of_answer(&trusted.solver, input, answer, verdict)?,
            None => Vec::new(),
        };
        doubts.extend(self.doubt_of_input(&input.origin));
        Ok(doubts)
    }
}
