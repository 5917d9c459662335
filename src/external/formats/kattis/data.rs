//! The tests below `data`, and the flags that their folders give them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use twincheck_text::counted;
use walkdir::WalkDir;
use yaml_rust2::Yaml;

use super::Kattis;
use crate::external::compare::{Blanks, Comparison, Tolerance};
use crate::external::description::{Description, FixedTest, Group, TestKind};
use crate::external::formats::yaml;

const TOP_FOLDERS: [&str; 2] = ["sample", "secret"];
const SETTINGS_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

/// What applies to a folder or a test. Each key comes from the nearest file that has it.
#[derive(Clone, Default)]
struct Settings {
    validator_flags: Vec<(Option<String>, Vec<String>)>,
    checker_flags: Vec<String>,
    has_solution_args: bool,
}

/// `unstored` are the tests that the generators define. They stand in for a top folder that has none.
pub fn read(
    kattis: &Kattis,
    unstored: Vec<FixedTest>,
    description: &mut Description,
) -> Result<()> {
    let data = kattis.package.root.join("data");
    let name_of = |path: &Path| kattis.package.name_of(path)["data/".len()..].to_owned();
    description.groups[0] = group(kattis, "", &settings(kattis, &data.join("secret"))?)?;
    // A link to another group's test is that test, as long as it is graded alike.
    let mut places: HashMap<(PathBuf, Option<PathBuf>, Vec<String>), usize> = HashMap::new();
    let mut left_out: Vec<String> = Vec::new();
    let mut folders: HashMap<PathBuf, Settings> = HashMap::new();

    for top in TOP_FOLDERS {
        let inputs = inputs_below(&data.join(top));
        if inputs.is_empty() {
            let own = unstored
                .iter()
                .filter(|test| test.name.starts_with(&format!("{top}/")));
            description.tests.extend(own.cloned());
        }
        for input in inputs {
            let (name, folder) = (
                name_of(&input.with_extension("")),
                input.parent().unwrap_or(&data),
            );
            if !folders.contains_key(folder) {
                folders.insert(folder.to_owned(), settings(kattis, folder)?);
            }
            let (mut settings, own_file) = (folders[folder].clone(), input.with_extension("yaml"));
            let has_own = !kattis.is_legacy && own_file.is_file();
            if has_own {
                settings.read_over(kattis, &own_file)?;
            }
            let (real, answer) = (fs::canonicalize(&input), input.with_extension("ans"));
            let is_runnable =
                !settings.has_solution_args && !input.with_extension("files").is_dir();
            let Some(real) = real.ok().filter(|_| is_runnable) else {
                left_out.push(name);
                continue;
            };
            let mut group = group(kattis, &name_of(folder), &settings)?;
            if has_own {
                group.name = name.as_str().into();
            }
            let key = (real, fs::canonicalize(&answer).ok(), settings.checker_flags);
            let place = *places.entry(key).or_insert_with(|| {
                let answer = Some(answer).filter(|file| file.is_file());
                description.tests.push(FixedTest::in_files(
                    name,
                    input.clone(),
                    answer,
                    TestKind::Official,
                ));
                description.tests.len() - 1
            });
            description.tests[place].groups.push(group.name.clone());
            if !description
                .groups
                .iter()
                .any(|known| known.name == group.name)
            {
                description.groups.push(group);
            }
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

fn settings(kattis: &Kattis, folder: &Path) -> Result<Settings> {
    let above = folder
        .ancestors()
        .take_while(|folder| *folder != kattis.package.root);
    let mut settings = Settings::default();
    for folder in Vec::from_iter(above).into_iter().rev() {
        for file in SETTINGS_FILES {
            settings.read_over(kattis, &folder.join(file))?;
        }
    }
    Ok(settings)
}

impl Settings {
    fn read_over(&mut self, kattis: &Kattis, file: &Path) -> Result<()> {
        let keys = kattis
            .package
            .settings(file, |text| yaml::keys(&kattis.filled(text)))?;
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
        Ok(())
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
