//! A temporary folder with a keeper: the place where one job runs at a time.
//!
//! It has the job's three streams, and `work/`, which is the job's to write in. A program that
//! uses files runs in `mirror/` instead.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use parking_lot::{Mutex, MutexGuard};
use tempfile::TempDir;

use super::bounds::{Bounds, Breach};
use super::stream::StreamFile;
use crate::error::{Error, Result};
use crate::files::Mirror;
use crate::os::{self, Access, FileAnswer, Invocation, Job, Keeper, Reply};
use crate::source::SourceFile;
use crate::text;

/// The most files that can be collected from one run.
const COLLECTED: usize = 4;

#[derive(Debug)]
pub struct Scratch {
    // Dropped first, so that nothing still writes to the folder when it is removed.
    pub keeper: Keeper,
    pub stdin: StreamFile,
    pub stdout: StreamFile,
    pub stderr: StreamFile,
    collected: [OnceLock<StreamFile>; COLLECTED],
    mirror: OnceLock<Mutex<Mirror>>,
    reported: Mutex<Option<Breach>>,
    // Dropped last, since Windows may keep a folder in which a file is open.
    folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let parent = std::env::temp_dir();
        let folder = fs::canonicalize(&parent)
            .and_then(|parent| TempDir::with_prefix_in("twincheck-", os::path_for_tools(&parent)))
            .map_err(Error::temporary(&parent))?;
        let keeper = Keeper::new(folder.path()).map_err(Error::supervision)?;
        let stream = |name| StreamFile::new(folder.path().join(name));
        let scratch = Self {
            stdin: stream("stdin")?,
            stdout: stream("stdout")?,
            stderr: stream("stderr")?,
            collected: Default::default(),
            mirror: OnceLock::new(),
            reported: Mutex::default(),
            keeper,
            folder,
        };
        fs::create_dir(scratch.work()).map_err(Error::temporary(&scratch.work()))?;
        Ok(scratch)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn work(&self) -> PathBuf {
        self.path("work")
    }

    /// Has every job from here on find the files around `source` in a mirror.
    pub fn mirror_around(&self, source: &SourceFile) {
        (self.mirror).get_or_init(|| Mutex::new(Mirror::new(self.path("mirror"), source)));
    }

    pub fn mirror(&self) -> Option<MutexGuard<'_, Mirror>> {
        self.mirror.get().map(Mutex::lock)
    }

    /// The [`FileHandler`](crate::os::FileHandler) for the job, which whoever waits for it must pass on.
    pub fn files(&self) -> impl Fn(&Path, Access) -> FileAnswer {
        |path, access| (self.mirror()).map_or(FileAnswer::Proceed, |mut it| it.answer(path, access))
    }

    /// Ends the job now, and collects its reply.
    pub fn kill(&self) -> io::Result<Reply> {
        self.keeper.kill(&self.files())
    }

    /// Has the job's supervisor stop it, for a `breach` that another thread has found.
    pub fn report(&self, breach: Breach) {
        self.reported.lock().get_or_insert(breach);
    }

    /// The first breach that was reported since this was last asked.
    pub fn take_reported(&self) -> Option<Breach> {
        self.reported.lock().take()
    }

    /// Gives back the memory of the streams, which is otherwise held until the next job.
    pub fn release_streams(&self) -> Result<()> {
        let streams = [&self.stdin, &self.stdout, &self.stderr].into_iter();
        (streams.chain(self.collected.iter().filter_map(OnceLock::get)))
            .try_for_each(|stream| stream.truncate(0))
    }

    /// Removes what the last job left in `work/`. The folder itself stays, because a warm JVM cannot
    /// change its directory.
    pub fn empty_work(&self) -> Result<()> {
        let work = self.work();
        let remove = |entry: io::Result<fs::DirEntry>| match entry? {
            entry if entry.file_type()?.is_dir() => fs::remove_dir_all(entry.path()),
            entry => fs::remove_file(entry.path()),
        };
        let emptied = match fs::read_dir(&work) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => fs::create_dir_all(&work),
            entries => entries.and_then(|mut entries| entries.try_for_each(remove)),
        };
        emptied.map_err(Error::temporary(&work))
    }

    /// The files that stand for stdin, stdout and stderr.
    pub fn streams(&self) -> [OsString; 3] {
        [&self.stdin, &self.stdout, &self.stderr].map(|stream| stream.path.clone().into())
    }

    /// Puts `input` in stdin, and empties stdout and stderr.
    pub fn reset_streams(&self, input: &[u8]) -> Result<()> {
        self.stdin.fill(input)?;
        self.stdin.mark_unread();
        self.stdout.truncate(0)?;
        self.stderr.truncate(0)
    }

    /// A job on these streams, whose own temporary files go in `work/`.
    pub fn job(&self, invocation: Invocation, directory: PathBuf, bounds: Bounds) -> Job {
        let variables = os::CONVENTIONS.temporary_variables.iter();
        Job {
            invocation: variables.fold(invocation, |it, name| it.env(name, self.work())),
            directory: directory.into(),
            streams: self.streams(),
            ceilings: bounds.ceilings(),
            traced: false,
            intercepted: self.mirror.get().is_some() && Keeper::can_intercept(),
        }
    }

    /// Sets the content of the file called `name`, and returns its path.
    pub fn write(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.path(name);
        rewrite(&path, content).map_err(Error::temporary(&path))?;
        Ok(path)
    }

    /// The file to collect with this `number`.
    pub fn collected(&self, number: usize) -> Result<&StreamFile> {
        let too_many = || Error::supervision(io::Error::other("too many files to collect"));
        let place = self.collected.get(number).ok_or_else(too_many)?;
        if let Some(stream) = place.get() {
            return Ok(stream);
        }
        let stream = StreamFile::new(self.path(&format!("collected-{number}")))?;
        Ok(place.get_or_init(|| stream))
    }

    /// The first `length` bytes of stdout, followed by those of stderr.
    pub fn printed(&self, length: u64) -> Result<Vec<u8>> {
        let streams = [self.stdout.read(0, length)?, self.stderr.read(0, length)?];
        Ok(text::with_plain_line_ends(streams.concat()))
    }
}

/// Sets a file's content. Emptying it first would make ext4 flush it.
fn rewrite(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)
}
