//! Decides whether a program gets its input in the files that it opens.
//!
//! Most judges provide no such file, and many programs only probe for one. So a program is first
//! run without any, and they are supplied only if it then leaves standard input unread.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::request::RunRequest;
use super::result::{End, Run};
use crate::error::Result;
use crate::files::{Supply, names};

/// How one program uses files. The first run on an input that asks for one decides it.
#[derive(Debug, Default)]
pub struct FileUse {
    supply: OnceLock<Supply>,
    /// Says which files were taken for input and output.
    pub note: OnceLock<String>,
}

impl FileUse {
    /// Passes `request` to `run`, with the input in files if the program needs that. To find that
    /// out, it may make two runs, and then returns the one that counts.
    pub fn run(&self, request: RunRequest, run: impl Fn(RunRequest) -> Result<Run>) -> Result<Run> {
        let run = |supply: &Supply| run(RunRequest { supply, ..request });
        let mut counted = match self.supply.get() {
            Some(supply) => run(supply)?,
            // A generator has no input, so every file that it reads is the user's.
            None if request.feed.stdin.is_empty() => run(&Supply::Own)?,
            None => match run(&Supply::Nothing)? {
                bare if bare.files.wanted.is_empty() => bare,
                bare => {
                    let (supply, counted) = decide(request, bare, run)?;
                    let _ = self.supply.set(supply);
                    counted
                }
            },
        };
        if !counted.files.inputs.is_empty() {
            counted.read_stdin = Some(true);
        }
        if self.note.get().is_none()
            && let Some(note) = note(&counted, request.feed.stdin.is_empty())
        {
            let _ = self.note.set(note);
        }
        Ok(counted)
    }
}

/// The supply for a program that has asked for files in its `bare` run, and its run with that.
fn decide(
    request: RunRequest,
    bare: Run,
    run: impl Fn(&Supply) -> Result<Run>,
) -> Result<(Supply, Run)> {
    // A checker gets its input in the files that its arguments name.
    let is_checker = !request.feed.files.is_empty();
    let found_input = |run: &Run| is_checker || run.read_stdin == Some(true);
    let wanted = &bare.files.wanted;
    let inputs: Vec<_> = wanted.iter().filter(|it| names::is_input(it.0)).collect();
    let is_data = |&(path, &exists): &(&PathBuf, &bool)| exists && !names::says_input(path);

    let supply = if !found_input(&bare) {
        match Vec::from_iter(wanted.keys())[..] {
            _ if !inputs.is_empty() || wanted.values().any(|exists| !exists) => Supply::Input(None),
            [only] => Supply::Input(Some(only.clone())),
            ref several => {
                let names = names::list(several);
                return Err(request.unclear(format!(
                    "it reads {names} but not standard input, and any of them may be its input; \
                     call that one input.txt"
                )));
            }
        }
    } else if inputs.is_empty() {
        Supply::Nothing
    } else if inputs.iter().all(is_data) {
        Supply::Own
    } else if is_checker || bare.end != End::Finished {
        Supply::Input(None)
    } else {
        Supply::Nothing
    };
    if supply == Supply::Nothing {
        return Ok((supply, bare));
    }
    let tried = run(&supply)?;
    let is_confirmed = match supply {
        // If it prefers the user's file to standard input, that file is an old input.
        Supply::Own => found_input(&tried),
        _ if found_input(&bare) => tried.end == End::Finished,
        // If it goes on to read standard input, the file was data that it needed first.
        _ => !inputs.is_empty() || !found_input(&tried),
    };
    Ok(if is_confirmed {
        (supply, tried)
    } else {
        (Supply::Nothing, bare)
    })
}

fn note(run: &Run, is_generator: bool) -> Option<String> {
    let (inputs, written) = (&run.files.inputs, &run.files.written);
    let (read, output) = (names::list(inputs), names::list(&run.output_file));
    let taken = match (inputs.is_empty(), &run.output_file) {
        (false, Some(_)) => {
            format!("reads {read} and writes {output}, which are taken as its input and output")
        }
        (false, None) => format!("reads {read}; it gets each input there"),
        (true, Some(_)) => format!("writes {output}, which is taken as its output"),
        (true, None) => {
            let is_silent = run.stdout.trim_ascii().is_empty() && run.end == End::Finished;
            let unused = written
                .iter()
                .filter(|it| is_silent || names::is_output(it));
            let unused = Some(names::list(unused)).filter(|names| !names.is_empty())?;
            return Some(format!(
                "the program writes {unused}, but only its standard output counts"
            ));
        }
    };
    let warning = match is_generator {
        true => "",
        false => ", but many judges use only standard input and output",
    };
    Some(format!("the program {taken}{warning}"))
}
