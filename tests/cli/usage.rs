//! Help, mistakes, `list`, and pipes.

use crate::folder::Folder;

#[test]
fn every_command_has_an_example() {
    for command in [
        "",
        "check",
        "explain",
        "solve",
        "gen",
        "cross",
        "replay",
        "review",
        "stress",
        "list",
        "completions",
    ] {
        Folder::new()
            .run(&format!("{command} --help"))
            .exits(0)
            .prints("Example");
    }
}

#[test]
fn mistakes_exit_2_and_say_what_would_do() {
    let mistakes = [
        ("solve shrak", "a similar value exists: 'shark'"),
        (
            "cross 2048 --fault merge-twice",
            "nearest names are merges-twice",
        ),
        ("cross --fault nothing-like-it", "no fault"),
        ("cross --shard 0/4", "from 1 to N"),
        ("cross --shard 5/4", "from 1 to N"),
        ("cross --cases 2 --shard 3/4", "is empty"),
        ("cross --cases 0", "--cases"),
        ("cross --time nan", "seconds above 0"),
        ("cross --time 1e300", "seconds above 0"),
        ("cross --jobs 0", "--jobs"),
        ("check 2048", "SOURCE"),
        ("stress", "SOURCE"),
        ("check 2048 --float 1e-6 -- true", "integers"),
        ("stress a.py --float nan", "such as 1e-6"),
        ("check 2048 --last -- true", "no earlier failure"),
        ("review nowhere", "nowhere: there is no such file"),
        ("check 2048 a.cpp -- ./a.out", "cannot be used with"),
    ];
    for (line, message) in mistakes {
        Folder::new().run(line).exits(2).notes(message);
    }
}

#[test]
fn list_names_every_problem_and_fault() {
    let objects = Folder::new().run("list --json").exits(0).objects();
    let problems: Vec<_> = objects
        .iter()
        .map(|object| object["problem"].as_str().unwrap())
        .collect();
    assert_eq!(problems, ["shark", "cards", "2048", "2048-hard"]);
    let text = Folder::new().run("list").exits(0).stdout;
    for fault in objects
        .iter()
        .flat_map(|object| object["faults"].as_array().unwrap())
    {
        assert!(text.contains(fault.as_str().unwrap()));
    }
}

#[test]
fn completions_know_the_problems() {
    for shell in ["bash", "zsh"] {
        Folder::new()
            .run(&format!("completions {shell}"))
            .exits(0)
            .prints("2048-hard");
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_keeps_the_verdict() {
    let lines = [
        ("gen 2048 --seed 1 --count 999999999", 0),
        ("list", 0),
        ("completions fish", 0),
        ("cross cards --fault greedy", 1),
    ];
    for (line, status) in lines {
        let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
        drop(reader);
        let ran = folder.ended(folder.command(line).stdout(writer).output().unwrap());
        assert_eq!(ran.exits(status).stderr, "");
    }
}
