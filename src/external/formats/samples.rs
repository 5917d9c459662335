//! The samples of `stress`: pairs of files, or the file in which the editor plug-in CPH keeps them.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde::Deserialize;
use twincheck_store::LARGEST_FILE_MIB;
use twincheck_text::{counted, decode, read_at_most};
use walkdir::WalkDir;

use super::files::{files, is_source, stem};
use crate::external::description::{Content, Description, FixedTest, TestInput, TestKind};
use crate::shell::shown;

/// An answer has its input's name, with one of the second words for one of the first. What is
/// called an output may be the program's own, so those words come last.
const INPUT_WORDS: [&str; 5] = ["in", "input", "inputs", "inp", "i"];
const ANSWER_WORDS: [&str; 11] = [
    "ans", "answer", "answers", "expected", "exp", "ok", "a", "out", "output", "outputs", "o",
];
/// The folders beside a solution that are searched too.
const USUAL_FOLDERS: [&str; 6] = ["test", "tests", "sample", "samples", "example", "examples"];

/// Adds the samples in a folder that the user named, or in a `.prob` file.
pub fn add_named(place: &Path, source: Option<&Path>, description: &mut Description) -> Result<()> {
    ensure!(place.exists(), "there is no folder {}", shown(place));
    let walk = WalkDir::new(place)
        .max_depth(2)
        .follow_links(true)
        .sort_by_file_name();
    let all = Vec::from_iter(
        walk.into_iter()
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .filter(|path| path.is_file()),
    );
    for (input, answer) in pairs(place, &all) {
        description.tests.push(FixedTest::in_files(
            shown(&input),
            input,
            Some(answer),
            TestKind::Sample,
        ));
    }
    let records = Vec::from_iter(
        all.iter()
            .filter(|path| path.extension().is_some_and(|end| end == "prob")),
    );
    let own = records
        .iter()
        .find(|record| source.is_some_and(|source| is_record_of(record, source)));
    if let Some(record) = own.or(records.first().filter(|_| records.len() == 1)) {
        add_record(record, description)?;
    }
    ensure!(
        !description.tests.is_empty(),
        "{} has no samples: they are pairs such as 1.in and 1.out, or the solution's .prob file",
        shown(place)
    );
    Ok(())
}

/// Adds the samples that lie beside a solution. The user's own loop leaves files there too, so only
/// a name that says so makes a sample, a number makes a candidate, and all else is passed over.
pub fn add_nearby(source: &Path, description: &mut Description) {
    let home = source
        .parent()
        .filter(|folder| *folder != "")
        .unwrap_or(Path::new("."));
    let list = |folder: &Path| files(folder).unwrap_or_default();
    let mut all = list(home);
    let own = stem(source);
    let others = Vec::from_iter(
        all.iter()
            .filter(|path| is_source(path))
            .map(|path| stem(path)),
    );
    all.extend(USUAL_FOLDERS.iter().flat_map(|name| list(&home.join(name))));
    for (input, answer) in pairs(home, &all) {
        let (name, stem) = (key(home, &input), stem(&input));
        let starts_with = |other: &str| {
            stem.strip_prefix(other)
                .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
        };
        // In a contest's folder, `b_sample1.in` is for `b.cpp`.
        let is_anothers = !starts_with(&own) && others.iter().any(|other| starts_with(other));
        let kind = match name.contains("sample") || name.contains("example") {
            // A redirection leaves an empty file when its program fails.
            _ if is_anothers || answer.metadata().is_ok_and(|file| file.len() == 0) => continue,
            true => TestKind::Sample,
            false
                if stem
                    .trim_start_matches(&own)
                    .contains(|c: char| c.is_ascii_digit()) =>
            {
                TestKind::Unconfirmed
            }
            false => continue,
        };
        description.tests.push(FixedTest::in_files(
            shown(&input),
            input,
            Some(answer),
            kind,
        ));
    }
    let samples = description
        .tests
        .iter()
        .filter(|test| test.kind == TestKind::Sample);
    let samples = Vec::from_iter(samples.map(|test| test.name.as_str()));
    description.notes.extend(match samples[..] {
        [] => None,
        [only] => Some(format!("took {only} as a sample")),
        [first, .., last] => Some(format!(
            "took {} samples, from {first} to {last}",
            samples.len()
        )),
    });
    if let Some(record) = list(&home.join(".cph"))
        .iter()
        .find(|record| is_record_of(record, source))
        && let Err(error) = add_record(record, description)
    {
        description.notes.push(format!("{error:#}"));
    }
}

