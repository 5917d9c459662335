//! The runs with fixed seeds that fill in a generator's [`Survey`].

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, bail};
use twincheck_oracle::Draw;

use super::capacity::Extent;
use super::generator::{Generator, GeneratorFailed, GeneratorKind, Output, Survey};
use super::schedule::small_mode;
use crate::input::plan::{DrawLog, DrawMode, DrawPlan};

const SMALL_RUNS: u64 = 6;
const SMALL_SIZE: u64 = 5;
/// Enough draws for a small input, and the most for a generator that has no small ones.
const FEW_DRAWS: u64 = 1000;
const MOST_DRAWS: u64 = 400_000;
/// The mode and the size of each run that looks for loops that reject draws. Few conditions are
/// met by values that never vary, and the other modes lead into the branches that those never take.
/// The last runs are for loops that reject nothing until a list is long.
const LOOP_PROBES: [(DrawMode, u64); 7] = [
    (DrawMode::Simplest, 12),
    (DrawMode::Highest, 12),
    (DrawMode::Tiny, 12),
    (DrawMode::OneBound, 12),
    (DrawMode::OneBound, 12),
    (DrawMode::Simplest, 100),
    (DrawMode::Highest, 1000),
];
/// A draw is raised by at most this much, which is enough to show a size and cannot be slow.
const RAISE: i128 = 40;
/// A draw that cannot be raised by this much does no harm even if it is a size.
const LEAST_RAISE: i128 = 8;
const MOST_SITES: usize = 24;
/// A slow generator is not asked about further call sites once the runs have taken this long.
const MOST_CPU: Duration = Duration::from_secs(3);

/// Plain runs with hooks and without are compared for so many seeds, or until they took this long.
const COMPARED_SEEDS: u64 = 8;
const COMPARISON_CPU: Duration = Duration::from_millis(50);

const UNREPEATABLE: &str = "prints different inputs for one seed, so --seed cannot repeat this run";
const CONSTANT: &str = "printed one input for several seeds, so it may have few to give";

/// The survey is filled in along the way, since each run depends on what the earlier ones showed.
pub fn fill_in(generator: &mut Generator, stop: &AtomicBool) -> Result<()> {
    if generator.kind == GeneratorKind::Single {
        generator.survey.records = generator.is_hooked;
        return Ok(());
    }
    let mut seed = 1;
    if generator.kind == GeneratorKind::Seeded {
        // Without a seed of its own, it would print one input in every plain run.
        generator.survey.reseed = !generator.lines.role(seed).takes_seed();
        let first = loop {
            match generator.run_plainly(seed, stop) {
                Err(_) if generator.lines.are_changed() && seed < SMALL_RUNS => seed += 1,
                first => break first?,
            }
        };
        (generator.survey.plain_bytes, generator.survey.cpu) = (first.stdout.len(), first.cpu);
        if !generator.is_hooked {
            if !generator.lines.are_changed() {
                generator.survey.seed_fault = seed_fault(generator, &first.stdout, stop)?;
            }
            return Ok(());
        }
    }
    let (small, cpu) = small_runs(generator, stop)?;
    if small.is_empty() && generator.kind == GeneratorKind::Backwards {
        // Chance may never meet a validator's conditions, yet it can still repair a text.
        generator.survey.records = true;
        return Ok(());
    }
    let plan = (small.first()).map_or(DrawPlan::plain(seed), |(plan, _)| plan.clone());
    let repeated = make_repeatable(generator, &plan, stop)?;
    let outputs = || small.iter().map(|(_, output)| output).chain([&repeated]);
    let survey = &mut generator.survey;
    for output in outputs() {
        survey.draws = survey.draws.max(draws(output).len() as u64);
        survey.length = survey.length.max(Extent::of(&output.bytes).length);
    }
    survey.cpu = cpu;
    survey.records = survey.draws > 0;
    survey.steers = survey.records && !small.is_empty();
    generator.survey.sizes = find_sizes(generator, &small, stop)?;
    if generator.survey.steers && generator.kind == GeneratorKind::Seeded {
        find_rejected(generator, stop)?;
    }
    Ok(())
}

