//! How much a job has written, and whether there was room for it.

use std::path::PathBuf;
use std::{fs, io};

use super::os::Termination;
use super::scratch::Scratch;
use super::watch::Bounds;
use super::{Error, text, trouble};

/// The most files that a job may make.
const FILE_COUNT_LIMIT: usize = 4096;

impl Scratch {
    /// Whether a job that has ended wrote too much. Fails if a full disk may have cut it short.
    pub fn audit(
        &self,
        bounds: &Bounds,
        status: Termination,
        may_make_files: bool,
    ) -> Result<bool, Error> {
        let (overflowed, made_files) = self.survey(bounds, may_make_files);
        let failed = status != Termination::Code(0);
        if !overflowed && (failed || made_files || !self.stdout.in_memory) {
            // Unlike a count of free blocks, writing also finds a quota.
            let probe = self.path("probe");
            let written = fs::write(&probe, [1; 4096]);
            let _ = fs::remove_file(&probe);
            written.map_err(trouble::with_file(&self.path("")))?;
        }
        if failed {
            // A compiler removes its half-written files, after which there is room again.
            let said = self.stderr_end(4096)?;
            let mut signs = trouble::FULL_DISK.iter();
            if !overflowed && signs.any(|sign| text::find(&said, sign.as_bytes()).is_some()) {
                let cause = io::Error::other("no space is left on the disk, or in your quota");
                return Err(Error::temporary(&self.path(""))(cause));
            }
        }
        Ok(overflowed)
    }

    /// Whether stdout is over its bound, or stderr or the job's files are over theirs.
    pub fn wrote_too_much(&self, bounds: &Bounds) -> bool {
        self.survey(bounds, true).0
    }

    /// Whether the job has written too much, and whether its folder holds anything.
    fn survey(&self, bounds: &Bounds, may_make_files: bool) -> (bool, bool) {
        let files = if may_make_files {
            count_files(self.work(), bounds.disk)
        } else {
            Some(0)
        };
        let flooded = self.stdout.length() > bounds.stdout || self.stderr.length() > bounds.disk;
        (flooded || files.is_none(), files != Some(0))
    }
}

/// How many entries are below `folder`, or `None` if they are too many or hold over `limit` bytes.
fn count_files(folder: PathBuf, limit: u64) -> Option<usize> {
    let (mut bytes, mut count) = (0_u64, 0);
    let mut pending = vec![folder];
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            match entry.metadata() {
                Ok(metadata) if metadata.is_dir() => pending.push(entry.path()),
                Ok(metadata) => bytes = bytes.saturating_add(metadata.len()),
                Err(_) => {}
            }
            count += 1;
            if bytes > limit || count > FILE_COUNT_LIMIT {
                return None;
            }
        }
    }
    Some(count)
}
