//! Drives a model and a system through the same operations and compares them after each.

use twincheck_shrink::Rng;
use twincheck_shrink::rng::steered;

use super::call::{Arguments, Effect, Value, differing};
use super::plan::Stage;
use super::walk::Walk;
use super::{Deed, Operations, Token};
use crate::case::{Comparison, Step};
use crate::divergence::{Divergence, Kind, Side};
use crate::lockstep::Agreement;
use crate::probe::Probe;

/// A state to come back to.
struct Mark<M> {
    model: M,
    derived: Option<Box<dyn Value>>,
    /// Otherwise it is for an undo.
    is_checkpoint: bool,
    token: Option<Token>,
}

pub(super) struct Session<'a, I, M, S> {
    rules: &'a Operations<I, M, S>,
    model: M,
    /// There is none in a rehearsal.
    pub system: Option<S>,
    marks: Vec<Mark<M>>,
    /// The last view on which both sides agreed.
    pub agreed: Option<Box<dyn Value>>,
    has_undo: bool,
}

impl<'a, I, M, S> Session<'a, I, M, S> {
    pub(super) fn new(rules: &'a Operations<I, M, S>, input: &I) -> Self {
        Session {
            rules,
            model: (rules.model)(input),
            system: None,
            marks: Vec::new(),
            agreed: None,
            has_undo: rules
                .actions
                .iter()
                .any(|action| matches!(action.deed, Deed::Undo(_))),
        }
    }

    /// The action and the arguments of a step, if it is legal here.
    fn find<'s>(&self, step: &'s Step) -> Option<(usize, Arguments<'s>)> {
        let text = match step {
            Step::Apply(text) => text.trim(),
            Step::Undo => "undo",
        };
        let (name, arguments) = text.split_at(text.find('(').unwrap_or(text.len()));
        let actions = &self.rules.actions;
        let action = actions.iter().position(|action| action.name == name)?;
        let is_readable = match &actions[action].deed {
            Deed::Call(call) => call.can_read(arguments),
            _ => arguments.is_empty(),
        };
        (is_readable && self.allows(action)).then_some((action, Arguments::Written(arguments)))
    }

    fn perform(&mut self, action: usize, arguments: Arguments, probe: &mut Probe) -> Agreement {
        probe.enter(Side::Engine);
        let derived = self.derived();
        probe.enter(Side::Reference);
        let (mark, token) = match &self.rules.actions[action].deed {
            Deed::Call(call) => {
                probe.moves += 1;
                let before = self
                    .rules
                    .copy
                    .filter(|_| self.has_undo)
                    .map(|copy| copy(&self.model));
                match call.perform(arguments, (&mut self.model, self.system.as_mut()), probe)? {
                    Effect::Changed => (before.map(|model| (model, false)), None),
                    Effect::Read => (None, None),
                    Effect::Refused => {
                        probe.refusals += 1;
                        self.expect_same_view()?;
                        self.expect_derived(Kind::Refusal, derived)?;
                        return self.compare(Kind::Apply, probe);
                    }
                }
            }
            Deed::Checkpoint(checkpoint) => {
                let mark = self.rules.copy.map(|copy| (copy(&self.model), true));
                probe.enter(Side::Engine);
                (mark, self.system.as_mut().map(checkpoint))
            }
            Deed::Undo(undo) => return self.go_back(false, &|system, _| undo(system), probe),
            Deed::Rollback(rollback) => {
                let rollback = |system: &mut S, token: Option<Token>| {
                    rollback(
                        system,
                        token.expect("a system has a token for each checkpoint"),
                    );
                };
                return self.go_back(true, &rollback, probe);
            }
        };
        self.marks.extend(mark.map(|(model, is_checkpoint)| Mark {
            model,
            derived,
            is_checkpoint,
            token,
        }));
        self.compare(Kind::Apply, probe)
    }

    fn go_back(
        &mut self,
        to_checkpoint: bool,
        restore: &dyn Fn(&mut S, Option<Token>),
        probe: &mut Probe,
    ) -> Agreement {
        let mut marks = std::iter::from_fn(|| self.marks.pop());
        let mark = marks.find(|mark| mark.is_checkpoint == to_checkpoint);
        let mark = mark.expect("the step is allowed");
        self.model = mark.model;
        probe.undos += 1;
        probe.enter(Side::Engine);
        if let Some(system) = &mut self.system {
            restore(system, mark.token);
        }
        self.compare(Kind::Undo, probe)?;
        self.expect_derived(Kind::Derived, mark.derived)
    }

    fn derived(&mut self) -> Option<Box<dyn Value>> {
        Some(self.rules.derived.as_ref()?(self.system.as_mut()?))
    }

    fn expect_derived(&mut self, kind: Kind, before: Option<Box<dyn Value>>) -> Agreement {
        match before.zip(self.derived()) {
            Some((before, after)) if !Value::equals(&*before, &*after) => {
                Err(differing(kind, &before, &after))
            }
            _ => Ok(()),
        }
    }

    /// Against the earlier view and not the model's, which may share the mistake.
    fn expect_same_view(&mut self) -> Agreement {
        if let (Some((_, view)), Some(system), Some(before)) =
            (&self.rules.views, &mut self.system, &self.agreed)
            && let after = view(system)
            && !Value::equals(&**before, &*after)
        {
            return Err(differing(Kind::Refusal, before, &after));
        }
        Ok(())
    }

    fn compare(&mut self, kind: Kind, probe: &mut Probe) -> Agreement {
        let Some(system) = &mut self.system else {
            return Ok(());
        };
        if let Some((of_model, of_system)) = &self.rules.views {
            probe.enter(Side::Reference);
            let expected = of_model(&self.model);
            probe.enter(Side::Engine);
            let actual = of_system(system);
            if !Value::equals(&*expected, &*actual) {
                return Err(differing(kind, &expected, &actual));
            }
            self.agreed = Some(expected);
        }
        let mut invariants = self.rules.invariants.iter();
        match invariants.find(|(_, holds)| !holds(&self.model, system)) {
            Some((name, _)) => {
                let problem = format!("not true: {name}");
                Err(Box::new(Divergence::new(Kind::Invariant, name, problem)))
            }
            None => Ok(()),
        }
    }

    pub(super) fn play(
        &mut self,
        how: &Comparison,
        taken: &mut Taken,
        probe: &mut Probe,
    ) -> Agreement {
        self.compare(Kind::Start, probe)?;
        match how {
            Comparison::Answers | Comparison::Tree(_) => Ok(()),
            Comparison::Script(steps) => steps.iter().try_for_each(|step| {
                probe.enter(Side::Reference);
                let Some((action, arguments)) = self.find(step) else {
                    return Ok(());
                };
                taken.written.push(step.clone());
                self.perform(action, arguments, probe)
            }),
            Comparison::Walk(choices) => {
                let (mut walk, mut rng) = Walk::new(choices, self.rules.actions.len());
                steered(&mut rng, |rng| {
                    loop {
                        probe.enter(Side::Reference);
                        let Some(action) = walk.next(self) else {
                            return Ok(());
                        };
                        taken.drawn += 1;
                        self.perform(action, Arguments::Drawn(rng), probe)?;
                    }
                })
            }
        }
    }
}

