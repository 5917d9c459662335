//! Turns a fuzzer's crash into a shrunk, saved case:
//! `cargo run --example triage fuzz/artifacts/TARGET/crash-…`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::{env, fs, panic};

use anyhow::{Context, Result};
use twincheck_oracle::{Budget, Shrinker};
use twincheck_puzzles::cross::SHRINKING_TRIES;
use twincheck_puzzles::fuzzing::{self, Watcher};
use twincheck_shrink::cuts;
use twincheck_support::write_over;

#[derive(Clone)]
struct Bytes(Vec<u8>);

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}

/// A reader's crash has no case to save, so its shortest bytes join the target's seeds.
fn keep_bytes(target: fuzzing::FuzzTarget, bytes: Vec<u8>, seed: &Path) -> Result<String> {
    let shorter = |bytes: &Bytes| {
        let bytes = bytes.0.clone();
        cuts(bytes.len()).map(move |cut| Bytes([&bytes[..cut.start], &bytes[cut.end..]].concat()))
    };
    panic::set_hook(Box::new(|_| {}));
    let panics = |bytes: &Bytes| panic::catch_unwind(|| target(&bytes.0, Watcher::Oracle)).is_err();
    let shrinker = Shrinker::new(|bytes: &Bytes| [bytes.0.len()]).pass(shorter);
    let smallest = shrinker.minimize(Bytes(bytes), &mut Budget::new(SHRINKING_TRIES), panics);
    write_over(seed, &smallest.0).with_context(|| format!("cannot write {}", seed.display()))?;
    Ok(format!(
        "It panics on \"{smallest}\".\nSaved as {}, which every `cargo test` now replays.",
        seed.display()
    ))
}

fn main() -> Result<()> {
    let usage = "give one file in a folder named after its fuzz target";
    let artifact: PathBuf = env::args_os().nth(1).context(usage)?.into();
    let bytes = fs::read(&artifact).with_context(|| artifact.display().to_string())?;
    let name = artifact
        .parent()
        .and_then(Path::file_name)
        .and_then(|name| name.to_str())
        .context(usage)?;
    let target = fuzzing::target(name).context(usage)?;
    env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    let report = match panic::catch_unwind(|| target(&bytes, Watcher::Oracle)) {
        Ok(found) => found.map(|found| found.keep()),
        Err(_) => {
            let seed = Path::new("fuzz/seeds")
                .join(name)
                .join(artifact.file_name().context(usage)?);
            Some(keep_bytes(target, bytes, &seed)?)
        }
    };
    println!(
        "{}",
        report
            .as_deref()
            .unwrap_or("This artifact no longer fails.")
    );
    Ok(())
}
