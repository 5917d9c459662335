//! One program that prints inputs.

use std::ffi::OsString;
use std::fs;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use regex_lite::Regex;
use twincheck_judge::{End, Feed, Limits, Program, Run, Start};
use twincheck_text::printable;

use super::arguments::CommandLines;
use crate::external::role::SEED;
use crate::input::plan::{DrawLog, DrawMode, DrawPlan};
use crate::input::{Draws, Generated, Input, Origin, Replay};
use crate::shell::quoted;

const PLAIN_TIME: Duration = Duration::from_secs(20);
/// A command line that twincheck has changed may never end, so its first run gets only this long.
const CHANGED_TIME: Duration = Duration::from_secs(2);
const MEMORY: u64 = 2 << 30;
/// A steered run may use this much time, and some for each draw, before it is taken to hang.
const STEERED_TIME: Duration = Duration::from_millis(200);
const NANOS_A_DRAW: u64 = 8000;
/// The judge replaces these by paths.
const PLAN: &str = "twincheck-plan";
const LOG: &str = "twincheck-log";
/// How many bytes of an output an error quotes.
const QUOTED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GeneratorKind {
    /// It prints another input for each seed.
    Seeded,
    /// It has one input to give.
    Single,
    /// It is a validator, run backwards.
    Backwards,
}

pub struct Generator {
    pub kind: GeneratorKind,
    /// The name of its file.
    pub name: String,
    pub lines: CommandLines,
    /// A shell command that builds and runs it, less its arguments, if its language can be steered.
    pub command: Option<String>,
    pub program: Program,
    pub is_hooked: bool,
    pub survey: Survey,
}

/// What a few runs with fixed seeds have shown of a generator.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Whether its draws are recorded, so that they can be shrunk.
    pub records: bool,
    /// Whether small steered runs gave inputs.
    pub steers: bool,
    /// Whether the seeds that it chooses differ from run to run, and so must be replaced.
    pub reseed: bool,
    /// What is wrong with its use of the seed, as the end of a sentence.
    pub seed_fault: Option<&'static str>,
    /// The call sites whose value decides how long the input is.
    pub sizes: Vec<u64>,
    /// The call sites in loops that reject steered draws, such as one that wants distinct values.
    pub rejected: Vec<u64>,
    /// The most draws, the greatest length and the most time of a small run.
    pub draws: u64,
    pub length: usize,
    pub cpu: Duration,
    /// How many bytes a plain run printed.
    pub plain_bytes: usize,
}

/// What a run that went well printed, and the draws that it made if they were recorded.
pub struct Output {
    pub bytes: Vec<u8>,
    pub log: Option<DrawLog>,
}

/// The generator's own failure, as opposed to an interruption or a fault of the machine.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct GeneratorFailed(pub String);

impl Generator {
    /// Runs it once. `text` is what a validator takes its plain values from.
    pub fn run(
        &self,
        plan: &DrawPlan,
        text: &[u8],
        record: bool,
        stop: &AtomicBool,
    ) -> Result<Run> {
        let survey = &self.survey;
        let encoded = plan.encode(survey.reseed, &survey.sizes, &survey.rejected);
        let vars = [("TWINCHECK_PLAN", PLAN), ("TWINCHECK_LOG", LOG)];
        let feed = Feed {
            args: &self.args(plan.seed),
            // A program without hooks gets no variables, which would keep a JVM from staying warm.
            vars: &vars[..usize::from(self.is_hooked) + usize::from(record)],
            files: &[(PLAN, &encoded)],
            collect: if record { &[LOG] } else { &[] },
            ..Feed::stdin(text)
        };
        let brief = STEERED_TIME + 4 * survey.cpu;
        let cpu = match (plan.is_plain(), self.lines.are_changed()) {
            (true, false) => PLAIN_TIME,
            (true, true) if survey.plain_bytes == 0 => CHANGED_TIME,
            (true, true) => brief,
            (false, _) => brief + Duration::from_nanos(NANOS_A_DRAW * plan.cap),
        };
        let memory = MEMORY;
        Ok((self.program).run(feed, Limits { cpu, memory }, Start::Warm, stop)?)
    }

    /// Runs it once, and gives `None` if that went badly in any way.
    pub fn attempt(
        &self,
        plan: &DrawPlan,
        text: &[u8],
        record: bool,
        stop: &AtomicBool,
    ) -> Result<Option<Output>> {
        Ok(Output::of(self.run(plan, text, record, stop)?))
    }

