//! A long run's progress bar, and the Ctrl-C that ends it.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use twincheck_text::counted;

use super::Status;

/// Ends the work in hand. Ctrl-C sets it, and under `--watch` so does a save.
pub static STOP: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

const BAR_STEPS: u64 = 1_000;

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Makes Ctrl-C, or a request to terminate, end a run in good order. Another, over a second later,
/// ends it at once.
pub fn catch_interrupts() -> Result<()> {
    let mut first: Option<Instant> = None;
    let handler = move || {
        INTERRUPTED.store(true, SeqCst);
        STOP.store(true, SeqCst);
        if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_secs(1) {
            std::process::exit(Status::Interrupted as i32);
        }
    };
    twincheck_judge::on_interrupt(handler).context("cannot catch Ctrl-C")
}

/// Drawn on stderr if that is a terminal, and cleared when dropped.
pub struct ProgressLine {
    bar: ProgressBar,
    began: Instant,
    cases: u64,
    time: Duration,
}

impl ProgressLine {
    /// For a run that ends after `cases` or after `time`, whichever comes first.
    pub fn new(title: &str, cases: u64, time: Duration) -> Self {
        ProgressLine::drawn_as("{prefix} {bar:30} {elapsed} {msg}", title, cases, time)
    }

    /// For work of an unknown length, whose stages are announced.
    pub fn of_stages(title: &str) -> Self {
        ProgressLine::drawn_as(
            "{prefix} {spinner} {elapsed} {wide_msg}",
            title,
            u64::MAX,
            Duration::MAX,
        )
    }

    fn drawn_as(template: &str, title: &str, cases: u64, time: Duration) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(BAR_STEPS)
            .with_style(style)
            .with_prefix(title.to_owned())
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        ProgressLine {
            bar,
            began: Instant::now(),
            cases,
            time,
        }
    }

    pub fn update(&self, done: u64) {
        if !self.bar.is_hidden() {
            let share = (done as f64 / self.cases as f64)
                .max(self.began.elapsed().div_duration_f64(self.time));
            self.bar
                .set_position((share.min(1.0) * BAR_STEPS as f64) as u64);
            self.bar.set_message(counted(done, "case"));
        }
    }

    pub fn announce(&self, stage: impl Into<Cow<'static, str>>) {
        self.bar.set_message(stage);
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// Prints a note without tearing the bar.
    pub fn note(&self, text: String) {
        self.bar.suspend(|| super::terminal::note(text));
    }
}
