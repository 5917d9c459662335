//! Files that appear whole or not at all, even if the power fails.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes `path` atomically, in place of any file that is there. Its folder must exist.
pub fn write_over(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    draft(path, content.as_ref())?.persist(path)?;
    Ok(())
}

/// As [`write_over`], but fails with [`io::ErrorKind::AlreadyExists`] rather than replace a file.
pub fn write_new(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    draft(path, content.as_ref())?.persist_noclobber(path)?;
    Ok(())
}

fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // `create_new` gives the usual permissions, where a temporary file would be private.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use std::{fs, io};

    use super::{write_new, write_over};

    #[test]
    fn only_write_over_replaces_and_neither_leaves_a_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_new(&path, "first").unwrap();
        let refusal = write_new(&path, "second").unwrap_err();
        assert_eq!(refusal.kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        write_over(&path, "third").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "third");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
