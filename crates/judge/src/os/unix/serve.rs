//! The keeper process itself: one thread that starts a job, waits, and kills what it leaves.

use std::cell::Cell;
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::sys::signal::{SIGCHLD, SIGHUP, SIGINT, SIGKILL, SIGPIPE, SIGTERM, SigSet, kill, killpg};
use nix::unistd::{Pid, getpid, setsid};

use super::spawn::Spawner;
use super::wire::{self, Instruction};
use super::{raw, rlimits, tree};
use crate::os::types::{Exit, Job, Reply, Termination};

/// How often memory is compared with its ceiling.
const CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// How long to wait for killed processes. One that is stuck in the kernel is then given up on.
const KILL_TIMEOUT: Duration = Duration::from_secs(10);

/// How far two of the system's counts of the same memory may differ.
const MEMORY_ERROR: u64 = 1 << 20;

/// Serves until the socket closes, removes `folder`, and exits.
pub fn serve(folder: &Path) -> ! {
    let Ok(server) = KeeperProcess::new() else {
        std::process::exit(2);
    };
    while server.serve_one().is_ok() {}
    remove_folder(folder);
    std::process::exit(0);
}

struct KeeperProcess {
    owner: UnixStream,
    /// Receives a byte whenever a child ends.
    child_ended: UnixStream,
    spawner: Spawner,
    /// The most memory that we were last seen to have held.
    own_peak: Cell<u64>,
}

