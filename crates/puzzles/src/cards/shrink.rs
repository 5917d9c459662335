//! Smaller games: fewer of them, then fewer cards, then lower values.

use itertools::{Itertools, iproduct};
use twincheck_oracle::{Rng, Shrinker};
use twincheck_shrink::cuts;

use super::families::row;
use super::input::{Games, HIGHEST_CARD};
use super::{Cards, SHORT};
use crate::{Generating, Reducing};

impl Reducing for Cards {
    fn size(games: &Games) -> [usize; 2] {
        [games.0.len(), games.cards()]
    }

    fn shrink_stages(shrinker: Shrinker<Games>, patience: u64) -> Shrinker<Games> {
        shrinker
            .pass(fewer_games)
            .pass(same_cards)
            .pass(fewer_cards)
            .search(patience, shorter_or_near)
            .pass(lower_together)
            .pass(lower_each)
    }
}

fn changed(games: &Games, change: impl FnOnce(&mut Vec<Vec<u32>>)) -> Games {
    let mut games = games.clone();
    change(&mut games.0);
    games
}

fn map_cards(games: &Games, change: impl Fn(u32) -> u32) -> Games {
    changed(games, |rows| {
        rows.iter_mut()
            .flatten()
            .for_each(|card| *card = change(*card))
    })
}

fn fewer_games(games: &Games) -> impl Iterator<Item = Games> + use<> {
    let (alone, games) = (games.0.clone().into_iter().map(Games::one), games.clone());
    alone.chain(cuts(games.0.len()).map(move |cut| changed(&games, |rows| drop(rows.drain(cut)))))
}

/// When only the length matters, equal cards make all cuts of one width the same candidate.
/// When only the sum matters, the highest cards reach it soonest.
fn same_cards(games: &Games) -> Vec<Games> {
    let highest = map_cards(games, |_| HIGHEST_CARD as u32);
    let shorter = changed(&highest, |rows| {
        rows.iter_mut()
            .for_each(|row| row.truncate(row.len().max(2) - 1))
    });
    vec![map_cards(games, |_| 1), shorter]
}

fn fewer_cards(games: &Games) -> impl Iterator<Item = Games> + use<> {
    let (games, lengths) = (games.clone(), games.0.iter().map(Vec::len).collect_vec());
    let edits = lengths.into_iter().enumerate().flat_map(|(game, count)| {
        // Cutting two cards keeps whose turn it is at every other card.
        let pairs = (2..=count)
            .filter(move |_| count > 2)
            .map(|end| end - 2..end);
        cuts(count).chain(pairs).map(move |cut| (game, cut))
    });
    edits.map(move |(game, cut)| changed(&games, |rows| drop(rows[game].drain(cut))))
}

/// A neighbour, or the same games with one row made afresh and shorter. A long row has too many
/// neighbours for that to help, and each is slow to run.
fn shorter_or_near(games: &Games, rng: &mut Rng) -> Games {
    if games.longest() <= 4 * SHORT && rng.range(0..=2) > 0 {
        return Cards::neighbour(&Cards::neighbour(games, rng), rng);
    }
    let game = rng.range(0..=games.0.len() - 1);
    let fresh = row(rng.range(1..=games.0[game].len().min(SHORT)), rng);
    changed(games, |rows| rows[game] = fresh)
}

/// Keeps the order of the values, on which the play mostly depends.
fn lower_together(games: &Games) -> Vec<Games> {
    let values = games.0.concat().into_iter().sorted().dedup().collect_vec();
    vec![
        map_cards(games, |card| {
            values.partition_point(|&value| value <= card) as u32
        }),
        map_cards(games, |card| card + 1 - values[0]),
        map_cards(games, |card| card.div_ceil(10)),
        map_cards(games, |card| card.div_ceil(2)),
    ]
}

/// Only for few cards: nobody reads a long row, and each value costs several runs.
fn lower_each(games: &Games) -> Vec<Games> {
    if games.cards() > 4 * SHORT {
        return Vec::new();
    }
    let ways: [fn(u32) -> u32; 4] = [
        |_| 1,
        |card| card / 2,
        |card| card - card / 16,
        |card| if card < 32 { card - 1 } else { card },
    ];
    let lowered = iproduct!(ways, 0..games.cards()).map(|(lower, index)| {
        changed(games, |rows| {
            let card = rows.iter_mut().flatten().nth(index).expect("it is counted");
            *card = lower(*card).max(1);
        })
    });
    lowered.collect()
}
