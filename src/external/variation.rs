//! New inputs from a package's tests. Each is a test after a few random edits, all of which the
//! validators accepted.

use anyhow::Result;
use twincheck_shrink::Rng;
use twincheck_shrink::text::vary;

use super::External;
use super::fixed::Test;
use crate::check::problem::Offer;
use crate::input::{Input, Origin};

/// A longer test takes too long to edit and to validate.
const LONGEST: usize = 64 << 10;
const MOST_EDITS: usize = 16;

impl External {
    /// The tests that new inputs are made from.
    pub(super) fn parents(&self) -> &[Test] {
        let tests = &self.tests.0;
        match self.description.is_package() && !self.validators.is_empty() {
            true => &tests[..tests.partition_point(|test| test.length <= LONGEST)],
            false => &[],
        }
    }

    pub(super) fn variation(&self, seed: u64, index: u64) -> Result<Offer> {
        let (parents, rng) = (self.parents(), &mut Rng::new(seed, index));
        // Short tests are picked more often.
        let last = rng.range(0..=parents.len() - 1);
        let parent = rng.pick(&parents[..=last]).input()?;
        let group = self.description.group(&parent.group);
        let mut text = String::from_utf8_lossy(&parent.bytes).into_owned();
        for _ in 0..rng.range(2..=MOST_EDITS) {
            let edited = vary(&text, rng);
            if edited != text
                && self
                    .validators
                    .objection(edited.as_bytes(), group)?
                    .is_none()
            {
                text = edited;
            }
        }
        if *text.as_bytes() == *parent.bytes {
            return Ok(Offer::Skipped(
                "the validator rejected every edit of a test",
            ));
        }
        let input = Input::new(text.into_bytes(), Origin::Validator);
        Ok(Offer::Input(input.in_group(&parent.group)))
    }
}
