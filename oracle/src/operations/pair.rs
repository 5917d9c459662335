//! Operations as the rest of the crate sees them, with their types hidden.

use super::Operations;
use super::plan::{Plan, Planner, Stage};
use super::session::{Session, Taken};
use crate::case::{Comparison, Step};
use crate::divergence::{Divergence, Kind, Side};
use crate::pair::Pair;
use crate::panics;
use crate::probe::Probe;

impl<I, M, S> Planner<I> for Operations<I, M, S> {
    fn actions(&self) -> usize {
        self.actions.len()
    }

    fn rehearse<'a>(&'a self, input: &I) -> Box<dyn Stage + 'a> {
        Box::new(Session::new(self, input))
    }
}

impl<I, M, S> Pair<I> for Operations<I, M, S> {
    fn compare(&self, input: &I, how: &Comparison, probe: &mut Probe) -> Option<Divergence> {
        let mut taken = Taken::default();
        let result = panics::catch(|| {
            probe.enter(Side::Reference);
            let mut session = Session::new(self, input);
            probe.enter(Side::Engine);
            session.system = Some((self.system)(input));
            let divergence = *session.play(how, &mut taken, probe).err()?;
            Some(
                match session.agreed.filter(|_| divergence.kind != Kind::Refusal) {
                    Some(view) => divergence.after(format!("{view:?}")),
                    None => divergence,
                },
            )
        });
        let mut divergence =
            result.unwrap_or_else(|message| Some(Divergence::panic(probe.side, message)))?;
        divergence.path = match how {
            Comparison::Walk(choices) => Plan::of_walk(self, input, choices, taken.drawn).steps,
            _ => taken.written,
        };
        Some(divergence)
    }

    fn first_illegal(&self, input: &I, steps: &[Step]) -> Option<usize> {
        let search = || {
            let mut session = Session::new(self, input);
            steps.iter().position(|step| !session.follow(step))
        };
        panics::catch(search).ok()?
    }

    fn planner(&self) -> Option<&dyn Planner<I>> {
        Some(self)
    }
}
