//! Answers `check`'s questions with the problem's own programs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, bail};
use twincheck_judge::{Language, Limits};
use twincheck_text::{counted, join};

use super::checker::{Answer, Case};
use super::generate::Generators;
use super::luck::{self, Replayer};
use super::{External, compare};
use crate::check::excerpt::indented;
use crate::check::problem::{Basis, Doubt, Grade, Judging, Offer, Problem, Steering, Submission};
use crate::check::shrink_terms::{Fails, ShrinkTerms, Smallest};
use crate::check::{Obstacle, Trial, Verdict};
use crate::input::{Input, Origin, Trust};

/// One in so many of a package's new inputs is an edit of a test, if it has generators too.
const VARIATION_PERIOD: u64 = 4;
/// An accepted solution can be wrong, but only on inputs that are rare enough to be missing from the
/// judge's tests. A difference is taken to be that rare after this many passes.
const RARE_AFTER: u64 = 40;

impl Problem for External {
    fn name(&self) -> &str {
        &self.description.name
    }

    fn cases_folder(&self) -> PathBuf {
        let usual = twincheck_store::folder_of(self.name());
        let here = std::env::current_dir().and_then(std::fs::canonicalize);
        let package = self.description.package.as_ref().zip(here.ok());
        // From within a package, the cases go to the folder above it.
        let depth = package
            .and_then(|(package, here)| Some(here.strip_prefix(package).ok()?.iter().count() + 1));
        PathBuf::from_iter(vec![".."; depth.unwrap_or(0)]).join(usual)
    }

    fn limits(&self, language: Option<Language>) -> Limits {
        let limits = self.description.limits_for(language);
        Limits {
            cpu: self.inferred_limit().unwrap_or(limits.cpu),
            ..limits
        }
    }

    fn inferred_time_limit(&self) -> Option<Duration> {
        self.inferred_limit()
    }

    fn reconsider_time_limit(&self, input: &Input) -> Result<()> {
        match self.description.time_rule {
            Some(_) => self.time_accepted(input),
            None => Ok(()),
        }
    }

    fn judging(&self) -> Judging {
        match (self.description.lacks_answers, self.checkers.is_empty()) {
            _ if self.interactor.is_some() => Judging::Interactor,
            (false, _) => Judging::Answer,
            (true, false) => Judging::Checker,
            (true, true) => Judging::Nothing,
        }
    }

    fn read(&self, bytes: &[u8], notes: &mut Vec<String>) -> Result<Input> {
        // The input may be of any group, and the last tends to be the least strict.
        let mut objections = Vec::new();
        for group in self.description.groups.iter().rev() {
            match self.validators.admit(bytes, group)? {
                Ok(admitted) => {
                    if admitted != bytes {
                        let note = "tidied the input's line ends and trailing blanks, as the validator demands";
                        notes.push(note.to_owned());
                    }
                    return Ok(Input {
                        at_limit: true,
                        group: group.name.clone(),
                        ..Input::new(admitted, Origin::User)
                    });
                }
                Err(objection) => objections.push(objection),
            }
        }
        let first = &objections[0];
        bail!("{} rejects the input: {}", first.validator, first.reason)
    }

    fn basis(&self) -> Option<&Basis> {
        Some(&self.basis)
    }

    fn trust(&self, origin: &Origin) -> Trust {
        origin.trust(!self.validators.is_empty())
    }

    fn recall(&self, input: Input, saved: &Basis) -> Result<Result<Input, String>> {
        if let Some(test) = self.tests.find(&input) {
            let test = test.input()?;
            if test.bytes == input.bytes {
                return Ok(Ok(test));
            }
        }
        let objection = match self.validators.is_empty() {
            false => {
                (self.objection(&input)?).map(|why| format!("the validator rejects it: {why}"))
            }
            true => self
                .change_since(&input.origin, saved)
                .map(|what| format!("{what} since, and no validator vouches for it")),
        };
        // A test that has changed must not be given the answer of the new one.
        let origin = match input.origin {
            Origin::Test(_) if self.description.is_package() => Origin::Edited,
            origin => origin,
        };
        Ok(objection.map_or(Ok(Input { origin, ..input }), Err))
    }

