//! Generators that rely on luck: no right program is accused, and no counterexample loses the luck.

use super::*;

/// A generator, a brute force that answers any input, and a program that is right only on the inputs
/// that the generator is all but sure to print.
struct SetUp {
    generator: &'static str,
    brute: &'static str,
    program: &'static str,
}

/// The programs get the input's lines as `rows`, and the numbers of the last one as `a`.
const READS: &str = "import sys
from itertools import combinations
words = [line.split() for line in sys.stdin]
rows = [[int(word) for word in line if not word.isalpha()] for line in words]
a = rows[-1]
";
const LIST: &str = "n = randint(3, 8)\nprint(n)\nprint(*(randint(1, 10**9) for _ in range(n)))";
const COMPONENTS: &str = "part = list(range(rows[0][0] + 1))
for u, v in rows[1:]: part = [part[u] if p == part[v] else p for p in part]
print(len(set(part[1:])))";

const DISTINCT: SetUp = SetUp {
    generator: LIST,
    brute: "print(len(set(a)))",
    program: "print(len(a))",
};
const CONNECTED: SetUp = SetUp {
    generator: "n = randint(2, 7)\nprint(n, 100)\nfor _ in range(100): print(randint(1, n), randint(1, n))",
    brute: COMPONENTS,
    program: "print(1)",
};
const CONNECTED_BY_COINS: SetUp = SetUp {
    generator: "print(12)\nfor u in range(1, 13):\n for v in range(1, u):\n  if random() > 0.15: print(u, v)",
    brute: COMPONENTS,
    program: "print(1)",
};
const NOT_IN_LINE: SetUp = SetUp {
    generator: "n = randint(3, 6)\nprint(n)\nfor _ in range(n): print(randint(0, 10**6), randint(0, 10**6))",
    brute: "print(sum((q[0] - p[0]) * (r[1] - p[1]) != (q[1] - p[1]) * (r[0] - p[0]) for p, q, r in combinations(rows[1:], 3)))",
    program: "print(len(list(combinations(rows[1:], 3))))",
};
const DIVISOR: SetUp = SetUp {
    generator: "print(randint(1, 10**9), randint(0, 2 * 10**9) - 10**9)",
    brute: "print(a[0] // a[1] if a[1] else 'undefined')",
    program: "print(a[0] // a[1])",
};
const UNIQUE_ANSWER: SetUp = SetUp {
    generator: LIST,
    brute: "print(a.index(max(a)))",
    program: "print(max(range(len(a)), key=lambda i: (a[i], i)))",
};
const DISTINCT_SUMS: SetUp = SetUp {
    generator: LIST,
    brute: "print(len({x + y for x, y in combinations(a, 2)}))",
    program: "print(len(a) * (len(a) - 1) // 2)",
};
const DISTINCT_NAMES: SetUp = SetUp {
    generator: "for _ in range(randint(2, 5)): print(''.join(choices('abcdefghijklmnopqrstuvwxyz', k=9)))",
    brute: "print(len({line[0] for line in words}))",
    program: "print(len(words))",
};
const BOTH_BITS: SetUp = SetUp {
    generator: "print(*(randint(0, 1) for _ in range(40)))",
    brute: "print(*(a.index(bit) if bit in a else -1 for bit in (0, 1)))",
    program: "print(a.index(0), a.index(1))",
};
const PROPER_RANGE: SetUp = SetUp {
    generator: "print(*sorted(randint(1, 10**12) for _ in range(2)))",
    brute: "print(max(a[1] - a[0] - 1, 0))",
    program: "print(a[1] - a[0] - 1)",
};

fn set_up(
    SetUp {
        generator, brute, ..
    }: &SetUp,
    program: &str,
) -> Folder {
    with(&[
        ("gen.py", &format!("from random import *\n{generator}\n")),
        ("brute.py", &format!("{READS}{brute}\n")),
        ("sol.py", &format!("{READS}{program}\n")),
    ])
}

