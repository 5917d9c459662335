//! A pass for the draws that choose what is drawn next, such as the tag of an operation.

use std::collections::HashSet;

use super::access::DrawDriver;
use super::edit::values_of;
use super::shape::realign;
use crate::draw::Draw;
use crate::schedule::Flow;

/// A draw with no more values than this has all of them tried.
const MOST_BRANCHES: i128 = 12;

/// Gives a draw another value, and adds or drops the draws of its branch so that the later ones
/// keep their meaning. A higher value can be the simpler, if its branch draws less.
pub(super) fn switch_branches(driver: &mut dyn DrawDriver) -> Flow {
    let draws = driver.best();
    // Kinds of draw that have proved to choose nothing.
    let mut plain = HashSet::new();
    for (at, tag) in draws.iter().enumerate() {
        if plain.contains(&tag.kind()) {
            continue;
        }
        let mut lengths = Vec::new();
        for value in branches(tag) {
            let mut wanted = draws.to_vec();
            wanted[at].value = value;
            let lined_up = realign(driver, &mut wanted, |wanted, at, made| {
                adjust(wanted, at, made, tag)
            })?;
            if lined_up && driver.attempt(values_of(&wanted))? {
                return Ok(());
            }
            let made = driver.probe(values_of(&wanted))?.unwrap_or_default();
            let is_same = made.iter().map(Draw::kind).eq(draws.iter().map(Draw::kind));
            lengths.push((!is_same).then_some(made.len()));
            // More and more draws for each value: this is a count.
            if lengths
                .last_chunk()
                .is_some_and(|&[a, b, c]| Some(draws.len()) < a && a < b && b < c)
            {
                break;
            }
        }
        if lengths.iter().all(Option::is_none) {
            plain.insert(tag.kind());
        }
    }
    Ok(())
}

fn branches(tag: &Draw) -> Vec<i128> {
    let mut values = match tag.high - tag.low {
        ..MOST_BRANCHES => (tag.low..=tag.high).collect(),
        // Perhaps it is compared with a probability.
        _ => vec![tag.low, tag.low.midpoint(tag.high), tag.high],
    };
    values.retain(|&value| value != tag.value);
    values
}

fn adjust(wanted: &mut Vec<Draw>, at: usize, made: &Draw, tag: &Draw) -> bool {
    let is_tag = |draw: &Draw| draw.kind() == tag.kind();
    let fits = |draw: &Draw| draw.site == made.site && is_tag(draw) == is_tag(made);
    // The branch ends at the next tag, at the latest.
    match wanted[at..]
        .iter()
        .position(|draw| fits(draw) || is_tag(draw))
    {
        Some(gap) if gap > 0 && fits(&wanted[at + gap]) => drop(wanted.drain(at..at + gap)),
        Some(0) if !fits(&wanted[at]) => wanted.insert(at, Draw { value: 0, ..*made }),
        // The draws line up, or the new branch takes over an argument of the old one.
        _ => return false,
    }
    true
}
