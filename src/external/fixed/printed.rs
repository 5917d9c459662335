//! Generates the tests that a package holds only as command lines.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;
use twincheck_judge::{End, Feed, Program, Recipe, Start};
use twincheck_store::{LARGEST_FILE_MIB, digest};
use twincheck_text::counted;

use crate::external::description::{Content, FixedTest, TestInput};
use crate::external::helper::{GENEROUS, ending};
use crate::external::role::Role;
use crate::external::{building, cache};

/// The input of each test. One that cannot be generated has none, and a note says why.
pub fn contents(
    tests: &[FixedTest],
    shared: &Recipe,
    notes: &mut Vec<String>,
    stop: &AtomicBool,
) -> Result<Vec<Option<Content>>> {
    let roles = tests.iter().filter_map(|test| match &test.input {
        TestInput::Printed(role) => Some((role.path.as_path(), &**role)),
        TestInput::Stored(_) => None,
    });
    let programs: BTreeMap<&Path, Result<Program>> = BTreeMap::from_iter(roles)
        .into_par_iter()
        .map(|(path, role)| {
            (
                path,
                building::program(path, &role.recipe_with(shared), stop),
            )
        })
        .collect();
    let content = |test: &FixedTest| match &test.input {
        TestInput::Stored(content) => Ok(content.clone()),
        TestInput::Printed(role) => match &programs[role.path.as_path()] {
            Ok(program) => print(program, role, stop),
            Err(error) => Err(anyhow!(building::cause(error))),
        },
    };
    let contents: Vec<Result<Content>> = tests.par_iter().map(content).collect();
    ensure!(!stop.load(Relaxed), twincheck_judge::Error::Interrupted);

    let mut failed: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (test, content) in tests.iter().zip(&contents) {
        if let Err(error) = content {
            failed
                .entry(format!("{error:#}"))
                .or_default()
                .push(&test.name);
        }
    }
    notes.extend(failed.iter().map(|(why, names)| {
        let (count, first) = (counted(names.len(), "test"), names[0]);
        format!("left out {count}, from {first} on, that cannot be generated: {why}")
    }));
    Ok(contents.into_iter().map(Result::ok).collect())
}

fn print(program: &Program, role: &Role, stop: &AtomicBool) -> Result<Content> {
    // A program without a fingerprint is known by its files.
    let identity = match program.fingerprint() {
        Some(fingerprint) => fingerprint.to_owned(),
        None => digest(cache::read_files(&role.path)?.values()),
    };
    let key = digest([identity.as_str()].into_iter().chain(role.words()));
    let file = cache::file(&key, || {
        let feed = Feed {
            args: &Vec::from_iter(role.words().map(OsString::from)),
            expected_output: Some((LARGEST_FILE_MIB << 19) as usize),
            ..Feed::default()
        };
        let run = program.run(feed, GENEROUS, Start::Warm, stop)?;
        ensure!(
            run.end == End::Finished,
            "{} {}",
            role.name,
            ending(&run.end)
        );
        Ok(run.stdout)
    })?;
    Ok(Content::File(file))
}