    /// A plain run, for which going badly is the error [`GeneratorFailed`].
    pub fn run_plainly(&self, seed: u64, stop: &AtomicBool) -> Result<Run> {
        let run = self.run(&DrawPlan::plain(seed), b"", false, stop)?;
        match fault(&run) {
            Some(fault) => Err(self.failure(seed, &fault, &run).into()),
            None => Ok(run),
        }
    }

    pub fn failure(&self, seed: u64, fault: &str, run: &Run) -> GeneratorFailed {
        let mut message = format!("the generator {}", self.name);
        if self.lines.role(seed).takes_seed() {
            message += &format!(", given the seed {seed},");
        }
        message += &format!(" {fault}");
        let output = match run.stdout.split_at_checked(QUOTED) {
            Some((start, [_, ..])) => ("the start of its output", start),
            _ => ("its output", &run.stdout[..]),
        };
        for (title, bytes) in [("its stderr", &run.stderr[..]), output] {
            if !bytes.trim_ascii().is_empty() {
                message += &format!("\n{title}:\n{}", printable(bytes.trim_ascii_end()));
            }
        }
        if run.end != End::Finished {
            message.extend(self.advice_on_arguments());
        }
        GeneratorFailed(message)
    }

    /// How to give it arguments, if its source reads some and it got only the seed.
    fn advice_on_arguments(&self) -> Option<String> {
        let role = &self.lines.roles[0];
        let source = String::from_utf8_lossy(&fs::read(&role.path).ok()?).into_owned();
        let reads =
            Regex::new(r"arg[sv]\s*\[|Args\b|args\(\)|\.argv|\bopt\s*[<(]|argparse|\$\{?[2-9]")
                .ok()?;
        (role.words().eq([SEED]) && reads.is_match(&source)).then(|| {
            format!(
                "\nIt reads its arguments, and got only a seed. If it wants others, such as sizes, \
                 give them like this:\n  --gen {}",
                quoted(format!("{} 10 5 {SEED}", role.name))
            )
        })
    }

    /// Whether the run is meant to reach a limit of the problem, as a single input mostly is.
    pub fn is_at_limit(&self, plan: &DrawPlan) -> bool {
        plan.maxed != 0 || self.kind == GeneratorKind::Single
    }

    /// What it printed in the run that `replay` describes, as an input.
    pub fn input(&self, replay: Replay, bytes: impl Into<Arc<[u8]>>) -> Input {
        let plan = &replay.plan;
        let at_limit = self.is_at_limit(plan);
        let group = self.lines.role(plan.seed).group.clone();
        let origin = match self.kind {
            GeneratorKind::Backwards => Origin::Validator,
            GeneratorKind::Seeded | GeneratorKind::Single => Origin::Generator(Generated {
                name: self.name.clone(),
                draws: match plan.mode {
                    DrawMode::Plain if !self.lines.are_changed() => Draws::Plain,
                    DrawMode::Plain | DrawMode::Natural => Draws::Ordinary,
                    _ => Draws::Steered,
                },
                command: self.command(plan.seed),
                replay: Some(replay.into()),
            }),
        };
        Input {
            at_limit,
            group,
            ..Input::new(bytes, origin)
        }
    }

    /// A shell command for a plain run.
    fn command(&self, seed: u64) -> Option<String> {
        let mut words = vec![self.command.clone()?];
        words.extend(self.args(seed).iter().map(quoted));
        Some(words.join(" "))
    }

    fn args(&self, seed: u64) -> Vec<OsString> {
        self.lines
            .words(seed)
            .into_iter()
            .map(OsString::from)
            .collect()
    }
}

impl Output {
    /// `None` if the run went badly.
    pub fn of(run: Run) -> Option<Self> {
        fault(&run).is_none().then(|| Output {
            log: run.collected.first().and_then(|log| DrawLog::decode(log)),
            bytes: run.stdout,
        })
    }
}

/// Why a run gave no input, as the end of a sentence.
pub fn fault(run: &Run) -> Option<String> {
    Some(match &run.end {
        End::Finished if !run.stdout.trim_ascii().is_empty() => return None,
        End::Finished => "printed nothing; it must print one input on stdout".to_owned(),
        End::Crashed(how) => format!("crashed: {how}"),
        End::TimeLimit { asleep: true } => "hung without computing".to_owned(),
        End::TimeLimit { .. } => format!("did not finish in {} s", PLAIN_TIME.as_secs()),
        End::MemoryLimit => format!("used more than {} GB", MEMORY >> 30),
        End::OutputLimit => "printed more than an input may hold".to_owned(),
    })
}
