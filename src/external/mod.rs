//! Problems made of outside programs: generators, a trusted solution, a validator, a checker.

mod checker;
mod compare;
mod description;
mod doubts;
mod fixed;
pub mod formats;
pub mod generate;
mod helper;
mod luck;
mod others;
mod problem;
pub mod role;
mod shrink;
mod testlib;
mod trusted;
mod validator;

use std::fs;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};

use anyhow::Result;
use checker::Checker;
pub use description::Description;
use fixed::Tests;
use generate::{Generators, Sources};
use helper::Helper;
use others::OtherSolution;
use role::Role;
use sha2::{Digest, Sha256};
use trusted::Trusted;
use twincheck_judge::Recipe;
use validator::Validator;

use crate::check::problem::Basis;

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
    description: Description,
    recipe: Recipe,
    /// A folder may have fixed answers and no solution.
    trusted: Option<Trusted>,
    others: OnceLock<Vec<OtherSolution>>,
    generators: Generators,
    validator: Option<Validator>,
    checker: Option<Checker>,
    tests: Tests,
    basis: Basis,
    notes: Mutex<Vec<String>>,
    stop: &'static AtomicBool,
}

impl External {
    /// Builds the roles side by side.
    pub fn new(
        description: Description,
        needs: Needs,
        stop: &'static AtomicBool,
    ) -> Result<External> {
        let recipe = Recipe {
            include_last: Vec::from_iter(testlib::folder(
                description.roles().map(|role| &role.path),
            )),
            quick: true,
            ..Recipe::default()
        };
        // An input that no solution can answer is of use only to `gen`.
        let generates = needs == Needs::Inputs
            || needs == Needs::Everything && !description.solutions.is_empty();
        let sources = generates.then(|| Sources {
            generators: description.generators.clone(),
            singles: description.singles.clone(),
            validator: description.validator.clone(),
            recipe: recipe.clone(),
        });
        let mut notes: Vec<String> = Vec::new();
        let trusted = || match needs {
            Needs::Inputs => Ok(None),
            _ => Trusted::build(&description, &recipe, &mut notes, stop),
        };
        let generators = || Generators::build(&sources.unwrap_or_default(), stop);
        let helper = |job: &str, role: Option<&Role>| {
            role.map(|role| Helper::build(job, role, &recipe, stop))
                .transpose()
        };
        let validator = || helper("validator", description.validator.as_ref());
        let checker = || {
            helper(
                "checker",
                description
                    .checker
                    .as_ref()
                    .filter(|_| needs == Needs::Everything),
            )
        };
        let ((trusted, generators), (validator, checker)) = rayon::join(
            || rayon::join(trusted, generators),
            || rayon::join(validator, checker),
        );

        let trusted = trusted.map_err(testlib::explain)?;
        let validator = validator.map_err(testlib::explain)?.map(Validator);
        let checker = checker.map_err(testlib::explain)?;
        let generators = generators.map_err(testlib::explain)?;
        let tests = Tests::load(&description, validator.as_ref(), &mut notes)?;
        if description.float.is_some() && checker.is_some() {
            notes.push("--float has no effect, because the checker decides".to_owned());
        }
        notes.extend(generators.notes());
        Ok(External {
            basis: basis(&description),
            checker: checker.map(|helper| Checker::new(helper, description.blanks)),
            description,
            recipe,
            trusted,
            others: OnceLock::new(),
            generators,
            validator,
            tests,
            notes: Mutex::new(notes),
            stop,
        })
    }

    /// Calls `work` with the validator in the form that the generators take.
    fn validating<T>(&self, work: impl FnOnce(generate::Validate) -> T) -> T {
        match &self.validator {
            Some(validator) => work(Some(&|bytes| validator.objection(bytes))),
            None => work(None),
        }
    }

    fn note(&self, note: String) {
        self.notes
            .lock()
            .expect("nothing panics under this lock")
            .push(note);
    }
}

/// People overwrite `gen.py` and `brute.py` for their next problem, where an old input means nothing.
fn basis(description: &Description) -> Basis {
    let solutions = digest(description.solutions.iter().map(|solution| &solution.role));
    Basis {
        // Without a generator, the solutions stand for the problem.
        generators: digest(description.makers()).or(solutions.clone()),
        solutions,
        validator: digest(description.validator.iter()),
    }
}

/// Saved cases hold this digest, so it must not change.
fn digest<'a>(roles: impl Iterator<Item = &'a Role>) -> Option<String> {
    // One that cannot be read does not build either, which is a better error.
    let mut digests =
        Vec::from_iter(roles.map(|role| Sha256::digest(fs::read(&role.path).unwrap_or_default())));
    digests.sort();
    let digest = Sha256::digest(digests.concat());
    (!digests.is_empty()).then(|| {
        digest[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    })
}
