//! Passes that make the tokens of an input simpler.

use itertools::{Itertools, chain, iproduct};

use super::access::TextDriver;
use super::counts::SMALL;
use super::page::{Page, Spot, number};
use super::removal::stretches;
use crate::schedule::Flow;

/// Letters are tried one at a time only in a word this short.
const WORD: usize = 40;

/// Simplifies each token: together with all that equal it, since a failure may need them equal, and
/// then alone.
pub fn simplify_each(driver: &mut dyn TextDriver) -> Flow {
    let text = driver.best();
    let page = Page::parse(&text);
    let equals = page.spots().into_group_map_by(|&spot| page.token(spot));
    let equals = equals.into_iter().sorted().map(|(_, spots)| spots);
    let mut groups = equals.filter(|spots| spots.len() > 1).collect_vec();
    groups.extend(page.spots().map(|spot| vec![spot]));
    // The longest come first, because they gain the most if there is no time for all.
    groups.sort_by_key(|spots| std::cmp::Reverse((page.token(spots[0]).len(), spots.len())));
    for spots in groups {
        simplify(driver, &spots)?;
    }
    Ok(())
}

fn simplify(driver: &mut dyn TextDriver, spots: &[Spot]) -> Flow {
    let text = driver.best();
    let page = Page::parse(&text);
    let with =
        |token: String| page.edited(|page| spots.iter().for_each(|&spot| page.set(spot, &token)));
    let mut token = page.token(spots[0]).to_owned();
    while driver.any(simpler(&token).into_iter().map(with))? {
        token = Page::parse(&driver.best()).token(spots[0]).to_owned();
    }
    // An overflow begins at a threshold, which only a bisection finds.
    if let Some(value) = number(&token).filter(|value| value.abs() > 9) {
        let (mut passes, mut fails) = (value / 10, value);
        while (fails - passes).abs() > 1 {
            let middle = passes.midpoint(fails);
            if driver.any([with(middle.to_string())])? {
                fails = middle;
            } else {
                passes = middle;
            }
        }
    }
    Ok(())
}

/// Lowers two numbers at once, for a failure that needs their difference, their sum or their ratio.
pub fn simplify_pairs(driver: &mut dyn TextDriver) -> Flow {
    let text = driver.best();
    let page = &Page::parse(&text);
    let mut numbers = page.numbers(page.spots());
    numbers.truncate(SMALL + 1);
    let reach = if numbers.len() > SMALL / 2 { 3 } else { SMALL };
    let pairs = iproduct!(0..numbers.len(), 0..numbers.len());
    let pairs = pairs.filter(|&(first, second)| {
        first != second && (first.abs_diff(second) <= reach || first.min(second) < 2)
    });
    let changed = pairs.flat_map(|(first, second)| {
        let ((here, a), (there, b)) = (numbers[first], numbers[second]);
        let round = 10_i128.pow(a.checked_ilog10().unwrap_or(0));
        let targets = [0, 1, a / 10, round, a / 2]
            .into_iter()
            .filter(move |_| !(0..=9).contains(&a));
        let values = targets.flat_map(move |to| {
            [
                (to, b - (a - to)),
                (to, b + (a - to)),
                (to, b.saturating_mul(to) / a),
            ]
        });
        values.map(move |(a, b)| {
            page.edited(|page| {
                page.set(here, a);
                page.set(there, b);
            })
        })
    });
    driver.any(changed).map(drop)
}

/// What to try in a token's place, the boldest first.
fn simpler(token: &str) -> Vec<String> {
    if let Some(value) = number(token) {
        let digits = value.unsigned_abs().checked_ilog10().unwrap_or(0);
        let round = (1..=digits).flat_map(|power| [10_i128.pow(power) - 1, 10_i128.pow(power)]);
        let sized = (1..=3)
            .filter(|_| value < 0)
            .chain(round)
            .chain([value.abs() / 10, value.abs() / 2]);
        let values = (0..=9)
            .chain([value.abs()])
            .chain(sized.map(|size| size * value.signum()));
        return values
            .map(|value| value.to_string())
            .chain(dropped(token).filter(|token| number(token).is_some()))
            .collect();
    }
    let mut tokens = Vec::new();
    if let Some((whole, fraction)) = token
        .split_once('.')
        .filter(|_| token.parse::<f64>().is_ok())
    {
        let zeros = "0".repeat(fraction.len());
        for whole in ["0", "1", "2", whole.trim_start_matches('-'), whole] {
            tokens.extend([
                whole.to_owned(),
                format!("{whole}.0"),
                format!("{whole}.5"),
                format!("{whole}.{zeros}"),
            ]);
        }
    }
    let least = |letter: char| match letter {
        'a'..='z' => ['a', 'b'],
        'A'..='Z' => ['A', 'B'],
        '0'..='9' => ['0', '1'],
        _ => [letter; 2],
    };
    if let Some(first) = token.chars().next() {
        tokens.extend(chain(least(first), [first]).map(String::from));
    }
    tokens.extend(dropped(token));
    for letter in token.chars().sorted().dedup() {
        tokens.extend(least(letter).map(|to| token.replace(letter, &to.to_string())));
    }
    for (at, letter) in token.char_indices().filter(|_| token.len() <= WORD) {
        let (before, after) = (&token[..at], &token[at + letter.len_utf8()..]);
        tokens.extend(least(letter).map(|to| format!("{before}{to}{after}")));
    }
    tokens
}

/// The token without a stretch of its letters, in several ways.
fn dropped(token: &str) -> impl Iterator<Item = String> {
    let fineness = if token.len() <= WORD { WORD } else { 4 };
    stretches(token.len(), false, fineness)
        .into_iter()
        .filter_map(|cut| Some([token.get(..cut.start)?, token.get(cut.end..)?].concat()))
}
