//! A folder for a test's sources, and short ways to build and run them.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use twincheck_judge::{End, Error, Feed, Limits, Program, Recipe, Run, Start};
use twincheck_text::printable;

pub const MIB: u64 = 1 << 20;
pub static NEVER: AtomicBool = AtomicBool::new(false);

/// Limits that no test's program reaches by accident.
pub const ROOMY: Limits = Limits {
    cpu: Duration::from_secs(20),
    memory: 512 * MIB,
};

pub const SUM_C: &str = r#"#include <stdio.h>
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }
"#;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        name_keeper();
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn script(&self, name: &str, content: &str) -> PathBuf {
        twincheck_testing::require("sh");
        let path = self.write(name, content);
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        path
    }

    pub fn recipe(&self) -> Recipe {
        cached_in(concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"))
    }

    pub fn try_build(&self, name: &str, source: impl AsRef<[u8]>) -> Result<Program, Error> {
        Program::build(&self.write(name, source), &self.recipe(), &NEVER)
    }

    pub fn build(&self, name: &str, source: impl AsRef<[u8]>) -> Program {
        self.try_build(name, source)
            .unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn entries(&self, name: &str) -> Vec<PathBuf> {
        fs::read_dir(self.path(name))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect()
    }

    /// A command that repeats the calling test in this folder, for a test that needs its own
    /// environment. [`is_repeat`] is true there.
    pub fn repeat_test(&self) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", std::thread::current().name().unwrap()]);
        command
            .env("JUDGE_TEST_REPEAT", "1")
            .current_dir(self.0.path());
        command
    }
}

fn name_keeper() {
    twincheck_judge::use_keeper(env!("CARGO_BIN_EXE_twincheck"));
}

pub fn is_repeat() -> bool {
    name_keeper();
    std::env::var_os("JUDGE_TEST_REPEAT").is_some()
}

pub fn assert_passes(test: &mut Command) {
    let output = test.output().unwrap();
    let report = printable(&output.stdout);
    assert!(report.contains("1 passed"), "{report}");
}

pub fn build(name: &str, source: impl AsRef<[u8]>) -> Program {
    Folder::new().build(name, source)
}

pub fn command(words: &[&str]) -> Result<Program, Error> {
    if matches!(words, ["sh" | "bash", ..]) {
        twincheck_testing::require("sh");
    }
    name_keeper();
    Program::command(&words.iter().map(OsString::from).collect::<Vec<_>>())
}

pub fn run(program: &Program, input: &str, limits: Limits) -> Run {
    program
        .run(
            Feed {
                expected_output: Some(0),
                ..Feed::stdin(input)
            },
            limits,
            Start::Fresh,
            &NEVER,
        )
        .unwrap()
}

/// What the program prints in a run that has to finish.
pub fn answer(program: &Program, input: &str) -> String {
    let run = run(program, input, ROOMY);
    assert_eq!(run.end, End::Finished, "{}", printable(&run.stderr));
    String::from_utf8(run.stdout).unwrap()
}

pub fn crashed(reason: &str) -> End {
    End::Crashed(reason.to_owned())
}

pub fn millis(milliseconds: u64) -> Limits {
    Limits {
        cpu: Duration::from_millis(milliseconds),
        ..ROOMY
    }
}

pub fn mebibytes(count: u64) -> Limits {
    Limits {
        memory: count * MIB,
        ..ROOMY
    }
}

pub fn has_note(program: &Program, words: &str) -> bool {
    program.notes().iter().any(|note| note.contains(words))
}

pub fn eventually(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

pub fn cached_in(folder: impl Into<PathBuf>) -> Recipe {
    Recipe {
        cache: Some(folder.into()),
        ..Default::default()
    }
}
