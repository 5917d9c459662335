//! The README shows what the program prints, and the pages link to what exists.

use std::fs;
use std::path::Path;

use regex_lite::Regex;
use twincheck_oracle::{Inputs, Twins};
use twincheck_testing::require;

use crate::folder::Folder;

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let opening = format!("```{language}\n");
    let block = |rest: &str| rest.split("```").next().unwrap().to_owned();
    text.split(&opening).skip(1).map(block).collect()
}

/// A line `…` stands for any lines. How many tries there was time for is left to chance.
#[track_caller]
fn assert_real(folder: &Folder, session: &str, status: i32) {
    let tries = Regex::new(r"Shrinking .* tries").unwrap();
    let session = tries.replace(session.trim_end(), "");
    let (command, report) = session.split_once('\n').unwrap();
    let ran = folder.run(command.strip_prefix("$ twincheck ").unwrap());
    let printed = tries.replace(&ran.exits(status).stdout, "").into_owned();
    let mut rest = printed.as_str();
    for part in report.split("…\n") {
        let found = rest.split_once(part);
        rest = found.unwrap_or_else(|| panic!("no\n{part}in\n{printed}")).1;
    }
}

#[test]
fn the_reports_in_the_readme_are_real() {
    require("python3");
    let folder = Folder::new();
    for file in fs::read_dir("examples/problem").unwrap() {
        let file = file.unwrap().path();
        folder.write(file.to_str().unwrap(), fs::read(&file).unwrap());
    }
    let sessions = blocks("README.md", "console");
    assert_eq!(sessions.len(), 2);
    for session in sessions {
        assert_real(&folder, &session, 1);
    }
}

#[test]
fn the_page_on_first_use_leads_from_a_wrong_solution_to_a_right_one() {
    require("python3");
    let (folder, page) = (Folder::new(), "docs/first-use.md");
    let [wrong, generator, brute, right] = blocks(page, "python").try_into().unwrap();
    let [fails, passes] = blocks(page, "console").try_into().unwrap();
    folder.write("sol.py", wrong);
    folder.run("stress sol.py").exits(2).notes(page);
    folder.write("gen.py", generator);
    folder.write("brute.py", brute);
    assert_real(&folder, &fails, 1);
    folder.write("sol.py", right);
    assert_real(&folder, &passes, 0);
}

#[test]
#[rustfmt::skip]
fn the_rust_in_the_readme_is_this() {
    let slow = |list: &[u32]| list.iter().map(|&item| u64::from(item)).sum::<u64>();
    let fast = |list: &[u32]| u64::from(list.iter().sum::<u32>());

    let lists = Inputs::from_fn(|rng| rng.list(0..20, |rng| rng.int(0..1000)));
    Twins::functions(slow, fast).test("tests/counterexamples").check(lists).unwrap();

    let this = include_str!("readme.rs").replace("\n    ", "\n");
    assert!(this.contains(&blocks("README.md", "rust")[0]));
}

#[test]
fn links_lead_to_files_and_headings_that_exist() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    let anchor = |heading: &str| {
        let is_kept = |c: char| c.is_alphanumeric() || " -".contains(c);
        let kept: String = heading.chars().filter(|&c| is_kept(c)).collect();
        kept.trim().to_lowercase().replace(' ', "-")
    };
    let pages = fs::read_dir("docs").unwrap();
    let pages = pages.map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension() == Some("md".as_ref()));
    for page in pages.chain(["README.md".into(), "oracle/README.md".into()]) {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = match &found[1] {
                "" => page.clone(),
                file => page.parent().unwrap_or(Path::new("")).join(file),
            };
            let has = |wanted: &str| {
                let text = fs::read_to_string(&target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                headings.any(|heading| anchor(heading) == wanted)
            };
            let exists = target.exists() && found.get(2).is_none_or(|part| has(part.as_str()));
            assert!(exists, "{}: {}", page.display(), &found[0]);
        }
    }
}
