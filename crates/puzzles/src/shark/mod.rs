//! Teenage Shark.

pub mod difficulty;
mod draw;
mod families;
mod faults;
pub mod input;
mod shrink;
pub mod sides;

use self::input::Sea;
use super::{Answer, Facts, Planting, Play, Rules, Subject};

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
        sides::play(twincheck_reference::shark::best_line(&sea.0))
    }
}

impl Planting for Shark {
    fn faults() -> Vec<Subject<Sea>> {
        faults::faults()
    }
}
