//! More problems, about graphs, matrices, trees and operations.

use twincheck_oracle::Rng;

use crate::problem::{Problem, list, problem};

type Graph = (usize, Vec<(usize, usize)>);

fn graph(rng: &mut Rng) -> Graph {
    let (n, m) = (rng.range(1..=30), rng.range(0..=60));
    (n, list(m, || (rng.range(1..=n), rng.range(1..=n))))
}

fn has_triangle((_, edges): &Graph) -> bool {
    let joins = |a, b| a != b && (edges.contains(&(a, b)) || edges.contains(&(b, a)));
    edges
        .iter()
        .any(|&(a, b)| a != b && (1..=30).any(|c| joins(a, c) && joins(b, c)))
}

/// All draws have one site, as they do in a generator with a helper of its own.
fn between(rng: &mut Rng, low: usize, high: usize) -> usize {
    rng.range(low..=high)
}

#[derive(Debug)]
enum Operation {
    Push(usize),
    Pop,
    Swap(usize, usize),
}

fn operation(rng: &mut Rng) -> Operation {
    match rng.range(0..=2) {
        0 => Operation::Push(rng.range(0..=99)),
        1 => Operation::Pop,
        _ => Operation::Swap(rng.range(0..=9), rng.range(0..=9)),
    }
}

/// Whether a number above 50 is popped from a place that it was not pushed to.
fn pops_a_moved_number(operations: &[Operation]) -> bool {
    let mut stack = Vec::new();
    operations.iter().any(|operation| {
        match *operation {
            Operation::Push(number) => stack.push((number, stack.len())),
            Operation::Swap(a, b) if a.max(b) < stack.len() => stack.swap(a, b),
            Operation::Swap(..) => {}
            Operation::Pop => {
                return stack
                    .pop()
                    .is_some_and(|(n, at)| n > 50 && at != stack.len());
            }
        }
        false
    })
}

#[derive(Debug)]
struct Tree(usize, Vec<Tree>);

impl Tree {
    fn draw(rng: &mut Rng, depth: usize) -> Tree {
        let label = rng.range(0..=99);
        Tree(
            label,
            list(rng.range(0..=depth), || Tree::draw(rng, depth - 1)),
        )
    }

    fn any(&self, test: fn(&Tree) -> bool) -> bool {
        test(self) || self.1.iter().any(|child| child.any(test))
    }
}

pub fn problems() -> Vec<Problem> {
    vec![
        problem(
            "triangle",
            graph,
            has_triangle,
            "(3, [(1, 2), (1, 3), (2, 3)])",
        ),
        problem(
            "triangle, one site",
            |rng| {
                let (n, m) = (between(rng, 1, 30), between(rng, 0, 60));
                (n, list(m, || (between(rng, 1, n), between(rng, 1, n))))
            },
            has_triangle,
            "(3, [(1, 2), (1, 3), (2, 3)])",
        ),
        problem(
            "deep tree",
            |rng| {
                (1..rng.range(1..=40))
                    .map(|child| rng.range(0..=child - 1))
                    .collect()
            },
            |parents: &Vec<usize>| {
                let mut depths = vec![0];
                parents
                    .iter()
                    .for_each(|&parent| depths.push(depths[parent] + 1));
                depths.contains(&4)
            },
            "[0, 1, 2, 3]",
        ),
        problem(
            "matrix",
            |rng| {
                let (rows, columns) = (rng.range(1..=12), rng.range(1..=12));
                list(rows, || list(columns, || rng.range(0..=99)))
            },
            |rows| (0..rows[0].len()).any(|at| rows.iter().filter(|row| row[at] > 90).count() > 1),
            "[[91], [91]]",
        ),
        problem(
            "square matrix",
            |rng| {
                let side = rng.range(1..=10);
                list(side, || list(side, || rng.range(0..=99)))
            },
            |rows| (0..rows.len()).any(|a| (0..a).any(|b| rows[a][b] > 90 && rows[b][a] > 80)),
            "[[0, 81], [91, 0]]",
        ),
        problem(
            "two lists, one length",
            |rng| {
                let n = rng.range(1..=30);
                (
                    list(n, || rng.range(1..=100)),
                    list(n, || rng.range(1..=100)),
                )
            },
            |(weights, prices)| weights.iter().zip(prices).any(|(&w, &p)| w > 80 && p > 90),
            "([81], [91])",
        ),
        problem(
            "operations",
            |rng| list(rng.range(0..=40), || operation(rng)),
            |operations| pops_a_moved_number(operations),
            "[Push(51), Push(0), Swap(0, 1), Pop]",
        ),
        problem(
            "recursion with counts",
            |rng| Tree::draw(rng, 4),
            |tree| tree.any(|node| node.1.iter().filter(|child| child.0 > 80).count() > 1),
            "Tree(0, [Tree(81, []), Tree(81, [])])",
        ),
        problem(
            "range query",
            |rng| {
                let list = list(rng.range(1..=40), || rng.int(-99..=99));
                let from = rng.range(0..=list.len() - 1);
                (from, rng.range(from..=list.len() - 1), list)
            },
            |&(from, to, ref list)| list[from..=to].iter().sum::<i32>() < -150,
            "(0, 1, [-52, -99])",
        ),
    ]
}
