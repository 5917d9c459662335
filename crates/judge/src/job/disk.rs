//! How much a job has written, and whether there was room for it.

use std::{fs, io};

use bstr::ByteSlice;
use walkdir::{DirEntry, WalkDir};

use super::bounds::Bounds;
use super::scratch::Scratch;
use crate::error::{Error, Result};
use crate::os::Termination;

/// The most files that a job may make.
const MOST_FILES: usize = 4096;

/// What runtimes say of a full disk. The first letter is left out, because its case varies.
const FULL_DISK: [&str; 3] = ["o space left on device", "isk quota exceeded", "EDQUOT"];

/// What a job has written so far.
pub struct Written {
    /// Whether stdout, stderr or the job's files are over their bounds.
    pub too_much: bool,
    files: usize,
}

impl Written {
    /// Looks at the streams, and at the job's folder if it `may_make_files`.
    pub fn measure(scratch: &Scratch, bounds: &Bounds, may_make_files: bool) -> Self {
        let folder = may_make_files.then(|| WalkDir::new(scratch.work()).min_depth(1));
        let in_work = folder
            .into_iter()
            .flatten()
            .flatten()
            .map(DirEntry::into_path);
        let mirror = scratch.mirror();
        let in_mirror = mirror.iter().flat_map(|mirror| mirror.written());
        let (mut bytes, mut files) = (0_u64, 0);
        for path in in_work.chain(in_mirror).take(MOST_FILES + 1) {
            let file = fs::symlink_metadata(path)
                .ok()
                .filter(|file| !file.is_dir());
            bytes = bytes.saturating_add(file.map_or(0, |file| file.len()));
            files += 1;
        }
        let too_much = files > MOST_FILES
            || bytes.max(scratch.stderr.length()) > bounds.disk
            || scratch.stdout.length() > bounds.stdout;
        Self { too_much, files }
    }

    /// Fails if a full disk may have cut short a job that has ended with `status`.
    pub fn check_room(&self, scratch: &Scratch, status: Termination) -> Result<()> {
        if self.too_much {
            return Ok(());
        }
        let (folder, failed) = (scratch.path(""), status != Termination::Code(0));
        if failed || self.files > 0 || !scratch.stdout.in_memory {
            // Unlike a count of free blocks, writing also finds a quota.
            let probe = scratch.path("probe");
            let written = fs::write(&probe, [1; 4096]);
            let _ = fs::remove_file(&probe);
            written.map_err(Error::temporary(&folder))?;
        }
        if failed {
            // A compiler removes its half-written files, after which there is room again.
            let said = scratch.stderr.tail(4096)?;
            if FULL_DISK.iter().any(|sign| said.contains_str(sign)) {
                let cause = io::Error::other("no space is left on the disk, or in your quota");
                return Err(Error::temporary(&folder)(cause));
            }
        }
        Ok(())
    }
}