    fn test_count(&self) -> usize {
        self.tests.0.len()
    }

    fn test(&self, index: usize) -> Result<Input> {
        self.tests.0[index].input()
    }

    fn has_official_tests(&self) -> bool {
        self.description.is_package()
    }

    fn subtasks(&self) -> Vec<(String, Vec<usize>)> {
        let mut tests: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, test) in self.tests.0.iter().enumerate() {
            let groups = test.groups.iter().map(|name| self.description.group(name));
            for subtask in groups.filter_map(|group| group.subtask.as_deref()) {
                tests.entry(subtask).or_default().push(index);
            }
        }
        let names = self
            .description
            .groups
            .iter()
            .filter_map(|group| group.subtask.clone());
        names
            .filter_map(|name| tests.remove(&*name).map(|tests| (name, tests)))
            .collect()
    }

    fn input(&self, seed: u64, index: u64, steering: Steering) -> Result<Offer> {
        let (generators, varies) = (self.generators(), !self.parents().is_empty());
        if varies && (generators.is_empty() || index % VARIATION_PERIOD == VARIATION_PERIOD - 1) {
            if let Steering::SizesOnly(_) = steering {
                return Ok(Offer::Skipped("no more tests were edited"));
            }
            let offer = self.variation(seed, index)?;
            self.variations
                .fetch_add(matches!(offer, Offer::Input(_)).into(), Relaxed);
            return Ok(offer);
        }
        if generators.is_empty() {
            self.description.require_inputs()?;
            return Ok(Offer::Exhausted);
        }
        let index = if varies {
            index - index / VARIATION_PERIOD
        } else {
            index
        };
        self.validating(|validate| generators.input(seed, index, steering, validate, self.stop))
    }

    fn essential(&self) -> u64 {
        let generators = self.generators();
        // A package's tests reach its limits.
        if self.description.is_package() {
            0
        } else {
            generators.essential()
        }
    }

    fn answer(&self, input: &Input) -> Result<Vec<u8>> {
        if let Some(answer) = self
            .tests
            .find(input)
            .map_or(Ok(None), |test| test.answer())?
        {
            return Ok(answer.to_vec());
        }
        match &self.trusted {
            Some(trusted) => self.trusted_answer(trusted, input),
            None if self.description.lacks_answers => Ok(Vec::new()),
            None => bail!(Obstacle::NoAnswer(
                "the folder has no correct solution".to_owned()
            )),
        }
    }

    fn run(&self, submission: Submission, input: &Input, answer: Arc<[u8]>) -> Result<Trial> {
        let group = self.description.group(&input.group);
        match &self.interactor {
            Some(interactor) => interactor.run(submission, Case { input, group }, answer),
            // A hint says nothing of how long a right output is.
            None if answer.is_empty() || self.is_hint(input) => submission.run(input, answer, None),
            None => submission.run(input, Arc::clone(&answer), Some(answer.len())),
        }
    }

    fn grade(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Grade> {
        let group = self.description.group(&input.group);
        let is_missing = self.description.lacks_answers && !self.tests.has_answer(input);
        let given = match is_missing {
            true => Answer::Missing,
            false if self.is_hint(input) => Answer::Hint(answer),
            false => Answer::Output(answer),
        };
        for checker in self.checkers.iter() {
            let grade = checker.grade(Case { input, group }, given, output)?;
            if grade != Grade::Right {
                return Ok(grade);
            }
        }
        if is_missing || !self.checkers.is_empty() || self.interactor.is_some() {
            return Ok(Grade::Right);
        }
        let is_ambiguous = self.description.many_answers && group.comparison.tolerance.is_none();
        match compare::grade(answer, output, group.comparison) {
            Grade::Wrong(remarks) if is_ambiguous => {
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

    fn why_not_shrunk(&self, input: &Input) -> Option<String> {
        let lacks = match (self.validators.is_empty(), &self.trusted) {
            (true, _) => "no validator can be run, so an edit might break the statement's rules",
            (_, None) => "no accepted solution can be run, so an edit would have no answer",
            _ => return None,
        };
        (self.description.is_package() && input.origin.is_given()).then(|| lacks.to_owned())
    }

    fn shrink(&self, input: Input, terms: &ShrinkTerms) -> Result<Smallest> {
        self.smallest(input, terms)
    }

    fn tests_within(&self, input: &Input) -> Result<Vec<Input>> {
        self.split(input)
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
        let edits = Some(self.variations.load(Relaxed)).filter(|&count| count > 0);
        let edits = edits.map(|count| format!("{count} from edits of the tests"));
        let generators = self.generators.get().filter(|all| !all.is_empty());
        let generated = generators
            .map(Generators::coverage)
            .filter(|phrase| !phrase.is_empty());
        join(generated.into_iter().chain(edits), ", ")
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self
            .notes
            .lock()
            .expect("nothing panics under this lock")
            .clone();
        // A brute force and its generators are the user's own, so remarks on them matter to the user.
        let solver = self.trusted.as_ref().map(|trusted| &trusted.solver);
        if !self.description.is_package() && solver.is_none_or(|solver| solver.allowance.is_none())
        {
            let generators = self.generators().all().iter();
            let generators = generators.map(|generator| (&generator.name, &generator.program));
            let brute = solver.map(|solver| (&solver.helper.title, &solver.helper.program));
            for (name, program) in generators.chain(brute) {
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
        // A contest's judge goes by the answer of its own test, whatever its solutions print.
        let is_final =
            self.description.is_package() && self.tests.has_answer(input) && !verdict.is_limit();
        match &self.trusted {
            Some(trusted) if !is_final => {
                self.doubts_of_answer(&trusted.solver, input, answer, verdict)
            }
            _ => Ok(Vec::new()),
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
        let unchecked = self
            .validators
            .missing
            .iter()
            .filter(|_| input.origin.is_contrived());
        let unchecked =
            unchecked.map(|why| format!("one validator has not seen this input: {why}"));
        let of_limit = self.description.time_rule.filter(|_| verdict == Verdict::TimeLimit).map(|rule| format!(
            "the package states no time limit. This one is {} times the slowest run of an accepted\n\
             solution on the tests that were timed here, rounded up. The judge's may be higher.",
            rule.factor
        ));
        of_input
            .into_iter()
            .chain(unchecked)
            .chain(of_limit)
            .chain(of_answer)
            .map(Doubt::from)
            .collect()
    }

    fn doubts_of_pass(&self) -> Result<Vec<Doubt>> {
        self.checkers
            .iter()
            .try_for_each(|checker| checker.ensure_it_can_reject())?;
        self.interactor
            .iter()
            .try_for_each(|interactor| interactor.ensure_it_can_reject())?;
        let trusted = self.trusted().into_iter();
        let doubts = trusted.filter(|solution| solution.is_under_test).map(|solution| {
            format!(
                "the program is the same as {}, and no other solution can be trusted, so it is compared with itself.",
                solution.role.name
            )
        });
        Ok(doubts.map(Doubt::from).collect())
    }

    fn lone_source_of_answer(&self, input: &Input) -> Option<String> {
        // The user knows a brute force for what it is, but may take a folder's solution for the judge.
        let solver = &self.trusted.as_ref()?.solver;
        let is_alone = solver.allowance.is_some()
            && self.interactor.is_none()
            && !self.tests.has_answer(input)
            && self.others().is_empty();
        is_alone.then(|| solver.helper.role.name.clone())
    }

    fn unusual(&self, input: &Input, fails: Fails) -> Result<Option<String>> {
        let (generators, stop) = (self.generators(), self.stop);
        let replayer = input.origin.replay().map(|run| Replayer {
            generators,
            run,
            stop,
        });
        replayer.map_or(Ok(None), |replayer| luck::unusual(replayer, fails))
    }
}

impl External {
    /// Whether the answer to this input may be no right output.
    fn is_hint(&self, input: &Input) -> bool {
        let is_read_by_checker = self.description.has_hints_as_answers && !self.checkers.is_empty();
        is_read_by_checker && self.tests.has_answer(input)
    }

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
