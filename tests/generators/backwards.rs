//! A validator as a generator, and as a mender of edited text.

use regex_lite::Regex;
use twincheck::external::generate::Sources;
use twincheck::external::role::Role;
use twincheck::input::{Input, Origin};
use twincheck_testing::require;

use crate::fixture::*;

/// The rules of `validator.cpp`, written again.
fn is_valid(text: &str) -> bool {
    let lines: Vec<_> = text.lines().collect();
    let (n, mut order) = (numbers(lines[0])[0], numbers(lines[1]));
    order.sort();
    let command = Regex::new(r"^(add|-?[1-9]\d{0,2}) (\d\.\d\d?)$").unwrap();
    let is_command = |line: &&str| {
        (command.captures(line))
            .is_some_and(|found| (0.5..=9.5).contains(&found[2].parse::<f64>().unwrap()))
    };
    (1..=50).contains(&n)
        && order.len() as i64 == n
        && order.iter().all(|item| (1..=n).contains(item))
        && (n > 4 || order.iter().copied().eq(1..=n))
        && lines[2].len() as i64 == n
        && lines[2].chars().all(|cell| ".#".contains(cell))
        && lines[3..].iter().all(is_command)
}

#[test]
fn a_validator_makes_repairs_and_shrinks_inputs() {
    twincheck_testing::require_unix("the retries, which fork");
    require("g++");
    let validator = Some(Role::new(program("validator.cpp")));
    let backwards = build(Sources {
        validator,
        ..Sources::default()
    })
    .unwrap();
    let made: Vec<_> = inputs(&backwards, 100, None).collect();
    assert!(made.len() > 75, "{}", made.len());
    for input in &made {
        assert!(is_valid(text(input)), "{}", text(input));
        assert_eq!(
            backwards.repair(&input.bytes, &GO).unwrap().unwrap(),
            *input.bytes
        );
    }
    for part in ["50\n", "4\n", "add", "\n-"] {
        assert!(
            made.iter().any(|input| text(input).contains(part)),
            "{part}"
        );
    }

    let repair = |text: &str| {
        backwards
            .repair(text.as_bytes(), &GO)
            .unwrap()
            .map(|bytes| String::from_utf8(bytes).unwrap())
    };
    assert_eq!(
        repair("2\n7 1 3\n.#.\nadd 12.0 x\n").unwrap(),
        "2\n2 1\n.#\nadd 9.5\n"
    );
    assert_eq!(
        repair("5\n3 3\n.x\n-07").unwrap(),
        "5\n3 3 1 1 1\n.####\n-17 0.5\n"
    );
    assert_eq!(repair("2\n1 1\n..\n"), None);

    let from_a_judge = Input::new(
        *b"6\n6 5 4 3 2 2\n..#.#.\n12 3.25\nadd 7.5\n-804 1.0\n",
        Origin::User,
    );
    let validate = |input: &Input| Ok((!is_valid(str::from_utf8(&input.bytes)?)).then(String::new));
    let shrunk = shrink(&backwards, from_a_judge, 1, Some(&validate), |text| {
        text.contains("-804")
    });
    assert_eq!(text(&shrunk), "1\n1\n#\n-804 0.5\n");
}

#[test]
fn a_number_of_test_cases_stays_modest_and_other_sizes_reach_their_bound() {
    require("g++");
    for (name, most) in [("T", 100), ("t", 100), ("n", 5000)] {
        let source = format!(
            "#include \"testlib.h\"\nint main() {{ registerValidation();\n\
             for (int left = inf.readInt(1, 5000, \"{name}\"); left--;) {{ inf.readEoln(); inf.readInt(1, 9); }} }}"
        );
        let validator = Some(Role::new(written(
            &format!("counted_{name}{most}.cpp"),
            &source,
        )));
        let backwards = build(Sources {
            validator,
            ..Sources::default()
        })
        .unwrap();
        let counts = inputs(&backwards, 100, None).map(|input| numbers(text(&input))[0]);
        assert_eq!(counts.max(), Some(most), "{name}");
    }
}

#[test]
fn a_validator_that_cannot_run_backwards_gets_a_note() {
    let validator = Some(Role::new(written("validator.py", "input()")));
    let none = build(Sources {
        validator,
        ..Sources::default()
    })
    .unwrap();
    assert!(none.is_empty() && none.notes()[0].contains("validator.py"));
    assert_eq!(none.repair(b"1\n", &GO).unwrap(), None);
}
