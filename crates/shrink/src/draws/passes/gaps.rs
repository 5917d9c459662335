//! Passes for a number whose failing values have gaps between them, which mislead a bisection.

use std::iter;
use std::rc::Rc;

use super::edit::{Edit, between};
use super::numbers::{Move, NEAR, lower_singly};
use super::{Step, Trials};
use crate::draw::Draw;

/// How many invalid numbers in a row a search steps over.
const LONGEST_GAP: usize = 40;
/// The longest period looked for among the numbers that fail.
const LONGEST_STRIDE: i128 = 13;
/// A number with no more digits that are not zero has each of them lowered.
const FEW_DIGITS: usize = 8;

/// Lowers each number past gaps, as when only the multiples of 7 fail.
pub(super) fn lower_in_strides(trials: &mut dyn Trials) -> Step {
    lower_singly(trials, leaps)
}

/// Bisects among the valid numbers alone, where the one below is not: as when it must be a prime.
pub(super) fn lower_past_invalid(trials: &mut dyn Trials) -> Step {
    let draws = trials.best();
    for (at, draw) in draws
        .iter()
        .enumerate()
        .filter(|(_, draw)| draw.distance() > NEAR)
    {
        let to = |distance: i128| {
            [Edit::set([(
                at,
                draw.simplest() - distance * draw.downwards(),
            )])]
        };
        let (mut passes, mut fails) = (-1, draw.distance());
        let has_gaps = !trials.any(&draws, to(fails - 1))? && trials.was_invalid();
        while let Some(guess) = between(passes, fails).filter(|_| has_gaps) {
            let mut outcome = None;
            for distance in (guess..fails).take(LONGEST_GAP) {
                let gained = trials.any(&draws, to(distance))?;
                if gained || !trials.was_invalid() {
                    outcome = Some((gained, distance));
                    break;
                }
            }
            match outcome {
                Some((false, distance)) => passes = distance,
                None if fails - guess > LONGEST_GAP as i128 => passes = guess,
                _ => fails = guess,
            }
        }
        if !Rc::ptr_eq(&draws, &trials.best()) {
            break;
        }
    }
    Ok(())
}

fn leaps(draw: &Draw) -> Vec<Move> {
    let distance = draw.distance();
    let to = |distance: i128| draw.simplest() - distance * draw.downwards();
    let jumps = (3..=NEAR).chain([distance / 10, distance / 2]);
    let mut strides: Vec<i128> = (3..=LONGEST_STRIDE).collect();
    // Only some digits or bits may matter: the last ones, or a few.
    for base in [10, 2] {
        let powers = iter::successors(Some(1), |power| Some(power * base));
        let digits = powers.take_while(|&power| power <= distance);
        let digits: Vec<i128> = digits.filter(|power| distance / power % base > 0).collect();
        let spared = if digits.len() > FEW_DIGITS {
            digits.len() - 1
        } else {
            0
        };
        strides.extend(
            digits[spared..]
                .iter()
                .rev()
                .filter(|&&power| power > LONGEST_STRIDE),
        );
    }
    let strides = strides.into_iter().filter(|&stride| stride < distance);
    let strides = strides.map(|stride| (to(distance - stride), Some(stride)));
    jumps
        .map(|jump| (to(jump), Some(1)))
        .chain(strides)
        .collect()
}
