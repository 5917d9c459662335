//! Named pipes, files in memory and file permissions.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::sys::stat::Mode;
use nix::unistd::mkfifo;

use super::{Keeper, wire};

/// A pair of named pipes to serve as a long-lived job's stdin and stdout.
#[derive(Debug)]
pub struct Channel {
    requests: File,
    replies: File,
}

impl Channel {
    pub fn new(requests: &Path, replies: &Path) -> io::Result<Self> {
        let create = |path| {
            mkfifo(path, Mode::S_IRUSR | Mode::S_IWUSR)?;
            // With both ends open here, nobody blocks in `open` and no write raises SIGPIPE.
            File::options().read(true).write(true).open(path)
        };
        Ok(Self {
            requests: create(requests)?,
            replies: create(replies)?,
        })
    }

    pub fn send(&self, bytes: &[u8]) -> io::Result<()> {
        (&self.requests).write_all(bytes)
    }

    /// The short message that the job writes within `timeout`, or an error if the job has ended.
    pub fn receive(&self, keeper: &Keeper, timeout: Duration) -> io::Result<Option<Vec<u8>>> {
        match wire::readable([self.replies.as_fd(), keeper.ended()], timeout)? {
            [_, true] => Err(ErrorKind::UnexpectedEof.into()),
            [false, false] => Ok(None),
            [true, false] => {
                let mut buffer = [0; 256];
                let length = (&self.replies).read(&mut buffer)?;
                Ok(Some(buffer[..length].to_vec()))
            }
        }
    }
}

/// An empty file that no disk holds, and a path by which our descendants can open it.
pub fn file_in_memory() -> Option<(File, PathBuf)> {
    cfg_select! {
        target_os = "linux" => {
            use nix::sys::memfd::{MFdFlags, memfd_create};
            use std::os::fd::AsRawFd;

            // Others may not look into the descriptors of a process that has gained privileges.
            nix::sys::prctl::get_dumpable().ok().filter(|&open| open)?;
            let file = File::from(memfd_create("twincheck", MFdFlags::MFD_CLOEXEC).ok()?);
            // In a container, /proc may know us by another number than our own.
            let own = Path::new("/proc").join(fs::read_link("/proc/self").ok()?);
            let path = own.join(format!("fd/{}", file.as_raw_fd()));
            File::options().append(true).open(&path).ok()?;
            Some((file, path))
        }
        _ => None,
    }
}

/// Gives the owner every right to `path`.
pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

/// Removes a folder, even if a program has locked parts of it.
pub fn remove_folder(folder: &Path) {
    if fs::remove_dir_all(folder).is_ok() {
        return;
    }
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        let _ = make_executable(&folder);
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        pending.extend(folders.map(|entry| entry.path()));
    }
    let _ = fs::remove_dir_all(folder);
}
