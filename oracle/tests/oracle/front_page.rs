//! The report on the crate's front page is the one that its tutorial gives.

use std::path::{MAIN_SEPARATOR, Path};

/// The tutorial, with the bug that the page describes.
#[rustfmt::skip]
#[expect(unused_variables, reason = "the bug ignores what was taken")]
fn report(folder: &Path) -> String {
    use twincheck_oracle::{Engine, Inputs, Reference, Twins};

    // The reference: a move returns a new state.
    struct Plain { stones: usize }

    impl Reference for Plain {
        type Move = usize;
        type View = usize;

        fn moves(&self) -> Vec<usize> { (1..=3).filter(|&take| take <= self.stones).collect() }
        fn next(&self, take: &usize) -> Plain { Plain { stones: self.stones - take } }
        fn view(&self) -> usize { self.stones }
    }

    // The engine: one state, changed in place.
    struct Fast { stones: usize, ply: u32 }

    impl Engine<Plain> for Fast {
        type Undo = usize;
        type Derived = u32;

        fn moves(&self) -> Vec<usize> { (1..=self.stones.min(3)).rev().collect() }
        fn apply(&mut self, take: &usize) -> usize {
            self.stones -= take;
            self.ply += 1;
            *take
        }
        fn undo(&mut self, taken: usize) {
            self.stones += 1;
            self.ply -= 1;
        }
        fn view(&self) -> usize { self.stones }
        fn derived(&self) -> u32 { self.ply }
    }

    let twins = Twins::new(|&stones| Plain { stones }, |&stones| Fast { stones, ply: 0 });
    let piles = Inputs::from_fn(|rng| rng.range(0..=40));
    twins.test(folder).try_run(piles).unwrap_err()
}

/// The lines of the page's code block number `index`.
fn block(index: usize) -> Vec<&'static str> {
    let page = include_str!("../../src/lib.rs");
    let block = page.split("//! ```").nth(2 * index + 1).unwrap();
    block
        .lines()
        .skip(1)
        .map(|line| line.get("//! ".len()..).unwrap_or(""))
        .collect()
}

#[test]
fn the_copy_differs_from_the_tutorial_only_by_the_bug_and_the_last_line() {
    let copy: Vec<&str> = include_str!("front_page.rs")
        .lines()
        .map(str::trim)
        .collect();
    let mut changed = block(0);
    changed.retain(|line| !copy.contains(&line.trim()));
    assert_eq!(changed.len(), 2, "{changed:#?}");
}

#[test]
fn the_page_shows_the_real_report() {
    let folder = tempfile::tempdir().unwrap();
    let prefix = format!("{}{MAIN_SEPARATOR}", folder.path().display());
    let report = report(folder.path()).replace(&prefix, "tests/counterexamples/");
    assert_eq!(report, block(1).join("\n"));
}
