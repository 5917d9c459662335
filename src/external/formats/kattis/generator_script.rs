//! `data/generator.sh`, a script for Kodsport's testdata_tools. It is read and never run, so only its
//! plain lines count.

use std::collections::HashMap;

use anyhow::Result;
use regex_lite::{Captures, Regex};

use super::Kattis;
use crate::external::description::Description;
use crate::external::formats::files::stem;
use crate::external::role::{Role, SEED};

/// Adds the command line of each test to the generators. Returns the solution that makes the answers.
pub fn read(kattis: &Kattis, description: &mut Description) -> Result<Option<String>> {
    let package = kattis.package;
    package.settings(&package.root.join("data/generator.sh"), |script| {
        let variable = Regex::new(r"\$\{?(\w+)\}?")?;
        let mut values: HashMap<String, String> = HashMap::new();
        let mut programs: HashMap<String, Role> = HashMap::new();
        let (mut group, mut solution) = (String::new(), None);
        for line in script.lines() {
            let value = |found: &Captures| {
                values
                    .get(&found[1])
                    .map_or(&found[0], String::as_str)
                    .to_owned()
            };
            let line = variable.replace_all(line, value).into_owned();
            let words = shlex::split(&line)
                .filter(|_| !line.contains(['$', '`']))
                .unwrap_or_default();
            match Vec::from_iter(words.iter().map(String::as_str))[..] {
                [only] if let Some((name, value)) = only.split_once('=') => {
                    values.insert(name.to_owned(), value.to_owned());
                }
                ["use_solution", file, ..] => solution = Some(file.to_owned()),
                ["compile", file, ..] => {
                    let role = package.role(package.path(&format!("data/{file}"))?);
                    programs.insert(stem(&role.path), role);
                }
                ["samplegroup", ..] => group = "sample".to_owned(),
                ["group", name, ..] => group = format!("secret/{name}"),
                ["tc", _, program, ref args @ ..]
                    if let Some(role) = programs.get(&program.to_lowercase()) =>
                {
                    let role = role.clone().with_words(args.iter().copied().chain([SEED]));
                    description.generators.push(Role {
                        group: group.as_str().into(),
                        ..role
                    });
                }
                _ => {}
            }
        }
        Ok(solution)
    })
}
