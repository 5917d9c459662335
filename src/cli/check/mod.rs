//! `twincheck check`

mod args;
mod outcome;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

pub use self::args::Args;
use self::outcome::Outcome;
use super::options::random_seed;
use super::progress::{INTERRUPTED, Progress, catch_interrupts, is_interrupted};
use super::terminal::{note, quoted};
use super::{Status, files};
use crate::check::{Checker, Search, Verdict, earlier};
use crate::each_puzzle;
use crate::judge::Program;
use crate::puzzles::Puzzle;
use crate::sharp::samples;
use crate::text::counted;

/// With the build and the last cases, a run then takes about ten seconds.
const USUAL_TIME: Duration = Duration::from_secs(9);

/// An input that is tried before the generated ones, and what to say when it passes and fails.
type Given<I> = (I, Option<[String; 2]>);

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
    let (given, covered) = given::<P>(args)?;
    catch_interrupts()?;
    let program = match &args.source {
        Some(source) => Program::build(
            source,
            &Path::new(files::STATE_FOLDER).join("cache"),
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
    let failure = searched
        .failure
        .take()
        .map(|(input, trial)| checker.examine(input, trial))
        .transpose()?;
    let file = failure
        .as_ref()
        .and_then(|failure| files::save::<P>(&earlier::saved::<P>(failure, &args.program())));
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

/// The user's input, earlier failures and the samples; and how a pass names them.
fn given<P: Puzzle>(args: &Args) -> Result<(Vec<Given<P::Input>>, Vec<String>)> {
    let (mut given, mut covered): (Vec<Given<P::Input>>, Vec<String>) = Default::default();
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
    Ok((given, covered))
}
