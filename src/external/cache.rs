//! Files that are made from a package, such as its generated tests. They are kept in the user's
//! cache, each under a digest of what it was made from, so nothing is written into the package.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use twincheck_judge::{cache_folder, mark_used};
use twincheck_store::digest;
use twincheck_support::write_over;
use walkdir::WalkDir;

use crate::shell::shown;

/// Its number is the version of what is in it.
const FOLDER: &str = "packages-1";
const MOST_BYTES: u64 = 8 << 30;

/// The content of each file, by its path below some folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

fn entry(key: &str) -> Result<PathBuf> {
    static ROOT: LazyLock<Result<PathBuf, String>> =
        LazyLock::new(|| cache_folder(FOLDER, MOST_BYTES));
    let entry = ROOT.as_ref().map_err(|why| anyhow!("{why}"))?.join(key);
    mark_used(&entry);
    Ok(entry)
}

/// The file for this key. If there is none yet, it gets what `make` returns.
pub fn file(key: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<PathBuf> {
    let file = entry(key)?;
    if !file.is_file() {
        write_over(&file, make()?).with_context(|| format!("cannot write {}", shown(&file)))?;
    }
    Ok(file)
}

/// The folder for this key. If there is none yet, it appears once `fill` has succeeded.
pub fn folder(key: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let folder = entry(key)?;
    if !folder.is_dir() {
        let unwritable = || format!("cannot write {}", shown(&folder));
        let draft = tempfile::tempdir_in(entry("")?).with_context(unwritable)?;
        fill(draft.path())?;
        match fs::rename(&draft, &folder) {
            // Another process was first.
            Err(_) if folder.is_dir() => {}
            renamed => renamed.with_context(unwritable)?,
        }
    }
    Ok(folder)
}

/// A folder that holds `files`, as `finish` has left it.
pub fn copy(files: Files, finish: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let parts = files.iter();
    let key = digest(parts.flat_map(|(name, bytes)| [name.as_os_str().as_encoded_bytes(), bytes]));
    folder(&key, |folder| {
        for (name, bytes) in &files {
            let file = folder.join(name);
            fs::create_dir_all(file.parent().unwrap_or(folder))?;
            fs::write(file, bytes)?;
        }
        finish(folder)
    })
}

/// The files below a folder, or a single file under its own name.
pub fn read_files(path: &Path) -> Result<Files> {
    let base = if path.is_dir() {
        Some(path)
    } else {
        path.parent()
    };
    let read = |file: PathBuf| {
        let bytes = fs::read(&file).with_context(|| format!("cannot read {}", shown(&file)))?;
        Ok((file.strip_prefix(base.unwrap_or(path))?.to_owned(), bytes))
    };
    files_below(path).map(read).collect()
}

/// In the order of their paths, without hidden ones and Python's caches.
pub fn files_below(path: &Path) -> impl Iterator<Item = PathBuf> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        entry.depth() == 0 || !name.starts_with(b".") && name != b"__pycache__"
    };
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(is_wanted).flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
}