impl KeeperProcess {
    fn new() -> io::Result<Self> {
        let owner = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        // Fails unless stdin is a socket, so that a stray variable cannot cost anyone a folder.
        owner.local_addr()?;
        // A signal to the owner's group, by Ctrl-C or `timeout`, must leave us to clean up. Nor may
        // a job reach the terminal.
        setsid()?;
        raw::reset_signals();
        SigSet::from_iter([SIGHUP, SIGINT, SIGPIPE, SIGTERM]).thread_set_mask()?;
        let (child_ended, notifier) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD as i32, notifier)?;
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_child_subreaper(true)?;
        Ok(Self {
            owner,
            child_ended,
            spawner: Spawner::new()?,
            own_peak: Cell::new(0),
        })
    }

    fn serve_one(&self) -> io::Result<()> {
        let Instruction::Start(mut job) = wire::receive(&self.owner)? else {
            return Ok(());
        };
        let deadline = Instant::now() + Duration::from_secs(2);
        let reply: Reply = loop {
            match self.run(&job)? {
                // A process forked while the executable was being written holds it open for a moment.
                Err(cause)
                    if cause.kind() == ErrorKind::ExecutableFileBusy
                        && Instant::now() < deadline =>
                {
                    std::thread::sleep(Duration::from_millis(2));
                }
                // As a shell does, take an executable text without a #! line for a script.
                Err(cause)
                    if cause.raw_os_error() == Some(Errno::ENOEXEC as i32) && is_text(&job) =>
                {
                    let script = std::mem::replace(&mut job.invocation.program, "/bin/sh".into());
                    let shell = ["-c".into(), r#"exec "$0" "$@""#.into(), script];
                    job.invocation.args.splice(..0, shell);
                }
                result => break result.map_err(|cause| advice(&cause)),
            }
        };
        wire::send(&self.owner, &reply)
    }

    /// How the job ended, or why it did not start. The outer error means that the owner is gone.
    fn run(&self, job: &Job) -> io::Result<io::Result<Exit>> {
        let leader = match self.spawner.spawn(job) {
            Ok(leader) => leader,
            Err(cause) => return Ok(Err(cause)),
        };
        let mut exit = Exit::new(Termination::Signal(SIGKILL as i32), Duration::ZERO);
        let waited = self.wait(leader, job, &mut exit);
        self.kill_all(leader, &mut exit);
        waited?;
        let may_have_failed = exit.status == Termination::Code(raw::NOT_STARTED);
        let error = may_have_failed.then(|| self.spawner.start_error());
        Ok(error.flatten().map_or(Ok(exit), Err))
    }

    /// Waits until the job's first process ends or has to be killed.
    ///
    /// Orphans are left as zombies meanwhile, which keeps their CPU time visible to the owner.
    fn wait(&self, leader: Pid, job: &Job, exit: &mut Exit) -> io::Result<()> {
        loop {
            let sources = [self.owner.as_fd(), self.child_ended.as_fd()];
            let check_due = Instant::now() + CHECK_INTERVAL;
            let [asked, child_ended] = wire::readable(sources, CHECK_INTERVAL)?;
            if child_ended {
                self.drain_notices();
                if let Some(reaped) = raw::reap(Some(leader.as_raw()))? {
                    #[cfg(target_os = "linux")]
                    if let Some(signal) = reaped.status.stopped_signal() {
                        let room = job.ceilings.stack.unwrap_or_default();
                        raw::resume(leader, signal, |address| {
                            let outgrew = super::stack::would_hold(leader.as_raw(), address, room);
                            exit.outgrew_stack = Some(outgrew);
                        });
                        continue;
                    }
                    let code = Termination::Code(reaped.status.code().unwrap_or_default());
                    exit.status = reaped.status.signal().map_or(code, Termination::Signal);
                    (exit.cpu, exit.peak_memory) =
                        (reaped.cpu, self.without_ours(reaped.peak_memory));
                    return Ok(());
                }
            }
            if asked {
                return wire::receive::<Instruction>(&self.owner).map(drop);
            }
            if Instant::now() >= check_due {
                exit.peak_memory = memory_in_use();
                if exit.peak_memory > job.ceilings.memory {
                    return Ok(());
                }
            }
        }
    }

    /// Kills and collects every descendant, and adds what they used to `exit`.
    fn kill_all(&self, leader: Pid, exit: &mut Exit) {
        let _ = killpg(leader, SIGKILL);
        let deadline = Instant::now() + KILL_TIMEOUT;
        // This fails once there are no children, which is at once after a tidy program.
        while let Ok(reaped) = raw::reap(None) {
            if let Some(reaped) = reaped {
                exit.cpu += reaped.cpu;
                exit.peak_memory = exit.peak_memory.max(self.without_ours(reaped.peak_memory));
                continue;
            }
            for process in tree::descendants(getpid().as_raw()) {
                let _ = kill(Pid::from_raw(process.id), SIGKILL);
            }
            if let Ok([true]) = wire::readable([self.child_ended.as_fd()], CHECK_INTERVAL / 10) {
                self.drain_notices();
            }
            if Instant::now() > deadline {
                break;
            }
        }
    }

    /// The system gives a child the larger of its own `peak` and ours, so a small one says nothing.
    fn without_ours(&self, peak: u64) -> u64 {
        let is_its_own = || peak > self.own_peak.get() + MEMORY_ERROR;
        if is_its_own() {
            self.own_peak
                .set(tree::peak_memory(getpid().as_raw()).unwrap_or(0));
        }
        if is_its_own() { peak } else { 0 }
    }

    fn drain_notices(&self) {
        let _ = (&self.child_ended).read(&mut [0; 256]);
    }
}

/// Why a program did not start, with the remedy.
fn advice(cause: &io::Error) -> String {
    let remedy = match cause.kind() {
        ErrorKind::NotFound => {
            Some("check that it exists, and so does the interpreter on its #! line")
        }
        ErrorKind::PermissionDenied => Some(
            "check that it is executable; if it was built here, set TMPDIR to a folder that is not \
             mounted noexec",
        ),
        _ => rlimits::remedy_for(cause),
    };
    remedy.map_or(cause.to_string(), |remedy| format!("{cause}; {remedy}"))
}

/// Removes a folder, even if a program has locked parts of it.
fn remove_folder(folder: &Path) {
    // A library's walk would open each folder before we could unlock it.
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        let _ = fs::set_permissions(&folder, Permissions::from_mode(0o700));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        pending.extend(folders.map(|entry| entry.path()));
    }
    let _ = fs::remove_dir_all(folder);
}

/// Whether the job's program is not plainly machine code, such as that of another system.
fn is_text(job: &Job) -> bool {
    let start = fs::read(&job.invocation.program).unwrap_or_default();
    !start.iter().take(256).any(|&byte| byte == 0)
}

fn memory_in_use() -> u64 {
    let processes = tree::descendants(getpid().as_raw());
    processes.iter().map(|process| process.memory).sum()
}
