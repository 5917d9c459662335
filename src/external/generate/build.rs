//! Builds a generator with hooks, or without them where they do not work.

use std::env::consts::EXE_EXTENSION;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use twincheck_judge::{self as judge, Language, Program, Recipe};
use twincheck_text::printable;

use super::arguments::CommandLines;
use super::generator::{Generator, GeneratorFailed, GeneratorKind, Survey};
use super::{hooks, survey};
use crate::external::building;
use crate::shell::{AND_THEN, PYTHON, quoted, quoted_path};

/// The generator, unless it is a validator that cannot be run backwards, and notes for the user.
pub fn build(
    lines: &CommandLines,
    kind: GeneratorKind,
    base: &Recipe,
    stop: &AtomicBool,
) -> Result<(Option<Generator>, Vec<String>)> {
    let role = &lines.roles[0];
    let recipe = Recipe {
        quick: true,
        ..role.recipe_with(base)
    };
    let (path, is_validator) = (&role.path, kind == GeneratorKind::Backwards);
    let name = printable(path.file_name().unwrap_or_default().as_encoded_bytes());
    let generator = |program: Program, is_hooked| Generator {
        kind,
        name: name.clone(),
        lines: lines.clone(),
        command: command(path, &program, &recipe),
        program,
        is_hooked,
        survey: Survey::default(),
    };
    let surveyed = |mut built: Generator| survey::fill_in(&mut built, stop).map(|()| built);
    let with_hooks = |hooked| surveyed(generator(Program::build(path, &hooked, stop)?, true));
    let without_hooks = || anyhow::Ok(generator(building::program(path, &recipe, stop)?, false));
    let hooked = match kind {
        GeneratorKind::Backwards => hooks::backwards(path, &recipe),
        GeneratorKind::Seeded | GeneratorKind::Single => hooks::generator(path, &recipe),
    };
    let (hooked, unhooked) = rayon::join(
        || hooked.map(with_hooks),
        || (!is_validator && hooks::may_change_meaning(path)).then(without_hooks),
    );
    let why = match hooked {
        Some(Ok(hooked)) => match &unhooked {
            Some(Ok(unhooked)) if survey::hooks_change_output(&hooked, unhooked, stop)? => {
                "prints something else when its random numbers are intercepted"
            }
            _ => {
                let why = "draws no random numbers that can be intercepted";
                return Ok(with_notes(hooked, why));
            }
        },
        None if is_validator => "is not written with testlib",
        None => "is not a source file in Python, C or C++",
        Some(Err(error)) if error.is::<GeneratorFailed>() => {
            "fails when its random numbers are intercepted"
        }
        Some(Err(error)) if !is_compile_error(&error) => return Err(error),
        Some(Err(_)) if is_validator => "uses more of testlib than its reading calls",
        Some(Err(_)) => "does not compile when its random numbers are intercepted",
    };
    if is_validator {
        let note = format!("{name} {why}, so it checks inputs but makes none");
        return Ok((None, vec![note]));
    }
    let unhooked = surveyed(unhooked.unwrap_or_else(without_hooks)?)?;
    Ok(with_notes(unhooked, why))
}

/// What a person would type to build and run the source at `path`.
fn command(path: &Path, program: &Program, recipe: &Recipe) -> Option<String> {
    let source = quoted_path(path);
    let (compiler, libraries) = match program.language()? {
        Language::Python => return Some(format!("{PYTHON} {source}")),
        Language::PyPy => return Some(format!("pypy3 {source}")),
        Language::C => ("gcc", " -lm"),
        Language::Cpp => ("g++", ""),
        _ => return None,
    };
    let mut flags = String::new();
    if let Some(dialect) = &recipe.dialect {
        flags += &format!(" -std={}", quoted(dialect));
    }
    if let Some(folder) = hooks::testlib_folder(path, recipe) {
        flags += &format!(" -I {}", quoted_path(folder));
    }
    // The executable must not take the place of a file or a folder of the user's.
    let mut names = std::iter::once("gen".to_owned()).chain((2..).map(|n| format!("gen{n}")));
    let is_free = |name: &String| {
        Path::new(name)
            .with_extension(EXE_EXTENSION)
            .symlink_metadata()
            .is_err()
    };
    let output = names.find(is_free)?;
    Some(format!(
        "{compiler}{flags} {source} -o {output}{libraries}{AND_THEN}./{output}"
    ))
}

fn is_compile_error(error: &anyhow::Error) -> bool {
    use judge::Error::{Compile, MissingHeader};
    matches!(
        error.downcast_ref(),
        Some(Compile { .. } | MissingHeader { .. })
    )
}

/// Adds what the user should know if the search with this generator is weaker than it could be.
fn with_notes(generator: Generator, why_not_recorded: &str) -> (Option<Generator>, Vec<String>) {
    let (Generator { name, survey, .. }, mut notes) = (&generator, Vec::new());
    if generator.kind == GeneratorKind::Seeded {
        if !survey.records {
            notes.push(format!(
                "{name} {why_not_recorded}, so it is only run with one seed after another: \
                 rare cases are harder to find, and its inputs shrink less"
            ));
        }
        if let Some(fault) = survey.seed_fault {
            notes.push(format!("{name} {fault}; seed it from its first argument"));
        }
    }
    (Some(generator), notes)
}
