//! What the best hunts in a sea look like.

use std::collections::BTreeSet;

use twincheck_oracle::Reference;
use twincheck_puzzles::shark::Shark;
use twincheck_puzzles::shark::difficulty::ahead;
use twincheck_puzzles::shark::input::{DIRECTIONS, Sea};
use twincheck_puzzles::shark::sides::{Move, ReferenceSea, View};

use crate::{Mining, Tier, in_all};

impl Mining for Shark {
    const FILE: &'static str = "shark/mined.txt";
    const TIERS: &'static [Tier] = &[Tier {
        quota: 168,
        candidates: 20_000,
    }];

    fn features(sea: &Sea) -> Vec<String> {
        features(sea)
    }
}

/// The sea before and after one swim, with the shark on its latest meal.
#[derive(Clone, Copy)]
struct Round {
    before: View,
    after: View,
}

/// What holds for every best hunt, so that there is no way around it.
fn features(sea: &Sea) -> Vec<String> {
    let mut hunts: Vec<Vec<Round>> = Vec::new();
    collect_hunts(&ReferenceSea::new(sea), &mut Vec::new(), &mut hunts);
    let score = |hunt: &[Round]| hunt[hunt.len() - 1].after.score;
    let answer = hunts.iter().map(|hunt| score(hunt)).max().unwrap_or(0);
    let longest = hunts.iter().map(Vec::len).max().unwrap_or(0);
    let best = hunts.iter().filter(|hunt| score(hunt) == answer);
    let mut features = in_all(best.map(|hunt| events(hunt, longest)));
    features.push(format!("answer about {}", answer / 4 * 4));
    features.push(format!("about {} hunts", hunts.len().next_power_of_two()));
    features
}

fn collect_hunts(state: &ReferenceSea, hunt: &mut Vec<Round>, hunts: &mut Vec<Vec<Round>>) {
    let swum = state.next(&Move::Swim);
    hunt.push(Round {
        before: state.view(),
        after: swum.view(),
    });
    let jumps = swum.moves();
    if jumps.is_empty() {
        hunts.push(hunt.clone());
    }
    for jump in jumps {
        collect_hunts(&swum.next(&jump), hunt, hunts);
    }
    hunt.pop();
}

fn events(hunt: &[Round], longest: usize) -> BTreeSet<String> {
    let (meals, end) = (hunt.len(), hunt[hunt.len() - 1].after);
    let (water, (row, column, direction)) = (ahead(&end).len(), end.shark);
    let mut events = BTreeSet::from([
        format!("{meals} meals, then {water} empty cells ahead"),
        format!("ends facing {direction} with {water} empty cells ahead"),
        format!("ends at {row},{column} with {water} empty cells ahead"),
        format!("{} meals fewer than the longest hunt", longest - meals),
    ]);
    for (meal, pair) in hunt.windows(2).enumerate() {
        events.extend(meal_events(meal + 2, &pair[0], &pair[1].before));
    }
    events
}

/// About the swim in `round`, and the jump from there to `fed`.
fn meal_events(meal: usize, round: &Round, fed: &View) -> [String; 8] {
    let ((from_row, from_column, heading), (row, column, direction)) =
        (round.after.shark, fed.shark);
    let distance = row.abs_diff(from_row).max(column.abs_diff(from_column));
    let (fish, lane) = (round.after.cells[row][column].0, ahead(&round.after));
    let pattern: String = lane
        .iter()
        .map(|&(fish, _)| if fish == 0 { '.' } else { 'f' })
        .collect();
    let larger = lane.iter().filter(|&&(other, _)| other > fish).count();
    let earlier = round
        .before
        .cells
        .as_flattened()
        .iter()
        .find(|&&(other, _)| other == fish);
    let earlier = earlier.map_or(direction, |&(_, direction)| direction);
    let turns = (direction + DIRECTIONS as u8 - earlier) % DIRECTIONS as u8;
    [
        format!("jumps {distance} facing {heading}"),
        format!("jumps {distance} for meal {meal}"),
        format!("jumps {distance} along {pattern}"),
        format!("jumps {distance} and leaves {larger} larger fish"),
        format!("jumps {distance} to {row},{column}"),
        format!("eats fish {fish}"),
        format!("eats a fish that turned {turns} times from {earlier}"),
        format!("faces {heading}, then {direction}"),
    ]
}
