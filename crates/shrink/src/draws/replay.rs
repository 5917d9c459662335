//! Runs the generator on the numbers that a pass wants, and hands its cases to the driver.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use super::access::{DrawDriver, Need};
use super::passes::TIERS;
use crate::draw::{Draw, Drawn};
use crate::driver::{Driver, Proposal, Tested, Tried};
use crate::schedule::{self, Flow};

/// No pass may hold up the others, so at first each is stopped after this many misses in a row.
const FIRST_PATIENCE: usize = 32;
/// A miss costs less the fewer draws there are, so these bound the patience times the draws.
const LEAST_WORK: usize = 8_000;
const MOST_WORK: usize = 20_000_000;
/// Zeros after every list of wanted numbers: a generator that needs a few more gets simple ones.
const PADDING: [i128; 8] = [0; 8];
/// Bounds on the cases that are kept in case they are wanted again.
const RECENT_CASES: usize = 32;
const RECENT_DRAWS: usize = 400_000;

/// Runs the generator on each list of wanted numbers. `None` means that it made nothing valid.
type ReplayAll<'a, C, E> = &'a dyn Fn(&[Vec<i128>]) -> Vec<Result<Option<Drawn<C>>, E>>;

/// Shrinks the driver's best case, which was made from `draws`, and returns the draws of the result.
///
/// Cases are ordered by `size`, then by the number of draws, then by the first draw that differs.
pub fn shrink<C, W: Clone, E>(
    driver: &mut Driver<C, W, E>,
    draws: Vec<Draw>,
    size: &dyn Fn(&C) -> Vec<usize>,
    generate: ReplayAll<C, E>,
) -> Vec<Draw> {
    let maker = CaseMaker {
        best: Made::new(Rc::clone(&driver.best().case), draws, size),
        size,
        generate,
        recent: VecDeque::new(),
        rejected: HashMap::new(),
    };
    let mut run = DrawRun {
        driver,
        maker,
        gains: 0,
        patience: 0,
        was_invalid: false,
    };
    // The budget and the driver's error say why it ended.
    let _ = run.run_passes();
    run.driver.set_patience(usize::MAX);
    run.best().to_vec()
}

/// One run of the generator.
struct Made<C> {
    case: Rc<C>,
    size: Vec<usize>,
    draws: Rc<[Draw]>,
}

impl<C> Made<C> {
    fn new(case: Rc<C>, mut draws: Vec<Draw>, size: &dyn Fn(&C) -> Vec<usize>) -> Rc<Self> {
        draws.iter_mut().for_each(Draw::make_sound);
        let (size, draws) = (size(&case), draws.into());
        Rc::new(Made { case, size, draws })
    }

    fn beats(&self, best: &Self) -> bool {
        let [ours, theirs] = [self, best].map(|made| made.draws.iter().map(Draw::rank));
        let order = (&self.size, ours.len()).cmp(&(&best.size, theirs.len()));
        order.then_with(|| ours.cmp(theirs)).is_lt()
    }
}

/// What came of a list of wanted numbers.
struct Wanted<C> {
    hash: u64,
    /// Whether the generator made nothing valid, or needed more numbers.
    is_invalid: bool,
    /// `None` if the case is no improvement, whatever a test would say.
    made: Option<Rc<Made<C>>>,
}

struct CaseMaker<'a, C, E> {
    best: Rc<Made<C>>,
    size: &'a dyn Fn(&C) -> Vec<usize>,
    generate: ReplayAll<'a, C, E>,
    /// By the hash of what was wanted, the newest first.
    recent: VecDeque<(u64, Option<Rc<Made<C>>>)>,
    /// Lists that did not beat the best, and so never will, and whether each was invalid.
    rejected: HashMap<(u64, Need), bool>,
}

