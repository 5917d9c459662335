//! Named pipes, files in memory and file permissions.

use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::sys::stat::Mode;
use nix::unistd::mkfifo;

use super::keeper::Keeper;
use crate::os::types::FileHandler;

/// A pair of named pipes to serve as a long-lived job's stdin and stdout.
#[derive(Debug)]
pub struct Channel {
    requests: File,
    replies: File,
}

impl Channel {
    /// Makes the pipes in `folder`, and also returns the streams for the job. Its stderr is dropped.
    pub fn new(folder: &Path) -> io::Result<(Self, [OsString; 3])> {
        let (requests, replies) = (folder.join("requests"), folder.join("replies"));
        let create = |path: &Path| {
            mkfifo(path, Mode::S_IRUSR | Mode::S_IWUSR)?;
            // With both ends open here, nobody blocks in `open` and no write raises SIGPIPE.
            File::options().read(true).write(true).open(path)
        };
        let channel = Self {
            requests: create(&requests)?,
            replies: create(&replies)?,
        };
        Ok((
            channel,
            [requests.into(), replies.into(), "/dev/null".into()],
        ))
    }

    pub fn send(&self, bytes: &[u8]) -> io::Result<()> {
        (&self.requests).write_all(bytes)
    }

    /// The short message that the job writes within `timeout`, or an error if the job has ended.
    pub fn receive(
        &self,
        keeper: &Keeper,
        timeout: Duration,
        files: FileHandler,
    ) -> io::Result<Option<Vec<u8>>> {
        match keeper.readable([self.replies.as_fd(), keeper.ended()], timeout, files)? {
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

pub fn open_to_set_times(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// `path` as it is to be given to a compiler or a runtime.
pub fn path_for_tools(path: &Path) -> PathBuf {
    path.to_owned()
}

/// Creates `folder` if need be, and fails unless only the owner of `ours` can write to it.
pub fn create_private_folder(folder: &Path, ours: &Path) -> io::Result<()> {
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)?;
    let found = fs::symlink_metadata(folder)?;
    if found.uid() != fs::metadata(ours)?.uid() || found.mode() & 0o022 != 0 {
        return Err(io::Error::other("other users can write to it"));
    }
    Ok(())
}

/// When a file last changed, in seconds and nanoseconds. Nobody can set this time, whereas
/// package managers do set the time of modification.
pub fn change_time(file: &Metadata) -> Option<(i64, i64)> {
    Some((file.ctime(), file.ctime_nsec()))
}
