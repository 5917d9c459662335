//! What one run is given.

use std::ffi::OsString;

#[derive(Clone, Copy, Debug, Default)]
pub struct Feed<'a> {
    pub stdin: &'a [u8],
    pub args: &'a [OsString],
    /// Files to lay in the folder that the program runs in, by name.
    pub files: &'a [(&'a str, &'a [u8])],
}

impl<'a> Feed<'a> {
    pub fn stdin(stdin: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Feed {
            stdin: stdin.as_ref(),
            ..Feed::default()
        }
    }
}
