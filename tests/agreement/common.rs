//! Settings and assertions that the suite shares.

use std::io::Write;

use twincheck::cross::kept;
use twincheck::puzzles::{Puzzle, twins};
use twincheck_oracle::{Case, Comparison};

pub const FULL_RUN: u64 = 1_000_000;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| {
        text.parse()
            .unwrap_or_else(|_| panic!("{name} must be a whole number, not {text:?}"))
    })
}

/// Generated cases for each puzzle. Other counts are in proportion.
pub fn cases() -> u64 {
    setting("TWINCHECK_CASES", FULL_RUN)
}

pub fn seed() -> u64 {
    setting("TWINCHECK_SEED", 0)
}

/// Unlike `eprintln!`, this is not captured by the test harness.
pub fn announce(text: &str) {
    std::io::stderr()
        .write_all(format!("{text}\n").as_bytes())
        .unwrap();
}

/// Returns an assertion that every engine agrees with the reference. It keeps a failing case.
pub fn agreement<P: Puzzle>() -> impl Fn(&P::Input, Comparison) + Sync {
    let engines: Vec<_> = P::engines()
        .into_iter()
        .map(|engine| (twins::<P>(&engine), engine))
        .collect();
    move |input, comparison| {
        let case = Case {
            input: input.clone(),
            comparison,
        };
        if let Some((_, engine)) = engines
            .iter()
            .find(|(twins, _)| twins.compare(&case).is_some())
        {
            panic!(
                "{}",
                kept::keep::<P>(engine.clone(), case).unwrap().unwrap()
            );
        }
    }
}

pub fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../snapshots",
        prepend_module_to_snapshot => false,
        omit_expression => true,
        filters => vec![(r"after [\d,]+ tr(y|ies)", "after [N] tries"), (r"\.rs:\d+:\d+", ".rs")],
    }, {
        insta::assert_snapshot!(name, twincheck::layout::plain(text));
    });
}

/// Makes each of these generic functions a test that runs it for every puzzle.
macro_rules! test_each_puzzle {
    ($($test:ident),+ $(,)?) => {
        mod each_puzzle {$(
            #[test]
            fn $test() {
                use super::$test as generic;
                twincheck::each_puzzle!(generic).iter().for_each(|test| test());
            }
        )+}
    };
}
pub(crate) use test_each_puzzle;
