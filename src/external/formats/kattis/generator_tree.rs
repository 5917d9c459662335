//! `generators/generators.yaml`, in which BAPCtools keeps the command line of each test.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use regex_lite::Regex;
use sha2::{Digest, Sha512};
use yaml_rust2::Yaml;

use super::{Kattis, SETTINGS_FILES, parent};
use crate::external::description::{Content, Description, FixedTest, TestInput, TestKind};
use crate::external::formats::{program, yaml};
use crate::external::role::{Role, SEED};

const MOST_COPIES: usize = 1000;

#[derive(Default)]
pub struct Tree {
    pub tests: Vec<FixedTest>,
    /// Those of folders and tests, by their names below `data`.
    pub settings: HashMap<String, Yaml>,
    /// The solution that makes the answers.
    pub solution: Option<String>,
}

struct Walk<'a> {
    kattis: &'a Kattis<'a>,
    /// The generators that consist of several files, by name.
    listed: &'a Yaml,
    /// It matches `{seed}` and `{seed:7}`.
    seed: Regex,
    tree: Tree,
    generators: Vec<Role>,
}

/// Adds each command line that takes a seed to the generators.
pub fn read(kattis: &Kattis, description: &mut Description) -> Result<Tree> {
    let file = kattis.package.root.join("generators/generators.yaml");
    kattis.package.settings(&file, |text| {
        let top = yaml::keys(&kattis.filled(text))?;
        let mut walk = Walk {
            kattis,
            listed: &top["generators"],
            seed: Regex::new(r"\{seed(?::\w+)?\}")?,
            tree: Tree::default(),
            generators: Vec::new(),
        };
        walk.keep_settings("", &top);
        let salt = yaml::text(&top["random_salt"]).unwrap_or_default();
        for folder in ["sample", "secret"] {
            walk.node(folder, &top["data"][folder], &salt)?;
        }
        description.generators.extend(walk.generators);
        let solution =
            yaml::text(&top["solution"]).map(|path| path.trim_start_matches('/').to_owned());
        Ok(Tree {
            solution,
            ..walk.tree
        })
    })
}

