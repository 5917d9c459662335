//! The bodies of the fuzz targets. `cargo test` replays the seed corpus through them too.

use arbitrary::Unstructured;
use twincheck_oracle::{Case, Comparison, Saved};

use crate::cross::kept;
use crate::each_puzzle;
use crate::puzzles::cards::Cards;
use crate::puzzles::game2048::Easy;
use crate::puzzles::shark::Shark;
use crate::puzzles::{Puzzle, answers, twins};
use crate::text::{Format, decode};

/// Returns the case if the two sides differ on it. A reader's bug is a panic.
pub type Target = fn(&[u8]) -> Option<Saved>;

pub const TARGETS: [(&str, Target); 8] = [
    ("shark_script", script::<Shark>),
    ("shark_answer", answer::<Shark>),
    ("cards_script", script::<Cards>),
    ("cards_answer", answer::<Cards>),
    ("game2048_script", script::<Easy>),
    ("game2048_answer", answer::<Easy>),
    ("input_reader", input_reader),
    ("case_reader", case_reader),
];

pub fn target(name: &str) -> Option<Target> {
    TARGETS
        .iter()
        .find(|(own, _)| *own == name)
        .map(|&(_, target)| target)
}

/// Runs the target with this name, and panics on whatever it finds.
pub fn run(name: &str, bytes: &[u8]) {
    if let Some(saved) = target(name).expect("the target is listed")(bytes) {
        panic!(
            "the two sides differ on\n{saved}\nTo shrink and keep it:\n  \
             cargo run --release --example triage fuzz/artifacts/{name}/crash-…"
        );
    }
}

fn script<P: Puzzle>(bytes: &[u8]) -> Option<Saved> {
    let mut bytes = Unstructured::new(bytes);
    let input = P::from_bytes(&mut bytes).ok()?;
    let choices = bytes
        .take_rest()
        .iter()
        .map(|&byte| u16::from(byte))
        .collect();
    on_every_engine::<P>(&Case {
        input,
        comparison: Comparison::Walk(choices),
    })
}

fn answer<P: Puzzle>(bytes: &[u8]) -> Option<Saved> {
    let input = P::from_bytes(&mut Unstructured::new(bytes)).ok()?;
    on_every_engine::<P>(&answers(input))
}

fn on_every_engine<P: Puzzle>(case: &Case<P::Input>) -> Option<Saved> {
    let differing = P::engines()
        .into_iter()
        .find(|engine| twins::<P>(engine).compare(case).is_some());
    differing.map(|engine| kept::saved::<P>(&engine, case))
}

/// What is accepted reads the same when written again; what is refused is refused within the text.
fn input_reader(bytes: &[u8]) -> Option<Saved> {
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

/// What is accepted is written as text that reads the same, and loads or is refused.
fn case_reader(bytes: &[u8]) -> Option<Saved> {
    fn load<P: Puzzle>(saved: &Saved) {
        if let Ok((subject, case)) = kept::load::<P>(saved) {
            let again = kept::load::<P>(&kept::saved::<P>(&subject, &case))
                .expect("a loaded case loads again");
            assert_eq!((again.0.name, again.1), (subject.name, case));
        }
    }
    let saved = kept::parse(bytes).ok()?;
    let text = saved.to_string();
    assert_eq!(
        text.parse::<Saved>().map(|again| again.to_string()),
        Ok(text)
    );
    kept::problem(&saved).ok()?.of(each_puzzle!(load))(&saved);
    None
}
