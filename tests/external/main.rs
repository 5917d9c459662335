//! `stress` and problem folders, through the binary.

#[macro_use]
extern crate twincheck_testing;

mod blame;
mod comparing;
#[cfg(unix)]
mod folders;
mod habits;
mod inputs;
mod interactive;
mod luck;
mod packages;
mod roles;
mod systems;
mod verify;

#[allow(dead_code)]
#[path = "../cli/folder.rs"]
mod folder;

#[cfg(not(unix))]
left_out!("needs Unix, for its links": folders);

use folder::{Folder, Ran};
use twincheck_testing::{main, require};

/// The problem of most tests: the largest of `n` numbers.
const RIGHT: &str = "input()\nprint(max(map(int, input().split())))\n";
/// Overlooks the last number of several.
const WRONG: &str = "input()\na = list(map(int, input().split()))\nprint(max(a[:-1] or a))\n";
const GENERATOR: &str = "import random\nn = random.randint(1, 6)\nprint(n)\nprint(*(random.randint(1, 99) for _ in range(n)))\n";
const VALIDATOR: &str = r"import re, sys
text = sys.stdin.buffer.read().decode('latin-1')
if not re.fullmatch(r'[1-9]\d*\n[1-9]\d?( [1-9]\d?)*\n', text): sys.exit('bad format')
if int(text.split()[0]) != len(text.split()) - 1: sys.exit('wrong count')
";

/// A folder that holds `files`. Every such test needs Python.
fn with(files: &[(&str, &str)]) -> Folder {
    require("python3");
    let folder = Folder::new();
    for (name, content) in files {
        folder.write(name, content);
        #[cfg(unix)]
        if content.starts_with("#!") {
            use std::fs;
            use std::os::unix::fs::PermissionsExt;

            fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
    }
    folder
}

/// As [`with`], over a trusted solution, a generator, and a right and a wrong solution.
fn problem(files: &[(&str, &str)]) -> Folder {
    let right = format!("{RIGHT}# not a copy\n");
    let usual = [
        ("brute.py", RIGHT),
        ("gen.py", GENERATOR),
        ("right.py", &right),
        ("wrong.py", WRONG),
    ];
    with(&[&usual[..], files].concat())
}

/// Runs a short search.
fn run(folder: &Folder, line: &str) -> Ran {
    folder.run(&format!("{line} --seed 1 --cases 30 --jobs 1"))
}

impl Ran {
    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(
            self.mentions(text),
            "{text:?} is not in\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    fn omits(self, text: &str) -> Self {
        assert!(
            !self.mentions(text),
            "{text:?} is in\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    fn mentions(&self, text: &str) -> bool {
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        words(&format!("{}{}", self.stdout, self.stderr)).contains(&words(text))
    }

    /// The counterexample in the JSON of a failure.
    #[track_caller]
    fn input(self) -> String {
        self.exits(1).json()["counterexample"]["input"]
            .as_str()
            .unwrap()
            .to_owned()
    }
}
