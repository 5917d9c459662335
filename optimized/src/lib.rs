//! The twincheck puzzles written for speed: one state, changed by apply and undo.
