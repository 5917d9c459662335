//! The hooks for C and for Python both do what the table of modes says.

use std::collections::HashSet;

use twincheck::input::plan::{DrawMode, DrawPlan, MODES};
use twincheck_testing::require;

use crate::fixture::*;

const LOW: i64 = 1000;
const HIGH: i64 = 1_000_000_000;
const SIZE: i64 = 10;
const DRAWS: usize = 400;
const RUNS: u64 = 12;

fn generators() -> [(&'static str, String); 2] {
    let c = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n\
         int main() {{ for (int i = 0; i < {DRAWS}; i++) printf(\"%d \", {LOW} + rand() % ({HIGH} - {LOW} + 1)); }}"
    );
    let python =
        format!("import random\nprint(*[random.randint({LOW}, {HIGH}) for _ in range({DRAWS})])");
    [("modes.c", c), ("modes.py", python)]
}

/// Whether the values of one run are as the mode's documentation says.
fn obeys(mode: DrawMode, values: &[i64]) -> bool {
    let percent = |test: &dyn Fn(i64) -> bool| {
        100 * values.iter().filter(|&&value| test(value)).count() / values.len()
    };
    let (&least, &most) = (values.iter().min().unwrap(), values.iter().max().unwrap());
    let distinct: HashSet<i64> = values.iter().copied().collect();
    let repeated = 100 - 100 * distinct.len() / values.len();
    let (at_low, at_high) = (percent(&|v| v == LOW), percent(&|v| v == HIGH));
    let middle = (LOW + HIGH) / 2;
    let is_spread = (35..65).contains(&percent(&|v| v < middle));
    match mode {
        DrawMode::Plain | DrawMode::Natural | DrawMode::Uniform => is_spread && repeated == 0,
        DrawMode::Simplest => most == LOW,
        DrawMode::Highest => least == HIGH,
        DrawMode::Mixed => (MODES.iter()).any(|&(one, _, weight)| weight > 0 && obeys(one, values)),
        DrawMode::Small => (least, most) == (LOW, LOW + SIZE),
        DrawMode::Tiny => least == LOW && (1..=3).contains(&(most - LOW)),
        DrawMode::Medium => (least, most) == (LOW, LOW + 4 * SIZE),
        DrawMode::Bounds => {
            percent(&|v| v <= LOW + 2 || v >= HIGH - 2) == 100 && at_low.min(at_high) > 30
        }
        DrawMode::SomeBounds => {
            (15..35).contains(&(at_low + at_high)) && at_low.min(at_high) > 5 && repeated < 35
        }
        DrawMode::OneBound => most == LOW || least >= HIGH - 2,
        DrawMode::High => least >= HIGH - (HIGH - LOW) / 4 - 1 && (15..35).contains(&at_high),
        DrawMode::Repeats => (65..85).contains(&repeated) && at_low + at_high == 0,
        DrawMode::SomeRepeats => (15..35).contains(&repeated) && at_low + at_high == 0,
        DrawMode::Neighbours => (1..DRAWS as i64).contains(&(most - least)) && least > LOW + 99,
        DrawMode::AnyWidth => (0..8).all(|digits| {
            (3..25).contains(&percent(&|v| (v - LOW).checked_ilog10() == Some(digits)))
        }),
        DrawMode::Middle => (least, most) == (middle - SIZE, middle + SIZE),
        DrawMode::Varied => {
            at_low.min(at_high) > 2 && percent(&|v| (v - middle).abs() <= SIZE) > 2 && repeated < 75
        }
    }
}

#[test]
fn every_mode_does_what_the_table_says_in_c_and_in_python() {
    require("gcc");
    require("python3");
    for (file, source) in generators() {
        let hooked = generator(written(file, &source)).unwrap();
        let run = |mode, seed| {
            let plan = DrawPlan::steered(mode, seed, SIZE as u64, DRAWS as u64);
            let output = hooked.all()[0].attempt(&plan, b"", false, &GO).unwrap();
            numbers(str::from_utf8(&output.unwrap().bytes).unwrap())
        };
        for (mode, name, _) in MODES {
            for seed in 0..RUNS {
                let values = run(mode, seed);
                assert!(obeys(mode, &values), "{file}, {name}, {seed}: {values:?}");
            }
        }
        let mixed: Vec<_> = (0..16 * RUNS)
            .map(|seed| run(DrawMode::Mixed, seed))
            .collect();
        for (mode, name, _) in MODES.into_iter().filter(|&(.., weight)| weight > 0) {
            let is_picked = mixed.iter().any(|values| obeys(mode, values));
            assert!(is_picked, "{file} never picks {name}");
        }
    }
}
