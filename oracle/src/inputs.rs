//! Where a test's inputs come from.

use twincheck_shrink::Rng;

use crate::case::Case;

/// Says whether an input still fails, or `None` once the budget is spent.
pub(crate) type StillFails<'a, I> = &'a mut dyn FnMut(&I) -> Option<bool>;
pub(crate) type Generate<I> = Box<dyn Fn(&mut Rng) -> I + Send + Sync>;
/// Makes the input again from the same numbers, and offers simpler ones.
type Simplify<I> = Box<dyn Fn(&mut Rng, StillFails<I>) -> Option<()> + Send + Sync>;
type Numbered<T> = Box<dyn Fn(u64, &mut Rng) -> T + Send + Sync>;

/// A source of inputs for a [`Test`](crate::Test).
pub struct Inputs<I>(pub(crate) InputSource<I>);

pub(crate) enum InputSource<I> {
    /// A generator whose input shrinks when its draws are edited.
    Drawn(Generate<I>),
    /// A generator that shrinks its own inputs, or does not shrink them at all.
    Foreign(Generate<I>, Simplify<I>),
    /// A list's length, and its input at each index.
    List(u64, Numbered<I>),
    /// The whole case at each index.
    Cases(Numbered<Case<I>>),
}

impl<I> Inputs<I> {
    /// How many inputs there are, if they are a list whose items each run once.
    pub(crate) fn listed(&self) -> Option<u64> {
        match self.0 {
            InputSource::List(count, _) => Some(count),
            _ => None,
        }
    }
}

impl Inputs<()> {
    /// For sides that always start the same, so that only their scripts vary.
    pub fn none() -> Self {
        Inputs::from_fn(|_| ())
    }
}

impl<I: 'static> Inputs<I> {
    /// Inputs made by a function, which must take all its randomness from the [`Rng`]. Its draws
    /// sometimes favour bounds, small sizes, powers of two and earlier values. A failing input
    /// shrinks by running the function on simpler draws, so it is always one that it can make.
    pub fn from_fn(generate: impl Fn(&mut Rng) -> I + Send + Sync + 'static) -> Self {
        Inputs(InputSource::Drawn(Box::new(generate)))
    }

    /// Inputs drawn at random from a fixed list, again and again. Panics if it is empty.
    pub fn one_of(inputs: impl IntoIterator<Item = I>) -> Self
    where
        I: Clone + Send + Sync,
    {
        let inputs: Vec<I> = inputs.into_iter().collect();
        assert!(
            !inputs.is_empty(),
            "Inputs::one_of needs at least one input"
        );
        let generate = Box::new(move |rng: &mut Rng| rng.pick(&inputs).clone());
        Inputs(InputSource::Foreign(generate, Box::new(|_, _| None)))
    }

    /// Each of these inputs once, in order, whatever number of cases is set. Each is compared in
    /// every way that the twins allow: a script, a tree and the answers. A failing one is shrunk
    /// only by [`Twins::shrinker`](crate::Twins::shrinker).
    pub fn each(inputs: impl IntoIterator<Item = I>) -> Self
    where
        I: Clone + Send + Sync,
    {
        let inputs: Vec<I> = inputs.into_iter().collect();
        let count = inputs.len() as u64;
        Inputs(InputSource::List(
            count,
            Box::new(move |index, _| inputs[index as usize].clone()),
        ))
    }

    /// Whole cases by their index, for a mix of comparisons of your own. The numbers are those of
    /// [`Rng::new`] for the seed and that index. A failing input is shrunk only by
    /// [`Twins::shrinker`](crate::Twins::shrinker).
    pub fn cases(case: impl Fn(u64, &mut Rng) -> Case<I> + Send + Sync + 'static) -> Self {
        Inputs(InputSource::Cases(Box::new(case)))
    }

    /// Inputs from a proptest strategy, which also shrinks them. Needs the feature `proptest`.
    /// Threads share the strategy, so box it with `sboxed`, not `boxed`.
    #[cfg(feature = "proptest")]
    pub fn proptest(
        strategy: impl proptest::strategy::Strategy<Value = I> + Send + Sync + 'static,
    ) -> Self {
        use std::sync::Arc;

        use proptest::strategy::ValueTree;
        use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

        let new_tree = Arc::new(move |rng: &mut Rng| {
            let seed = [(); 4].map(|()| rng.bits().to_le_bytes());
            let rng = TestRng::from_seed(RngAlgorithm::ChaCha, seed.as_flattened());
            let tree = strategy.new_tree(&mut TestRunner::new_with_rng(Config::default(), rng));
            tree.unwrap_or_else(|reason| panic!("the strategy made no input: {reason}"))
        });
        let same_tree = Arc::clone(&new_tree);
        let simplify: Simplify<I> = Box::new(move |rng, still_fails| {
            let mut tree = same_tree(rng);
            let mut moved = tree.simplify();
            while moved {
                let fails = still_fails(&tree.current())?;
                moved = if fails {
                    tree.simplify()
                } else {
                    tree.complicate()
                };
            }
            None
        });
        Inputs(InputSource::Foreign(
            Box::new(move |rng| new_tree(rng).current()),
            simplify,
        ))
    }

    /// Inputs from quickcheck's `Arbitrary` at the given generator size, shrunk by its `shrink`.
    /// Needs the feature `quickcheck`.
    #[cfg(feature = "quickcheck")]
    pub fn quickcheck(size: usize) -> Self
    where
        I: quickcheck::Arbitrary,
    {
        let generate = move |rng: &mut Rng| {
            I::arbitrary(&mut quickcheck::Gen::from_size_and_seed(size, rng.bits()))
        };
        let simplify: Simplify<I> = Box::new(move |rng, still_fails| {
            let mut candidates = generate(rng).shrink();
            loop {
                let candidate = candidates.next()?;
                if still_fails(&candidate)? {
                    candidates = candidate.shrink();
                }
            }
        });
        Inputs(InputSource::Foreign(Box::new(generate), simplify))
    }
}
