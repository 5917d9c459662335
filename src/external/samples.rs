//! Holds the trusted solution to the samples before anything is compared with it.

use anyhow::{Result, bail};

use super::External;
use super::description::TestKind;
use super::fixed::{Test, Tests};
use crate::check::excerpt::indented;
use crate::check::problem::{Grade, Problem};
use crate::check::{Obstacle, Verdict};

impl External {
    /// The tests without those that may be left over from the user's own runs. It is an error if
    /// the trusted solution fails a sample.
    pub(super) fn confirmed_tests(&self) -> Result<Tests> {
        let mut kept: Vec<Test> = Vec::new();
        for test in &self.tests.0 {
            let name = &test.name;
            match test.kind {
                TestKind::Official | TestKind::Collected => {}
                TestKind::Sample => {
                    if let Some(fault) = self.fault_on(test)? {
                        bail!(
                            "{fault}\nMend it first, since nothing can be compared with it. The program \
                             has not been judged. If {name} is no sample of this problem, move it away."
                        );
                    }
                }
                TestKind::Unconfirmed
                    if self.trusted.is_some() && self.fault_on(test)?.is_none() => {}
                TestKind::Unconfirmed => {
                    self.note(format!(
                        "left out {name}, which may be a scratch file: no trusted solution prints its \
                         answer. If it is a sample, name its folder with --samples"
                    ));
                    continue;
                }
            }
            kept.push(test.clone());
        }
        Ok(Tests(kept))
    }

    /// How the trusted solution fails a test, if it does. It is allowed to be too slow.
    fn fault_on(&self, test: &Test) -> Result<Option<String>> {
        let (Some(trusted), Some(answer)) = (&self.trusted, test.answer()?) else {
            return Ok(None);
        };
        let (input, helper) = (test.input()?, &trusted.solver.helper);
        let trial = self.run_trusted(trusted, &input, trusted.wait())?;
        let what = match trial.verdict {
            Verdict::Pass => match Obstacle::split(self.grade(&input, &answer, &trial.run.stdout))?
            {
                Ok(Grade::Wrong(remarks)) => format!(
                    "Expected:\n{}\nIt printed:\n{}\n{}",
                    indented(&answer),
                    indented(&trial.run.stdout),
                    remarks.join("\n")
                ),
                Err(obstacle) if test.kind == TestKind::Unconfirmed => obstacle.to_string(),
                _ => return Ok(None),
            },
            Verdict::TimeLimit | Verdict::MemoryLimit if test.kind == TestKind::Sample => {
                return Ok(None);
            }
            verdict => format!(
                "Its verdict is {}. Its stderr:\n{}",
                verdict.words(),
                indented(&trial.run.stderr)
            ),
        };
        Ok(Some(format!(
            "{} fails the sample {}.\nThe input:\n{}\n{what}",
            helper.title,
            test.name,
            indented(&input.bytes)
        )))
    }
}
