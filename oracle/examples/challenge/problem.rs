//! A generator, a property that is false, and the smallest input that shows it.

use std::fmt::{self, Debug, Display};
use std::iter;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use twincheck_oracle::{Inputs, Rng, Test, Twins};

pub struct Problem {
    pub name: &'static str,
    pub minimum: &'static str,
    /// The mean number of evaluations that Hypothesis takes, where that is published.
    pub hypothesis: Option<f64>,
    generate: Arc<dyn Fn(&mut Rng) -> Input + Send + Sync>,
}

pub struct Score {
    /// The seeds that ended above the minimum, and where.
    pub misses: Vec<(u64, String)>,
    pub mean_evaluations: f64,
}

impl Problem {
    pub fn hypothesis(self, mean: f64) -> Self {
        let hypothesis = Some(mean);
        Problem { hypothesis, ..self }
    }

    pub fn score(&self, seeds: Range<u64>) -> Score {
        let (mut misses, mut total) = (Vec::new(), 0);
        for seed in seeds.clone() {
            let (input, evaluations) = self.shrink(seed);
            misses.extend((input != self.minimum).then_some((seed, input)));
            total += evaluations;
        }
        let mean_evaluations = total as f64 / seeds.count() as f64;
        Score {
            misses,
            mean_evaluations,
        }
    }

    /// The input that a test ends on, and the evaluations from its first failure on.
    fn shrink(&self, seed: u64) -> (String, u64) {
        let evaluations = Arc::new(AtomicU64::new(0));
        let (count, generate) = (Arc::clone(&evaluations), Arc::clone(&self.generate));
        let holds = move |input: &Input| {
            let failed = input.0.fails();
            count.fetch_add(u64::from(failed || count.load(Relaxed) > 0), Relaxed);
            !failed
        };
        let twins = Twins::functions(|_: &Input| true, holds);
        let inputs = Inputs::from_fn(move |rng| generate(rng));
        let checked = Test::new(&twins).seed(seed).jobs(1).check(inputs);
        let found = checked.err().and_then(|failure| failure.counterexample);
        let input = found.map_or("no failure".into(), |found| found.case.input.to_string());
        (input, evaluations.load(Relaxed))
    }
}

pub fn problem<T: Debug + Send + Sync + 'static>(
    name: &'static str,
    generate: fn(&mut Rng) -> T,
    fails: fn(&T) -> bool,
    minimum: &'static str,
) -> Problem {
    let generate = Arc::new(move |rng: &mut Rng| Input(Arc::new((generate(rng), fails))));
    Problem {
        name,
        minimum,
        hypothesis: None,
        generate,
    }
}

pub fn list<T>(len: usize, item: impl FnMut() -> T) -> Vec<T> {
    iter::repeat_with(item).take(len).collect()
}

/// One type for the inputs of all problems, so that the library is compiled once and not for each.
#[derive(Clone)]
struct Input(Arc<dyn Judged>);

trait Judged: Send + Sync {
    fn value(&self) -> &dyn Debug;
    fn fails(&self) -> bool;
}

impl<T: Debug + Send + Sync> Judged for (T, fn(&T) -> bool) {
    fn value(&self) -> &dyn Debug {
        &self.0
    }

    fn fails(&self) -> bool {
        self.1(&self.0)
    }
}

impl Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.value().fmt(formatter)
    }
}

impl FromStr for Input {
    type Err = &'static str;

    fn from_str(_: &str) -> Result<Self, Self::Err> {
        Err("these inputs are never saved")
    }
}
