//! The programs of `stress`: those named by flags, and those found beside the solution.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::files::{at_most_one, files, programs, stem};
use crate::external::description::{Description, KnownSolution};
use crate::external::role::Role;
use crate::shell::shown;

/// The files that the user named.
#[derive(Clone, Debug, Default)]
pub struct Named {
    pub brute: Option<PathBuf>,
    pub generators: Vec<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
}

struct Naming {
    title: &'static str,
    flag: &'static str,
    /// The first name wins over the others, which are equal.
    names: &'static [&'static str],
}

const BRUTE: Naming = Naming {
    title: "trusted solution",
    flag: "--brute",
    names: &[
        "brute",
        "bruteforce",
        "brute_force",
        "bf",
        "naive",
        "slow",
        "correct",
    ],
};
const GENERATOR: Naming = Naming {
    title: "generator",
    flag: "--gen",
    names: &["gen", "generator", "generate", "testgen"],
};
const VALIDATOR: Naming = Naming {
    title: "validator",
    flag: "--validator",
    names: &["validator"],
};
const CHECKER: Naming = Naming {
    title: "checker",
    flag: "--checker",
    names: &["checker"],
};

/// Fills the gaps in `roles` from the folder of `source`, or else from the current one.
pub fn read(source: Option<&Path>, roles: Named) -> Result<Description> {
    let mut notes: Vec<String> = Vec::new();
    let named = [&roles.brute, &roles.validator, &roles.checker]
        .into_iter()
        .flatten();
    let named = named.chain(&roles.generators).map(PathBuf::as_path);
    let nearby = Nearby::new(source, named.chain(source));
    let mut take = |role: &Naming| -> Result<Option<PathBuf>> {
        let remedy = format!("choose with {}", role.flag);
        let found = at_most_one(nearby.find(role), role.title, &remedy)?;
        let note = |path: &PathBuf| format!("took {} as the {}", shown(path), role.title);
        notes.extend(found.iter().map(note));
        Ok(found)
    };
    let brute = match roles.brute {
        Some(brute) => Some(brute),
        None => take(&BRUTE)?,
    };
    let Some(brute) = brute else {
        bail!(
            "there is no trusted solution: name a slow but sure one with --brute, \
                 or save it as brute.py or brute.cpp beside the solution"
        );
    };
    let generators = if roles.generators.is_empty() {
        Vec::from_iter(take(&GENERATOR)?)
    } else {
        roles.generators
    };
    // These two are only pointed out: `checker.py` is as often somebody's own stress loop, and
    // it surely is if it runs a generator.
    for (role, given) in [(VALIDATOR, &roles.validator), (CHECKER, &roles.checker)] {
        if let (None, [path]) = (given, &nearby.find(&role)[..])
            && !names_any(path, &generators)
        {
            let (path, flag) = (shown(path), role.flag);
            notes.push(format!("{path} is not used; to use it, add {flag} {path}"));
        }
    }
    Ok(Description {
        solutions: vec![KnownSolution::new(Role::new(brute), false)],
        generators: generators.into_iter().map(Role::generator).collect(),
        validator: roles.validator.map(Role::new),
        checker: roles.checker.map(Role::checker),
        without_inputs:
            "there is no generator: name a program that prints a random input with --gen, \
                         or save it as gen.py or gen.cpp beside the solution"
                .to_owned(),
        notes,
        ..Description::new("stress".to_owned())
    })
}

/// Whether the text of a file has the name of one of the programs as a word.
fn names_any(file: &Path, programs: &[PathBuf]) -> bool {
    let text = String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).to_lowercase();
    let stems: Vec<String> = programs.iter().map(|program| stem(program)).collect();
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
    words.any(|word| stems.iter().any(|stem| stem == word))
}

/// The programs that have no role yet, folder by folder.
struct Nearby {
    folders: Vec<Vec<PathBuf>>,
    source_stem: Option<String>,
}

impl Nearby {
    fn new<'a>(source: Option<&Path>, taken: impl Iterator<Item = &'a Path>) -> Self {
        let taken: Vec<PathBuf> = taken
            .filter_map(|path| fs::canonicalize(path).ok())
            .collect();
        let is_free =
            |path: &PathBuf| fs::canonicalize(path).is_ok_and(|real| !taken.contains(&real));
        let own = source.and_then(Path::parent).filter(|folder| *folder != "");
        let list = |folder| {
            let all = programs(files(folder).unwrap_or_default());
            all.into_iter().filter(is_free).collect()
        };
        Nearby {
            folders: own.into_iter().chain([Path::new(".")]).map(list).collect(),
            source_stem: source.map(stem),
        }
    }

    /// The likeliest files for `role`, from the first folder that has any.
    fn find(&self, role: &Naming) -> Vec<PathBuf> {
        let best = |paths: &Vec<PathBuf>| {
            let rank = |path: &PathBuf| self.rank(role, &stem(path).replace(['-', '.'], "_"));
            let least = paths.iter().filter_map(rank).min()?;
            Some(
                paths
                    .iter()
                    .filter(|path| rank(path) == Some(least))
                    .cloned()
                    .collect(),
            )
        };
        self.folders.iter().find_map(best).unwrap_or_default()
    }

    /// In a contest's folder, `a_brute.py` is meant for `a.cpp`, and so comes first.
    fn rank(&self, role: &Naming, stem: &str) -> Option<u8> {
        let own = self
            .source_stem
            .as_ref()
            .map(|own| own.replace(['-', '.'], "_"));
        let for_source = own
            .iter()
            .flat_map(|own| [stem.strip_prefix(own), stem.strip_suffix(own)]);
        let mut for_source = for_source.flatten().map(|rest| rest.trim_matches('_'));
        if for_source.any(|rest| role.names.contains(&rest)) {
            Some(0)
        } else if stem == role.names[0] {
            Some(1)
        } else {
            role.names.contains(&stem).then_some(2)
        }
    }
}
