//! A job's stdin and stdout as named pipes, whose other ends we read and write without blocking.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::keeper::{Keeper, QUIET, activity};
use super::raw::{self, Direction, PipeEnd, Transfer};
use crate::os::types::{Activity, FileHandler, Process, Waits};

/// The most that one read or write moves, and what the job can write before it has to wait.
const CHUNK: usize = 64 << 10;

/// No event tells that a job has opened its end or has been ended, so a wait is kept this short
/// while a pipe is not connected.
const SHORT_WAIT: Duration = Duration::from_millis(1);

/// Our ends of a job's stdin and stdout.
#[derive(Debug)]
pub struct Pipes {
    /// It has no buffer, so a write is under way until the job has read all of it.
    input: Option<RefCell<PipeEnd>>,
    /// Whether the job has closed its stdin with something unread.
    has_lost_input: Cell<bool>,
    output: RefCell<PipeEnd>,
    /// What has been read from `output`, and not yet taken.
    received: RefCell<Vec<u8>>,
    last_traffic: Cell<Instant>,
}

/// The job's ends of its [`Pipes`].
#[derive(Debug)]
pub struct JobEnds {
    /// The paths of its stdin and stdout.
    pub paths: [OsString; 2],
}

impl Pipes {
    /// Makes empty pipes, which are named after `folder`.
    pub fn new(folder: &Path) -> io::Result<(Self, JobEnds)> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let paths = [(); 2].map(|()| {
            let mut path = OsString::from(r"\\.\pipe\");
            path.push(folder.file_name().unwrap_or_default());
            let number = COUNT.fetch_add(1, Ordering::Relaxed);
            path.push(format!("-{}-{number}", std::process::id()));
            path
        });
        let pipes = Self {
            input: Some(PipeEnd::new(&paths[0], Direction::Write, 0)?.into()),
            has_lost_input: Cell::new(false),
            output: PipeEnd::new(&paths[1], Direction::Read, CHUNK)?.into(),
            received: RefCell::default(),
            last_traffic: Cell::new(Instant::now()),
        };
        Ok((pipes, JobEnds { paths }))
    }

    /// Takes what the job has written, and returns its length, which is 0 if there is nothing now.
    pub fn receive(&self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_ahead()?;
        let mut received = self.received.borrow_mut();
        let length = received.len().min(buffer.len());
        buffer[..length].copy_from_slice(received.drain(..length).as_slice());
        Ok(length)
    }

    /// Reads until something has been received, a read is under way, or the pipe is not connected.
    fn read_ahead(&self) -> io::Result<()> {
        let (mut output, mut received) = (self.output.borrow_mut(), self.received.borrow_mut());
        while received.is_empty() {
            match output.poll()? {
                Transfer::None if output.begin(&[0; CHUNK])? => {}
                Transfer::Done(bytes) => {
                    *received = bytes;
                    self.last_traffic.set(Instant::now());
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// Gives the job as much of `bytes` as there is room for, and returns how much that was.
    pub fn send(&self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK)];
        match &self.input {
            Some(input) if self.is_drained() && input.borrow_mut().begin(chunk)? => {
                self.last_traffic.set(Instant::now());
                Ok(chunk.len())
            }
            _ => Ok(0),
        }
    }

    /// Whether the job has read all that was sent.
    pub fn is_drained(&self) -> bool {
        match self.input.as_ref().map(|input| input.borrow_mut().poll()) {
            Some(Ok(Transfer::UnderWay)) => return false,
            Some(Ok(Transfer::Broken) | Err(_)) => self.has_lost_input.set(true),
            Some(Ok(Transfer::Done(_))) => self.last_traffic.set(Instant::now()),
            Some(Ok(Transfer::None)) | None => {}
        }
        !self.has_lost_input.get()
    }

    /// Lets the job meet the end of its input.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Windows does not say what a thread waits for, so any sleep may be for input.
    pub fn waits(&self, processes: &[Process]) -> Waits {
        let is_asleep = || processes.iter().map(activity).max() == Some(Activity::Asleep);
        Waits {
            for_input: self.last_traffic.get().elapsed() >= QUIET && is_asleep(),
            may_wake: true,
        }
    }

    /// Waits until one of `speakers` may have more to receive, or one of `listeners` has room.
    pub fn wait<'a>(
        speakers: impl Iterator<Item = &'a Self>,
        listeners: impl Iterator<Item = &'a Self>,
        mut timeout: Duration,
    ) -> io::Result<()> {
        let mut ends = Vec::new();
        for speaker in speakers {
            speaker.read_ahead()?;
            if !speaker.received.borrow().is_empty() {
                return Ok(());
            }
            ends.push(speaker.output.borrow());
        }
        ends.extend(listeners.flat_map(|it| &it.input).map(RefCell::borrow));
        let events = Vec::from_iter(ends.iter().filter_map(|end| end.event()));
        if events.len() < ends.len() {
            timeout = timeout.min(SHORT_WAIT);
        }
        raw::wait_for_any(&events, timeout).map(drop)
    }
}

/// A pair of pipes to serve as a long-lived job's stdin and stdout.
#[derive(Debug)]
pub struct Channel(parking_lot::Mutex<Pipes>);

impl Channel {
    /// Makes the pipes, and also returns the streams for the job. Its stderr is dropped.
    pub fn new(folder: &Path) -> io::Result<(Self, [OsString; 3])> {
        let (pipes, ends) = Pipes::new(folder)?;
        let [requests, replies] = ends.paths;
        Ok((Self(pipes.into()), [requests, replies, r"\\.\NUL".into()]))
    }

    /// Sends a request, once the job has answered the last. One that has ended does not get it.
    pub fn send(&self, bytes: &[u8]) -> io::Result<()> {
        self.0.lock().send(bytes).map(drop)
    }

    /// The short message that the job writes within `timeout`, or an error if the job has ended.
    pub fn receive(
        &self,
        keeper: &Keeper,
        timeout: Duration,
        _files: FileHandler,
    ) -> io::Result<Option<Vec<u8>>> {
        let (pipes, mut buffer) = (self.0.lock(), [0; 256]);
        Pipes::wait([&*pipes].into_iter(), [].into_iter(), timeout)?;
        match pipes.receive(&mut buffer)? {
            0 if keeper.has_ended(Duration::ZERO)? => Err(ErrorKind::UnexpectedEof.into()),
            0 => Ok(None),
            length => Ok(Some(buffer[..length].to_vec())),
        }
    }
}
