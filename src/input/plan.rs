//! What a hooked generator is told, and what it reports.
//!
//! Both are files of 64-bit words in the machine's byte order, named by `TWINCHECK_PLAN` and
//! `TWINCHECK_LOG`. A plan is the nine words of [`Plan::encode`], the sites that decide sizes, and
//! the wanted values. A log is a hash of the seeds that the generator chose, the number of draws,
//! and for each draw its value, its two bounds and its site: a hash of the calls that led to it.

use twincheck_oracle::Draw;

/// How the draws of a run are chosen. The hooks number these alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// By the generator's own source of randomness.
    Plain,
    /// Each as near to zero as its bounds allow.
    Simplest,
    Small,
    /// Small sizes, with values from all of their range.
    Anywhere,
    /// Small sizes, with values near their upper bounds.
    High,
    /// Each site in a mode of its own: small, anywhere, at the bounds, repeating and so on.
    Mixed,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub style: Style,
    /// The generator's argument, and the seed of the steering.
    pub seed: u64,
    /// How far a small draw may be from its simplest value.
    pub size: u64,
    /// A bit for each site that decides a size: whether it is to be at its upper bound.
    pub tops: u64,
    /// Values for the first draws, each to be clamped to its bounds.
    pub wanted: Vec<i64>,
    /// How many draws after those follow the style. Later ones widen until they are uniform.
    pub calm: u64,
    /// The run is given up after this many draws.
    pub cap: u64,
}

impl Plan {
    pub fn plain(seed: u64) -> Self {
        Plan {
            style: Style::Plain,
            seed,
            size: 0,
            tops: 0,
            wanted: Vec::new(),
            calm: 0,
            cap: i64::MAX as u64,
        }
    }

    /// A run that is expected to need fewer than `calm` draws.
    pub fn steered(style: Style, seed: u64, size: u64, calm: u64) -> Self {
        Plan {
            style,
            size,
            calm,
            cap: calm + calm / 2 + 1000,
            ..Plan::plain(seed)
        }
    }

    pub fn replay(seed: u64, wanted: &[i128]) -> Self {
        let word = |&value: &i128| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Plan {
            style: Style::Simplest,
            wanted: wanted.iter().map(word).collect(),
            cap: 2 * wanted.len() as u64 + 1000,
            ..Plan::plain(seed)
        }
    }

    /// With `reseed`, the seeds that the generator chooses are replaced by ones that follow the plan's.
    pub fn encode(&self, reseed: bool, sizes: &[u64]) -> Vec<u8> {
        let head = [
            self.style as u64,
            self.seed,
            reseed.into(),
            self.size,
            self.tops,
            self.calm,
            self.cap,
            sizes.len() as u64,
            self.wanted.len() as u64,
        ];
        let wanted = self.wanted.iter().map(|&value| value as u64);
        let words = head.iter().chain(sizes).copied().chain(wanted);
        words.flat_map(u64::to_ne_bytes).collect()
    }
}

pub struct Log {
    pub seeds: i64,
    pub draws: Vec<Draw>,
}

impl Log {
    /// `None` if the hook wrote none, or there were too many draws to record.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let ([seeds, count], rest) = bytes.as_chunks().0.split_first_chunk()?;
        let word = |bytes: &[u8; 8]| i64::from_ne_bytes(*bytes);
        let draw = |[value, low, high, site]: &[[u8; 8]; 4]| Draw {
            value: word(value).into(),
            low: word(low).into(),
            high: word(high).into(),
            site: word(site) as u64,
        };
        let draws: Vec<Draw> = rest.as_chunks().0.iter().map(draw).collect();
        (draws.len() as i64 == word(count)).then(|| Log {
            seeds: word(seeds),
            draws,
        })
    }
}
