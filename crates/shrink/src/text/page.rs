//! A text as rows of tokens.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

/// A row, and a token in it.
pub type Spot = (usize, usize);

#[derive(Clone)]
pub struct Page<'a> {
    pub rows: Vec<Vec<Cow<'a, str>>>,
    ending: &'static str,
}

impl<'a> Page<'a> {
    /// Loses nothing: two spaces have an empty token between them.
    pub fn parse(text: &'a str) -> Self {
        let (body, ending) = text
            .strip_suffix('\n')
            .map_or((text, ""), |body| (body, "\n"));
        let row = |line: &'a str| {
            line.split(' ')
                .filter(|_| !line.is_empty())
                .map(Cow::from)
                .collect()
        };
        Page {
            rows: body.split('\n').map(row).collect(),
            ending,
        }
    }

    pub fn text(&self) -> String {
        self.rows.iter().map(|row| row.join(" ")).join("\n") + self.ending
    }

    /// The text after `change`.
    pub fn edited(&self, change: impl FnOnce(&mut Self)) -> String {
        let mut page = self.clone();
        change(&mut page);
        page.text()
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone {
        self.spots_in(0..self.rows.len())
    }

    pub fn spots_in(&self, rows: Range<usize>) -> impl Iterator<Item = Spot> + Clone {
        rows.flat_map(|row| (0..self.width(row)).map(move |column| (row, column)))
    }

    /// Empty where there is none.
    pub fn token(&self, (row, column): Spot) -> &str {
        self.rows
            .get(row)
            .and_then(|row| row.get(column))
            .map_or("", |token| token)
    }

    pub fn number(&self, spot: Spot) -> Option<i128> {
        number(self.token(spot))
    }

    /// Those of the `spots` that hold a number, each with its value.
    pub fn numbers(&self, spots: impl Iterator<Item = Spot>) -> Vec<(Spot, i128)> {
        let numbered = |spot| Some((spot, self.number(spot)?));
        spots.filter_map(numbered).collect()
    }

    /// A number that could count or name things.
    pub fn count(&self, spot: Spot) -> Option<usize> {
        u32::try_from(self.number(spot)?)
            .ok()
            .map(|count| count as usize)
    }

    pub fn set(&mut self, (row, column): Spot, token: impl ToString) {
        self.rows[row][column] = token.to_string().into();
    }

    /// Takes `amount` off the number at `spot`.
    pub fn lower(&mut self, spot: Spot, amount: i128) {
        if let Some(number) = self.number(spot) {
            self.set(spot, number - amount);
        }
    }

    pub fn width(&self, row: usize) -> usize {
        self.rows.get(row).map_or(0, Vec::len)
    }

    /// The rows from `start` on for which `holds` is true without a break.
    pub fn rows_while(&self, start: usize, holds: impl Fn(usize) -> bool) -> Range<usize> {
        let end = (start..self.rows.len()).find(|&row| !holds(row));
        start..end.unwrap_or(self.rows.len())
    }

    /// The *runs* from `start` on: the longest stretches of rows that have one width.
    pub fn runs(&self, start: usize) -> impl Iterator<Item = Range<usize>> {
        let run = |start| {
            (start < self.rows.len())
                .then(|| self.rows_while(start, |row| self.width(row) == self.width(start)))
        };
        std::iter::successors(run(start), move |last| run(last.end))
    }

    /// Whether a run ends just before `row`.
    pub fn breaks_at(&self, row: usize) -> bool {
        row == self.rows.len() || (row < self.rows.len() && self.width(row) != self.width(row - 1))
    }
}

/// The different values among `numbers`, from the lowest.
pub fn distinct(numbers: &[(Spot, i128)]) -> Vec<i128> {
    let values = numbers.iter().map(|&(_, value)| value);
    values.sorted().dedup().collect()
}

pub fn total(numbers: &[(Spot, i128)]) -> i128 {
    numbers.iter().map(|(_, value)| value).sum()
}

/// A whole number as a program would print it. `007` is a string of digits, and so is one too
/// long for sums to be safe.
pub fn number(token: &str) -> Option<i128> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let is_plain =
        token == "0" || (digits.starts_with(|c| matches!(c, '1'..='9')) && digits.len() <= 24);
    token.parse().ok().filter(|_| is_plain)
}
