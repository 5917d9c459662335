//! Passes what each of two jobs writes to the other, and decides when one meets the end of its input.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::idleness::{Idleness, Outcome, State};
use super::transcript::{Recorder, Speaker, Transcript};
use crate::job::{Bounds, Breach, Scratch, TICK};
use crate::os::{self, Activity, Pipes};

const SPEAKERS: [Speaker; 2] = [Speaker::Solution, Speaker::Interactor];

/// A job has to wait once the other is this many bytes behind in reading.
const LARGEST_BACKLOG: usize = 1 << 20;

/// How much of the start of each job's output is kept.
const KEPT_OUTPUT: usize = 16 << 20;

/// The time between two looks at a job that may be waiting for the end of its input.
const SHORT_TICK: Duration = Duration::from_micros(200);

/// One of the two jobs, as the relay sees it.
pub struct Side<'a> {
    scratch: &'a Scratch,
    bounds: Bounds,
    pipes: Pipes,
    /// Is set by the job's supervisor once all its processes are gone.
    is_over: &'a AtomicBool,
    /// Whether it is over, and all that it wrote has been received.
    has_ended: bool,
    /// What the other has written, and its pipe has had no room for yet.
    backlog: Vec<u8>,
    written: u64,
    /// The start of what it wrote.
    pub output: Vec<u8>,
    /// Whether it was given the end of its input.
    pub saw_end: bool,
}

impl<'a> Side<'a> {
    pub fn new(
        scratch: &'a Scratch,
        bounds: Bounds,
        pipes: Pipes,
        is_over: &'a AtomicBool,
    ) -> Self {
        Self {
            scratch,
            bounds,
            pipes,
            is_over,
            has_ended: false,
            backlog: Vec::new(),
            written: 0,
            output: Vec::new(),
            saw_end: false,
        }
    }

    /// Whether it has read all that the other has written so far.
    pub fn has_read_all(&self) -> bool {
        self.backlog.is_empty() && self.pipes.is_drained()
    }

    fn has_room(&self) -> bool {
        self.backlog.len() < LARGEST_BACKLOG
    }

    /// Whether nothing but the end of its input is left for it to read.
    fn is_at_end(&self, other: &Self) -> bool {
        other.has_ended && !self.has_ended && !self.saw_end && self.has_read_all()
    }

    fn give_end(&mut self) {
        self.pipes.close_input();
        self.saw_end = true;
    }

    fn state(&self, other: &Self) -> State {
        if self.has_ended {
            return State::Ended;
        }
        // This is asked first, because a job that reads meanwhile is not waiting.
        let is_starved = self.has_read_all() && !other.has_ended;
        let processes = self.scratch.keeper.processes();
        match processes.iter().map(os::activity).max() {
            Some(Activity::Runnable) => State::Running,
            Some(Activity::Stalled) | None => State::Stalled,
            Some(Activity::Asleep) if !other.has_room() => State::MayBeWaiting,
            Some(Activity::Asleep) => match self.pipes.waits(&processes) {
                waits if !(waits.for_input && is_starved) => State::Asleep,
                waits if waits.may_wake => State::MayBeWaiting,
                _ => State::Waiting,
            },
        }
    }
}

pub struct Relay<'a> {
    /// The solution and the interactor.
    pub sides: [Side<'a>; 2],
    pub is_deadlocked: bool,
    recorder: Recorder,
    idleness: Idleness,
    buffer: Vec<u8>,
}

