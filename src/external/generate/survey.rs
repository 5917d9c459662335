//! What a few runs with fixed seeds reveal of a generator.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, anyhow};
use twincheck_oracle::Draw;

use super::generator::{Generator, Output, Role, fault};
use super::reach::Extent;
use crate::input::plan::{Plan, Style};

const SMALL_RUNS: u64 = 6;
const SMALL_SIZE: u64 = 5;
/// Enough draws for a small input; and for a generator that has no small ones.
const CALMS: [u64; 2] = [1000, 400_000];
/// A site is tried by raising it so much, which shows a size and cannot be slow.
const RAISE: i128 = 40;
/// A site with fewer values than this does no harm if it is a size.
const NARROW: i128 = 8;
const MOST_SITES: usize = 24;
/// A slow generator is not asked about further sites once the runs have taken this long.
const MOST_CPU: Duration = Duration::from_secs(3);

/// How a generator's input depends on the seed.
#[derive(Clone, Copy, Debug, Default)]
pub enum Seeding {
    #[default]
    Follows,
    Unrepeatable,
    /// As with a clock that counts seconds.
    Constant,
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Whether its draws are recorded, so that they can be shrunk.
    pub records: bool,
    /// Whether small steered runs gave inputs.
    pub steers: bool,
    pub seeding: Seeding,
    /// Whether the seeds that it chooses differ from run to run, and so must be replaced.
    pub reseed: bool,
    /// The sites whose value decides how long the input is.
    pub sizes: Vec<u64>,
    /// The most draws, the greatest length and the most time of a small run.
    pub draws: u64,
    pub length: usize,
    pub cpu: Duration,
    /// The bytes of a plain run.
    pub plain_bytes: usize,
}

impl Survey {
    /// The inner error, here and below, is the generator's own failure.
    pub fn of_plain_runs(generator: &Generator, stop: &AtomicBool) -> Result<Result<Self>> {
        if generator.role == Role::Single {
            return Ok(Ok(Survey::default()));
        }
        let mut outputs = Vec::new();
        for seed in [1, 2, 3, 4, 1] {
            match generator.run_plainly(seed, stop)? {
                Ok(run) => outputs.push(run.stdout),
                Err(error) => return Ok(Err(error)),
            }
        }
        let seeding = match &outputs[..] {
            [first, .., again] if first != again => Seeding::Unrepeatable,
            [first, others @ ..] if others.iter().all(|other| other == first) => Seeding::Constant,
            _ => Seeding::Follows,
        };
        Ok(Ok(Survey {
            seeding,
            plain_bytes: outputs[0].len(),
            ..Survey::default()
        }))
    }

    /// The generator's own survey is filled in along the way, since its runs depend on it.
    pub fn of_hooked_runs(generator: &mut Generator, stop: &AtomicBool) -> Result<Result<Self>> {
        if generator.role == Role::Single {
            let records = true;
            return Ok(Ok(Survey {
                records,
                ..Survey::default()
            }));
        }
        let mut plain_bytes = 0;
        if generator.role == Role::Seeded {
            match generator.run_plainly(1, stop)? {
                Ok(run) => (plain_bytes, generator.survey.cpu) = (run.stdout.len(), run.cpu),
                Err(error) => return Ok(Err(error)),
            }
        }
        let (small, cpu) = small_runs(generator, stop)?;
        let steers = !small.is_empty();
        if !steers && generator.role == Role::Backwards {
            // Its conditions may be out of reach of chance, yet it can still repair a text.
            let records = true;
            return Ok(Ok(Survey {
                records,
                ..Survey::default()
            }));
        }
        let plan = small
            .first()
            .map_or(Plan::plain(1), |(plan, _)| plan.clone());
        let twice = |generator: &Generator| -> Result<_> {
            let attempt = || generator.attempt(&plan, b"", true, stop);
            Ok(attempt()?.zip(attempt()?))
        };
        let Some((mut first, mut again)) = twice(generator)? else {
            return Ok(Err(anyhow!("a run that went well did not do so again")));
        };
        let seeds = |output: &Output| output.log.as_ref().map(|log| log.seeds);
        if seeds(&first) != seeds(&again) {
            generator.survey.reseed = true;
            (first, again) = twice(generator)?.unwrap_or((first, again));
        }
        let outputs = || small.iter().map(|(_, output)| output).chain([&first]);
        let most_draws = outputs()
            .map(|output| draws(output).len())
            .max()
            .unwrap_or(0);
        let length = |output: &Output| Extent::of(&output.bytes).length;
        let survey = &mut generator.survey;
        (survey.records, survey.steers) = (most_draws > 0, steers && most_draws > 0);
        survey.plain_bytes = plain_bytes;
        if first.bytes != again.bytes {
            survey.seeding = Seeding::Unrepeatable;
        }
        (survey.draws, survey.cpu) = (most_draws as u64, cpu);
        survey.length = outputs().map(length).max().unwrap_or(0);
        let sizes = find_sizes(generator, &small, stop)?;
        Ok(Ok(Survey {
            sizes,
            ..generator.survey.clone()
        }))
    }
}

