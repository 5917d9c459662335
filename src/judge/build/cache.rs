//! Finished builds, each in one file named by a hash of everything that went into it.
//!
//! An entry appears by a rename and carries a checksum, so it needs no lock, and a damaged one
//! only costs a rebuild.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use crate::judge::MIB;

const EXTENSION: &str = "build";
const CHECKSUM_BYTES: usize = 32;
const MOST_ENTRIES: usize = 32;
const LARGEST_ENTRY: u64 = 64 * MIB;

/// Relative paths, and the content of each.
type Bundle = Vec<(PathBuf, Vec<u8>)>;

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

    pub fn name(self) -> String {
        self.0
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }

    pub fn entry(self, cache: &Path) -> PathBuf {
        cache.join(self.name()).with_extension(EXTENSION)
    }
}

/// Unpacks `entry` into `folder`, and says whether there was a sound one to unpack.
pub fn restore(entry: &Path, folder: &Path) -> io::Result<bool> {
    let Some(bundle) = load(entry) else {
        return Ok(false);
    };
    for (name, content) in bundle {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)?;
    }
    let _ = File::open(entry).and_then(|file| file.set_modified(SystemTime::now()));
    Ok(true)
}

fn load(entry: &Path) -> Option<Bundle> {
    let bytes = fs::read(entry).ok()?;
    let (checksum, packed) = bytes.split_at_checked(CHECKSUM_BYTES)?;
    if Sha256::digest(packed)[..] != *checksum {
        return None;
    }
    let bundle: Bundle = postcard::from_bytes(packed).ok()?;
    let stays_inside = |name: &Path| {
        name.components()
            .all(|part| matches!(part, Component::Normal(_)))
    };
    bundle
        .iter()
        .all(|(name, _)| stays_inside(name))
        .then_some(bundle)
}

/// Packs `folder` into `entry`, unless it is very large, and drops the entries unused for longest.
pub fn store(entry: &Path, folder: &Path) -> io::Result<()> {
    let mut bundle = Bundle::new();
    let mut size = 0;
    for name in files_in(folder)? {
        let path = folder.join(&name);
        size += fs::metadata(&path)?.len();
        if size > LARGEST_ENTRY {
            return Ok(());
        }
        bundle.push((name, fs::read(path)?));
    }
    let packed = postcard::to_extend(&bundle, Vec::new()).map_err(io::Error::other)?;
    let cache = entry.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(cache)?;
    let mut file = tempfile::NamedTempFile::new_in(cache)?;
    file.write_all(&Sha256::digest(&packed))?;
    file.write_all(&packed)?;
    file.persist(entry)?;
    prune(cache);
    Ok(())
}

fn prune(cache: &Path) {
    let is_entry = |path: &PathBuf| {
        path.extension()
            .is_some_and(|extension| extension == EXTENSION)
            && path
                .file_stem()
                .is_some_and(|stem| stem.len() == 2 * CHECKSUM_BYTES)
    };
    let paths = fs::read_dir(cache)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut entries: Vec<_> = paths.filter(is_entry).collect();
    entries.sort_by_cached_key(|path| {
        fs::metadata(path)
            .and_then(|metadata| metadata.modified())
            .ok()
    });
    for path in entries.iter().rev().skip(MOST_ENTRIES) {
        let _ = fs::remove_file(path);
    }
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
