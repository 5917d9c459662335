//! A package in the format of Kattis and the ICPC: the legacy version, or that of 2025-09.

mod data;
mod generator_script;
mod generator_tree;
mod submissions;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use regex_lite::{Captures, Regex};
use yaml_rust2::Yaml;

use super::package::{Package, known_solutions, seconds};
use super::{program, yaml};
use crate::external::cache;
use crate::external::description::{Description, TimeRule};
use crate::external::role::{Argument, Protocol, Role, Stream};

/// What a folder of tests calls its settings, in either version.
const SETTINGS_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const USUAL_MEMORY_MIB: f64 = 2048.0;
/// Files with these extensions lie among the programs, and are none.
const NOT_PROGRAMS: [&str; 8] = ["h", "hh", "hpp", "md", "txt", "yaml", "class", "pyc"];

const INPUT_VALIDATOR: Protocol = Protocol {
    successes: &[42],
    ..Protocol::PLAIN
};
/// One of the tools that run a `.ctd` script accepts with 0, and the other with 42.
const SCRIPT_VALIDATOR: Protocol = Protocol {
    successes: &[0, 42],
    ..Protocol::PLAIN
};
const OUTPUT_VALIDATOR: Protocol = Protocol {
    stdin: Stream::Output,
    successes: &[42],
    rejections: &[43],
};

/// A package, and what its `problem.yaml` says.
struct Kattis<'a> {
    package: &'a Package,
    keys: Yaml,
    is_legacy: bool,
    /// The words of `type` and of `validation`.
    kinds: Vec<String>,
    /// What replaces each `{{name}}`.
    constants: HashMap<String, String>,
}

pub fn read(package: &Package) -> Result<Description> {
    let mut description = package.describe();
    let kattis = package.settings(&package.root.join("problem.yaml"), |text| {
        let kattis = Kattis::new(package, yaml::keys(text)?)?;
        kattis.add_limits(&mut description)?;
        Ok(kattis)
    })?;
    if let Some(limit) = time_limit_beside(package)?.filter(|_| description.time_rule.is_some()) {
        (description.limits.cpu, description.time_rule) = (limit, None);
    }
    (description.has_hints_as_answers, description.runs_pypy) = (true, true);
    kattis.add_validators(&mut description)?;
    let tree = generator_tree::read(&kattis, &mut description)?;
    let script_solution = generator_script::read(&kattis, &mut description)?;
    data::read(&kattis, &tree, &mut description)?;
    submissions::read(&kattis, &mut description)?;
    let main = tree.solution.or(script_solution);
    description.solutions = known_solutions(&description.entries, main.as_deref());
    Ok(description)
}

impl<'a> Kattis<'a> {
    fn new(package: &'a Package, keys: Yaml) -> Result<Self> {
        let is_legacy = match yaml::text(&keys["problem_format_version"]).as_deref() {
            None | Some("legacy" | "legacy-icpc") => true,
            Some("2023-07-draft" | "2023-07" | "2025-09") => false,
            Some(other) => {
                bail!("the format version {other} is not supported; legacy and 2025-09 are")
            }
        };
        let kinds = [yaml::words(&keys["type"]), yaml::words(&keys["validation"])].concat();
        if let Some(kind) = kinds
            .iter()
            .find(|kind| ["multi-pass", "submit-answer"].contains(&kind.as_str()))
        {
            bail!("it is a {kind} problem, which is not supported");
        }
        let mut constants: HashMap<String, String> = HashMap::new();
        for (name, value) in yaml::pairs(&keys["constants"]) {
            let plain = yaml::text(value).or_else(|| yaml::text(&value["value"]));
            let variants = yaml::pairs(value)
                .map(|(variant, value)| (format!("{name}.{variant}"), yaml::text(value)));
            let all = variants.chain([
                (format!("{name}.value"), plain.clone()),
                (name.clone(), plain),
            ]);
            constants.extend(all.filter_map(|(name, value)| Some((name, value?))));
        }
        Ok(Kattis {
            package,
            keys,
            is_legacy,
            kinds,
            constants,
        })
    }

    fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own == kind)
    }

    fn add_limits(&self, description: &mut Description) -> Result<()> {
        let limits = &self.keys["limits"];
        let time = |key: &str| {
            yaml::number(limits, key)?
                .map(|amount| seconds(amount, key))
                .transpose()
        };
        let memory = yaml::number(limits, "memory")?.unwrap_or(USUAL_MEMORY_MIB);
        ensure!(memory >= 1.0, "memory must be at least 1");
        description.limits.memory = (memory * f64::from(1 << 20)) as u64;
        let factor = match self.is_legacy {
            true => yaml::number(limits, "time_multiplier")?.unwrap_or(5.0),
            false => yaml::number(&limits["time_multipliers"], "ac_to_time_limit")?.unwrap_or(2.0),
        };
        ensure!(
            (1.0..=1000.0).contains(&factor),
            "the time multiplier must be from 1 to 1000"
        );
        let step = time("time_resolution")?.unwrap_or(Duration::from_secs(1));
        (description.limits.cpu, description.time_rule) = match time("time_limit")? {
            Some(limit) => (limit, None),
            None => (step, Some(TimeRule { factor, step })),
        };
        Ok(())
    }

    fn add_validators(&self, description: &mut Description) -> Result<()> {
        let folder = |name: &str| self.package.root.join(name);
        let validators = ["input_validators", "input_format_validators"].map(folder);
        for path in validators.iter().flat_map(|folder| programs_in(folder)) {
            let role = program::with_sources(self.role(path)?);
            let is_script = role.path.extension().is_some_and(|end| end == "ctd");
            let protocol = if is_script {
                SCRIPT_VALIDATOR
            } else {
                INPUT_VALIDATOR
            };
            description.validators.push(Role { protocol, ..role });
        }
        let paths = self.output_validators();
        ensure!(
            !paths.is_empty() || !self.is("custom") && !self.is("interactive"),
            "problem.yaml calls for an output validator, and there is none"
        );
        for path in paths {
            description.checkers.push(Role {
                args: vec![
                    Argument::File(Stream::Input),
                    Argument::File(Stream::Answer),
                    Argument::Feedback,
                ],
                protocol: OUTPUT_VALIDATOR,
                ..program::with_sources(self.role(path)?)
            });
        }
        if self.is("interactive") {
            description.interactor = description.checkers.drain(..).next();
        }
        Ok(())
    }

    fn output_validators(&self) -> Vec<PathBuf> {
        match self.package.root.join("output_validator") {
            _ if self.is_legacy && !self.is("custom") && !self.is("interactive") => Vec::new(),
            own if !programs_in(&own).is_empty() => vec![own],
            _ => programs_in(&self.package.root.join("output_validators")),
        }
    }

    /// The program in a file or a folder, with the constants filled in.
    fn role(&self, path: PathBuf) -> Result<Role> {
        Ok(Role {
            path: self.filled_copy(&path)?,
            ..self.package.role(path)
        })
    }

    /// A copy of a file or a folder with the constants filled in, or itself if it uses none.
    fn filled_copy(&self, path: &Path) -> Result<PathBuf> {
        if self.constants.is_empty() {
            return Ok(path.to_owned());
        }
        let files = cache::read_files(path)?;
        let mut filled = files.clone();
        for bytes in filled.values_mut() {
            if let Ok(text) = str::from_utf8(bytes) {
                *bytes = self.filled(text).into_bytes();
            }
        }
        if filled == files {
            return Ok(path.to_owned());
        }
        let copy = cache::copy(filled, |_| Ok(()))?;
        Ok(match path.file_name() {
            Some(name) if path.is_file() => copy.join(name),
            _ => copy,
        })
    }

    fn filled(&self, text: &str) -> String {
        if self.constants.is_empty() {
            return text.to_owned();
        }
        let place = Regex::new(r"\{\{([\w.]+)\}\}").expect("the pattern is valid");
        let value = |found: &Captures| {
            self.constants
                .get(&found[1])
                .map_or(&found[0], String::as_str)
                .to_owned()
        };
        place.replace_all(text, value).into_owned()
    }
}

/// The name of the folder that a test or a folder below `data` is in.
fn parent(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The files and folders in `folder` that are not hidden, by name.
fn entries_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths = Vec::from_iter(shown.map(|entry| entry.path()));
    paths.sort();
    paths
}

fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let is_code = |file: PathBuf| {
        !NOT_PROGRAMS
            .iter()
            .any(|end| file.extension() == Some(end.as_ref()))
    };
    let mut paths = entries_in(folder);
    paths.retain(|path| cache::files_below(path).any(is_code));
    paths
}

/// The legacy version has no key for the time limit, so the judges that need one keep it in a file.
fn time_limit_beside(package: &Package) -> Result<Option<Duration>> {
    let parse = |value: &str| {
        let amount = value.trim().trim_matches(['\'', '"']).parse().ok();
        seconds(
            amount.context("the time limit must be a number of seconds")?,
            "the time limit",
        )
    };
    let own = package.settings(&package.root.join(".timelimit"), |text| {
        (!text.trim().is_empty()).then(|| parse(text)).transpose()
    })?;
    let domjudge = package.settings(&package.root.join("domjudge-problem.ini"), |text| {
        let mut pairs = text.lines().filter_map(|line| line.split_once('='));
        pairs
            .find(|(key, _)| key.trim() == "timelimit")
            .map(|(_, value)| parse(value))
            .transpose()
    })?;
    Ok(own.or(domjudge))
}
