//! A package from Polygon, which `problem.xml` describes.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use regex_lite::{Captures, Regex};
use roxmltree::{Document, Node};
use twincheck_judge::Language;
use twincheck_text::counted;

use super::package::{Package, known_solutions, seconds};
use crate::check::Verdict::{self, MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::external::compare::Blanks;
use crate::external::description::{
    Content, Description, Entry, Expectation, FixedTest, Group, TestInput, TestKind,
};
use crate::external::role::{Argument, Role, SEED, Stream};

pub fn read(package: &Package) -> Result<Description> {
    let file = package.root.join("problem.xml");
    package.settings(&file, |text| {
        describe(package, Document::parse(text)?.root_element())
    })
}

fn describe(package: &Package, problem: Node) -> Result<Description> {
    let mut description = package.describe();
    description.groups[0].comparison.blanks = Blanks::Ignored;
    let runs = all(problem, "judging")
        .first()
        .and_then(|judging| judging.attribute("run-count"));
    ensure!(
        all(problem, "assets/interactor/runs/run").len() <= 1
            && runs.is_none_or(|runs| runs == "1"),
        "it is a multi-pass problem, which is not supported"
    );
    let roles = |path: &str| -> Result<Vec<Role>> {
        let sources = all(problem, path).into_iter();
        sources.map(|source| role(package, source)).collect()
    };
    description.validators = roles("assets/validators/validator/source")?;
    description
        .validators
        .extend(roles("assets/validator/source")?);
    description.checkers = Vec::from_iter(
        roles("assets/checker/source")?
            .into_iter()
            .map(Role::into_checker),
    );
    description.interactor = roles("assets/interactor/source")?.pop().map(|role| {
        let mut interactor = role.into_interactor();
        interactor.args.push(Argument::File(Stream::Answer));
        interactor
    });

    let mut main: Option<String> = None;
    for source in all(problem, "assets/solutions/solution/source") {
        let (role, tag) = (
            role(package, source)?,
            source.parent().and_then(|it| it.attribute("tag")),
        );
        if tag == Some("main") {
            main = Some(role.name.clone());
        }
        match tag.and_then(expectation) {
            Some(expected) => description.entries.push(Entry { role, expected }),
            None => description.notes.push(format!(
                "left out {}, whose tag is {}",
                role.name,
                tag.unwrap_or("missing")
            )),
        }
    }
    description.solutions = known_solutions(&description.entries, main.as_deref());

    let testsets = all(problem, "judging/testset");
    let testset = testsets
        .iter()
        .find(|testset| testset.attribute("name") == Some("tests"));
    let testset = *testset
        .or(testsets.first())
        .context("it has no <testset>")?;
    description.limits.cpu = seconds(
        number(testset, "time-limit")? as f64 / 1000.0,
        "<time-limit>",
    )?;
    description.limits.memory = number(testset, "memory-limit")?;
    let programs = roles("files/executables/executable/source")?
        .into_iter()
        .map(|role| {
            let name = role.path.file_stem().unwrap_or_default();
            (name.to_string_lossy().into_owned(), role)
        });
    add_tests(package, testset, &programs.collect(), &mut description)?;
    Ok(description)
}

/// A test that is not stored is printed by its command line. With one more argument, which testlib
/// hashes into its seed, that line gives new inputs.
fn add_tests(
    package: &Package,
    testset: Node,
    programs: &HashMap<String, Role>,
    description: &mut Description,
) -> Result<()> {
    let mut missing: Vec<String> = Vec::new();
    for (test, place) in all(testset, "tests/test").into_iter().zip(1..) {
        let file = |pattern: &str| package.path(&numbered(text(testset, pattern)?, place));
        let (input, answer) = (file("input-path-pattern")?, file("answer-path-pattern")?);
        let (name, group) = (
            package.name_of(&input),
            test.attribute("group").unwrap_or_default(),
        );
        if !description.groups.iter().any(|known| *known.name == *group) {
            let flags = [
                "--testset",
                testset.attribute("name").unwrap_or("tests"),
                "--group",
                group,
            ];
            description.groups.push(Group {
                name: group.into(),
                subtask: Some(format!("group {group}")),
                validator_flags: vec![(None, flags.map(str::to_owned).into())],
                ..description.groups[0].clone()
            });
        }
        // A generator that writes several tests into files cannot print one.
        let line = test
            .attribute("cmd")
            .filter(|_| !test.has_attribute("from-file"));
        let words = line.and_then(shlex::split).unwrap_or_default();
        let printer = words.split_first().and_then(|(program, args)| {
            let role = programs.get(program.trim_end_matches(".exe"))?.clone();
            Some(Role {
                group: group.into(),
                ..role.with_words(args)
            })
        });
        description
            .generators
            .extend(printer.clone().map(|mut generator| {
                generator.args.push(Argument::Text(SEED.to_owned()));
                generator
            }));
        // The stored answer may not fit an input that is generated on another system.
        let (input, answer) = match printer {
            _ if input.is_file() => (TestInput::Stored(Content::File(input)), Some(answer)),
            Some(printer) => (TestInput::Printed(printer.into()), None),
            None => {
                missing.push(name);
                continue;
            }
        };
        let answer = answer.filter(|file| file.is_file()).map(Content::File);
        description.tests.push(FixedTest {
            groups: vec![group.into()],
            ..FixedTest::new(name, input, answer, TestKind::Official)
        });
    }
    description.notes.extend(missing.first().map(|first| {
        let count = counted(missing.len(), "test");
        format!("left out {count}, from {first} on, that the package neither stores nor prints on stdout")
    }));
    Ok(())
}

fn role(package: &Package, source: Node) -> Result<Role> {
    let path = source.attribute("path").context("a <source> has no path")?;
    let mut role = package.role(package.path(path)?);
    let kind = source.attribute("type").unwrap_or_default();
    match kind.rsplit_once("g++") {
        Some((_, year)) => role.set_dialect(&format!("cpp{year}")),
        None if ["python.2", "python.pypy2"].contains(&kind) => {
            role.recipe.language = Some(Language::Python2)
        }
        None if kind.starts_with("python.pypy3") => role.set_dialect("pypy3"),
        None => {}
    }
    role.recipe.include_last.push(package.root.join("files"));
    Ok(role)
}

fn expectation(tag: &str) -> Option<Expectation> {
    Some(match tag {
        "main" | "accepted" => Expectation::ACCEPTED,
        "wrong-answer" | "presentation-error" => Expectation::at_least(&[WrongAnswer]),
        "time-limit-exceeded" => Expectation::at_least(&[TimeLimit]),
        "time-limit-exceeded-or-accepted" => Expectation::at_most(&[TimeLimit]),
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            Expectation::at_least(&[TimeLimit, MemoryLimit])
        }
        "memory-limit-exceeded" => Expectation::at_least(&[MemoryLimit]),
        "runtime-error" => Expectation::at_least(&[RuntimeError]),
        "rejected" => Expectation::at_least(&Verdict::FAILURES),
        _ => return None,
    })
}

/// The elements at a path such as `assets/checker/source`.
fn all<'a, 'text>(from: Node<'a, 'text>, path: &str) -> Vec<Node<'a, 'text>> {
    path.split('/').fold(vec![from], |nodes, name| {
        let children = nodes.iter().flat_map(Node::children);
        children.filter(|child| child.has_tag_name(name)).collect()
    })
}

fn text<'a>(parent: Node<'a, '_>, name: &str) -> Result<&'a str> {
    let text = all(parent, name).first().and_then(Node::text);
    Ok(text.with_context(|| format!("<{name}> is missing"))?.trim())
}

fn number(parent: Node, name: &str) -> Result<u64> {
    let number = text(parent, name)?
        .parse()
        .ok()
        .filter(|&number| number > 0);
    number.with_context(|| format!("<{name}> must be a whole number above 0"))
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> String {
    let place = Regex::new(r"%0?(\d?)d").expect("the pattern is valid");
    let padded = |found: &Captures| format!("{number:00$}", found[1].parse().unwrap_or(0));
    place.replace(pattern, padded).into_owned()
}
