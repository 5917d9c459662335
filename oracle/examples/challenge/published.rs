//! The problems of <https://github.com/jlink/shrinking-challenge>, each drawn with plain `range`
//! calls and a length first. The means are those published there for Hypothesis 5.23.11.

use std::collections::BTreeSet;

use twincheck_oracle::Rng;

use crate::problem::{Problem, list, problem};

/// A number of `bits` bits with a sign, in the order 0, 1, -1, 2, -2.
fn signed(rng: &mut Rng, bits: u32) -> i64 {
    let code = rng.range(0..=(1 << bits) - 1) as i64;
    let number = if code % 2 == 1 {
        code / 2 + 1
    } else {
        -code / 2
    };
    number << (64 - bits) >> (64 - bits)
}

fn numbers(rng: &mut Rng) -> Vec<i64> {
    list(rng.range(0..=20), || signed(rng, 32))
}

fn distinct<'a>(numbers: impl IntoIterator<Item = &'a i64>) -> usize {
    BTreeSet::from_iter(numbers).len()
}

fn pair(rng: &mut Rng) -> (usize, usize) {
    (rng.range(1..=1_000_000_000), rng.range(1..=1_000_000_000))
}

fn wrapping_sum<'a>(numbers: impl IntoIterator<Item = &'a i16>) -> i16 {
    numbers.into_iter().fold(0, |sum, &n| sum.wrapping_add(n))
}

#[derive(Debug)]
enum Term {
    Number(i64),
    Add(Box<Term>, Box<Term>),
    Divide(Box<Term>, Box<Term>),
}

impl Term {
    fn draw(rng: &mut Rng, depth: u32) -> Term {
        let operator = match if depth == 0 { 0 } else { rng.range(0..=2) } {
            0 => return Term::Number(signed(rng, 32)),
            1 => Term::Add,
            _ => Term::Divide,
        };
        let [left, right] = [(); 2].map(|()| Box::new(Term::draw(rng, depth - 1)));
        operator(left, right)
    }

    fn divides_by_a_literal_zero(&self) -> bool {
        match self {
            Term::Number(_) => false,
            Term::Divide(_, right) if matches!(**right, Term::Number(0)) => true,
            Term::Add(left, right) | Term::Divide(left, right) => {
                left.divides_by_a_literal_zero() || right.divides_by_a_literal_zero()
            }
        }
    }

    fn value(&self) -> Option<i64> {
        match self {
            Term::Number(number) => Some(*number),
            Term::Add(left, right) => Some(left.value()? + right.value()?),
            Term::Divide(left, right) => left.value()?.checked_div(right.value()?),
        }
    }
}

/// A key, and two heaps with none lower.
#[derive(Clone, Debug)]
struct Node(usize, Heap, Heap);
type Heap = Option<Box<Node>>;

fn heap(rng: &mut Rng, lowest: usize, depth: u32) -> Heap {
    (depth > 0 && rng.range(0..=1) == 1).then(|| {
        let key = rng.range(lowest..=1_000_000);
        Box::new(Node(
            key,
            heap(rng, key, depth - 1),
            heap(rng, key, depth - 1),
        ))
    })
}

fn merge(a: Heap, b: Heap) -> Heap {
    let (top, other) = match (a, b) {
        (None, only) | (only, None) => return only,
        (Some(a), Some(b)) if a.0 <= b.0 => (a, b),
        (Some(a), Some(b)) => (b, a),
    };
    let Node(key, left, right) = *top;
    Some(Box::new(Node(key, merge(right, Some(other)), left)))
}

/// The mistake: it merges once, and then lists the keys as they lie.
fn keys_in_order(heap: &Heap) -> Vec<usize> {
    let Some(Node(key, left, right)) = heap.as_deref().cloned() else {
        return Vec::new();
    };
    let (mut keys, mut waiting) = (vec![key], vec![merge(left, right)]);
    while let Some(next) = waiting.pop() {
        if let Some(Node(key, left, right)) = next.map(|node| *node) {
            keys.push(key);
            waiting.extend([left, right]);
        }
    }
    keys
}

pub fn problems() -> Vec<Problem> {
    vec![
        problem(
            "binheap",
            |rng| heap(rng, 0, 5),
            |heap| !keys_in_order(heap).is_sorted(),
            "Some(Node(0, None, Some(Node(0, Some(Node(0, None, None)), Some(Node(1, None, None))))))",
        ),
        problem(
            "bound5",
            |rng| [(); 5].map(|()| list(rng.range(0..=10), || signed(rng, 16) as i16)),
            |lists| {
                lists.iter().all(|list| wrapping_sum(list) < 256)
                    && wrapping_sum(lists.iter().flatten()) >= 5 * 256
            },
            "[[], [], [], [-1], [-32768]]",
        )
        .hypothesis(136.86),
        problem(
            "calculator",
            |rng| Term::draw(rng, 5),
            |term| !term.divides_by_a_literal_zero() && term.value().is_none(),
            "Divide(Number(0), Add(Number(0), Number(0)))",
        )
        .hypothesis(341.40),
        problem(
            "coupling",
            |rng| list(rng.range(0..=20), || rng.range(0..=10)),
            |list| {
                list.iter().all(|&to| to < list.len())
                    && list
                        .iter()
                        .enumerate()
                        .any(|(from, &to)| from != to && list[to] == from)
            },
            "[1, 0]",
        ),
        problem(
            "deletion",
            |rng| {
                let list = list(rng.range(1..=20), || signed(rng, 32));
                let removed = list[rng.range(0..=list.len() - 1)];
                (list, removed)
            },
            |(list, removed)| list.iter().filter(|&n| n == removed).count() > 1,
            "([0, 0], 0)",
        ),
        problem(
            "difference is zero",
            pair,
            |&(a, b)| a >= 10 && a == b,
            "(10, 10)",
        ),
        problem(
            "difference is small",
            pair,
            |&(a, b)| a >= 10 && (1..=4).contains(&a.abs_diff(b)),
            "(10, 6)",
        ),
        problem(
            "difference is one",
            pair,
            |&(a, b)| a >= 10 && a.abs_diff(b) == 1,
            "(10, 9)",
        ),
        problem(
            "distinct",
            numbers,
            |list| distinct(list) >= 3,
            "[0, 1, -1]",
        ),
        problem(
            "large union list",
            |rng| list(rng.range(0..=10), || numbers(rng)),
            |lists| distinct(lists.iter().flatten()) >= 5,
            "[[0, 1, -1, 2, -2]]",
        )
        .hypothesis(341.02),
        problem(
            "length list",
            |rng| list(rng.range(1..=100), || rng.range(0..=1_000)),
            |list| list.iter().any(|&n| n >= 900),
            "[900]",
        )
        .hypothesis(85.05),
        problem(
            "nested lists",
            |rng| list(rng.range(0..=10), || numbers(rng)),
            |lists| lists.iter().flatten().count() > 10,
            "[[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]",
        ),
        problem(
            "reverse",
            numbers,
            |list| !list.iter().eq(list.iter().rev()),
            "[0, 1]",
        )
        .hypothesis(45.95),
    ]
}
