//! Format 2 of saved cases: labels, then an input of a stated length, byte for byte.

use anyhow::{Context, Result, anyhow, ensure};

use super::MAGIC;

const VERSION: u32 = 2;
const ENDING: &str = "\nend\n";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verbatim {
    pub labels: Vec<(String, String)>,
    pub input: Vec<u8>,
}

impl Verbatim {
    pub fn label(&self, key: &str) -> Option<&str> {
        let label = self.labels.iter().find(|(own, _)| own == key);
        label.map(|(_, value)| value.as_str())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut head = format!("{MAGIC} {VERSION}\n");
        for (key, value) in &self.labels {
            head += &format!("{key}: {}\n", value.replace(['\r', '\n'], " ").trim());
        }
        head += &format!("input {}\n", self.input.len());
        [head.as_bytes(), &self.input, ENDING.as_bytes()].concat()
    }

    /// `None` if the bytes do not claim to be in this format or a later one.
    pub(super) fn parse(bytes: &[u8]) -> Option<Result<Self>> {
        let mut head = Head {
            rest: bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes),
            line: 0,
        };
        let version: u32 = head
            .next()?
            .trim()
            .strip_prefix(MAGIC)?
            .trim()
            .parse()
            .ok()?;
        let case = match version {
            ..VERSION => return None,
            VERSION => Self::body(&mut head),
            _ => Err(anyhow!(
                "this release reads format versions 1 to {VERSION}, not {version}"
            )),
        };
        Some(case.with_context(|| format!("line {}", head.line)))
    }

    fn body(head: &mut Head) -> Result<Self> {
        const WANTED: &str = "expected \"key: value\" or \"input LENGTH\"";
        let mut labels: Vec<(String, String)> = Vec::new();
        let length: usize = loop {
            let line = head.next().context(WANTED)?;
            match line.split_once(':') {
                Some((key, value)) => labels.push((key.to_owned(), value.trim().to_owned())),
                None => {
                    let length = line.strip_prefix("input ");
                    break length.and_then(|text| text.parse().ok()).context(WANTED)?;
                }
            }
        };
        let (input, after) = head.rest.split_at_checked(length).unwrap_or_default();
        head.rest = after;
        let line = head.line;
        let is_whole = after.starts_with(b"\nend")
            && head.next().as_deref() == Some("end")
            && head.next().is_none();
        head.line = line;
        ensure!(
            is_whole,
            "the input is not {length} bytes followed by \"end\"; the file is cut short, or an \
             editor has changed it"
        );
        Ok(Verbatim {
            labels,
            input: input.to_vec(),
        })
    }
}

/// The lines around the input that say something.
struct Head<'a> {
    rest: &'a [u8],
    /// The number of the line last taken.
    line: usize,
}

impl Iterator for Head<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        loop {
            let line = self.rest.split_inclusive(|&byte| byte == b'\n').next()?;
            (self.rest, self.line) = (&self.rest[line.len()..], self.line + 1);
            let line = line.trim_ascii();
            if !line.is_empty() && !line.starts_with(b"#") {
                return Some(String::from_utf8_lossy(line).into_owned());
            }
        }
    }
}
