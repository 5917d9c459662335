//! Generators as students write them: what is found, and how small it gets.

use std::collections::HashSet;
use std::time::Duration;

use twincheck::check::problem::{Offer, Steering};
use twincheck::external::generate::Sources;
use twincheck::external::role::Role;
use twincheck::input::Draws;
use twincheck_testing::require;

use crate::fixture::*;

fn items(text: &str) -> Vec<i64> {
    numbers(text)[1..].to_vec()
}

#[test]
fn steering_finds_equal_values_both_limits_and_the_smallest_case() {
    require("python3");
    let array = generator(program("array.py")).unwrap();
    let has_large_pair = |text: &str| {
        let mut seen = HashSet::new();
        (items(text).iter()).any(|&item| (1000..900_000_000).contains(&item) && !seen.insert(item))
    };
    assert_eq!(minimum(&array, has_large_pair), "2\n1000 1000\n");
    assert_eq!(
        minimum(&array, |text| items(text).contains(&1_000_000_000)),
        "1\n1000000000\n"
    );
    assert!(find(&array, |text| text.starts_with("20000\n")).at_limit);

    let smallest = find(&array, |text| text == "1\n1\n");
    let run = run_of(&smallest);
    assert_eq!(run.draws, Draws::Steered);
    assert!(run.command.as_ref().unwrap().contains("array.py "));
}

#[test]
fn sizes_start_small_and_stay_within_what_the_trusted_solution_finishes() {
    require("python3");
    let array = generator(program("array.py")).unwrap();
    let (mut sizes, mut timeouts) = (Vec::new(), 0);
    for input in inputs(&array, 300, None) {
        let size = items(text(&input)).len();
        let cpu = (size < 22).then(|| Duration::from_micros(1 << size));
        array.timed(&input, cpu);
        timeouts += u32::from(cpu.is_none());
        sizes.push(size);
    }
    assert!(sizes[..15].iter().all(|&size| size < 10), "{sizes:?}");
    assert!(
        timeouts <= 2 && sizes.len() > 150,
        "{timeouts} of {sizes:?}"
    );
    assert!(
        sizes.iter().any(|size| (14..22).contains(size)),
        "{sizes:?}"
    );
    let mut offers =
        (300..400).map(|index| array.input(1, index, Steering::Full, None, &GO).unwrap());
    assert!(offers.any(|offer| matches!(offer, Offer::Skipped(why) if why.contains("too large"))));
}

#[test]
fn a_graph_with_a_rejection_loop_shrinks_to_a_triangle_with_any_number_of_jobs() {
    require("python3");
    let graph = generator(program("graph.py")).unwrap();
    let has_triangle = |text: &str| {
        let edges: Vec<_> = text.lines().skip(1).map(numbers).collect();
        let closes = |a: &[i64], b: &[i64]| a[1] == b[0] && edges.contains(&vec![a[0], b[1]]);
        edges.iter().any(|a| edges.iter().any(|b| closes(a, b)))
    };
    let found = find(&graph, |text| text.len() > 60 && has_triangle(text));
    for jobs in [1, 3] {
        let shrunk = shrink(&graph, found.clone(), jobs, None, has_triangle);
        assert_eq!(text(&shrunk), "3 3\n1 2\n1 3\n2 3\n");
    }
}

#[test]
fn the_bounds_of_a_remainder_are_reached_through_a_helper_in_c() {
    twincheck_testing::require_unix("a RAND_MAX above a million");
    require("gcc");
    let cases = generator(program("cases.c")).unwrap();
    let has = |wanted: i64| move |text: &str| numbers(text).contains(&wanted);
    assert_eq!(minimum(&cases, has(1_000_000)), "1\n1\n1000000\n");
    find(&cases, has(-1_000_000));
    find(&cases, |text| {
        text.lines().any(|line| numbers(line).len() == 500)
    });
}

#[test]
fn a_shuffled_tree_shrinks_to_the_shortest_path_with_a_heavy_edge() {
    require("g++");
    let tree = generator(program("tree.cpp")).unwrap();
    let fails = |text: &str| {
        let edges: Vec<_> = text.lines().skip(1).map(numbers).collect();
        let has_parent = |edge: &[i64]| edges.iter().any(|above| above[1] == edge[0]);
        edges
            .iter()
            .any(|edge| edge[2] == 1_000_000_000 && has_parent(edge))
    };
    assert_eq!(minimum(&tree, fails), "3\n1 2 1\n2 3 1000000000\n");
}

#[test]
fn testlib_is_steered_and_shrunk() {
    require("g++");
    let word = generator(program("word.cpp")).unwrap();
    assert_eq!(minimum(&word, |text| text.contains("zzz")), "3\nzzz\n");
    assert_eq!([plain(&word, 5)], *by_itself(&program("word.cpp"), &[5]));
}

#[test]
fn generators_take_turns_a_single_one_runs_once_and_nothing_comes_twice() {
    require("python3");
    let single = written("single.py", "import sys\nprint('single', len(sys.argv))");
    let die = |name: &str| {
        let text = format!("import random\nprint('{name}', random.randint(1, 3))");
        Role::generator(written(&format!("{name}.py"), &text))
    };
    let mut sources = Sources {
        singles: vec![Role::new(single)],
        ..Sources::default()
    };
    let alone = build(sources.clone()).unwrap();
    assert!(matches!(
        alone.input(1, 1, Steering::Full, None, &GO).unwrap(),
        Offer::Exhausted
    ));

    sources.generators = vec![die("a"), die("b")];
    let all = build(sources).unwrap();
    let mut texts: Vec<_> = inputs(&all, all.essential(), None)
        .map(|input| text(&input).to_owned())
        .collect();
    texts.sort();
    assert_eq!(texts.concat(), "a 1\na 2\na 3\nb 1\nb 2\nb 3\nsingle 1\n");
}

#[test]
fn both_ends_of_every_engine_are_reached_through_any_distribution() {
    require("g++");
    let source = r#"#include <cstdio>
#include <cstdlib>
#include <random>
template <class Engine> void print(Engine &&engine) {
    printf("%.0f ", std::uniform_real_distribution<double>(0, 1e6)(engine));
}
int main(int, char **argv) {
    std::mt19937_64 wide(atoi(argv[1]));
    print(wide), print(std::mt19937(atoi(argv[1]))), print(std::minstd_rand(atoi(argv[1])));
    printf("%d ", int(std::uniform_int_distribution<unsigned long long>()(wide) >> 44));
    printf("%d\n", int(wide() & 3));
}"#;
    let engines = generator(written("engines.cpp", source)).unwrap();
    let made = Vec::from_iter(inputs(&engines, 400, None).map(|input| numbers(text(&input))));
    let ends = [1_000_000, 1_000_000, 1_000_000, (1 << 20) - 1, 3];
    for (place, top) in ends.into_iter().enumerate() {
        for end in [0, top] {
            assert!(made.iter().any(|line| line[place] == end), "{place}: {end}");
        }
    }
}
