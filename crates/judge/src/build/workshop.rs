//! Runs compilers, under limits like any other job, and caches what they make.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::cache::{self, Cache, Key};
use super::complaint;
use super::dependency::Dependency;
use crate::os::{self, Invocation, Termination};
use crate::scratch::Scratch;
use crate::source::Source;
use crate::watch::{Bounds, Breach};
use crate::{Error, Limits, MIB, text};

const BOUNDS: Bounds = Bounds {
    limits: Limits {
        cpu: Duration::from_secs(120),
        memory: 2048 * MIB,
    },
    sleep: Duration::from_secs(30),
    stdout: 16 * MIB,
    disk: 1024 * MIB,
    // Every thread of a linker would reserve as much as a larger limit.
    stack: None,
};

/// How much of a tool's complaint is read.
const MESSAGE_BYTES: u64 = 256 << 10;
const LARGEST_ENTRY: u64 = 64 * MIB;

/// What a tool printed if it succeeded, and its complaint if it failed.
pub type Said = Result<String, String>;

/// What a build leaves besides its files.
#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// The files that it depends on, beyond those in its key.
    pub inputs: Vec<Dependency>,
    pub notes: Vec<String>,
    /// It may depend on more than is known, and so must not be cached.
    pub unsure: bool,
}

/// The names and lengths of the files whose bytes follow a record in the cache.
type Listing = Vec<(OsString, usize)>;

pub struct Workshop<'a> {
    home: &'a Scratch,
    pub cache: Option<Cache>,
    stop: &'a AtomicBool,
    pub notes: Vec<String>,
    /// The user's own files that the builds so far have read.
    pub headers: Vec<PathBuf>,
    /// All that went into the builds so far.
    pub fingerprint: Key,
}

impl<'a> Workshop<'a> {
    pub fn uncached(home: &'a Scratch, stop: &'a AtomicBool) -> Self {
        Self {
            home,
            cache: None,
            stop,
            notes: Vec::new(),
            headers: Vec::new(),
            fingerprint: Key::new(),
        }
    }

    /// With the chosen `cache`, or else the user's.
    pub fn new(home: &'a Scratch, cache: Option<&Path>, stop: &'a AtomicBool) -> Self {
        let mut workshop = Self::uncached(home, stop);
        let place = Cache::locate(cache).ok_or_else(|| io::Error::other("there is no home folder"));
        let shown = place.as_ref().map_or("~".into(), PathBuf::clone);
        match place.and_then(|place| Cache::open(&place, &home.work())) {
            Ok(cache) => workshop.cache = Some(cache),
            Err(cause) => workshop.do_without_cache(&shown, &cause),
        }
        workshop
    }

    fn do_without_cache(&mut self, place: &Path, cause: &io::Error) {
        self.cache = None;
        self.notes.push(format!(
            "builds are not cached in {}: {cause}; TWINCHECK_CACHE chooses another place",
            text::path(place)
        ));
    }

