//! Draws a row of cards, and the play of each game.

use std::fmt::{self, Display};

use twincheck_oracle::Reference;
use twincheck_text::layout::{MARKED, STRONG, paint};
use twincheck_text::{counted, join};

use super::Cards;
use super::input::Games;
use super::sides::{Move, ReferenceGame, View};
use crate::{Answer, Drawing, Picture, follow};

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

/// The drawing, and the first player's total.
fn game(number: usize, start: &ReferenceGame, played: &[(Move, ReferenceGame)]) -> (String, u64) {
    let mut view = start.view();
    let title = format!("game {number}: {}", counted(view.cards.len(), "card"));
    let width = view.cards.iter().sum::<u32>().to_string().len();
    let mut lines: Vec<String> = vec![paint(STRONG, title)];
    for (mv, state) in played {
        let before = std::mem::replace(&mut view, state.view());
        let (player, end) = (PLAYERS[before.turn], mv.to_string());
        let total = view.scores[before.turn];
        lines.push(format!(
            "  {player:6} takes {end:5}  has {total:>width$}    {}",
            row(&before.cards, Some(*mv))
        ));
    }
    let [first, second] = view.scores;
    lines.push(format!(
        "The first player ends with {}, the second with {second}.",
        paint(STRONG, first)
    ));
    (lines.join("\n"), first)
}

impl Drawing for Cards {
    fn summary(games: &Games) -> String {
        let all = if games.0.len() == 1 { "" } else { " in all" };
        format!(
            "{} with {}{all}",
            counted(games.0.len(), "game"),
            counted(games.cards(), "card")
        )
    }

    fn draw(games: &Games, moves: &[String]) -> Picture {
        let (mut drawings, mut totals, mut played) = (Vec::new(), Vec::new(), 0);
        for (number, cards) in (1..).zip(&games.0) {
            let start = ReferenceGame::new(&Games::one(cards.clone()));
            let own = follow(&start, &moves[played..]);
            let (drawing, total) = game(number, &start, &own);
            drawings.push(drawing);
            totals.push(total.cast_signed());
            played += own.len();
        }
        Picture {
            text: drawings.join("\n\n"),
            reached: Answer(totals),
            played,
        }
    }
}
