//! How a user describes a model, a system and their operations.

use std::any::Any;
use std::fmt::Debug;

use twincheck_shrink::Rng;

use super::call::{CallEffect, OperationCall};
use super::errors::OperationError;
use crate::equality::is_equal;
use crate::text::Text;

type Getter<From, To> = Box<dyn Fn(&From) -> To + Send + Sync>;
type Observer<S> = Box<dyn Fn(&mut S) -> Box<dyn AnyValue> + Send + Sync>;
type Views<M, S> = (Getter<M, Box<dyn AnyValue>>, Observer<S>);
type Invariant<M, S> = Box<dyn Fn(&M, &S) -> bool + Send + Sync>;
type Checkpoint<S> = Box<dyn Fn(&mut S) -> RollbackToken + Send + Sync>;
/// Takes the system back. A rollback is given its token, and an undo none.
type Restore<S> = Box<dyn Fn(&mut S, Option<RollbackToken>) + Send + Sync>;
/// What a system needs to roll back to a checkpoint.
pub(super) type RollbackToken = Box<dyn Any>;

/// A view or derived state, with its type hidden.
pub(super) trait AnyValue: Any + Debug {
    fn equals(&self, other: &dyn AnyValue) -> bool;
}

impl<T: PartialEq + Debug + 'static> AnyValue for T {
    fn equals(&self, other: &dyn AnyValue) -> bool {
        let other = (other as &dyn Any).downcast_ref();
        other.is_some_and(|other| is_equal(self, other))
    }
}

/// A simple model `M` and the system under test `S`, with the operations that both have. Each case
/// makes both from an input of type `I` and performs a random series of operations. What they
/// return must be equal. A failing series shrinks, and so do its arguments.
///
/// Each operation has a name, a function that draws its arguments and may look at the model, and
/// its form on each side. Arguments are any [`Text`]: `()` for none, a tuple for several. Shrinking
/// draws them again, so they always suit the model.
///
/// ```
/// use std::collections::VecDeque;
/// use twincheck_oracle::{Inputs, Operations, Test, catch_panic};
///
/// let twins = Operations::new(|()| Vec::<char>::new(), |()| VecDeque::new())
///     // One index is past the end, where both sides must panic and change nothing.
///     .fallible("insert", |rng, model| (rng.range(0..=model.len() + 1), rng.char(..)),
///         |model, (index, item)| catch_panic(|| model.insert(index, item)),
///         |deque, (index, item)| catch_panic(|| deque.insert(index, item)))
///     .view(|model| model.clone(), |deque| deque.iter().copied().collect())
///     .twins();
/// Test::new(&twins).cases(100).check(Inputs::none()).unwrap();
/// ```
#[must_use = "operations do nothing until they are made into twins and tested"]
pub struct Operations<I, M, S> {
    pub(super) model: Getter<I, M>,
    pub(super) system: Getter<I, S>,
    pub(super) actions: Vec<Action<M, S>>,
    pub(super) views: Option<Views<M, S>>,
    pub(super) derived: Option<Observer<S>>,
    pub(super) invariants: Vec<(String, Invariant<M, S>)>,
    /// Clones the model before each operation. It is set only if there is an undo.
    pub(super) copy_for_undo: Option<fn(&M) -> M>,
}

/// One of the things that a step can do.
pub(super) struct Action<M, S> {
    pub name: String,
    pub conditions: Vec<Getter<M, bool>>,
    pub kind: ActionKind<M, S>,
}

pub(super) enum ActionKind<M, S> {
    Call(OperationCall<M, S>),
    Undo(Restore<S>),
    /// How to clone the model, and how to make the system's checkpoint.
    Checkpoint(fn(&M) -> M, Checkpoint<S>),
    Rollback(Restore<S>),
}

