//! Edits to a list of draws, and the ways to try them.

use std::iter;
use std::ops::Range;

use super::access::{DrawDriver, Need};
use crate::draw::Draw;
use crate::schedule::Flow;

/// Changes to the draws at some positions, all counted before any is cut.
#[derive(Clone, Default, PartialEq)]
pub(super) struct DrawEdit {
    pub(super) sets: Vec<(usize, i128)>,
    /// In ascending order.
    pub(super) cuts: Vec<Range<usize>>,
}

impl DrawEdit {
    pub(super) fn set(sets: impl IntoIterator<Item = (usize, i128)>) -> Self {
        DrawEdit::default().and(sets)
    }

    pub(super) fn cut(cuts: impl IntoIterator<Item = Range<usize>>) -> Self {
        let (sets, cuts) = (Vec::new(), cuts.into_iter().collect());
        DrawEdit { sets, cuts }
    }

    /// Writes the values of `pieces`, one after another, from the position `start` on.
    pub(super) fn rearrange(
        draws: &[Draw],
        start: usize,
        pieces: impl IntoIterator<Item = Range<usize>>,
    ) -> Self {
        DrawEdit::set((start..).zip(pieces.into_iter().flatten().map(|at| draws[at].value)))
    }

    /// Exchanges two stretches, of which `early` ends before `late` starts.
    pub(super) fn swap(draws: &[Draw], early: &Range<usize>, late: &Range<usize>) -> Self {
        let pieces = [late.clone(), early.end..late.start, early.clone()];
        DrawEdit::rearrange(draws, early.start, pieces)
    }

    pub(super) fn and(mut self, sets: impl IntoIterator<Item = (usize, i128)>) -> Self {
        self.sets.extend(sets);
        self
    }

    pub(super) fn apply(&self, draws: &[Draw]) -> Vec<i128> {
        let mut values = values_of(draws);
        for &(at, value) in &self.sets {
            values[at] = value;
        }
        let (mut kept, mut from) = (0, 0);
        for cut in self.cuts.iter().chain([&(draws.len()..draws.len())]) {
            let stretch = from..cut.start.max(from);
            values.copy_within(stretch.clone(), kept);
            (kept, from) = (kept + stretch.len(), cut.end.max(from));
        }
        values.truncate(kept);
        values
    }
}

pub(super) fn values_of(draws: &[Draw]) -> Vec<i128> {
    draws.iter().map(|draw| draw.value).collect()
}

impl dyn DrawDriver + '_ {
    /// Whether these numbers give a new best.
    pub(super) fn attempt(&mut self, wanted: Vec<i128>) -> Flow<bool> {
        let found = self.first(&mut iter::once(wanted), Need::Smaller)?;
        Ok(found.is_some())
    }

    /// Tries edits to `draws` until one gives a new best, and returns its label.
    pub(super) fn find<L>(
        &mut self,
        draws: &[Draw],
        edits: impl IntoIterator<Item = (L, DrawEdit)>,
    ) -> Flow<Option<L>> {
        let mut edits = edits.into_iter().peekable();
        // A cut is meant to take whole items, so a generator that then needs more shows a bad guess.
        let cuts = edits.peek().is_some_and(|(_, edit)| !edit.cuts.is_empty());
        let need = if cuts { Need::Fitting } else { Need::Smaller };
        let mut labels = Vec::new();
        let mut candidates = edits.map(|(label, edit)| {
            labels.push(label);
            edit.apply(draws)
        });
        let index = self.first(&mut candidates, need)?;
        Ok(index.map(|index| labels.swap_remove(index)))
    }

    /// Whether one of the edits to `draws` gives a new best.
    pub(super) fn any(
        &mut self,
        draws: &[Draw],
        edits: impl IntoIterator<Item = DrawEdit>,
    ) -> Flow<bool> {
        let unlabelled = edits.into_iter().map(|edit| ((), edit));
        Ok(self.find(draws, unlabelled)?.is_some())
    }

    /// Tries the edits for each position in turn. After a gain, its position is tried again.
    pub(super) fn scan(&mut self, edits: impl Fn(&[Draw], usize) -> Vec<DrawEdit>) -> Flow {
        let mut from = 0;
        loop {
            let draws = self.best();
            let labelled = |at| edits(&draws, at).into_iter().map(move |edit| (at, edit));
            match self.find(&draws, (from..draws.len()).flat_map(labelled))? {
                Some(at) => from = at,
                None => return Ok(()),
            }
        }
    }

    /// Looks for the least `x` for which `edit(x)` of `draws` fails, given that `known` does.
    pub(super) fn bisect(
        &mut self,
        draws: &[Draw],
        mut known: i128,
        edit: impl Fn(i128) -> DrawEdit,
    ) -> Flow {
        let mut passes = -1;
        loop {
            // Each guess assumes that those before it passed, so they can all be tried at once.
            let next = |&(_, guess): &(i128, i128)| Some((guess, between(guess, known)?));
            let guesses = iter::successors(next(&(passes, passes)), next);
            match self.find(draws, guesses.map(|guess| (guess, edit(guess.1))))? {
                Some(guess) if self.best().len() == draws.len() => (passes, known) = guess,
                _ => return Ok(()),
            }
        }
    }
}

/// The next guess of a search, which finds the number of digits first: most answers are small.
pub(super) fn between(low: i128, high: i128) -> Option<i128> {
    let guess = match low {
        ..2 => low + 1,
        _ if high / low >= 16 => low.saturating_mul(low).min(low * (high / low).isqrt()),
        _ => low.midpoint(high),
    };
    (low < guess && guess < high).then_some(guess)
}