/// A file's path below `top`, in lower case.
fn key(top: &Path, file: &Path) -> String {
    file.strip_prefix(top)
        .unwrap_or(file)
        .to_string_lossy()
        .to_lowercase()
}

/// Each input among `files` that has an answer, and that answer.
fn pairs(top: &Path, files: &[PathBuf]) -> Vec<(PathBuf, PathBuf)> {
    let texts = files
        .iter()
        .filter(|file| !is_source(file) && !stem(file).starts_with('.'));
    let by_key = BTreeMap::from_iter(texts.map(|file| (key(top, file), file)));
    let pair = |(name, input): (&String, &&PathBuf)| {
        let answer = answer_names(name)
            .into_iter()
            .find_map(|name| by_key.get(&name))?;
        Some(((*input).clone(), (*answer).clone()))
    };
    by_key.iter().filter_map(pair).collect()
}

/// What the answer to the input with this name may be called, the likeliest first.
fn answer_names(input: &str) -> Vec<String> {
    let word = Regex::new("[a-z]+").expect("the pattern is valid");
    let marks = Vec::from_iter(
        word.find_iter(input)
            .filter(|word| INPUT_WORDS.contains(&word.as_str())),
    );
    let swapped = |marks: &[regex_lite::Match], answer: &str| {
        let mut name = input.to_owned();
        marks
            .iter()
            .rev()
            .for_each(|mark| name.replace_range(mark.range(), answer));
        name
    };
    let names = |answer: &&str| match marks.len() {
        // As in `01` and `01.a`.
        0 => vec![format!("{input}.{answer}")],
        // As in `in.in` and `in.out`, or in `input/input1.txt` and `output/output1.txt`.
        count => vec![
            swapped(&marks[count - 1..], answer),
            swapped(&marks, answer),
        ],
    };
    ANSWER_WORDS.iter().flat_map(names).collect()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    tests: Vec<RecordedTest>,
    /// In milliseconds and megabytes.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
}

#[derive(Deserialize)]
struct RecordedTest {
    input: String,
    output: String,
}

/// CPH calls the record of `sol.cpp` something like `.sol.cpp_0123abcd.prob`.
fn is_record_of(record: &Path, source: &Path) -> bool {
    let name = |path: &Path| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    name(record).starts_with(&format!(".{}_", name(source)))
}

fn add_record(file: &Path, description: &mut Description) -> Result<()> {
    let read = || {
        anyhow::Ok(serde_json::from_str(&decode(&read_at_most(
            File::open(file)?,
            LARGEST_FILE_MIB,
        )?)?)?)
    };
    let record: Record = read().with_context(|| format!("cannot use {}", shown(file)))?;
    let content =
        |text: &str| Content::text(&format!("{}\n", text.replace("\r\n", "\n").trim_end()));
    let before = description.tests.len();
    for (test, number) in record.tests.iter().zip(1..) {
        if !test.input.trim().is_empty() && !test.output.trim().is_empty() {
            let (name, input) = (
                format!("test {number} of CPH"),
                TestInput::Stored(content(&test.input)),
            );
            description.tests.push(FixedTest::new(
                name,
                input,
                Some(content(&test.output)),
                TestKind::Sample,
            ));
        }
    }
    let sensible = |amount: Option<f64>| amount.filter(|amount| (16.0..=1e6).contains(amount));
    let limits = &mut description.limits;
    limits.cpu =
        sensible(record.time_limit).map_or(limits.cpu, |time| Duration::from_millis(time as u64));
    limits.memory =
        sensible(record.memory_limit).map_or(limits.memory, |memory| (memory as u64) << 20);
    let count = counted(description.tests.len() - before, "sample");
    description
        .notes
        .push(format!("took {count} and the limits from {}", shown(file)));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_are_paired() {
        for (input, answer) in [
            ("1.in", "1.out"),
            ("sample-1.in", "sample-1.ans"),
            ("in1.txt", "out1.txt"),
            ("Sample_Input_2.txt", "Sample_Output_2.txt"),
            ("input/input00.txt", "output/output00.txt"),
            ("in/a.txt", "out/a.txt"),
            ("SUM.INP", "SUM.OUT"),
            ("01", "01.a"),
        ] {
            let files = [answer, "main.cpp", "notes.txt", input].map(PathBuf::from);
            assert_eq!(
                pairs(Path::new(""), &files),
                [(input.into(), answer.into())]
            );
        }
    }
}