impl<I: 'static, M: 'static, S: 'static> Operations<I, M, S> {
    /// No operations yet. If the sides need no input, test with [`Inputs::none`](crate::Inputs::none).
    pub fn new(
        model: impl Fn(&I) -> M + Send + Sync + 'static,
        system: impl Fn(&I) -> S + Send + Sync + 'static,
    ) -> Self {
        Operations {
            model: Box::new(model),
            system: Box::new(system),
            actions: Vec::new(),
            views: None,
            derived: None,
            invariants: Vec::new(),
            copy_for_undo: None,
        }
    }

    /// Adds an operation that may change the state.
    /// Panics if its name is taken, or is not one line without parentheses.
    pub fn operation<A: Text<Shape> + Clone + 'static, R: PartialEq + Debug + 'static, Shape>(
        self,
        name: &str,
        arguments: impl Fn(&mut Rng, &M) -> A + Send + Sync + 'static,
        model: impl Fn(&mut M, A) -> R + Send + Sync + 'static,
        system: impl Fn(&mut S, A) -> R + Send + Sync + 'static,
    ) -> Self {
        let effect = |_: &R| CallEffect::Changed;
        self.call(
            name,
            OperationCall::new(arguments, model, system, effect, is_equal),
        )
    }

    /// Adds an operation that only reads, and that an [`undo`](Self::undo) therefore passes over.
    pub fn query<A: Text<Shape> + Clone + 'static, R: PartialEq + Debug + 'static, Shape>(
        self,
        name: &str,
        arguments: impl Fn(&mut Rng, &M) -> A + Send + Sync + 'static,
        model: impl Fn(&M, A) -> R + Send + Sync + 'static,
        system: impl Fn(&mut S, A) -> R + Send + Sync + 'static,
    ) -> Self {
        let model = move |state: &mut M, arguments| model(state, arguments);
        let effect = |_: &R| CallEffect::Read;
        let mut call = OperationCall::new(arguments, model, system, effect, is_equal);
        call.is_query = true;
        self.call(name, call)
    }

    /// Adds an operation that can be refused. After an `Err`, the system's [`view`](Self::view) and
    /// [`derived`](Self::derived) state must be as before, and there is nothing to undo.
    ///
    /// Errors are compared by `PartialEq`, and an [`io::Error`](std::io::Error) by its kind. Any two
    /// of `Box<dyn Error>` or `anyhow::Error` count as equal.
    pub fn fallible<A, T, E, Shape>(
        self,
        name: &str,
        arguments: impl Fn(&mut Rng, &M) -> A + Send + Sync + 'static,
        model: impl Fn(&mut M, A) -> Result<T, E> + Send + Sync + 'static,
        system: impl Fn(&mut S, A) -> Result<T, E> + Send + Sync + 'static,
    ) -> Self
    where
        A: Text<E::ArgumentShape> + Clone + 'static,
        T: PartialEq + Debug + 'static,
        E: OperationError<A, Shape>,
    {
        let effect = |result: &Result<T, E>| match result {
            Ok(_) => CallEffect::Changed,
            Err(_) => CallEffect::Refused,
        };
        let is_same = |one: &Result<T, E>, other: &Result<T, E>| match (one, other) {
            (Ok(one), Ok(other)) => is_equal(one, other),
            (Err(one), Err(other)) => one.is_same(other),
            _ => false,
        };
        let call =
            OperationCall::new::<A, _, E::ArgumentShape>(arguments, model, system, effect, is_same);
        self.call(name, call)
    }

    /// Allows the operation that was added last only where `condition` holds.
    /// Panics if there is none yet.
    pub fn only_if(mut self, condition: impl Fn(&M) -> bool + Send + Sync + 'static) -> Self {
        let last = self.actions.last_mut();
        let last = last.expect("`only_if` goes after the operation that it restricts");
        last.conditions.push(Box::new(condition));
        self
    }

    /// Also compares the whole state after each step. Without this, a wrong state is found only
    /// when some operation returns a wrong value.
    pub fn view<V: PartialEq + Debug + 'static>(
        mut self,
        model: impl Fn(&M) -> V + Send + Sync + 'static,
        system: impl Fn(&mut S) -> V + Send + Sync + 'static,
    ) -> Self {
        self.views = Some((
            Box::new(move |state| Box::new(model(state))),
            Box::new(move |state| Box::new(system(state))),
        ));
        self
    }

    /// State that the model lacks, such as a hash or an index. An undo, a rollback and a refused
    /// operation must each leave it as it was.
    pub fn derived<D: PartialEq + Debug + 'static>(
        mut self,
        system: impl Fn(&mut S) -> D + Send + Sync + 'static,
    ) -> Self {
        self.derived = Some(Box::new(move |state| Box::new(system(state))));
        self
    }

    /// Adds a statement that must be true at the start and after each step.
    pub fn invariant(
        mut self,
        name: &str,
        holds: impl Fn(&M, &S) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.invariants.push((name.to_owned(), Box::new(holds)));
        self
    }

    /// Adds the step `undo`, which takes back the latest operation that still stands, though never
    /// past a checkpoint. The model goes back to a copy of itself.
    pub fn undo<R>(mut self, system: impl Fn(&mut S) -> R + Send + Sync + 'static) -> Self
    where
        M: Clone,
    {
        self.copy_for_undo = Some(M::clone);
        let undo = ActionKind::Undo(Box::new(move |state, _| drop(system(state))));
        self.add("undo", undo)
    }

    /// Adds the steps `checkpoint` and `rollback`. Checkpoints nest: a rollback returns to the
    /// latest one and uses it up. The model goes back to a copy of itself.
    pub fn checkpoints<T: 'static, R>(
        self,
        checkpoint: impl Fn(&mut S) -> T + Send + Sync + 'static,
        rollback: impl Fn(&mut S, T) -> R + Send + Sync + 'static,
    ) -> Self
    where
        M: Clone,
    {
        let checkpoint: Checkpoint<S> = Box::new(move |state| Box::new(checkpoint(state)));
        let rollback: Restore<S> = Box::new(move |state, token| {
            let token = token.and_then(|token| token.downcast().ok());
            rollback(state, *token.expect("`checkpoint` made it"));
        });
        self.add("rollback", ActionKind::Rollback(rollback))
            .add("checkpoint", ActionKind::Checkpoint(M::clone, checkpoint))
    }

    fn call(self, name: &str, call: OperationCall<M, S>) -> Self {
        assert!(
            !name.is_empty() && name == name.trim() && !name.contains(['(', ')', '\n', '\r']),
            "{name:?} cannot be the name of an operation"
        );
        self.add(name, ActionKind::Call(call))
    }

    fn add(mut self, name: &str, kind: ActionKind<M, S>) -> Self {
        let is_taken = self.actions.iter().any(|action| action.name == name);
        assert!(!is_taken, "there are two operations called {name:?}");
        self.actions.push(Action {
            name: name.to_owned(),
            conditions: Vec::new(),
            kind,
        });
        self
    }
}

impl<I, M, S> Operations<I, M, S> {
    /// The indexes of the queries, or of the other calls.
    pub(super) fn calls(&self, is_query: bool) -> Vec<usize> {
        let is_wanted = |&index: &usize| matches!(&self.actions[index].kind, ActionKind::Call(call) if call.is_query == is_query);
        (0..self.actions.len()).filter(is_wanted).collect()
    }
}
