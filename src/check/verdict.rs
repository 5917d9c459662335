//! What one run of a program is worth.

use std::sync::Arc;

use twincheck_judge::{End, Flaw, Run, Transcript};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    pub const FAILURES: [Verdict; 5] = [
        Verdict::WrongAnswer,
        Verdict::RuntimeError,
        Verdict::TimeLimit,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
    ];
    /// Many judges have one verdict for all of these.
    pub const CRASHES: [Verdict; 3] = [
        Verdict::RuntimeError,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
    ];

    /// Of a run whose output has not been graded.
    pub fn of(end: &End) -> Self {
        match end {
            End::Finished => Verdict::Pass,
            End::Crashed(_) => Verdict::RuntimeError,
            End::TimeLimit { .. } => Verdict::TimeLimit,
            End::MemoryLimit => Verdict::MemoryLimit,
            End::OutputLimit => Verdict::OutputLimit,
        }
    }

    /// As in JSON and in saved cases.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Pass => "pass",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::RuntimeError => "runtime-error",
            Verdict::TimeLimit => "time-limit",
            Verdict::MemoryLimit => "memory-limit",
            Verdict::OutputLimit => "output-limit",
        }
    }

    /// Whether it is one of the limits, whose runs are slow and whose edges are a matter of luck.
    pub fn is_limit(self) -> bool {
        matches!(
            self,
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
        )
    }

    pub fn words(self) -> String {
        self.name().replace('-', " ")
    }
}

/// One run of the program on one input, judged.
#[derive(Clone, Debug)]
pub struct Trial {
    pub verdict: Verdict,
    pub answer: Arc<[u8]>,
    /// What the problem has to say of the output.
    pub remarks: Vec<String>,
    pub run: Run,
    /// The exchange with the interactor, if there is one.
    pub transcript: Option<Transcript>,
    /// What a sanitized build found, if that decided the verdict.
    pub flaw: Option<Flaw>,
}

impl Trial {
    /// Before its output is graded.
    pub fn new(run: Run, answer: Arc<[u8]>) -> Self {
        Trial {
            verdict: Verdict::of(&run.end),
            answer,
            remarks: Vec::new(),
            run,
            transcript: None,
            flaw: None,
        }
    }
}

/// Why an input gets no verdict, through no fault of the program's. The methods of a problem
/// return it as their error, and [`blame`](super::blame::blame) says what follows from it.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Obstacle {
    /// No right output can be had, as when the trusted solution runs out of time.
    #[error("{0}")]
    NoAnswer(String),
    /// One of the problem's own programs failed.
    #[error("{details}")]
    HelperFailed { helper: String, details: String },
    /// The outputs differ, but the problem accepts several and has no checker.
    #[error("{0}")]
    SeveralAnswers(String),
}

impl Obstacle {
    /// Tells an obstacle apart from any other error, such as an interrupt or a full disk.
    pub fn split<T>(result: anyhow::Result<T>) -> anyhow::Result<Result<T, Obstacle>> {
        result.map_or_else(|error| error.downcast().map(Err), |value| Ok(Ok(value)))
    }
}
