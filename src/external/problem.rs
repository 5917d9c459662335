//! Answers `check`'s questions with the problem's own programs.

use anyhow::{Result, anyhow, bail};
use twincheck_judge::{End, Language, Limits};
use twincheck_text::counted;

use super::helper::ending;
use super::luck::{self, Replayer};
use super::{Description, External, compare};
use crate::check::excerpt::indented;
use crate::check::problem::{Basis, Doubt, Grade, Offer, Problem, Steering};
use crate::check::shrink_terms::{Fails, ShrinkTerms, Smallest};
use crate::check::{Obstacle, Trial, Verdict};
use crate::input::{Input, Origin, Trust};
use crate::shell::shown;

/// An accepted solution can be wrong, but only on inputs that are rare enough to be missing from the
/// judge's tests. A difference is taken to be that rare after this many passes.
const RARE_AFTER: u64 = 40;

impl Problem for External {
    fn name(&self) -> &str {
        &self.description.name
    }

    fn limits(&self, language: Option<Language>) -> Limits {
        self.description.limits_for(language)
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

    fn basis(&self) -> Option<&Basis> {
        Some(&self.basis)
    }

    fn trust(&self, origin: &Origin) -> Trust {
        origin.trust(self.validator.is_some())
    }

    fn recall(&self, bytes: &[u8], origin: Origin, saved: &Basis) -> Result<Result<Input, String>> {
        if let Some(test) = self.tests.inputs().find(|test| *test.bytes == *bytes) {
            return Ok(Ok(test.clone()));
        }
        let objection = match &self.validator {
            Some(validator) => validator
                .objection(bytes)?
                .map(|why| format!("the validator rejects it: {why}")),
            None => self
                .change_since(&origin, saved)
                .map(|what| format!("{what} since, and no validator vouches for it")),
        };
        Ok(objection.map_or_else(|| Ok(Input::new(bytes, origin)), Err))
    }

    fn samples(&self) -> Vec<Input> {
        self.tests.inputs().cloned().collect()
    }

    fn input(&self, seed: u64, index: u64, steering: Steering) -> Result<Offer> {
        if self.generators.is_empty() {
            self.description.require_inputs()?;
            return Ok(Offer::Exhausted);
        }
        self.validating(|validate| {
            self.generators
                .input(seed, index, steering, validate, self.stop)
        })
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
        let Description {
            float,
            blanks,
            many_answers,
            ..
        } = self.description;
        match compare::grade(answer, output, float, blanks) {
            Grade::Wrong(remarks) if many_answers && float.is_none() => {
                bail!(Obstacle::SeveralAnswers(format!(
                    "the outputs differ, but both may be right: the problem accepts several (isSpecialJudge), \
                     and its folder has no checker. Add a checker.cpp, or --float if the answers are decimals.\n\
                     {}\nThe input:\n{}",
                    remarks.join(" "),
                    indented(&input.bytes)
                )))
            }
            grade => Ok(grade),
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
        let mut notes = self
            .notes
            .lock()
            .expect("nothing panics under this lock")
            .clone();
        // A brute force and its generators are the user's own, so remarks on them matter to the user.
        let brute = self
            .trusted
            .as_ref()
            .filter(|trusted| trusted.solver.allowance.is_none());
        if let Some(brute) = brute.map(|trusted| &trusted.solver.helper) {
            let generators = self
                .generators
                .all()
                .iter()
                .map(|generator| (&generator.name, &generator.program));
            for (name, program) in generators.chain([(&brute.title, &brute.program)]) {
                notes.extend(
                    program
                        .notes()
                        .iter()
                        .map(|note| format!("of {name}: {note}")),
                );
            }
        }
        notes
    }

    fn fails_alike(
        &self,
        input: &Input,
        trial: &Trial,
        passed: Option<&Input>,
    ) -> Result<Option<String>> {
        self.sharing_solution(input, trial, passed)
    }

    fn doubts(&self, input: &Input, answer: &[u8], verdict: Verdict) -> Result<Vec<Doubt>> {
        match &self.trusted {
            Some(trusted) => self.doubts_of_answer(&trusted.solver, input, answer, verdict),
            None => Ok(Vec::new()),
        }
    }

    fn doubts_of_search(&self, input: &Input, verdict: Verdict, passes: u64) -> Vec<Doubt> {
        let is_validators = matches!(input.origin, Origin::Validator);
        let risk = if verdict.is_limit() {
            "may allow larger inputs than any of the judge's"
        } else {
            "can miss a rule"
        };
        let of_input = is_validators.then(|| {
            format!(
                "this input comes from the validator's rules, and no generator's input failed.\n\
                 A validator {risk}, so check that the statement allows it."
            )
        });
        let is_rare = verdict == Verdict::WrongAnswer && (is_validators || passes >= RARE_AFTER);
        let of_answer = self.lone_source_of_answer(input).filter(|_| is_rare).map(|name| format!(
            "few inputs show this difference, so the judge's tests may lack them, and {name}\n\
             may be the wrong one. Nothing else confirms its output, so check that by hand."
        ));
        of_input
            .into_iter()
            .chain(of_answer)
            .map(Doubt::from)
            .collect()
    }

    fn doubts_of_pass(&self) -> Result<Vec<Doubt>> {
        if let Some(checker) = &self.checker {
            checker.ensure_it_can_reject()?;
        }
        let trusted = self
            .trusted
            .iter()
            .map(|trusted| &self.description.solutions[trusted.index]);
        let doubts = trusted.filter(|solution| solution.is_under_test).map(|solution| {
            format!(
                "the program is the same as {}, and no other solution can be trusted, so it is compared with itself.",
                shown(&solution.role.path)
            )
        });
        Ok(doubts.map(Doubt::from).collect())
    }

    fn lone_source_of_answer(&self, input: &Input) -> Option<String> {
        // The user knows a brute force for what it is, but may take a folder's solution for the judge.
        let solver = &self.trusted.as_ref()?.solver;
        let is_alone = solver.allowance.is_some()
            && self.tests.answer(input).is_none()
            && self.others().is_empty();
        is_alone.then(|| shown(&solver.helper.role.path))
    }

    fn unusual(&self, input: &Input, fails: Fails) -> Result<Option<String>> {
        let (generators, stop) = (&self.generators, self.stop);
        let replayer = input.origin.replay().map(|run| Replayer {
            generators,
            run,
            stop,
        });
        replayer.map_or(Ok(None), |replayer| luck::unusual(replayer, fails))
    }
}

impl External {
    /// What has changed of the things that made a saved input valid, if anything has.
    fn change_since(&self, origin: &Origin, saved: &Basis) -> Option<&'static str> {
        let now = &self.basis;
        // A case that an older release saved does not say which solutions there were.
        let has_new_solutions = saved.solutions.is_some() && saved.solutions != now.solutions;
        Some(match origin {
            Origin::Test(_) => "its test has changed",
            Origin::Validator | Origin::Edited => "the validator has been removed",
            // The user gave it for one problem, and another trusted solution may mean another problem.
            Origin::User if has_new_solutions => "the trusted solution has changed",
            _ if saved.generators == now.generators => return None,
            _ if self.description.generators.is_empty() => "the problem's programs have changed",
            _ => "the generator has changed",
        })
    }
}
