//! Runs a function in a child process, so that a hang or a crash is a result like any other.
//!
//! All that depends on the operating system is the two items of `os`: `SUPPORT` and `run_child`.

mod heartbeat;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod os;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use heartbeat::ChildActivity;
pub(crate) use heartbeat::Heartbeat;
pub(crate) use os::SUPPORT;

use crate::divergence::{Divergence, Kind};
use crate::panics;

/// A child gets at least this long while neither side runs, since a busy machine is slow to start it.
const START_TIME: Duration = Duration::from_secs(2);
/// A longer gap between two looks at the child means that the parent was held up too.
const LONGEST_GAP: Duration = Duration::from_millis(20);
/// A crash is reported with this much of the end of standard error.
const STDERR_BYTES: u64 = 1_000;

/// How a child process ended.
pub(crate) enum Isolated<T> {
    Returned(T),
    /// It hung or crashed. The divergence has no path, and no side if neither was running.
    Died(Box<Divergence>, ChildActivity),
    Cancelled,
}

/// Runs `body` in a child process, until it ends, one call into a side takes longer than `limit`,
/// or `cancel` returns true. Panics if no process can be started.
pub(crate) fn isolate<T: Serialize + DeserializeOwned>(
    limit: Duration,
    cancel: &dyn Fn() -> bool,
    body: impl Fn(&Heartbeat) -> T,
) -> Isolated<T> {
    try_isolate(limit, cancel, body)
        .unwrap_or_else(|error| panic!("cannot run an isolated case: {error}"))
}

fn try_isolate<T: Serialize + DeserializeOwned>(
    limit: Duration,
    cancel: &dyn Fn() -> bool,
    body: impl Fn(&Heartbeat) -> T,
) -> io::Result<Isolated<T>> {
    let (result, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    // Setting the hook takes a lock, which in the child might be held by a thread that it lacks.
    panics::install_hook();
    let mut child = |heartbeat: &Heartbeat| {
        let encode = || postcard::to_allocvec(&body(heartbeat)).expect("plain data can be encoded");
        let written = match panics::catch(encode) {
            Ok(bytes) => (&result).write_all(&bytes).is_ok(),
            Err(message) => {
                let _ = (&stderr).write_all(message.as_bytes());
                false
            }
        };
        i32::from(!written)
    };

    let (mut latest, mut unchanged_for) = (ChildActivity::default(), Duration::ZERO);
    let (mut last_look, mut is_cancelled) = (Instant::now(), false);
    let mut keep_waiting = |activity: ChildActivity| {
        unchanged_for += last_look.elapsed().min(LONGEST_GAP);
        last_look = Instant::now();
        is_cancelled = cancel();
        if activity != latest {
            (latest, unchanged_for) = (activity, Duration::ZERO);
        }
        let allowed = match activity.call {
            Some(_) => limit,
            None => limit.max(START_TIME),
        };
        !is_cancelled && unchanged_for <= allowed
    };

    let Some((exit, activity)) = os::run_child(&stderr, &mut child, &mut keep_waiting)? else {
        if is_cancelled {
            return Ok(Isolated::Cancelled);
        }
        let detail = format!("did not return within {limit:?}");
        return Ok(died(Kind::Hang, detail, latest));
    };
    if let Ok(value) = postcard::from_bytes(&read_end(&result, u64::MAX)?) {
        return Ok(Isolated::Returned(value));
    }
    let detail = match String::from_utf8_lossy(&read_end(&stderr, STDERR_BYTES)?).trim() {
        "" => format!("ended the process with {exit}"),
        text if text.contains("has overflowed its stack") => "overflowed the stack".to_owned(),
        text => format!("ended the process with {exit}, after printing:\n{text}"),
    };
    Ok(died(Kind::Crash, detail, activity))
}

fn died<T>(kind: Kind, detail: String, activity: ChildActivity) -> Isolated<T> {
    let mut divergence = Divergence::new(kind, "an end", detail);
    divergence.side = activity.call.map(|(_, side)| side);
    Isolated::Died(divergence, activity)
}

/// The last `most` bytes of `file`.
fn read_end(mut file: &File, most: u64) -> io::Result<Vec<u8>> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most)))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
