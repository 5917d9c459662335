//! The ways to solve one row without a search: a table and the linear method.

use super::Bug;
use crate::cards::sides::Move;

/// The search's recurrence, filled in from the shortest stretches up.
pub fn table(row: &[u32], bug: Bug) -> i64 {
    match bug {
        Bug::ShortSums { signed: true } => fill(row, bug, |sum| i32::from(sum as i16)),
        Bug::ShortSums { signed: false } => fill(row, bug, |sum| i32::from(sum as u16)),
        Bug::LoneCardLost if row.len() == 1 => 0,
        _ => fill(row, bug, |sum| sum),
    }
}

/// `store` is what becomes of a value when it is written to the table.
fn fill(row: &[u32], bug: Bug, store: impl Fn(i32) -> i32) -> i64 {
    // What the first player collects from each stretch of the current length, by its start.
    let mut shorter: Vec<i32> = vec![0; row.len() + 1];
    let mut longer: Vec<i32> = shorter.clone();
    let equal_ends = match bug {
        Bug::EqualEndsAlike(end) => Some(end),
        _ => None,
    };
    for length in 1..=row.len() {
        let (maximises, scores) = match bug {
            _ if (row.len() - length).is_multiple_of(2) => (true, true),
            Bug::SecondAsFirst { maximises, scores } => (maximises, scores),
            _ => (false, false),
        };
        let gain = |card: u32| if scores { card.cast_signed() } else { 0 };
        let ends = row.iter().zip(&row[length - 1..]);
        let rests = shorter[1..].iter().zip(&shorter);
        for (value, ((&first, &last), (&after_left, &after_right))) in
            longer.iter_mut().zip(ends.zip(rests))
        {
            // No sum comes near the limit; unchecked additions let this loop be vectorised.
            let left = gain(first).wrapping_add(after_left);
            let right = gain(last).wrapping_add(after_right);
            *value = store(match equal_ends {
                Some(Move::Left) if first == last => left,
                Some(Move::Right) if first == last => right,
                _ if maximises => left.max(right),
                _ => left.min(right),
            });
        }
        std::mem::swap(&mut shorter, &mut longer);
    }
    shorter[0].into()
}

/// Merging a peak `a b c` into `a - b + c` keeps the lead, and without peaks greedy play is best.
/// The mistake is `>` for `>=` in the test for a peak.
pub fn merge_strict_peaks(row: &[u32]) -> i64 {
    let mut merged: Vec<i64> = Vec::with_capacity(row.len());
    for &card in row {
        merged.push(card.into());
        while let [.., a, b, c] = merged[..]
            && b > a
            && b > c
        {
            merged.truncate(merged.len() - 3);
            merged.push(a - b + c);
        }
    }
    let (mut rest, mut lead, mut sign) = (&merged[..], 0, 1);
    while let (Some(&first), Some(&last)) = (rest.first(), rest.last()) {
        rest = if first >= last {
            &rest[1..]
        } else {
            &rest[..rest.len() - 1]
        };
        lead += sign * first.max(last);
        sign = -sign;
    }
    (row.iter().copied().map(i64::from).sum::<i64>() + lead) / 2
}
