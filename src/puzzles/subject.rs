//! What the reference is compared with: a real engine, or one with a planted fault.

use std::sync::Arc;

use twincheck_oracle::Twins;

use super::Answer;

/// A whole solution. A panic in it stands for a crash.
pub type Solver<I> = Arc<dyn Fn(&I) -> Answer + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Part of `optimized`, which must agree with the reference.
    Real,
    /// A planted fault that mining and tuning may look at.
    Tuned,
    /// A planted fault that they must not, so that it stands for bugs that nobody has listed.
    HeldOut,
}

#[derive(Clone)]
pub struct Subject<I> {
    pub name: &'static str,
    /// One line that reads well after "behaves like: ".
    pub description: &'static str,
    pub role: Role,
    /// False for a fault that only scripts and trees can see.
    pub changes_answers: bool,
    pub solver: Solver<I>,
    /// The same mistake as others would make it: in another direction, or with the moves tried in
    /// another order. Only the diagnosis of a user's program uses these.
    pub lookalikes: Vec<Solver<I>>,
    /// Pairs its apply and undo with the reference's states.
    pub states: Arc<dyn Fn() -> Twins<I> + Send + Sync>,
}

impl<I> Subject<I> {
    pub fn real(
        name: &'static str,
        description: &'static str,
        solver: impl Fn(&I) -> Answer + Send + Sync + 'static,
        states: impl Fn() -> Twins<I> + Send + Sync + 'static,
    ) -> Self {
        Subject {
            name,
            description,
            role: Role::Real,
            changes_answers: false,
            solver: Arc::new(solver),
            lookalikes: Vec::new(),
            states: Arc::new(states),
        }
    }
}
