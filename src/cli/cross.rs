//! `twincheck cross`

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use twincheck_oracle::{Hunt, Step};

use super::options::{Effort, ProblemParser, random_seed};
use super::progress::{Progress, catch_interrupts, is_interrupted};
use super::terminal::{self, quoted};
use super::{Status, files, json};
use crate::cross::{Cross, Finding, budget, kept};
use crate::each_puzzle;
use crate::layout::{BAD, GOOD, paint};
use crate::puzzles::{Problem, Puzzle, Role};
use crate::text::{Format, counted, grouped, join};

const EXAMPLES: &str = "\
--cases counts for each problem; --time is for all together.

Examples:
  twincheck cross
  twincheck cross 2048 --fault merges-twice
  twincheck cross shark --cases 100000000 --seed 1 --shard 2/8 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem's name or number [default: all]
    #[arg(value_parser = ProblemParser)]
    problem: Option<Problem>,
    /// Hunt this planted fault; `twincheck list` names them
    #[arg(long, value_name = "NAME")]
    fault: Option<String>,
    /// Run only the I-th of N equal shares of the cases, from 1/N to N/N
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    #[command(flatten)]
    effort: Effort,
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let numbers = text.split_once('/').and_then(|(shard, shards)| {
        Some((shard.parse().ok()?, shards.parse::<u32>().ok()?.into()))
    });
    let valid = numbers.filter(|&(shard, shards)| (1..=shards).contains(&shard));
    valid.ok_or_else(|| "give I/N with I from 1 to N, such as 1/4".to_owned())
}

#[derive(Serialize)]
struct More {
    fault: Option<String>,
    compared: Option<BTreeMap<String, u64>>,
}

#[derive(Serialize)]
struct Details {
    kind: &'static str,
    steps: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    catch_interrupts()?;
    let seed = args.effort.seed.unwrap_or_else(random_seed);
    if args.shard.is_some() && args.effort.seed.is_none() {
        terminal::note("shards divide one run only if they all get the same --seed");
    }
    let problems = problems(args)?;
    let time = args
        .effort
        .time
        .map_or(Duration::MAX, |time| time / problems.len() as u32);
    let mut status = Status::NoDifference;
    for problem in problems {
        if status != Status::Interrupted {
            status = status.max(problem.of(each_puzzle!(cross))(args, seed, time)?);
        }
    }
    Ok(status)
}

