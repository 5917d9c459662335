//! What differs between systems: line ends, paths, `RAND_MAX`, and the shell that reads a report.

use twincheck_testing::{ignore, require};
use twincheck_text::shell::quoted;

use crate::{RIGHT, VALIDATOR, problem, run, with};

const FOLDER: &str = "내 풀이 it's";

/// The problem: how many numbers are there?
const COUNT: &str = r#"#include <stdio.h>
int main(void) { int n; scanf("%d", &n); printf("%d\n", n); }"#;

/// Is wrong only when neighbours above 1 are the same, which chance all but never gives.
const MISCOUNT: &str = r#"#include <cstdio>
int main() {
    int n, a[9], count = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++) count += !(i && a[i] == a[i - 1] && a[i] > 1);
    printf("%d\r\n", count);
}"#;

const C_GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int between(int low, int high) { return low + rand() % (high - low + 1); }
int main(void) {
    srand(time(0));
    int n = between(2, 5);
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d%c", between(1, 30000), i + 1 < n ? ' ' : '\n');
}"#;

const PYTHON_GENERATOR: &str = "import random
n = random.randint(2, 5)
print(n)
print(*(random.randint(1, 30000) for _ in range(n)))
";

/// Finds the bug in a folder with an awkward name, and reruns the command that the report gives.
fn finds_and_shrinks(generator: (&str, &str)) {
    require("g++");
    let files = [("풀이.cpp", MISCOUNT), ("brute.c", COUNT), generator];
    let paths = files.map(|(name, _)| format!("{FOLDER}/{name}"));
    let folder = with(&[0, 1, 2].map(|index| (&*paths[index], files[index].1)));
    let line = format!("stress {} --seed 1 --cases 60 --jobs 1", quoted(&paths[0]));
    let found = folder.run(&line).exits(1);
    let found = found.omits("intercepted").says("steered");
    let again = folder.run(&format!("{} --json", found.command_after("Run it again:")));
    let input = again.notes("still fails").input();
    if found.mentions("ran out of budget") {
        ignore("the bug was found, but programs start too slowly here to finish shrinking in time");
    }
    assert_eq!(input, "2\n2 2\n");
}

#[test]
fn a_rare_bug_is_found_and_shrunk_with_a_generator_in_c() {
    finds_and_shrinks(("gen.c", C_GENERATOR));
}

#[test]
fn a_rare_bug_is_found_and_shrunk_with_a_generator_in_python() {
    finds_and_shrinks(("gen.py", PYTHON_GENERATOR));
}

#[test]
fn line_ends_are_no_difference_even_to_a_strict_validator() {
    let binary = format!("import sys\nsys.stdout.reconfigure(newline='\\n')\n{RIGHT}");
    let folder = problem(&[("sol.py", &binary), ("validator.py", VALIDATOR)]);
    (folder.run("stress sol.py --seed 1 --cases 5 --jobs 1"))
        .exits(0)
        .says("validator.py")
        .omits("bad format");
}

#[test]
fn an_interactive_solution_passes_or_fails_by_its_answers() {
    require("gcc");
    let interactor = r#"#include <stdio.h>
        int main(int count, char **args) {
            int secret, answer;
            fscanf(fopen(args[1], "r"), "%d", &secret);
            printf("%d\n", secret), fflush(stdout);
            return scanf("%d", &answer) != 1 || answer != 2 * secret;
        }"#;
    let solution = r#"#include <stdio.h>
        int main(void) { int n; scanf("%d", &n); printf("%d\n", n + n); }"#;
    let folder = with(&[
        ("gen.c", C_GENERATOR),
        ("interactor.c", interactor),
        ("good.c", solution),
        ("wrong.c", &solution.replace("n + n", "n + 99")),
    ]);
    run(&folder, "stress good.c --interactor interactor.c").exits(0);
    let json = run(&folder, "stress wrong.c --interactor interactor.c --json")
        .exits(1)
        .json();
    assert_eq!(json["verdict"], "wrong-answer");
    let answer = &json["counterexample"]["transcript"][1]["text"];
    assert!(answer.as_str().unwrap().parse::<u32>().unwrap() > 99);
}
