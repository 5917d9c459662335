//! Gets out of a local minimum, where every single edit loses the failure.
//!
//! Shorter texts that are valid but pass are kept, and changed at random until one fails.

use super::access::TextDriver;
use super::axes;
use super::page::{Page, Spot, number};
use super::removal::stretches;
use crate::rng::Rng;
use crate::schedule::Flow;

/// Chance is no help on a text longer than this.
const LONGEST: usize = 200;
/// How many changed texts are made at a time, and how many that passed are kept to change again.
const BATCH: u64 = 32;
const POOL: usize = 64;

/// Gives up after `patience` changes without a shorter text.
pub fn change_at_random(driver: &mut dyn TextDriver, seed: u64, patience: u64) -> Flow {
    let text = driver.best();
    if text.len() > LONGEST {
        return Ok(());
    }
    let page = &Page::parse(&text);
    let axes = axes::guess(page);
    let mut shorter = axes.iter().flat_map(|axis| {
        let singles = stretches(axis.length, true, 8)
            .into_iter()
            .filter(|cut| cut.len() == 1);
        singles.take(3).map_while(|cut| axis.without(page, cut))
    });
    let mut pool: Vec<String> = Vec::new();
    let mut found = driver.first(&mut shorter, &mut |text| pool.push(text.to_owned()))?;
    let mut rng = Rng::new(seed, text.len() as u64);
    for _ in 0..patience.div_ceil(BATCH) {
        if found.is_some() {
            break;
        }
        let mut batch = Vec::new();
        for _ in 0..BATCH {
            let parent = pool
                .get(rng.range(0..=pool.len() * 5 / 4))
                .map_or(&*text, String::as_str);
            let mut children = (0..8).map(|_| changed(parent, page, &mut rng));
            batch.extend(children.find(|child| child.len() < text.len() && child != parent));
        }
        let mut keep = |text: &str| match pool.len() {
            ..POOL => pool.push(text.to_owned()),
            _ => pool[rng.range(POOL / 4..=POOL - 1)] = text.to_owned(),
        };
        found = driver.first(&mut batch.into_iter(), &mut keep)?;
    }
    Ok(())
}

/// `text` after one random edit, which may well make it invalid: without a stretch of some list, or
/// with a few other tokens.
pub fn vary(text: &str, rng: &mut Rng) -> String {
    let page = &Page::parse(text);
    // The longer the text, the more it is worth cutting.
    let cut = (rng.range(0..=text.len()) > LONGEST / 8).then(|| {
        let mut axes = axes::guess(page);
        axes.retain(|axis| axis.length > 1);
        // The likelier guesses come first.
        let last = rng.range(0..=axes.len().checked_sub(1)?);
        let axis = rng.pick(&axes[..=last]);
        let width = rng.range(1..=axis.length - 1);
        let start = *rng.pick(&[0, axis.length - width]);
        axis.without(page, start..start + width)
    });
    cut.flatten().unwrap_or_else(|| changed(text, page, rng))
}

/// `text` with a few tokens changed, to small numbers or to what `best` holds.
fn changed(text: &str, best: &Page, rng: &mut Rng) -> String {
    let mut page = Page::parse(text);
    let (spots, donors): (Vec<Spot>, Vec<Spot>) = (page.spots().collect(), best.spots().collect());
    if spots.is_empty() || donors.is_empty() {
        return text.to_owned();
    }
    for _ in 0..*rng.pick(&[1, 2, 2, 3, 4]) {
        let (spot, donor) = (*rng.pick(&spots), best.token(*rng.pick(&donors)));
        let mut letters: Vec<char> = page.token(spot).chars().collect();
        let token = match (page.number(spot), rng.range(0..=7)) {
            (Some(_), 0 | 1) => rng.range(0..=9).to_string(),
            (Some(_), 2) => rng.range(0..=3).to_string(),
            (Some(value), 3) => (value + rng.pick(&[-2, -1, 1, 2])).to_string(),
            (Some(value), 4) => (value / rng.pick(&[2, 3, 10, -1])).to_string(),
            (Some(_), 5) if number(donor).is_some() => donor.to_owned(),
            _ if letters.is_empty() => continue,
            (_, way) => {
                let at = rng.range(0..=letters.len() - 1);
                let donated: Vec<char> = donor.chars().chain(letters.clone()).collect();
                match way {
                    6 if letters.len() > 1 => _ = letters.remove(at),
                    _ if letters[at].is_ascii_digit() => {
                        letters[at] = char::from(b'0' + rng.range(0..=9) as u8)
                    }
                    0 => letters.swap(at, rng.range(0..=at)),
                    _ => letters[at] = *rng.pick(&donated),
                }
                letters.into_iter().collect()
            }
        };
        page.set(spot, token);
    }
    page.text()
}