    /// The path of a file or folder that lasts as long as the program.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path(name)
    }

    /// Creates a folder that lasts as long as the program.
    pub fn folder(&self, name: &str) -> Result<PathBuf, Error> {
        let folder = self.path(name);
        fs::create_dir_all(&folder).map_err(Error::temporary(&folder))?;
        Ok(folder)
    }

    /// Writes a file for a compiler to read, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf, Error> {
        let path = self.home.work().join(name);
        fs::write(&path, text).map_err(Error::temporary(&path))?;
        Ok(path)
    }

    /// Runs a tool in the user's directory, which is where version managers look for their choice.
    pub fn run(&self, invocation: Invocation) -> Result<Said, Error> {
        let directory = std::env::current_dir().unwrap_or_else(|_| self.home.work());
        self.home.reset_streams(b"")?;
        // Its messages are parsed, and its locale decides how it reads the names of files.
        let invocation = invocation.env("LC_ALL", "C.UTF-8").env("LANGUAGE", "C");
        let account = self
            .home
            .execute(invocation, directory, BOUNDS, self.stop)?;
        let printed = [
            self.home.stdout(MESSAGE_BYTES)?,
            self.home.stderr_start(MESSAGE_BYTES)?,
        ]
        .concat();
        let problem = match (account.breach, account.exit.status) {
            (None, Termination::Code(0)) => {
                return Ok(Ok(String::from_utf8_lossy(&printed).into()));
            }
            (Some(Breach::Cpu | Breach::Sleep), _) => {
                "the compiler took too long, and was stopped\n"
            }
            (Some(Breach::Memory), _) => {
                "the compiler needed over 2 GiB of memory, and was stopped\n"
            }
            (Some(Breach::Output), _) => "the compiler wrote too much, and was stopped\n",
            (None, _) if printed.is_empty() => "it failed without a message",
            (None, _) => "",
        };
        Ok(Err(problem.to_owned() + &text::printable(&printed)))
    }

    /// Asks a tool about itself.
    pub fn ask(&self, invocation: Invocation) -> Result<String, Error> {
        let tool = text::path(Path::new(&invocation.program));
        self.run(invocation)?.map_err(|message| Error::BrokenTool {
            tool,
            message: text::head(&message, complaint::LINES),
        })
    }

    /// Runs a compiler on `copy`, and reports its errors as errors in the user's own file.
    pub fn compile(&self, compiler: Invocation, source: &Source, copy: &Path) -> Result<(), Error> {
        let said = self.run(compiler)?;
        said.map(drop)
            .map_err(|message| complaint::error(&message, source, copy))
    }

    /// Fills the folder called `name` from the cache, or else by calling `make` and caching that.
    pub fn cached(
        &mut self,
        key: Key,
        name: &str,
        make: impl FnOnce(&Self, &Path) -> Result<Record, Error>,
    ) -> Result<PathBuf, Error> {
        let folder = self.folder(name)?;
        let entry = self.cache.as_ref().map(|cache| cache.path(&key, "build"));
        let found = entry.as_deref().and_then(cache::load::<(Record, Listing)>);
        let is_current = |record: &Record| record.inputs.iter().all(Dependency::is_current);
        let record = match found {
            Some(((record, listing), bytes)) if is_current(&record) => {
                unpack(&listing, &bytes, &folder).map_err(Error::temporary(&folder))?;
                record
            }
            _ => {
                let start = SystemTime::now();
                let record = make(self, &folder)?;
                let edited = (record.inputs.iter()).any(|input| input.changed_since(start));
                if let (Some(cache), Some(entry)) = (self.cache.clone(), entry)
                    && !(edited || record.unsure)
                {
                    match pack(&entry, &record, &folder) {
                        Ok(()) => cache.prune(),
                        Err(cause) => self.do_without_cache(&cache.folder, &cause),
                    }
                }
                record
            }
        };
        self.fingerprint = self.fingerprint.clone().with(key.name());
        for input in record.inputs.into_iter().filter(|input| input.own) {
            if let Some(state) = input.state {
                self.fingerprint = self.fingerprint.clone().with(state);
                self.headers.push(input.path.into());
            }
        }
        self.notes.extend(record.notes);
        Ok(folder)
    }

    /// As [`cached`](Self::cached), for a `make` that writes one executable at the path it gets.
    pub fn executable(
        &mut self,
        key: Key,
        make: impl FnOnce(&Self, &Path) -> Result<Record, Error>,
    ) -> Result<Invocation, Error> {
        let folder = self.cached(key, "bin", |this, bin| make(this, &bin.join("main")))?;
        let executable = folder.join("main");
        os::make_executable(&executable).map_err(Error::temporary(&executable))?;
        Ok(Invocation::new(executable))
    }
}

fn pack(entry: &Path, record: &Record, folder: &Path) -> io::Result<()> {
    let (mut listing, mut bytes) = (Listing::new(), Vec::new());
    for name in cache::files_in(folder)? {
        let path = folder.join(&name);
        if bytes.len() as u64 + fs::metadata(&path)?.len() > LARGEST_ENTRY {
            return Ok(());
        }
        let content = fs::read(path)?;
        listing.push((name.into(), content.len()));
        bytes.extend_from_slice(&content);
    }
    cache::store(entry, &(record, listing), &bytes)
}

fn unpack(listing: &Listing, mut bytes: &[u8], folder: &Path) -> io::Result<()> {
    for (name, length) in listing {
        let path = folder.join(name);
        let content = bytes.split_off(..*length);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content.ok_or(io::ErrorKind::UnexpectedEof)?)?;
    }
    Ok(())
}
