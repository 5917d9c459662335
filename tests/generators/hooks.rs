//! The hooks change nothing in a plain run, miss no call, and make every run repeat.

use std::collections::HashSet;

use crate::fixture::*;
use crate::toolchain::available;

#[test]
fn a_plain_run_is_what_the_generator_prints_by_itself_and_its_draws_shrink() {
    for (tool, name) in [("python3", "every_call.py"), ("g++", "every_call.cpp")] {
        if !available(tool) {
            continue;
        }
        let hooked = generator(program(name)).unwrap();
        assert_eq!(hooked.notes(), [""; 0]);
        let plain = inputs(&hooked, 99, None)
            .find(|input| label(input, "draws") == "plain")
            .unwrap();
        let seed = label(&plain, "generator-command")
            .rsplit(' ')
            .next()
            .unwrap();
        assert_eq!(
            by_itself(&program(name), &[seed.parse().unwrap()]),
            [&*plain.bytes]
        );

        // No other seed gives these lines, so they survive only if the draws replay exactly.
        let lines: Vec<_> = text(&plain).lines().collect();
        let kept = [lines[0], lines[lines.len() - 1]];
        let shrunk = shrink(&hooked, plain.clone(), 1, None, |text| {
            kept.iter().all(|line| text.contains(line))
        });
        assert!(
            shrunk.bytes.len() + 10 < plain.bytes.len(),
            "{}",
            text(&shrunk)
        );
        assert_eq!(label(&shrunk, "draws"), "shrunk");
    }
}

#[test]
fn a_generator_that_seeds_from_the_clock_or_the_system_repeats() {
    let python = |name: &str, seeding: &str| {
        let text = format!(
            "import datetime, os, random, time\n{seeding}\nprint(random.randint(1, 10**9))"
        );
        ("python3", written(name, &text))
    };
    let c = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
             int main() { srand(time(0)); printf(\"%d\\n\", rand()); }";
    for (tool, path) in [
        python("unseeded.py", ""),
        python("seconds.py", "random.seed(int(time.time()))"),
        python(
            "micros.py",
            "random.seed(datetime.datetime.now().microsecond)",
        ),
        python("urandom.py", "random.seed(os.urandom(8))"),
        python("system.py", "random = random.SystemRandom()"),
        ("gcc", written("seconds.c", c)),
        ("g++", program("tree.cpp")),
    ] {
        if !available(tool) {
            continue;
        }
        let runs = || {
            let hooked = generator(path.clone()).unwrap();
            assert_eq!(hooked.notes(), [""; 0]);
            let plain = (1..5).map(|seed| hooked.plain(seed, &GO).unwrap().unwrap());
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
