//! Settings and assertions that the suite shares.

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

pub fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../snapshots",
        prepend_module_to_snapshot => false,
        omit_expression => true,
        filters => vec![(r"after [\d,]+ tr(y|ies)", "after [N] tries"), (r"\.rs:\d+:\d+", ".rs")],
    }, {
        insta::assert_snapshot!(name, twincheck_text::layout::plain(text));
    });
}

/// Makes each of these generic functions a test that runs it for every puzzle.
macro_rules! test_each_puzzle {
    ($($test:ident),+ $(,)?) => {
        mod each_puzzle {$(
            #[test]
            fn $test() {
                use super::$test as generic;
                twincheck_puzzles::each_puzzle!(generic).iter().for_each(|test| test());
            }
        )+}
    };
}
pub(crate) use test_each_puzzle;
