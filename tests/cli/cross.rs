//! `cross` and `replay`.

use serde_json::json;

use crate::folder::Folder;

#[test]
fn a_pass_prints_one_object_for_each_problem() {
    let objects = Folder::new()
        .run("cross --cases 300 --seed 7 --json")
        .exits(0)
        .objects();
    assert_eq!(objects.len(), 4);
    for object in objects {
        assert!(object["problem"].is_string() && object["seconds"].is_f64());
        let fields =
            ["verdict", "seed", "cases", "counterexample"].map(|field| object.get(field).cloned());
        assert_eq!(
            fields,
            [json!("pass"), json!(7), json!(300), json!(null)].map(Some)
        );
    }
}

#[test]
fn a_time_limit_ends_a_run() {
    assert!(
        Folder::new()
            .run("cross shark --time 0.1 --json")
            .exits(0)
            .json()["cases"]
            .as_u64()
            > Some(0)
    );
}

#[test]
fn shards_add_up_to_the_whole() {
    let compared = |shard: &str| {
        let object = Folder::new()
            .run(&format!(
                "cross shark --seed 1 --cases 10001 --json {shard}"
            ))
            .json();
        ["answers", "scripts", "trees"].map(|kind| object["compared"][kind].as_u64().unwrap())
    };
    let shards = [1, 2, 3].map(|shard| compared(&format!("--shard {shard}/3")));
    assert_eq!(
        [0, 1, 2].map(|kind| shards.iter().map(|shard| shard[kind]).sum::<u64>()),
        compared("")
    );
}

#[test]
fn a_counterexample_holds_a_valid_input_and_its_answer() {
    let folder = Folder::new();
    let object = folder
        .run("cross cards --fault greedy --seed 1 --json")
        .exits(1)
        .json();
    let found = &object["counterexample"];
    assert_eq!(object["verdict"], "diverged");
    assert_eq!(
        found["expected"],
        folder
            .feed("solve cards", found["input"].as_str().unwrap())
            .stdout
    );
    assert_ne!(found["expected"], found["actual"]);
    assert_eq!(
        found["expected"],
        folder.run(&format!("solve cards {}", found["file"])).stdout
    );
}

#[test]
fn the_printed_commands_find_and_show_the_same_case() {
    for hunt in [
        "cross --fault greedy",
        "cross shark --fault count-not-restored --shard 2/3",
    ] {
        let folder = Folder::new();
        let first = folder.run(hunt).exits(1);
        assert_eq!(
            folder
                .run(&first.command_after("Find it again:"))
                .exits(1)
                .stdout,
            first.stdout
        );
        let input = first.stdout.split("\n\n").nth(1).unwrap();
        folder
            .run(&first.command_after("See it again:"))
            .exits(1)
            .prints(input);
    }
}

#[test]
fn replay_marks_the_cells_that_differ() {
    let folder = Folder::new();
    let case = "twincheck-case 1\nproblem: 2048\nfault: merges-twice\ninput\n| 3\n| 2 2 4\n| 0 0 0\n| 0 0 0\nscript\napply left\nend\n";
    folder.write("a.case", case);
    folder
        .run("replay a.case")
        .exits(1)
        .prints("steps: apply left")
        .prints("4*  4*")
        .prints("8*  .*");
    folder.write(
        "a.case",
        case.replace("fault: merges-twice", "engine: portable")
            .replace('\n', "\r\n"),
    );
    folder
        .run("replay a.case")
        .exits(0)
        .prints("both sides agree");

    let damaged = [
        ("case 1", "case 3", "format versions 1 to 2"),
        ("problem: 2048\n", "", "problem: NAME"),
        ("2048", "chess", "no problem \"chess\""),
        ("merges-twice", "merges", "no fault"),
        ("2 2 4", "2 2 5", "a tile is 5"),
        ("apply left", "apply sideways", "line 10"),
        ("script\napply left", "tree 99", "would not end"),
        ("end\n", "", "\"end\""),
    ];
    for (right, wrong, message) in damaged {
        folder.write("a.case", case.replace(right, wrong));
        folder
            .run("replay a.case")
            .exits(2)
            .notes("a.case")
            .notes(message);
    }
}

#[test]
fn a_case_that_cannot_be_saved_is_still_shown() {
    let folder = Folder::new();
    folder.write(".twincheck", "in the way");
    folder
        .run("cross cards --fault greedy")
        .exits(1)
        .prints("reference:")
        .notes("twincheck-case 1");
}

#[test]
fn ctrl_c_prints_the_seed_and_how_far_it_got() {
    twincheck_testing::require_unix("its signals");
    use std::io::Read;
    let folder = Folder::new();
    // The note about a shard without a seed shows that the run has begun.
    let mut child = folder
        .command("cross shark --time 600 --shard 1/1")
        .spawn()
        .unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    crate::folder::interrupt(&child);
    folder
        .ended(child.wait_with_output().unwrap())
        .exits(130)
        .notes("shark: interrupted after")
        .notes("with --seed");
}
