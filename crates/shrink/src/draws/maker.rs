//! Runs the generator, and orders what it makes.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::tester::Batch;
use super::{Draw, Drawn};

/// Zeros after every list of wanted numbers: a generator that needs a few more gets simple ones.
const PADDING: usize = 8;
/// Bounds on the values that are kept in case they are wanted again.
const RECENT_VALUES: usize = 32;
const RECENT_DRAWS: usize = 400_000;

/// What the shrinker knows of a value.
pub struct Measure {
    pub(super) size: Vec<usize>,
    pub(super) key: u64,
}

impl Measure {
    /// `size` orders values before their draws do. Values with equal `identity` count as one.
    pub fn new(size: Vec<usize>, identity: &impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        identity.hash(&mut hasher);
        let key = hasher.finish();
        Measure { size, key }
    }
}

/// The outcome of one run of a generator; `None` if it made nothing valid.
pub(super) type Generated<T, E> = Result<Option<(Drawn<T>, Measure)>, E>;

pub(super) struct Made<T> {
    pub(super) value: T,
    pub(super) draws: Rc<[Draw]>,
    pub(super) measure: Measure,
}

impl<T> Made<T> {
    pub(super) fn new((drawn, measure): (Drawn<T>, Measure)) -> Rc<Self> {
        let (value, draws) = (drawn.value, drawn.draws.into());
        Rc::new(Made {
            value,
            draws,
            measure,
        })
    }

    /// The strict order: by size, then by the number of draws, then by the first that differs.
    pub(super) fn beats(&self, best: &Self) -> bool {
        let [ours, theirs] = [self, best].map(|made| made.draws.iter().map(Draw::rank));
        let by_length = ours.len().cmp(&theirs.len());
        let order = self.measure.size.cmp(&best.measure.size).then(by_length);
        order.then_with(|| ours.cmp(theirs)).is_lt()
    }
}

pub(super) struct Maker<'a, T, E> {
    generate: Batch<'a, [i128], Generated<T, E>>,
    /// By the hash of what was wanted, the newest first.
    recent: VecDeque<(u64, Option<Rc<Made<T>>>)>,
}

impl<'a, T, E> Maker<'a, T, E> {
    pub(super) fn new(generate: Batch<'a, [i128], Generated<T, E>>) -> Self {
        let recent = VecDeque::new();
        Maker { generate, recent }
    }

    /// Runs the generator on each list, side by side, unless it has just done so.
    pub(super) fn make(
        &mut self,
        lists: Vec<(u64, Vec<i128>)>,
    ) -> Vec<Result<Option<Rc<Made<T>>>, E>> {
        let recall = |hash| self.recent.iter().find(|(known, _)| *known == hash);
        let known: Vec<_> = lists
            .iter()
            .map(|(hash, _)| recall(*hash).cloned())
            .collect();
        let mut new = Vec::new();
        for ((hash, mut wanted), known) in lists.into_iter().zip(&known) {
            if known.is_none() {
                wanted.extend([0; PADDING]);
                new.push((hash, wanted));
            }
        }
        let batch: Vec<&[i128]> = new.iter().map(|(_, wanted)| &wanted[..]).collect();
        let mut results = new.iter().zip((self.generate)(&batch));
        let made = known.into_iter().map(|known| {
            if let Some((_, made)) = known {
                return Ok(made);
            }
            let (&(hash, _), result) = results.next().expect("a result for each list");
            let made = result?.map(Made::new);
            self.recent.push_front((hash, made.clone()));
            Ok(made)
        });
        let made = made.collect();
        let mut draws = 0;
        let kept = self
            .recent
            .iter()
            .take(RECENT_VALUES)
            .take_while(|(_, made)| {
                let room = draws < RECENT_DRAWS;
                draws += made.as_ref().map_or(0, |made| made.draws.len());
                room
            });
        self.recent.truncate(kept.count());
        made
    }
}

/// A list may hold 100,000 numbers, so this takes one multiplication for each.
pub(super) fn hash_of_wanted(wanted: &[i128]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    wanted.iter().fold(ODD, |hash, &value| {
        let mixed = hash.wrapping_add((value >> 64) as u64).rotate_left(23) ^ value as u64;
        let product = u128::from(mixed.wrapping_add(ODD)) * u128::from(ODD);
        product as u64 ^ (product >> 64) as u64
    })
}
