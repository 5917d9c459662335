//! The program that has the last word on whether an input is legal.

use anyhow::Result;
use twincheck_judge::{Limits, Start};
use twincheck_text::decode;

use super::helper::{GENEROUS, Helper, reason};

pub struct Validator(pub Helper);

impl Validator {
    /// Its reason, if it rejects the input. Many reject by `assert`, so a crash is a rejection too.
    pub fn objection(&self, bytes: &[u8]) -> Result<Option<String>> {
        // An edit can send a careless validator into an endless loop, so the wait goes by the size.
        let limits = Limits {
            cpu: GENEROUS.cpu.min(std::time::Duration::from_secs(
                2 + bytes.len() as u64 / 100_000,
            )),
            ..GENEROUS
        };
        let run = self.0.run(bytes, limits, Start::Warm)?;
        Ok((!self.0.accepts(&run)).then(|| reason(&run)))
    }

    /// The input as it is, or else without the marks of pasting, or else the objection to it.
    pub fn admit(&self, bytes: &[u8]) -> Result<Result<Vec<u8>, String>> {
        let Some(objection) = self.objection(bytes)? else {
            return Ok(Ok(bytes.to_vec()));
        };
        Ok(match tidy(bytes).filter(|tidied| tidied != bytes) {
            Some(tidied) => self.objection(&tidied)?.map_or(Ok(tidied), Err),
            None => Err(objection),
        })
    }
}

/// With plain line ends, no byte-order mark, no trailing blanks, and one final newline.
fn tidy(bytes: &[u8]) -> Option<Vec<u8>> {
    let text = decode(bytes).ok()?;
    let lines = text.trim_end().lines();
    Some(
        lines
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect::<String>()
            .into_bytes(),
    )
}
