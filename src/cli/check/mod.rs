//! `twincheck check`

mod args;
mod outcome;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

pub use self::args::Args;
use self::outcome::Outcome;
use super::options::random_seed;
use super::progress::{INTERRUPTED, Progress, catch_interrupts, is_interrupted};
use super::terminal::{note, quoted};
use super::{Status, files};
use crate::check::{Checker, Search, Trial, Verdict, earlier};
use crate::each_puzzle;
use crate::judge::Program;
use crate::puzzles::Puzzle;
use crate::puzzles::sharp::samples;
use crate::text::counted;

/// With the build and the last cases, a run then takes about ten seconds.
const USUAL_TIME: Duration = Duration::from_secs(9);

/// The inputs that are tried before the generated ones.
struct Given<I> {
    /// Each with what to say, if anything, when it passes and when it fails.
    inputs: Vec<(I, Option<[String; 2]>)>,
    /// How the report of a pass names them.
    covered: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let (seed, done) = (
        args.effort.seed.unwrap_or_else(random_seed),
        AtomicU64::new(0),
    );
    let status = args.problem.of(each_puzzle!(check))(args, seed, &done);
    if status.is_err() && is_interrupted() {
        note(format!(
            "interrupted after {} with --seed {seed}",
            counted(done.into_inner(), "case")
        ));
        return Ok(Status::Interrupted);
    }
    status
}

fn check<P: Puzzle>(args: &Args, seed: u64, done: &AtomicU64) -> Result<Status> {
    let Given {
        inputs: given,
        covered,
    } = given::<P>(args)?;
    catch_interrupts()?;
    let program = match &args.source {
        Some(source) => Program::build(
            source,
            &crate::judge::Recipe::default(),
            &INTERRUPTED,
        )?,
        None => Program::command(&args.command)?,
    };
    let first_notes = program.notes();
    first_notes.iter().for_each(note);
    let checker = Checker::<P>::new(
        &program,
        args.limits(program.language()),
        args.effort.threads(),
        &INTERRUPTED,
    );
    let search = Search {
        given: given.iter().map(|(input, _)| input.clone()).collect(),
        seed,
        cases: args.effort.cases.unwrap_or(u64::MAX),
        time: args.effort.time.unwrap_or(if args.effort.cases.is_some() {
            Duration::MAX
        } else {
            USUAL_TIME
        }),
    };

    let (began, progress) = (
        Instant::now(),
        Progress::new(P::FACTS.name, search.cases, search.time),
    );
    let mut searched = checker.search(&search, |index, verdict| {
        progress.update(done.fetch_add(1, Relaxed) + 1);
        if let Some((_, Some(remarks))) = given.get(index as usize) {
            progress.note(remarks[usize::from(verdict != Verdict::Pass)].clone());
        }
    })?;
    let seconds = began.elapsed().as_secs_f64();
    progress.announce("shrinking");
    let save = |input: &P::Input, verdict: Verdict| {
        files::save::<P>(&earlier::saved::<P>(input, verdict, &args.program()))
    };
    let examine = |(input, trial): (P::Input, Trial)| {
        let verdict = trial.verdict;
        checker.examine(input.clone(), trial).inspect_err(|_| {
            if let Some(file) = is_interrupted().then(|| save(&input, verdict)).flatten() {
                progress.note(format!(
                    "{}, not yet shrunk, is saved as {}",
                    verdict.words(),
                    quoted(file)
                ));
            }
        })
    };
    let failure = searched.failure.take().map(examine).transpose()?;
    let file = failure
        .as_ref()
        .and_then(|failure| save(&failure.input, failure.trial.verdict));
    progress.announce("looking for the cause");
    let diagnosis = failure
        .as_ref()
        .map(|failure| checker.diagnose(failure))
        .transpose()?
        .flatten();
    drop(progress);

    program
        .notes()
        .iter()
        .skip(first_notes.len())
        .for_each(note);
    Outcome::<P> {
        args,
        seed,
        seconds,
        limits: checker.limits,
        covered,
        searched,
        failure,
        file,
        diagnosis,
    }
    .print()
}

/// The user's input, earlier failures and the samples.
fn given<P: Puzzle>(args: &Args) -> Result<Given<P::Input>> {
    let (mut given, mut covered) = (Vec::new(), Vec::new());
    if let Some(file) = &args.input {
        let remarks = ["passes; trying other inputs", "fails"]
            .map(|result| format!("{}: the program {result}", quoted(file)));
        given.push((files::read_input::<P>(Some(file))?, Some(remarks)));
        covered.push("your input".to_owned());
    }
    let earlier = earlier::load::<P>(&files::case_folder::<P>(), &args.program(), note);
    covered.extend((!earlier.is_empty()).then(|| counted(earlier.len(), "earlier failure")));
    given.extend(earlier.into_iter().map(|earlier| {
        let remarks = ["is fixed", "still fails"]
            .map(|result| format!("the earlier failure {} {result}", quoted(&earlier.file)));
        (earlier.input, earlier.is_own.then_some(remarks))
    }));
    given.extend(samples::<P>().map(|input| (input, None)));
    covered.push(counted(P::SAMPLES.len(), "sample"));
    Ok(Given {
        inputs: given,
        covered,
    })
}
