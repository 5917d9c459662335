//! The cases under `snapshots/cases`.

use std::path::Path;

use twincheck::cross::kept;
use twincheck_oracle::Saved;

/// An engine's case must now agree; a planted fault's must still diverge. Returns how many ran.
pub fn replay_kept(wanted: impl Fn(&str) -> bool) -> usize {
    let replay = |file: &Path| -> anyhow::Result<bool> {
        let saved = kept::read(file)?;
        if !wanted(kept::problem(&saved)?.facts().name) {
            return Ok(false);
        }
        match (kept::replay(&saved)?, saved.label("fault")) {
            (Some(report), None) => anyhow::bail!("this kept case fails\n{report}"),
            (None, Some(fault)) => {
                anyhow::bail!("this kept case no longer shows the fault {fault}")
            }
            _ => Ok(true),
        }
    };
    let files = Saved::files_in(Path::new(kept::FOLDER)).unwrap();
    files
        .iter()
        .filter(|file| replay(file).unwrap_or_else(|error| panic!("{}: {error:#}", file.display())))
        .count()
}

/// Those named `format-1-*` are also the promise that files of that version open for good.
#[test]
fn every_kept_case_does_what_it_did() {
    assert!(replay_kept(|_| true) >= 4);
}
