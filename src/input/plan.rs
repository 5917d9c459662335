//! What a hooked generator is told before a run, and what it reports afterwards.
//!
//! Both are files of 64-bit words in the machine's byte order, named by `TWINCHECK_PLAN` and
//! `TWINCHECK_LOG`. [`DrawPlan::encode`] writes the one, and [`DrawLog::decode`] reads the other.

use twincheck_oracle::Draw;

/// A fraction between 0 and 1 is drawn as a whole number below this.
pub const FRACTION_STEPS: i128 = 1 << 24;

/// How a draw is chosen. Its *simplest* value is the one nearest to zero that its bounds allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawMode {
    /// By the generator's own source of randomness.
    Plain,
    /// As `Plain`, but the call sites that decide sizes are steered. If the plan has `wanted` values,
    /// they are one for each of those sites.
    Natural,
    /// The simplest value. Sizes are exactly the plan's `size` above theirs.
    Simplest,
    /// The upper bound. Sizes are as for `Simplest`.
    Highest,
    /// In a mode that each call site picks once for the run, by the weights in [`MODES`].
    Mixed,
    /// Within the plan's `size` of the simplest value.
    Small,
    /// Within 1, 2 or 3 of the simplest value, since strings match only over a small alphabet.
    Tiny,
    /// Within four times `size` of the simplest value.
    Medium,
    /// At either bound, or now and then within 2 of it.
    Bounds,
    /// At a bound one time in four, and otherwise uniform.
    SomeBounds,
    /// Within 2 of one bound, which is the same for the whole run and mostly the upper one.
    OneBound,
    /// In the top quarter of the range, and often at the very top.
    High,
    /// An earlier value three times in four, and otherwise uniform.
    Repeats,
    /// An earlier value one time in four, and otherwise uniform.
    SomeRepeats,
    /// Within 1 of an earlier value.
    Neighbours,
    /// With every number of digits as likely as any other.
    AnyWidth,
    /// Within `size` of the middle, where zero lies if the generator subtracts half the range.
    Middle,
    /// In a mode that is picked anew for each draw.
    Varied,
    /// With every value as likely as any other.
    Uniform,
}

/// Each mode, its name in the hooks, and its weight when `Mixed` or `Varied` picks one.
pub const MODES: [(DrawMode, &str, usize); 19] = [
    (DrawMode::Plain, "PLAIN", 0),
    (DrawMode::Natural, "NATURAL", 0),
    (DrawMode::Simplest, "SIMPLEST", 0),
    (DrawMode::Highest, "HIGHEST", 0),
    (DrawMode::Mixed, "MIXED", 0),
    (DrawMode::Small, "SMALL", 1),
    (DrawMode::Tiny, "TINY", 1),
    (DrawMode::Medium, "MEDIUM", 1),
    (DrawMode::Bounds, "BOUNDS", 1),
    (DrawMode::SomeBounds, "SOME_BOUNDS", 1),
    (DrawMode::OneBound, "ONE_BOUND", 1),
    (DrawMode::High, "HIGH", 1),
    (DrawMode::Repeats, "REPEATS", 1),
    (DrawMode::SomeRepeats, "SOME_REPEATS", 1),
    (DrawMode::Neighbours, "NEIGHBOURS", 1),
    (DrawMode::AnyWidth, "ANY_WIDTH", 1),
    (DrawMode::Middle, "MIDDLE", 1),
    (DrawMode::Varied, "VARIED", 2),
    (DrawMode::Uniform, "UNIFORM", 2),
];

/// All that decides the draws of one run of a generator.
#[derive(Clone, Debug)]
pub struct DrawPlan {
    /// It does not apply to the call sites that decide sizes, which follow `size` and `maxed`.
    pub mode: DrawMode,
    /// The generator's argument, and the seed of the steering.
    pub seed: u64,
    /// How far a size or a small value may be from its simplest value.
    pub size: u64,
    /// A bit for each call site that decides a size, set if it is to be at its upper bound.
    pub maxed: u64,
    /// Values for the first draws, each to be clamped to its bounds.
    pub wanted: Vec<i64>,
    /// How many draws after those follow the mode. Later ones widen until they are uniform.
    pub steered: u64,
    /// The run is given up after this many draws.
    pub cap: u64,
}

impl DrawPlan {
    pub fn plain(seed: u64) -> Self {
        DrawPlan {
            cap: i64::MAX as u64,
            ..DrawPlan::steered(DrawMode::Plain, seed, 0, 0)
        }
    }

    /// A run that is expected to need fewer than `draws` draws.
    pub fn steered(mode: DrawMode, seed: u64, size: u64, draws: u64) -> Self {
        DrawPlan {
            mode,
            seed,
            size,
            maxed: 0,
            wanted: Vec::new(),
            steered: draws,
            cap: draws + draws / 2 + 1000,
        }
    }

    /// A run that draws the `wanted` values first.
    pub fn replay(seed: u64, wanted: &[i128]) -> Self {
        let word = |&value: &i128| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        DrawPlan {
            wanted: wanted.iter().map(word).collect(),
            cap: 2 * wanted.len() as u64 + 1000,
            ..DrawPlan::steered(DrawMode::Simplest, seed, 0, 0)
        }
    }

    pub fn is_plain(&self) -> bool {
        self.mode == DrawMode::Plain
    }

    /// With `reseed`, the seeds that the generator chooses are replaced by ones that follow the
    /// plan's. `sizes` are the call sites that decide sizes, and `rejected` those in loops that
    /// reject steered draws.
    pub fn encode(&self, reseed: bool, sizes: &[u64], rejected: &[u64]) -> Vec<u8> {
        let head = [
            self.mode as u64,
            self.seed,
            reseed.into(),
            self.size,
            self.maxed,
            self.steered,
            self.cap,
            sizes.len() as u64,
            rejected.len() as u64,
            self.wanted.len() as u64,
        ];
        let wanted = self.wanted.iter().map(|&value| value as u64);
        let words = head
            .iter()
            .chain(sizes)
            .chain(rejected)
            .copied()
            .chain(wanted);
        words.flat_map(u64::to_ne_bytes).collect()
    }
}

pub struct DrawLog {
    /// A hash of the seeds that the generator chose.
    pub seeds: i64,
    /// Whether the hooks stood in for the clock or for the system's randomness.
    pub gave_entropy: bool,
    pub draws: Vec<Draw>,
}

impl DrawLog {
    /// `None` if the hook wrote none, or there were too many draws to record.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let ([seeds, entropy, count], rest) = bytes.as_chunks().0.split_first_chunk()?;
        let word = |bytes: &[u8; 8]| i64::from_ne_bytes(*bytes);
        let draw = |[value, low, high, site]: &[[u8; 8]; 4]| Draw {
            value: word(value).into(),
            low: word(low).into(),
            high: word(high).into(),
            site: word(site) as u64,
        };
        let draws: Vec<Draw> = rest.as_chunks().0.iter().map(draw).collect();
        (draws.len() as i64 == word(count)).then_some(DrawLog {
            seeds: word(seeds),
            gave_entropy: word(entropy) != 0,
            draws,
        })
    }
}
