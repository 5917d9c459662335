//! Each shape of input, with a strict validator and a bug, must shrink to its known minimum.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering};

use twincheck_shrink::text::Editor;
use twincheck_shrink::{Budget, Driver, Flow, Rng, Tried, key_of};
use twincheck_support::join;

struct RowReader<'a>(std::str::Lines<'a>);

impl RowReader<'_> {
    /// A line of exactly `length` numbers from `low` to `high`.
    fn row(&mut self, length: i64, low: i64, high: i64) -> Option<Vec<i64>> {
        let number = |word: &str| {
            word.parse()
                .ok()
                .filter(|value: &i64| (low..=high).contains(value) && value.to_string() == word)
        };
        let row: Vec<i64> = self
            .0
            .next()?
            .split(' ')
            .map(number)
            .collect::<Option<_>>()?;
        (row.len() as i64 == length).then_some(row)
    }

    fn count(&mut self) -> Option<i64> {
        Some(self.row(1, 1, BIG)?[0])
    }

    fn rows(&mut self, height: i64, length: i64, high: i64) -> Option<Vec<Vec<i64>>> {
        (0..height).map(|_| self.row(length, 1, high)).collect()
    }
}

const BIG: i64 = 1_000_000_000;

/// The best text once `work` is done with an editor.
fn edited(
    jobs: usize,
    text: &str,
    test: impl Fn(&str) -> Tried + Sync,
    work: impl FnOnce(&mut Editor<String, Infallible>) -> Flow,
) -> String {
    let budget = Budget::new(u64::MAX);
    let mut driver = Driver::parallel(text.to_owned(), key_of, &budget, jobs, |text| {
        Ok(test(text))
    });
    let mut editor = Editor {
        driver: &mut driver,
        text: text.into(),
        case: str::to_owned,
        repair: &|_| Ok(None),
    };
    assert!(work(&mut editor).is_ok());
    driver.finish().best.0
}

/// `bug` reads a whole input, and says whether it fails, or nothing if it is invalid.
/// Returns the minimum, and how many bytes were tried on the way.
fn shrunk_with(
    jobs: usize,
    text: &str,
    bug: fn(&mut RowReader) -> Option<bool>,
) -> (String, usize) {
    let bytes = AtomicUsize::new(0);
    let test = |text: &str| {
        bytes.fetch_add(text.len(), Ordering::Relaxed);
        let mut reader = RowReader(text.lines());
        match bug(&mut reader).filter(|_| reader.0.next().is_none()) {
            None => Tried::Invalid,
            Some(true) => Tried::Fails,
            Some(false) => Tried::Passes,
        }
    };
    assert_eq!(test(text), Tried::Fails);
    let minimum = edited(jobs, text, test, |editor| editor.shrink());
    (minimum, bytes.load(Ordering::Relaxed))
}

#[track_caller]
fn shrinks(text: &str, minimum: &str, bug: fn(&mut RowReader) -> Option<bool>) {
    assert_eq!(shrunk_with(1, text, bug).0, minimum);
    assert_eq!(shrunk_with(3, text, bug).0, minimum, "on three jobs");
}

fn numbers(seed: u64, length: usize, high: usize) -> String {
    let mut rng = Rng::new(seed, 0);
    join((0..length).map(|_| rng.range(1..=high)), " ")
}

fn lines(height: usize, line: impl Fn(usize) -> String) -> String {
    (0..height).map(|row| line(row) + "\n").collect()
}

fn has_repeat(values: &[i64]) -> bool {
    BTreeSet::from_iter(values).len() < values.len()
}

#[test]
fn a_long_list_is_read_only_a_few_times_over() {
    let distinct = |range: std::ops::Range<usize>| join(range.map(|at| 1000 + at * 7), " ");
    let text = format!(
        "20002\n{} 5 {} 5 {}\n",
        distinct(0..3000),
        distinct(3000..17000),
        distinct(17000..20000)
    );
    let (minimum, bytes) = shrunk_with(1, &text, |reader| {
        let length = reader.count()?;
        Some(has_repeat(&reader.row(length, 1, BIG)?))
    });
    assert_eq!(minimum, "2\n1 1\n");
    assert!(bytes < 10 * text.len(), "{bytes}");
}

