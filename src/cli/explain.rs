//! `twincheck explain`

use std::path::PathBuf;

use anyhow::Result;
use twincheck_puzzles::each_puzzle;
use twincheck_puzzles::{Builtin, Implementation, Puzzle};
use twincheck_text::join;

use super::options::BuiltinParser;
use super::page::{self, Case, Html, Page};
use super::{Status, files, terminal};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  twincheck explain shark sea.txt\n  twincheck gen 2048 | twincheck explain 2048 --engine in-place"
)]
pub struct Args {
    /// The problem's name or number
    #[arg(value_parser = BuiltinParser)]
    problem: Builtin,
    /// The input, in the judge's format, or a saved case [default: stdin]
    file: Option<PathBuf>,
    /// Whose line is drawn; it is always played by the reference's rules
    #[arg(long, value_enum, default_value_t = Implementation::Reference)]
    engine: Implementation,
    #[command(flatten)]
    html: Html,
}

pub fn run(args: &Args) -> Result<Status> {
    args.problem.of(each_puzzle!(explain))(args)
}

fn explain<P: Puzzle>(args: &Args) -> Result<Status> {
    let input = files::read_input::<P>(args.file.as_deref())?;
    let play = args.engine.play::<P>(&input);
    let picture = play.picture::<P>(&input);
    terminal::print(&picture)?;
    args.html.write(|| {
        let side = match args.engine {
            Implementation::Reference => "Reference",
            Implementation::InPlace => "In-place engine",
            Implementation::Optimized => "Optimized engine",
        };
        let case = Case::new(P::FACTS.title)
            .summary(format!("The best play on {}.", P::summary(&input)))
            .fact("Answer", join(&play.answer.0, " "))
            .text("Input", input.to_string().as_bytes());
        let case = page::puzzle::with_best_play(case, side, &picture);
        Page::new("twincheck explain", [case])
    })?;
    Ok(Status::NoDifference)
}
