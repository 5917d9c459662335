//! Drives a model and a system through the same operations and compares them after each.

use twincheck_shrink::Rng;
use twincheck_shrink::rng::steered;

use super::builder::{ActionKind, AnyValue, Operations, RollbackToken};
use super::call::{CallArguments, CallEffect};
use super::plan::{DrawnScript, ModelState, Planner};
use super::walk::Walk;
use crate::case::{Comparison, Step};
use crate::counts::OperationCounts;
use crate::divergence::{Agreement, Divergence, Kind, Side};
use crate::panics;
use crate::probe::Probe;

/// Makes both sides from `input`, and performs the steps that `how` asks for.
pub(crate) fn compare<I, M, S>(
    operations: &Operations<I, M, S>,
    input: &I,
    how: &Comparison,
    probe: &mut Probe,
) -> Agreement {
    // The steps of a walk are only counted, and written out after a divergence, because their
    // text costs more than performing them.
    let (mut path, mut walked) = (Vec::new(), 0);
    if probe.counts.operations.is_empty() {
        let names = operations.actions.iter().map(|action| &*action.name);
        probe.counts.operations = names.map(OperationCounts::new).collect();
    }
    let mut run = None;
    let mut agreement = probe.catch(|probe| {
        probe.enter(Side::Reference);
        let run = run.insert(ModelRun::new(operations, input));
        probe.enter(Side::Engine);
        run.system = Some((operations.system)(input));
        let agreement = run.compare(Kind::Start, probe).and_then(|()| match how {
            Comparison::Script(steps) => run.script(steps, &mut path, probe),
            _ => run.walk(how, &mut walked, probe),
        });
        agreement.map_err(|divergence| match &run.agreed_view {
            // A refusal's report already has the earlier state.
            Some(view) if divergence.kind != Kind::Refusal => divergence.after(format!("{view:?}")),
            _ => divergence,
        })
    });
    if let Some(run) = run {
        agreement = agreement.and(run.drop_sides(probe));
    }
    agreement.map_err(|mut divergence| {
        let walk = DrawnScript::of_walk(operations, input, how, walked);
        divergence.path = walk.map_or(path, |walk| walk.steps);
        divergence
    })
}

/// The index of the first step that the model does not allow.
pub(crate) fn first_illegal<I, M, S>(
    operations: &Operations<I, M, S>,
    input: &I,
    steps: &[Step],
) -> Option<usize> {
    let mut run = ModelRun::new(operations, input);
    let index = panics::catch(|| steps.iter().position(|step| !run.follow(step)));
    Box::new(run).end();
    index.ok()?
}

/// What an undo or a rollback comes back to.
struct Snapshot<M> {
    model: M,
    derived: Option<Box<dyn AnyValue>>,
    /// A checkpoint has a token. A snapshot for an undo has none.
    token: Option<RollbackToken>,
}

struct ModelRun<'a, I, M, S> {
    operations: &'a Operations<I, M, S>,
    model: M,
    /// There is none when the model runs alone, to write or to check a script.
    system: Option<S>,
    snapshots: Vec<Snapshot<M>>,
    /// The last view on which both sides agreed.
    agreed_view: Option<Box<dyn AnyValue>>,
}

impl<'a, I, M, S> ModelRun<'a, I, M, S> {
    fn new(operations: &'a Operations<I, M, S>, input: &I) -> Self {
        ModelRun {
            operations,
            model: (operations.model)(input),
            system: None,
            snapshots: Vec::new(),
            agreed_view: None,
        }
    }

    /// Drops all that the sides have made, and returns the first panic. Snapshots go first, since
    /// a token may refer to its system.
    fn drop_sides(self, probe: &mut Probe) -> Agreement {
        let mut dropped = Ok(());
        for snapshot in self.snapshots.into_iter().rev() {
            dropped = dropped
                .and(probe.drop_as(Side::Engine, (snapshot.token, snapshot.derived)))
                .and(probe.drop_as(Side::Reference, snapshot.model));
        }
        dropped
            .and(probe.drop_as(Side::Engine, self.system))
            .and(probe.drop_as(Side::Reference, self.agreed_view))
            .and(probe.drop_as(Side::Reference, self.model))
    }

