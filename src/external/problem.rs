//! Answers `check`'s questions with the user's programs, and decides whose fault a failure is.

use std::sync::atomic::Ordering;

use anyhow::{Result, anyhow, ensure};
use twincheck_judge::{End, Limits};
use twincheck_text::counted;

use super::checker::Graded;
use super::fixed::LARGEST;
use super::helper::{ending, excerpt};
use super::{External, compare, generate, labels};
use crate::check::problem::{Grade, Input, Labels, Offer, Problem, Shrinking, Shrunk};
use crate::check::{Trial, Verdict};

impl Problem for External {
    fn name(&self) -> &str {
        &self.parts.name
    }

    fn limits(&self) -> Limits {
        self.parts.limits
    }

    fn read(&self, bytes: &[u8], notes: &mut Vec<String>) -> Result<Input> {
        ensure!(
            bytes.len() <= LARGEST,
            "the input is larger than the limit of {} MiB",
            LARGEST >> 20
        );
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
        Ok(self.makers.stamp(Input {
            at_limit: true,
            ..labels::given(admitted)
        }))
    }

    fn recall(&self, bytes: &[u8], labels: &Labels) -> Result<Result<Input, String>> {
        let input = Input {
            labels: labels.clone(),
            ..Input::new(bytes)
        };
        let objection = match &self.validator {
            Some(validator) => validator
                .objection(bytes)?
                .map(|why| format!("the validator rejects it: {why}")),
            None if self.makers.made(labels)
                || self.tests.inputs().any(|test| test.bytes == input.bytes) =>
            {
                None
            }
            None if self.parts.generators.is_empty() => Some(
                "the problem's programs have changed since, and no validator vouches for it"
                    .to_owned(),
            ),
            None => {
                Some("the generator has changed since, and no validator vouches for it".to_owned())
            }
        };
        if objection.is_none() {
            self.skips.count_silence();
        }
        Ok(objection.map_or_else(|| Ok(self.makers.stamp(input)), Err))
    }

    fn samples(&self) -> Result<Vec<Input>> {
        Ok(self
            .tests
            .inputs()
            .map(|input| self.makers.stamp(input.clone()))
            .collect())
    }

    fn input(&self, seed: u64, index: u64) -> Result<Offer> {
        if self.generators.is_empty() {
            self.parts.require_inputs()?;
            return Ok(Offer::Exhausted);
        }
        Ok(
            match self
                .validating(|validate| self.generators.input(seed, index, validate, self.stop))?
            {
                Offer::Input(input) => Offer::Input(self.makers.stamp(labels::found(input))),
                nothing => nothing,
            },
        )
    }

    fn essential(&self) -> u64 {
        self.generators.essential()
    }

    fn answer(&self, input: &Input) -> Result<Option<Vec<u8>>> {
        if let Some(answer) = self.tests.answer(input) {
            return Ok(Some(answer.to_vec()));
        }
        let Some(trusted) = &self.trusted else {
            self.skip("the folder has no correct solution".to_owned());
            return Ok(None);
        };
        let (run, title) = (trusted.run(input)?, &trusted.helper.title);
        match &run.end {
            End::Finished => {
                self.generators.timed(input, Some(run.cpu));
                return Ok(Some(run.stdout));
            }
            End::Crashed(_) => self.excuse(
                input,
                title,
                trusted.helper.fault(&ending(&run.end), &run, input),
            )?,
            end => {
                self.generators.timed(input, None);
                self.skip(format!("{title} {}", ending(end)));
            }
        }
        Ok(None)
    }

    fn grade(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Grade> {
        if self.skips.is_idle_silence(answer, output)
            && self.checker.is_none()
            && !labels::is_chosen(&input.labels)
        {
            self.skip("neither solution had printed anything on stdout yet".to_owned());
            return Ok(Grade::Unknown);
        }
        match self.compare(input, answer, output)? {
            Ok(Grade::Right) => {
                self.witnesses.remember_pass(input);
                Ok(Grade::Right)
            }
            Ok(grade) => Ok(grade),
            Err(fault) if self.checker.is_none() && !self.shrinking.load(Ordering::Relaxed) => {
                Err(fault)
            }
            Err(fault) => self
                .excuse(input, "the checker", fault)
                .map(|()| Grade::Unknown),
        }
    }

    fn disputes(&self, input: &Input, trial: &Trial) -> Result<bool> {
        self.is_disputed(input, trial)
    }

    fn shrink(&self, input: Input, terms: &Shrinking) -> Result<Shrunk> {
        let first = input.labels.clone();
        let stamp = |input: Input| self.makers.stamp(labels::heir(input, &first));
        let terms = Shrinking {
            fails: &|input| (terms.fails)(&stamp(input.clone())),
            ..*terms
        };
        self.shrinking.store(true, Ordering::Relaxed);
        let shrunk = self.alternate(input, &terms);
        self.shrinking.store(false, Ordering::Relaxed);
        shrunk.map(|shrunk| Shrunk {
            input: stamp(shrunk.input),
            ..shrunk
        })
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
        let made = match self.generators.is_empty() {
            true => "fixed tests only".to_owned(),
            false => self.generators.coverage(),
        };
        [vec![made], self.skips.phrases()].concat().join("; ")
    }

    fn notes(&self) -> Vec<String> {
        self.generators
            .notes()
            .into_iter()
            .for_each(|note| self.note(note));
        self.notes
            .lock()
            .expect("nothing panics under this lock")
            .clone()
    }

    fn confirm(&self, input: &Input, answer: &[u8], verdict: Verdict) -> Result<Vec<String>> {
        let mut warnings = match &self.trusted {
            Some(trusted) => self.doubts(trusted, input, answer, verdict)?,
            None => Vec::new(),
        };
        warnings.extend(generate::caveat(&input.labels).filter(|_| self.validator.is_none()));
        warnings.extend(labels::is_validators_alone(&input.labels).then(|| {
            "this input comes from the validator's rules, not from a generator. A validator can\n\
             miss a rule, so check that the statement allows it."
                .to_owned()
        }));
        Ok(warnings)
    }
}

impl External {
    pub(super) fn compare(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Graded> {
        if let Some(checker) = &self.checker {
            return checker.grade(input, answer, output);
        }
        Ok(
            match compare::differences(answer, output, self.parts.float) {
                None => Ok(Grade::Right),
                Some(remarks) if self.parts.many_answers && self.parts.float.is_none() => {
                    Err(anyhow!(
                        "the outputs differ, but both may be right: the problem accepts several (isSpecialJudge), \
                 and its folder has no checker. Add a checker.cpp, or --float if the answers are decimals.\n\
                 {}\nThe input:\n{}",
                        remarks.join(" "),
                        excerpt(&input.bytes)
                    ))
                }
                Some(remarks) => Ok(Grade::Wrong(remarks)),
            },
        )
    }

    /// Passes a helper's `fault` on, unless the input is one that it was never meant for.
    fn excuse(&self, input: &Input, title: &str, fault: anyhow::Error) -> Result<()> {
        if !labels::is_contrived(&input.labels) && !self.shrinking.load(Ordering::Relaxed) {
            return Err(fault);
        }
        self.skip(format!("{title} failed on steered input"));
        Ok(())
    }

    pub(super) fn skip(&self, reason: String) {
        if !self.shrinking.load(Ordering::Relaxed) {
            self.skips.add(reason);
        }
    }
}
