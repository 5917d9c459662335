//! More problems, about numbers and plain lists.

use std::collections::BTreeSet;

use twincheck_oracle::Rng;

use crate::problem::{Problem, list, problem};

fn numbers(rng: &mut Rng) -> Vec<usize> {
    list(rng.range(0..=50), || rng.range(0..=1_000))
}

pub fn problems() -> Vec<Problem> {
    vec![
        problem(
            "equal numbers",
            |rng| list(rng.range(0..=50), || rng.range(0..=999_999_999)),
            |list| (0..list.len()).any(|at| list[at] > 1_000 && list[..at].contains(&list[at])),
            "[1001, 1001]",
        ),
        problem(
            "large sum",
            numbers,
            |list| list.iter().sum::<usize>() > 2_500,
            "[501, 1000, 1000]",
        ),
        problem(
            "exact sum",
            |rng| list(rng.range(0..=10), || rng.range(1..=30)),
            |list| list.iter().sum::<usize>() == 77,
            "[17, 30, 30]",
        ),
        problem(
            "product",
            |rng| (rng.range(0..=1_000), rng.range(0..=1_000)),
            |&(a, b)| a * b > 65_535,
            "(66, 993)",
        ),
        problem(
            "remainder",
            |rng| rng.range(0..=1_000_000),
            |&n| n > 1_000 && n % 7 == 3,
            "1004",
        ),
        problem(
            "sorted, with a gap",
            |rng| {
                let mut list = numbers(rng);
                list.sort();
                list
            },
            |list| list.len() > 2 && list.windows(2).any(|pair| pair[1] - pair[0] > 300),
            "[0, 0, 301]",
        ),
        problem(
            "rising run",
            numbers,
            |list| list.windows(4).any(|run| run.is_sorted_by(|a, b| a < b)),
            "[0, 1, 2, 3]",
        ),
        problem(
            "string",
            |rng| {
                String::from_iter(list(rng.range(0..=60), || {
                    *rng.pick(&['a', 'b', 'c', '(', ')'])
                }))
            },
            |text| text.find("c(").is_some_and(|at| text[at..].contains("b)")),
            "\"c(b)\"",
        ),
        problem(
            "permutation",
            |rng| {
                let mut order: Vec<usize> = (0..rng.range(1..=30)).collect();
                rng.shuffle(&mut order);
                order
            },
            |order| {
                order
                    .windows(3)
                    .any(|run| run[0] > run[1] && run[1] > run[2])
            },
            "[2, 1, 0]",
        ),
        problem(
            "drawn until distinct",
            |rng| {
                let (len, mut set) = (rng.range(1..=20), BTreeSet::new());
                while set.len() < len {
                    set.insert(rng.range(0..=99));
                }
                set
            },
            |set| set.range(50..).count() >= 3,
            "{50, 51, 52}",
        ),
        problem(
            "a coin before each item",
            |rng| {
                let mut list = Vec::new();
                while rng.range(0..=9) > 0 {
                    list.push(rng.int(-1_000..=1_000));
                }
                list
            },
            |list| list.iter().any(|&n| n > 500) && list.iter().any(|&n| n < -100),
            "[-101, 501]",
        ),
        problem(
            "bits",
            |rng| rng.bits(),
            |&bits| bits & 0x8100 == 0x8100,
            "33024",
        ),
        problem(
            "drawn until prime",
            |rng| loop {
                let n = rng.range(2..=10_000);
                if (2..=n.isqrt()).all(|divisor| n % divisor != 0) {
                    break n;
                }
            },
            |&n| n > 1_000,
            "1009",
        ),
        problem(
            "remainders of bits",
            |rng| list(rng.bits() as usize % 100 + 1, || rng.bits() % 1_001),
            |list| list.iter().any(|&n| n >= 900),
            "[900]",
        ),
        problem(
            "overflow of signed sums",
            |rng| list(rng.range(0..=20), || rng.int(i64::MIN..=i64::MAX)),
            |list| {
                list.iter()
                    .try_fold(0_i64, |sum, &n| sum.checked_add(n))
                    .is_none()
            },
            "[1, 9223372036854775807]",
        ),
    ]
}