    /// Performs the steps that are legal in their turn, and adds each to `path` before it begins.
    fn script(&mut self, steps: &[Step], path: &mut Vec<Step>, probe: &mut Probe) -> Agreement {
        for step in steps {
            probe.enter(Side::Reference);
            if let Some((action, arguments)) = self.parse(step) {
                path.push(step.clone());
                self.perform(action, arguments, probe)?;
            }
        }
        Ok(())
    }

    /// Performs the steps of `how`, if that is a walk, and counts each in `walked` before it begins.
    fn walk(&mut self, how: &Comparison, walked: &mut usize, probe: &mut Probe) -> Agreement {
        let Some((mut walk, mut rng)) = Walk::new(how, self.operations) else {
            return Ok(());
        };
        steered(&mut rng, |rng| {
            loop {
                probe.enter(Side::Reference);
                let Some(action) = walk.next(self) else {
                    return Ok(());
                };
                *walked += 1;
                self.perform(action, CallArguments::Drawn(rng), probe)?;
            }
        })
    }

    /// The action and the arguments of a step, if it is legal here.
    fn parse<'s>(&self, step: &'s Step) -> Option<(usize, CallArguments<'s>)> {
        let text = step.name().trim();
        let (name, arguments) = text.split_at(text.find('(').unwrap_or(text.len()));
        let actions = &self.operations.actions;
        let action = actions.iter().position(|action| action.name == name)?;
        let is_readable = match &actions[action].kind {
            ActionKind::Call(call) => (call.can_read)(arguments),
            _ => arguments.is_empty(),
        };
        (is_readable && self.allows(action)).then_some((action, CallArguments::Written(arguments)))
    }

    /// Performs an action that is allowed here.
    fn perform(&mut self, action: usize, arguments: CallArguments, probe: &mut Probe) -> Agreement {
        probe.enter(Side::Engine);
        let derived = self.derived();
        probe.enter(Side::Reference);
        // Nothing is counted when the model runs alone.
        if let Some(counts) = probe.counts.operations.get_mut(action) {
            counts.calls += 1;
        }
        match &self.operations.actions[action].kind {
            ActionKind::Call(call) => {
                probe.counts.moves += 1;
                // The copy waits among the snapshots, so that no panic drops it while unwinding.
                let earlier = self.snapshots.len();
                if let Some(copy) = self.operations.copy_for_undo {
                    self.snapshots.push(Snapshot {
                        model: copy(&self.model),
                        derived: None,
                        token: None,
                    });
                }
                let system = self.system.as_mut();
                let (effect, is_err) = (call.perform)(arguments, &mut self.model, system, probe)?;
                if is_err && let Some(counts) = probe.counts.operations.get_mut(action) {
                    counts.errors += 1;
                }
                match (effect, self.snapshots.get_mut(earlier)) {
                    (CallEffect::Changed, Some(snapshot)) => snapshot.derived = derived,
                    (CallEffect::Changed | CallEffect::Read, None) => {}
                    (CallEffect::Read, Some(_)) => self.keep_snapshots(earlier, probe),
                    (CallEffect::Refused, _) => {
                        probe.counts.refusals += 1;
                        self.keep_snapshots(earlier, probe);
                        self.expect_same_view()?;
                        self.expect_derived(Kind::Refusal, derived)?;
                    }
                }
            }
            ActionKind::Checkpoint(copy, checkpoint) => {
                let model = copy(&self.model);
                probe.enter(Side::Engine);
                let token = self.system.as_mut().map_or(Box::new(()) as _, checkpoint);
                self.snapshots.push(Snapshot {
                    model,
                    derived,
                    token: Some(token),
                });
            }
            ActionKind::Undo(restore) => return self.go_back(false, restore, probe),
            ActionKind::Rollback(restore) => return self.go_back(true, restore, probe),
        }
        self.compare(Kind::Apply, probe)
    }

    /// Drops the model's later copies, and hands back to the system.
    fn keep_snapshots(&mut self, count: usize, probe: &mut Probe) {
        probe.enter(Side::Reference);
        self.snapshots.truncate(count);
        probe.enter(Side::Engine);
    }

    fn go_back(
        &mut self,
        to_checkpoint: bool,
        restore: impl Fn(&mut S, Option<RollbackToken>),
        probe: &mut Probe,
    ) -> Agreement {
        let snapshot = std::iter::from_fn(|| self.snapshots.pop())
            .find(|snapshot| snapshot.token.is_some() == to_checkpoint)
            .expect("the step is allowed");
        self.model = snapshot.model;
        probe.counts.undos += 1;
        probe.enter(Side::Engine);
        if let Some(system) = &mut self.system {
            restore(system, snapshot.token);
        }
        self.compare(Kind::Undo, probe)?;
        self.expect_derived(Kind::Derived, snapshot.derived)
    }

    fn derived(&mut self) -> Option<Box<dyn AnyValue>> {
        Some(self.operations.derived.as_ref()?(self.system.as_mut()?))
    }

    fn expect_derived(&mut self, kind: Kind, before: Option<Box<dyn AnyValue>>) -> Agreement {
        match before.zip(self.derived()) {
            Some((before, after)) => expect_equal(kind, &*before, &*after),
            None => Ok(()),
        }
    }

    /// Compares the system with its own earlier view, because the model may share its mistake.
    fn expect_same_view(&mut self) -> Agreement {
        match (&self.operations.views, &mut self.system, &self.agreed_view) {
            (Some((_, view)), Some(system), Some(before)) => {
                expect_equal(Kind::Refusal, &**before, &*view(system))
            }
            _ => Ok(()),
        }
    }

    /// Compares the views, where a difference is of this `kind`, and checks the invariants.
    fn compare(&mut self, kind: Kind, probe: &mut Probe) -> Agreement {
        let Some(system) = &mut self.system else {
            return Ok(());
        };
        if let Some((of_model, of_system)) = &self.operations.views {
            probe.enter(Side::Reference);
            let expected = of_model(&self.model);
            probe.enter(Side::Engine);
            expect_equal(kind, &*expected, &*of_system(system))?;
            self.agreed_view = Some(expected);
        }
        for (name, holds) in &self.operations.invariants {
            if !holds(&self.model, system) {
                return Err(Divergence::new(
                    Kind::Invariant,
                    name,
                    format!("not true: {name}"),
                ));
            }
        }
        Ok(())
    }
}

