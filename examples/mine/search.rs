//! Finds, ahead of time, a few inputs that between them depend on every feature of best play.
//!
//! Each round studies fresh inputs and neighbours of those kept so far. For every feature it keeps
//! the input with the most other features, and the smallest one. The result depends only on the
//! puzzle's code and its tuned faults: neither on the threads, nor on what was mined before.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use twincheck_oracle::{Hunt, Rng, Twins};
use twincheck_puzzles::selection::{Mined, weighted};
use twincheck_puzzles::{Subject, SubjectKind, answers, screened};

use crate::Mining;

const ROUNDS: u64 = 100;
const SMALL_TIERS: usize = 2;
/// Catching a tuned fault counts for as much as this many other features.
const FAULT_WEIGHT: u64 = 16;
const FAULT_PREFIX: &str = "catches ";
/// A shrinker runs all of the smallest inputs that beat its own, so they must be few.
const MOST_SMALLEST: usize = 160;

struct Study<I> {
    input: I,
    size: [usize; 2],
    features: Vec<String>,
}

/// For each feature, the input that is kept for it.
type Keepers<I> = BTreeMap<String, Arc<Study<I>>>;

pub fn mine<P: Mining>() -> Mined<P::Input> {
    let (mut faults, mut lookalikes) = (Vec::new(), Vec::new());
    for fault in P::faults() {
        if fault.kind == SubjectKind::Tuned && fault.changes_answers {
            faults.push((
                format!("{FAULT_PREFIX}{}", fault.name),
                screened::<P>(&fault),
            ));
            for (form, solver) in fault.lookalikes.iter().cloned().enumerate() {
                let lookalike = Subject {
                    solver,
                    ..fault.clone()
                };
                lookalikes.push((
                    format!("form {form} of {}", fault.name),
                    screened::<P>(&lookalike),
                ));
            }
        }
    }
    let main_forms = faults.len();
    faults.extend(lookalikes);
    let (mut covering, mut smallest): (Vec<P::Input>, Keepers<P::Input>) =
        (Vec::new(), Keepers::new());
    for (tier, limits) in P::TIERS.iter().enumerate() {
        // Each fault costs a whole search, which on a large input is slow.
        let affordable = match tier {
            ..SMALL_TIERS => faults.as_slice(),
            _ if P::MIX.slow_reference => &[],
            _ => &faults[..main_forms],
        };
        let (richest, small) = explore::<P>(tier, affordable);
        covering.extend(cover(&richest, limits.quota));
        // Beyond the small tiers, an input is only worth keeping for a known fault.
        for (feature, study) in small
            .into_iter()
            .filter(|(feature, _)| tier < SMALL_TIERS || feature.starts_with(FAULT_PREFIX))
        {
            smallest.entry(feature).or_insert(study);
        }
    }
    Mined {
        covering,
        smallest: fewest(&smallest),
    }
}

/// The richest and the smallest input for each feature within one tier.
fn explore<P: Mining>(
    tier: usize,
    faults: &[(String, Twins<P::Input>)],
) -> (Keepers<P::Input>, Keepers<P::Input>) {
    let (mut richest, mut smallest): (Keepers<P::Input>, Keepers<P::Input>) = Default::default();
    for round in 0..ROUNDS {
        let parents: Vec<&P::Input> = richest
            .values()
            .chain(smallest.values())
            .map(|study| &study.input)
            .collect();
        let study_one = |studies: &mut Vec<(u64, Study<P::Input>)>, index: u64, rng: &mut Rng| {
            let mut candidates = std::iter::repeat_with(|| candidate::<P>(tier, &parents, rng));
            studies.extend(
                candidates
                    .find(|input| P::tier(input) == tier)
                    .map(|input| (index, study::<P>(input, faults))),
            );
            None::<()>
        };
        let outcome = Hunt::new(round, P::TIERS[tier].candidates).run(study_one, |_| true);
        let mut studies: Vec<(u64, Study<P::Input>)> =
            outcome.tallies.into_iter().flatten().collect();
        studies.sort_by_key(|(index, _)| *index);
        // Ties go to the newcomer, so that the search drifts and does not stick.
        for study in studies.into_iter().map(|(_, study)| Arc::new(study)) {
            keep(&mut richest, &study, |kept| {
                study.features.len() >= kept.features.len()
            });
            keep(&mut smallest, &study, |kept| study.size <= kept.size);
        }
    }
    (richest, smallest)
}

