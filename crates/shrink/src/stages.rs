//! The passes and the searches that a user describes with a [`Shrinker`](crate::Shrinker).

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use crate::budget::Allowance;
use crate::driver::{Driver, Tested, Tried, key_of};
use crate::rng::Rng;
use crate::schedule::Flow;

type Measures<I> = Arc<dyn Fn(&I) -> Vec<usize> + Send + Sync>;
type Propose<I> = Arc<dyn Fn(&I) -> Box<dyn Iterator<Item = I>> + Send + Sync>;
type Mutate<I> = Arc<dyn Fn(&I, &mut Rng) -> I + Send + Sync>;

#[derive(Clone)]
pub(crate) enum UserStage<I> {
    Pass(Propose<I>),
    Search { patience: u64, change: Mutate<I> },
}

#[derive(Clone)]
pub struct UserStages<I> {
    pub(crate) size: Measures<I>,
    pub(crate) stages: Vec<UserStage<I>>,
}

/// An input, with what orders it among others.
pub struct Ranked<I> {
    pub input: I,
    pub size: Vec<usize>,
    pub text: String,
}

impl<I> Ranked<I> {
    pub fn key(&self) -> u64 {
        key_of(&self.text)
    }

    /// Its place in the strict order on cases, if it fails after this many steps of a script.
    pub fn rank(&self, steps: usize) -> impl Ord {
        (&self.size, steps, self.text.len(), &self.text)
    }
}

impl<I> UserStages<I> {
    pub fn ranked(&self, input: I, show: fn(&I) -> String) -> Ranked<I> {
        let (size, text) = ((self.size)(&input), show(&input));
        Ranked { input, size, text }
    }

    /// Runs the stages until none gains. `steps` reads the length of a script from its evidence.
    pub fn shrink<'a, W: Clone + 'a, E>(
        &self,
        driver: &mut Driver<'a, Ranked<I>, W, E>,
        show: fn(&I) -> String,
        steps: fn(&W) -> usize,
    ) {
        driver.accept_if(move |new, best| {
            new.case.rank(steps(&new.evidence)) < best.case.rank(steps(&best.evidence))
        });
        // For each search, the size at which it last began: it would only give up there again.
        let mut searched_at = vec![None; self.stages.len()];
        let mut rng = Rng::new(0, 0);
        let stages = Vec::from_iter(self.stages.iter().enumerate());
        driver.run(&stages, |driver, &(index, stage)| {
            let best = Rc::clone(&driver.best().case);
            let no_larger = |input: I| {
                let size = (self.size)(&input);
                let text = (size <= best.size).then(|| show(&input))?;
                Some(Ranked { input, size, text })
            };
            match stage {
                UserStage::Pass(propose) => {
                    // A candidate's steps are unknown until it has run, so assume the fewest.
                    let rank = steps(&driver.best().evidence);
                    let candidates = propose(&best.input).filter_map(no_larger);
                    driver.first(candidates.filter(|next| next.rank(0) < best.rank(rank)))?;
                }
                UserStage::Search { .. } if searched_at[index].as_ref() == Some(&best.size) => {}
                UserStage::Search { patience, change } => {
                    searched_at[index] = Some(best.size.clone());
                    // A search leaves a quarter of the budget for the passes after it.
                    let Allowance { tries, time } = driver.budget().allowance;
                    let (tries, time) = (tries - tries / 4, time - time / 4);
                    let change = |here: &I, rng: &mut Rng| no_larger(change(here, rng));
                    driver.within(Allowance { tries, time }, |driver| {
                        search(driver, *patience, change, &mut rng)
                    });
                }
            }
            Ok(())
        });
    }
}

/// Walks at random among the failing inputs, and ends early only for a smaller size.
fn search<I, W: Clone, E>(
    driver: &mut Driver<Ranked<I>, W, E>,
    patience: u64,
    change: impl Fn(&I, &mut Rng) -> Option<Ranked<I>>,
    rng: &mut Rng,
) -> Flow {
    let start = Rc::clone(&driver.best().case);
    // Spare threads test changes that are drawn ahead, as if all those before them passed.
    let (mut here, mut ahead, mut waiting) = (Rc::clone(&start), rng.clone(), VecDeque::new());
    for _ in 0..patience {
        let more = |_| {
            let next = change(&here.input, &mut ahead).map(Rc::new);
            [((next.clone(), ahead.clone()), Ok(next))]
        };
        let Some(((next, after), tested)) = driver.next(&mut waiting, more)? else {
            break;
        };
        *rng = after;
        if let (Some(next), Tested::NewBest | Tested::NoGain(Tried::Fails)) = (next, tested) {
            if next.size < start.size {
                break;
            }
            (here, ahead) = (next, rng.clone());
            waiting.clear();
        }
    }
    Ok(())
}
