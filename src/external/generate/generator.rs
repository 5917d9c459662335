//! One program that prints inputs.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};
use twincheck_judge::{
    self as judge, End, Feed, Language, Limits, Program, Recipe, Run, Start, printable,
};

use super::hooks;
use super::survey::{Seeding, Survey};
use crate::input::plan::{Log, Plan, Style};
use crate::input::{Draws, Generated, Input, Origin, Replay};

const PLAIN_TIME: Duration = Duration::from_secs(20);
const MEMORY: u64 = 2 << 30;
/// A steered run may use this much time, and some for each draw, before it is taken to hang.
const STEERED_TIME: Duration = Duration::from_millis(200);
const NANOS_A_DRAW: u64 = 8000;
/// How much of an output an error quotes.
const QUOTED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Seeded,
    /// It takes no seed, and has one input to give.
    Single,
    /// A validator, run backwards.
    Backwards,
}

pub struct Generator {
    pub role: Role,
    pub name: String,
    pub survey: Survey,
    pub notes: Vec<String>,
    path: PathBuf,
    /// The folder of its `testlib.h`, if a compiler must be told.
    testlib: Option<PathBuf>,
    program: Program,
    is_hooked: bool,
}

/// What a run that went well printed.
pub struct Output {
    pub bytes: Vec<u8>,
    pub log: Option<Log>,
}

impl Generator {
    /// The inner error is a note on why a validator cannot be run backwards.
    pub fn build(
        path: &Path,
        role: Role,
        recipe: &Recipe,
        stop: &AtomicBool,
    ) -> Result<Result<Self, String>> {
        let recipe = Recipe {
            quick: true,
            siblings: true,
            ..recipe.clone()
        };
        let name = printable(path.file_name().unwrap_or_default().as_encoded_bytes());
        let with = |program, is_hooked| Generator {
            role,
            name: name.clone(),
            survey: Survey::default(),
            notes: Vec::new(),
            path: path.to_owned(),
            testlib: hooks::testlib_folder(path, &recipe),
            program,
            is_hooked,
        };
        let hooked = match role {
            Role::Backwards => hooks::backwards(path, &recipe),
            Role::Seeded | Role::Single => hooks::generator(path, &recipe),
        };
        let why = match hooked.map(|hooked| Program::build(path, &hooked, stop)) {
            None if role == Role::Backwards => "is not written with testlib",
            None => "is not a source file in Python, C or C++",
            Some(Ok(program)) => match with(program, true).surveyed(stop)? {
                Ok(generator) => return Ok(Ok(generator)),
                Err(_) => "fails when its random numbers are intercepted",
            },
            Some(Err(judge::Error::Compile { .. } | judge::Error::MissingHeader { .. })) => {
                match role {
                    Role::Backwards => "uses more of testlib than its reading calls",
                    _ => "does not compile when its random numbers are intercepted",
                }
            }
            Some(Err(error)) => return Err(error.into()),
        };
        if role == Role::Backwards {
            return Ok(Err(format!(
                "{name} {why}, so it checks inputs but makes none"
            )));
        }
        let program = match Language::of(path) {
            None if path.is_file() => Program::command(&[Path::new(".").join(path).into()])?,
            _ => Program::build(path, &recipe, stop)?,
        };
        let mut generator = with(program, false);
        generator.survey = Survey::of_plain_runs(&generator, stop)??;
        generator.note_limits(why);
        Ok(Ok(generator))
    }

    fn surveyed(mut self, stop: &AtomicBool) -> Result<Result<Self>> {
        self.survey = match Survey::of_hooked_runs(&mut self, stop)? {
            Ok(survey) => survey,
            Err(error) => return Ok(Err(error)),
        };
        self.note_limits("draws no random numbers that can be intercepted");
        Ok(Ok(self))
    }

    fn note_limits(&mut self, why_not_recorded: &str) {
        let name = &self.name;
        if self.role != Role::Seeded {
            return;
        }
        if !self.survey.records {
            self.notes.push(format!(
                "{name} {why_not_recorded}, so it is only run with one seed after another: \
                 rare cases are harder to find, and its inputs shrink less"
            ));
        }
        let trouble = match self.survey.seeding {
            Seeding::Follows => return,
            Seeding::Unrepeatable => {
                "prints different inputs for one seed, so --seed cannot repeat this run"
            }
            Seeding::Constant => "printed one input for several seeds, so it may have few to give",
        };
        self.notes
            .push(format!("{name} {trouble}; seed it from its first argument"));
    }

