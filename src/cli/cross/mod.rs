//! `twincheck cross`

mod args;
mod report;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use twincheck_oracle::Hunt;

pub use self::args::Args;
use self::report::Report;
use super::options::random_seed;
use super::progress::{Progress, catch_interrupts, is_interrupted};
use super::terminal::note;
use super::{Status, files};
use crate::cross::{Cross, Ended, Finding, budget, kept};
use crate::each_puzzle;
use crate::puzzles::Puzzle;
use crate::text::counted;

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
    let subjects = match &args.fault {
        Some(fault) => vec![kept::named(
            P::faults(),
            &format!("fault of {name} called"),
            fault,
        )?],
        None => P::engines(),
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

    let (began, progress) = (Instant::now(), Progress::new(name, wanted / shards, time));
    let hunt = Hunt::new(seed, wanted)
        .shard(shard - 1, shards)
        .jobs(args.effort.threads());
    let Ended {
        cases,
        tally,
        failure,
    } = Cross::<P>::new(subjects).run(hunt, |done| {
        progress.update(done);
        !is_interrupted() && began.elapsed() < time
    });
    let seconds = began.elapsed().as_secs_f64();
    progress.announce("shrinking");
    let shrink = |(subject, case)| {
        let finding = Finding::<P>::shrink(subject, case, &mut budget().until(is_interrupted));
        finding.with_context(|| {
            format!("{name}: case {cases} of seed {seed} diverged once, but not again")
        })
    };
    let finding = failure.map(shrink).transpose()?;
    drop(progress);

    let file = finding
        .as_ref()
        .and_then(|finding| files::save::<P>(&finding.saved()));
    let report = Report::<P> {
        args,
        seed,
        seconds,
        cases,
        tally,
        finding,
        file,
    };
    if !is_interrupted() {
        return report.print();
    }
    // A difference stands, however far its shrinking got. A run cut short is no pass.
    if report.finding.is_some() {
        report.print()?;
    }
    note(format!(
        "{name}: interrupted after {} with --seed {seed}",
        counted(cases, "case")
    ));
    Ok(Status::Interrupted)
}
