//! The tests below `data`, and the flags that their folders give them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use twincheck_text::counted;
use walkdir::WalkDir;
use yaml_rust2::Yaml;

use super::generator_tree::Tree;
use super::{Kattis, SETTINGS_FILES, parent};
use crate::external::compare::{Blanks, Comparison, Tolerance};
use crate::external::description::{Description, FixedTest, Group, TestKind};
use crate::external::formats::yaml;

const TOP_FOLDERS: [&str; 2] = ["sample", "secret"];

/// What applies to a folder or a test. Each key comes from the nearest file that has it.
#[derive(Clone, Default, PartialEq)]
struct Settings {
    validator_flags: Vec<(Option<String>, Vec<String>)>,
    checker_flags: Vec<String>,
    has_solution_args: bool,
}

/// The settings of each folder so far, by its name below `data`.
struct Folders<'a> {
    kattis: &'a Kattis<'a>,
    tree: &'a Tree,
    known: HashMap<String, Settings>,
}

/// The tests of the `tree` stand in for a top folder that stores none.
pub fn read(kattis: &Kattis, tree: &Tree, description: &mut Description) -> Result<()> {
    let mut folders = Folders {
        kattis,
        tree,
        known: HashMap::new(),
    };
    description.groups[0] = group(kattis, "", &folders.settings("secret")?)?;
    // A link to another group's test is that test, as long as it is graded alike.
    let mut places: HashMap<(Vec<PathBuf>, Vec<String>), usize> = HashMap::new();
    let mut left_out: Vec<String> = Vec::new();

    for test in TOP_FOLDERS
        .iter()
        .flat_map(|top| tests_in(kattis, tree, top))
    {
        let (folder, settings) = (parent(&test.name), folders.settings_of_test(&test.name)?);
        let has_files = kattis
            .package
            .root
            .join(format!("data/{}.files", test.name))
            .is_dir();
        let files: Result<Vec<PathBuf>, _> = test.files().map(fs::canonicalize).collect();
        let Some(files) = files
            .ok()
            .filter(|_| !settings.has_solution_args && !has_files)
        else {
            left_out.push(test.name);
            continue;
        };
        let mut group = group(kattis, folder, &settings)?;
        if settings != folders.settings(folder)? {
            group.name = test.name.as_str().into();
        }
        let end = description.tests.len();
        let place = match files.is_empty() {
            true => end,
            false => *places.entry((files, settings.checker_flags)).or_insert(end),
        };
        description.tests.extend((place == end).then_some(test));
        description.tests[place].groups.push(group.name.clone());
        if !description
            .groups
            .iter()
            .any(|known| known.name == group.name)
        {
            description.groups.push(group);
        }
    }
    description.notes.extend(left_out.first().map(|first| {
        format!(
            "left out {}, from {first} on: a broken link, or `args` or `.files` for the solution, which are not supported",
            counted(left_out.len(), "test")
        )
    }));
    Ok(())
}

fn tests_in(kattis: &Kattis, tree: &Tree, top: &str) -> Vec<FixedTest> {
    let stored = |input: PathBuf| {
        let name = kattis.package.name_of(&input.with_extension(""))["data/".len()..].to_owned();
        let answer = Some(input.with_extension("ans")).filter(|file| file.is_file());
        FixedTest::in_files(name, input, answer, TestKind::Official)
    };
    let is_below = |test: &&FixedTest| test.name.split('/').next() == Some(top);
    match inputs_below(&kattis.package.root.join("data").join(top)) {
        none if none.is_empty() => tree.tests.iter().filter(is_below).cloned().collect(),
        inputs => inputs.into_iter().map(stored).collect(),
    }
}

/// Broken links are among them.
fn inputs_below(folder: &Path) -> Vec<PathBuf> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        !name.starts_with(b".") && !name.ends_with(b".files")
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let paths = walk
        .into_iter()
        .filter_entry(is_wanted)
        .filter_map(|entry| match entry {
            Ok(entry) => Some(entry.into_path()),
            Err(broken) => broken.path().map(Path::to_owned),
        });
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "in"))
        .collect()
}

