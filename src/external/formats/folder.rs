//! A problem folder, in the layout of testcase-ac.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use twincheck_text::printable;

use super::files::{at_most_one, files, is_brute, is_source, programs, starts_slowly, stem};
use super::metadata;
use crate::check::Verdict;
use crate::external::compare::Blanks;
use crate::external::description::{
    Description, Entry, Expectation, FixedTest, KnownSolution, TestKind,
};
use crate::external::role::Role;
use crate::shell::shown;

const CLONE: &str = "git clone --depth 1 https://github.com/testcase-ac/testcase-ac";
/// Where a checkout keeps its problems, a folder for each judge.
const COLLECTION: &str = "testcase";
/// That collection's judge gives at least this much, since a process needs some just to start.
const LEAST_MEMORY: u64 = 64 << 20;

pub fn read(folder: &Path) -> Result<Description> {
    let place = shown(folder);
    let unreadable = || format!("cannot read the problem folder {place}");
    let all = files(folder).with_context(unreadable)?;
    let real = fs::canonicalize(folder).with_context(unreadable)?;
    let programs = programs(all.iter().cloned());
    let named = |prefixes: &[&str], names: &[&str]| -> Vec<PathBuf> {
        let plays = |path: &&PathBuf| {
            let stem = stem(path);
            names.contains(&&*stem) || prefixes.iter().any(|prefix| stem.starts_with(prefix))
        };
        programs.iter().filter(plays).cloned().collect()
    };
    if let Some(interactor) = named(&["interactor"], &[]).first() {
        bail!(
            "{} shows that the problem is interactive, and only problems with a fixed input can be judged",
            shown(interactor)
        );
    }
    let only = |name: &str| at_most_one(named(&[], &[name]), name, "keep one");
    let mut solutions = named(&["correct"], &["brute"]);
    // The trusted solution runs on every case, so one that starts quickly comes first.
    solutions.sort_by_key(|path| (is_brute(path), starts_slowly(path)));
    let solution = |path: &PathBuf| KnownSolution::new(Role::new(path.clone()), !is_brute(path));

    let entry = |path: &PathBuf| Entry {
        role: Role::new(path.clone()),
        expected: match solutions.contains(path) {
            true if is_brute(path) => {
                Expectation::at_most(&[Verdict::TimeLimit, Verdict::MemoryLimit])
            }
            true => Expectation::ACCEPTED,
            false => Expectation::at_least(&Verdict::FAILURES),
        },
    };
    let wrong = named(&["wrong", "rejected", "incorrect"], &[]);
    let name = real
        .file_name()
        .unwrap_or("problem".as_ref())
        .to_string_lossy();

    let mut description = Description {
        solutions: solutions.iter().map(solution).collect(),
        entries: solutions.iter().chain(&wrong).map(entry).collect(),
        generators: named(&["generator", "gen_"], &["gen"])
            .into_iter()
            .map(Role::generator)
            .collect(),
        singles: named(&["singlegen"], &[])
            .into_iter()
            .map(Role::new)
            .collect(),
        validators: Vec::from_iter(only("validator")?.map(Role::new)),
        checkers: Vec::from_iter(only("checker")?.map(|path| Role::new(path).into_checker())),
        tests: all.iter().filter_map(|path| test(path)).collect(),
        has_allowances: has_allowances(&real),
        least_memory: LEAST_MEMORY,
        without_inputs: format!(
            "{place} has no inputs: it needs a generator, a validator or a test such as sample_1.in"
        ),
        ..Description::new(&name)
    };
    description.groups[0].comparison.blanks = Blanks::Trimmed;
    metadata::apply(folder, &mut description)?;
    if description.output_only {
        // Its one input is empty, whatever else lies in the folder.
        description.generators.clear();
        description.singles.clear();
        description.validators.clear();
    }
    if solutions.is_empty() && description.tests.iter().all(|test| test.answer.is_none()) {
        bail!(
            "{place} has no correct solution to compare with: a problem folder needs one such as \
             correct.cpp, or tests with answers such as sample_1.in and sample_1.out"
        );
    }
    Ok(description)
}

/// Whether it holds a solution under a name that this layout gives to right ones.
pub fn has_solution(folder: &Path) -> bool {
    let programs = programs(files(folder).unwrap_or_default());
    programs
        .iter()
        .any(|path| stem(path).starts_with("correct"))
}

/// The problem with this number at Baekjoon Online Judge. `problems` is a checkout of
/// testcase-ac, its `testcase` folder, or any folder of problem folders.
pub fn read_number(number: &str, problems: Option<&Path>) -> Result<Description> {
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
        Some(folder) => read(&folder),
        None => bail!(
            "there is no problem {said} in {place}. If that is a checkout of testcase-ac, `git pull` \
                 there may bring it; to get one:\n  {CLONE}\nWith a brute force and a generator of your \
                 own, `twincheck stress` serves any problem."
        ),
    }
}

/// In a checkout, only the problems of Baekjoon Online Judge give slower languages more.
fn has_allowances(real: &Path) -> bool {
    let is_judges = |folder: &&Path| {
        folder
            .parent()
            .is_some_and(|parent| parent.ends_with(COLLECTION))
    };
    let judge = real.ancestors().skip(1).find(is_judges);
    judge.is_none_or(|judge| judge.ends_with("boj"))
}

/// The test whose input is at `path`, if that is an input.
fn test(path: &Path) -> Option<FixedTest> {
    let name = path.file_name()?.to_str()?;
    let words: Vec<&str> = name.split('.').collect();
    // The last word that says which of a pair the file is, as in `01.in.txt` or `in.out`.
    let side = (1..words.len()).rfind(|&at| ["in", "out", "ans"].contains(&words[at]));
    let is_input = side.map_or(name.starts_with("testcase"), |at| words[at] == "in");
    if !is_input || name.starts_with('.') || name.ends_with('~') || is_source(path) {
        return None;
    }
    let answer = |word: &str| {
        let mut words = words.clone();
        words[side?] = word;
        Some(path.with_file_name(words.join("."))).filter(|answer| answer.is_file())
    };
    let answer = answer("out").or_else(|| answer("ans"));
    Some(FixedTest::in_files(
        shown(name.as_ref()),
        path.to_owned(),
        answer,
        TestKind::Collected,
    ))
}
