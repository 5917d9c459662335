//! Programs that misbehave get their verdict, shrunk, and leave nothing behind.

use twincheck_testing::require;

use crate::folder::{Folder, Ran};

fn check(script: &str, flags: &str) -> Ran {
    let folder = Folder::new();
    folder.write("a.sh", script);
    folder
        .run(&format!(
            "check 2048 --seed 1 --time-limit 0.2 {flags} -- sh a.sh"
        ))
        .exits(1)
}

#[test]
fn each_limit_has_its_verdict_on_the_smallest_input() {
    let scripts = [
        ("while :; do :; done", "time-limit"),
        ("sleep 100", "time-limit"),
        ("yes", "output-limit"),
        ("kill -SEGV $$", "runtime-error"),
    ];
    for (script, verdict) in scripts {
        let object = check(script, "--json").json();
        assert_eq!(object["verdict"], verdict, "{script}");
        // A time limit gets only a couple of tries, which may leave the one tile as it is.
        let smallest = if verdict == "time-limit" {
            "1\n"
        } else {
            "1\n2\n"
        };
        let input = object["counterexample"]["input"].as_str().unwrap();
        assert!(input.starts_with(smallest), "{script}: {input}");
    }
}

#[test]
fn runaway_memory_is_stopped_at_the_given_limit() {
    require("python3");
    let folder = Folder::new();
    folder.write(
        "a.py",
        "kept = []\nwhile True:\n    kept.append(b'x' * 1000000)\n",
    );
    folder
        .run("check 2048 a.py --memory-limit 64")
        .exits(1)
        .prints("memory limit")
        .prints("more than 64 MB");
}

#[test]
fn escapes_and_binary_data_are_shown_as_text() {
    let ran = check(
        r"printf '\033[2J\377\000'; printf 'last\033]0;x\007 words' >&2; exit 1",
        "",
    );
    let ran = ran
        .prints(r"\x1b[2J\xff\x00")
        .prints(r"last\x1b]0;x\x07 words");
    assert!(!ran.stdout.contains(['\x1b', '\x07', '\0']));
}

#[cfg(not(unix))]
left_out!("needs Unix, for its signals": ctrl_c_leaves_no_process_and_no_file);

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_process_and_no_file() {
    use nix::{sys::signal::kill, unistd::Pid};

    use crate::folder::{eventually, interrupt};

    let folder = Folder::new();
    folder.write(
        "a.sh",
        "sleep 100 & echo $$ $! > draft; mv draft pids; while :; do :; done",
    );
    let child = folder
        .command("check 2048 --seed 77 --jobs 1 --time-limit 100 -- sh a.sh")
        .spawn()
        .unwrap();
    eventually("it starts", || folder.path("pids").exists());
    interrupt(&child);
    folder
        .ended(child.wait_with_output().unwrap())
        .exits(130)
        .notes("with --seed 77");
    for pid in folder.read("pids").split_whitespace() {
        assert!(
            kill(Pid::from_raw(pid.parse().unwrap()), None).is_err(),
            "process {pid} is left"
        );
    }
}
