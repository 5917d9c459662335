//! What a pass on text may ask of the driver.

use std::rc::Rc;

use crate::schedule::Flow;

/// The driver as these passes see it: a candidate is a text.
pub(super) trait TextDriver {
    fn best(&self) -> Rc<str>;

    /// The index of the first candidate that fails and beats the best, which it then replaces.
    /// `passed` is shown those before it that were valid but did not fail.
    fn first(
        &mut self,
        candidates: &mut dyn Iterator<Item = String>,
        passed: &mut dyn FnMut(&str),
    ) -> Flow<Option<usize>>;

    /// Whether one of the candidates becomes the best. An invalid one gets a second chance, after
    /// it has been fitted to the validator's bounds.
    fn any_repaired(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Flow<bool>;
}

impl dyn TextDriver + '_ {
    /// Whether one of the candidates becomes the best.
    pub(super) fn any(&mut self, candidates: impl IntoIterator<Item = String>) -> Flow<bool> {
        let found = self.first(&mut candidates.into_iter(), &mut |_| {})?;
        Ok(found.is_some())
    }
}