fn stress(folder: &Folder, flags: &str) -> Ran {
    folder.run(&format!("stress sol.py --seed 1 --cases 150 {flags}"))
}

#[test]
fn no_right_program_is_accused_and_what_is_unusual_is_named() {
    for (lucky, unusual) in [
        (DISTINCT, "of line 2 are equal"),
        (CONNECTED, "of its random choices"),
        (CONNECTED_BY_COINS, "of its random choices"),
        (NOT_IN_LINE, "lines"),
        (DIVISOR, "value 2 of line 1 is exactly 0"),
        (UNIQUE_ANSWER, "of line 2 are equal"),
        (DISTINCT_SUMS, "of line 2 are"),
        (DISTINCT_NAMES, "lines 1 and 2 are equal"),
        (BOTH_BITS, "40 of its random choices all come out the same"),
        (PROPER_RANGE, "values 1 and 2 of line 1 are equal"),
    ] {
        stress(&set_up(&lucky, lucky.program), "")
            .exits(1)
            .says("the programs differ on an unusual input")
            .says("Origin: steered")
            .says(unusual)
            .omits("wrong answer")
            .omits("runtime error");
    }
}

#[test]
fn a_plain_failure_shrinks_without_a_new_coincidence() {
    let smallest = |lucky: &SetUp| {
        let report = stress(&set_up(lucky, "print(-7)"), "--json")
            .exits(1)
            .json();
        assert_eq!(report["counterexample"]["origin"], "plain", "{report}");
        assert_eq!(report["warnings"].as_array().unwrap().len(), 0, "{report}");
        report["counterexample"].clone()
    };
    assert_eq!(smallest(&DISTINCT)["input"], "3\n1 2 3\n");
    assert_eq!(smallest(&PROPER_RANGE)["input"], "1 2\n");
    // Each answer shows that the luck has held.
    for (lucky, answer) in [
        (CONNECTED, "1\n"),
        (CONNECTED_BY_COINS, "1\n"),
        (NOT_IN_LINE, "1\n"),
        (DISTINCT_NAMES, "2\n"),
    ] {
        assert_eq!(smallest(&lucky)["expected"], answer);
    }
}

#[test]
fn equal_values_are_no_coincidence_where_plain_runs_have_them() {
    let often = SetUp {
        generator: "n = randint(1, 30)\nprint(n)\nprint(*(randint(1, 100) for _ in range(n)))",
        ..DISTINCT
    };
    let ran = stress(&set_up(&often, DISTINCT.program), "").exits(1);
    ran.says("wrong answer")
        .says("2 1 1 Expected")
        .says("Origin: plain")
        .omits("Warning");
}

#[test]
fn a_solid_failure_wins_over_a_steered_one() {
    let folder = set_up(&DISTINCT, "print(len(a) + (len(a) == 7 and a[0] > 10**8))");
    let report = stress(&folder, "--json").exits(1).json();
    assert_eq!(report["counterexample"]["origin"], "plain");
    assert_eq!(
        (
            &report["counterexample"]["expected"],
            &report["counterexample"]["actual"]
        ),
        (&"7\n".into(), &"8\n".into())
    );
}

#[test]
fn a_saved_case_keeps_its_origin_and_plain_leaves_a_steered_one_out() {
    let folder = set_up(&DISTINCT, DISTINCT.program);
    stress(&folder, "").exits(1).says("--cases 150 --plain");
    folder.run("review").says("unusual-input");
    let again = folder.run("stress sol.py --last --json").exits(1).json();
    assert_eq!(again["counterexample"]["origin"], "steered");
    assert!(
        again["counterexample"]["unusual"]
            .as_str()
            .unwrap()
            .ends_with("are equal")
    );
    stress(&folder, "--plain")
        .exits(0)
        .says("it is steered")
        .omits("steered from");

    folder.write("valid.py", "pass");
    stress(&folder, "--validator valid.py")
        .exits(1)
        .says("wrong answer")
        .says("Origin: validated")
        .omits("Warning");
}
