//! Long texts, cut in the middle to fit a report.

use twincheck_judge::{Speaker, Transcript};
use twincheck_text::{counted, printable};

const LINE_BYTES: usize = 160;
/// How many lines stay at the start, and at the end.
const ENDS: (usize, usize) = (5, 3);

/// Lines that are safe on a terminal.
pub struct Excerpt {
    pub lines: Vec<String>,
    pub is_cut: bool,
}

impl Excerpt {
    /// Any bytes: whole if they have up to `most` lines of a usual width.
    pub fn of(bytes: &[u8], most: usize) -> Self {
        let lines = bytes
            .trim_ascii_end()
            .split_inclusive(|&byte| byte == b'\n');
        let is_wide = lines.clone().any(|line| line.len() > LINE_BYTES + 1);
        let mut excerpt = Self::cut(lines, most, ENDS, clip);
        excerpt.is_cut |= is_wide;
        excerpt
    }

    /// Our own drawing, whose styles stay. It is cut between its pictures, if blank lines part them.
    pub fn of_drawing(drawing: &str, most: usize) -> Self {
        let pictures = |lines: &mut dyn Iterator<Item = &str>| {
            let near = lines.take(most / 2).enumerate();
            near.filter(|(_, line)| line.is_empty())
                .last()
                .map(|(count, _)| count)
        };
        let ends = match (
            pictures(&mut drawing.lines()),
            pictures(&mut drawing.lines().rev()),
        ) {
            (None, None) => ENDS,
            (head, tail) => (head.unwrap_or(0), tail.unwrap_or(0)),
        };
        Self::cut(drawing.lines(), most, ends, str::to_owned)
    }

    fn cut<L>(
        lines: impl Iterator<Item = L> + Clone,
        most: usize,
        (head, tail): (usize, usize),
        show: fn(L) -> String,
    ) -> Self {
        let count = lines.clone().count();
        let is_cut = count > most.max(head + tail + 1);
        let lines = if is_cut {
            let gap = gap(count - head - tail);
            let start = lines.clone().take(head).map(show);
            let end = lines.skip(count - tail).map(show);
            start.chain([gap]).chain(end).collect()
        } else {
            lines.map(show).collect()
        };
        Excerpt { lines, is_cut }
    }
}

/// A text for an error or a note: indented, and cut in the middle if it is long.
pub fn indented(bytes: &[u8]) -> String {
    const LINES: usize = 30;
    match Excerpt::of(bytes, LINES).lines.as_slice() {
        [] => "  (empty)".to_owned(),
        lines => format!("  {}", lines.join("\n  ")),
    }
}

/// The lines of an exchange, each with who wrote it, and cut in the middle if they are many.
pub fn dialogue(transcript: &Transcript) -> Vec<String> {
    const ENDS: (usize, usize) = (8, 14);
    let Transcript { lines, omitted, .. } = transcript;
    let show = |(speaker, line): &(Speaker, Vec<u8>)| {
        format!("{:>10} | {}", speaker_name(*speaker), clip(line))
    };
    match lines.len().checked_sub(ENDS.0 + ENDS.1 + 1) {
        _ if lines.is_empty() => vec!["(nothing)".to_owned()],
        None | Some(0) => lines.iter().map(show).collect(),
        Some(_) => {
            let (head, tail) = (&lines[..ENDS.0], &lines[lines.len() - ENDS.1..]);
            let gap = gap(lines.len() + omitted - ENDS.0 - ENDS.1);
            (head
                .iter()
                .map(show)
                .chain([gap])
                .chain(tail.iter().map(show)))
            .collect()
        }
    }
}

/// As in reports and JSON.
pub fn speaker_name(speaker: Speaker) -> &'static str {
    match speaker {
        Speaker::Solution => "solution",
        Speaker::Interactor => "interactor",
    }
}

fn gap(lines: usize) -> String {
    format!("… {} left out …", counted(lines, "line"))
}

fn clip(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    if line.len() <= LINE_BYTES {
        return printable(line);
    }
    // Between words if there is a blank nearby, so that no number is shown in part.
    let edge = |near: usize| {
        let nearby = || (near - 20..=near).rev();
        let blank = nearby().find(|&at| line[at] == b' ');
        let character = || nearby().find(|&at| line[at] & 0xc0 != 0x80);
        blank.or_else(character).unwrap_or(near)
    };
    let (head, tail) = (&line[..edge(60)], &line[edge(line.len() - 20)..]);
    format!(
        "{} … {}",
        printable(head),
        printable(tail.trim_ascii_start())
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_of_a_long_text_stay() {
        let text: String = (1..=1000).map(|line| format!("{line}\n")).collect();
        let excerpt = Excerpt::of(text.as_bytes(), 24);
        assert!(excerpt.is_cut);
        assert_eq!(
            excerpt.lines.join("|"),
            "1|2|3|4|5|… 992 lines left out …|998|999|1000"
        );
    }

    #[test]
    fn a_long_line_is_cut_between_words_or_characters() {
        let numbers = Excerpt::of(["12345"; 100].join(" ").as_bytes(), 24);
        let mut words = numbers.lines[0].split(' ');
        assert!(numbers.is_cut && words.all(|word| ["12345", "…"].contains(&word)));
        let korean = Excerpt::of(format!("a{}", "가".repeat(100)).as_bytes(), 24);
        assert!(!korean.lines[0].contains('\\'), "{}", korean.lines[0]);
    }
}