fn expect_equal(kind: Kind, expected: &dyn AnyValue, actual: &dyn AnyValue) -> Agreement {
    if expected.equals(actual) {
        return Ok(());
    }
    Err(Divergence::of_values(kind, expected, actual))
}

impl<I, M, S> Planner<I> for Operations<I, M, S> {
    fn actions(&self) -> usize {
        self.actions.len()
    }

    fn changing(&self) -> Vec<usize> {
        self.calls(false)
    }

    fn queries(&self) -> Vec<usize> {
        self.calls(true)
    }

    fn start_model<'a>(&'a self, input: &I) -> Box<dyn ModelState + 'a> {
        Box::new(ModelRun::new(self, input))
    }
}

impl<I, M, S> ModelState for ModelRun<'_, I, M, S> {
    #[inline]
    fn allows(&self, action: usize) -> bool {
        let action = &self.operations.actions[action];
        let is_possible = match action.kind {
            ActionKind::Undo(_) => self
                .snapshots
                .last()
                .is_some_and(|last| last.token.is_none()),
            ActionKind::Rollback(_) => self.snapshots.iter().any(|any| any.token.is_some()),
            ActionKind::Call(_) | ActionKind::Checkpoint(..) => true,
        };
        is_possible && action.conditions.iter().all(|holds| holds(&self.model))
    }

    fn goes_back(&self, action: usize) -> bool {
        let kind = &self.operations.actions[action].kind;
        matches!(kind, ActionKind::Undo(_) | ActionKind::Rollback(_))
    }

    fn draw(&self, action: usize, rng: &mut Rng) -> Step {
        let action = &self.operations.actions[action];
        let name = action.name.clone();
        match &action.kind {
            ActionKind::Call(call) => Step::Apply(name + &(call.draw)(rng, &self.model)),
            ActionKind::Undo(_) => Step::Undo,
            ActionKind::Checkpoint(..) | ActionKind::Rollback(_) => Step::Apply(name),
        }
    }

    fn follow(&mut self, step: &Step) -> bool {
        let Some((action, arguments)) = self.parse(step) else {
            return false;
        };
        let agreement = self.perform(action, arguments, &mut Probe::unbounded());
        agreement.is_ok()
    }

    fn end(self: Box<Self>) {
        // A panic here is for a comparison to report.
        let _ = self.drop_sides(&mut Probe::unbounded());
    }
}
