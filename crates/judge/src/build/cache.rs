//! The user's store of finished builds, each named by a hash of what went into it.
//!
//! An entry appears by a rename and carries a checksum, so it needs no lock, and a damaged one
//! only costs a rebuild.

use std::ffi::{OsStr, OsString};
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bstr::BString;
use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::language::MIB;
use crate::{os, text};

/// The folder that is wholly ours. Its number is the version of the formats in it.
const FOLDER: &str = "builds-1";
/// Go's own cache, which Go keeps within bounds.
pub const GO_FOLDER: &str = "go";
const CHECKSUM_BYTES: usize = 32;
const MOST_ENTRIES: usize = 2000;
const MOST_BYTES: u64 = 1024 * MIB;
const LARGEST_ENTRY: u64 = 64 * MIB;

/// The relative path and the content of each file in a folder.
pub type PackedFolder = Vec<(OsString, BString)>;

/// A hash of the inputs of a build.
#[derive(Clone)]
pub struct Key(Sha256);

impl Key {
    pub fn new() -> Self {
        Self(Sha256::new())
            .with(env!("CARGO_PKG_VERSION"))
            .with(std::env::consts::ARCH)
    }

    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    pub fn with_words(mut self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        for word in words {
            self = self.with(word.as_ref().as_encoded_bytes());
        }
        self.with([0])
    }

    /// Adds the place and the present state of a file.
    pub fn with_file(self, path: &Path) -> Self {
        self.with_words([path])
            .with(stamp(path).unwrap_or_default())
    }

    /// Adds the values that these variables have in our environment.
    pub fn with_variables(self, names: &[&str]) -> Self {
        let value = |name| std::env::var_os(name).unwrap_or_default();
        self.with_words(names.iter().map(value))
    }

    pub fn name(&self) -> String {
        let hash = self.0.clone().finalize();
        hash.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// Opens the `chosen` place, or else `TWINCHECK_CACHE`, or else the user's usual one. An error
    /// is a note for the user.
    ///
    /// What it holds gets executed, so it must have the owner of `ours`, and nobody else may write.
    pub fn open(chosen: Option<&Path>, ours: &Path) -> Result<Self, String> {
        Self::open_part(FOLDER, chosen, ours)
    }

    fn open_part(name: &str, chosen: Option<&Path>, ours: &Path) -> Result<Self, String> {
        let variable = std::env::var_os("TWINCHECK_CACHE").filter(|value| !value.is_empty());
        let usual = etcetera::choose_base_strategy().map(|base| base.cache_dir().join("twincheck"));
        let place = chosen.map(PathBuf::from).or(variable.map(PathBuf::from));
        let Some(Ok(place)) = place.or(usual.ok()).map(std::path::absolute) else {
            return Err(unusable("~", io::Error::other("there is no home folder")));
        };
        let folder = place.join(name);
        fs::create_dir_all(&place)
            .and_then(|()| os::create_private_folder(&folder, ours))
            .map_err(|cause| unusable(&place, cause))?;
        let folder = os::path_for_tools(&folder);
        Ok(Self { folder })
    }

    pub fn path(&self, key: &Key, extension: &str) -> PathBuf {
        self.folder.join(key.name()).with_extension(extension)
    }

    /// Stores `record` and a [`PackedFolder`] at `entry`, unless the files are too large. An error
    /// is a note for the user.
    pub fn store_folder(
        &self,
        entry: &Path,
        record: &impl Serialize,
        folder: &Path,
    ) -> Result<(), String> {
        if size(folder) <= LARGEST_ENTRY {
            let stored = pack(folder).and_then(|files| store(entry, &(record, files)));
            stored.map_err(|cause| unusable(&self.folder, cause))?;
        }
        self.prune(MOST_BYTES, MOST_ENTRIES);
        Ok(())
    }

    /// Drops the entries unused for longest, until the rest are within bounds.
    fn prune(&self, most_bytes: u64, most_entries: usize) {
        let listing = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut entries: Vec<_> = listing
            .filter(|entry| entry.file_name() != GO_FOLDER)
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok(), entry.path())))
            .collect();
        entries.sort();
        let mut total = 0;
        for (newer, (_, path)) in entries.iter().rev().enumerate() {
            total += size(path);
            if total > most_bytes || newer >= most_entries {
                let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
            }
        }
    }
}

/// A folder in the cache for the caller's own entries. Those unused for longest are dropped from it
/// now, until the rest take at most `most_bytes`.
pub fn cache_folder(name: &str, most_bytes: u64) -> Result<PathBuf, String> {
    let ours = tempfile::tempdir().map_err(|cause| unusable(std::env::temp_dir(), cause))?;
    let cache = Cache::open_part(name, None, ours.path())?;
    cache.prune(most_bytes, usize::MAX);
    Ok(cache.folder)
}

fn unusable(place: impl AsRef<Path>, cause: io::Error) -> String {
    let place = text::path(place);
    format!("builds are not cached in {place}: {cause}; TWINCHECK_CACHE chooses another place")
}

/// What [`store`] put at `path`, if it is sound.
pub fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let bytes = fs::read(path).ok()?;
    let (checksum, packed) = bytes.split_at_checked(CHECKSUM_BYTES)?;
    if Sha256::digest(packed)[..] != *checksum {
        return None;
    }
    mark_used(path);
    postcard::from_bytes(packed).ok()
}

pub fn store(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let packed = postcard::to_stdvec(value).map_err(io::Error::other)?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(&Sha256::digest(&packed))?;
    file.write_all(&packed)?;
    file.persist(path)?;
    Ok(())
}

/// Keeps an entry from being dropped soon.
pub fn mark_used(path: &Path) {
    let _ = os::open_to_set_times(path).and_then(|file| file.set_modified(SystemTime::now()));
}

/// Every file under `folder`, in the order of their paths.
pub fn pack(folder: &Path) -> io::Result<PackedFolder> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if let (false, Ok(name)) = (path.is_dir(), path.strip_prefix(folder)) {
            files.push((name.into(), fs::read(&path)?.into()));
        }
    }
    Ok(files)
}

/// Writes each of `files` below `folder`, which is created if need be.
pub fn unpack(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)], folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    files.iter().try_for_each(|(name, content)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)
    })
}

/// The bytes in the file or folder at `path`.
fn size(path: &Path) -> u64 {
    let entries = WalkDir::new(path).into_iter().flatten();
    let files = entries.flat_map(|entry| entry.metadata());
    files.map(|file| file.len()).sum()
}

/// Words that change whenever the file at `path` does, or `None` if it is no file.
pub fn stamp(path: &Path) -> Option<String> {
    let file = fs::metadata(path).ok().filter(Metadata::is_file)?;
    let (seconds, nanoseconds) = os::change_time(&file).unwrap_or_default();
    let (length, modified) = (file.len(), file.modified().ok());
    Some(format!("{length} {modified:?} {seconds} {nanoseconds}"))
}
