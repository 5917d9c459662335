//! Which run a generator makes in each round. It depends on the seed and the survey alone.

use twincheck_oracle::Rng;

use super::survey::Survey;
use crate::input::plan::{Plan, Style};

/// Seeds are below this, as generators for testcase-ac expect.
const SEEDS: u64 = 1_000_000_000;
/// In so many rounds inputs stay tiny, so that an easy bug shows before anything can be slow.
pub const EARLY_ROUNDS: u64 = 24;
/// From this round on, every fourth puts sizes at their upper bounds, so many times; then few do.
const FIRST_LIMIT_ROUND: u64 = 63;
const DENSE_LIMIT_RUNS: u64 = 8;
const SPARSE_LIMIT_PERIOD: u64 = 128;
pub const ESSENTIAL_ROUNDS: u64 = FIRST_LIMIT_ROUND + 4 * DENSE_LIMIT_RUNS;
/// The draws that a run at the upper bounds may need: a million numbers.
const LIMIT_CALM: u64 = 1_050_000;
/// Plain runs that print more than this would take most of the time if they were frequent.
const HEAVY: usize = 20_000;

pub fn seed(rng: &mut Rng) -> u64 {
    rng.bits() % SEEDS
}

/// The plan for a round of the search. A validator has no plain runs.
pub fn search(survey: &Survey, has_plain_runs: bool, round: u64, rng: &mut Rng) -> Plan {
    let seed = seed(rng);
    let plain_period = if survey.plain_bytes > HEAVY { 32 } else { 3 };
    if has_plain_runs && !survey.steers {
        return Plan::plain(seed);
    }
    if let Some(turn) = limit_turn(round).filter(|_| !survey.sizes.is_empty()) {
        return at_limit(survey, turn, seed, rng);
    }
    if has_plain_runs && round % plain_period == 1 {
        return Plan::plain(seed);
    }
    let style = match round {
        0 => Style::Simplest,
        1..8 => Style::Small,
        _ => style(rng),
    };
    let largest = match rng.range(0..=19) {
        _ if round < EARLY_ROUNDS => 1 + round / 4,
        0..12 => 12,
        12..19 => (round / 3).clamp(12, 60),
        _ => (round * round / 100).clamp(12, 5000),
    };
    let size = rng.range(largest.div_ceil(4) as usize..=largest as usize) as u64;
    steered(survey, style, seed, size)
}

/// The plan for one more try at an input that is shorter than a failure of `bytes`.
pub fn shorter(survey: &Survey, has_plain_runs: bool, bytes: usize, rng: &mut Rng) -> Plan {
    let seed = seed(rng);
    let plain = survey.plain_bytes <= HEAVY && rng.range(0..=3) == 0;
    if has_plain_runs && (plain || !survey.steers) {
        return Plan::plain(seed);
    }
    let largest = (bytes / 3).clamp(2, 1 << rng.range(2..=6));
    let size = rng.range(1..=largest) as u64;
    steered(survey, style(rng), seed, size)
}

fn style(rng: &mut Rng) -> Style {
    match rng.range(0..=15) {
        0..4 => Style::Small,
        4..6 => Style::Anywhere,
        6 => Style::High,
        _ => Style::Mixed,
    }
}

fn steered(survey: &Survey, style: Style, seed: u64, size: u64) -> Plan {
    let calm = survey.draws + 100 + 8 * size * size.min(16);
    Plan::steered(style, seed, size, calm)
}

/// How many runs at the upper bounds came before, if this round is one.
fn limit_turn(round: u64) -> Option<u64> {
    let since = round.checked_sub(FIRST_LIMIT_ROUND)?;
    match since < 4 * DENSE_LIMIT_RUNS {
        true => since.is_multiple_of(4).then_some(since / 4),
        false => (since.is_multiple_of(SPARSE_LIMIT_PERIOD))
            .then_some(DENSE_LIMIT_RUNS + since / SPARSE_LIMIT_PERIOD),
    }
}

/// One size at a time first, since a count of cases and the size of each seldom fit together.
fn at_limit(survey: &Survey, turn: u64, seed: u64, rng: &mut Rng) -> Plan {
    let sites = survey.sizes.len() as u64;
    let all = (1 << sites) - 1;
    let tops = match turn {
        _ if turn < sites.min(DENSE_LIMIT_RUNS / 2) => 1 << turn,
        _ if turn.is_multiple_of(2) => all,
        _ => rng.bits() & all | 1 << (rng.bits() % sites),
    };
    let style = match turn {
        _ if turn < sites => Style::Anywhere,
        _ => [Style::High, Style::High, Style::Mixed, Style::Anywhere][(turn - sites) as usize % 4],
    };
    let plan = Plan::steered(style, seed, 3, LIMIT_CALM);
    Plan {
        tops,
        cap: LIMIT_CALM + LIMIT_CALM / 8,
        ..plan
    }
}
