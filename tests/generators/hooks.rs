//! The hooks change nothing in a plain run, miss no call, and make every run repeat.

use std::collections::HashSet;

use anyhow::ensure;
use twincheck::input::{Draws, Input};
use twincheck_testing::available;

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
        assert_eq!(ended.err().unwrap().to_string(), "Steered");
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
