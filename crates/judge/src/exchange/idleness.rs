//! Decides whose fault it is when neither of two jobs is running.

use std::time::Duration;

use crate::job::TICK;

/// How many looks in a row must find both jobs waiting. A job's threads are looked at one after
/// another, so a single look could miss one that is being woken.
const DEADLOCK_LOOKS: u32 = 10;

/// What a job is doing. Of two jobs, the one whose state comes first holds up the exchange.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Running,
    /// It is starting, ending, or waiting for a disk.
    Stalled,
    /// It sleeps, and not for want of anything from the other job.
    Asleep,
    /// It waits for the other job, but may also wake by itself.
    MayBeWaiting,
    /// Only the other job can wake it.
    Waiting,
    Ended,
}

pub enum Outcome {
    Deadlock,
    /// The job with this index has slept for longer than it may.
    Overslept(usize),
}

pub struct Idleness {
    allowed: [Duration; 2],
    slept: [Duration; 2],
    /// For how many looks in a row both jobs have surely waited for each other.
    sure_looks: u32,
    /// For how long, without a break, both may have waited for each other.
    standstill: Duration,
}

impl Idleness {
    /// Starts to count for two jobs, which are `allowed` so much sleep.
    pub fn new(allowed: [Duration; 2]) -> Self {
        Self {
            allowed,
            slept: [Duration::ZERO; 2],
            sure_looks: 0,
            standstill: Duration::ZERO,
        }
    }

    pub fn note_traffic(&mut self) {
        (self.sure_looks, self.standstill) = (0, Duration::ZERO);
    }

    /// Lets a job sleep for as long again.
    pub fn forgive(&mut self, index: usize) {
        self.slept[index] = Duration::ZERO;
    }

    /// Counts the time that has `elapsed` since the last look, after which the jobs are in `states`.
    pub fn add(&mut self, states: [State; 2], elapsed: Duration) -> Option<Outcome> {
        // A long gap means that we were suspended or starved, and saw nothing of it.
        let elapsed = elapsed.min(10 * TICK);
        let first = states[0].min(states[1]);
        let is_sure = first == State::Waiting;
        self.sure_looks = if is_sure { self.sure_looks + 1 } else { 0 };
        let charge = match first {
            State::Running | State::Ended => return None,
            State::Waiting => {
                return (self.sure_looks >= DEADLOCK_LOOKS).then_some(Outcome::Deadlock);
            }
            // A slow disk is not the program's fault, but the wait must end some time.
            State::Stalled => elapsed / 20,
            State::Asleep | State::MayBeWaiting => elapsed,
        };
        self.standstill = match first {
            State::MayBeWaiting => self.standstill + elapsed,
            _ => Duration::ZERO,
        };
        let mut outcome = None;
        for index in (0..2).filter(|&index| states[index] == first) {
            self.slept[index] += charge;
            if self.slept[index] > self.allowed[index] {
                // No timer has ended the wait in time, so it was for the other job after all.
                let is_stuck = self.standstill > self.allowed[index] / 2;
                outcome = outcome.or(Some(match is_stuck {
                    true => Outcome::Deadlock,
                    false => Outcome::Overslept(index),
                }));
            }
        }
        outcome
    }
}
