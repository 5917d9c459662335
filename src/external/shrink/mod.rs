//! Makes a failing input smaller: by other seeds, by the generator's draws, and by editing its text.
//!
//! An edited text is only ever run after the validator has accepted it. Nothing else can know
//! that, say, a number must be prime, so without a validator no text is edited.

mod axes;
mod bulk;
mod cases;
mod counts;
mod cut;
mod editor;
mod list;
mod page;
mod removal;
mod renumber;
#[cfg(test)]
mod tests;
mod values;
mod walk;

use std::time::{Duration, Instant};

use anyhow::Result;
use editor::{Editor, Tried};

use super::External;
use crate::check::shrink_terms::{ShrinkTerms, Smallest};
use crate::input::{Input, Origin};

/// Above this many bytes, cutting the text is far quicker than anything else.
const LONG: usize = 2_000;

impl External {
    pub(super) fn alternate(&self, input: Input, terms: &ShrinkTerms) -> Result<Smallest> {
        if self.validator.is_none() {
            return self.generators.shrink(input, terms, None);
        }
        let began = Instant::now();
        let share = |tenths: u32| ShrinkTerms {
            time: terms.time.saturating_sub(began.elapsed()) / 10 * tenths,
            ..*terms
        };
        let (mut best, mut finished) = (input, true);
        let mut keep = |shrunk: Smallest| {
            finished &= shrunk.finished;
            shrunk.input
        };
        if best.bytes.len() > LONG {
            best = keep(self.edit(best, &share(8), |editor| editor.descend())?);
        }
        best = keep(self.validating(|validate| self.generators.shrink(best, &share(5), validate))?);
        loop {
            let before = best.bytes.len();
            best = keep(self.edit(best, &share(10), |editor| editor.descend())?);
            let edited = best.bytes.len();
            if edited < before {
                best = keep(self.validating(|validate| {
                    self.generators.shrink_draws(best, &share(5), validate)
                })?);
            }
            if best.bytes.len() == edited {
                best = keep(self.edit(best, &share(10), |editor| {
                    editor.explore(terms.seed, terms.patience)
                })?);
            }
            if best.bytes.len() == edited || share(10).time == Duration::ZERO {
                return Ok(Smallest {
                    input: best,
                    finished,
                });
            }
        }
    }

    fn edit(
        &self,
        input: Input,
        terms: &ShrinkTerms,
        work: impl FnOnce(&mut Editor) -> Result<()>,
    ) -> Result<Smallest> {
        let (Some(validator), Ok(text)) = (&self.validator, str::from_utf8(&input.bytes)) else {
            return Ok(Smallest {
                input,
                finished: true,
            });
        };
        let test = |text: &str| {
            Ok(match validator.objection(text.as_bytes())? {
                Some(_) => Tried::Invalid,
                None if (terms.fails)(&Input::new(text.as_bytes(), Origin::Edited))? => {
                    Tried::Fails
                }
                None => Tried::Passes,
            })
        };
        let repair = |text: &str| {
            let repaired = self.generators.repair(text.as_bytes(), self.stop)?;
            Ok(repaired.and_then(|bytes| String::from_utf8(bytes).ok()))
        };
        let mut editor = Editor::new(text, &test, &repair, terms);
        work(&mut editor)?;
        let (best, finished) = (editor.best(), !editor.ran_out());
        let input = if *best == *text {
            input.clone()
        } else {
            Input::new(best.as_bytes(), Origin::Edited)
        };
        Ok(Smallest { input, finished })
    }
}
