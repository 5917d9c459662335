//! The part of a dialogue that a page shows.

use std::fmt::Display;

use serde::Serialize;
use twincheck_text::{counted, printable, shorten};

use super::visible;

/// This many lines are shown at each end.
const END_LINES: usize = 200;
/// A longer line is cut.
const LINE_COLUMNS: usize = 400;

#[derive(Serialize)]
pub struct Line {
    speaker: String,
    text: String,
}

pub fn ends(lines: &[(impl Display, impl AsRef<[u8]>)]) -> Vec<Line> {
    let left_out = END_LINES..lines.len().saturating_sub(END_LINES);
    let mut shown: Vec<Line> = Vec::new();
    for (index, (speaker, text)) in lines.iter().enumerate() {
        if !left_out.contains(&index) {
            let text = printable(text.as_ref().trim_ascii_end());
            shown.push(Line {
                speaker: visible(speaker),
                text: shorten(&text, LINE_COLUMNS).into_owned(),
            });
        } else if index == left_out.start {
            shown.push(Line {
                speaker: String::new(),
                text: format!("… {} left out …", counted(left_out.len(), "line")),
            });
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_transcript_keeps_both_ends() {
        for (count, shown, middle) in [(400, 400, "201"), (1000, 401, "… 600 lines left out …")]
        {
            let lines: Vec<_> = (1..=count).map(|n| ("judge", format!("{n}\n"))).collect();
            let lines = super::ends(&lines);
            assert_eq!((lines.len(), lines[200].text.as_str()), (shown, middle));
            assert_eq!(lines[shown - 1].text, count.to_string());
        }
    }
}
