//! The objects that `--json` prints. Their fields are promised: add, but never change or remove.

use anyhow::Result;
use serde::Serialize;

use super::terminal;

/// The result of `cross`, `check` or `stress` on one problem. `M` and `D` add the command's own fields.
#[derive(Serialize)]
pub struct Summary<'a, M, D> {
    pub problem: &'a str,
    pub verdict: &'static str,
    pub seed: u64,
    pub cases: u64,
    pub seconds: f64,
    pub counterexample: Option<CounterexampleFields<D>>,
    #[serde(flatten)]
    pub more: M,
}

#[derive(Serialize)]
pub struct CounterexampleFields<D> {
    pub input: String,
    pub expected: String,
    pub actual: String,
    /// The saved case.
    pub file: Option<String>,
    pub shrinking_finished: bool,
    #[serde(flatten)]
    pub details: D,
}

pub fn print(object: &impl Serialize) -> Result<bool> {
    // JSON lets the control characters above ASCII stand raw, but a terminal would obey them.
    let escaped = |c: char| match c.is_control() {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.to_string(),
    };
    terminal::print(
        serde_json::to_string(object)?
            .chars()
            .map(escaped)
            .collect::<String>(),
    )
}
