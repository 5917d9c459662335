//! `twincheck check` and `twincheck stress`: two ways to name a problem, and one way to judge.

mod args;
pub mod json;
mod round;
pub mod text;
mod watch;

use anyhow::Result;

use self::args::Common;
pub use self::args::{CheckArgs, StressArgs};
use self::round::Request;
use super::Status;
use super::options::random_seed;
use super::progress::catch_interrupts;
use super::target::Located;
use crate::external::formats::beside::{self, Named};

pub fn check(args: &CheckArgs) -> Result<Status> {
    let words = format!("check {}", args.target.words());
    run(&args.common, words, &|| args.target.locate())
}

pub fn stress(args: &StressArgs) -> Result<Status> {
    run(&args.common, args.words(), &|| {
        let named = Named {
            brute: args.brute.clone(),
            no_brute: args.no_brute,
            generators: args
                .generators
                .iter()
                .map(|value| beside::generator(value))
                .collect(),
            interactor: args.interactor.clone(),
            samples: args.samples.clone(),
            validator: args.validator.clone(),
            checker: args.checker.clone(),
        };
        let description = beside::read(args.common.source.as_deref(), named)?;
        Ok(Located::External(Box::new(description)))
    })
}

fn run(
    args: &Common,
    words: String,
    find_problem: &(dyn Fn() -> Result<Located> + Sync),
) -> Result<Status> {
    // This comes first, since Ctrl-C must still end a wait for the keyboard.
    let stdin = args.input.as_deref().filter(|&file| file == "-");
    let typed = stdin.map(|file| super::files::read(Some(file), |bytes, _| Ok(bytes.to_vec())));
    let request = Request {
        args,
        words,
        seed: args.effort.seed.unwrap_or_else(random_seed),
        typed: typed.transpose()?,
        find_problem,
    };
    catch_interrupts()?;
    if args.watch {
        watch::watch(&request)
    } else {
        request.round(&|_| {})
    }
}
