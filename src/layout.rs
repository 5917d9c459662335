//! Styles, and drawings next to each other. Styles are dropped where output is not a terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::text::{grouped, join};

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const MARKED: Style = AnsiColor::Yellow.on_default().bold();

const PAGE_WIDTH: usize = 100;
const GAP: usize = 4;

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `text` without its styles.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

fn width(line: &str) -> usize {
    plain(line).chars().count()
}

/// Lays drawings out from left to right, in as many rows as the page needs.
pub fn gallery(drawings: &[String]) -> String {
    let widest = drawings
        .iter()
        .flat_map(|drawing| drawing.lines())
        .map(width)
        .max();
    let column = widest.unwrap_or(0) + GAP;
    let row = |drawings: &[String]| {
        let height = drawings
            .iter()
            .map(|drawing| drawing.lines().count())
            .max()
            .unwrap_or(0);
        let line = |index: usize| {
            let parts = drawings
                .iter()
                .map(|drawing| drawing.lines().nth(index).unwrap_or(""));
            let padded = parts.map(|part| format!("{part}{}", " ".repeat(column - width(part))));
            padded.collect::<String>().trim_end().to_owned()
        };
        join((0..height).map(line), "\n")
    };
    join(
        drawings
            .chunks(((PAGE_WIDTH + GAP) / column).max(1))
            .map(row),
        "\n\n",
    )
}

/// Whether an input is small enough to be shown in a report, with its best play.
pub fn fits_on_screen(text: &str) -> bool {
    const MOST_LINES: usize = 11;
    text.lines().count() <= MOST_LINES && text.lines().all(|line| line.len() <= PAGE_WIDTH)
}

pub fn shrinking_ended(tries: u64, finished: bool) -> String {
    let end = if finished {
        "finished"
    } else {
        "ran out of budget"
    };
    format!(
        "Shrinking {end} after {} {}.",
        grouped(tries),
        if tries == 1 { "try" } else { "tries" }
    )
}
