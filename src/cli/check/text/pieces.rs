//! The small pieces that the reports of a pass and of a failure share.

use std::time::Duration;

use twincheck_judge::Flaw;
use twincheck_text::layout::{MARKED, STRONG, paint};

use crate::check::excerpt::Excerpt;

pub fn seconds(time: Duration) -> String {
    if time < Duration::from_secs(1) {
        format!("{} ms", time.as_millis())
    } else {
        format!("{:.2} s", time.as_secs_f64())
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1 << 20))
}

/// A labelled text, on the label's line if it has only one.
pub fn block(label: &str, bytes: &[u8], most: usize) -> String {
    let label = paint(STRONG, format!("{label}:"));
    match Excerpt::of(bytes, most).lines.as_slice() {
        [] => format!("{label} (nothing)"),
        [line] => format!("{label} {line}"),
        lines => format!("{label}\n  {}", lines.join("\n  ")),
    }
}

/// What is wrong in the user's own code, with the line quoted.
pub fn flaw(label: &str, flaw: &Flaw) -> String {
    let quoted = flaw.place.as_ref().map_or(String::new(), |place| {
        let code = Excerpt::of(place.code.trim().as_bytes(), 1).lines.concat();
        format!("\n{:>5} | {code}", place.line)
    });
    format!("{} {flaw}{quoted}", paint(MARKED, format!("{label}:")))
}
