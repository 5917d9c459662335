//! A temporary folder in which whole commands are timed. Needs g++, a JDK and Python.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

pub const TWINCHECK: &str = env!("CARGO_BIN_EXE_twincheck");

pub struct Bench {
    folder: TempDir,
    /// The interpreter itself, and no version manager's shim.
    pub python: String,
}

impl Bench {
    /// The folder starts with a copy of each program in `tests/programs` and `benches/programs`.
    pub fn new() -> Self {
        let mut bench = Bench {
            folder: TempDir::new().expect("a temporary folder"),
            python: String::new(),
        };
        for programs in ["tests/programs", "benches/programs"] {
            let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join(programs);
            for file in programs.read_dir().expect("the programs").flatten() {
                fs::copy(file.path(), bench.folder.path().join(file.file_name())).expect("a copy");
            }
        }
        bench.python = bench.run("python3", "-c 'import sys; print(sys.executable)'", 0);
        bench
    }

    pub fn write(&self, name: &str, text: &str) {
        let file = self.folder.path().join(name);
        fs::create_dir_all(file.with_file_name("")).expect("a folder");
        fs::write(file, text).expect("a file");
    }

    /// Writes `wrong`, which is the program `right` with one part replaced.
    pub fn spoil(&self, right: &str, wrong: &str, (from, to): (&str, &str)) {
        let source = fs::read_to_string(self.folder.path().join(right)).expect("the program");
        assert!(source.contains(from), "{from} is not in {right}");
        self.write(wrong, &source.replace(from, to));
    }

    /// Removes a file or folder of the bench, if it is there.
    pub fn forget(&self, name: &str) {
        let _ = fs::remove_dir_all(self.folder.path().join(name));
    }

    /// What a command prints. Its `arguments` are split as a shell would split them.
    pub fn run(&self, program: &str, arguments: &str, status: i32) -> String {
        let output = Command::new(program)
            .args(shlex::split(arguments).expect("quotes that match"))
            .env("TWINCHECK_CACHE", self.folder.path().join("cache"))
            .current_dir(&self.folder)
            .output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        assert_eq!(output.status.code(), Some(status), "{program}: {output:?}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}