/// Whether a plain run with hooks prints something other than the generator does by itself. One that
/// takes its seed from the clock or the system has no output of its own to compare with.
pub fn hooks_change_output(
    hooked: &Generator,
    unhooked: &Generator,
    stop: &AtomicBool,
) -> Result<bool> {
    let mut spent = Duration::ZERO;
    for plan in (1..=COMPARED_SEEDS).map(DrawPlan::plain) {
        if hooked.survey.reseed || spent > COMPARISON_CPU {
            break;
        }
        let run = |generator: &Generator| generator.run(&plan, b"", false, stop);
        let (ours, own) = (run(hooked)?, run(unhooked)?);
        spent += ours.cpu + own.cpu;
        if ours.stdout != own.stdout {
            let recorded = hooked.run(&plan, b"", true, stop)?;
            let log = recorded
                .collected
                .first()
                .and_then(|log| DrawLog::decode(log));
            let gave_entropy = log.is_some_and(|log| log.gave_entropy);
            let repeats = recorded.stdout == ours.stdout && run(unhooked)?.stdout == own.stdout;
            return Ok(repeats && !gave_entropy);
        }
    }
    Ok(false)
}

/// Compares what seed 1 gave `first` with what it gives again, and with other seeds.
fn seed_fault(
    generator: &Generator,
    first: &[u8],
    stop: &AtomicBool,
) -> Result<Option<&'static str>> {
    let is_same = |seed| anyhow::Ok(generator.run_plainly(seed, stop)?.stdout == first);
    Ok(match [is_same(2)?, is_same(3)?, is_same(4)?, is_same(1)?] {
        [.., false] => Some(UNREPEATABLE),
        [true, true, true, true] => Some(CONSTANT),
        _ => None,
    })
}

/// Runs `plan` twice, and has the generator's seeds replaced from here on if they differ.
fn make_repeatable(
    generator: &mut Generator,
    plan: &DrawPlan,
    stop: &AtomicBool,
) -> Result<Output> {
    let twice = |generator: &Generator| {
        let attempt = || generator.attempt(plan, b"", true, stop);
        anyhow::Ok(attempt()?.zip(attempt()?))
    };
    let Some((mut first, mut again)) = twice(generator)? else {
        let message = "a run that went well did not do so again";
        bail!(GeneratorFailed(message.to_owned()));
    };
    let seeds = |output: &Output| output.log.as_ref().map(|log| log.seeds);
    if seeds(&first) != seeds(&again) {
        generator.survey.reseed = true;
        (first, again) = twice(generator)?.unwrap_or((first, again));
    }
    generator.survey.seed_fault = (first.bytes != again.bytes).then_some(UNREPEATABLE);
    Ok(first)
}

fn draws(output: &Output) -> &[Draw] {
    output.log.as_ref().map_or(&[], |log| &log.draws)
}

type SmallRun = (DrawPlan, Output);

/// The small steered runs that went well, and the most time that one of them took.
fn small_runs(generator: &Generator, stop: &AtomicBool) -> Result<(Vec<SmallRun>, Duration)> {
    let (mut runs, mut slowest, mut spent) = (Vec::new(), Duration::ZERO, Duration::ZERO);
    // A loop that rejects draws uses up the whole budget, so the largest comes last.
    let likely = (2 * generator.survey.plain_bytes as u64).clamp(4 * FEW_DRAWS, MOST_DRAWS);
    let mut budgets = vec![FEW_DRAWS, likely, MOST_DRAWS];
    budgets.dedup();
    for budget in budgets {
        for seed in 1..=SMALL_RUNS {
            let plan = DrawPlan::steered(small_mode(seed), seed, SMALL_SIZE, budget);
            let run = generator.run(&plan, b"", true, stop)?;
            let cpu = run.cpu;
            if let Some(output) = Output::of(run) {
                slowest = slowest.max(cpu);
                runs.push((plan, output));
            }
            spent += cpu;
            if spent > MOST_CPU / 2 {
                break;
            }
        }
        if !runs.is_empty() || generator.kind == GeneratorKind::Backwards {
            break;
        }
    }
    Ok((runs, slowest))
}

