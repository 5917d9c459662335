//! Which run a generator makes in each round. It depends on the seed and the survey alone.

use twincheck_oracle::{Draw, Rng};

use super::generator::{Generator, GeneratorKind, Survey};
use crate::input::plan::{DrawMode, DrawPlan};

/// Seeds are below this, as generators for testcase-ac expect.
const SEEDS: u64 = 1_000_000_000;
/// In so many rounds inputs stay tiny, so that an easy bug shows before anything can be slow.
pub const EARLY_ROUNDS: u64 = 24;
/// Every fourth round from this one on puts sizes at their upper bounds, for `DENSE_LIMIT_RUNS`
/// runs. After those, one round in `SPARSE_LIMIT_PERIOD` does.
const FIRST_LIMIT_ROUND: u64 = 63;
const DENSE_LIMIT_RUNS: u64 = 8;
const SPARSE_LIMIT_PERIOD: u64 = 128;
pub const ESSENTIAL_ROUNDS: u64 = FIRST_LIMIT_ROUND + 4 * DENSE_LIMIT_RUNS;
/// The draws that a run at the upper bounds may need: a million numbers.
const LIMIT_DRAWS: u64 = 1_050_000;
/// Plain runs that print more than this would take most of the time if they were frequent.
const HEAVY: usize = 20_000;

pub fn is_heavy(survey: &Survey) -> bool {
    survey.plain_bytes > HEAVY
}

/// The plan for a round of the search. A validator has no plain runs.
pub fn search(generator: &Generator, round: u64, rng: &mut Rng) -> DrawPlan {
    let (survey, has_plain_runs) = (&generator.survey, generator.kind == GeneratorKind::Seeded);
    let seed = rng.bits() % SEEDS;
    let plain_period = if is_heavy(survey) { 32 } else { 3 };
    if has_plain_runs && !survey.steers {
        return DrawPlan::plain(seed);
    }
    if let Some(turn) = limit_turn(round).filter(|_| !survey.sizes.is_empty()) {
        return at_limit(survey, turn, seed, rng);
    }
    if has_plain_runs && round % plain_period == 1 {
        return DrawPlan::plain(seed);
    }
    let mode = match round {
        0 => return steered(survey, DrawMode::Simplest, seed, 0),
        1..8 => small_mode(seed),
        _ => any_mode(seed, rng),
    };
    let largest = match rng.range(0..=19) {
        _ if round < EARLY_ROUNDS => 1 + round / 4,
        0..12 => 12,
        12..19 => (round / 3).clamp(12, 60),
        _ => (round * round / 100).clamp(12, 5000),
    };
    let size = rng.range(largest.div_ceil(4) as usize..=largest as usize) as u64;
    steered(survey, mode, seed, size)
}

/// A plain run with a new seed.
pub fn plain(rng: &mut Rng) -> DrawPlan {
    DrawPlan::plain(rng.bits() % SEEDS)
}

/// The same sizes as in `plan`, but with the generator's own values.
pub fn natural(plan: DrawPlan) -> DrawPlan {
    let mode = if plan.is_plain() {
        DrawMode::Plain
    } else {
        DrawMode::Natural
    };
    DrawPlan { mode, ..plan }
}

/// A run with the sizes that are among `draws`, and with the generator's own values.
pub fn with_sizes_of(survey: &Survey, draws: &[Draw], rng: &mut Rng) -> DrawPlan {
    let budget = survey.draws + 4 * draws.len() as u64;
    let mut plan = DrawPlan::steered(DrawMode::Natural, rng.bits() % SEEDS, 0, budget);
    for &site in &survey.sizes {
        let sizes = Vec::from_iter(draws.iter().filter(|draw| draw.site == site));
        plan.wanted.push(if sizes.is_empty() {
            0
        } else {
            rng.pick(&sizes).value as i64
        });
    }
    plan
}

/// The plan for one more try at an input that is shorter than a failure of `bytes`.
pub fn shorter(generator: &Generator, bytes: usize, rng: &mut Rng) -> DrawPlan {
    let (survey, has_plain_runs) = (&generator.survey, generator.kind == GeneratorKind::Seeded);
    let seed = rng.bits() % SEEDS;
    let plain = !is_heavy(survey) && rng.range(0..=3) == 0;
    if has_plain_runs && (plain || !survey.steers) {
        return DrawPlan::plain(seed);
    }
    let largest = (bytes / 3).clamp(2, 1 << rng.range(2..=6));
    let size = rng.range(1..=largest) as u64;
    steered(survey, any_mode(seed, rng), seed, size)
}

/// The mode for a run with small values.
pub fn small_mode(seed: u64) -> DrawMode {
    [DrawMode::Small, DrawMode::Tiny][seed as usize % 2]
}

fn any_mode(seed: u64, rng: &mut Rng) -> DrawMode {
    match rng.range(0..=15) {
        0..4 => small_mode(seed),
        4..6 => DrawMode::Uniform,
        6 => DrawMode::High,
        _ => DrawMode::Mixed,
    }
}

fn steered(survey: &Survey, mode: DrawMode, seed: u64, size: u64) -> DrawPlan {
    let draws = survey.draws + 100 + 8 * size * size.min(16);
    DrawPlan::steered(mode, seed, size, draws)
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

/// The first runs max one size each, since a count of cases and the size of each seldom fit together.
fn at_limit(survey: &Survey, turn: u64, seed: u64, rng: &mut Rng) -> DrawPlan {
    let sites = survey.sizes.len() as u64;
    let all = (1 << sites) - 1;
    let maxed = match turn {
        _ if turn < sites.min(DENSE_LIMIT_RUNS / 2) => 1 << turn,
        _ if turn.is_multiple_of(2) => all,
        _ => rng.bits() & all | 1 << (rng.bits() % sites),
    };
    let mode = match turn.checked_sub(sites).map(|since| since % 4) {
        Some(0 | 1) => DrawMode::High,
        Some(2) => DrawMode::Mixed,
        _ => DrawMode::Uniform,
    };
    let plan = DrawPlan::steered(mode, seed, 3, LIMIT_DRAWS);
    DrawPlan {
        maxed,
        cap: LIMIT_DRAWS + LIMIT_DRAWS / 8,
        ..plan
    }
}
