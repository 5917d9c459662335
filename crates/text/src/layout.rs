//! Styles, and drawings next to each other. Styles are dropped where output is not a terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
pub use twincheck_support::gallery;
use twincheck_support::{PAGE_WIDTH, grouped};

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const MARKED: Style = AnsiColor::Yellow.on_default().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `text` without its styles.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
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
