//! Problems made of outside programs: generators, a trusted solution, a validator, a checker.

mod audit;
pub mod building;
mod cache;
mod checker;
mod compare;
pub mod description;
mod doubts;
mod fixed;
pub mod formats;
pub mod generate;
mod helper;
mod interactor;
mod luck;
mod multitest;
mod others;
mod probe;
mod problem;
pub mod role;
mod samples;
mod shrink;
mod testlib;
mod timing;
mod trusted;
mod validator;
mod variation;

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;
use checker::Checker;
pub use description::Description;
use description::TestInput;
use fixed::Tests;
use generate::{Generators, Latitude, Sources};
use helper::Helper;
use interactor::Interactor;
use others::OtherSolution;
use role::Role;
use sha2::{Digest, Sha256};
use timing::Timing;
use trusted::Trusted;
use twincheck_judge::Recipe;
use validator::Validators;

use crate::check::problem::Basis;
use crate::input::Input;

/// Which roles are worth building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Everything,
    /// Only the trusted solution and the validator.
    Answers,
    /// Only the generators and the validator.
    Inputs,
}

/// A problem whose programs are built and ready. Copies that trust another solution share the rest.
pub struct External {
    description: Description,
    /// What the builds of all roles share.
    recipe: Recipe,
    /// A folder may have fixed answers and no solution.
    trusted: Option<Trusted>,
    others: OnceLock<Vec<OtherSolution>>,
    /// A package's are built when they are first needed, since most programs fail one of its tests.
    generators: Arc<OnceLock<Generators>>,
    validators: Arc<Validators>,
    checkers: Arc<[Checker]>,
    interactor: Option<Arc<Interactor>>,
    tests: Arc<Tests>,
    timing: Arc<Timing>,
    /// How many inputs have been made by editing tests.
    variations: AtomicU64,
    basis: Basis,
    notes: Arc<Mutex<Vec<String>>>,
    stop: &'static AtomicBool,
}

impl External {
    /// Builds the roles side by side.
    pub fn new(description: Description, needs: Needs, stop: &'static AtomicBool) -> Result<Self> {
        External::build(description, needs, stop).map_err(testlib::explain)
    }

    fn build(
        mut description: Description,
        needs: Needs,
        stop: &'static AtomicBool,
    ) -> Result<Self> {
        let basis = basis(&description);
        if needs != Needs::Everything {
            description.checkers.clear();
            let tests = &mut description.tests;
            tests.retain(|test| matches!(test.input, TestInput::Stored(_)));
        }
        let recipe = Recipe {
            include_last: Vec::from_iter(testlib::folder(
                description.roles().map(|role| &role.path),
            )),
            // A package's programs have megabytes to read.
            quick: !description.is_package(),
            ..Recipe::default()
        };
        let mut notes: Vec<String> = Vec::new();
        let trusted = || match needs {
            Needs::Inputs => Ok(None),
            _ => Trusted::build(&description, &recipe, &mut notes, stop),
        };
        // An input that nothing can judge is of use only to `gen`.
        let can_judge = !description.solutions.is_empty() || description.lacks_answers;
        let generators = || match needs {
            _ if description.is_package() => Ok(OnceLock::new()),
            Needs::Answers => Ok(Generators::default().into()),
            Needs::Everything if !can_judge => Ok(Generators::default().into()),
            _ => {
                Generators::build(&sources(&description, &recipe, false), stop).map(OnceLock::from)
            }
        };
        let helper = |job: &str, role: &Role| Helper::build(job, role, &recipe, stop);
        // An interactor may leave the verdict to a checker, and a package's may give no points.
        let is_sole_judge = description.checkers.is_empty() && !description.is_package();
        let graders = || {
            let interactor = description.interactor.as_ref();
            let interactor = interactor.map(|role| {
                helper("interactor", role).map(|helper| Interactor::new(helper, is_sole_judge))
            });
            let checkers = description.checkers.iter();
            let checkers = checkers.map(|role| helper("checker", role).map(Checker::new));
            anyhow::Ok((interactor.transpose()?, checkers.collect::<Result<_>>()?))
        };
        let ((trusted, generators), (validators, graders)) = rayon::join(
            || rayon::join(trusted, generators),
            || rayon::join(|| Validators::build(&description, &recipe, stop), graders),
        );

        let (trusted, validators) = (trusted?, validators?);
        let ((interactor, checkers), generators) = (graders?, generators?);
        let tests = Tests::load(&description, &validators, &recipe, &mut notes, stop)?;
        let missing = validators.missing.iter();
        notes.extend(missing.map(|why| format!("a validator is not run: {why}")));
        notes.extend(generators.get().into_iter().flat_map(Generators::notes));
        let mut problem = External {
            description,
            recipe,
            trusted,
            others: OnceLock::new(),
            generators: generators.into(),
            validators: validators.into(),
            checkers,
            interactor: interactor.map(Arc::new),
            tests: tests.into(),
            timing: Arc::default(),
            variations: AtomicU64::new(0),
            basis,
            notes: Mutex::new(notes).into(),
            stop,
        };
        problem.tests = problem.confirmed_tests()?.into();
        Ok(problem)
    }

    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The same problem, for judging one of its own solutions against the others.
    pub fn distrusting(&self, source: &Path) -> Result<Self> {
        let mut description = self.description.clone();
        description.distrust(source);
        Ok(External {
            trusted: Trusted::build(&description, &self.recipe, &mut Vec::new(), self.stop)?,
            description,
            recipe: self.recipe.clone(),
            others: OnceLock::new(),
            generators: Arc::clone(&self.generators),
            validators: Arc::clone(&self.validators),
            checkers: Arc::clone(&self.checkers),
            interactor: self.interactor.clone(),
            tests: Arc::clone(&self.tests),
            timing: Arc::clone(&self.timing),
            variations: AtomicU64::new(0),
            basis: self.basis.clone(),
            notes: Arc::clone(&self.notes),
            stop: self.stop,
        })
    }