impl<C, E> CaseMaker<'_, C, E> {
    fn propose(
        &mut self,
        lists: impl Iterator<Item = Vec<i128>>,
        need: Need,
    ) -> Vec<Proposal<Wanted<C>, C, E>> {
        let (mut batch, mut new) = (Vec::new(), Vec::new());
        for wanted in lists {
            let hash = hash_of_wanted(&wanted);
            let rejected = self.rejected.get(&(hash, need)).copied();
            batch.push((hash, wanted.len(), rejected));
            new.extend(rejected.is_none().then_some((hash, wanted)));
        }
        let mut results = self.make(new).into_iter();
        let proposal = |(hash, given, rejected): (u64, usize, Option<bool>)| {
            let result = rejected
                .map_or_else(|| results.next(), |_| None)
                .unwrap_or(Ok(None));
            let made = result.as_ref().ok().and_then(Clone::clone);
            let fits = made.as_ref().is_some_and(|made| made.draws.len() <= given);
            let made =
                made.filter(|made| (fits || need == Need::Smaller) && made.beats(&self.best));
            let case = result.map(|_| made.as_ref().map(|made| Rc::clone(&made.case)));
            let is_invalid = rejected.unwrap_or(!fits);
            (
                Wanted {
                    hash,
                    is_invalid,
                    made,
                },
                case,
            )
        };
        batch.into_iter().map(proposal).collect()
    }

    /// Runs the generator on each list, side by side, unless it has just done so.
    fn make(&mut self, lists: Vec<(u64, Vec<i128>)>) -> Vec<Result<Option<Rc<Made<C>>>, E>> {
        let (mut batch, mut new) = (Vec::new(), Vec::new());
        for (hash, wanted) in lists {
            let known = self.recent.iter().find(|(known, _)| *known == hash);
            new.extend(known.is_none().then(|| [&wanted[..], &PADDING].concat()));
            batch.push((hash, known.map(|(_, made)| made.clone())));
        }
        let mut results = (self.generate)(&new).into_iter();
        let result = |(hash, known)| {
            if let Some(made) = known {
                return Ok(made);
            }
            let drawn = results.next().expect("a result for each list")?;
            let made = drawn.map(|drawn| Made::new(Rc::new(drawn.value), drawn.draws, self.size));
            self.recent.push_front((hash, made.clone()));
            Ok(made)
        };
        let results = batch.into_iter().map(result).collect();
        let mut draws = 0;
        self.recent.truncate(RECENT_CASES);
        self.recent.retain(|(_, made)| {
            let has_room = draws < RECENT_DRAWS;
            draws += made.as_ref().map_or(0, |made| made.draws.len());
            has_room
        });
        results
    }
}

/// A list may hold 100,000 numbers, so this takes one multiplication for each.
fn hash_of_wanted(wanted: &[i128]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    wanted.iter().fold(ODD, |hash, &value| {
        let mixed = hash.wrapping_add((value >> 64) as u64).rotate_left(23) ^ value as u64;
        let product = u128::from(mixed.wrapping_add(ODD)) * u128::from(ODD);
        product as u64 ^ (product >> 64) as u64
    })
}

struct DrawRun<'r, 'a, C, W, E> {
    driver: &'r mut Driver<'a, C, W, E>,
    maker: CaseMaker<'r, C, E>,
    /// Simpler draws are a gain even if they make the same case.
    gains: u64,
    patience: usize,
    was_invalid: bool,
}

impl<C, W: Clone, E> DrawRun<'_, '_, C, W, E> {
    /// Runs the passes with more and more patience, until all of them get to their end.
    fn run_passes(&mut self) -> Flow {
        let standing = |run: &Self| run.driver.standing(run.gains, run.best().len());
        let mut patience = FIRST_PATIENCE;
        while !schedule::run(self, &TIERS, standing, |run, pass, round| {
            run.patience = patience.max(LEAST_WORK / round.length.max(1));
            run.renew_patience()?;
            pass(run)
        })? {
            if patience * self.best().len().max(1) > MOST_WORK {
                self.driver.budget().give_up();
                break;
            }
            patience *= 4;
        }
        Ok(())
    }
}

impl<C, W: Clone, E> DrawDriver for DrawRun<'_, '_, C, W, E> {
    fn best(&self) -> Rc<[Draw]> {
        Rc::clone(&self.maker.best.draws)
    }

    fn has_sizes(&self) -> bool {
        self.maker.best.size.iter().any(|&size| size > 0)
    }

    fn was_invalid(&self) -> bool {
        self.was_invalid
    }

    fn renew_patience(&mut self) -> Flow {
        self.driver.set_patience(self.patience);
        self.driver.proceed()
    }

    fn probe(&mut self, wanted: Vec<i128>) -> Flow<Option<Rc<[Draw]>>> {
        self.driver.proceed()?;
        let mut results = self.maker.make(vec![(hash_of_wanted(&wanted), wanted)]);
        let made = self.driver.or_stop(results.remove(0))?;
        Ok(made.map(|made| Rc::clone(&made.draws)))
    }

    fn first(
        &mut self,
        candidates: &mut dyn Iterator<Item = Vec<i128>>,
        need: Need,
    ) -> Flow<Option<usize>> {
        let (mut candidates, mut waiting) = (candidates.fuse(), VecDeque::new());
        for index in 0.. {
            let more = |count| self.maker.propose(candidates.by_ref().take(count), need);
            let Some((wanted, tested)) = self.driver.next(&mut waiting, more)? else {
                break;
            };
            if let (Tested::NewBest, Some(made)) = (tested, wanted.made) {
                (self.maker.best, self.gains) = (made, self.gains + 1);
                return Ok(Some(index));
            }
            self.was_invalid = wanted.is_invalid || tested == Tested::NoGain(Tried::Invalid);
            self.maker
                .rejected
                .insert((wanted.hash, need), self.was_invalid);
        }
        Ok(None)
    }
}
