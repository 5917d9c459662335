//! The solution whose outputs count as right, and how long it is waited for.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use twincheck_judge::{End, Feed, Language, Limits, Recipe, Run, Start};

use super::helper::{GENEROUS, Helper};
use super::labels;
use super::parts::{Parts, is_brute, shown};
use crate::check::problem::Input;

/// The wait for a brute force. Many small inputs find more than one that takes longer.
const BRUTE_TIME: Duration = Duration::from_secs(2);
const LEAST_TIME: Duration = Duration::from_millis(500);

pub struct Trusted {
    pub helper: Helper,
    /// The statement's limits in its language, if it is meant to keep to them.
    pub allowance: Option<Limits>,
    /// The wait on an input that nobody chose.
    time: Mutex<Duration>,
}

impl Trusted {
    /// The first of the correct solutions that builds.
    pub fn build(
        parts: &Parts,
        base: &Recipe,
        stop: &'static AtomicBool,
    ) -> Result<(Option<Self>, Vec<String>)> {
        let (mut notes, mut first_error) = (Vec::new(), None);
        for path in &parts.correct {
            match build_solution(parts, path, base, stop) {
                Ok(helper) => {
                    if parts.under_test.as_ref() == Some(path) {
                        notes.push(format!(
                            "the program is the same as {}, and no other solution can be trusted, so it is compared with itself",
                            shown(path)
                        ));
                    }
                    return Ok((Some(Trusted::new(parts, helper)), notes));
                }
                Err(error) if stop.load(Ordering::Relaxed) => return Err(error),
                Err(error) => {
                    let cause = error.root_cause().to_string();
                    let cause = cause
                        .lines()
                        .next()
                        .unwrap_or_default()
                        .trim_end_matches(':');
                    notes.push(format!("passed over {}: {cause}", shown(path)));
                    first_error.get_or_insert(error);
                }
            }
        }
        first_error.map_or(Ok((None, notes)), Err)
    }

    fn new(parts: &Parts, helper: Helper) -> Self {
        let allowance = allowance(parts, &helper);
        // Where an accepted solution comes close to the limit, this machine is slower than the
        // judge's, and running out of time would prove nothing.
        let time = allowance.map_or(BRUTE_TIME.max(parts.limits.cpu), |limits| {
            limits.cpu * 2 / 3
        });
        Trusted {
            helper,
            allowance,
            time: Mutex::new(time.max(LEAST_TIME)),
        }
    }

    pub fn run(&self, input: &Input) -> Result<Run> {
        let time = || self.time.lock().expect("nothing panics under this lock");
        let is_chosen = labels::is_chosen(&input.labels);
        let cpu = if is_chosen { GENEROUS.cpu } else { *time() };
        let run = |start| {
            self.helper
                .run(Feed::stdin(&input.bytes), Limits { cpu, ..GENEROUS }, start)
        };
        let mut ran = run(Start::Warm)?;
        // A crash may end the whole check, so it must not be the doing of a reused process.
        if ran.warm && matches!(ran.end, End::Crashed(_)) && !labels::is_contrived(&input.labels) {
            ran = run(Start::Fresh)?;
            if ran.end == End::Finished {
                self.helper.program.distrust_warm();
            }
        }
        if is_chosen && ran.end == End::Finished {
            // The first steps of shrinking this input take nearly as long.
            let mut time = time();
            *time = ran.cpu.max(*time);
        }
        Ok(ran)
    }
}

/// The statement's limits in a solution's language, if it is meant to keep to them.
pub fn allowance(parts: &Parts, solution: &Helper) -> Option<Limits> {
    let allow = |language: Language| language.allowance(parts.limits, true);
    (parts.folder.is_some() && !is_brute(&solution.path))
        .then(|| solution.program.language().map_or(parts.limits, allow))
}

pub fn build_solution(
    parts: &Parts,
    path: &Path,
    base: &Recipe,
    stop: &'static AtomicBool,
) -> Result<Helper> {
    Helper::build("trusted solution", path, &recipe(parts, path, base), stop)
}

/// How a solution is built, given its tag in the folder's metadata.
pub fn recipe(parts: &Parts, path: &Path, base: &Recipe) -> Recipe {
    let tag = parts.dialects.get(path).map_or("", String::as_str);
    let year = |prefix| {
        tag.strip_prefix(prefix)
            .filter(|year| year.parse::<u8>().is_ok())
    };
    let (language, dialect) = match (year("cpp"), year("c")) {
        (Some(year), _) => (Some(Language::Cpp), Some(format!("gnu++{year}"))),
        (_, Some(year)) => (Some(Language::C), Some(format!("gnu{year}"))),
        _ if tag == "pypy3" && which::which(tag).is_ok() => (Some(Language::PyPy), None),
        _ => (None, None),
    };
    Recipe {
        language,
        dialect,
        quick: false,
        ..base.clone()
    }
}
