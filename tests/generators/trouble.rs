//! Generators that cannot be hooked, and ones that go wrong.

use std::path::PathBuf;

use twincheck::check::problem::Steering;
use twincheck::input::Draws;
use twincheck::input::Input;
use twincheck_testing::{available, require};

use crate::fixture::*;

fn script(name: &str, line: &str) -> PathBuf {
    require("sh");
    let path = written(name, &format!("#!/bin/sh\n{line}\n"));
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    path
}

#[test]
fn what_cannot_be_hooked_gets_more_seeds_and_a_note() {
    let script = script("script", "echo $(($1 % 1000))");
    let clash = "#include <stdio.h>\nint atoi(const char *), div;\n\
                 int main(int n, char **v) { printf(\"%d\\n\", atoi(v[1]) % 1000); }";
    let own = "import sys\nprint(int(sys.argv[1]) % 1000)";
    for (tool, path, why) in [
        ("sh", script, "is not a source file"),
        ("gcc", written("clash.c", clash), "does not compile"),
        ("python3", written("own.py", own), "draws no random numbers"),
    ] {
        if !available(tool) {
            continue;
        }
        let plain = generator(path).unwrap();
        assert!(
            matches!(&plain.notes()[..], [note] if note.contains(why)),
            "{:?}",
            plain.notes()
        );
        let found = find(&plain, |text| text.len() == 4);
        let shrunk = shrink(&plain, found, 1, None, |_| true);
        assert_eq!(
            (shrunk.bytes.len(), run_of(&shrunk).draws),
            (2, Draws::Plain)
        );
    }
}

#[test]
fn an_executable_that_ignores_its_seed_gets_a_note() {
    for (name, line, note) in [
        ("fixed", "echo 1", "one input for several"),
        ("pid", "echo $$", "cannot repeat"),
    ] {
        let notes = generator(script(name, line)).unwrap().notes();
        assert!(notes[1].contains(note), "{notes:?}");
    }
}

#[test]
fn a_plain_run_that_goes_wrong_is_an_error_with_its_name_stderr_and_output() {
    require("python3");
    let message = |name, text| generator(written(name, text)).err().unwrap().to_string();
    let crash = message("crash.py", "print('half an input')\n1 / 0");
    for part in ["crash.py", "seed 1", "ZeroDivisionError", "half an input"] {
        assert!(crash.contains(part), "{crash}");
    }
    assert!(message("silent.py", "").contains("printed nothing"));

    let large = generator(written(
        "large.py",
        "import random\nprint(random.randint(1, 10**9))",
    ))
    .unwrap();
    let validate = |input: &Input| Ok((input.bytes.len() > 5).then(|| "too large".to_owned()));
    let error = (0..9).find_map(|index| {
        large
            .input(1, index, Steering::Full, Some(&validate), &GO)
            .err()
    });
    let error = error.unwrap().to_string();
    assert!(
        error.contains("large.py") && error.contains("too large"),
        "{error}"
    );
}

#[test]
fn what_goes_wrong_only_when_steered_is_skipped() {
    require("python3");
    let lucky = "from random import randint\n\
                 n = randint(1, 10**9)\n\
                 while n == 1: randint(1, 2)\n\
                 while n == 10**9: pass\n\
                 if n != 2: print(n, 1 // (n - 3))";
    let lucky = generator(written("lucky.py", lucky)).unwrap();
    let validate = |input: &Input| Ok(input.bytes.starts_with(b"4 ").then(|| "four".to_owned()));
    let found: Vec<_> = inputs(&lucky, 100, Some(&validate))
        .map(|input| numbers(text(&input))[0])
        .collect();
    assert!(
        found.len() > 40 && found.iter().any(|&n| n < 10),
        "{found:?}"
    );
    assert!(
        found.iter().all(|n| (5..1_000_000_000).contains(n)),
        "{found:?}"
    );
}
