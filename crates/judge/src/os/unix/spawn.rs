//! How a keeper turns a [`Job`] into a process.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString};
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::net::UnixStream;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::unistd::Pid;

use super::raw::{self, ChildSetup};
use super::{intercept, rlimits};
use crate::os::types::Job;

/// Set only in a keeper's environment, to the folder that it removes when it ends.
pub const KEEPER_FOLDER: &str = "TWINCHECK_KEEPER_FOLDER";

pub struct Spawner {
    /// Our own environment: each name, with its `NAME=value`.
    inherited: Vec<(OsString, CString)>,
    /// A child that cannot start writes its `errno` to the first, and we read it from the second.
    errors: (UnixStream, UnixStream),
}

impl Spawner {
    pub fn new() -> io::Result<Self> {
        let inherited = std::env::vars_os()
            .filter(|(name, _)| name != KEEPER_FOLDER)
            .map(|(name, value)| Ok((name.clone(), setting(&name, &value)?)))
            .collect::<io::Result<_>>()?;
        let errors = UnixStream::pair()?;
        errors.1.set_nonblocking(true)?;
        Ok(Self { inherited, errors })
    }

    /// Starts the job's first process. After [`raw::NOT_STARTED`], see [`Self::start_error`].
    pub fn spawn(&self, job: &Job) -> io::Result<Pid> {
        let invocation = &job.invocation;
        let mut program = invocation.program.clone();
        if !program.as_bytes().contains(&b'/') {
            program = which::which(program).or(Err(ErrorKind::NotFound))?.into();
        }
        let argv = ([&invocation.program].into_iter().chain(&invocation.args))
            .map(|word| c_string(word))
            .collect::<io::Result<Vec<_>>>()?;
        // Of several changes to one variable, the last counts.
        let changes: BTreeMap<_, _> = (invocation.env.iter())
            .map(|(name, value)| (name.as_str(), value.as_deref()))
            .collect();
        let added = (changes.iter())
            .filter_map(|(name, value)| Some(setting(name.as_ref(), (*value)?)))
            .collect::<io::Result<Vec<_>>>()?;
        let kept = (self.inherited.iter())
            .filter(|(name, _)| name.to_str().is_none_or(|name| !changes.contains_key(name)))
            .map(|(_, setting)| setting);
        let [stdin, stdout, stderr] = &job.streams;
        let read = |path| open_stream(path, File::options().read(true), OFlag::empty());
        let append = |path| open_stream(path, File::options().write(true), OFlag::O_APPEND);
        // A keeper's stdout is the socket on which jobs announce themselves to its owner.
        let announcer = io::stdout();
        Ok(raw::spawn(&ChildSetup {
            program: c_string(&program)?,
            argv,
            environment: kept.cloned().chain(added).collect(),
            directory: c_string(&job.directory)?,
            streams: [read(stdin)?, append(stdout)?, append(stderr)?],
            rlimits: rlimits::for_job(job.ceilings),
            traced: job.traced,
            intercept: (job.intercepted).then(|| (intercept::starter(), announcer.as_fd())),
            errors: self.errors.0.as_fd(),
        })?)
    }

    /// Why the last process could not become its program, if it could not.
    pub fn start_error(&self) -> Option<io::Error> {
        let mut errno = [0];
        (&self.errors.1).read_exact(&mut errno).ok()?;
        Some(io::Error::from_raw_os_error(errno[0].into()))
    }
}

/// Opens a job's stream without waiting. Our owner may have closed its end of a named pipe already,
/// and an ordinary `open` would then wait for ever.
fn open_stream(path: &OsString, options: &mut OpenOptions, flags: OFlag) -> io::Result<File> {
    let file = options.custom_flags(OFlag::O_NONBLOCK.bits()).open(path)?;
    fcntl(&file, FcntlArg::F_SETFL(flags))?;
    Ok(file)
}

fn c_string(word: &OsStr) -> io::Result<CString> {
    Ok(CString::new(word.as_bytes())?)
}

fn setting(name: &OsStr, value: &OsStr) -> io::Result<CString> {
    c_string(&[name, value].join(OsStr::new("=")))
}