/// The one that was named; else those that have the fault; else all.
fn problems(args: &Args) -> Result<Vec<Problem>> {
    fn has<P: Puzzle>(name: &str) -> bool {
        P::faults().iter().any(|fault| fault.name == name)
    }
    let fault = args.fault.as_deref();
    let problems: Vec<Problem> = match args.problem {
        Some(problem) => vec![problem],
        None => Problem::all()
            .filter(|problem| fault.is_none_or(problem.of(each_puzzle!(has))))
            .collect(),
    };
    ensure!(
        !problems.is_empty(),
        "there is no fault {:?}; `twincheck list` shows all",
        fault.unwrap_or("")
    );
    Ok(problems)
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
    let engines = join(subjects.iter().map(|subject| subject.description), " and ");
    let cases = args.effort.cases.unwrap_or(if args.effort.time.is_some() {
        u64::MAX
    } else {
        P::MIX.cases
    });
    let (shard, shards) = args.shard.unwrap_or((1, 1));
    ensure!(
        shard <= cases,
        "shard {shard}/{shards} of {} is empty; give more --cases",
        counted(cases, "case")
    );

    let (began, progress) = (Instant::now(), Progress::new(name, cases / shards, time));
    let hunt = Hunt::new(seed, cases)
        .shard(shard - 1, shards)
        .jobs(args.effort.threads());
    let run = Cross::<P>::new(subjects).run(hunt, |done| {
        progress.update(done);
        !is_interrupted() && began.elapsed() < time
    });
    let seconds = began.elapsed().as_secs_f64();
    progress.announce("shrinking");
    let shrink = |(subject, case)| {
        let budget = &mut budget().until(is_interrupted);
        let context = || {
            format!(
                "{name}: case {} of seed {seed} diverged once, but not again",
                run.cases
            )
        };
        Finding::<P>::shrink(subject, case, budget).with_context(context)
    };
    let finding = run.failure.map(shrink).transpose()?;
    drop(progress);
    if is_interrupted() {
        terminal::note(format!(
            "{name}: interrupted after {} with --seed {seed}",
            counted(run.cases, "case")
        ));
        if finding.is_none() {
            return Ok(Status::Interrupted);
        }
    }

    let file = finding
        .as_ref()
        .and_then(|finding| files::save::<P>(&finding.saved()));
    if args.effort.json {
        json::print(&json::Outcome {
            problem: name,
            verdict: if finding.is_some() {
                "diverged"
            } else {
                "pass"
            },
            seed,
            cases: run.cases,
            seconds,
            counterexample: finding
                .as_ref()
                .map(|finding| counterexample(finding, file.as_deref())),
            more: More {
                fault: args.fault.clone(),
                compared: finding
                    .is_none()
                    .then(|| run.tally.kinds().into_iter().collect()),
            },
        })?;
    } else if let Some(finding) = &finding {
        let heading = format!(
            "{name}: {} at case {} (seed {seed})",
            paint(BAD, "diverged"),
            grouped(run.cases)
        );
        terminal::print(format!(
            "{heading}\n{}\n\n{}",
            finding.report(),
            next_steps(
                args,
                seed,
                run.cases.saturating_mul(shards),
                finding,
                file.as_deref()
            )
        ))?;
    } else {
        let kinds = join(
            run.tally
                .kinds()
                .iter()
                .map(|(kind, count)| format!("{} {kind}", grouped(*count))),
            ", ",
        );
        let (verdict, cases) = (paint(GOOD, "pass"), counted(run.cases, "case"));
        terminal::print(format!(
            "{name}: {verdict}, {cases} in {seconds:.1} s (seed {seed})\n  {kinds}; reference against {engines}"
        ))?;
    }
    Ok(if is_interrupted() {
        Status::Interrupted
    } else if finding.is_some() {
        Status::Counterexample
    } else {
        Status::NoDifference
    })
}

fn counterexample<P: Puzzle>(
    finding: &Finding<P>,
    file: Option<&Path>,
) -> json::Counterexample<Details> {
    let divergence = &finding.divergence;
    json::Counterexample {
        input: finding.case.input.to_file(),
        expected: format!("{}\n", divergence.expected),
        actual: format!("{}\n", divergence.actual),
        file: file.map(|file| file.display().to_string()),
        shrinking_finished: finding.shrinking.is_some_and(|(_, finished)| finished),
        details: Details {
            kind: divergence.kind.name(),
            steps: divergence.path.iter().map(Step::to_string).collect(),
        },
    }
}

/// `cases` is enough to reach the failing one.
fn next_steps<P: Puzzle>(
    args: &Args,
    seed: u64,
    cases: u64,
    finding: &Finding<P>,
    file: Option<&Path>,
) -> String {
    let mut again: Vec<String> = vec![format!("twincheck cross {} --seed {seed}", P::FACTS.name)];
    again.extend(args.fault.iter().map(|fault| format!("--fault {fault}")));
    again.extend((cases > P::MIX.cases).then(|| format!("--cases {cases}")));
    again.extend(
        args.shard
            .map(|(shard, shards)| format!("--shard {shard}/{shards}")),
    );
    let mut lines: Vec<String> = vec![format!("Find it again: {}", again.join(" "))];
    if let Some(file) = file.map(quoted) {
        lines.push(format!("See it again:  twincheck replay {file}"));
        lines.extend(
            (finding.subject.role == Role::Real)
                .then(|| format!("Keep it as a test: cp {file} {}/", kept::FOLDER)),
        );
    }
    join(lines, "\n")
}
