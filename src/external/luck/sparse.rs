//! A few values from a wide range. They are not equal, not zero and not in line, so a generator may
//! count on that. It is the printed values that matter, since it may shift or round what it draws.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::Arc;

use twincheck_shrink::key_of;

/// What a plain run does with a lower chance than this, its author may never have seen.
pub const RARE: f64 = 1e-3;
/// The search for three points in line is cubic, so it is for inputs of up to this many points.
const MOST_POINTS: usize = 64;
/// A longer coordinate would overflow.
const MOST_DIGITS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coincidence {
    EqualValues,
    EqualLines,
    Zero,
    PointsInLine,
}

/// The values of each line of a text.
pub type Rows<'a> = Vec<Vec<&'a [u8]>>;

pub fn rows(text: &[u8]) -> Rows<'_> {
    let values = |line| {
        Vec::from_iter(
            <[u8]>::split(line, u8::is_ascii_whitespace).filter(|value| !value.is_empty()),
        )
    };
    text.split(|&byte| byte == b'\n').map(values).collect()
}

pub fn layout(rows: &Rows) -> Vec<usize> {
    rows.iter().map(Vec::len).collect()
}

/// How a value or a whole line varies from run to run.
struct Spread {
    /// Roughly how many different ones are possible.
    choices: f64,
    /// Roughly how many like it a plain run prints.
    count: f64,
    /// The same for two places that the generator always fills alike.
    identity: u64,
}

impl Spread {
    /// Whether a plain run hardly ever has `among` such values that meet one exact condition.
    fn is_rare_among(&self, among: i32) -> bool {
        let orders: i32 = (1..=among).product();
        self.count.powi(among) / f64::from(orders) / self.choices < RARE
    }
}

/// The spread of each line, and of each value in it.
pub struct Profile(Vec<(Spread, Vec<Spread>)>);

impl Profile {
    /// From a few `texts` that have the same sizes, and the length of a plain run's.
    pub fn new(texts: &[Arc<[u8]>], plain_bytes: usize) -> Self {
        let texts: Vec<Rows> = texts.iter().map(|text| rows(text)).collect();
        let count = |bytes: usize| (plain_bytes as f64 / bytes.max(1) as f64).max(2.0);
        let line = |(number, first): (usize, &Vec<&[u8]>)| {
            let lines: Vec<&Vec<&[u8]>> =
                texts.iter().filter_map(|rows| rows.get(number)).collect();
            let value = |column: usize| {
                let samples: Vec<&[u8]> = lines
                    .iter()
                    .filter_map(|line| line.get(column).copied())
                    .collect();
                Spread {
                    choices: choices(&samples),
                    count: count(first[column].len() + 1),
                    identity: key_of(&samples),
                }
            };
            let values: Vec<Spread> = (0..first.len()).map(value).collect();
            let whole = Spread {
                choices: values.iter().map(|value| value.choices).product(),
                count: count(first.iter().map(|value| value.len() + 1).sum()),
                identity: key_of(&lines),
            };
            (whole, values)
        };
        Profile(
            texts
                .first()
                .into_iter()
                .flatten()
                .enumerate()
                .map(line)
                .collect(),
        )
    }

    /// Those in a text of the same layout.
    pub fn coincidences(&self, rows: &Rows) -> HashSet<Coincidence> {
        let lines = || rows.iter().zip(self.0.iter().map(|(whole, _)| whole));
        let values =
            || (rows.iter().zip(&self.0)).flat_map(|(row, (_, values))| row.iter().zip(values));
        let is_zero = |value: &[u8]| number(value) == Some(0.0);
        let points = lines().filter(|(_, spread)| spread.is_rare_among(3));
        let points: Vec<[i128; 2]> = points.filter_map(|(row, _)| point(row)).collect();
        let found = [
            (Coincidence::EqualValues, has_rare_pair(values())),
            (Coincidence::EqualLines, has_rare_pair(lines())),
            (
                Coincidence::Zero,
                values().any(|(value, spread)| spread.is_rare_among(1) && is_zero(value)),
            ),
            (
                Coincidence::PointsInLine,
                points.len() <= MOST_POINTS && has_three_in_line(&points),
            ),
        ];
        found
            .into_iter()
            .filter_map(|(kind, is_there)| is_there.then_some(kind))
            .collect()
    }
}

/// Estimates how many values are possible, from the characters in which a few samples differ.
fn choices(samples: &[&[u8]]) -> f64 {
    let samples: Vec<&[u8]> = samples
        .iter()
        .map(|sample| sample.strip_prefix(b"-").unwrap_or(sample))
        .collect();
    let longest = samples.iter().map(|sample| sample.len()).max().unwrap_or(0);
    let varies = |from_end: &usize| {
        let mut characters = samples
            .iter()
            .map(|sample| sample.iter().rev().nth(*from_end));
        let first = characters.next();
        characters.any(|other| Some(other) != first)
    };
    let alphabet = match samples.iter().all(|sample| number(sample).is_some()) {
        true => 10,
        false => samples.concat().into_iter().collect::<HashSet<u8>>().len(),
    };
    (alphabet as f64).powf((0..longest).filter(varies).count() as f64)
}

fn has_rare_pair<'a, T: Hash + Eq>(items: impl Iterator<Item = (T, &'a Spread)>) -> bool {
    let mut first_of: HashMap<T, u64> = HashMap::new();
    let mut rare = items.filter(|(_, spread)| spread.is_rare_among(2));
    rare.any(|(item, spread)| *first_of.entry(item).or_insert(spread.identity) != spread.identity)
}

fn number(value: &[u8]) -> Option<f64> {
    str::from_utf8(value).ok()?.parse().ok()
}

/// A line of two numbers may be a point. Its coordinates are in billionths, so that they are exact.
pub fn point(row: &[&[u8]]) -> Option<[i128; 2]> {
    let billionths = |value: &[u8]| {
        let text = str::from_utf8(value)
            .ok()
            .filter(|text| text.len() <= MOST_DIGITS)?;
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        format!("{whole}{fraction:0<9.9}").parse().ok()
    };
    match row {
        [x, y] => Some([billionths(x)?, billionths(y)?]),
        _ => None,
    }
}

pub fn has_three_in_line(points: &[[i128; 2]]) -> bool {
    let in_line = |[a, b, c]: [[i128; 2]; 3]| {
        (b[0] - a[0]).wrapping_mul(c[1] - a[1]) == (b[1] - a[1]).wrapping_mul(c[0] - a[0])
    };
    (0..points.len())
        .any(|k| (0..k).any(|j| (0..j).any(|i| in_line([points[i], points[j], points[k]]))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_in_line_exactly_whether_whole_or_decimal() {
        let in_line = |text: &str| {
            let points = Vec::from_iter(rows(text.as_bytes()).iter().filter_map(|row| point(row)));
            has_three_in_line(&points)
        };
        assert!(in_line("3\n1 2\n3 4\n5 6") && in_line("-0.5 -0.4\n0.0001 0.1001\n1 1.1"));
        assert!(!in_line("1 2\n3 4\n5 7") && !in_line("0 0\n1 1\n1000000000 1000000000.001"));
    }
}
