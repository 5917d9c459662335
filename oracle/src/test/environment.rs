//! The environment variables that override a test's settings.

use std::env;
use std::str::FromStr;
use std::time::Duration;

use super::builder::Test;

/// Changes the settings whose variables are set. An error names the variable that is wrong.
pub(super) fn override_settings<I>(test: &mut Test<I>) -> Result<(), String> {
    const SECONDS: &str = "a number of seconds";
    test.cases = number("TWINCHECK_ORACLE_CASES")?.or(test.cases);
    test.seed = number("TWINCHECK_ORACLE_SEED")?.unwrap_or(test.seed);
    test.jobs = number("TWINCHECK_ORACLE_JOBS")?.unwrap_or(test.jobs);
    test.time = variable("TWINCHECK_ORACLE_TIME", SECONDS, parse_seconds)?.or(test.time);
    if let Some(limit) = variable("TWINCHECK_ORACLE_ISOLATE", SECONDS, parse_seconds)? {
        test.limit = (!limit.is_zero()).then_some(limit);
    }
    Ok(())
}

pub(super) fn parse_seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok()
}

fn number<T: FromStr>(name: &str) -> Result<Option<T>, String> {
    variable(name, "a whole number", |text| text.parse().ok())
}

fn variable<T>(name: &str, wanted: &str, read: fn(&str) -> Option<T>) -> Result<Option<T>, String> {
    let text = env::var_os(name).filter(|text| !text.is_empty());
    let value = text.map(|text| {
        let value = text.to_str().and_then(read);
        value.ok_or_else(|| format!("{name} must be {wanted}, not {text:?}"))
    });
    value.transpose()
}
