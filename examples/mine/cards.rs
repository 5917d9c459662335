//! What best play of a row looks like, and which shortcuts it defeats.

use twincheck_optimized::cards::solve;
use twincheck_puzzles::cards::difficulty::short_sighted;
use twincheck_puzzles::cards::input::Games;
use twincheck_puzzles::cards::sides::Move;
use twincheck_puzzles::cards::{Cards, SHORT};

use crate::{Mining, Tier};

const FARTHEST_SIGHT: u32 = 6;

impl Mining for Cards {
    const FILE: &'static str = "cards/mined.txt";
    const TIERS: &'static [Tier] = &[
        Tier {
            quota: 50,
            candidates: 4_000,
        },
        Tier {
            quota: 40,
            candidates: 2_000,
        },
        Tier {
            quota: 30,
            candidates: 100,
        },
    ];

    fn features(games: &Games) -> Vec<String> {
        // A bug in one game would show in the last as well as in any, and leftovers show only there.
        let mut features = row_features(&games.0[games.0.len() - 1]);
        features.push(format!("about {} games", games.0.len().next_power_of_two()));
        if let [.., before, last] = games.0.as_slice() {
            let (longer, richer) = (
                before.len().cmp(&last.len()),
                solve(before).cmp(&solve(last)),
            );
            let parities = (before.len() % 2, last.len() % 2);
            features.push(format!(
                "the game before: length {longer:?}, answer {richer:?}, {parities:?}"
            ));
        }
        features
    }
}

fn row_features(row: &[u32]) -> Vec<String> {
    let (answer, line) = twincheck_optimized::cards::best_line(row);
    let line: Vec<Move> = line.into_iter().map(Move::from).collect();
    let sum = |first: usize| {
        row.iter()
            .skip(first)
            .step_by(2)
            .map(|&card| u64::from(card))
            .sum::<u64>()
    };
    let (lead, last) = (
        2 * answer.cast_signed() - (sum(0) + sum(1)).cast_signed(),
        row.len() - 1,
    );
    let left_or_right = solve(&row[1..]).cmp(&solve(&row[..last]));
    let switches = line.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let mut features: Vec<String> = vec![
        format!("lead {}", lead.clamp(-2, 2)),
        format!(
            "lead of {} bits, sign {}",
            lead.unsigned_abs().checked_ilog2().unwrap_or(0),
            lead.signum()
        ),
        format!("answer of {} bits", answer.ilog2()),
        format!(
            "ends {:?}, what they leave {left_or_right:?}",
            row[0].cmp(&row[last])
        ),
        format!(
            "against every second card: {:?}",
            answer.cmp(&sum(0).max(sum(1)))
        ),
        format!("switches ends in {} of 4 moves", 4 * switches / row.len()),
    ];
    for sight in 1..=FARTHEST_SIGHT {
        for tie in [Move::Left, Move::Right] {
            let result = short_sighted(row, sight, tie).0.cmp(&answer);
            features.extend(
                result
                    .is_ne()
                    .then(|| format!("sight {sight}, ties {tie}: {result:?}")),
            );
        }
    }
    let parity = row.len() % 2;
    let mut features: Vec<String> = features
        .iter()
        .map(|feature| format!("parity {parity}: {feature}"))
        .collect();
    let length = if row.len() <= SHORT {
        row.len()
    } else {
        row.len().next_power_of_two()
    };
    features.push(format!("up to {length} cards, parity {parity}"));
    features
}
