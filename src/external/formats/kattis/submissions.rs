//! The solutions below `submissions`, and the verdicts that their folders and `submissions.yaml` ask for.

use std::path::Path;

use anyhow::{Context, Result, bail};
use fast_glob::glob_match;
use twincheck_judge::Language;
use yaml_rust2::Yaml;

use super::{Kattis, entries_in, programs_in};
use crate::check::Verdict::{self, TimeLimit, WrongAnswer};
use crate::external::description::{Description, Entry, Expectation};
use crate::external::formats::{program, yaml};

pub fn read(kattis: &Kattis, description: &mut Description) -> Result<()> {
    let package = kattis.package;
    for folder in entries_in(&package.root.join("include")) {
        let language = match &*folder.file_name().unwrap_or_default().to_string_lossy() {
            "default" => None,
            code if let Some(language) = language(code) => Some(language),
            _ => continue,
        };
        description
            .included
            .push((language, kattis.filled_copy(&folder)?));
    }
    let top = package.root.join("submissions");
    let rules = package.settings(&top.join("submissions.yaml"), yaml::keys)?;
    for folder in entries_in(&top).iter().filter(|folder| folder.is_dir()) {
        let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
        for path in programs_in(folder) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let own = format!("{folder_name}/{name}");
            let mut rules = Vec::from_iter(yaml::pairs(&rules));
            rules.retain(|(pattern, _)| {
                glob_match(pattern, &*folder_name) || glob_match(pattern, &own)
            });
            let expected = expectation(kattis, &rules, &folder_name);
            let Some(expected) = expected.context("submissions/submissions.yaml")? else {
                description.notes.push(format!(
                    "left out submissions/{folder_name}, of which no verdict is expected"
                ));
                continue;
            };
            let mut role = program::submission(description, kattis.role(path)?)?;
            let entry = rules
                .iter()
                .find_map(|(_, rule)| yaml::text(&rule["entrypoint"]));
            let mut others = role.recipe.more_sources.iter_mut();
            if let Some(main) = entry.and_then(|entry| others.find(|file| file.ends_with(&entry))) {
                std::mem::swap(main, &mut role.path);
            }
            description.entries.push(Entry { role, expected });
        }
    }
    description.notes.dedup();
    Ok(())
}

/// By the format's own code for it.
fn language(code: &str) -> Option<Language> {
    let extension = match code {
        "python3" => "py",
        "javascript" => "js",
        "kotlin" => "kt",
        "rust" => "rs",
        code => code,
    };
    Language::of(Path::new(&format!("main.{extension}")))
}

/// What is expected of a solution in this `folder`, by the `rules` whose patterns match it. Rules for
/// only some of the tests are not checked.
fn expectation(
    kattis: &Kattis,
    rules: &[(String, &Yaml)],
    folder: &str,
) -> Result<Option<Expectation>> {
    let mut expected = usual(kattis, folder);
    for (pattern, rule) in rules {
        let expected = expected.get_or_insert(Expectation::at_most(&Verdict::FAILURES));
        // The folder's bare name replaces its usual rule, and any other pattern adds to that.
        let replaces = pattern == folder;
        if let Some((permitted, _)) = verdicts(&rule["permitted"])? {
            match replaces {
                true => expected.permitted = permitted,
                false => expected
                    .permitted
                    .retain(|verdict| permitted.contains(verdict)),
            }
        }
        match verdicts(&rule["required"])? {
            Some((required, false)) => expected.required = required,
            Some((_, true)) if replaces => expected.required.clear(),
            _ => {}
        }
        expected
            .required
            .retain(|verdict| expected.permitted.contains(verdict));
    }
    Ok(expected)
}

fn usual(kattis: &Kattis, folder: &str) -> Option<Expectation> {
    // The tools for the legacy version stop at the first failure, so its packages do not keep to one kind.
    let fails = if kattis.is_legacy {
        Expectation::at_least
    } else {
        Expectation::only
    };
    Some(match folder {
        "accepted" => Expectation::ACCEPTED,
        "wrong_answer" => fails(&[WrongAnswer]),
        "time_limit_exceeded" => fails(&[TimeLimit]),
        "run_time_error" => fails(&Verdict::CRASHES),
        "brute_force" => fails(&[&Verdict::CRASHES[..], &[TimeLimit]].concat()),
        "rejected" => fails(&Verdict::FAILURES),
        "partially_accepted" => {
            // An output validator that gives points may accept every output, and give few.
            let may_pass =
                kattis.is("score") || !kattis.is_legacy && !kattis.output_validators().is_empty();
            let any = if may_pass {
                Expectation::at_most
            } else {
                Expectation::only
            };
            Expectation {
                is_partial: true,
                ..any(&Verdict::FAILURES)
            }
        }
        _ => return None,
    })
}

/// The failures in a list of verdicts, and whether it has `AC` too.
fn verdicts(list: &Yaml) -> Result<Option<(Vec<Verdict>, bool)>> {
    let (mut failures, mut has_pass) = (Vec::new(), false);
    for name in yaml::words(list) {
        match name.as_str() {
            "AC" => has_pass = true,
            "WA" => failures.push(WrongAnswer),
            "TLE" => failures.push(TimeLimit),
            "RTE" => failures.extend(Verdict::CRASHES),
            _ => bail!("{name} is no verdict; they are AC, WA, TLE and RTE"),
        }
    }
    Ok((!yaml::is_absent(list)).then_some((failures, has_pass)))
}
