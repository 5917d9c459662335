//! `twincheck cross`

mod args;
mod report;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use twincheck_oracle::{self as oracle, Cause};
use twincheck_puzzles::Puzzle;
use twincheck_puzzles::cross::{Cross, kept};
use twincheck_puzzles::each_puzzle;
use twincheck_text::counted;

pub use self::args::Args;
use self::report::CrossOutcome;
use super::options::random_seed;
use super::progress::{ProgressLine, catch_interrupts, is_interrupted};
use super::terminal::note;
use super::{Status, files};

pub fn run(args: &Args) -> Result<Status> {
    catch_interrupts()?;
    let seed = args.effort.seed.unwrap_or_else(random_seed);
    if args.shard.is_some() && args.effort.seed.is_none() {
        note("shards divide one run only if they all get the same --seed");
    }
    let problems = args.problems()?;
    let time = args
        .effort
        .time
        .map_or(Duration::MAX, |time| time / problems.len() as u32);
    let mut status = Status::NoDifference;
    for problem in problems {
        status = status.max(problem.of(each_puzzle!(cross))(args, seed, time)?);
        if status == Status::Interrupted {
            break;
        }
    }
    Ok(status)
}

fn cross<P: Puzzle>(args: &Args, seed: u64, time: Duration) -> Result<Status> {
    let name = P::FACTS.name;
    let cross = match &args.fault {
        Some(fault) => {
            let what = format!("fault of {name} called");
            Cross::<P>::fault(kept::named(P::faults(), &what, fault)?)
        }
        None => Cross::engines(args.effort.jobs.map_or(1, u32::from)),
    };
    let usual = if args.effort.time.is_some() {
        u64::MAX
    } else {
        P::MIX.cases
    };
    let (wanted, (shard, shards)) = (
        args.effort.cases.unwrap_or(usual),
        args.shard.unwrap_or((1, 1)),
    );
    ensure!(
        shard <= wanted,
        "shard {shard}/{shards} of {} is empty; give more --cases",
        counted(wanted, "case")
    );

    let (began, progress) = (
        Instant::now(),
        ProgressLine::new(name, wanted / shards, time),
    );
    // The time of the search alone, without that of shrinking.
    let searched = OnceLock::new();
    let watch = |activity| {
        if let oracle::Progress::Comparing { cases } = activity {
            progress.update(cases);
        } else if searched.set(began.elapsed()).is_ok() {
            progress.announce("shrinking");
        }
        !is_interrupted()
    };
    let test = cross.test().seed(seed).cases(wanted).time(time);
    let test = test.shard(shard - 1, shards).jobs(args.effort.threads());
    let checked = test.progress(watch).check(cross.cases());
    let seconds = searched.get_or_init(|| began.elapsed()).as_secs_f64();
    let (counts, finding) = match checked {
        Ok(counts) => (counts, None),
        Err(failure) if failure.cause == Cause::Untested && is_interrupted() => {
            (failure.counts, None)
        }
        Err(failure) => {
            let finding = cross.finding(&failure)?;
            (failure.counts, Some(finding))
        }
    };
    drop(progress);

    let cases = counts.cases;
    let file = finding
        .as_ref()
        .and_then(|finding| files::save::<P>(&finding.saved()));
    let outcome = CrossOutcome::<P> {
        args,
        seed,
        seconds,
        counts,
        finding,
        file,
    };
    if !is_interrupted() {
        return outcome.print();
    }
    // A difference stands, however far its shrinking got. A run cut short is no pass.
    if outcome.finding.is_some() {
        outcome.print()?;
    }
    note(format!(
        "{name}: interrupted after {} with --seed {seed}",
        counted(cases, "case")
    ));
    Ok(Status::Interrupted)
}
