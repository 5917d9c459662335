//! What a pass on draws may ask of the driver.

use std::rc::Rc;

use crate::draw::Draw;
use crate::schedule::{Flow, Stopped};

/// A pass runs out of *patience* after too many misses in a row. One that works in parts, such as
/// list by list, gets new patience for the next part this many times.
const MOST_STOPPED_PARTS: usize = 4;

/// What makes a candidate worth a test.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Need {
    /// Its case is smaller than the best.
    Smaller,
    /// It is smaller, and the generator has asked for no more numbers than the candidate holds.
    Fitting,
}

/// The driver as these passes see it. A candidate is a list of *wanted* numbers, which the generator
/// is given in place of random ones.
pub(super) trait DrawDriver {
    /// The draws of the best case so far.
    fn best(&self) -> Rc<[Draw]>;

    /// Whether cases are measured by a size before their draws, so that a higher draw can be a gain.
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
    /// Takes the result of one part, and fails only if the whole pass must end.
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
