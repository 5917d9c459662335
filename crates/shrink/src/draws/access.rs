//! What a pass on draws may ask of the driver.

use std::rc::Rc;

use crate::draw::Draw;
use crate::schedule::{Flow, Stopped};

/// How many parts of one pass may run out of patience before the whole pass stops.
const MOST_STOPPED_PARTS: usize = 4;

/// What makes a candidate worth a test.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Need {
    Smaller,
    /// The generator must also get by on the numbers given, or the pass has guessed wrongly.
    Fitting,
}

/// The driver as these passes see it: a candidate is a list of wanted numbers.
pub(super) trait DrawDriver {
    /// The draws of the best case so far.
    fn best(&self) -> Rc<[Draw]>;

    /// Whether cases have a size of their own, which higher draws may lower.
    fn has_sizes(&self) -> bool;

    /// Whether the last candidate was invalid, or needed more numbers than it gave.
    fn was_invalid(&self) -> bool;

    /// Forgets the misses so far. Fails if shrinking is over.
    fn renew_patience(&mut self) -> Flow;

    /// What the generator draws, given these numbers. Nothing is tested.
    fn probe(&mut self, wanted: Vec<i128>) -> Flow<Option<Rc<[Draw]>>>;

    /// The index of the first candidate that fails and beats the best, which it then replaces.
    fn first(
        &mut self,
        candidates: &mut dyn Iterator<Item = Vec<i128>>,
        need: Need,
    ) -> Flow<Option<usize>>;
}

/// Keeps one part of a pass, such as a long list that will not shrink, from holding up the rest.
#[derive(Default)]
pub(super) struct StoppedParts(usize);

impl StoppedParts {
    /// Takes how a part ended, and says whether the pass may go on.
    pub(super) fn count(&mut self, driver: &mut dyn DrawDriver, part: Flow) -> Flow {
        if part.is_ok() || self.0 == MOST_STOPPED_PARTS {
            return part;
        }
        self.0 += 1;
        driver.renew_patience()
    }

    /// The pass counts as stopped if any part was, so that it runs again with more patience.
    pub(super) fn end(self) -> Flow {
        if self.0 == 0 { Ok(()) } else { Err(Stopped) }
    }
}
