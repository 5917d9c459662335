//! The input, arguments and files of one run.

use std::ffi::{OsStr, OsString};

use crate::error::Result;
use crate::job::{FILE_LIMIT, Scratch};
use crate::os::Invocation;

/// What one run is given.
///
/// An argument or a variable's value that equals the name of one of `files` or `collect` is replaced
/// by that file's absolute path. There is no other way for the program to find them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Feed<'a> {
    pub stdin: &'a [u8],
    pub args: &'a [OsString],
    /// Variables to add to its environment.
    pub vars: &'a [(&'a str, &'a str)],
    /// Files for it to read, by name.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Up to four files for it to write, by name. They start empty, and come back in
    /// [`Run::collected`](crate::Run::collected).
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
        for (number, &name) in self.collect.iter().enumerate() {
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
        let read = |number| scratch.collected(number)?.read(0, FILE_LIMIT);
        (0..self.collect.len()).map(read).collect()
    }
}
