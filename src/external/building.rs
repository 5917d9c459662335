//! Turns what a role's path holds into a program.

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use twincheck_judge::{self as judge, End, Feed, Language, Limits, Program, Recipe, Start};

use super::cache;
use crate::check::excerpt::indented;
use crate::shell::{is_executable, shown};

/// The programs that run a `.ctd` script, from the makers of its language.
const CTD_TOOLS: [&str; 2] = ["checktestdata", "pyctd"];
const BUILD_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    memory: 4 << 30,
};

/// A program that nothing on this machine can run, through no fault of its own.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Unsupported(String);

/// Whether a build failed for want of a language, and not because the source is wrong.
pub fn is_unsupported(error: &anyhow::Error) -> bool {
    error.is::<Unsupported>()
        || error
            .downcast_ref()
            .is_some_and(judge::Error::is_missing_toolchain)
}

/// The first line of the cause of a failed build.
pub fn cause(error: &anyhow::Error) -> String {
    let cause = error.root_cause().to_string();
    let line = cause.lines().next().unwrap_or_default();
    line.trim_end_matches(':').to_owned()
}

pub fn program(path: &Path, recipe: &Recipe, stop: &AtomicBool) -> Result<Program> {
    if path.is_dir() {
        return scripted(path, stop);
    }
    if recipe.language.or(Language::of(path)).is_some() {
        return Ok(Program::build(path, recipe, stop)?);
    }
    let whole: OsString = std::path::absolute(path)?.into();
    if path.extension().is_some_and(|end| end == "ctd") {
        let Some(tool) = CTD_TOOLS.iter().find(|tool| which::which(tool).is_ok()) else {
            bail!(Unsupported(format!(
                "{} needs checktestdata: get it with `pip install checktestdata`, or from \
                 https://github.com/DOMjudge/checktestdata",
                shown(path)
            )));
        };
        return Ok(Program::command(&[tool.into(), whole])?);
    }
    if path.is_file() && !is_executable(path) {
        bail!(Unsupported(format!(
            "{} is neither a source in a supported language nor an executable",
            shown(path)
        )));
    }
    Ok(Program::command(&[whole])?)
}

pub fn has_scripts(folder: &Path) -> bool {
    ["build", "run"]
        .iter()
        .any(|name| folder.join(name).is_file())
}

/// A folder that builds itself with its script `build`, and is started by its file `run`. That
/// happens in a copy.
fn scripted(folder: &Path, stop: &AtomicBool) -> Result<Program> {
    ensure!(
        has_scripts(folder),
        Unsupported(format!(
            "{} has no source in a supported language",
            shown(folder)
        ))
    );
    ensure!(
        which::which("sh").is_ok(),
        Unsupported(format!("{} has scripts, which need sh", shown(folder)))
    );
    let copy = cache::copy(cache::read_files(folder)?, |copy| {
        let script =
            r#"cd "$0" && if [ -f build ]; then chmod +x build && ./build; fi && chmod +x run"#;
        let shell = Program::command(&["sh".into(), "-c".into(), script.into(), copy.into()])?;
        let run = shell.run(Feed::default(), BUILD_LIMITS, Start::Fresh, stop)?;
        ensure!(
            run.end == End::Finished,
            "{} does not build:\n{}",
            shown(folder),
            indented(&run.stderr)
        );
        Ok(())
    })?;
    Ok(Program::command(&[copy.join("run").into()])?)
}
