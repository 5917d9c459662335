//! Runs a solution and an interactor, each of which reads what the other writes.
//!
//! Each has a thread that supervises it like any fresh run. The calling thread relays between them.

mod idleness;
mod relay;
mod transcript;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use relay::{Relay, Side};
pub use transcript::{Speaker, Transcript};

use crate::error::{Error, Result};
use crate::files::Supply;
use crate::job::{Breach, Scratch};
use crate::language::Limits;
use crate::machine::FreshRun;
use crate::os::{JobEnds, Pipes};
use crate::program::Program;
use crate::run::{Feed, Run, RunRequest, Start};
use crate::text;

/// One of the two programs of an exchange.
#[derive(Clone, Copy, Debug)]
pub struct Party<'a> {
    pub program: &'a Program,
    /// Its `stdin` is not sent. If there is any, the program finds it in a file such as `input.txt`.
    pub feed: Feed<'a>,
    /// Time spent in waiting for the other program does not count.
    pub limits: Limits,
}

/// How an exchange went. The `stdout` of each run is the first 16 MiB of what that program wrote.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub solution: Run,
    pub interactor: Run,
    pub transcript: Transcript,
    /// Each waited for the other, so both were stopped, and ended as asleep.
    pub is_deadlocked: bool,
    /// The solution waited for more input after the interactor had ended, and was given the end of
    /// its input. How it ended may be a consequence of that.
    pub solution_saw_end: bool,
    /// The same for the interactor.
    pub interactor_saw_end: bool,
}

/// Runs both programs until both have ended. What one writes after the other's end is recorded and
/// dropped, so neither dies of a broken pipe. If the interactor's run `is_final`, the solution is
/// stopped at once, and ends as asleep.
///
/// Both are new processes. `start` decides only whether a small peak of memory is measured.
pub fn interact(
    solution: Party,
    interactor: Party,
    is_final: &(dyn Fn(&Run) -> bool + Sync),
    start: Start,
    stop: &AtomicBool,
) -> Result<Exchange> {
    Error::if_stopped(stop)?;
    let seats = [
        Seat::new(solution, start, stop)?,
        Seat::new(interactor, start, stop)?,
    ];
    let ((first, first_ends), (second, second_ends)) = (seats[0].side()?, seats[1].side()?);
    let mut relay = Relay::new([first, second]);
    let has_failed = &AtomicBool::new(false);
    let fail = || has_failed.store(true, Ordering::Release);
    let (transcript, [first, second]) = thread::scope(|scope| {
        let seats = &seats;
        let runs = [(0, first_ends), (1, second_ends)].map(|(side, ends)| {
            let run = move || {
                let fresh = seats[side].run(ends).inspect_err(|_| fail())?;
                if side == 1 && is_final(&fresh.run) {
                    seats[0].scratch.report(Breach::Sleep);
                }
                Ok(fresh)
            };
            (thread::Builder::new().spawn_scoped(scope, run)).inspect_err(|_| fail())
        });
        let transcript = relay.run(has_failed).map_err(Error::supervision);
        let runs = runs.map(|run| {
            let joined = run.map_err(Error::supervision)?.join();
            joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        (transcript, runs)
    });
    let (first, second, transcript) = (first?, second?, transcript?);
    let [one, other] = &relay.sides;
    let exchange = Exchange {
        solution: seats[0].finish(first, one, other)?,
        interactor: seats[1].finish(second, other, one)?,
        transcript,
        is_deadlocked: relay.is_deadlocked,
        solution_saw_end: one.saw_end,
        interactor_saw_end: other.saw_end,
    };
    for (seat, run) in seats
        .into_iter()
        .zip([&exchange.solution, &exchange.interactor])
    {
        seat.program.keep_scratch(seat.scratch, run);
    }
    Ok(exchange)
}

/// A program, and the place where it runs.
struct Seat<'a> {
    program: &'a Program,
    request: RunRequest<'a>,
    scratch: Scratch,
    is_over: AtomicBool,
}

impl<'a> Seat<'a> {
    fn new(party: Party<'a>, start: Start, stop: &'a AtomicBool) -> Result<Self> {
        let mut request = (party.program).request(party.feed, party.limits, start, stop);
        request.is_interactive = true;
        if !party.feed.stdin.is_empty() {
            request.supply = &Supply::Input(None);
        }
        Ok(Self {
            program: party.program,
            request,
            scratch: party.program.scratch()?,
            is_over: AtomicBool::new(false),
        })
    }

    fn side(&self) -> Result<(Side<'_>, JobEnds)> {
        let folder = self.scratch.path("");
        let (pipes, ends) = Pipes::new(&folder).map_err(Error::temporary(&folder))?;
        let side = Side::new(&self.scratch, self.request.bounds, pipes, &self.is_over);
        Ok((side, ends))
    }

    fn run(&self, ends: JobEnds) -> Result<FreshRun<'_>> {
        let mut request = self.request;
        // Only the relay can tell sleeping from waiting for the other program.
        request.bounds.sleep = Duration::MAX;
        let fresh = request.prepare(&self.scratch).and_then(|mut job| {
            job.streams[..2].clone_from_slice(&ends.paths);
            FreshRun::of_job(request, &self.scratch, job)
        });
        // After an error the job may still be running.
        self.is_over.store(fresh.is_ok(), Ordering::Release);
        fresh
    }

    /// Completes the run, unless the machine is at fault. A check that has to repeat the run gives
    /// the program what the `other` wrote.
    fn finish<'b>(&'b self, mut fresh: FreshRun<'b>, side: &Side, other: &'b Side) -> Result<Run> {
        // A breach that was reported as the job ended must not stop a later one.
        self.scratch.take_reported();
        fresh.request.bounds = self.request.bounds;
        fresh.request.feed.stdin = &other.output;
        fresh.run.stdout = text::with_plain_line_ends(side.output.clone());
        fresh.run.read_stdin = (!other.output.is_empty() && side.has_read_all()).then_some(true);
        self.program.machine.accept(fresh)
    }
}
