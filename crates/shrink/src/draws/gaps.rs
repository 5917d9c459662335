//! Passes for a number whose failing values have gaps between them, which mislead a bisection.

use std::iter;
use std::rc::Rc;

use itertools::Itertools;

use super::access::DrawDriver;
use super::edit::{DrawEdit, between};
use super::numbers::{Lowering, NEAR, lower_singly};
use crate::draw::Draw;
use crate::schedule::Flow;

/// How many invalid numbers in a row a search steps over.
const LONGEST_GAP: usize = 40;
/// The longest period looked for among the numbers that fail.
const LONGEST_STRIDE: i128 = 13;
/// A number with no more digits that are not zero has each of them lowered.
const FEW_DIGITS: usize = 8;

/// Lowers each number past gaps, as when only the multiples of 7 fail.
pub(super) fn lower_in_strides(driver: &mut dyn DrawDriver) -> Flow {
    lower_singly(driver, leaps)
}

/// Bisects among the valid numbers alone, where the one below is not: as when it must be a prime.
pub(super) fn lower_past_invalid(driver: &mut dyn DrawDriver) -> Flow {
    let draws = driver.best();
    for at in draws.iter().positions(|draw| draw.distance() > NEAR) {
        let draw = draws[at];
        let to = |distance: i128| [DrawEdit::set([(at, draw.at_distance(distance))])];
        let (mut passes, mut fails) = (-1, draw.distance());
        let has_gaps = !driver.any(&draws, to(fails - 1))? && driver.was_invalid();
        while let Some(guess) = between(passes, fails).filter(|_| has_gaps) {
            let mut outcome = None;
            for distance in (guess..fails).take(LONGEST_GAP) {
                let gained = driver.any(&draws, to(distance))?;
                if gained || !driver.was_invalid() {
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
        if !Rc::ptr_eq(&draws, &driver.best()) {
            break;
        }
    }
    Ok(())
}

/// Jumps to small values and fractions, then single steps of each likely period.
fn leaps(draw: &Draw) -> Vec<Lowering> {
    let distance = draw.distance();
    let jumps = (3..=NEAR).chain([distance / 10, distance / 2]);
    let mut strides: Vec<i128> = (3..=LONGEST_STRIDE).collect();
    // Only some digits or bits may matter: the last ones, or a few.
    for base in [10, 2] {
        let powers = iter::successors(Some(1), |power| Some(power * base));
        let digits = powers.take_while(|&power| power <= distance);
        let digits: Vec<i128> = digits.filter(|power| distance / power % base > 0).collect();
        let most = if digits.len() > FEW_DIGITS {
            1
        } else {
            FEW_DIGITS
        };
        let highest = digits.into_iter().rev().take(most);
        strides.extend(highest.filter(|&power| power > LONGEST_STRIDE));
    }
    let strides = strides.into_iter().filter(|&stride| stride < distance);
    let strides = strides.map(|stride| (draw.at_distance(distance - stride), Some(stride)));
    let jumps = jumps.map(|jump| (draw.at_distance(jump), Some(1)));
    jumps.chain(strides).collect()
}
