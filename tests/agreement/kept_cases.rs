//! The cases under `snapshots/cases`, and those that pin the format of a saved case.

use std::path::{Path, PathBuf};

use twincheck_puzzles::SubjectKind;
use twincheck_puzzles::cross::kept::{self, Rechecked, how_to_recheck};
use twincheck_store::{KEPT, Stored, files_under};
use twincheck_text::layout::plain;

use crate::soundness::{fail, test_engines};

test_engines!(cases_of_every_released_kind_do_what_they_did);

pub fn replay_kept() {
    replay_folder(KEPT);
}

/// An engine's case must now agree; a planted fault's must still diverge. Returns how many ran.
fn replay_folder(folder: &str) -> usize {
    let replay = |file: &PathBuf| -> anyhow::Result<bool> {
        // Format 2 is for the user's own problems, which have no engines.
        let Stored::Text(saved) = Stored::read(file)? else {
            return Ok(false);
        };
        let Rechecked {
            kind,
            subject,
            difference,
            ..
        } = kept::recheck(&saved)?;
        let problem = kept::problem(&saved)?.facts().name;
        match (kind, difference) {
            (SubjectKind::Real, Some(difference)) => fail(problem, || {
                let (report, recheck) =
                    (plain(&difference.report.to_string()), how_to_recheck(file));
                format!(
                    "{problem}: the kept case {} fails\n{report}\n\n{recheck}",
                    file.display()
                )
            }),
            (SubjectKind::Real, None) | (_, Some(_)) => Ok(true),
            (_, None) => anyhow::bail!("this kept case no longer shows the fault {subject}"),
        }
    };
    let files = files_under(Path::new(folder)).unwrap();
    files
        .iter()
        .filter(|file| replay(file).unwrap_or_else(|error| panic!("{}: {error:#}", file.display())))
        .count()
}

/// The promise that files of each version, and the engines that they name, open for good.
fn cases_of_every_released_kind_do_what_they_did() {
    assert_eq!(replay_folder("tests/agreement/formats"), 7);
}
