//! Draws a sea, and a hunt in it.

use std::fmt::{self, Display};

use twincheck_oracle::Reference;
use twincheck_text::join;
use twincheck_text::layout::{MARKED, STRONG, gallery, paint, plain};

use super::Shark;
use super::faults::meals;
use super::input::{SIDE, Sea};
use super::sides::{Move, ReferenceSea, View};
use crate::{Drawing, Picture, follow};

const ARROWS: [char; 8] = ['↑', '↖', '←', '↙', '↓', '↘', '→', '↗'];

/// A faulty engine may hold any number where a direction belongs.
fn arrow(direction: u8) -> char {
    *ARROWS
        .get(usize::from(direction.wrapping_sub(1)))
        .unwrap_or(&'?')
}

fn sea(view: &View) -> String {
    let (shark_row, shark_column, heading) = view.shark;
    let cell = |row: usize, column: usize| match view.cells[row][column] {
        (0, _) if (row, column) == (shark_row, shark_column) => {
            paint(MARKED, format!(" S{}", arrow(heading)))
        }
        // Only a faulty engine has a fish under the shark.
        (fish, _) if (row, column) == (shark_row, shark_column) => format!("S/{fish}"),
        (0, _) => " . ".to_owned(),
        (fish, direction) => format!("{fish:2}{}", arrow(direction)),
    };
    join(
        (0..SIDE).map(|row| join((0..SIDE).map(|column| cell(row, column)), "  ")),
        "\n",
    )
}

impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nscore {}", plain(&sea(self)), self.score)
    }
}

impl Drawing for Shark {
    fn summary(input: &Sea) -> String {
        format!("a sea whose best hunt eats {} fish", meals(input))
    }

    fn draw(input: &Sea, moves: &[String]) -> Picture {
        let start = ReferenceSea::new(input);
        let played = follow(&start, moves);
        let titled =
            |title: String, view: &View| format!("{}\n{}", paint(STRONG, title), sea(view));
        let mut meals: Vec<u32> = vec![start.view().score];
        let mut drawings: Vec<String> =
            vec![titled(format!("enters, eats {}", meals[0]), &start.view())];
        for (mv, state) in &played {
            let view = state.view();
            let title = match mv {
                Move::Swim => "the fish swim".to_owned(),
                Move::Jump(distance) => {
                    let fish = view.score - meals.iter().sum::<u32>();
                    meals.push(fish);
                    format!("moves {distance}, eats {fish}")
                }
            };
            drawings.push(titled(title, &view));
        }
        let end = played.last().map_or(&start, |(_, state)| state);
        let ending = if end.moves().is_empty() {
            "No fish is ahead of the shark (S), so the hunt ends"
        } else {
            "The shark (S) stops here"
        };
        let sum = if meals.len() > 1 {
            format!("{} = ", join(&meals, " + "))
        } else {
            String::new()
        };
        let score = end.view().score;
        Picture {
            text: format!(
                "{}\n\n{ending} with {sum}{}.",
                gallery(&drawings),
                paint(STRONG, score)
            ),
            reached: score.into(),
            played: played.len(),
        }
    }
}
