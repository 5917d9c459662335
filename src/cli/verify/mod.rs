//! `twincheck verify`

mod json;
mod page;
mod text;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use twincheck_text::counted;

use super::options::{MOST_JOBS, jobs, random_seed, seconds, shard};
use super::page::Html;
use super::progress::{ProgressLine, STOP, catch_interrupts, is_interrupted};
use super::{Status, terminal};
use crate::external::{Description, formats};
use crate::shell::shown;
use crate::verify::report::Verification;
use crate::verify::{Options, verify};

const EXAMPLES: &str = "\
It runs the packages' programs with your rights: it is no sandbox.

Examples:
  twincheck verify problem-a
  twincheck verify contest --time 60 --html report.html
  twincheck verify contest --shard 2/4 --json

Exit status: 0 all as expected, 1 something is not, 2 a package could not be run.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A package, or a folder with packages anywhere below it
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// How long to hunt in each package for what its tests miss
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time: Duration,
    /// The same seed gives the same new inputs [default: random, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Run this many tests at once [default: one a core]
    #[arg(long, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=MOST_JOBS))]
    jobs: Option<u16>,
    /// Take only every Nth package, from the Ith on
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: (u64, u64),
    /// Print one JSON object a solution
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: Html,
}

pub fn run(args: &Args) -> Result<Status> {
    let packages = args.packages();
    catch_interrupts()?;
    let options = Options {
        seed: args.seed.unwrap_or_else(random_seed),
        time: args.time,
        jobs: jobs(args.jobs),
        stop: &STOP,
    };
    let (mut done, mut broken): (Vec<Verification>, Vec<String>) = Default::default();
    for (package, place) in packages.iter().zip(1..) {
        let title = format!("[{place}/{}] {}", packages.len(), shown(package));
        terminal::note(format!("verifying {title}"));
        let progress = ProgressLine::of_stages(&title);
        let verified = read(package).and_then(|description| {
            let verified = verify(description, &options, &|stage| {
                progress.announce(stage.to_owned())
            });
            verified.with_context(|| format!("cannot verify {}", shown(package)))
        });
        progress.clear();
        match verified {
            _ if is_interrupted() => break,
            Ok(verification) => {
                args.print(&verification, options.seed)?;
                done.push(verification);
            }
            Err(error) => {
                terminal::error(&error);
                broken.push(shown(package));
            }
        }
    }
    if !args.json && (!done.is_empty() || broken.is_empty()) {
        terminal::print(text::summary(&done, options.seed))?;
    }
    args.html
        .write(|| page::render(&done, &broken, options.seed))?;
    if is_interrupted() {
        terminal::note(format!(
            "interrupted after {}",
            counted(done.len(), "package")
        ));
        return Ok(Status::Interrupted);
    }
    ensure!(
        broken.is_empty(),
        "{} could not be run: {}",
        counted(broken.len(), "package"),
        broken.join(", ")
    );
    Ok(Status::of(done.iter().any(Verification::has_surprises)))
}

fn read(package: &Path) -> Result<Description> {
    if formats::find(package).is_empty() {
        bail!(
            "there is no package in {}: one has a problem.yaml, problem.xml, info.toml or correct.cpp",
            shown(package)
        );
    }
    formats::read(package)
}

impl Args {
    /// Those of this shard. A folder without any stands for itself, so that it gets its error.
    fn packages(&self) -> Vec<PathBuf> {
        let within = |folder: &PathBuf| match formats::find(folder) {
            none if none.is_empty() => vec![folder.clone()],
            found => found,
        };
        let (index, count) = self.shard;
        self.folders
            .iter()
            .flat_map(within)
            .skip(index as usize - 1)
            .step_by(count as usize)
            .collect()
    }

    fn print(&self, verification: &Verification, seed: u64) -> Result<()> {
        verification.notes.iter().for_each(terminal::note);
        if self.json {
            verification.faults.iter().for_each(terminal::note);
            for row in &verification.rows {
                super::json::print(&json::render(verification, row, seed))?;
            }
        } else {
            for paragraph in text::details(verification) {
                terminal::print(format!("{paragraph}\n"))?;
            }
        }
        Ok(())
    }
}
