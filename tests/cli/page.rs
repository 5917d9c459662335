//! `--html`: what a page holds, and how it behaves in a browser.

use serde_json::{Value, json};
#[cfg(target_os = "linux")]
use twincheck_testing::require;

use crate::folder::Folder;

const MARKUP: &str = "</script><img src=x onerror=document.title=1><!--<script>";
const SEA: &str = "7 6 2 3 15 6 9 8 3 1 1 8 14 7 10 1 6 1 13 6 4 3 11 4 16 1 8 7 5 2 12 2";

fn case(labels: &str, input: &str, comparison: &str) -> String {
    let input: String = input.lines().map(|line| format!("| {line}\n")).collect();
    format!("twincheck-case 1\n{labels}\ninput\n{input}{comparison}\nend\n")
}

/// One case of each kind.
fn cases() -> Folder {
    let undo = "problem: 2048\nfault: undo-oldest-first";
    let board = "3\n0 0 0\n0 0 2\n2 4 0";
    let printed = Value::from(format!("1\n2 {MARKUP}\n"));
    let outside = format!(
        "twincheck-case 2\nproblem: sum\nprogram: {MARKUP}\nprinted: {printed}\ninput {}\n{MARKUP}\nend\n",
        MARKUP.len()
    );
    let files = [
        (
            "undo.case",
            case(undo, board, "script\napply up\napply up\nundo"),
        ),
        ("tree.case", case(undo, board, "tree 3")),
        (
            "greedy.case",
            case("problem: cards\nfault: greedy", "1\n4\n1 1 3 2", "answers"),
        ),
        (
            "fish.case",
            case(
                "problem: shark\nfault: turns-clockwise",
                SEA,
                "script\napply swim",
            ),
        ),
        (
            "fixed.case",
            case(
                "problem: 2048\nengine: optimized",
                "1\n2",
                "script\napply up\nundo",
            ),
        ),
        (
            "program.case",
            case("problem: cards\nprogram: a.py", "1\n2\n5 7", "answers"),
        ),
        (
            "library.case",
            case("test: stack", "()", "script\napply push(1)\napply pop"),
        ),
        ("outside.case", outside),
        ("outside.in", MARKUP.to_owned()),
        ("outside.out", "1\n2 3\n".to_owned()),
        ("damaged.case", format!("twincheck-case 1\n{MARKUP}")),
    ];
    let folder = Folder::new();
    for (name, text) in files {
        folder.write(&format!("cases/{name}"), text);
    }
    folder
}

fn data(folder: &Folder) -> Value {
    let page = folder.read("page.html");
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

fn named<'a>(page: &'a Value, name: &str) -> &'a Value {
    let cases = page["cases"].as_array().unwrap();
    let file = format!("cases/{name}");
    cases.iter().find(|case| case["file"] == *file).unwrap()
}

fn first_difference(track: &Value) -> &Value {
    &track["steps"][track["first_difference"].as_u64().unwrap() as usize]
}

#[test]
fn the_flag_changes_nothing_else() {
    let folder = cases();
    for command in [
        "review cases",
        "review cases --json",
        "review",
        "replay cases",
        "replay cases/fixed.case",
        "replay cases/outside.case",
        "explain cards cases/greedy.case --engine in-place",
    ] {
        folder.write("page.html", "an old page");
        let [plain, paged] = ["", "--html page.html"].map(|flag| {
            let ran = folder.run(&format!("{command} {flag}"));
            let notes = ran.stderr.replace("note: the page is in page.html\n", "");
            (ran.status, ran.stdout, notes)
        });
        assert_eq!(plain, paged, "{command}");
        assert!(data(&folder)["cases"].is_array(), "{command}");
    }
}

#[test]
fn a_page_replaces_nothing_but_a_page() {
    let folder = cases();
    let saved = folder.read("cases/undo.case");
    for (file, cause) in [
        ("cases/undo.case", "is not a page"),
        ("cases", "not a regular file"),
        ("missing/page.html", "its folder does not exist"),
    ] {
        let ran = folder.run(&format!("replay --html {file} cases/fixed.case"));
        assert_eq!(ran.exits(2).notes(cause).stdout, "");
    }
    assert_eq!(folder.read("cases/undo.case"), saved);
    for _ in 0..2 {
        folder.run("replay --html page cases/fixed.case").exits(0);
    }
}

#[test]
fn each_kind_of_case_has_its_first_difference() {
    let folder = cases();
    folder.run("review cases --html page.html").exits(1);
    let page = data(&folder);

    let undo = first_difference(&named(&page, "undo.case")["tracks"][0]);
    assert_eq!(undo["label"], "undo");
    assert_eq!(undo["differences"]["cells"], json!([0, 1, 2, 5, 6, 7]));
    assert_eq!(undo["panels"][1]["diagram"]["cells"][7], json!({"tile": 4}));
    let tree = first_difference(&named(&page, "tree.case")["tracks"][0]);
    assert_ne!(tree["differences"]["cells"], json!([]));

    let agreed = &named(&page, "fixed.case")["tracks"][0];
    assert_eq!(agreed["steps"][2]["label"], "undo");
    assert_eq!(agreed["first_difference"], Value::Null);

    let parting = first_difference(&named(&page, "greedy.case")["tracks"][0]);
    assert_eq!(parting["label"], "first takes left / first takes right");
    assert_eq!(
        parting["panels"][1]["diagram"]["cells"][3],
        json!({"card": {"value": 2, "taker": 0}})
    );

    let listings = |name: &str| &named(&page, name)["sections"][1]["listings"];
    assert_eq!(listings("library.case")[0]["marked"], "pop");
    assert_eq!(listings("outside.case")[0]["marked"], "3");
    assert_eq!(listings("program.case")[0]["after"], "7");
}

