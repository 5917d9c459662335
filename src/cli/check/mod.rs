//! `twincheck check` and `twincheck stress`: two ways to name a problem, and one way to judge.

mod args;
mod json;
mod opening;
mod present;
mod round;
mod watch;

use anyhow::{Result, ensure};

use self::args::Common;
pub use self::args::{CheckArgs, StressArgs};
use super::Status;
use super::options::random_seed;
use super::progress::catch_interrupts;
use super::target::Located;
use crate::external::{Parts, Roles};

/// What the user asked for.
struct Request<'a> {
    args: &'a Common,
    /// The start of the command line, which names the problem.
    words: String,
    seed: u64,
    find_problem: &'a dyn Fn() -> Result<Located>,
}

pub fn check(args: &CheckArgs) -> Result<Status> {
    let words = format!("check {}", args.target.words());
    run(&args.common, words, &|| args.target.locate())
}

pub fn stress(args: &StressArgs) -> Result<Status> {
    run(&args.common, args.words(), &|| {
        let roles = Roles {
            brute: args.brute.clone(),
            generators: args.generators.clone(),
            validator: args.validator.clone(),
            checker: args.checker.clone(),
        };
        let parts = Parts::beside(args.common.source.as_deref(), roles)?;
        Ok(Located::External(Box::new(parts)))
    })
}

fn run(args: &Common, words: String, find_problem: &dyn Fn() -> Result<Located>) -> Result<Status> {
    let request = Request {
        args,
        words,
        seed: args.effort.seed.unwrap_or_else(random_seed),
        find_problem,
    };
    // Ctrl-C must still end a wait for the keyboard.
    let given = args.input.as_deref().filter(|&file| file == "-");
    let typed = given.map(|file| super::files::read(Some(file), |bytes, _| Ok(bytes.to_vec())));
    let typed: Option<Vec<u8>> = typed.transpose()?;
    catch_interrupts()?;
    if args.watch {
        watch::watch(&request, typed.as_deref())
    } else {
        request.round(typed.as_deref(), &|_| {})
    }
}

impl Request<'_> {
    fn locate(&self) -> Result<Located> {
        match (self.find_problem)()? {
            Located::External(mut parts) => {
                if self.args.input.is_none() && !self.args.last {
                    parts.require_inputs()?;
                }
                parts.float = self.args.float.or(parts.float);
                Ok(Located::External(match &self.args.source {
                    Some(source) => Box::new(parts.without(source)),
                    None => parts,
                }))
            }
            builtin => {
                ensure!(
                    self.args.float.is_none(),
                    "--float does not apply: this problem's answers are integers"
                );
                Ok(builtin)
            }
        }
    }
}
