//! Finds out whether a checker or an interactor can reject anything. One that prints its verdict
//! and always exits with 0 would pass every program.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::{Result, ensure};
use twincheck_judge::Run;

use super::helper::Helper;

/// On so many inputs it is shown nonsense, unless it rejects something sooner.
const MOST_PROBES: u64 = 8;

#[derive(Default)]
pub struct Probe {
    /// On how many inputs it has accepted nonsense, and whether it has ever refused that.
    fooled: AtomicU64,
    has_refused: AtomicBool,
}

impl Probe {
    /// Unless the matter is settled, has `run` give the helper nonsense in the layout of `right`.
    pub fn try_once(
        &self,
        helper: &Helper,
        right: &[u8],
        run: impl FnOnce(&[u8]) -> Result<Run>,
    ) -> Result<()> {
        if self.has_refused.load(Relaxed) || self.fooled.load(Relaxed) >= MOST_PROBES {
            return Ok(());
        }
        if helper.accepts(&run(&nonsense(right))?) {
            self.fooled.fetch_add(1, Relaxed);
        } else {
            self.has_refused.store(true, Relaxed);
        }
        Ok(())
    }

    /// Fails if outputs have passed only because the helper accepts anything.
    pub fn ensure_it_can_reject(&self, helper: &Helper) -> Result<()> {
        ensure!(
            self.fooled.load(Relaxed) == 0 || self.has_refused.load(Relaxed),
            "{} accepts even an output of nonsense, so this is no pass. It has to reject by \
             exiting with status {}; printing its verdict is not enough",
            helper.title,
            helper.role.protocol.rejections[0]
        );
        Ok(())
    }
}

/// An output that is as good as certain to be wrong. It has the answer's layout, with numbers for
/// numbers, so that a helper reads it to its verdict and does not merely crash.
fn nonsense(answer: &[u8]) -> Vec<u8> {
    let spoil = |piece: &[u8]| {
        let (token, blank) = piece.split_at(piece.trim_ascii_end().len());
        let spoilt: &[u8] = match token.last() {
            None => b"",
            Some(last) if last.is_ascii_digit() => b"-987654321",
            Some(_) => b"nonsense",
        };
        [spoilt, blank].concat()
    };
    match answer.trim_ascii() {
        [] => b"-987654321".to_vec(),
        _ => answer
            .split_inclusive(u8::is_ascii_whitespace)
            .flat_map(spoil)
            .collect(),
    }
}
