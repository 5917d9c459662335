//! The programs of `stress`: those named by flags, and those found beside the solution.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use twincheck_text::join;

use super::files::at_most_one;
use super::names::{BRUTE, CHECKER, GENERATOR, INTERACTOR, Naming, Nearby, VALIDATOR, names_any};
use super::samples;
use crate::external::description::{Description, KnownSolution};
use crate::external::role::Role;
use crate::shell::{shown, split};

const NO_BRUTE: &str = "\
there is no trusted solution: name a slow but sure one with --brute, or save it as brute.py or brute.cpp
beside the solution. An interactive problem takes --interactor, and --no-brute looks only for crashes
and broken limits.";
const NO_GENERATOR: &str = "there is no generator: name a program that prints a random input with --gen, \
    or save it as gen.py or gen.cpp beside the solution";
const FIRST_USE: &str = "\
A stress test takes two short programs:
  gen.py    prints one small random input, such as print(random.randint(1, 9))
  brute.py  reads an input and prints its answer, in the plainest way, however slow
The manual's page docs/first-use.md shows both.";

const MOST_LISTED: usize = 8;

/// What the user named.
#[derive(Clone, Debug, Default)]
pub struct Named {
    pub brute: Option<PathBuf>,
    pub no_brute: bool,
    pub generators: Vec<Role>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub samples: Option<PathBuf>,
}

/// The generator that a value of `--gen` names: a file, or a file and its arguments.
pub fn generator(value: &OsStr) -> Role {
    let words = value
        .to_str()
        .filter(|_| !Path::new(value).exists())
        .and_then(split);
    match words.as_deref() {
        Some([file, args @ ..]) if !args.is_empty() => Role::new(file.into()).with_words(args),
        _ => Role::generator(value.into()),
    }
}

/// Fills the gaps in `roles` from the folder of `source`, or else from the current one.
pub fn read(source: Option<&Path>, mut roles: Named) -> Result<Description> {
    let mut description = Description::new("stress");
    let named = [
        &roles.brute,
        &roles.validator,
        &roles.checker,
        &roles.interactor,
    ];
    let named = named
        .into_iter()
        .flatten()
        .chain(roles.generators.iter().map(|role| &role.path));
    let nearby = Nearby::new(source, named.map(PathBuf::as_path).chain(source));
    let mut take = |role: &Naming, found: Vec<PathBuf>| -> Result<Option<PathBuf>> {
        let found = at_most_one(found, role.title, &format!("choose with {}", role.flag))?;
        let note = |path: &PathBuf| format!("took {} as the {}", shown(path), role.title);
        description.notes.extend(found.iter().map(note));
        Ok(found)
    };
    if roles.brute.is_none() && roles.interactor.is_none() && !roles.no_brute {
        roles.brute = take(&BRUTE, nearby.find(&BRUTE))?;
    }
    if roles.generators.is_empty() {
        roles
            .generators
            .extend(take(&GENERATOR, nearby.find(&GENERATOR))?.map(Role::generator));
    }
    // `checker.py` is as often somebody's own stress loop, and it surely is if it runs a generator.
    let helpers = |role: &Naming| {
        let mut found = nearby.find(role);
        found.retain(|path| {
            !names_any(
                path,
                roles.generators.iter().map(|role| role.path.as_path()),
            )
        });
        found
    };
    // They are taken only if nothing else can judge, and otherwise pointed out.
    if roles.brute.is_none() && roles.interactor.is_none() {
        roles.interactor = take(&INTERACTOR, helpers(&INTERACTOR))?;
    }
    if roles.no_brute && roles.interactor.is_none() && roles.checker.is_none() {
        roles.checker = take(&CHECKER, helpers(&CHECKER))?;
    }
    for (role, given) in [
        (VALIDATOR, &roles.validator),
        (CHECKER, &roles.checker),
        (INTERACTOR, &roles.interactor),
    ] {
        if let (None, [path]) = (given, &helpers(&role)[..]) {
            let (path, flag) = (shown(path), role.flag);
            description
                .notes
                .push(format!("{path} is not used; to use it, add {flag} {path}"));
        }
    }
    if roles.brute.is_none() && roles.interactor.is_none() && !roles.no_brute {
        let mut unused = nearby.all();
        unused.retain(|path| roles.generators.iter().all(|role| role.path != **path));
        let unused = join(
            unused.iter().take(MOST_LISTED).map(|path| shown(path)),
            ", ",
        );
        match &*unused {
            "" => bail!("{NO_BRUTE}\n{FIRST_USE}"),
            _ => bail!("{NO_BRUTE} Other programs here: {unused}\n{FIRST_USE}"),
        }
    }
    if roles.interactor.is_some() && roles.generators.is_empty() && roles.validator.is_none() {
        description.output_only = true;
        let note = "there is no generator, so the interactor is run once, on an empty input. For a search, \
            write a gen.py that prints its secret";
        description.notes.push(note.to_owned());
    }
    match (&roles.samples, source) {
        (Some(place), _) => samples::add_named(place, source, &mut description)?,
        // The samples of an interactive problem are no inputs for its interactor.
        (None, Some(source)) if roles.interactor.is_none() => {
            samples::add_nearby(source, &mut description)
        }
        _ => {}
    }
    Ok(Description {
        lacks_answers: roles.brute.is_none(),
        solutions: Vec::from_iter(
            roles
                .brute
                .map(|path| KnownSolution::new(Role::new(path), false)),
        ),
        generators: roles.generators,
        validators: Vec::from_iter(roles.validator.map(Role::new)),
        checkers: Vec::from_iter(roles.checker.map(|path| Role::new(path).into_checker())),
        interactor: roles
            .interactor
            .map(|path| Role::new(path).into_interactor()),
        without_inputs: NO_GENERATOR.to_owned(),
        ..description
    })
}
