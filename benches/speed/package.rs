//! How soon a contest's test of a megabyte becomes a counterexample that can be read.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde_json::Value;
use twincheck_oracle::Rng;
use twincheck_text::join;

use crate::bench::{Bench, TWINCHECK};
use crate::timing::{race, shown, table};

/// The problem is to count the distinct numbers in a list.
const RIGHT: &str = r#"#include <cstdio>
#include <set>
int main() {
    int n, x;
    std::set<int> seen;
    for (scanf("%d", &n); n-- && scanf("%d", &x);) seen.insert(x);
    printf("%zu\n", seen.size());
}
"#;
const VALIDATOR: &str = r#"#include <cstdio>
int main() {
    long long n, x;
    if (scanf("%lld", &n) != 1 || n < 1 || getchar() != '\n') return 43;
    while (n--)
        if (scanf("%lld", &x) != 1 || x < 1 || x > 1e9 || getchar() != (n ? ' ' : '\n')) return 43;
    return getchar() == EOF ? 42 : 43;
}
"#;

pub fn all() {
    let (bench, mut rng) = (Bench::new(), Rng::new(1, 0));
    bench.write("p/problem.yaml", "limits: {time_limit: 2}");
    bench.write("p/input_validators/valid.cpp", VALIDATOR);
    bench.write("p/submissions/accepted/right.cpp", RIGHT);
    // It fails only if both numbers of a rare pair are kept.
    bench.write(
        "wrong.cpp",
        &RIGHT.replace("insert(x)", "insert(x % 99999989)"),
    );
    table(&[
        "Test",
        "Shrunk to",
        "Time",
        "In runs of `solve` on the test",
    ]);
    for count in [25_000, 100_000] {
        let numbers = Vec::from_iter((0..count).map(|_| rng.range(1..=1_000_000_000)));
        let test = format!("{count}\n{}\n", join(&numbers, " "));
        bench.write("p/data/secret/1.in", &test);
        bench.write(
            "p/data/secret/1.ans",
            &BTreeSet::from_iter(numbers).len().to_string(),
        );
        let found = RefCell::new(Value::Null);
        let shrink = || {
            bench.forget(".twincheck");
            let printed = bench.run(TWINCHECK, "check p wrong.cpp --seed 1 --json", 1);
            found.replace(serde_json::from_str(&printed).expect("JSON"));
        };
        let pass = || drop(bench.run(TWINCHECK, "solve p p/data/secret/1.in", 0));
        let [shrink, pass] = race(3, [&shrink, &pass]);
        let size = found.borrow()["counterexample"]["input"]
            .as_str()
            .map_or(0, str::len);
        println!(
            "| {} bytes | {size} bytes | {} | {:.0} |",
            test.len(),
            shown(shrink),
            shrink / pass
        );
    }
}
