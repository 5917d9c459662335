//! Pairs the shark's reference with its optimized engines.

use std::fmt::{self, Display};
use std::time::Duration;

use twincheck_optimized::shark::{self as optimized, in_place};
use twincheck_oracle::{Engine, Twins};
use twincheck_reference::shark as reference;

use super::Shark;
use super::input::{Cells, Sea};
use crate::engines::{Both, adapt_sides, convert_moves};
use crate::{Answer, Mix, Play, Sides, Subject};

/// The two kinds alternate, and the fish go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Swim,
    Jump(u8),
}

convert_moves!(reference, [Swim, Jump(distance)]);
convert_moves!(optimized, [Swim, Jump(distance)]);

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Swim => f.write_str("swim"),
            Move::Jump(distance) => write!(f, "jump {distance}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The shark's cell is `(0, 0)`.
    pub cells: Cells,
    /// Row, column and direction.
    pub shark: (usize, usize, u8),
    pub score: u32,
}

/// The reference's state, as the oracle plays it.
pub struct ReferenceSea(pub reference::Sea);

impl ReferenceSea {
    pub fn new(sea: &Sea) -> Self {
        ReferenceSea(reference::Sea::enter(&sea.0, 0, 0))
    }
}

adapt_sides! {
    reference: ReferenceSea,
    view: |sea| View {
        cells: sea.cells(),
        shark: sea.shark(),
        score: sea.score(),
    },
    engines: [optimized::Sea, in_place::Sea checked by recount],
}

pub fn play((score, line): (u32, Vec<impl Into<Move>>)) -> Play {
    Play::new(score, line.into_iter().map(Into::into))
}

fn packed(sea: &Sea) -> optimized::Sea {
    optimized::Sea::enter(&sea.0, 0, 0)
}

fn in_place(sea: &Sea) -> in_place::Sea {
    in_place::Sea::enter(&sea.0, 0, 0)
}

pub fn all_engines(sea: &Sea) -> impl Engine<ReferenceSea> + use<> {
    Both(packed(sea), in_place(sea))
}

impl Sides for Shark {
    const MIX: Mix = Mix {
        cases: 1_000_000,
        weights: [16, 3, 1],
        slow_reference: false,
        hang_after: Duration::from_secs(1),
        script_steps: 24,
        // Deeper than any hunt: sixteen swims and fifteen jumps.
        tree_depth: 32,
        diagnosis_depth: 32,
    };

    fn optimized(sea: &Sea) -> Answer {
        optimized::solve(&sea.0).into()
    }

    fn engines() -> Vec<Subject<Sea>> {
        vec![
            Subject::new(
                |sea: &Sea| optimized::solve(&sea.0).into(),
                ReferenceSea::new,
                packed,
            )
            .named("optimized", "a packed state, copied for each move")
            .playing(|sea| play(optimized::best_line(&sea.0))),
            Subject::new(
                |sea: &Sea| in_place::solve(&sea.0).into(),
                ReferenceSea::new,
                in_place,
            )
            .named("in-place", "one sea, whose moves are reversed")
            .playing(|sea| play(in_place::best_line(&sea.0))),
        ]
    }

    fn all_states() -> Twins<Sea> {
        Twins::new(ReferenceSea::new, all_engines)
    }
}
