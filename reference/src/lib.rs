//! The twincheck puzzles written plainly: every move returns a new state.
