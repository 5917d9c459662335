//! The command that a report gives for a plain run works when it is pasted into a shell.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use twincheck_testing::require;

const PYTHON: &str = "import random\nprint(random.randint(1, 9))";
const C: &str = "#include <stdio.h>\n#include <stdlib.h>\n\
                 int main() { printf(\"%d\\n\", 1 + rand() % 9); }";

#[test]
fn the_command_works_for_any_name_and_overwrites_nothing() {
    for tool in ["python3", "gcc", "bash"] {
        require(tool);
    }
    let mut names: Vec<(&[u8], &str)> = vec![
        (b"-gen.py", PYTHON),
        (b"it's $HOME\n.py", PYTHON),
        (b"-o.c", C),
    ];
    // Other systems refuse a file name that is not UTF-8.
    if cfg!(target_os = "linux") {
        names.push((b"gen\xff.py", PYTHON));
    }
    for (name, source) in names {
        let folder = tempfile::tempdir().unwrap();
        let (name, path) = (OsStr::from_bytes(name), folder.path());
        fs::write(path.join(name), source).unwrap();
        fs::write(path.join("brute.py"), "print(input())").unwrap();
        fs::write(path.join("sol.py"), "print(0)").unwrap();
        fs::write(path.join("gen"), "the user's own").unwrap();
        let mut flag = OsString::from("--gen=");
        flag.push(name);
        let report = Command::new(env!("CARGO_BIN_EXE_twincheck"))
            .args(["stress", "sol.py", "--seed", "1", "--cases", "5"])
            .arg(flag)
            .env("TWINCHECK_CACHE", path.join("cache"))
            .current_dir(path)
            .output()
            .unwrap();
        assert_eq!(report.status.code(), Some(1), "{report:?}");

        let saved = fs::read_dir(path.join(".twincheck/stress")).unwrap();
        let saved = saved.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
        let saved: String = saved.collect();
        let label = |line: &str| Some(line.split_once("generator-command: ")?.1.to_owned());
        let command = saved.lines().find_map(label).expect(&saved);
        let run = Command::new("bash")
            .args(["-c", &command])
            .current_dir(path)
            .output()
            .unwrap();
        assert!(matches!(run.stdout[..], [b'1'..=b'9', b'\n']), "{run:?}");
        assert_eq!(fs::read(path.join("gen")).unwrap(), b"the user's own");
    }
}
