//! A file that a job reads or writes and that we keep open: one of its streams, or one to collect.

use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::UNIX_EPOCH;

use crate::error::{Error, Result};
use crate::os;

/// Where the system allows it, the file is in memory: no disk can be slow or full under a program.
#[derive(Debug)]
pub struct StreamFile {
    file: File,
    /// The path by which other processes open it.
    pub path: PathBuf,
    pub in_memory: bool,
}

impl StreamFile {
    /// An empty stream, which is at `on_disk` if it cannot be in memory.
    pub fn new(on_disk: PathBuf) -> Result<Self> {
        let (in_memory, (file, path)) = match os::file_in_memory() {
            Some(opened) => (true, opened),
            None => {
                let file = File::create_new(&on_disk).map_err(Error::temporary(&on_disk))?;
                (false, (file, on_disk))
            }
        };
        Ok(Self {
            file,
            path,
            in_memory,
        })
    }

    pub fn length(&self) -> u64 {
        self.file.metadata().map_or(0, |metadata| metadata.len())
    }

    pub fn fill(&self, content: &[u8]) -> Result<()> {
        if !content.is_empty() {
            self.attempt(|mut file| file.rewind().and_then(|()| file.write_all(content)))?;
        }
        self.truncate(content.len() as u64)
    }

    pub fn truncate(&self, length: u64) -> Result<()> {
        self.attempt(|file| file.set_len(length))
    }

    /// At most `length` bytes, from `start` on.
    pub fn read(&self, start: u64, length: u64) -> Result<Vec<u8>> {
        let length = length.min(self.length().saturating_sub(start));
        let mut bytes = vec![0; length as usize];
        if length > 0 {
            self.attempt(|mut file| {
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut bytes)
            })?;
        }
        Ok(bytes)
    }

    /// At most the last `length` bytes.
    pub fn tail(&self, length: u64) -> Result<Vec<u8>> {
        self.read(self.length().saturating_sub(length), length)
    }

    /// Sets the time of last access to zero, which any later read or mapping undoes, by whatever
    /// descriptor or name.
    pub fn mark_unread(&self) {
        let _ = (self.file).set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
    }

    /// Whether anyone has read it since [`Self::mark_unread`], if the system keeps track.
    pub fn was_read(&self) -> Option<bool> {
        static KEEPS_TRACK: OnceLock<bool> = OnceLock::new();
        let is_read = || Some(self.file.metadata().ok()?.accessed().ok()? != UNIX_EPOCH);
        let answer = is_read().filter(|_| self.length() > 0)?;
        let keeps_track = KEEPS_TRACK.get_or_init(|| {
            self.mark_unread();
            is_read() == Some(false) && self.read(0, 1).is_ok() && is_read() == Some(true)
        });
        keeps_track.then_some(answer)
    }

    fn attempt(&self, action: impl FnOnce(&File) -> io::Result<()>) -> Result<()> {
        action(&self.file).map_err(Error::temporary(&self.path))
    }
}