#[test]
fn an_input_that_nothing_vouches_for_gets_no_verdict() {
    let folder = Folder::new();
    let labels = "problem: sum\nprogram: a.py\nverdict: wrong-answer\norigin: steered";
    folder.write(
        "a.case",
        format!("twincheck-case 2\n{labels}\ninput 1\n7\nend\n"),
    );
    let ran = folder.run("review a.case --html page.html");
    for shown in [ran.stdout, data(&folder).to_string()] {
        assert!(shown.contains("unusual-input") && !shown.contains("wrong-answer"));
    }
}

#[test]
fn a_search_that_panics_is_not_blamed_on_a_step() {
    let folder = Folder::new();
    let games = format!("1\n1000\n{}", ["1"; 1000].join(" "));
    let labels = "problem: cards\nfault: recursion-limit";
    folder.write("a.case", case(labels, &games, "answers"));
    folder.run("replay a.case --html page.html").exits(1);
    let case = data(&folder)["cases"][0].take();
    assert_eq!(case["tracks"][0]["title"], "Best play");
    assert_eq!(
        case["tracks"][0]["notes"][0],
        "Only the first 40 steps are shown."
    );
    assert_eq!(case["sections"][0]["listings"][0]["title"], "What happened");
}

/// The states are found apart from the text of the report, so this holds the two together.
#[test]
fn the_cells_that_are_marked_are_those_that_the_terminal_marks() {
    let folder = cases();
    for name in ["undo", "tree", "fish"] {
        let ran = folder.run(&format!("replay cases/{name}.case --html page.html"));
        let page = data(&folder);
        let differences = &first_difference(&page["cases"][0]["tracks"][0])["differences"];
        let marks = differences["cells"].as_array().unwrap().len();
        assert!(marks > 0);
        assert_eq!(ran.stdout.matches('*').count(), 2 * marks, "{}", ran.stdout);
    }
}

#[test]
fn long_play_is_cut_and_says_so() {
    let folder = Folder::new();
    let games = format!("300\n{}", "4\n1 2 3 4\n".repeat(300));
    folder
        .feed("explain cards --html page.html", games)
        .exits(0);
    let track = data(&folder)["cases"][0]["tracks"][0].take();
    assert_eq!(track["steps"].as_array().unwrap().len(), 1_200);
    assert_eq!(track["notes"][0], "Only the first 1,200 steps are shown.");

    let labels = "problem: 2048\nfault: undo-oldest-first";
    let script = format!(
        "script\n{}apply up\napply up\nundo",
        "apply up\nundo\n".repeat(700)
    );
    folder.write("long.case", case(labels, "3\n0 0 0\n0 0 2\n2 4 0", &script));
    folder.run("replay long.case --html page.html").exits(1);
    let track = data(&folder)["cases"][0]["tracks"][0].take();
    assert_eq!(track["first_number"], 204);
    assert_eq!(track["first_difference"], 1_199);
}

#[cfg(not(target_os = "linux"))]
left_out!("needs Linux": it_works_in_a_browser);

/// The checks are in `page_checks.js`, which loads the page into frames and prints what it finds.
#[cfg(target_os = "linux")]
#[test]
fn it_works_in_a_browser() {
    use std::os::unix::fs::MetadataExt;

    require("chromium");
    let folder = cases();
    for number in 9..500 {
        let labels = format!("test: filler-{number}");
        folder.write(
            &format!("cases/{number}.case"),
            case(&labels, "1", "answers"),
        );
    }
    folder.run("review cases --html page.html").exits(1);
    folder.write("checks.js", include_str!("page_checks.js"));
    folder.write(
        "checks.html",
        r#"<script type="module" src="checks.js"></script>"#,
    );

    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
        --disable-background-networking --disable-component-update --user-data-dir=profile \
        --allow-file-access-from-files --virtual-time-budget=60000 --log-level=3 --dump-dom";
    let mut words: Vec<String> = flags.split_whitespace().map(String::from).collect();
    // Chromium does not start as root with its sandbox on.
    let is_root = folder.path("checks.html").metadata().unwrap().uid() == 0;
    words.extend(is_root.then(|| "--no-sandbox".to_owned()));
    words.push(format!("file://{}", folder.path("checks.html").display()));
    let mut chromium = folder.start("chromium", words);
    let output = chromium.env("HOME", folder.path("tmp")).output().unwrap();
    let dom = String::from_utf8_lossy(&output.stdout);
    let result = dom
        .split_once("<body>")
        .and_then(|(_, body)| body.split_once("</body>"));
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(result.map(|(text, _)| text), Some("passed"), "{stderr}");
}
