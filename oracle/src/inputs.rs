//! Where a test's inputs come from.

use crate::rng::Rng;

/// Says whether an input still fails, or `None` once the budget is spent.
pub(crate) type StillFails<'a, I> = &'a mut dyn FnMut(&I) -> Option<bool>;
type Simplify<I> = Box<dyn Fn(&mut Rng, StillFails<I>) -> Option<()> + Send + Sync>;

/// A source of inputs for [`Test::run`](crate::Test::run).
pub struct Inputs<I> {
    pub(crate) generate: Box<dyn Fn(&mut Rng) -> I + Send + Sync>,
    /// Makes the input again from the same numbers, and offers the source's own simplifications.
    pub(crate) simplify: Simplify<I>,
}

impl<I: 'static> Inputs<I> {
    /// Inputs made by a function, which must take all its randomness from the [`Rng`].
    pub fn from_fn(generate: impl Fn(&mut Rng) -> I + Send + Sync + 'static) -> Self {
        Inputs {
            generate: Box::new(generate),
            simplify: Box::new(|_, _| None),
        }
    }

    /// Inputs drawn from a fixed list. Panics if it is empty.
    pub fn one_of(inputs: impl IntoIterator<Item = I>) -> Self
    where
        I: Clone + Send + Sync,
    {
        let inputs: Vec<I> = inputs.into_iter().collect();
        assert!(
            !inputs.is_empty(),
            "Inputs::one_of needs at least one input"
        );
        Inputs::from_fn(move |rng| rng.pick(&inputs).clone())
    }

    /// Inputs from a proptest strategy, which also shrinks them. Needs the feature `proptest`.
    #[cfg(feature = "proptest")]
    pub fn proptest(
        strategy: impl proptest::strategy::Strategy<Value = I> + Send + Sync + 'static,
    ) -> Self {
        use std::sync::Arc;

        use proptest::strategy::ValueTree;
        use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

        let grow = Arc::new(move |rng: &mut Rng| {
            let seed = [(); 4].map(|()| rng.bits().to_le_bytes());
            let rng = TestRng::from_seed(RngAlgorithm::ChaCha, seed.as_flattened());
            let tree = strategy.new_tree(&mut TestRunner::new_with_rng(Config::default(), rng));
            tree.unwrap_or_else(|reason| panic!("the strategy made no input: {reason}"))
        });
        let regrow = Arc::clone(&grow);
        let simplify: Simplify<I> = Box::new(move |rng, still_fails| {
            let mut tree = regrow(rng);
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
        Inputs {
            generate: Box::new(move |rng| grow(rng).current()),
            simplify,
        }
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
        Inputs {
            generate: Box::new(generate),
            simplify,
        }
    }
}
