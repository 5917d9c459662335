//! Says what is unusual about a steered input, in terms of its text.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use twincheck_shrink::{Drawn, Rng};
use twincheck_text::{join, printable, shorten};

use super::sparse::{Rows, has_three_in_line, layout, point, rows};
use super::{Replayer, any_value, dense};
use crate::check::shrink_terms::Fails;
use crate::input::Input;

/// A value matters if the failure is gone for this many others in its place.
const TRIES: usize = 3;
const TIME: Duration = Duration::from_secs(3);
/// A longer list of values explains nothing.
const MOST_VALUES: usize = 8;
const VALUE_WIDTH: usize = 24;

/// A line and a value in it, both counted from 0.
type Position = (usize, usize);

/// A clause such as "values 2 and 4 of line 2 are equal", if one can be found.
pub fn unusual(replayer: Replayer, fails: Fails) -> Result<Option<String>> {
    let Some(drawn) = replayer
        .generators
        .record(replayer.run, b"", replayer.stop)?
    else {
        return Ok(None);
    };
    if let Some(gap) = dense::gap(&drawn.draws, replayer.fewest_draws()?) {
        return Ok(Some(gap));
    }
    let needed = needed_values(replayer, &drawn, fails)?;
    let is_telling = (1..=MOST_VALUES).contains(&needed.len());
    Ok(is_telling.then(|| describe(&rows(&drawn.value.bytes), &Vec::from_iter(needed))))
}

/// Draws one value after another again, and keeps each new one with which the program still fails.
/// What is left is what the failure needs. It finds nothing if it runs out of time.
fn needed_values(
    replayer: Replayer,
    drawn: &Drawn<Input>,
    fails: Fails,
) -> Result<BTreeSet<Position>> {
    let (began, rng) = (Instant::now(), &mut Rng::new(0, 0));
    let reported = rows(&drawn.value.bytes);
    let mut wanted: Vec<i128> = drawn.draws.iter().map(|draw| draw.value).collect();
    let (mut text, mut needed) = (drawn.value.bytes.clone(), BTreeSet::<Position>::new());
    for (at, draw) in drawn
        .draws
        .iter()
        .enumerate()
        .filter(|(_, draw)| !replayer.is_size(draw))
    {
        if began.elapsed() > TIME {
            return Ok(BTreeSet::new());
        }
        let mut changed: Vec<(Position, Vec<u8>)> = Vec::new();
        for _ in 0..TRIES {
            let mut other = wanted.clone();
            other[at] = any_value(draw, rng);
            let Some(Drawn { value: input, .. }) = replayer.replay(&other)? else {
                continue;
            };
            let lost = lost_values(&rows(&text), &rows(&input.bytes));
            if lost.is_empty() {
                continue;
            }
            if fails(&input)? {
                (wanted, text, changed) = (other, input.bytes, Vec::new());
                break;
            }
            changed = lost;
        }
        // A generator that sorts its values moves them, so each is looked up in the reported text.
        for ((line, near), lost) in changed {
            let row = &reported[line];
            let mut places = [near].into_iter().chain(0..row.len());
            if let Some(value) =
                places.find(|&value| row[value] == lost && !needed.contains(&(line, value)))
            {
                needed.insert((line, value));
            }
        }
    }
    Ok(needed)
}

/// The values of `old` that `new` no longer has on their line. If the layouts differ, no value can
/// be compared.
fn lost_values(old: &Rows, new: &Rows) -> Vec<(Position, Vec<u8>)> {
    let mut lost: Vec<(Position, Vec<u8>)> = Vec::new();
    if layout(old) != layout(new) {
        return lost;
    }
    for (line, (old, new)) in old.iter().zip(new).enumerate() {
        let differing = (0..old.len()).filter(|&value| old[value] != new[value]);
        let mut arrived: Vec<&[u8]> = differing.clone().map(|value| new[value]).collect();
        for value in differing {
            match arrived.iter().position(|other| *other == old[value]) {
                Some(moved) => drop(arrived.swap_remove(moved)),
                None => lost.push(((line, value), old[value].to_vec())),
            }
        }
    }
    lost
}

fn describe(rows: &Rows, needed: &[Position]) -> String {
    let lines: BTreeSet<usize> = needed.iter().map(|&(line, _)| line).collect();
    let numbers = listed(lines.iter().map(|line| line + 1));
    let points: Vec<[i128; 2]> = lines
        .iter()
        .filter_map(|&line| point(&rows[line]))
        .collect();
    let is_whole_lines = lines.len() > 1
        && lines.iter().map(|&line| rows[line].len()).sum::<usize>() == needed.len();
    let texts: Vec<&[u8]> = needed
        .iter()
        .map(|&(line, value)| rows[line][value])
        .collect();
    let shown = listed(
        texts
            .iter()
            .map(|text| shorten(&printable(text), VALUE_WIDTH).into_owned()),
    );
    if is_whole_lines && lines.iter().all(|&line| rows[line] == rows[needed[0].0]) {
        format!("lines {numbers} are equal")
    } else if texts.len() == 1 {
        format!("{} is exactly {shown}", named(needed))
    } else if texts.iter().all(|text| *text == texts[0]) {
        format!("{} are equal", named(needed))
    } else if points.len() == 3 && has_three_in_line(&points) {
        format!("the points on lines {numbers} are in line")
    } else {
        format!("{} are exactly {shown}", named(needed))
    }
}

/// Such as "values 2 and 4 of line 2 and value 1 of line 3".
fn named(positions: &[Position]) -> String {
    let mut by_line: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (line, value) in positions {
        by_line.entry(line + 1).or_default().push(value + 1);
    }
    listed(by_line.iter().map(|(line, values)| {
        let noun = if values.len() == 1 { "value" } else { "values" };
        format!("{noun} {} of line {line}", listed(values))
    }))
}

/// Such as "1, 2 and 3".
fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", join(others, ", ")),
        _ => items.concat(),
    }
}
