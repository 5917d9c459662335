//! What one run of a program is worth.

use std::sync::Arc;

use twincheck_judge::Run;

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

/// A run, with what it should have printed.
#[derive(Clone, Debug)]
pub struct Trial {
    pub verdict: Verdict,
    pub answer: Arc<[u8]>,
    /// What the problem has to say of a wrong answer.
    pub remarks: Vec<String>,
    pub run: Run,
}
