//! The hooks change nothing in a plain run, miss no call, and make every run repeat.

use std::collections::HashSet;

use anyhow::ensure;
use twincheck::input::plan::{DrawMode, DrawPlan};
use twincheck::input::{Draws, Input};
use twincheck_testing::{available, require};

use crate::fixture::*;

#[test]
fn a_plain_run_is_what_the_generator_prints_by_itself_and_its_draws_replay() {
    for (tool, name) in [("python3", "every_call.py"), ("g++", "every_call.cpp")] {
        if !available(tool) {
            continue;
        }
        let hooked = generator(program(name)).unwrap();
        assert_eq!(hooked.notes(), [""; 0]);
        let plain = inputs(&hooked, 99, None)
            .find(|input| run_of(input).draws == Draws::Plain)
            .unwrap();
        let seed = run_of(&plain)
            .command
            .as_ref()
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap();
        assert_eq!(
            by_itself(&program(name), &[seed.parse().unwrap()]),
            [&*plain.bytes]
        );

        // No other seed gives these lines, so they come again only if the draws replay exactly.
        let lines: Vec<_> = text(&plain).lines().collect();
        let kept = [lines[0], lines[lines.len() - 1]];
        let fails = |input: &Input| {
            let is_near = kept.iter().all(|line| text(input).contains(line));
            ensure!(
                !is_near || input.bytes == plain.bytes,
                "{:?}",
                run_of(input).draws
            );
            Ok(is_near)
        };
        let ended = hooked.shrink_draws(plain.clone(), &terms(1, &fails), None);
        assert_eq!(ended.err().unwrap().to_string(), "Ordinary");
    }
}