/// The steps begun so far. Those of a walk are only counted: text would cost more than the steps.
#[derive(Default)]
pub(super) struct Taken {
    pub written: Vec<Step>,
    pub drawn: usize,
}

impl<I, M, S> Stage for Session<'_, I, M, S> {
    fn allows(&self, action: usize) -> bool {
        let action = &self.rules.actions[action];
        let has_mark = match action.deed {
            Deed::Undo(_) => self.marks.last().is_some_and(|mark| !mark.is_checkpoint),
            Deed::Rollback(_) => self.marks.iter().any(|mark| mark.is_checkpoint),
            Deed::Call(_) | Deed::Checkpoint(_) => true,
        };
        has_mark && action.conditions.iter().all(|holds| holds(&self.model))
    }

    fn goes_back(&self, action: usize) -> bool {
        matches!(
            self.rules.actions[action].deed,
            Deed::Undo(_) | Deed::Rollback(_)
        )
    }

    fn draw(&self, action: usize, rng: &mut Rng) -> Step {
        let action = &self.rules.actions[action];
        match &action.deed {
            Deed::Call(call) => Step::Apply(action.name.clone() + &call.draw(rng, &self.model)),
            Deed::Undo(_) => Step::Undo,
            Deed::Checkpoint(_) | Deed::Rollback(_) => Step::Apply(action.name.clone()),
        }
    }

    fn follow(&mut self, step: &Step) -> bool {
        self.find(step).is_some_and(|(action, arguments)| {
            self.perform(action, arguments, &mut Probe::unbounded())
                .is_ok()
        })
    }
}