impl<'a> Relay<'a> {
    pub fn new(sides: [Side<'a>; 2]) -> Self {
        Self {
            idleness: Idleness::new(sides.each_ref().map(|side| side.bounds.sleep)),
            sides,
            is_deadlocked: false,
            recorder: Recorder::default(),
            buffer: vec![0; 64 << 10],
        }
    }

    /// Relays until both jobs have ended. If that fails, or a supervisor `has_failed`, it has them
    /// stopped.
    pub fn run(&mut self, has_failed: &AtomicBool) -> io::Result<Transcript> {
        let relayed = self.relay_to_end(has_failed);
        self.stop_both();
        relayed.map(|()| std::mem::take(&mut self.recorder).finish())
    }

    fn relay_to_end(&mut self, has_failed: &AtomicBool) -> io::Result<()> {
        let (mut last_look, mut pause) = (Instant::now(), SHORT_TICK);
        while !has_failed.load(Ordering::Acquire) {
            self.pass_on()?;
            // Looks follow the clock. Just after a message, one would never find its writer asleep.
            let until_look = TICK.saturating_sub(last_look.elapsed());
            match self.sides.each_ref().map(|side| side.has_ended) {
                [true, true] => break,
                [false, false] => self.wait(until_look)?,
                _ => {
                    self.give_end_if_wanted();
                    self.wait(pause.min(until_look))?;
                    pause = TICK.min(2 * pause);
                }
            }
            if last_look.elapsed() >= TICK {
                self.look(last_look.elapsed())?;
                last_look = Instant::now();
            }
        }
        Ok(())
    }

    fn wait(&self, timeout: Duration) -> io::Result<()> {
        let [one, other] = &self.sides;
        let speakers = [(one, other), (other, one)].into_iter();
        let speakers = speakers.filter(|(side, other)| !side.has_ended && other.has_room());
        let listeners = self.sides.iter().filter(|side| !side.backlog.is_empty());
        Pipes::wait(
            speakers.map(|(side, _)| &side.pipes),
            listeners.map(|side| &side.pipes),
            timeout,
        )
    }

    /// Moves what can be moved without waiting, and says whether there was anything.
    fn pass_on(&mut self) -> io::Result<bool> {
        let mut has_moved = false;
        for speaker in SPEAKERS {
            let (side, other) = pair(&mut self.sides, speaker);
            if !side.has_ended && other.has_room() {
                let was_over = side.is_over.load(Ordering::Acquire);
                let length = side.pipes.receive(&mut self.buffer)?;
                let bytes = &self.buffer[..length];
                if length > 0 {
                    has_moved = true;
                    other.backlog.extend_from_slice(bytes);
                    self.recorder.record(speaker, bytes);
                    let kept = length.min(KEPT_OUTPUT - side.output.len());
                    side.output.extend_from_slice(&bytes[..kept]);
                    side.written += length as u64;
                    if side.written > side.bounds.stdout {
                        side.scratch.report(Breach::Output);
                    }
                } else if was_over {
                    side.has_ended = true;
                    self.recorder.flush(speaker);
                }
            }
            if other.is_over.load(Ordering::Acquire) {
                other.backlog.clear();
            } else if !other.backlog.is_empty() {
                let sent = other.pipes.send(&other.backlog)?;
                other.backlog.drain(..sent);
                has_moved |= sent > 0;
            }
        }
        if has_moved {
            self.idleness.note_traffic();
        }
        Ok(has_moved)
    }

    /// A job is given the end of its input only when it is seen to wait for more. So whether it
    /// meets that end depends on what it does, and not on how soon the other job ended.
    fn give_end_if_wanted(&mut self) {
        for speaker in SPEAKERS {
            let (side, other) = pair(&mut self.sides, speaker);
            if !self.is_deadlocked
                && side.is_at_end(other)
                && (side.pipes.waits(&side.scratch.keeper.processes())).for_input
            {
                side.give_end();
            }
        }
    }

    /// Stops a job that has slept for too long, or both if each waits for the other.
    fn look(&mut self, elapsed: Duration) -> io::Result<()> {
        let [one, other] = &self.sides;
        let states = [one.state(other), other.state(one)];
        // If something was on its way, the jobs were only waiting for us.
        if self.pass_on()? || self.is_deadlocked {
            return Ok(());
        }
        match self.idleness.add(states, elapsed) {
            None => {}
            Some(Outcome::Deadlock) => {
                self.is_deadlocked = true;
                self.stop_both();
            }
            Some(Outcome::Overslept(index)) => match pair(&mut self.sides, SPEAKERS[index]) {
                // It may be waiting for input in a way that cannot be seen.
                (side, other) if side.is_at_end(other) => {
                    side.give_end();
                    self.idleness.forgive(index);
                }
                (side, _) => side.scratch.report(Breach::Sleep),
            },
        }
        Ok(())
    }

    fn stop_both(&self) {
        for side in &self.sides {
            side.scratch.report(Breach::Sleep);
        }
    }
}

/// The side of `speaker`, and the other one.
fn pair<T>([solution, interactor]: &mut [T; 2], speaker: Speaker) -> (&mut T, &mut T) {
    match speaker {
        Speaker::Solution => (solution, interactor),
        Speaker::Interactor => (interactor, solution),
    }
}
