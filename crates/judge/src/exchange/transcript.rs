//! What two programs have said to each other, in bounded memory.

use std::collections::VecDeque;

use bstr::ByteSlice;

/// How many lines are kept from the start of an exchange, and how many from its end.
const HEAD: usize = 100;
const TAIL: usize = 100;

/// A line with more bytes than this is cut there, and ends in [`CUT`].
const LONGEST_LINE: usize = 1000;
const CUT: &[u8] = b"...";

/// One of the two programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// The first and last lines of an exchange.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    /// Each line without its end, in the order in which they were completed. Long ones are cut.
    pub lines: Vec<(Speaker, Vec<u8>)>,
    /// How many lines are left out.
    pub omitted: usize,
    /// The index of the line before which they are left out.
    pub gap_at: usize,
}

/// A [`Transcript`] in the making.
#[derive(Default)]
pub struct Recorder {
    head: Vec<(Speaker, Vec<u8>)>,
    tail: VecDeque<(Speaker, Vec<u8>)>,
    omitted: usize,
    /// The start of the line that each speaker is in the middle of.
    unfinished: [Vec<u8>; 2],
}

impl Recorder {
    pub fn record(&mut self, speaker: Speaker, mut bytes: &[u8]) {
        let mut lines = bytes.find_iter("\n").count();
        while let Some((line, rest)) = bytes.split_once_str("\n") {
            self.extend(speaker, line);
            self.end_line(speaker);
            (bytes, lines) = (rest, lines - 1);
            // Most lines of a flood are only counted, since they would not stay in the tail.
            if self.head.len() == HEAD
                && let Some(last_skipped) = bytes.rfind_iter("\n").nth(TAIL)
            {
                self.omitted += lines - TAIL;
                (bytes, lines) = (&bytes[last_skipped + 1..], TAIL);
            }
        }
        self.extend(speaker, bytes);
    }

    /// Records what `speaker` has said since its last line end, if anything.
    pub fn flush(&mut self, speaker: Speaker) {
        if !self.unfinished[speaker as usize].is_empty() {
            self.end_line(speaker);
        }
    }

    pub fn finish(self) -> Transcript {
        Transcript {
            gap_at: self.head.len(),
            lines: self.head.into_iter().chain(self.tail).collect(),
            omitted: self.omitted,
        }
    }

    fn extend(&mut self, speaker: Speaker, bytes: &[u8]) {
        let line = &mut self.unfinished[speaker as usize];
        // One byte more shows that the line is too long, and another leaves room for a `\r`.
        line.extend_from_slice(&bytes[..bytes.len().min(LONGEST_LINE + 2 - line.len())]);
    }

    fn end_line(&mut self, speaker: Speaker) {
        let mut line = std::mem::take(&mut self.unfinished[speaker as usize]);
        line.pop_if(|last| *last == b'\r');
        if line.len() > LONGEST_LINE {
            line.truncate(LONGEST_LINE);
            line.extend(CUT);
        }
        if self.head.len() < HEAD {
            return self.head.push((speaker, line));
        }
        if self.tail.len() == TAIL {
            self.tail.pop_front();
            self.omitted += 1;
        }
        self.tail.push_back((speaker, line));
    }
}
