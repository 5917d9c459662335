//! The parts of a problem folder, in the layout of testcase-ac.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use twincheck_judge::printable;

use super::{
    Fixed, Parts, at_most_one, files, is_brute, is_source, metadata, programs, shown, stem,
};

const CLONE: &str = "git clone --depth 1 https://github.com/testcase-ac/testcase-ac";
/// Where a checkout keeps its problems, a folder for each judge.
const COLLECTION: &str = "testcase";

impl Parts {
    pub fn of_folder(folder: &Path) -> Result<Parts> {
        let unreadable = || format!("cannot read the problem folder {}", shown(folder));
        let all = files(folder).with_context(unreadable)?;
        let mut parts = Parts::named(name(&fs::canonicalize(folder).with_context(unreadable)?));
        parts.folder = Some(folder.to_owned());
        metadata::apply(folder, &mut parts)?;

        let programs = programs(all.iter().cloned());
        let role = |prefixes: &[&str], names: &[&str]| -> Vec<PathBuf> {
            let plays = |path: &&PathBuf| {
                let stem = stem(path);
                names.contains(&&*stem) || prefixes.iter().any(|prefix| stem.starts_with(prefix))
            };
            programs.iter().filter(plays).cloned().collect()
        };
        if let Some(interactor) = role(&["interactor"], &[]).first() {
            bail!(
                "{} shows that the problem is interactive, and only problems with a fixed input can be judged",
                shown(interactor)
            );
        }
        parts.correct = role(&["correct"], &["brute"]);
        // The trusted solution runs on every case, so one that starts quickly comes first.
        parts
            .correct
            .sort_by_key(|path| (is_brute(path), starts_slowly(path)));
        parts.generators = role(&["generator", "gen_"], &["gen"]);
        parts.validator = at_most_one(role(&[], &["validator"]), "validator", "keep one")?;
        parts.checker = at_most_one(role(&[], &["checker"]), "checker", "keep one")?;
        parts.singles = role(&["singlegen"], &[]);
        parts.tests = all.iter().filter_map(|path| test(path)).collect();

        let answered = parts.tests.iter().any(|test| test.answer.is_some());
        if parts.correct.is_empty() && !answered {
            bail!(
                "{} has no correct solution to compare with: a problem folder needs one such as \
                 correct.cpp, or tests with answers such as sample_1.in and sample_1.out",
                shown(folder)
            );
        }
        Ok(parts)
    }

    /// The problem with this number at Baekjoon Online Judge. `problems` is a checkout of
    /// testcase-ac, its `testcase` folder, or any folder of problem folders.
    pub fn of_number(number: &str, problems: Option<&Path>) -> Result<Parts> {
        let said = printable(number.as_bytes());
        let Some(problems) = problems else {
            bail!(
                "problem {said} is not built in. For thousands more, get a checkout of testcase-ac:\n  \
                 {CLONE}\nThen add --problems testcase-ac, or set TWINCHECK_PROBLEMS to its path."
            );
        };
        let place = shown(problems);
        if !problems.is_dir() {
            bail!(
                "{place} is not a folder. To get a checkout of testcase-ac there:\n  {CLONE} {place}"
            );
        }
        let shelves = [
            problems.join(COLLECTION).join("boj"),
            problems.join("boj"),
            problems.to_owned(),
        ];
        match shelves
            .iter()
            .map(|shelf| shelf.join(number))
            .find(|folder| folder.is_dir())
        {
            Some(folder) => Parts::of_folder(&folder),
            None => bail!(
                "there is no problem {said} in {place}. If that is a checkout of testcase-ac, `git pull` \
                 there may bring it; to get one:\n  {CLONE}\nWith a brute force and a generator of your \
                 own, `twincheck stress` serves any problem."
            ),
        }
    }
}

fn name(real: &Path) -> String {
    let plain = |c: char| {
        if c.is_alphanumeric() || c == '_' {
            c
        } else {
            '-'
        }
    };
    let name = real
        .file_name()
        .unwrap_or("problem".as_ref())
        .to_string_lossy();
    name.chars().map(plain).take(60).collect()
}

fn starts_slowly(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    !["c", "cc", "cpp", "rs"]
        .iter()
        .any(|quick| extension == *quick)
}

/// The test whose input is at `path`, if that is an input.
fn test(path: &Path) -> Option<Fixed> {
    let name = path.file_name()?.to_str()?;
    let suffixes: Vec<&str> = name.split('.').skip(1).collect();
    let is_other = suffixes
        .iter()
        .any(|suffix| ["out", "ans"].contains(suffix));
    if name.starts_with('.') || name.ends_with('~') || is_other || is_source(path) {
        return None;
    }
    let has_suffix = suffixes.contains(&"in");
    let answers =
        [".out", ".ans"].map(|suffix| path.with_file_name(name.replacen(".in", suffix, 1)));
    (has_suffix || name.starts_with("testcase")).then(|| Fixed {
        path: path.to_owned(),
        answer: answers
            .into_iter()
            .find(|answer| has_suffix && answer.is_file()),
    })
}