fn draws(output: &Output) -> &[Draw] {
    output.log.as_ref().map_or(&[], |log| &log.draws)
}

/// Those that went well, and the most time that one of them took.
fn small_runs(generator: &Generator, stop: &AtomicBool) -> Result<(Vec<(Plan, Output)>, Duration)> {
    let (mut runs, mut slowest, mut spent) = (Vec::new(), Duration::ZERO, Duration::ZERO);
    for calm in CALMS {
        for seed in 1..=SMALL_RUNS {
            let plan = Plan::steered(Style::Small, seed, SMALL_SIZE, calm);
            let run = generator.run(&plan, b"", true, stop)?;
            spent += run.cpu;
            if fault(&run).is_none() {
                slowest = slowest.max(run.cpu);
                runs.push((plan, run.into()));
            }
            if spent > MOST_CPU / 2 {
                break;
            }
        }
        if !runs.is_empty() || generator.role == Role::Backwards {
            break;
        }
    }
    Ok((runs, slowest))
}

/// Tries each site low and raised, with what follows it kept tiny, to see if the input grows.
fn find_sizes(
    generator: &Generator,
    small: &[(Plan, Output)],
    stop: &AtomicBool,
) -> Result<Vec<u64>> {
    let room = |draw: &Draw| (draw.high - 0.clamp(draw.low, draw.high)).min(RAISE);
    // For each site, the first of its draws that has the most room.
    let mut sites: Vec<(&Plan, &[Draw])> = Vec::new();
    let last = |draws: &[Draw]| draws[draws.len() - 1];
    for (plan, output) in small {
        let draws = draws(output);
        for (at, draw) in draws
            .iter()
            .enumerate()
            .filter(|(_, draw)| room(draw) >= NARROW)
        {
            match sites
                .iter()
                .position(|(_, known)| last(known).site == draw.site)
            {
                Some(known) if room(&last(sites[known].1)) < room(draw) => {
                    sites[known] = (plan, &draws[..=at])
                }
                None if sites.len() < MOST_SITES => sites.push((plan, &draws[..=at])),
                _ => {}
            }
        }
    }
    let (mut sizes, mut spent) = (Vec::new(), Duration::ZERO);
    for (plan, draws) in sites {
        let draw = last(draws);
        let mut length_at = |raise: i128| -> Result<Option<usize>> {
            let calm = plan.calm + 4 * (RAISE * RAISE) as u64;
            let mut plan = Plan::steered(Style::Small, plan.seed, 1, calm);
            plan.wanted = draws.iter().map(|draw| draw.value as i64).collect();
            plan.wanted[draws.len() - 1] = (0.clamp(draw.low, draw.high) + raise) as i64;
            plan.cap += draws.len() as u64;
            let run = generator.run(&plan, b"", false, stop)?;
            spent += run.cpu;
            Ok(fault(&run)
                .is_none()
                .then(|| Extent::of(&run.stdout).length))
        };
        // A run that fails when raised is likelier to have grown too much than not at all.
        let (low, raised) = (
            length_at(1)?.unwrap_or(generator.survey.length),
            length_at(room(&draw))?,
        );
        if raised.is_none_or(|raised| raised >= low + room(&draw) as usize * 2 / 3) {
            sizes.push(draw.site);
        }
        if spent > MOST_CPU {
            break;
        }
    }
    Ok(sizes)
}