#[test]
fn a_generator_that_seeds_from_the_clock_or_the_system_repeats() {
    let sources = "import os, random
others = [random.Random(), random.SystemRandom(), random.Random(os.urandom(8))]
print([source.random() for source in [random, *others]])";
    let seconds = "import random, time\nrandom.seed(int(time.time()))\nprint(random.random())";
    let micros = "import datetime, random
random.seed(datetime.datetime.now().microsecond)
print(random.random())";
    let c = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
             int main() { srand(time(0)); printf(\"%d\\n\", rand()); }";
    for (tool, path) in [
        ("python3", written("sources.py", sources)),
        ("python3", written("seconds.py", seconds)),
        ("python3", written("micros.py", micros)),
        ("gcc", written("seconds.c", c)),
        ("g++", program("tree.cpp")),
    ] {
        if !available(tool) {
            continue;
        }
        let hooked = generator(path.clone()).unwrap();
        assert_eq!(hooked.notes(), [""; 0]);
        let runs = || {
            let plain = (1..5).map(|seed| plain(&hooked, seed));
            plain
                .chain(inputs(&hooked, 6, None).map(|input| input.bytes.to_vec()))
                .collect::<Vec<_>>()
        };
        let first = runs();
        assert_eq!(first, runs(), "{path:?}");
        assert_eq!(
            first[..4].iter().collect::<HashSet<_>>().len(),
            4,
            "{path:?}"
        );
    }
}

#[test]
fn a_steered_run_replays_however_the_library_builds_one_call_from_another() {
    require("python3");
    // From Python 3.14 on, `randint` does not go through `randrange`. The hooks are installed
    // before the generator starts, so this reaches for the library's function underneath them.
    let source = "import random
as_in_3_14 = lambda self, a, b: a + self._randbelow(b - a + 1)
for cell in random.Random.randint.__closure__ or []:
    if callable(cell.cell_contents) and cell.cell_contents.__name__ == 'randint':
        cell.cell_contents = as_in_3_14
if random.Random.randint.__module__ == 'random':
    random.randint = as_in_3_14.__get__(random._inst)
print([random.randint(-1000, 1000) for _ in range(9)], random.randint(a=500, b=600))";
    for path in [written("newer.py", source), program("every_call.py")] {
        let hooked = generator(path).unwrap();
        let record = |plan| {
            let output = hooked.all()[0].attempt(&plan, b"", true, &GO);
            let output = output.unwrap().unwrap();
            (output.bytes, output.log.unwrap().draws)
        };
        for seed in 0..5 {
            let (_, draws) = record(DrawPlan::steered(DrawMode::Mixed, seed, 9, 1000));
            let values = Vec::from_iter(draws.iter().map(|draw| draw.value));
            assert_eq!(record(DrawPlan::replay(seed, &values)).1, draws);
        }
    }
}

/// Remainders that group otherwise than they seem to, or whose divisor must be evaluated once.
const REMAINDERS: &str = r#"#include <stdio.h>
#include <stdlib.h>
#define SUM 9 + 1
#define NESTED SUM
#define SHIFT 1 << 4
#define BILLION (int)1e9
#define STEP calls++
#define BELOW(n) rand() % n
int calls = 5;
int next(void) { return ++calls; }
int main(int count, char **words) {
    srand(atoi(words[1]));
    int n = 7;
    printf("%d\n", rand() % SUM);
    printf("%d\n", rand() % NESTED);
    printf("%d\n", rand() % SHIFT);
    printf("%d\n", BELOW(n + 100));
    printf("%d\n", rand() % BILLION);
    printf("%d\n", rand() % STEP);
    printf("%d\n", rand() % next());
    printf("%d\n", BELOW((n--)));
    printf("%d %d\n", calls, n);
    LAST
}"#;

#[test]
fn a_remainder_keeps_its_meaning_whatever_macros_surround_it() {
    let doubled = r#"printf("%u\n", 2u * BELOW(10));"#;
    for (tool, name, last) in [("gcc", "macros.c", doubled), ("g++", "macros.cpp", "")] {
        require(tool);
        let path = written(name, &REMAINDERS.replace("LAST", last));
        let hooked = generator(path.clone()).unwrap();
        assert_eq!(hooked.notes(), [""; 0]);
        let seeds = Vec::from_iter(1..30);
        let printed = Vec::from_iter(seeds.iter().map(|&seed| plain(&hooked, seed)));
        assert_eq!(printed, by_itself(&path, &seeds));

        let made = Vec::from_iter(inputs(&hooked, 99, None).map(|input| numbers(text(&input))));
        for line in &made {
            assert!(line[0] > 0 && line[1] > 0 && line[3] >= 100, "{line:?}");
            assert_eq!((line[2], line[8], line[9]), (0, 7, 6));
            assert!(line.get(10).is_none_or(|&last| last < 10), "{line:?}");
        }
        assert!(made.iter().any(|line| line[4] == 999_999_999), "{name}");
    }
}

#[test]
fn only_the_library_s_clock_is_replaced() {
    require("g++");
    let source = r#"#include <cstdio>
#include <cstdlib>
#include <ctime>
struct Trip { int time(int leg) { return leg + 5; } int first() { return time(0); } };
int main() { srand(std::time({})); printf("%d %d\n", Trip().first(), rand()); }"#;
    let hooked = generator(written("own_time.cpp", source)).unwrap();
    assert_eq!(hooked.notes(), [""; 0]);
    assert!(plain(&hooked, 1).starts_with(b"5 "));
    assert_ne!(plain(&hooked, 1), plain(&hooked, 2));
}

#[test]
fn a_generator_that_the_hooks_would_change_runs_without_them() {
    require("gcc");
    let source = r#"#include <stdio.h>
#include <stdlib.h>
#define SHOW(value) printf("%s = %d\n", #value, value)
int main(int count, char **words) { srand(atoi(words[1])); SHOW(rand() % 1000); }"#;
    let path = written("shows_itself.c", source);
    let unhooked = generator(path.clone()).unwrap();
    assert!(unhooked.notes()[0].contains("prints something else"));
    assert_eq!([plain(&unhooked, 7)], *by_itself(&path, &[7]));
}
