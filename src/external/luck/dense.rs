//! Many draws from a narrow range. They cover all of it, and in every combination, so a generator
//! may count on its graph being connected or on every letter being used.

use std::collections::{BTreeMap, HashSet};

use twincheck_shrink::Draw;

use super::sparse::RARE;
use crate::input::plan::FRACTION_STEPS;

/// The draws that have the same bounds, if there are so many that every outcome is all but sure to
/// come up. A generator that also makes inputs of few draws cannot be counting on that.
fn groups(draws: &[Draw], fewest_draws: usize) -> impl Iterator<Item = Vec<&Draw>> {
    let mut by_bounds: BTreeMap<(i128, i128), Vec<&Draw>> = BTreeMap::new();
    for draw in draws.iter().filter(|draw| draw.low < draw.high) {
        by_bounds
            .entry((draw.low, draw.high))
            .or_default()
            .push(draw);
    }
    by_bounds.into_values().filter(move |group| {
        let (outcomes, count) = (outcomes(group[0]) as f64, group.len().min(fewest_draws));
        outcomes * (1.0 - 1.0 / outcomes).powf(count as f64) < RARE
    })
}

/// A fraction is mostly used as a coin.
fn is_coin(draw: &Draw) -> bool {
    (draw.low, draw.high) == (0, FRACTION_STEPS - 1)
}

fn outcomes(draw: &Draw) -> i128 {
    if is_coin(draw) {
        2
    } else {
        draw.high - draw.low + 1
    }
}

/// Whether each dense group of `draws` has its values from `first`, in their order. So items may
/// be deleted and a range may narrow, but no value is chosen by the shrinker.
pub fn are_inherited(draws: &[Draw], first: &[Draw], fewest_draws: usize) -> bool {
    groups(draws, fewest_draws).all(|group| {
        let mut earlier = first.iter();
        group.iter().all(|draw| {
            earlier.any(|old| {
                old.site == draw.site && old.value.clamp(draw.low, draw.high) == draw.value
            })
        })
    })
}

/// Says so if a dense group leaves out some of its outcomes.
pub fn gap(draws: &[Draw], fewest_draws: usize) -> Option<String> {
    groups(draws, fewest_draws).find_map(|group| {
        let (count, possible) = (group.len(), outcomes(group[0]));
        let outcome = |draw: &&Draw| if is_coin(draw) { 2 * draw.value / FRACTION_STEPS } else { draw.value };
        match group.iter().map(outcome).collect::<HashSet<i128>>().len() {
            1 => Some(format!("{count} of its random choices all come out the same")),
            taken if (taken as i128) < possible => Some(format!(
                "{count} of its random choices take only {taken} of their {possible} possible values"
            )),
            _ => None,
        }
    })
}
