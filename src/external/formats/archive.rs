//! Unpacks a package's zip into the cache.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use twincheck_store::digest;
use zip::ZipArchive;

use super::package::below;
use crate::external::cache;

const MOST_GIB: u64 = 2;
const MOST_FILES: usize = 50_000;

pub fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("zip"))
        && path.is_file()
}

fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(path)?))?)
}

/// Whether it has a file with one of these names, in any folder.
pub fn holds_any(path: &Path, names: &[&str]) -> bool {
    let is_wanted = |entry: &str| names.iter().any(|name| Path::new(entry).ends_with(name));
    open(path).is_ok_and(|zip| zip.file_names().any(is_wanted))
}

/// The folder that holds its files. All that can be refused is refused before anything is written.
pub fn unpack(path: &Path) -> Result<PathBuf> {
    let mut zip = open(path)?;
    ensure!(
        zip.len() <= MOST_FILES,
        "it has more than {MOST_FILES} files"
    );
    let (mut files, mut identity, mut bytes) = (Vec::new(), Vec::new(), 0_u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let name = entry.name();
        ensure!(
            !entry.is_symlink(),
            "{name} is a link, which is not unpacked"
        );
        bytes = bytes.saturating_add(entry.size());
        ensure!(
            bytes <= MOST_GIB << 30,
            "it unpacks to more than {MOST_GIB} GiB"
        );
        identity.push(format!("{name} {} {}", entry.size(), entry.crc32()));
        files.extend(entry.is_file().then_some((index, below(name)?)));
    }
    cache::folder(&digest(identity), |folder| {
        for (index, name) in files {
            let (mut entry, file) = (zip.by_index(index)?, folder.join(&name));
            let mut copy = || {
                fs::create_dir_all(file.parent().unwrap_or(folder))?;
                let size = entry.size();
                let copied = io::copy(
                    &mut entry.by_ref().take(size + 1),
                    &mut File::create(&file)?,
                )?;
                ensure!(
                    copied == size,
                    "its size is not the one that the zip states"
                );
                Ok(())
            };
            copy().with_context(|| format!("cannot unpack {}", name.display()))?;
        }
        Ok(())
    })
}