impl Folders<'_> {
    fn settings(&mut self, name: &str) -> Result<Settings> {
        if let Some(known) = self.known.get(name) {
            return Ok(known.clone());
        }
        let above = if name.is_empty() {
            Settings::default()
        } else {
            self.settings(parent(name))?
        };
        let settings = self.overlay(
            above,
            name,
            SETTINGS_FILES.map(|file| format!("{name}/{file}")),
        )?;
        self.known.insert(name.to_owned(), settings.clone());
        Ok(settings)
    }

    fn settings_of_test(&mut self, name: &str) -> Result<Settings> {
        let above = self.settings(parent(name))?;
        self.overlay(
            above,
            name,
            (!self.kattis.is_legacy).then(|| format!("{name}.yaml")),
        )
    }

    /// Adds what the tree has for this name, and then what these files below `data` say.
    fn overlay(
        &self,
        mut settings: Settings,
        name: &str,
        files: impl IntoIterator<Item = String>,
    ) -> Result<Settings> {
        let package = self.kattis.package;
        if let Some(keys) = self.tree.settings.get(name) {
            settings.apply(keys);
        }
        for file in files {
            let file = package.root.join(format!("data/{file}"));
            settings.apply(&package.settings(&file, |text| yaml::keys(&self.kattis.filled(text)))?);
        }
        Ok(settings)
    }
}

impl Settings {
    fn apply(&mut self, keys: &Yaml) {
        let either = |names: [&str; 2]| {
            names
                .into_iter()
                .map(|name| &keys[name])
                .find(|value| !value.is_badvalue())
        };
        if let Some(flags) = either(["input_validator_args", "input_validator_flags"]) {
            self.validator_flags = by_program(flags);
        }
        if let Some(flags) = either(["output_validator_args", "output_validator_flags"]) {
            self.checker_flags = by_program(flags)
                .into_iter()
                .flat_map(|(_, flags)| flags)
                .collect();
        }
        if !keys["args"].is_badvalue() {
            self.has_solution_args = !yaml::words(&keys["args"]).is_empty();
        }
    }
}

/// Flags for all programs, or for each by its name.
fn by_program(value: &Yaml) -> Vec<(Option<String>, Vec<String>)> {
    match value {
        Yaml::Hash(_) if !value["flags"].is_badvalue() => {
            vec![(yaml::text(&value["name"]), yaml::words(&value["flags"]))]
        }
        Yaml::Hash(_) => yaml::pairs(value)
            .map(|(name, flags)| (Some(name), yaml::words(flags)))
            .collect(),
        _ => vec![(None, yaml::words(value))],
    }
}

fn group(kattis: &Kattis, name: &str, settings: &Settings) -> Result<Group> {
    let checker_flags = [
        yaml::words(&kattis.keys["validator_flags"]),
        settings.checker_flags.clone(),
    ]
    .concat();
    let subtask = name
        .strip_prefix("secret/")
        .and_then(|below| below.split('/').next());
    Ok(Group {
        name: name.into(),
        subtask: subtask.filter(|_| kattis.is("scoring")).map(str::to_owned),
        validator_flags: settings.validator_flags.clone(),
        comparison: match comparison(&checker_flags) {
            // The flags are then the output validator's own business.
            Err(_) if !kattis.output_validators().is_empty() => Comparison::default(),
            comparison => comparison?,
        },
        checker_flags,
    })
}

/// What the default output validator does with these flags.
fn comparison(flags: &[String]) -> Result<Comparison> {
    let mut comparison = Comparison {
        tolerance: None,
        ignores_case: true,
        blanks: Blanks::Ignored,
    };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_str() {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.blanks = Blanks::Exact,
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let error = flags.next().and_then(|word| word.parse::<f64>().ok());
                let error =
                    error.with_context(|| format!("the flag {flag} needs a number after it"))?;
                let none = Tolerance {
                    absolute: 0.0,
                    relative: 0.0,
                    covers_whole_numbers: true,
                    nan_is_a_word: true,
                };
                let tolerance = comparison.tolerance.get_or_insert(none);
                if !flag.contains("relative") {
                    tolerance.absolute = error;
                }
                if !flag.contains("absolute") {
                    tolerance.relative = error;
                }
            }
            _ => bail!("the default output validator has no flag {flag}"),
        }
    }
    Ok(comparison)
}
