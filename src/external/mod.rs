//! Problems made of the user's programs: generators, a trusted solution, a validator, a checker.

mod checker;
mod compare;
mod doubts;
mod fixed;
pub mod generate;
mod helper;
mod labels;
mod parts;
mod problem;
mod shrink;
mod skips;
mod testlib;
mod trusted;
mod validator;
mod witnesses;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::thread::{self, ScopedJoinHandle};

use anyhow::Result;
use checker::Checker;
use fixed::Tests;
use generate::{Generators, Sources};
use helper::Helper;
use labels::Makers;
pub use parts::{Fixed, Parts, Roles};
use skips::Skips;
use trusted::Trusted;
use twincheck_judge::Recipe;
use validator::Validator;
use witnesses::Witnesses;

/// Which roles are worth building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Everything,
    /// Only the trusted solution and the validator.
    Answers,
    /// Only the generators and the validator.
    Inputs,
}

/// A problem whose programs are built and ready.
pub struct External {
    parts: Parts,
    recipe: Recipe,
    /// A folder may have fixed answers and no solution.
    trusted: Option<Trusted>,
    witnesses: Witnesses,
    generators: Generators,
    validator: Option<Validator>,
    checker: Option<Checker>,
    tests: Tests,
    makers: Makers,
    skips: Skips,
    /// A failure is in hand, which is worth more than the news that a helper fails elsewhere.
    shrinking: AtomicBool,
    notes: Mutex<Vec<String>>,
    stop: &'static AtomicBool,
}

impl External {
    /// Builds the roles, all at once. Notes that are left in `parts` become the problem's.
    pub fn new(mut parts: Parts, needs: Needs, stop: &'static AtomicBool) -> Result<External> {
        let mut notes = std::mem::take(&mut parts.notes);
        let makers = || parts.generators.iter().chain(&parts.singles);
        let helpers = makers().chain(&parts.validator).chain(&parts.checker);
        let recipe = Recipe {
            include_last: Vec::from_iter(testlib::folder(helpers.chain(&parts.correct))),
            quick: true,
            siblings: true,
            ..Recipe::default()
        };
        let mut sources = Sources::default();
        if needs != Needs::Answers && !(parts.correct.is_empty() && needs == Needs::Everything) {
            sources = Sources {
                generators: parts.generators.clone(),
                singles: parts.singles.clone(),
                validator: parts.validator.clone(),
                recipe: recipe.clone(),
            };
        }
        let jobs = thread::available_parallelism().map_or(1, usize::from);
        let build = |role, path: Option<&std::path::Path>| {
            path.map(|path| Helper::build(role, path, &recipe, stop))
                .transpose()
        };
        let built = thread::scope(|scope| {
            let trusted = scope.spawn(|| match needs {
                Needs::Inputs => Ok((None, Vec::new())),
                _ => Trusted::build(&parts, &recipe, stop),
            });
            let validator = scope.spawn(|| build("validator", parts.validator.as_deref()));
            let checker = scope.spawn(|| {
                build(
                    "checker",
                    parts
                        .checker
                        .as_deref()
                        .filter(|_| needs == Needs::Everything),
                )
            });
            let generators = Generators::build(&sources, jobs, stop);
            Ok((
                joined(trusted)?,
                joined(validator)?,
                joined(checker)?,
                generators?,
            ))
        });
        let ((trusted, remarks), validator, checker, generators) =
            built.map_err(testlib::explain)?;
        notes.extend(remarks);
        if let Some(Trusted { helper, .. }) = trusted.as_ref().filter(|_| parts.folder.is_none()) {
            notes.extend(
                helper
                    .program
                    .notes()
                    .iter()
                    .map(|note| format!("of {}: {note}", helper.title)),
            );
        }
        let validator = validator.map(Validator);
        let tests = Tests::load(&parts, validator.as_ref(), &mut notes)?;
        if parts.float.is_some() && checker.is_some() {
            notes.push("--float has no effect, because the checker decides".to_owned());
        }
        let stand_ins = parts.correct.iter().filter(|_| makers().next().is_none());
        Ok(External {
            makers: Makers::new(makers().chain(stand_ins)),
            checker: checker.map(|helper| Checker::new(helper, parts.folder.is_some())),
            parts,
            recipe,
            trusted,
            witnesses: Witnesses::default(),
            generators,
            validator,
            tests,
            skips: Skips::default(),
            shrinking: AtomicBool::new(false),
            notes: Mutex::new(notes),
            stop,
        })
    }

    /// What one of the user's generators prints for this seed, left to itself.
    pub fn plain(&self, seed: u64) -> Result<Option<Vec<u8>>> {
        self.generators.plain(seed, self.stop)
    }

    /// Calls `work` with the validator in the form that the generators take.
    fn validating<T>(&self, work: impl FnOnce(generate::Validate) -> T) -> T {
        match &self.validator {
            Some(validator) => work(Some(&|bytes| validator.objection(bytes))),
            None => work(None),
        }
    }

    fn note(&self, note: String) {
        let mut notes = self.notes.lock().expect("nothing panics under this lock");
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}

fn joined<T>(thread: ScopedJoinHandle<T>) -> T {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
