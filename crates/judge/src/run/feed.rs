//! The input, arguments and files of one run.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::job::{FILE_LIMIT, Scratch};
use crate::os::Invocation;

/// What one run is given.
///
/// An argument or a variable's value that equals a name in `files`, `folders` or `collect` is
/// replaced by the absolute path. There is no other way for the program to find them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Feed<'a> {
    pub stdin: &'a [u8],
    pub args: &'a [OsString],
    /// Variables to add to its environment.
    pub vars: &'a [(&'a str, &'a str)],
    /// Files for it to read, by name.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Empty folders for it to write in, by names that end in `/`, as their paths do too.
    pub folders: &'a [&'a str],
    /// Up to four files for it to write, by name. They come back in
    /// [`Run::collected`](crate::Run::collected). A name such as `feedback/message.txt` is that of a
    /// file in one of `folders`, which counts as empty if it is never made. Any other starts empty.
    pub collect: &'a [&'a str],
    /// The length of a right output, if that is known. It decides how much output is too much.
    pub expected_output: Option<usize>,
}

impl<'a> Feed<'a> {
    pub fn stdin(stdin: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Feed {
            stdin: stdin.as_ref(),
            ..Feed::default()
        }
    }

    /// Fills the streams and files of `scratch`, and adds the arguments and variables.
    pub(crate) fn apply(
        &self,
        scratch: &Scratch,
        mut invocation: Invocation,
    ) -> Result<Invocation> {
        scratch.reset_streams(self.stdin)?;
        let mut paths = Vec::new();
        for (number, &(name, content)) in self.files.iter().enumerate() {
            paths.push((name, scratch.write(&format!("file-{number}"), content)?));
        }
        for (number, &name) in self.folders.iter().enumerate() {
            let path = folder(scratch, number);
            // A warm run may find the folder of the case before it.
            let _ = fs::remove_dir_all(&path);
            fs::create_dir(&path).map_err(Error::temporary(&path))?;
            paths.push((name, path));
        }
        for (number, &name) in self.collect.iter().enumerate() {
            if let Some(path) = self.in_folder(scratch, name) {
                paths.push((name, path));
                continue;
            }
            let stream = scratch.collected(number)?;
            stream.truncate(0)?;
            paths.push((name, stream.path.clone()));
        }
        let resolve = |word: &OsStr| {
            let named = paths.iter().find(|(name, _)| word == *name);
            named.map_or(word, |(_, path)| path.as_os_str()).to_owned()
        };
        for (name, value) in self.vars {
            invocation = invocation.env(name, resolve(value.as_ref()));
        }
        Ok(invocation.args(self.args.iter().map(|arg| resolve(arg))))
    }

    /// What the run left in each file of `collect`.
    pub(super) fn collected(&self, scratch: &Scratch) -> Result<Vec<Vec<u8>>> {
        let read = |(number, name): (usize, &&str)| match self.in_folder(scratch, name) {
            Some(path) if path.is_file() => fs::read(&path).map_err(Error::temporary(&path)),
            Some(_) => Ok(Vec::new()),
            None => scratch.collected(number)?.read(0, FILE_LIMIT),
        };
        self.collect.iter().enumerate().map(read).collect()
    }

    /// The path of the file called `name`, if it is in one of `folders`.
    fn in_folder(&self, scratch: &Scratch, name: &str) -> Option<PathBuf> {
        (self.folders.iter().enumerate())
            .find_map(|(number, it)| Some(folder(scratch, number).join(name.strip_prefix(it)?)))
    }
}

/// The path of one of [`Feed::folders`], with a separator at its end.
fn folder(scratch: &Scratch, number: usize) -> PathBuf {
    scratch.work().join(format!("folder-{number}")).join("")
}
