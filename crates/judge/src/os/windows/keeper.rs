//! Starts one job at a time in a job object, and says what it is doing.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Seek};
use std::os::windows::io::AsHandle;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::raw::{self, JobObject};
use super::status::{self, KILLED};
use crate::os::types::{Activity, Exit, FileHandler, Job, Process, Reply};

/// Windows counts CPU time in steps of 16 ms, and shows a wait for a disk like any other. So a
/// process counts as asleep only when it has used no time for this long.
pub const QUIET: Duration = Duration::from_millis(200);

/// Windows can limit only the memory that a job has asked for, whereas a verdict goes by what it
/// has touched. It may ask for this much more than its ceiling.
const UNTOUCHED_MEMORY: u64 = 4 << 30;

/// How long the processes of a job may take to go, once they have been ended.
const TIME_TO_END: Duration = Duration::from_secs(30);

/// For each running process, when its job was last seen to use CPU time or to start a process.
static PROGRESS: Mutex<BTreeMap<i32, Instant>> = Mutex::new(BTreeMap::new());

/// Dropping it ends the job.
#[derive(Debug)]
pub struct Keeper(Mutex<Option<Result<Running, String>>>);

impl Keeper {
    pub fn new(_folder: &Path) -> io::Result<Self> {
        raw::hide_error_dialogs();
        Ok(Self(Mutex::default()))
    }

    pub fn can_intercept() -> bool {
        false
    }

    pub fn start(&self, job: Job) -> io::Result<()> {
        let cpu = Duration::from_secs(job.ceilings.cpu_seconds);
        let object = JobObject::new(cpu, job.ceilings.memory.saturating_add(UNTOUCHED_MEMORY))?;
        let started = match spawn_suspended(&job) {
            Ok((child, stdin)) => Ok(Running::new(object, child, stdin)?),
            Err(cause) if status::remedy_for(&cause).is_some() => return Err(cause),
            Err(cause) => Err(cause.to_string()),
        };
        *self.0.lock() = Some(started);
        Ok(())
    }

    /// The reply, if the job's first process ends within `timeout`.
    pub fn wait(&self, timeout: Duration, _files: FileHandler) -> io::Result<Option<Reply>> {
        self.has_ended(timeout)?.then(|| self.finish()).transpose()
    }

    pub(super) fn has_ended(&self, timeout: Duration) -> io::Result<bool> {
        // Another thread may list the processes meanwhile, so the lock is not held while waiting.
        let first = match &*self.0.lock() {
            Some(Ok(running)) => running.first.as_handle().try_clone_to_owned()?,
            _ => return Ok(true),
        };
        raw::wait_for_any(&[first.as_handle()], timeout)
    }

    pub fn kill(&self, _files: FileHandler) -> io::Result<Reply> {
        self.finish()
    }

    pub fn processes(&self) -> Vec<Process> {
        match &mut *self.0.lock() {
            Some(Ok(running)) => running.look(),
            _ => Vec::new(),
        }
    }

    fn finish(&self) -> io::Result<Reply> {
        let job = self.0.lock().take().ok_or(ErrorKind::UnexpectedEof)?;
        job.map_or_else(|reason| Ok(Err(reason)), Running::finish)
    }
}

