//! The folder that a program runs in, and the data files that it finds there.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, Result};
use crate::job::Scratch;
use crate::source::FileNames;

/// The name of each folder between `work/` and the program, which `../` climbs out of.
const LEVEL: &str = "_";

/// The directory to run in, which is deep enough for each `..` in `names` to stay inside `work/`.
pub fn directory(scratch: &Scratch, names: &FileNames) -> PathBuf {
    let climbs = |name| {
        let parts = Path::new(name).components();
        parts.filter(|part| *part == Component::ParentDir).count()
    };
    let depth = names.read.union(&names.written).map(climbs).max();
    let mut directory = scratch.work();
    directory.extend(std::iter::repeat_n(LEVEL, depth.unwrap_or(0)));
    directory
}

/// Clears away the last run's files, and puts `input`, if given, in each file that the program reads.
pub fn reset(scratch: &Scratch, names: &FileNames, input: Option<&[u8]>) -> Result<()> {
    let (directory, mut above) = (directory(scratch, names), scratch.work());
    while above != directory {
        empty(&above, Some(LEVEL)).map_err(Error::temporary(&above))?;
        above.push(LEVEL);
    }
    empty(&directory, None).map_err(Error::temporary(&directory))?;

    let supplied = names.read.iter().filter(|_| input.is_some());
    for name in supplied.clone().chain(&names.written) {
        let path = directory.join(name);
        allow_clash(path.parent().map_or(Ok(()), fs::create_dir_all))
            .map_err(Error::temporary(&path))?;
    }
    for name in supplied {
        let path = directory.join(name);
        allow_clash(fs::write(&path, input.unwrap_or_default()))
            .map_err(Error::temporary(&path))?;
    }
    Ok(())
}

/// Makes sure that `folder` exists and holds nothing, but for a subfolder to `spare`.
/// The folders themselves stay, because a warm JVM cannot change its directory.
fn empty(folder: &Path, spare: Option<&str>) -> io::Result<()> {
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return fs::create_dir_all(folder),
        entries => entries?,
    };
    for entry in entries {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            fs::remove_file(entry.path())?;
        } else if spare.is_none_or(|name| entry.file_name() != name) {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}

/// Names are guessed from the source, so one may turn out to be the folder of another.
fn allow_clash(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::IsADirectory => Ok(()),
        result => result,
    }
}
