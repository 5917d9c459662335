//! The numbers that steer a test, and the environment variables that override them.

use std::env;
use std::time::Duration;

use crate::isolation::Limit;

const USUAL_CASES: u64 = 10_000;
const USUAL_TRIES: u64 = 100_000;
const SECONDS: &str = "a number of seconds";

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub cases: Option<u64>,
    pub seed: u64,
    pub steps: usize,
    pub depth: u32,
    pub answers_every: u64,
    pub jobs: usize,
    pub time: Option<Duration>,
    pub shrinking: Option<(u64, Duration)>,
    pub shard: u64,
    pub shards: u64,
    pub limit: Option<Limit>,
}

impl Settings {
    pub(super) fn new(limit: Option<Limit>) -> Self {
        Settings {
            cases: None,
            seed: 0,
            steps: 32,
            depth: 2,
            answers_every: 8,
            jobs: 0,
            time: None,
            shrinking: None,
            shard: 0,
            shards: 1,
            limit,
        }
    }

    pub(super) fn overridden(mut self) -> Result<Self, String> {
        self.cases = whole("TWINCHECK_ORACLE_CASES")?.or(self.cases);
        self.seed = whole("TWINCHECK_ORACLE_SEED")?.unwrap_or(self.seed);
        self.jobs = whole("TWINCHECK_ORACLE_JOBS")?.unwrap_or(self.jobs);
        self.time = variable("TWINCHECK_ORACLE_TIME", SECONDS, duration_of)?.or(self.time);
        self.limit = variable("TWINCHECK_ORACLE_ISOLATE", SECONDS, limit_of)?.unwrap_or(self.limit);
        Ok(self)
    }

    pub(super) fn cases(&self) -> u64 {
        self.cases
            .unwrap_or(self.time.map_or(USUAL_CASES, |_| u64::MAX))
    }

    pub(super) fn shrinking(&self) -> (u64, Duration) {
        self.shrinking
            .unwrap_or((USUAL_TRIES, self.time.unwrap_or(Duration::MAX)))
    }

    /// How many of the indexes below `end` are in this shard.
    pub(super) fn turns(&self, end: u64) -> u64 {
        end.saturating_sub(self.shard).div_ceil(self.shards)
    }

    pub(super) fn index(&self, turn: u64) -> u64 {
        turn * self.shards + self.shard
    }
}

fn whole<T: std::str::FromStr>(name: &str) -> Result<Option<T>, String> {
    variable(name, "a whole number", |text| text.parse().ok())
}

fn duration_of(seconds: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds.parse().ok()?).ok()
}

/// No limit for 0.
pub(super) fn limit_of(seconds: &str) -> Option<Option<Limit>> {
    duration_of(seconds).map(|limit| (!limit.is_zero()).then(|| Limit::new(limit)))
}

fn variable<T>(name: &str, wanted: &str, read: fn(&str) -> Option<T>) -> Result<Option<T>, String> {
    let text = env::var_os(name).filter(|text| !text.is_empty());
    let value = text.map(|text| {
        let value = text.to_str().and_then(read);
        value.ok_or_else(|| format!("{name} must be {wanted}, not {text:?}"))
    });
    value.transpose()
}
