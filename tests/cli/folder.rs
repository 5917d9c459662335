//! Runs the binary in an empty folder.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use twincheck_testing::require_unix;

pub const TWINCHECK: &str = env!("CARGO_BIN_EXE_twincheck");

pub struct Folder(TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Folder(TempDir::new().unwrap());
        fs::create_dir(folder.path("tmp")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        if content.as_ref().starts_with(b"#!") {
            require_unix("a script that runs by itself");
        }
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let command = line
            .split_once(" -- ")
            .and_then(|(_, it)| it.split(' ').next());
        if matches!(command, Some("sh" | "true" | "false" | "cat" | "echo")) {
            require_unix("its shell and commands");
        }
        self.start(TWINCHECK, twincheck_text::shell::split(line).unwrap())
    }

    /// A script for bash, in which `$0` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        self.start("bash", ["-c", script, TWINCHECK].map(String::from).into())
    }

    pub fn start(&self, program: &str, words: Vec<String>) -> Command {
        let mut command = Command::new(program);
        command.args(words).current_dir(self.0.path());
        command
            .envs(["TMPDIR", "TMP"].map(|name| (name, self.path("tmp"))))
            .env(
                "TWINCHECK_CACHE",
                concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
            )
            .env_remove("TWINCHECK_PROBLEMS")
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Starts a run whose stdout and stderr go to the file `log`.
    pub fn background(&self, mut command: Command) -> std::process::Child {
        let log = fs::File::create(self.path("log")).unwrap();
        command
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap()
    }

    #[track_caller]
    pub fn logs(&self, text: &str, times: usize) {
        eventually(text, || self.read("log").matches(text).count() >= times);
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    pub fn feed(&self, line: &str, stdin: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        // It may refuse the input before it has read it all.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
        self.ended(child.wait_with_output().unwrap())
    }

    pub fn ended(&self, output: Output) -> Ran {
        assert_eq!(
            fs::read_dir(self.path("tmp")).unwrap().count(),
            0,
            "a temporary file is left"
        );
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "{text:?} is not in\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn notes(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "{text:?} is not in\n{}",
            self.stderr
        );
        self
    }

    pub fn objects(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The arguments of the command that follows `label` in the output.
    pub fn command_after(&self, label: &str) -> String {
        let line = self
            .stdout
            .lines()
            .find_map(|line| line.strip_prefix(label))
            .unwrap();
        line.trim().strip_prefix("twincheck ").unwrap().to_owned()
    }
}

/// A right program from `tests/programs`, with some parts replaced.
pub fn program(name: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(
        fs::read_to_string(format!("tests/programs/{name}")).unwrap(),
        |source, (right, wrong)| {
            assert_eq!(source.matches(right).count(), 1, "{right}");
            source.replace(right, wrong)
        },
    )
}

#[cfg(unix)]
pub fn interrupt(child: &std::process::Child) {
    signal(child, nix::sys::signal::Signal::SIGINT);
}

#[cfg(not(unix))]
pub fn interrupt(_child: &std::process::Child) {
    unreachable!("a test that interrupts a run has to begin with `require_unix`");
}

#[cfg(unix)]
pub fn signal(child: &std::process::Child, signal: nix::sys::signal::Signal) {
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(child.id() as i32), signal).unwrap();
}

#[track_caller]
pub fn eventually(what: &str, condition: impl Fn() -> bool) {
    let happened = (0..12_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        condition()
    });
    assert!(happened, "gave up waiting until {what}");
}
