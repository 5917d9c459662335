//! The alternative to `undo`, with which the benchmarks measure what it buys.

/// A state and all those before it. A move is played on a copy, which is dropped to take it back.
pub struct Copies<S> {
    /// Those beyond `depth` are kept, so that their memory is used again.
    states: Vec<S>,
    depth: usize,
}

impl<S: Clone> Copies<S> {
    /// Reserves room for a line of so many moves.
    #[inline]
    pub fn new(start: S, moves: usize) -> Self {
        let mut states = Vec::with_capacity(moves + 1);
        states.push(start);
        Self { states, depth: 0 }
    }

    #[inline]
    pub fn top(&self) -> &S {
        &self.states[self.depth]
    }

    #[inline]
    pub fn top_mut(&mut self) -> &mut S {
        &mut self.states[self.depth]
    }

    /// Puts a copy of the top state on top, and returns it.
    #[inline]
    pub fn push(&mut self) -> &mut S {
        match &mut self.states[self.depth..] {
            [top, next, ..] => next.clone_from(top),
            _ => self.states.extend_from_within(self.depth..),
        }
        self.depth += 1;
        self.top_mut()
    }

    #[inline]
    pub fn pop(&mut self) {
        self.depth -= 1;
    }
}