#[test]
fn parallel_lists_shorten_together() {
    let text = format!(
        "41\n{} 777 {}\n{} 778 {}\n",
        numbers(1, 20, 99),
        numbers(2, 20, 99),
        numbers(3, 20, 99),
        numbers(4, 20, 99)
    );
    shrinks(&text, "1\n100\n101\n", |reader| {
        let length = reader.count()?;
        let lists = reader.rows(2, length, BIG)?;
        Some(
            lists[0]
                .iter()
                .zip(&lists[1])
                .any(|(a, b)| *a >= 100 && *b == a + 1),
        )
    });
}

#[test]
fn a_symmetric_matrix_loses_rows_with_their_columns() {
    let text = format!(
        "12\n{}",
        lines(12, |row| join(
            (0..12).map(|column| (row + 2) * (column + 2)),
            " "
        ))
    );
    shrinks(&text, "2\n1 77\n77 1\n", |reader| {
        let side = reader.count()?;
        let rows = reader.rows(side, side, BIG)?;
        let cells = || (0..rows.len()).flat_map(|row| (0..row).map(move |column| (row, column)));
        cells()
            .all(|(a, b)| rows[a][b] == rows[b][a])
            .then(|| cells().any(|(a, b)| rows[a][b] == 77))
    });
}

#[test]
fn a_triangular_matrix_keeps_its_shape() {
    let text = format!(
        "12\n{}",
        lines(11, |row| join(
            (row + 1..12).map(|column| (row + 2) * (column + 2)),
            " "
        ))
    );
    shrinks(&text, "2\n77\n", |reader| {
        let side = reader.count()?;
        let rows: Option<Vec<_>> = (1..side)
            .map(|row| reader.row(side - row, 1, BIG))
            .collect();
        Some(rows?.concat().contains(&77))
    });
}

#[test]
fn a_grid_of_letters_loses_rows_and_columns() {
    let text = format!(
        "9 14\n{}",
        lines(9, |row| if row == 4 {
            "......#x......"
        } else {
            "..#...#...#..."
        }
        .into())
    );
    shrinks(&text, "1 2\n#x\n", |reader| {
        let size = reader.row(2, 1, BIG)?;
        let is_row = |row: &&str| row.len() as i64 == size[1];
        let rows: Option<Vec<_>> = (0..size[0])
            .map(|_| reader.0.next().filter(is_row))
            .collect();
        Some(rows?.iter().any(|row| row.contains("#x")))
    });
}

#[test]
fn a_tree_stays_a_tree() {
    let parent = |vertex: usize| {
        if vertex % 50 == 7 && vertex > 100 {
            vertex - 30
        } else {
            vertex - 1
        }
    };
    let text = format!(
        "200\n{}\n{}",
        numbers(5, 200, 999),
        lines(199, |row| format!(
            "{} {}",
            parent(row * 7 % 199 + 2),
            row * 7 % 199 + 2
        ))
    );
    let (minimum, _) = shrunk_with(1, &text, |reader| {
        let size = reader.count()?;
        reader.row(size, 1, BIG)?;
        let edges = reader.rows(size - 1, 2, size)?;
        let mut parts: Vec<i64> = (0..=size).collect();
        for edge in &edges {
            let [a, b] = [0, 1].map(|end| parts[edge[end] as usize]);
            (a != b).then(|| {
                parts
                    .iter_mut()
                    .filter(|part| **part == a)
                    .for_each(|part| *part = b)
            })?;
        }
        let ends = edges.concat();
        Some((1..=size).any(|vertex| ends.iter().filter(|end| **end == vertex).count() >= 3))
    });
    assert!(minimum.starts_with("4\n1 1 1 1\n"), "{minimum}");
}

#[test]
fn the_vertices_of_a_graph_are_renumbered() {
    let edge = |row: usize| match row {
        20 => "431 77 5000".to_owned(),
        70 => "77 431 6000".to_owned(),
        _ => format!("{} {} {}", row + 100, row * 3 + 500, row + 2000),
    };
    shrinks(
        &format!("900 90\n{}", lines(90, edge)),
        "2 2\n2 1 1\n1 2 1\n",
        |reader| {
            let size = reader.row(2, 1, BIG)?;
            let edges = reader.rows(size[1], 3, BIG)?;
            let is_reversed = |a: &Vec<i64>| edges.iter().any(|b| (a[0], a[1]) == (b[1], b[0]));
            edges
                .iter()
                .all(|edge| edge[0] != edge[1] && edge[0].max(edge[1]) <= size[0])
                .then(|| edges.iter().any(is_reversed))
        },
    );
}

