//! Stands in for a generator in another process, which knows nothing of the library's `Rng`.

use twincheck_oracle::{Draw, Drawn, Rng};

pub struct Program<'a> {
    wanted: &'a [i128],
    draws: Vec<Draw>,
    rest: Rng,
}

pub type Generator = fn(&mut Program) -> Vec<i64>;

impl Program<'_> {
    /// Past the end of `wanted`, the draws come from `seed`.
    pub fn run(generator: Generator, wanted: &[i128], seed: u64) -> Drawn<Vec<i64>> {
        let (draws, rest) = (Vec::new(), Rng::new(seed, 0));
        let mut program = Program {
            wanted,
            draws,
            rest,
        };
        let value = generator(&mut program);
        Drawn {
            value,
            draws: program.draws,
        }
    }

    pub fn draw(&mut self, site: u64, low: i64, high: i64) -> i64 {
        let (low, high) = (low.into(), high.into());
        let value = match self.wanted.get(self.draws.len()) {
            Some(&wanted) => wanted.clamp(low, high),
            None => self.rest.int(low..=high),
        };
        self.draws.push(Draw {
            value,
            low,
            high,
            site,
        });
        value as i64
    }
}
