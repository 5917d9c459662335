//! The files that a build depends on, and whether they are still as they were.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::cache::{Key, stamp};

/// A file that a compiler read, or would have read had it been there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dependency {
    pub path: OsString,
    /// Whether it is the user's own. Those are compared by their content, and the toolchain's many
    /// files by their times.
    pub own: bool,
    /// `None` if there was no such file.
    pub state: Option<String>,
}

impl Dependency {
    pub fn new(path: &Path, own: bool) -> Self {
        let content = || Some(Key::new().with(fs::read(path).ok()?).name());
        Self {
            path: path.into(),
            own,
            state: stamp(path).and_then(|stamp| if own { content() } else { Some(stamp) }),
        }
    }

    pub fn is_current(&self) -> bool {
        Self::new(self.path.as_ref(), self.own).state == self.state
    }

    /// Whether it was written since `start`, so that a compiler may have read something else.
    pub fn changed_since(&self, start: SystemTime) -> bool {
        let modified = fs::metadata(&self.path).and_then(|metadata| metadata.modified());
        modified.is_ok_and(|time| (start..=SystemTime::now()).contains(&time))
    }
}

/// The files that the first rule of a makefile depends on, as compilers write them.
pub fn prerequisites(makefile: &str) -> Vec<String> {
    let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = joined.lines().next().unwrap_or_default();
    let (_, list) = rule.split_once(": ").unwrap_or_default();
    let list = list
        .replace("\\ ", "\0")
        .replace("\\#", "#")
        .replace("$$", "$");
    let words = list.split_ascii_whitespace();
    words.map(|word| word.replace('\0', " ")).collect()
}
