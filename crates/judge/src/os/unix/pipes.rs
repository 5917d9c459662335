//! A job's stdin and stdout as named pipes, whose other ends we read and write without blocking.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

use nix::errno::Errno;
use nix::libc::O_NONBLOCK;
use nix::poll::{PollFd, PollFlags};
use nix::sys::stat::Mode;
use nix::unistd::mkfifo;

use super::{waits, wire};
use crate::os::types::{Process, Waits};

/// Our ends of a job's stdin and stdout. No write on either side ever raises SIGPIPE.
#[derive(Debug)]
pub struct Pipes {
    /// It is open for reading too, which lets us see whether the job has taken everything.
    input: Option<File>,
    output: File,
}

/// The job's ends of its [`Pipes`]. Dropping this once the job has ended wakes [`Pipes::wait`].
#[derive(Debug)]
pub struct JobEnds {
    /// The paths of its stdin and stdout.
    pub paths: [OsString; 2],
    _output: File,
}

impl Pipes {
    /// Makes empty pipes in `folder`.
    pub fn new(folder: &Path) -> io::Result<(Self, JobEnds)> {
        let paths = [folder.join("input-pipe"), folder.join("output-pipe")];
        for path in &paths {
            // An old pipe keeps its unread bytes while any process that we are starting has it open.
            let _ = fs::remove_file(path);
            mkfifo(path, Mode::S_IRUSR | Mode::S_IWUSR)?;
        }
        let open = |path, read, write| {
            (File::options().read(read).write(write))
                .custom_flags(O_NONBLOCK)
                .open(path)
        };
        let pipes = Self {
            input: Some(open(&paths[0], true, true)?),
            output: open(&paths[1], true, false)?,
        };
        let _output = open(&paths[1], false, true)?;
        let paths = paths.map(Into::into);
        Ok((pipes, JobEnds { paths, _output }))
    }

    /// Takes what the job has written, and returns its length, which is 0 if there is nothing now.
    pub fn receive(&self, buffer: &mut [u8]) -> io::Result<usize> {
        or_nothing((&self.output).read(buffer))
    }

    /// Gives the job as much of `bytes` as there is room for, and returns how much that was.
    pub fn send(&self, bytes: &[u8]) -> io::Result<usize> {
        (self.input.as_ref()).map_or(Ok(0), |mut input| or_nothing(input.write(bytes)))
    }

    /// Whether the job has read all that was sent.
    pub fn is_drained(&self) -> bool {
        let is_empty = |input: &File| wire::readable([input.as_fd()], Duration::ZERO);
        (self.input.as_ref()).is_none_or(|input| matches!(is_empty(input), Ok([false])))
    }

    /// Lets the job meet the end of its input.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// What the sleeping threads of the job's `processes` are waiting for.
    pub fn waits(&self, processes: &[Process]) -> Waits {
        let input = self.input.as_ref().and_then(|input| input.metadata().ok());
        waits::of(processes, input.as_ref())
    }

    /// Waits until one of `speakers` may have more to receive, or one of `listeners` has room.
    pub fn wait<'a>(
        speakers: impl Iterator<Item = &'a Self>,
        listeners: impl Iterator<Item = &'a Self>,
        timeout: Duration,
    ) -> io::Result<()> {
        let outputs = speakers.map(|it| PollFd::new(it.output.as_fd(), PollFlags::POLLIN));
        let inputs = (listeners.flat_map(|it| &it.input))
            .map(|input| PollFd::new(input.as_fd(), PollFlags::POLLOUT));
        match poll(&mut Vec::from_iter(outputs.chain(inputs)), timeout) {
            Ok(_) | Err(Errno::EINTR) => Ok(()),
            Err(errno) => Err(errno.into()),
        }
    }
}

/// Polls with as fine a timeout as the system takes.
fn poll(all: &mut [PollFd], timeout: Duration) -> nix::Result<i32> {
    cfg_select! {
        target_os = "linux" => nix::poll::ppoll(all, Some(timeout.into()), None),
        _ => {
            let millis = u16::try_from(timeout.as_micros().div_ceil(1000));
            nix::poll::poll(all, millis.unwrap_or(u16::MAX))
        }
    }
}

fn or_nothing(moved: io::Result<usize>) -> io::Result<usize> {
    match moved {
        Err(cause) if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
            Ok(0)
        }
        moved => moved,
    }
}
