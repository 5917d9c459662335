//! A pass for *tags*: draws that choose what is drawn next, as the kind of an operation chooses
//! its arguments. The draws that a tag chooses are its *branch*.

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
    // The kinds of draw whose value has proved to have no effect on what is drawn next.
    let mut branchless = HashSet::new();
    for (at, tag) in draws.iter().enumerate() {
        if branchless.contains(&tag.kind()) {
            continue;
        }
        // For each value, how many draws the generator made, unless their kinds stayed the same.
        let mut lengths = Vec::new();
        for value in other_values(tag) {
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
            // If each higher value brings more draws, this is a count, which other passes lower.
            if matches!(lengths[..], [.., a, b, c] if Some(draws.len()) < a && a < b && b < c) {
                break;
            }
        }
        if lengths.iter().all(Option::is_none) {
            branchless.insert(tag.kind());
        }
    }
    Ok(())
}

/// The other values to try for a tag.
fn other_values(tag: &Draw) -> Vec<i128> {
    let mut values = match tag.high - tag.low {
        ..MOST_BRANCHES => (tag.low..=tag.high).collect(),
        // A wide draw can still be a tag, if the generator compares it with a probability.
        _ => vec![tag.low, tag.low.midpoint(tag.high), tag.high],
    };
    values.retain(|&value| value != tag.value);
    values
}

/// The generator has `made` a draw at `at`. If `wanted` has another kind there, drops what is left
/// of the old branch, or adds a draw for the new one. Returns whether it has changed `wanted`.
fn adjust(wanted: &mut Vec<Draw>, at: usize, made: &Draw, tag: &Draw) -> bool {
    let is_tag = |draw: &Draw| draw.kind() == tag.kind();
    let fits = |draw: &Draw| draw.site == made.site && is_tag(draw) == is_tag(made);
    // The branch ends at the next tag, at the latest.
    let rest = &wanted[at..];
    match rest.iter().position(|draw| fits(draw) || is_tag(draw)) {
        Some(gap) if gap > 0 && fits(&wanted[at + gap]) => drop(wanted.drain(at..at + gap)),
        Some(0) if !fits(&wanted[at]) => wanted.insert(at, Draw { value: 0, ..*made }),
        // The draws line up, or the new branch takes over an argument of the old one.
        _ => return false,
    }
    true
}
