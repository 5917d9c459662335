//! Makes a failing input smaller: by other seeds, by the generator's draws, by the validator's
//! draws, and by editing its text. All of them propose candidates to one driver.
//!
//! Only a validator can know that, say, a number must be prime. So without one no text is edited,
//! and every result was printed by a generator.

use std::collections::HashSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use twincheck_shrink::text::Editor;
use twincheck_shrink::{Drawn, Driver, Flow, Tried, draws, key_of};

use super::External;
use super::generate::{Generators, Validate};
use super::luck::{Luck, Replayer};
use crate::check::problem::{Offer, Problem, Steering};
use crate::check::shrink_terms::{ShrinkTerms, Smallest};
use crate::input::{Draws, GroupName, Input, Origin, Replay, Trust};

/// Above this many bytes, cutting the text is far quicker than anything else.
const LONG: usize = 2_000;
/// Up to this many bytes, an input is quick to shrink by its draws.
const SHORT: usize = 100;
/// A package's test that has been edited down to this many bytes is left so. A longer one gets so
/// much more time with the generators.
const READABLE: usize = 40;
const SECOND_TRY: Duration = Duration::from_secs(8);
/// No seed can beat one character on a line.
const SHORTEST: usize = 2;
/// How many inputs are made from new seeds before the shortest of them are tried.
const BATCH: u64 = 48;
/// A batch from a slow generator ends after this long, so that there is time to try it.
const BATCH_TIME: Duration = Duration::from_secs(1);
/// So many batches in a row may bring no gain; more if seeds are all that there is to try.
const IDLE_BATCHES: u64 = 5;
const IDLE_BATCHES_WITHOUT_DRAWS: u64 = 25;

type InputDriver<'a> = Driver<'a, Input, (), Error>;

struct InputShrinker<'a> {
    generators: &'a Generators,
    validate: Validate<'a>,
    terms: &'a ShrinkTerms<'a>,
    /// Whether the failure is beyond doubt and no validator can keep it so. Only inputs that keep the
    /// generator's luck may then replace it.
    keeps_luck: bool,
    /// Every candidate is judged as one of the group that the failure is in.
    group: GroupName,
}

/// The ways to shrink that take turns, since a gain by one may let another gain again.
#[derive(Clone, Copy)]
enum PassFamily {
    Text,
    Draws,
    RandomSearch,
}

impl External {
    /// The smallest input found by letting all families of passes take turns.
    pub(super) fn smallest(&self, input: Input, terms: &ShrinkTerms) -> Result<Smallest> {
        let with = |generators: &Generators, input: Input, terms: &ShrinkTerms| {
            self.validating(|validate| {
                run(generators, input, terms, validate, |shrinker, driver| {
                    shrinker.all_passes(driver)
                })
            })
        };
        let input = self.fewest_tests(input, terms)?;
        if self.description.is_package() && input.origin.is_given() {
            // A package's generators take many seconds to build, and edits alone mostly do.
            let edited = with(&Generators::default(), input, terms)?;
            if edited.finished && edited.input.bytes.len() <= READABLE {
                return Ok(edited);
            }
            let terms = &ShrinkTerms {
                time: terms.time.min(SECOND_TRY),
                ..*terms
            };
            let new = |number: u64| match self.input(terms.seed, number, Steering::Full)? {
                Offer::Input(input) => Ok(Some(input)),
                _ => Ok(None),
            };
            return self.validating(|validate| {
                run(
                    self.generators(),
                    edited.input,
                    terms,
                    validate,
                    |shrinker, driver| {
                        driver.with_share(60, |driver| shrinker.first_shorter(driver, &new));
                        shrinker.all_passes(driver)
                    },
                )
            });
        }
        with(self.generators(), input, terms)
    }
}

impl Generators {
    /// Shrinks by seeds and draws alone, so that a generator has printed the result.
    pub fn shrink(
        &self,
        input: Input,
        terms: &ShrinkTerms,
        validate: Validate,
    ) -> Result<Smallest> {
        run(self, input, terms, validate, |shrinker, driver| {
            shrinker.seeds_and_draws(driver)
        })
    }

    /// Shrinks by draws alone.
    pub fn shrink_draws(
        &self,
        input: Input,
        terms: &ShrinkTerms,
        validate: Validate,
    ) -> Result<Smallest> {
        run(self, input, terms, validate, |shrinker, driver| {
            shrinker.draws(driver)
        })
    }
}

