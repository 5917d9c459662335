//! Warm Python: our side of `server.py`.

use std::fs;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::server::{Heard, Server};
use super::{Case, Started};
use crate::launch::furnish;
use crate::os::{Invocation, Termination};
use crate::scratch::Scratch;
use crate::watch::{Bounds, Breach};
use crate::{Error, MIB, Run, text, trouble};

/// With less than these, the interpreter's own needs decide the verdict.
const LEAST_CPU: Duration = Duration::from_millis(300);
const LEAST_MEMORY: u64 = 64 * MIB;

#[derive(Debug)]
pub struct Python {
    /// The interpreter and its options.
    pub interpreter: Invocation,
    /// The name of the script in its folder.
    pub script: &'static str,
    pub prelude: String,
}

/// Code runs as fast warm as fresh, so a case may have all of its limits.
pub fn bounds(Case { limits, feed, .. }: Case) -> Option<Bounds> {
    (limits.cpu >= LEAST_CPU && limits.memory >= LEAST_MEMORY)
        .then(|| Bounds::for_program(limits, feed.expected_output))
}

impl Python {
    pub fn start(&self, case: Case, stop: &AtomicBool) -> Result<Started, Error> {
        let scratch = Scratch::new()?;
        let directory = lay_out(&scratch, case)?;
        for (name, text) in [
            ("server.py", include_str!("server.py")),
            ("policy.py", include_str!("policy.py")),
            ("prelude.py", &self.prelude),
        ] {
            let path = scratch.path(name);
            fs::write(&path, text).map_err(trouble::with_file(&path))?;
        }
        let paths = [
            scratch.path("server.py"),
            scratch.path("."),
            directory.join(self.script),
        ];
        let invocation = self.interpreter.clone().args(paths);
        Ok(
            match Server::start(scratch, invocation, directory, case.limits, stop)? {
                Ok(mut server) => {
                    server.spent =
                        Duration::from_micros(server.greeting.get(1).copied().unwrap_or(0));
                    Ok(server)
                }
                Err(Heard::Reply(reason)) => {
                    Err(format!("it {}", text::printable(reason.as_bytes())))
                }
                Err(_) => Err("the warm interpreter did not start".to_owned()),
            },
        )
    }
}

/// The run if it counts, and the server if it can go on.
pub fn run(
    mut server: Server,
    case: Case,
    bounds: Bounds,
    stop: &AtomicBool,
) -> Result<Option<(Run, Option<Server>)>, Error> {
    let &[is_reused, start_cost, start_size] = server.greeting.as_slice() else {
        return Ok(None);
    };
    // A script whose process is reused makes no files, so its folder is still as it was laid out.
    if is_reused == 0 || !case.files.read.is_empty() {
        lay_out(&server.scratch, case)?;
    }
    let heard = server.ask(case.feed, bounds, stop)?;
    let (status, breach, cpu) = match (heard.numbers("exit").as_deref(), heard) {
        (Some(&[code, spent, peak]), _) => {
            let before = std::mem::replace(&mut server.spent, Duration::from_micros(spent));
            let cpu = server.spent.saturating_sub(before);
            // Near a limit, what a fresh process pays to start could tip the verdict.
            let near = cpu + Duration::from_micros(start_cost) > bounds.limits.cpu / 8 * 7
                || peak + start_size > bounds.limits.memory / 8 * 7;
            if near {
                return Ok(None);
            }
            (Termination::Code(code as i32), None, cpu)
        }
        // A fresh run would only take as long again to break the same limit.
        (_, Heard::Breach(breach @ (Breach::Cpu | Breach::Sleep | Breach::Output))) => {
            let Ok(Ok(exit)) = server.scratch.keeper().kill() else {
                return Ok(None);
            };
            (
                exit.status,
                Some(breach),
                exit.cpu.saturating_sub(server.spent),
            )
        }
        _ => return Ok(None),
    };
    if breach.is_none() && server.scratch.audit(&bounds, status, is_reused == 0)? {
        return Ok(None);
    }
    let as_shown = |stderr| case.launch.as_shown(stderr, &server.directory);
    let run = Run::gather(
        &server.scratch,
        case.feed,
        &bounds,
        (status, breach),
        as_shown,
    )?;
    Ok(Some((
        Run { cpu, ..run },
        breach.is_none().then_some(server),
    )))
}

/// Puts the script and its files where a fresh run would find them, and returns that folder.
fn lay_out(scratch: &Scratch, case: Case) -> Result<std::path::PathBuf, Error> {
    let directory = furnish(scratch, case.files, case.feed.stdin)?;
    Ok(case.launch.prepare(directory, case.limits)?.1)
}
