//! A loop that rejects steered draws soon gets wider ones, at any size.

use twincheck::input::Draws;
use twincheck_testing::require;

use crate::fixture::*;

/// Each prints how many draws it made, and then `n` items. `r(l, h)` draws a number.
const PYTHON: [(&str, &str); 6] = [
    (
        "few_distinct",
        "n, a = r(1, 10), set()\nwhile len(a) < n: a.add(r(1, 20))",
    ),
    (
        "many_distinct",
        "n, a = r(1, 3000), set()\nwhile len(a) < n: a.add(r(1, 6000))",
    ),
    (
        "two_loops",
        "n, a = r(1, 2000), []
while len(a) < n:
    x, y = r(1, 10**9), r(1, 10**9)
    if x + y <= 10**9: a.append(x)
while r(-5, 5) == 0 or r(1, 100) % 2: pass",
    ),
    (
        "bounded_product",
        "while True:
    n, m = r(1, 1000), r(1, 1000)
    if n * m <= 3000: break
a = [r(0, 9) for _ in range(n * m)]",
    ),
    (
        "only_when_long",
        "n, a = r(1, 200), []
while len(a) < n:
    x = r(1, 20)
    if a.count(x) < 15: a.append(x)",
    ),
    (
        "fixed_size",
        "a = set()\nwhile len(a) < 2000: a.add(r(1, 10**6))",
    ),
];

const C: &str = r#"#include <stdio.h>
#include <stdlib.h>
char edge[99][99];
int main(int count, char **words) {
    srand(atoi(words[1]));
    int n = 1 + rand() % 2000, draws = 0, from[2000];
    for (int made = 0; made < n; draws += 2) {
        int a = rand() % 99, b = rand() % 99;
        if (a != b && !edge[a][b]++) from[made++] = a;
    }
    printf("%d", draws);
    while (n--) printf(" %d", from[n]);
}"#;

fn assert_few_draws(name: &str, source: &str) {
    let looping = generator(written(name, source)).unwrap();
    let mut at_limit = 0;
    for input in inputs(&looping, looping.essential(), None) {
        let made = numbers(text(&input));
        let (draws, items) = (made[0], made.len() as i64 - 1);
        if run_of(&input).draws == Draws::Steered {
            assert!(draws < 600 + 12 * items, "{name}: {draws} for {items}");
        }
        at_limit += u32::from(input.at_limit);
    }
    // A run that was given up prints nothing, so it would otherwise go unnoticed.
    let has_sizes = !looping.all()[0].survey.sizes.is_empty();
    assert!(at_limit >= 6 || !has_sizes, "{name}: {at_limit}");
}

#[test]
fn a_loop_in_python_makes_few_more_draws_than_it_keeps() {
    require("python3");
    for (name, body) in PYTHON {
        let source = format!(
            "import random\ndraws = 0\ndef r(l, h):\n    global draws\n    draws += 1\n    \
             return random.randint(l, h)\n{body}\nprint(draws, *a)"
        );
        assert_few_draws(&format!("{name}.py"), &source);
    }
}

#[test]
fn a_loop_in_c_makes_few_more_draws_than_it_keeps() {
    require("gcc");
    assert_few_draws("edges.c", C);
}

#[test]
fn a_long_list_that_rejects_nothing_is_steered_to_its_end() {
    require("python3");
    let source = "import random\nprint(*[random.randint(1, 10**9) for _ in range(1500)])";
    let list = generator(written("long_list.py", source)).unwrap();
    find(&list, |text| numbers(text).iter().all(|&item| item < 99));
    find(&list, |text| {
        numbers(text).iter().all(|&item| item > 1 << 29)
    });
}