/// The smallest input that `passes` find.
fn run(
    generators: &Generators,
    input: Input,
    terms: &ShrinkTerms,
    validate: Validate,
    passes: impl FnOnce(&InputShrinker, &mut InputDriver) -> Flow,
) -> Result<Smallest> {
    let shrinker = InputShrinker {
        generators,
        validate,
        terms,
        keeps_luck: validate.is_none() && !is_steered(&input),
        group: input.group.clone(),
    };
    let (budget, key) = (terms.budget(), |input: &Input| key_of(&input.bytes));
    let test = |input: &Input| shrinker.test(input);
    let mut driver = Driver::parallel(input, key, &budget, terms.jobs, test);
    // The budget and the driver's error say why the passes ended.
    let _ = passes(&shrinker, &mut driver);
    let shrunk = driver.finish();
    let (input, finished) = (shrunk.best.0.in_group(&shrinker.group), !budget.ran_out());
    shrunk.error.map_or(Ok(Smallest { input, finished }), Err)
}

impl InputShrinker<'_> {
    /// Every candidate comes through here, whichever pass proposed it.
    fn test(&self, input: &Input) -> Result<Tried> {
        let input = &input.clone().in_group(&self.group);
        match self.validate {
            _ if self.keeps_luck && is_steered(input) => Ok(Tried::Invalid),
            Some(validate) if validate(input)?.is_some() => Ok(Tried::Invalid),
            _ => self.terms.test(input),
        }
    }

    fn all_passes(&self, driver: &mut InputDriver) -> Flow {
        if self.validate.is_none() {
            return self.seeds_and_draws(driver);
        }
        if length(driver) > LONG && !self.generators.is_empty() {
            driver.with_share(80, |driver| self.edit(driver, |editor| editor.shrink()));
        }
        driver.with_share(50, |driver| self.seeds_and_draws(driver));
        // Each family orders inputs of one length in its own way, so they could undo each other's
        // work for ever. Hence none runs again at a length at which it has had its turn.
        let mut done_at = [None, Some(length(driver)), None];
        let families = [
            PassFamily::Text,
            PassFamily::Draws,
            PassFamily::RandomSearch,
        ];
        driver.run(&families, |driver, &family| {
            let (before, done_at) = (Some(length(driver)), &mut done_at[family as usize]);
            match family {
                _ if *done_at == before => {}
                PassFamily::Text => self.edit(driver, |editor| editor.shrink())?,
                PassFamily::Draws => driver.with_share(50, |driver| self.draws(driver)),
                PassFamily::RandomSearch => {
                    // Unlike the others, it stops at its first gain, and so has more to try after it.
                    *done_at = before;
                    return self.edit(driver, |editor| {
                        editor.search(self.terms.seed, self.terms.patience)
                    });
                }
            }
            *done_at = Some(length(driver));
            Ok(())
        });
        Ok(())
    }

    /// A long test may resist every cut, as when its one cycle runs through all of it, although a short
    /// input would fail too. So this tries the `new` inputs of a search, which start small.
    fn first_shorter(
        &self,
        driver: &mut InputDriver,
        new: &(dyn Fn(u64) -> Result<Option<Input>> + Sync),
    ) -> Flow {
        let (most, mut numbers) = (length(driver), 0..self.terms.patience);
        while length(driver) == most && most > SHORT && !numbers.is_empty() {
            driver.proceed()?;
            let numbers = Vec::from_iter(numbers.by_ref().take(4 * self.terms.jobs));
            let mut batch: Vec<Input> = Vec::new();
            for input in driver.threads().map(&numbers, |&number| new(number)) {
                batch.extend(
                    driver
                        .or_stop(input)?
                        .filter(|input| input.bytes.len() < most),
                );
            }
            driver.first(batch)?;
        }
        Ok(())
    }

    /// Seeds are the quick way down from a long input. For a short one they are a second opinion,
    /// which costs fewer runs of the solutions once the draws have done what they can.
    fn seeds_and_draws(&self, driver: &mut InputDriver) -> Flow {
        let is_short = length(driver) <= SHORT;
        if is_short {
            driver.with_share(70, |driver| self.draws(driver));
        }
        let before = length(driver);
        let share = if self.generators.record_draws() {
            40
        } else {
            100
        };
        driver.with_share(share, |driver| self.more_seeds(driver));
        if !is_short || length(driver) < before {
            self.draws(driver)?;
        }
        Ok(())
    }

    /// Makes many inputs, and proposes those that are shorter than the best, the shortest first.
    fn more_seeds(&self, driver: &mut InputDriver) -> Flow {
        let (generators, terms, threads) = (self.generators, self.terms, driver.threads());
        let has_draws = generators.record_draws();
        let most_idle = if has_draws {
            IDLE_BATCHES
        } else {
            IDLE_BATCHES_WITHOUT_DRAWS
        };
        let (mut seen, mut idle, mut made) = (HashSet::new(), 0, 0);
        while generators.take_seeds()
            && idle < most_idle
            && (seen.len() as u64) < terms.patience
            && length(driver) > SHORTEST
        {
            let (mut batch, most) = (Vec::new(), length(driver));
            let shorter = |&number: &u64| {
                generators.shorter(terms.seed, number, most, self.keeps_luck, terms.stop)
            };
            let (began, end) = (Instant::now(), made + BATCH);
            while made < end && began.elapsed() < BATCH_TIME {
                driver.proceed()?;
                let numbers = Vec::from_iter((made..end).take(2 * terms.jobs));
                for input in threads.map(&numbers, shorter) {
                    batch.extend(driver.or_stop(input)?);
                }
                made += numbers.len() as u64;
            }
            batch.sort_by_key(|input| input.bytes.len());
            batch.retain(|input| seen.insert(key_of(&input.bytes)));
            // Steered runs are mostly tiny, so if none is new and shorter, few are left to find.
            idle += if has_draws && batch.is_empty() { 3 } else { 1 };
            if driver.first(batch)? {
                idle = 0;
            }
        }
        Ok(())
    }

    /// Shrinks the draws of the generator that made the best input, and then the validator's,
    /// which reach the small cases that generators leave out.
    fn draws(&self, driver: &mut InputDriver) -> Flow {
        let validator_run = self.generators.validator_run();
        if let Some(run) = driver.best().case.origin.replay().cloned() {
            let share = if validator_run.is_some() { 50 } else { 100 };
            driver.with_share(share, |driver| self.draws_of(driver, &run, b""));
        }
        let best = Rc::clone(&driver.best().case);
        validator_run.map_or(Ok(()), |run| self.draws_of(driver, &run, &best.bytes))
    }

    /// Edits the draws of a `run` that should print the best input again when it is given `text`.
    fn draws_of(&self, driver: &mut InputDriver, run: &Replay, text: &[u8]) -> Flow {
        let (start, stop) = (Input::clone(&driver.best().case), self.terms.stop);
        driver.proceed()?;
        let Some(first) = driver.or_stop(self.generators.record(run, text, stop))? else {
            return Ok(());
        };
        let replayer = Replayer {
            generators: self.generators,
            run,
            stop,
        };
        let luck = driver.or_stop(
            self.keeps_luck
                .then(|| Luck::new(replayer, &first))
                .transpose(),
        )?;
        let with_origin = |mut drawn: Drawn<Input>| -> Result<Drawn<Input>> {
            let is_lucky = luck
                .as_ref()
                .map_or(Ok(false), |luck| luck.holds_for(&drawn))?;
            match &mut drawn.value.origin {
                // Other draws that print the same input must not make it less trusted.
                _ if drawn.value.bytes == start.bytes => drawn.value = start.clone(),
                Origin::Generator(run) if is_lucky => run.draws = Draws::Ordinary,
                // The validator only edits a failure that something else has found.
                Origin::Validator if !matches!(start.origin, Origin::Validator) => {
                    drawn.value.origin = Origin::Edited
                }
                _ => {}
            }
            Ok(drawn)
        };
        let Drawn {
            value: again,
            draws,
        } = driver.or_stop(with_origin(first))?;
        // A validator may print the same values otherwise. If that loses the failure, so will edits.
        let is_other = again.bytes != start.bytes && again.bytes.len() <= start.bytes.len();
        if is_other && !driver.first([again])? {
            return Ok(());
        }
        let replay = |wanted: &Vec<i128>| replayer.replay(wanted)?.map(with_origin).transpose();
        let (threads, size) = (driver.threads(), |input: &Input| vec![input.bytes.len()]);
        draws::shrink(driver, draws, &size, &|lists| threads.map(lists, replay));
        Ok(())
    }

    /// Lets `work` edit the best input, if that is text.
    fn edit(
        &self,
        driver: &mut InputDriver,
        work: impl FnOnce(&mut Editor<Input, Error>) -> Flow,
    ) -> Flow {
        let Ok(text) = str::from_utf8(&driver.best().case.bytes) else {
            return Ok(());
        };
        let origin = driver.best().case.origin.clone();
        work(&mut Editor {
            text: text.into(),
            driver,
            case: match origin {
                Origin::Validator => |text| Input::new(text.as_bytes(), Origin::Validator),
                _ => |text| Input::new(text.as_bytes(), Origin::Edited),
            },
            repair: &|text| {
                let repaired = self.generators.repair(text.as_bytes(), self.terms.stop)?;
                Ok(repaired.and_then(|bytes| String::from_utf8(bytes).ok()))
            },
        })
    }
}

fn is_steered(input: &Input) -> bool {
    input.origin.trust(false) == Trust::Steered
}

fn length(driver: &InputDriver) -> usize {
    driver.best().case.bytes.len()
}