    /// Runs it once. `text` is what a validator takes its plain values from.
    pub fn run(&self, plan: &Plan, text: &[u8], record: bool, stop: &AtomicBool) -> Result<Run> {
        let encoded = plan.encode(self.survey.reseed, &self.survey.sizes);
        let seed = [plan.seed.to_string().into()];
        let vars = [("TWINCHECK_PLAN", "plan"), ("TWINCHECK_LOG", "log")];
        let feed = Feed {
            args: &seed[..usize::from(self.role == Role::Seeded)],
            // Variables would keep a JVM from staying warm.
            vars: &vars[..usize::from(self.is_hooked) + usize::from(record)],
            files: &[("plan", &encoded)],
            collect: if record { &["log"] } else { &[] },
            ..Feed::stdin(text)
        };
        let cpu = match plan.style {
            Style::Plain => PLAIN_TIME,
            _ => STEERED_TIME + 4 * self.survey.cpu + Duration::from_nanos(NANOS_A_DRAW * plan.cap),
        };
        let limits = Limits {
            cpu,
            memory: MEMORY,
        };
        Ok(self.program.run(feed, limits, Start::Warm, stop)?)
    }

    /// Runs it once, and gives `None` if that went badly in any way.
    pub fn attempt(
        &self,
        plan: &Plan,
        text: &[u8],
        record: bool,
        stop: &AtomicBool,
    ) -> Result<Option<Output>> {
        let run = self.run(plan, text, record, stop)?;
        Ok(fault(&run).is_none().then(|| Output::from(run)))
    }

    /// A plain run, of which the inner error says what went badly.
    pub fn run_plainly(&self, seed: u64, stop: &AtomicBool) -> Result<Result<Run>> {
        let run = self.run(&Plan::plain(seed), b"", false, stop)?;
        Ok(match fault(&run) {
            Some(fault) => Err(self.blame(seed, &fault, &run)),
            None => Ok(run),
        })
    }

    pub fn blame(&self, seed: u64, fault: &str, run: &Run) -> Error {
        let mut message = format!("the generator {}", self.name);
        if self.role == Role::Seeded {
            message += &format!(", given the seed {seed},");
        }
        message += &format!(" {fault}");
        let output = &run.stdout[..run.stdout.len().min(QUOTED)];
        let cut = if run.stdout.len() > QUOTED {
            "the start of its output"
        } else {
            "its output"
        };
        for (title, bytes) in [("its stderr", &run.stderr[..]), (cut, output)] {
            if !bytes.trim_ascii().is_empty() {
                message += &format!("\n{title}:\n{}", printable(bytes.trim_ascii_end()));
            }
        }
        anyhow!(message)
    }

    /// What it printed in the run that `replay` describes, as an input.
    pub fn input(&self, replay: Replay, bytes: Vec<u8>) -> Input {
        let plan = &replay.plan;
        let at_limit = plan.tops != 0 || self.role == Role::Single;
        let origin = match self.role {
            Role::Backwards => Origin::Validator,
            Role::Seeded | Role::Single => Origin::Generator(Generated {
                name: self.name.clone(),
                draws: if plan.style == Style::Plain {
                    Draws::Plain
                } else {
                    Draws::Steered
                },
                command: self.command(plan.seed),
                replay: Some(replay.into()),
            }),
        };
        Input {
            at_limit,
            ..Input::new(bytes, origin)
        }
    }

    /// A shell command that runs it without us, if it is in a language that can be steered.
    pub fn command(&self, seed: u64) -> Option<String> {
        let quote = |path: &Path| {
            shlex::try_quote(&path.to_string_lossy())
                .map(String::from)
                .ok()
        };
        let path = quote(&self.path)?;
        let elsewhere = self.testlib.as_deref().and_then(quote);
        let include = elsewhere.map_or(String::new(), |folder| format!(" -I {folder}"));
        let command = match self.program.language()? {
            Language::C => format!("gcc {path} -o gen -lm && ./gen"),
            Language::Cpp => format!("g++{include} {path} -o gen && ./gen"),
            language if language.is_python() => format!("python3 {path}"),
            _ => return None,
        };
        match self.role {
            Role::Seeded => Some(format!("{command} {seed}")),
            Role::Single => Some(command),
            Role::Backwards => None,
        }
    }
}

impl From<Run> for Output {
    fn from(run: Run) -> Self {
        Output {
            log: run.collected.first().and_then(|log| Log::decode(log)),
            bytes: run.stdout,
        }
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