impl Walk<'_> {
    /// A folder or a test with this `name` below `data`.
    fn node(&mut self, name: &str, node: &Yaml, salt: &str) -> Result<()> {
        let salt = &yaml::text(&node["random_salt"]).unwrap_or(salt.to_owned());
        self.keep_settings(name, node);
        match &node["data"] {
            Yaml::Array(items) => {
                let (children, width) = (
                    items.iter().flat_map(yaml::pairs),
                    items.len().to_string().len(),
                );
                for ((key, child), number) in children.zip(1..) {
                    let name = format!("{name}/{number:0width$}-{key}");
                    self.node(name.trim_end_matches('-'), child, salt)?;
                }
                Ok(())
            }
            map @ Yaml::Hash(_) => yaml::pairs(map)
                .try_for_each(|(key, child)| self.node(&format!("{name}/{key}"), child, salt)),
            _ => self.leaf(name, node, salt),
        }
    }

    fn keep_settings(&mut self, name: &str, node: &Yaml) {
        let mut found = SETTINGS_FILES
            .into_iter()
            .chain(["yaml"])
            .map(|key| &node[key]);
        let keys = found.find(|keys| keys.is_hash());
        self.tree
            .settings
            .extend(keys.map(|keys| (name.to_owned(), keys.clone())));
    }

    fn leaf(&mut self, name: &str, node: &Yaml, salt: &str) -> Result<()> {
        let line = [node, &node["generate"], &node["input"]]
            .into_iter()
            .find_map(yaml::text);
        let (copied, line) = match line {
            Some(line) if line.ends_with(".in") && !line.contains(' ') => (Some(line), None),
            line => (
                yaml::text(&node["copy"]).map(|path| format!("{path}.in")),
                line,
            ),
        };
        let literal = |key: &str| {
            yaml::text(&node[key])
                .map(|text| Content::text(&format!("{}\n", text.trim_end_matches('\n'))))
        };
        let test =
            |name: String, input, answer| FixedTest::new(name, input, answer, TestKind::Official);
        if let Some(input) = literal("in") {
            self.tree.tests.push(test(
                name.to_owned(),
                TestInput::Stored(input),
                literal("ans"),
            ));
        } else if let Some(copied) = copied {
            let input = self.path(&copied)?;
            let answer = Some(input.with_extension("ans")).filter(|file| file.is_file());
            self.tree.tests.push(FixedTest::in_files(
                name.to_owned(),
                input,
                answer,
                TestKind::Official,
            ));
        } else if let Some(line) = line.filter(|line| !line.trim().is_empty()) {
            let counts = counts(&node["count"]).with_context(|| {
                format!("the count of {name} must be a number, a list or a range, with up to {MOST_COPIES} values")
            })?;
            for (index, count) in counts.into_iter().enumerate() {
                let (name, salt) = match index {
                    0 => (name.to_owned(), salt.to_owned()),
                    _ => (format!("{name}-{count}"), format!("{salt}:{index}")),
                };
                self.keep_settings(&name, node);
                let line = line.replace("{count}", &count.to_string());
                let printer = self.command(&line, &seed(&salt, &line).to_string())?;
                self.tree
                    .tests
                    .push(test(name, TestInput::Printed(printer.into()), None));
            }
            if self.seed.is_match(&line) {
                let group = parent(name).into();
                self.generators.push(Role {
                    group,
                    ..self.command(&line.replace("{count}", "1"), SEED)?
                });
            }
        }
        Ok(())
    }

    fn command(&self, line: &str, seed: &str) -> Result<Role> {
        let line = self
            .seed
            .replace_all(line, seed)
            .replace("{name}", "testcase");
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or_default();
        let role = self.kattis.role(self.path(name)?)?;
        let listed = yaml::words(&self.listed[name]);
        let role = match listed
            .iter()
            .map(|file| self.path(file))
            .collect::<Result<Vec<_>>>()?
        {
            files if files.is_empty() => program::with_sources(role),
            files => program::of_files(role, files),
        };
        // A validator written with `validation.h` generates if its executable is named so, as this
        // flag makes it do under any name.
        let is_validator =
            fs::read(&role.path).is_ok_and(|text| text.contains_str("InputValidator"));
        let flag = Some("--generate").filter(|flag| is_validator && !line.contains(flag));
        Ok(role.with_words(flag.into_iter().chain(words)))
    }

    /// A path starts from `generators`, or with a slash from the top of the package.
    fn path(&self, setting: &str) -> Result<PathBuf> {
        let from_top = setting
            .strip_prefix('/')
            .map_or(format!("generators/{setting}"), str::to_owned);
        self.kattis.package.path(&from_top)
    }
}

/// The values that `{count}` takes, for a `count` such as `3`, `[0, 2]` or `-9..=9`.
fn counts(count: &Yaml) -> Option<Vec<i64>> {
    let range = |first: i64, last: i64| (first..=last).take(MOST_COPIES + 1).collect();
    let counts: Vec<i64> = match count {
        Yaml::Integer(last) => range(1, *last),
        Yaml::Array(items) => items.iter().map(Yaml::as_i64).collect::<Option<_>>()?,
        Yaml::String(text) => {
            let (first, last) = text.split_once("..=")?;
            range(first.trim().parse().ok()?, last.trim().parse().ok()?)
        }
        other => yaml::is_absent(other).then(|| vec![1])?,
    };
    (counts.len() <= MOST_COPIES).then_some(counts)
}

/// The seed that a test's command line gets: the low 31 bits of a hash.
fn seed(salt: &str, line: &str) -> u32 {
    let hash = Sha512::digest(format!("{salt}{}", line.trim()));
    hash.iter()
        .fold(0, |low: u32, &byte| low << 8 | u32::from(byte))
        % (1 << 31)
}
