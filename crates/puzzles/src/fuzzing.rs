//! The bodies of the fuzz targets. `cargo test` replays the seed corpus through them too.
//!
//! The public functions are `#[inline]`, so that their callers compile them. Here each `cargo test`
//! would optimize a copy of the whole oracle for each puzzle.

use arbitrary::Unstructured;
use twincheck_oracle::{Case, Comparison, Saved};
use twincheck_store::Stored;
use twincheck_text::{Format, decode};

use crate::cards::Cards;
use crate::cross::Cross;
use crate::cross::kept::{self, CaseToKeep};
use crate::each_puzzle;
use crate::game2048::{Easy, Hard};
use crate::shark::Shark;
use crate::{Puzzle, answers};

/// Who catches an engine that hangs or crashes.
#[derive(Clone, Copy)]
pub enum Watcher {
    Fuzzer,
    Oracle,
}

/// Returns the shrunk case if an engine differs from the reference. A reader's bug is a panic.
pub type FuzzTarget = fn(&[u8], Watcher) -> Option<CaseToKeep>;

#[inline]
pub fn targets() -> [(&'static str, FuzzTarget); 9] {
    [
        ("shark_script", script::<Shark>),
        ("shark_answer", answer::<Shark>),
        ("cards_script", script::<Cards>),
        ("cards_answer", answer::<Cards>),
        ("game2048_script", script::<Easy>),
        ("game2048_answer", answer::<Easy>),
        ("game2048_hard_answer", answer::<Hard>),
        ("input_reader", input_reader),
        ("case_reader", case_reader),
    ]
}

#[inline]
pub fn target(name: &str) -> Option<FuzzTarget> {
    let named = targets().into_iter().find(|(own, _)| *own == name);
    named.map(|(_, target)| target)
}

/// Runs the target with this name, and panics on whatever it finds.
#[inline]
pub fn run(name: &str, bytes: &[u8]) {
    let target = target(name).expect("the target is listed");
    if let Some(CaseToKeep { report, .. }) = target(bytes, Watcher::Fuzzer) {
        panic!(
            "{report}\n\nTo keep it, with the artifact that is named below:\n  \
             cargo run --example triage fuzz/artifacts/{name}/crash-…"
        );
    }
}

fn script<P: Puzzle>(bytes: &[u8], watcher: Watcher) -> Option<CaseToKeep> {
    let mut bytes = Unstructured::new(bytes);
    let input = P::from_bytes(&mut bytes).ok()?;
    let choices = bytes.take_rest().iter().map(|&byte| u16::from(byte));
    let comparison = Comparison::Walk(choices.collect());
    on_every_engine::<P>(Case { input, comparison }, watcher)
}

fn answer<P: Puzzle>(bytes: &[u8], watcher: Watcher) -> Option<CaseToKeep> {
    let input = P::from_bytes(&mut Unstructured::new(bytes)).ok()?;
    on_every_engine::<P>(answers(input), watcher)
}

fn on_every_engine<P: Puzzle>(case: Case<P::Input>, watcher: Watcher) -> Option<CaseToKeep> {
    let cross = match watcher {
        Watcher::Fuzzer => Cross::<P>::unguarded(),
        Watcher::Oracle => Cross::engines(1),
    };
    let finding = cross.shrink(case).unwrap_or_else(|error| panic!("{error}"));
    finding.map(CaseToKeep::from)
}

/// What is accepted reads the same when written again; what is refused is refused within the text.
fn input_reader(bytes: &[u8], _: Watcher) -> Option<CaseToKeep> {
    fn read<P: Puzzle>(text: &str) {
        match P::Input::parse(text) {
            Ok(input) => assert_eq!(P::Input::parse(&input.to_file()), Ok(input)),
            Err(error) => {
                let line = text
                    .split('\n')
                    .nth(error.place.line as usize - 1)
                    .expect("the line exists");
                assert!(
                    error.place.column as usize <= line.chars().count() + 1,
                    "{error}"
                );
            }
        }
    }
    let text = decode(bytes).ok()?;
    each_puzzle!(read).iter().for_each(|read| read(&text));
    None
}

/// What is accepted is written as bytes that read the same, and loads or is refused.
fn case_reader(bytes: &[u8], _: Watcher) -> Option<CaseToKeep> {
    fn load<P: Puzzle>(saved: &Saved) {
        if let Ok((subject, case)) = kept::load::<P>(saved) {
            let again = kept::load::<P>(&kept::saved::<P>(&subject, &case))
                .expect("a loaded case loads again");
            assert_eq!((again.0.name, again.1), (subject.name, case));
        }
    }
    let stored = Stored::parse(bytes).ok()?;
    let written = stored.to_bytes();
    let again = Stored::parse(&written).expect("a written case reads again");
    assert_eq!(again.to_bytes(), written);
    let Stored::Text(saved) = stored else {
        return None;
    };
    kept::problem(&saved).ok()?.of(each_puzzle!(load))(&saved);
    None
}
