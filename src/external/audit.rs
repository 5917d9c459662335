//! Checks a problem's tests with its own validators and checkers.

use anyhow::Result;
use rayon::prelude::*;
use twincheck_text::counted;

use super::External;
use super::checker::Case;
use super::fixed::Test;
use crate::check::problem::Problem;

/// So many faults of one kind are told one by one.
const MOST_TOLD: usize = 5;

impl External {
    /// What is wrong with the tests, a sentence each.
    pub fn audit(&self) -> Result<Vec<String>> {
        let tests = &self.tests.0;
        let all = |fault: fn(&Self, &Test) -> Result<Option<String>>| {
            let faults = tests
                .par_iter()
                .filter_map(|test| fault(self, test).transpose());
            faults.collect::<Result<Vec<String>>>()
        };
        let (invalid, mut refused) = (all(Self::invalid_input)?, all(Self::refused_answer)?);
        // Samples aside, answers that are meant as hints are all refused.
        let secret = tests.iter().filter(|test| !test.name.starts_with("sample"));
        if self.description.has_hints_as_answers && refused.len() >= secret.count().max(2) {
            self.note("the checker accepts no test's answer as an output, so they are taken for hints to it".to_owned());
            refused.clear();
        }
        Ok([invalid, refused].into_iter().flat_map(shortened).collect())
    }

    fn invalid_input(&self, test: &Test) -> Result<Option<String>> {
        if self.validators.is_empty() {
            return Ok(None);
        }
        let input = test.input()?;
        let mut groups =
            Vec::from_iter(test.groups.iter().map(|name| self.description.group(name)));
        groups.push(self.description.group(&input.group));
        groups.dedup_by_key(|group| &group.validator_flags);
        for group in groups {
            if let Some(objection) = self.validators.objection(&input.bytes, group)? {
                let place = match test.groups.len() {
                    0 | 1 => String::new(),
                    _ => format!(" in {}", group.name),
                };
                let (validator, name, reason) = (objection.validator, &test.name, objection.reason);
                return Ok(Some(format!(
                    "{validator} rejects the test {name}{place}: {reason}"
                )));
            }
        }
        Ok(None)
    }

    fn refused_answer(&self, test: &Test) -> Result<Option<String>> {
        for checker in self.checkers.iter() {
            let input = &test.input()?;
            let group = self.description.group(&input.group);
            let answer = self.answer(input)?;
            if let Some(reason) = checker.objection_to(Case { input, group }, &answer)? {
                let name = &test.name;
                return Ok(Some(format!(
                    "the checker rejects the jury's answer to {name}: {reason}"
                )));
            }
        }
        Ok(None)
    }
}

fn shortened(mut faults: Vec<String>) -> Vec<String> {
    if faults.len() > MOST_TOLD + 1 {
        let rest = faults.split_off(MOST_TOLD).len();
        faults.push(format!("the same goes for {}", counted(rest, "other test")));
    }
    faults
}
