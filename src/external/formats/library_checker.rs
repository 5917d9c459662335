//! A problem of Library Checker, which `info.toml` describes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use toml::Value;
use twincheck_judge::Recipe;

use super::package::{Package, known_solutions, seconds};
use crate::check::Verdict;
use crate::external::description::{
    Description, Entry, Expectation, FixedTest, TestInput, TestKind,
};
use crate::external::role::{Role, SEED};

/// The format states no memory limit.
const MEMORY: u64 = 1 << 30;
const MOST_TESTS: usize = 10_000;

#[derive(Deserialize)]
struct Info {
    timelimit: f64,
    checker: Option<String>,
    verifier: Option<String>,
    #[serde(default)]
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Solution>,
    #[serde(default)]
    params: BTreeMap<String, Value>,
}

/// So many tests from one generator, or so many stored ones.
#[derive(Deserialize)]
struct Tests {
    name: String,
    number: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Solution {
    name: String,
    expect: Option<String>,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    /// It has no `main`, and is linked with the grader.
    function: bool,
}

pub fn read(package: &Package) -> Result<Description> {
    let file = package.root.join("info.toml");
    package.settings(&file, |text| describe(package, toml::from_str(text)?))
}

fn describe(package: &Package, info: Info) -> Result<Description> {
    let recipe = recipe(package, &info)?;
    let role = |path: &str| {
        let role = package.role(package.path(path)?);
        anyhow::Ok(Role {
            recipe: recipe.clone(),
            ..role
        })
    };
    let mut description = package.describe();
    description.limits.cpu = seconds(info.timelimit, "timelimit")?;
    description.limits.memory = MEMORY;
    description.solution_recipe = recipe.clone();
    description.validators = vec![role(info.verifier.as_deref().unwrap_or("verifier.cpp"))?];
    description.checkers =
        vec![role(info.checker.as_deref().unwrap_or("checker.cpp"))?.into_checker()];

    let correct = Solution {
        name: "correct.cpp".to_owned(),
        ..Solution::default()
    };
    let others = info
        .solutions
        .iter()
        .filter(|solution| solution.name != correct.name);
    for solution in [&correct].into_iter().chain(others) {
        let mut role = role(&format!("sol/{}", solution.name))?;
        if solution.function {
            role.recipe
                .more_sources
                .push(package.path("grader/grader.cpp")?);
            role.recipe.include_last.push(package.path("grader")?);
        }
        description.entries.push(Entry {
            role,
            expected: solution.expectation()?,
        });
    }
    description.solutions = known_solutions(&description.entries, Some(&correct.name));

    for Tests { name, number } in &info.tests {
        ensure!(
            *number <= MOST_TESTS,
            "{name} has more than {MOST_TESTS} tests"
        );
        let (stem, extension) = name
            .rsplit_once('.')
            .with_context(|| format!("{name} has no extension"))?;
        let generator = role(&format!("gen/{name}"))?;
        for index in 0..*number {
            let name = format!("{stem}_{index:02}");
            description.tests.push(if extension == "in" {
                let input = package.path(&format!("gen/{name}.in"))?;
                FixedTest::in_files(name, input, None, TestKind::Official)
            } else {
                let printer = generator.clone().with_words([index.to_string()]);
                FixedTest::new(
                    name,
                    TestInput::Printed(printer.into()),
                    None,
                    TestKind::Official,
                )
            });
        }
        description
            .generators
            .extend((extension != "in").then(|| generator.with_words([SEED])));
    }
    Ok(description)
}

/// Every program may include the parameters, and the repository's `common` folder.
fn recipe(package: &Package, info: &Info) -> Result<Recipe> {
    let mut params = String::new();
    for (name, value) in &info.params {
        params += &match value {
            Value::Integer(number) => format!("#define {name} (long long){number}\n"),
            Value::Float(number) => format!("#define {name} {number:?}\n"),
            Value::String(text) => format!("#define {name} \"{text}\"\n"),
            _ => bail!("the parameter {name} must be a number or a string"),
        };
    }
    let root = std::fs::canonicalize(&package.root)?;
    let common = root
        .ancestors()
        .map(|folder| folder.join("common"))
        .find(|folder| folder.is_dir());
    Ok(Recipe {
        dialect: Some("gnu++17".to_owned()),
        headers: ["params.h", "../params.h"]
            .map(|name| (name.to_owned(), params.clone()))
            .into(),
        include_last: Vec::from_iter(common),
        ..Recipe::default()
    })
}

impl Solution {
    fn expectation(&self) -> Result<Expectation> {
        let kinds: [(&str, bool, &[Verdict]); 3] = [
            ("WA", self.allow_wa, &[Verdict::WrongAnswer]),
            ("RE", self.allow_re, &Verdict::CRASHES),
            ("TLE", self.allow_tle, &[Verdict::TimeLimit]),
        ];
        let Some(expected) = self.expect.as_deref().filter(|&name| name != "AC") else {
            let allowed = kinds.iter().filter(|(_, is_allowed, _)| *is_allowed);
            return Ok(Expectation::at_most(&Vec::from_iter(
                allowed.flat_map(|kind| kind.2).copied(),
            )));
        };
        let kind = kinds.iter().find(|(name, ..)| *name == expected);
        let (.., failures) =
            kind.with_context(|| format!("{} must expect WA, RE or TLE", self.name))?;
        Ok(Expectation::at_least(failures))
    }
}
