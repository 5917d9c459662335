//! The user's description of smaller inputs.

use std::fmt::Display;
use std::sync::Arc;

use crate::budget::Budget;
use crate::driver::{Driver, Shrunk, Tried};
use crate::rng::Rng;
use crate::stages::{Ranked, UserStage, UserStages};

/// How to make an input smaller.
///
/// Cases are ordered by size, then by the steps of their script, then by the input's text, shorter
/// and alphabetically earlier first. Only a strictly smaller case replaces the best so far, so
/// shrinking always ends. Stages run in the order given, and start over after each success. Every
/// candidate must be a valid input.
///
/// ```
/// # use twincheck_shrink as twincheck_oracle;
/// use twincheck_oracle::{Budget, Shrinker};
///
/// let shrinker = Shrinker::new(|&n: &usize| [n]).pass(|&n| [n / 2, n.saturating_sub(1)]);
/// let mut budget = Budget::new(1_000);
/// assert_eq!(shrinker.minimize(5_000, &mut budget, |&n| n >= 37), 37);
/// assert!(!budget.ran_out());
/// ```
#[derive(Clone)]
pub struct Shrinker<I>(UserStages<I>);

pub fn stages_of<I>(shrinker: &Shrinker<I>) -> &UserStages<I> {
    &shrinker.0
}

impl<I: 'static> Shrinker<I> {
    /// A shrinker with no stages yet. `size` lists measures, the one that matters most first.
    pub fn new<const N: usize>(size: impl Fn(&I) -> [usize; N] + Send + Sync + 'static) -> Self {
        Shrinker(UserStages {
            size: Arc::new(move |input| size(input).to_vec()),
            stages: Vec::new(),
        })
    }

    /// Adds a stage that tries a finite list of `candidates`, the boldest first.
    #[must_use]
    pub fn pass<C: IntoIterator<Item = I> + 'static>(
        mut self,
        candidates: impl Fn(&I) -> C + Send + Sync + 'static,
    ) -> Self {
        let boxed = move |input: &I| -> Box<dyn Iterator<Item = I>> {
            Box::new(candidates(input).into_iter())
        };
        self.0.stages.push(UserStage::Pass(Arc::new(boxed)));
        self
    }

    /// Adds a stage that gets out of local minima: a random walk among the failing inputs that are
    /// no larger than the best. `change` returns a neighbour of its argument, or a fresh input.
    /// The stage gives up after `patience` changes without a smaller size.
    #[must_use]
    pub fn search(
        mut self,
        patience: u64,
        change: impl Fn(&I, &mut Rng) -> I + Send + Sync + 'static,
    ) -> Self {
        self.0.stages.push(UserStage::Search {
            patience,
            change: Arc::new(change),
        });
        self
    }

    /// The smallest input found for which `fails` holds, starting from one for which it does.
    pub fn minimize(&self, input: I, budget: &mut Budget, mut fails: impl FnMut(&I) -> bool) -> I
    where
        I: Clone + Display,
    {
        let test = |ranked: &Ranked<I>, _: &()| fails(&ranked.input).then_some(());
        let first = (self.0.ranked(input, I::to_string), ());
        self.run(Driver::new(first, Ranked::key, budget, test)).best
    }

    /// As [`minimize`](Self::minimize), for a costly `test`, which runs on `jobs` threads; 0 means
    /// one a core. An error ends shrinking, and comes back with the best input so far.
    ///
    /// The result and the tries spent are the same for any number of threads. The spare ones test
    /// the candidates that come next if this one passes, and what they find, even an error, counts
    /// only if its turn comes. So the last input that failed need not be the result.
    ///
    /// ```
    /// # use twincheck_shrink as twincheck_oracle;
    /// use twincheck_oracle::{Budget, Shrinker, Tried};
    ///
    /// let shrinker = Shrinker::new(|&n: &usize| [n]).pass(|&n| [n / 2, n.saturating_sub(1)]);
    /// let test = |&n: &usize| if n > 1_000 { Ok(Tried::Fails) } else { Err("disk full") };
    /// let shrunk = shrinker.try_minimize(5_000, &mut Budget::new(1_000), 4, test);
    /// assert_eq!((shrunk.best, shrunk.error), (1_250, Some("disk full")));
    /// ```
    pub fn try_minimize<E: Send>(
        &self,
        input: I,
        budget: &mut Budget,
        jobs: usize,
        test: impl Fn(&I) -> Result<Tried, E> + Sync,
    ) -> Shrunk<I, E>
    where
        I: Clone + Display + Sync,
    {
        let test = |ranked: &Ranked<I>| test(&ranked.input);
        let first = self.0.ranked(input, I::to_string);
        self.run(Driver::parallel(first, Ranked::key, budget, jobs, test))
    }

    fn run<E>(&self, mut driver: Driver<Ranked<I>, (), E>) -> Shrunk<I, E>
    where
        I: Display,
    {
        self.0.shrink(&mut driver, I::to_string, |()| 0);
        driver.finish().map(|(ranked, ())| ranked.input)
    }
}