#[test]
fn queries_follow_the_items_that_they_name() {
    let queries = lines(30, |row| format!("{} {}", row * 2 + 1, row * 2 + 3));
    let text = format!(
        "81\n{} 500 {}\n30\n{queries}",
        numbers(6, 40, 99),
        numbers(7, 40, 99)
    );
    shrinks(&text, "1\n500\n1\n1 1\n", |reader| {
        let length = reader.count()?;
        let (values, count) = (reader.row(length, 1, BIG)?, reader.count()?);
        let queries = reader.rows(count, 2, length)?;
        queries.iter().all(|query| query[0] <= query[1]).then(|| {
            queries
                .iter()
                .any(|query| values[query[0] as usize - 1] == 500)
        })
    });
}

#[test]
fn a_permutation_stays_one() {
    shrinks(
        &format!("60\n{}\n", join((0..60).map(|at| at * 37 % 60 + 1), " ")),
        "3\n3 2 1\n",
        |reader| {
            let length = reader.count()?;
            let values = reader
                .row(length, 1, length)
                .filter(|values| !has_repeat(values))?;
            Some((0..values.len()).any(|at| {
                values[..at].iter().any(|v| *v > values[at])
                    && values[at..].iter().any(|v| *v < values[at])
            }))
        },
    );
}

#[test]
fn a_sum_follows_its_terms() {
    let values: Vec<i64> = (0..30).map(|at| 100 + at * 13).chain([230]).collect();
    let text = format!(
        "31 {}\n{}\n",
        values.iter().sum::<i64>(),
        join(&values, " ")
    );
    shrinks(&text, "2 2\n1 1\n", |reader| {
        let header = reader.row(2, 1, BIG)?;
        let values = reader.row(header[0], 1, BIG)?;
        (values.iter().sum::<i64>() == header[1]).then(|| has_repeat(&values))
    });
}

#[test]
fn whole_test_cases_go() {
    let case = |case: usize| {
        let (height, queries) = (case % 4 + 1, case % 3 + 1);
        let query = |_| if case == 17 { "42" } else { "7" }.to_owned();
        format!(
            "{height}\n{}{queries}\n{}",
            lines(height, |row| numbers(row as u64, 2, 99)),
            lines(queries, query)
        )
    };
    shrinks(
        &format!("40\n{}", (0..40).map(case).collect::<String>()),
        "1\n1\n1 1\n1\n42\n",
        |reader| {
            (0..reader.count()?).try_fold(false, |fails, _| {
                let height = reader.count()?;
                reader.rows(height, 2, BIG)?;
                let queries = reader.count()?;
                Some(fails | reader.rows(queries, 1, BIG)?.concat().contains(&42))
            })
        },
    );
}

#[test]
fn a_threshold_is_found_exactly() {
    shrinks("987654321\n", "46341\n", |reader| {
        Some(reader.count()?.pow(2) > i32::MAX.into())
    });
}

#[test]
fn no_text_upsets_the_passes() {
    let tokens = [
        "0",
        "1",
        "2",
        "3",
        "4",
        "-7",
        "ab",
        "é#",
        "1.50",
        "",
        "\n",
        "\n",
        "\n",
        "4000000000",
        "999999999999999999999999",
    ];
    for seed in 0..30 {
        let mut rng = Rng::new(seed, 0);
        let text = join(
            (0..rng.range(0..=16))
                .map(|_| *rng.pick(&tokens))
                .collect::<Vec<_>>(),
            " ",
        )
        .replace(" \n", "\n")
        .replace("\n ", "\n");
        let fails = |other: &str| {
            other == text || Rng::new(other.bytes().map(u64::from).sum(), 0).range(0..=30) == 0
        };
        let test = |other: &str| {
            if fails(other) {
                Tried::Fails
            } else {
                Tried::Passes
            }
        };
        let best = edited(1, &text, test, |editor| {
            editor.shrink()?;
            editor.search(seed, 32)
        });
        assert!(fails(&best) && best.len() <= text.len());
    }
}