fn keep<I>(keepers: &mut Keepers<I>, study: &Arc<Study<I>>, beats: impl Fn(&Study<I>) -> bool) {
    for feature in &study.features {
        if keepers.get(feature).is_none_or(|kept| beats(kept)) {
            keepers.insert(feature.clone(), Arc::clone(study));
        }
    }
}

fn candidate<P: Mining>(tier: usize, parents: &[&P::Input], rng: &mut Rng) -> P::Input {
    if !parents.is_empty() && rng.range(0..=2) > 0 {
        let parent = (*rng.pick(parents)).clone();
        return (0..rng.range(1..=2)).fold(parent, |input, _| P::neighbour(&input, rng));
    }
    let weights = P::FAMILIES.iter().map(|family| {
        if family.name == "mined" {
            0
        } else {
            family.weight
        }
    });
    let fresh = std::iter::repeat_with(|| (P::FAMILIES[weighted(weights.clone(), rng)].make)(rng));
    let fresh = fresh
        .filter(|input| P::tier(input) == tier)
        .take(P::SELECTION.min(8));
    fresh
        .max_by_key(P::difficulty)
        .expect("at least one is drawn")
}

fn study<P: Mining>(input: P::Input, faults: &[(String, Twins<P::Input>)]) -> Study<P::Input> {
    let case = answers(input);
    let caught = faults
        .iter()
        .filter(|(_, twins)| twins.compare(&case).is_some());
    let mut features: Vec<String> = caught.map(|(feature, _)| feature.clone()).collect();
    features.extend(P::features(&case.input));
    Study {
        size: P::size(&case.input),
        input: case.input,
        features,
    }
}

/// Greedy set cover. A feature is worth an eighth as much for each chosen input that has it.
fn cover<I: Clone>(keepers: &Keepers<I>, quota: usize) -> Vec<I> {
    let full = |feature: &str| {
        (if feature.starts_with(FAULT_PREFIX) {
            FAULT_WEIGHT
        } else {
            1
        }) << 48
    };
    let mut worth: HashMap<&str, u64> = HashMap::new();
    let mut pool: Vec<&Arc<Study<I>>> = keepers.values().collect();
    let mut chosen: Vec<I> = Vec::new();
    while chosen.len() < quota {
        let gain = |study: &Study<I>| -> u64 {
            study
                .features
                .iter()
                .map(|feature| {
                    worth
                        .get(feature.as_str())
                        .copied()
                        .unwrap_or(full(feature))
                })
                .sum()
        };
        let Some(&best) = pool.iter().max_by_key(|study| gain(study)) else {
            break;
        };
        best.features
            .iter()
            .for_each(|feature| *worth.entry(feature).or_insert(full(feature)) /= 8);
        pool.retain(|study| !Arc::ptr_eq(study, best));
        chosen.push(best.input.clone());
    }
    chosen
}

/// From small to large, the inputs that have a feature which none before them has. Those for
/// faults are all kept.
fn fewest<I: Clone>(keepers: &Keepers<I>) -> Vec<I> {
    let mut studies: Vec<(&String, &Arc<Study<I>>)> = keepers.iter().collect();
    studies.sort_by_key(|(_, study)| (study.size, std::cmp::Reverse(study.features.len())));
    let mut kept: Vec<&Study<I>> = Vec::new();
    for (feature, study) in studies {
        let has_room = kept.len() < MOST_SMALLEST || feature.starts_with(FAULT_PREFIX);
        if has_room
            && !kept
                .iter()
                .any(|earlier| earlier.features.contains(feature))
        {
            kept.push(study);
        }
    }
    kept.into_iter().map(|study| study.input.clone()).collect()
}
