//! Decides whether the output of a run is in a file that it wrote, and in which.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::feed::Feed;
use crate::error::{Error, Result};
use crate::files::{FileLog, Mirror, names};
use crate::source::SourceFile;
use crate::text::regex;

/// The file that holds the output of a run that printed `stdout`, with its content. If that cannot
/// be told, the error is [`Error::UnclearFiles`].
pub fn find(
    source: Option<&SourceFile>,
    feed: Feed,
    mirror: &Mirror,
    log: &FileLog,
    stdout: &[u8],
    most_bytes: u64,
) -> Result<Option<(PathBuf, Vec<u8>)>> {
    // A checker answers by its exit status.
    let is_checker = !feed.files.is_empty() && !feed.stdin.is_empty();
    let Some(source) = source.filter(|_| !is_checker) else {
        return Ok(None);
    };
    let unclear = |reason: String| Error::UnclearFiles {
        program: source.shown_name.clone(),
        reason,
    };
    let length = |path: &Path| {
        let found = fs::symlink_metadata(mirror.copy_of(path)).ok();
        found.filter(|it| it.is_file()).map(|it| it.len())
    };
    let read = |path: &PathBuf| {
        let (copy, mut bytes) = (mirror.copy_of(path), Vec::new());
        File::open(&copy)
            .and_then(|file| file.take(most_bytes).read_to_end(&mut bytes))
            .map_err(Error::temporary(&copy))?;
        Ok(Some((path.clone(), bytes)))
    };
    let written = log.written.iter().filter(|path| length(path).is_some());
    let has_its_input = |path: &&PathBuf| {
        names::is_output(path)
            && log
                .inputs
                .iter()
                .any(|input| names::are_a_pair(input, path))
    };
    // Judges that name both files, as `milk.in` and `milk.out`, ignore standard output.
    if let Some(path) = written.clone().find(has_its_input) {
        return read(path);
    }
    let mut candidates = Vec::from_iter(written);
    candidates.retain(|path| length(path) > Some(0) && !names::is_log(path, &source.text));
    let named = |test: fn(&Path) -> bool| {
        Some(Vec::from_iter(
            candidates.iter().copied().filter(|path| test(path)),
        ))
        .filter(|named| !named.is_empty())
    };
    let generated = named(names::is_input).filter(|_| feed.stdin.is_empty());
    let is_silent = stdout.trim_ascii().is_empty();
    // A right output of one byte may be only the end of a line.
    let is_answer_due = feed.expected_output > Some(1);
    let chosen = match (generated, named(names::is_output)) {
        (Some(generated), _) => generated,
        (None, Some(outputs)) if is_silent => outputs,
        (None, Some(outputs)) if !log.inputs.is_empty() => {
            let is_same = |(_, bytes): (_, Vec<u8>)| bytes.trim_ascii() == stdout.trim_ascii();
            if read(outputs[0])?.is_some_and(is_same) {
                return Ok(None);
            }
            return Err(unclear(format!(
                "it writes {} and also prints something else, and either may be its output; \
                 send the other to standard error",
                names::list(outputs)
            )));
        }
        (None, None) if is_silent && !can_print(source) => candidates,
        (None, None) if is_silent && is_answer_due && !candidates.is_empty() => {
            return Err(unclear(format!(
                "it prints nothing but writes {}, which may be its output or a log; \
                 call the file output.txt or log.txt",
                names::list(candidates)
            )));
        }
        _ => Vec::new(),
    };
    match chosen[..] {
        [] => Ok(None),
        [path] => read(path),
        _ => Err(unclear(format!(
            "it writes {}, and any of them may be its output; write only one, or print it instead",
            names::list(chosen)
        ))),
    }
}

/// Whether the source prints to standard output somewhere, so that printing nothing is an answer.
fn can_print(source: &SourceFile) -> bool {
    let redirects =
        regex!(r"freopen.*stdout|(?i:stdout)\s*=[^=]|setOut|rdbuf|dup2|redirect_stdout");
    let prints = regex!(
        r"(?x) \b cout \s* << | System\.out | console\.log | fmt\.Print | stdout\.write
            | (?:^|[^.\w]) (?:print|printf|println|puts|putchar) !? \s* \("
    );
    // Some programs give their file the name of a standard stream.
    let renames = regex!(r"fstream\s+cout|define\s+cout");
    let mut lines = source
        .code
        .lines()
        .filter(|line| !regex!(r"file\s*=").is_match(line));
    !redirects.is_match(&source.code)
        && !renames.is_match(&source.code)
        && lines.any(|line| prints.is_match(line))
}