/// Starts the job's first process, and also returns a handle that shares the position of its stdin.
fn spawn_suspended(job: &Job) -> io::Result<(Child, File)> {
    let invocation = &job.invocation;
    // Unlike `Command`, this also finds a batch file.
    let program = which::which(&invocation.program);
    let mut command = Command::new(program.unwrap_or_else(|_| PathBuf::from(&invocation.program)));
    for (name, value) in &invocation.env {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    let [stdin, stdout, stderr] = &job.streams;
    let (stdin, write) = (File::open(stdin)?, |path| {
        File::options().write(true).open(path)
    });
    command
        .args(&invocation.args)
        .current_dir(&job.directory)
        .stdin(stdin.try_clone()?)
        .stdout(write(stdout)?)
        .stderr(write(stderr)?)
        // In a group of its own, it does not get our Ctrl-C.
        .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
    Ok((command.spawn()?, stdin))
}

#[derive(Debug)]
struct Running {
    object: JobObject,
    first: Child,
    /// Its stdin, if that is a file with something in it.
    input: Option<File>,
    cpu: Duration,
    last_progress: Instant,
    peak_memory: u64,
    /// The processes that have an entry in [`PROGRESS`].
    listed: Vec<i32>,
}

impl Running {
    /// Puts the suspended process in the job object, and lets it run.
    fn new(object: JobObject, first: Child, stdin: File) -> io::Result<Self> {
        // Asking about a pipe would wait for the job's own reading, so it is done beforehand.
        let has_input = raw::is_on_disk(&stdin) && stdin.metadata().is_ok_and(|it| it.len() > 0);
        let running = Self {
            object,
            first,
            input: has_input.then_some(stdin),
            cpu: Duration::ZERO,
            last_progress: Instant::now(),
            peak_memory: 0,
            listed: Vec::new(),
        };
        running.object.assign(running.first.as_handle())?;
        let threads = raw::threads(&[running.first.id()])?;
        // A virus scanner may have added a thread of its own, which may be gone by now.
        let resumed = threads.iter().map(raw::Thread::resume).reduce(Result::or);
        resumed.ok_or(ErrorKind::NotFound)??;
        Ok(running)
    }

    /// The job's processes. The first carries the CPU time of all, past and present.
    fn look(&mut self) -> Vec<Process> {
        let ids = self.object.process_ids();
        let cpu = match self.object.usage() {
            Ok((cpu, _)) if !cpu.is_zero() => cpu,
            // Wine keeps no time for a job, but does for a thread.
            _ => (raw::threads(&ids).iter().flatten())
                .filter_map(raw::Thread::cpu_time)
                .sum(),
        };
        if cpu > self.cpu || ids.iter().any(|&id| !self.listed.contains(&(id as i32))) {
            (self.cpu, self.last_progress) = (cpu.max(self.cpu), Instant::now());
        }
        let mut processes = Vec::new();
        for id in ids {
            let memory = raw::open_process(id).and_then(|it| raw::working_set(it.as_handle()));
            let (memory, peak) = memory.unwrap_or_default();
            self.peak_memory = self.peak_memory.max(peak);
            let cpu = if processes.is_empty() {
                self.cpu
            } else {
                Duration::ZERO
            };
            processes.push(Process {
                id: id as i32,
                cpu,
                memory,
            });
        }
        self.list(&processes);
        processes
    }

    /// Replaces this job's entries in [`PROGRESS`].
    fn list(&mut self, processes: &[Process]) {
        let mut progress = PROGRESS.lock();
        progress.retain(|id, _| !self.listed.contains(id));
        progress.extend(processes.iter().map(|it| (it.id, self.last_progress)));
        self.listed = processes.iter().map(|it| it.id).collect();
    }

    /// Ends whatever is left of the job, and waits until it has let go of its files.
    fn end(&mut self) -> io::Result<Duration> {
        self.object.terminate(KILLED)?;
        let start = Instant::now();
        loop {
            match self.object.usage()? {
                (cpu, 0) => return Ok(cpu.max(self.cpu)),
                _ if start.elapsed() > TIME_TO_END => return Err(ErrorKind::TimedOut.into()),
                _ => thread::sleep(Duration::from_micros(200)),
            }
        }
    }

    fn finish(mut self) -> io::Result<Reply> {
        let cpu = self.end()?;
        let code = self.first.wait()?.code().unwrap_or(KILLED);
        let (_, peak) = raw::working_set(self.first.as_handle()).unwrap_or_default();
        let position = self.input.as_mut().and_then(|it| it.stream_position().ok());
        Ok(status::termination(code).map(|status| Exit {
            peak_memory: peak.max(self.peak_memory),
            read_stdin: position.map(|position| position > 0),
            ..Exit::new(status, cpu)
        }))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may never have got into the job object.
        let _ = self.first.kill();
        let _ = self.end();
        let _ = self.first.wait();
        self.list(&[]);
    }
}

/// What `process` is doing, as of the last call of [`Keeper::processes`].
pub fn activity(process: &Process) -> Activity {
    let last_progress = PROGRESS.lock().get(&process.id).copied();
    if last_progress.is_some_and(|when| when.elapsed() < QUIET) {
        return Activity::Runnable;
    }
    let threads = raw::threads(&[process.id as u32]).unwrap_or_default();
    let busiest = threads.iter().map(|thread| thread.activity).max();
    busiest.unwrap_or(Activity::Stalled)
}

/// The CPU time that `process` has used by now.
pub fn cpu_time(process: &Process) -> Option<Duration> {
    raw::process_time(raw::open_process(process.id as u32)?.as_handle())
}
