//! The passes on text in their order, and how their candidates reach the driver.

use std::collections::VecDeque;
use std::rc::Rc;

use super::access::TextDriver;
use super::{bulk, removal, search, values};
use crate::driver::{Driver, Tested, Tried, key_of};
use crate::schedule::{self, Flow, Gain, Tier};

type TextPass = fn(&mut dyn TextDriver) -> Flow;

const TIERS: [Tier<TextPass>; 4] = [
    // These can remove most of a text in a few tries.
    Tier {
        skip_if: Gain::Never,
        leave_if: Gain::Never,
        passes: &[removal::remove_large_parts, bulk::lower_fields],
    },
    // These take a few tries for each item.
    Tier {
        skip_if: Gain::Halved,
        leave_if: Gain::Never,
        passes: &[removal::remove_items, bulk::flatten, values::simplify_each],
    },
    // These get out of local minima.
    Tier {
        skip_if: Gain::Changed,
        leave_if: Gain::Changed,
        passes: &[removal::lower_counts, removal::remove_rows],
    },
    Tier {
        skip_if: Gain::Shorter,
        leave_if: Gain::Never,
        passes: &[values::simplify_pairs],
    },
];

/// Edits the text of a driver's best case. Shorter texts are better, and then those that are earlier
/// in the alphabet.
pub struct Editor<'e, 'a, C, E> {
    pub driver: &'e mut Driver<'a, C, (), E>,
    /// The text of the driver's best case.
    pub text: Rc<str>,
    /// Makes a case of an edited text.
    pub case: fn(&str) -> C,
    /// The nearest text that fits the validator's bounds, if that can be told.
    pub repair: &'e dyn Fn(&str) -> Result<Option<String>, E>,
}

impl<C, E> Editor<'_, '_, C, E> {
    /// Runs the passes until none gains.
    pub fn shrink(&mut self) -> Flow {
        let standing = |editor: &Self| {
            editor
                .driver
                .standing(key_of(&editor.text), editor.text.len())
        };
        schedule::run(self, &TIERS, standing, |editor, pass, _| pass(editor)).map(drop)
    }

    /// Looks for a shorter text by up to `patience` random changes.
    pub fn search(&mut self, seed: u64, patience: u64) -> Flow {
        search::change_at_random(self, seed, patience)
    }

    /// Gives the candidates their turns up to the first that becomes the best, and returns its
    /// index. `missed` is told of each other one that was tested, and may gain in its place.
    fn take_turns(
        &mut self,
        candidates: &mut dyn Iterator<Item = String>,
        mut missed: impl FnMut(&mut Self, &str, Tried) -> Flow<bool>,
    ) -> Flow<Option<usize>> {
        let (best, case) = (self.best(), self.case);
        let proposals = candidates.enumerate().map(|(index, text)| {
            let is_smaller = (text.len(), &*text) < (best.len(), &*best);
            let candidate = is_smaller.then(|| Rc::new(case(&text)));
            ((index, text), Ok(candidate))
        });
        let (mut proposals, mut waiting) = (proposals.fuse(), VecDeque::new());
        while let Some(((index, text), tested)) =
            self.driver.next(&mut waiting, |_| proposals.next())?
        {
            match tested {
                Tested::NewBest => self.text = text.into(),
                Tested::NoGain(tried) if missed(self, &text, tried)? => {}
                _ => continue,
            }
            return Ok(Some(index));
        }
        Ok(None)
    }
}

impl<C, E> TextDriver for Editor<'_, '_, C, E> {
    fn best(&self) -> Rc<str> {
        Rc::clone(&self.text)
    }

    fn first(
        &mut self,
        candidates: &mut dyn Iterator<Item = String>,
        passed: &mut dyn FnMut(&str),
    ) -> Flow<Option<usize>> {
        self.take_turns(candidates, |_, text, tried| {
            if tried == Tried::Passes {
                passed(text);
            }
            Ok(false)
        })
    }

    fn any_repaired(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Flow<bool> {
        let found = self.take_turns(candidates, |editor, text, tried| {
            if tried != Tried::Invalid {
                return Ok(false);
            }
            let repaired = editor.driver.or_stop((editor.repair)(text))?;
            <dyn TextDriver>::any(editor, repaired)
        })?;
        Ok(found.is_some())
    }
}
