//! Draws a row of cards, and the play of each game.

use std::fmt::{self, Display};

use twincheck_oracle::Reference;
use twincheck_text::layout::{MARKED, STRONG, paint};
use twincheck_text::{counted, join};

use super::Cards;
use super::input::Games;
use super::sides::{Move, ReferenceGame, View};
use crate::picture::{Cell, Diagram, Frame, MOST_FRAMES};
use crate::trace::Depicted;
use crate::{Answer, Drawing, Picture, follow};

const PLAYERS: [&str; 2] = ["first", "second"];
/// Of a long row, this many cards are drawn at each end, and as many that were taken there.
const END_CARDS: usize = 6;

/// The cards that were taken from one `end`, from the table outwards.
fn taken_from(end: Move, standing: &[(View, Move)]) -> Vec<Cell> {
    let mut views = standing.iter().rev().filter(|(_, mv)| *mv == end);
    let card = |(view, _): &(View, Move)| Cell::Card {
        value: match end {
            Move::Left => view.cards[0],
            Move::Right => view.cards[view.cards.len() - 1],
        },
        taker: Some(view.turn as u8),
    };
    let mut cells: Vec<Cell> = views.by_ref().take(END_CARDS).map(card).collect();
    let cards = views.count();
    cells.extend((cards > 0).then_some(Cell::Gap { cards, taken: true }));
    cells
}

fn on_table(cards: &[u32]) -> Vec<Cell> {
    let card = |&value: &u32| Cell::Card { value, taker: None };
    if cards.len() <= 2 * END_CARDS + 1 {
        return cards.iter().map(card).collect();
    }
    let gap = Cell::Gap {
        cards: cards.len() - 2 * END_CARDS,
        taken: false,
    };
    let (left, right) = (&cards[..END_CARDS], &cards[cards.len() - END_CARDS..]);
    let cells = left.iter().map(card).chain([gap]);
    cells.chain(right.iter().map(card)).collect()
}

/// The whole row, in which the cards that were taken keep their places. `taking` is the end from
/// which the player to move takes a card.
fn diagram(view: &View, standing: &[(View, Move)], taking: Option<Move>) -> Diagram {
    let mut cells = taken_from(Move::Left, standing);
    cells.reverse();
    let first = cells.len();
    cells.extend(on_table(&view.cards));
    let marked = taking.map(|end| match end {
        Move::Left => first,
        Move::Right => cells.len() - 1,
    });
    if let Some(Cell::Card { taker, .. }) = marked.map(|index| &mut cells[index]) {
        *taker = Some(view.turn as u8);
    }
    cells.extend(taken_from(Move::Right, standing));
    Diagram {
        columns: None,
        cells,
        marked: Vec::from_iter(marked),
        facts: totals(view),
    }
}

fn totals(view: &View) -> Vec<(&'static str, String)> {
    let totals = view.scores.map(|total| total.to_string());
    PLAYERS.into_iter().zip(totals).collect()
}

impl Depicted for ReferenceGame {
    fn diagram(view: &View, standing: &[(View, Move)]) -> Diagram {
        let mut diagram = diagram(view, standing, None);
        let mover = PLAYERS[view.turn % 2];
        diagram.facts.push(("to move", mover.to_owned()));
        diagram
    }
}

/// The cards on the table, with brackets around the one that is being taken.
fn row(diagram: &Diagram) -> String {
    let draw = |(index, cell): (usize, &Cell)| match cell {
        _ if diagram.marked.contains(&index) => Some(paint(MARKED, format!("[{cell}]"))),
        Cell::Card { taker: Some(_), .. } | Cell::Gap { taken: true, .. } => None,
        _ => Some(cell.to_string()),
    };
    join(diagram.cells.iter().enumerate().filter_map(draw), " ")
}

impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], mover) = (self.scores, PLAYERS[self.turn % 2]);
        let cards = if self.cards.is_empty() {
            "none".to_owned()
        } else {
            row(&diagram(self, &[], None))
        };
        write!(
            f,
            "cards {cards}\nfirst {first}\nsecond {second}\nto move: {mover}"
        )
    }
}

/// The frames of one game, their drawing, and the first player's total.
fn game(
    number: usize,
    start: &ReferenceGame,
    played: &[(Move, ReferenceGame)],
) -> (Vec<Frame>, String, u64) {
    let mut view = start.view();
    let title = format!("game {number}: {}", counted(view.cards.len(), "card"));
    let width = view.cards.iter().sum::<u32>().to_string().len();
    let mut lines: Vec<String> = vec![paint(STRONG, &title)];
    let mut frames = vec![Frame::new(title, diagram(&view, &[], None))];
    let mut standing: Vec<(View, Move)> = Vec::new();
    for (mv, state) in played {
        let before = std::mem::replace(&mut view, state.view());
        let (player, end) = (PLAYERS[before.turn], mv.to_string());
        let total = view.scores[before.turn];
        let diagram = Diagram {
            facts: totals(&view),
            ..diagram(&before, &standing, Some(*mv))
        };
        lines.push(format!(
            "  {player:6} takes {end:5}  has {total:>width$}    {}",
            row(&diagram)
        ));
        frames.push(Frame::new(format!("{player} takes {end}"), diagram));
        standing.push((before, *mv));
    }
    let [first, second] = view.scores;
    let outcome = format!(
        "The first player ends with {}, the second with {second}.",
        paint(STRONG, first)
    );
    let drawing = format!("{}\n{outcome}", lines.join("\n"));
    frames[played.len()].outcome = Some(outcome);
    (frames, drawing, first)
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
        let (mut frames, mut is_cut) = (Vec::new(), false);
        for (number, cards) in (1..).zip(&games.0) {
            let start = ReferenceGame::new(&Games::one(cards.clone()));
            let own = follow(&start, &moves[played..]);
            let (own_frames, drawing, total) = game(number, &start, &own);
            frames.extend(own_frames);
            is_cut |= frames.len() > MOST_FRAMES;
            frames.truncate(MOST_FRAMES);
            drawings.push(drawing);
            totals.push(total.cast_signed());
            played += own.len();
        }
        Picture {
            frames,
            is_cut,
            text: drawings.join("\n\n"),
            reached: Answer(totals),
            played,
            objection: None,
        }
    }
}