/// Tries each call site low and raised, with the draws after it kept tiny, to see if the input grows.
fn find_sizes(generator: &Generator, small: &[SmallRun], stop: &AtomicBool) -> Result<Vec<u64>> {
    let simplest = |draw: &Draw| 0.clamp(draw.low, draw.high);
    let room = |draw: &Draw| (draw.high - simplest(draw)).min(RAISE);
    // For each call site, the first of its draws that has the most room, and what led up to it.
    let mut sites: Vec<(&Draw, &[Draw], &DrawPlan)> = Vec::new();
    for (plan, output) in small {
        for (at, draw) in draws(output).iter().enumerate() {
            let site = (draw, &draws(output)[..at], plan);
            match sites.iter().position(|(known, ..)| known.site == draw.site) {
                Some(known) if room(sites[known].0) < room(draw) => sites[known] = site,
                None if room(draw) >= LEAST_RAISE && sites.len() < MOST_SITES => sites.push(site),
                _ => {}
            }
        }
    }
    let (mut sizes, mut spent) = (Vec::new(), Duration::ZERO);
    for (draw, before, plan) in sites {
        let mut length_at = |raise: i128| {
            let budget = plan.steered + 4 * (RAISE * RAISE) as u64;
            let mut plan = DrawPlan::steered(plan.mode, plan.seed, 1, budget);
            plan.wanted = before.iter().map(|draw| draw.value as i64).collect();
            plan.wanted.push((simplest(draw) + raise) as i64);
            plan.cap += plan.wanted.len() as u64;
            let run = generator.run(&plan, b"", false, stop)?;
            spent += run.cpu;
            anyhow::Ok(Output::of(run).map(|output| Extent::of(&output.bytes).length))
        };
        let low = length_at(1)?.unwrap_or(generator.survey.length);
        // A run that fails when raised is likelier to have grown too much than not at all.
        if length_at(room(draw))?.is_none_or(|raised| raised >= low + room(draw) as usize * 2 / 3) {
            sizes.push(draw.site);
        }
        if spent > MOST_CPU {
            break;
        }
    }
    Ok(sizes)
}

/// Finds the loops that reject steered draws. Such a loop goes on for as long as the steering
/// does, so it shows in a run that outlasts its budget of steered draws even when that is doubled.
fn find_rejected(generator: &mut Generator, stop: &AtomicBool) -> Result<()> {
    let mut spent = Duration::ZERO;
    for (seed, (mode, size)) in (1..).zip(LOOP_PROBES) {
        let mut budget = FEW_DRAWS;
        while spent < MOST_CPU / 2 {
            let mut plan = DrawPlan::steered(mode, seed, size, budget);
            plan.cap += 2 * generator.survey.draws + 10 * FEW_DRAWS;
            let run = generator.run(&plan, b"", true, stop)?;
            spent += run.cpu;
            let Some(output) = Output::of(run) else { break };
            let (draws, steered) = (draws(&output), budget as usize);
            if draws.len() <= steered {
                break;
            } else if budget == FEW_DRAWS {
                budget = 2 * draws.len() as u64;
                continue;
            }
            // Sizes are left out, since wider ones would make the input huge.
            let Survey {
                sizes, rejected, ..
            } = &mut generator.survey;
            let known = rejected.len();
            for Draw { site, .. } in &draws[steered / 2..steered] {
                if !sizes.contains(site) && !rejected.contains(site) {
                    rejected.push(*site);
                }
            }
            if rejected.len() == known {
                break;
            }
            // The same run now gets past this loop, and may come to another.
            budget = FEW_DRAWS;
        }
    }
    Ok(())
}
