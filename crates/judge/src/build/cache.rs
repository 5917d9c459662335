//! The user's store of finished builds, each named by a hash of what went into it.
//!
//! An entry appears by a rename and carries a checksum, so it needs no lock, and a damaged one
//! only costs a rebuild.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::MIB;

/// The folder that is wholly ours. Its number is the version of the formats in it.
const FOLDER: &str = "builds-1";
/// Go's own cache, which Go keeps within bounds.
pub const GO_FOLDER: &str = "go";
const CHECKSUM_BYTES: usize = 32;
const MOST_ENTRIES: usize = 2000;
const MOST_BYTES: u64 = 1024 * MIB;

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

    pub fn with_words(self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        let add = |key: Self, word: &OsStr| key.with(word.as_encoded_bytes());
        let key = (words.into_iter()).fold(self, |key, word| add(key, word.as_ref()));
        key.with([0])
    }

    /// Adds the values that these variables have in our environment.
    pub fn with_variables(self, names: &[&str]) -> Self {
        self.with_words(
            names
                .iter()
                .map(|name| std::env::var_os(name).unwrap_or_default()),
        )
    }

    pub fn name(&self) -> String {
        let hash = self.0.clone().finalize();
        hash.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

#[derive(Clone)]
pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// The `chosen` place, or else `TWINCHECK_CACHE`, or else the user's usual one.
    pub fn locate(chosen: Option<&Path>) -> Option<PathBuf> {
        let variable = || std::env::var_os("TWINCHECK_CACHE").filter(|value| !value.is_empty());
        let usual = || {
            Some(
                etcetera::choose_base_strategy()
                    .ok()?
                    .cache_dir()
                    .join("twincheck"),
            )
        };
        let place = chosen
            .map(Path::to_owned)
            .or_else(|| variable().map(Into::into));
        std::path::absolute(place.or_else(usual)?).ok()
    }

    /// What it holds gets executed, so it must have the owner of `ours`, and nobody else may write.
    pub fn open(place: &Path, ours: &Path) -> io::Result<Self> {
        let folder = place.join(FOLDER);
        fs::create_dir_all(place)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{DirBuilderExt, MetadataExt};
            (fs::DirBuilder::new().recursive(true).mode(0o700)).create(&folder)?;
            let found = fs::symlink_metadata(&folder)?;
            if found.uid() != fs::metadata(ours)?.uid() || found.mode() & 0o022 != 0 {
                return Err(io::Error::other("other users can write to it"));
            }
        }
        #[cfg(not(unix))]
        let _ = ours;
        Ok(Self { folder })
    }

    pub fn path(&self, key: &Key, extension: &str) -> PathBuf {
        self.folder.join(key.name()).with_extension(extension)
    }

    /// Drops the entries unused for longest, until the rest are within bounds.
    pub fn prune(&self) {
        let listing = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut entries: Vec<(PathBuf, Metadata)> = listing
            .filter(|entry| entry.file_name() != GO_FOLDER)
            .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)))
            .collect();
        entries.sort_by_key(|(_, metadata)| metadata.modified().ok());
        let mut total = 0;
        for (newer, (path, metadata)) in entries.iter().rev().enumerate() {
            let inside = metadata
                .is_dir()
                .then(|| files_in(path).unwrap_or_default());
            let size = |name| fs::metadata(path.join(name)).map_or(0, |file| file.len());
            total += metadata.len() + inside.iter().flatten().map(size).sum::<u64>();
            if total > MOST_BYTES || newer >= MOST_ENTRIES {
                let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
            }
        }
    }
}

/// What [`store`] put at `path` and the bytes that go with it, if they are sound.
pub fn load<T: DeserializeOwned>(path: &Path) -> Option<(T, Vec<u8>)> {
    let bytes = fs::read(path).ok()?;
    let (checksum, packed) = bytes.split_at_checked(CHECKSUM_BYTES)?;
    if Sha256::digest(packed)[..] != *checksum {
        return None;
    }
    let (value, payload) = postcard::take_from_bytes(packed).ok()?;
    mark_used(path);
    Some((value, payload.to_vec()))
}

pub fn store(path: &Path, value: &impl Serialize, payload: &[u8]) -> io::Result<()> {
    let mut packed = postcard::to_stdvec(value).map_err(io::Error::other)?;
    packed.extend_from_slice(payload);
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(&Sha256::digest(&packed))?;
    file.write_all(&packed)?;
    file.persist(path)?;
    Ok(())
}

pub fn mark_used(path: &Path) {
    let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
}

/// Every file under `folder`, relative to it, in order.
pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut pending = vec![PathBuf::new()];
    while let Some(parent) = pending.pop() {
        for entry in fs::read_dir(folder.join(&parent))? {
            let entry = entry?;
            let list = if entry.file_type()?.is_dir() {
                &mut pending
            } else {
                &mut files
            };
            list.push(parent.join(entry.file_name()));
        }
    }
    files.sort();
    Ok(files)
}
