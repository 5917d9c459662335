//! Teenage Shark.

pub mod difficulty;
mod draw;
mod families;
mod faults;
pub mod input;
mod shrink;
pub mod sides;

use std::sync::LazyLock;
use std::time::Duration;

use arbitrary::Unstructured;
use twincheck_oracle::{Rng, Shrinker, Twins};

use self::input::Sea;
use super::selection::Mined;
use super::{
    Answer, Drawing, Facts, Family, Generating, Mix, Picture, Play, Reducing, Rules, Sides, Subject,
};

pub struct Shark;

impl Rules for Shark {
    type Input = Sea;

    const FACTS: Facts = Facts {
        name: "shark",
        number: "19236",
        title: "Teenage Shark",
        limits: "a 4×4 sea; fish 1 to 16, once each; directions 1 to 8",
        seconds: 1,
        megabytes: 512,
        extra_time: false,
    };
    const SAMPLES: &'static [(&'static str, &'static str)] = &[
        (
            "7 6 2 3 15 6 9 8 3 1 1 8 14 7 10 1 6 1 13 6 4 3 11 4 16 1 8 7 5 2 12 2",
            "33",
        ),
        (
            "16 7 1 4 4 3 12 8 14 7 7 6 3 4 10 2 5 2 15 2 8 3 6 4 11 8 2 4 13 5 9 4",
            "43",
        ),
        (
            "12 6 14 5 4 5 6 7 15 1 11 7 3 7 7 5 10 3 8 3 16 6 1 1 5 8 2 7 13 6 9 2",
            "76",
        ),
        (
            "2 6 10 8 6 7 9 4 1 7 16 6 4 2 5 8 3 7 8 6 7 6 14 8 12 7 15 4 11 3 13 3",
            "39",
        ),
    ];

    fn reference(sea: &Sea) -> Answer {
        twincheck_reference::shark::solve(&sea.0).into()
    }

    fn best_play(sea: &Sea) -> Play {
        sides::best_play(sea)
    }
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
        parting_depth: 32,
    };

    fn optimized(sea: &Sea) -> Answer {
        twincheck_optimized::shark::solve(&sea.0).into()
    }

    fn engines() -> Vec<Subject<Sea>> {
        sides::engines()
    }

    fn all_states() -> Twins<Sea> {
        Twins::new(sides::ReferenceSea::new, sides::all_engines)
    }

    fn faults() -> Vec<Subject<Sea>> {
        faults::faults()
    }
}

impl Drawing for Shark {
    fn summary(sea: &Sea) -> String {
        format!("a sea whose best hunt eats {} fish", difficulty::meals(sea))
    }

    fn draw(sea: &Sea, moves: &[String]) -> Picture {
        draw::line(sea, moves)
    }
}

impl Generating for Shark {
    const FAMILIES: &'static [Family<Sea>] = families::FAMILIES;
    const SELECTION: usize = 256;

    fn limits() -> Vec<Sea> {
        families::limits()
    }

    fn mined() -> &'static Mined<Sea> {
        static MINED: LazyLock<Mined<Sea>> =
            LazyLock::new(|| Mined::read(include_str!("mined.txt")));
        &MINED
    }

    fn neighbour(sea: &Sea, rng: &mut Rng) -> Sea {
        families::neighbour(sea, rng)
    }

    fn from_bytes(bytes: &mut Unstructured) -> arbitrary::Result<Sea> {
        families::from_bytes(bytes)
    }

    fn tier(_: &Sea) -> usize {
        0
    }

    fn difficulty(sea: &Sea) -> usize {
        difficulty::difficulty(sea)
    }
}

impl Reducing for Shark {
    fn size(sea: &Sea) -> [usize; 2] {
        [difficulty::meals(sea), 0]
    }

    fn shrink_stages(shrinker: Shrinker<Sea>, patience: u64) -> Shrinker<Sea> {
        shrink::stages(shrinker, patience)
    }
}
