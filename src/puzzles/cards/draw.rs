//! Draws a row of cards, and the best play of each game.

use std::fmt::{self, Display};

use twincheck_oracle::Reference;

use super::input::Games;
use super::sides::{Copying, Move, View, best_line};
use crate::layout::{MARKED, STRONG, paint};
use crate::text::{counted, join};

const PLAYERS: [&str; 2] = ["first", "second"];
/// Of a long row, this many cards are drawn at each end.
const END_CARDS: usize = 6;

fn row(cards: &[u32], taken: Option<Move>) -> String {
    let card = |index: usize| match taken {
        Some(Move::Left) if index == 0 => paint(MARKED, format!("[{}]", cards[index])),
        Some(Move::Right) if index + 1 == cards.len() => {
            paint(MARKED, format!("[{}]", cards[index]))
        }
        _ => cards[index].to_string(),
    };
    let stretch = |start: usize, end: usize| join((start..end).map(card), " ");
    match cards.len() {
        count if count <= 2 * END_CARDS + 1 => stretch(0, count),
        count => {
            let (left, right) = (stretch(0, END_CARDS), stretch(count - END_CARDS, count));
            format!("{left} ({} more) {right}", count - 2 * END_CARDS)
        }
    }
}

impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], mover) = (self.scores, PLAYERS[self.turn % 2]);
        let cards = if self.cards.is_empty() {
            "none".to_owned()
        } else {
            row(&self.cards, None)
        };
        write!(
            f,
            "cards {cards}\nfirst {first}\nsecond {second}\nto move: {mover}"
        )
    }
}

fn game(number: usize, cards: &[u32]) -> String {
    let (answer, line) = best_line(cards);
    let title = paint(
        STRONG,
        format!("game {number}: {}", counted(cards.len(), "card")),
    );
    let mut lines: Vec<String> = vec![title];
    let mut state = Copying::new(&Games::one(cards.to_vec()));
    for mv in line {
        let before = state.view();
        state = state.next(&mv);
        let (player, end) = (PLAYERS[before.turn], mv.to_string());
        let total = state.view().scores[before.turn].to_string();
        let width = cards.iter().sum::<u32>().to_string().len();
        lines.push(format!(
            "  {player:6} takes {end:5}  has {total:>width$}    {}",
            row(&before.cards, Some(mv))
        ));
    }
    let second = state.view().scores[1];
    lines.push(format!(
        "The first player ends with {}, the second with {second}.",
        paint(STRONG, answer)
    ));
    lines.join("\n")
}

pub fn explain(games: &Games) -> String {
    join(
        (1..)
            .zip(&games.0)
            .map(|(number, cards)| game(number, cards)),
        "\n\n",
    )
}
