//! The way in for a generator that does not draw from an [`Rng`](crate::Rng).

use std::hash::Hash;

use super::replay;
use crate::budget::Budget;
use crate::draw::Drawn;
use crate::driver::{Driver, Shrunk, Tried, key_of};

type ReplayOne<'a, T, E> = Box<dyn Fn(&[i128]) -> Result<Option<Drawn<T>>, E> + Sync + 'a>;

/// Shrinks the values of any generator whose draws can be dictated, such as another program.
///
/// Values are ordered by [size](Self::size), then by how many draws they take, then by the first
/// draw that differs, the nearer to zero the better. Only a value that would beat the best so far
/// is tested, and none twice. Every result was made by the generator.
///
/// ```
/// use std::convert::Infallible;
/// # use twincheck_shrink as twincheck_oracle;
/// use twincheck_oracle::{Budget, Draw, DrawShrinker, Drawn, Tried};
///
/// // A length, then that many numbers.
/// fn generate(wanted: &[i128]) -> Drawn<Vec<i128>> {
///     let mut draws = Vec::new();
///     let mut draw = |site, low, high| {
///         let value = wanted.get(draws.len()).map_or(high, |&value| value.clamp(low, high));
///         draws.push(Draw { value, low, high, site });
///         value
///     };
///     let value = (0..draw(1, 1, 100)).map(|_| draw(2, 0, 1000)).collect();
///     Drawn { value, draws }
/// }
///
/// let test = |list: &Vec<i128>| {
///     Ok(if list.iter().any(|&n| n >= 900) { Tried::Fails } else { Tried::Passes })
/// };
/// let shrunk = DrawShrinker::new(|wanted| Ok::<_, Infallible>(Some(generate(wanted))))
///     .jobs(2)
///     .minimize(generate(&[3, 800, 922, 15]), &mut Budget::new(1_000), test);
/// assert_eq!(shrunk.best.value, [900]);
/// ```
pub struct DrawShrinker<'a, T, E> {
    generate: ReplayOne<'a, T, E>,
    size: Box<dyn Fn(&T) -> usize + Sync + 'a>,
    jobs: usize,
}

impl<'a, T: Hash + Send + Sync, E: Send> DrawShrinker<'a, T, E> {
    /// `generate` runs the generator on a list of wanted numbers, and returns `None` if that makes
    /// nothing valid. The same list must always give the same result.
    ///
    /// Draw number `i` is `wanted[i]`, clamped to the draw's bounds. Past the end of the list, draw
    /// at random from a fixed seed: a loop that waits for a new number would never end on zeros.
    /// A run that goes far past the end may be cut short as invalid.
    pub fn new(generate: impl Fn(&[i128]) -> Result<Option<Drawn<T>>, E> + Sync + 'a) -> Self {
        DrawShrinker {
            generate: Box::new(generate),
            size: Box::new(|_| 0),
            jobs: 1,
        }
    }

    /// Orders values by `size` before their draws.
    #[must_use]
    pub fn size(self, size: impl Fn(&T) -> usize + Sync + 'a) -> Self {
        let size = Box::new(size);
        DrawShrinker { size, ..self }
    }

    /// Generates and tests on this many threads; 0 means one a core, and the default is 1.
    ///
    /// The result and the tries spent are the same for any number. The spare threads work on the
    /// candidates that come next if this one passes, and what they find, even an error, counts
    /// only if its turn comes.
    #[must_use]
    pub fn jobs(self, jobs: usize) -> Self {
        DrawShrinker { jobs, ..self }
    }

    /// The smallest failing value found, starting from `first`, which must fail. It need not be
    /// the last one that `test` saw fail.
    ///
    /// Each test costs one of the budget's tries; runs of the generator cost only time. An error
    /// from either ends shrinking, and comes back with the best value so far.
    pub fn minimize(
        &self,
        first: Drawn<T>,
        budget: &mut Budget,
        test: impl Fn(&T) -> Result<Tried, E> + Sync,
    ) -> Shrunk<Drawn<T>, E> {
        let mut driver = Driver::parallel(first.value, key_of, budget, self.jobs, test);
        let (threads, size) = (driver.threads(), |value: &T| vec![(self.size)(value)]);
        let generate = |lists: &[Vec<i128>]| threads.map(lists, |wanted| (self.generate)(wanted));
        let draws = replay::shrink(&mut driver, first.draws, &size, &generate);
        driver.finish().map(|(value, ())| Drawn { value, draws })
    }
}