    /// The solution that gives the right outputs.
    pub fn trusted(&self) -> Option<&description::KnownSolution> {
        Some(&self.description.solutions[self.trusted.as_ref()?.index])
    }

    fn generators(&self) -> &Generators {
        self.generators.get_or_init(|| {
            let sources = sources(&self.description, &self.recipe, !self.validators.is_empty());
            let built = Generators::build(&sources, self.stop);
            let built =
                built.inspect_err(|error| self.note(format!("no generator is run: {error:#}")));
            let generators = built.unwrap_or_default();
            generators
                .notes()
                .into_iter()
                .for_each(|note| self.note(note));
            generators
        })
    }

    /// What the validators have against an input.
    fn objection(&self, input: &Input) -> Result<Option<String>> {
        let group = self.description.group(&input.group);
        let objection = self.validators.objection(&input.bytes, group)?;
        Ok(objection.map(|objection| objection.reason))
    }

    /// Calls `work` with the validators in the form that the generators take.
    fn validating<T>(&self, work: impl FnOnce(generate::Validate) -> T) -> T {
        match self.validators.is_empty() {
            true => work(None),
            false => work(Some(&|input| self.objection(input))),
        }
    }

    fn note(&self, note: String) {
        self.notes
            .lock()
            .expect("nothing panics under this lock")
            .push(note);
    }
}

fn sources(description: &Description, recipe: &Recipe, is_validated: bool) -> Sources {
    Sources {
        generators: description.generators.clone(),
        singles: description.singles.clone(),
        validator: description.validators.first().cloned(),
        latitude: match (description.is_package(), is_validated) {
            (false, _) => Latitude::None,
            (true, false) => Latitude::Seeds,
            (true, true) => Latitude::Numbers,
        },
        recipe: recipe.clone(),
    }
}

/// People overwrite `gen.py` and `brute.py` for their next problem, where an old input means nothing.
fn basis(description: &Description) -> Basis {
    let solutions = digest(description.solutions.iter().map(|solution| &solution.role));
    Basis {
        // Without a generator, the solutions stand for the problem.
        generators: digest(description.makers()).or(solutions.clone()),
        solutions,
        validator: digest(description.validators.iter()),
    }
}

/// Saved cases hold this digest, so it must not change.
fn digest<'a>(roles: impl Iterator<Item = &'a Role>) -> Option<String> {
    // One that cannot be read does not build either, which is a better error.
    let digest_of = |role: &Role| {
        let mut hash = Sha256::new_with_prefix(fs::read(&role.path).unwrap_or_default());
        let words = role.words().filter(|word| *word != role::SEED);
        words.for_each(|word| hash.update(format!("\0{word}")));
        hash.finalize()
    };
    let mut digests = Vec::from_iter(roles.map(digest_of));
    digests.sort();
    let digest = Sha256::digest(digests.concat());
    (!digests.is_empty()).then(|| {
        digest[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    })
}
