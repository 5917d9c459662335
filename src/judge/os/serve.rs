//! The keeper process itself: one thread that starts a job, waits, and sweeps up after it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use nix::sys::signal::{SIGKILL, SigSet, kill, killpg};
use nix::unistd::{Pid, getpid};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM};

use super::keeper::KEEPER_FOLDER;
use super::raw::{self, Reaped};
use super::wire::{self, Request};
use super::{Exit, Job, Reply, Status, files, tree};

/// How often memory is compared with its ceiling.
const PATROL: Duration = Duration::from_millis(100);

/// How long to wait for killed processes. One that is stuck in the kernel is then given up on.
const SWEEP_PATIENCE: Duration = Duration::from_secs(10);

/// Serves until the socket closes, removes `folder`, and exits.
pub fn serve(folder: &Path) -> ! {
    let Ok(server) = Server::new() else {
        std::process::exit(2);
    };
    while server.serve_one().is_ok() {}
    files::remove_folder(folder);
    std::process::exit(0);
}

struct Server {
    owner: UnixStream,
    /// Receives a byte whenever a child ends.
    child_ended: UnixStream,
}

impl Server {
    fn new() -> io::Result<Self> {
        let owner = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        // Fails unless stdin is a socket, so that a stray variable cannot cost anyone a folder.
        owner.local_addr()?;
        let (child_ended, notifier) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD, notifier)?;
        // Only the owner's end is ours. These are handled, as programs would inherit "ignored".
        for signal in [SIGHUP, SIGINT, SIGPIPE, SIGTERM] {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        SigSet::empty().thread_set_mask()?;
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_child_subreaper(true)?;
        Ok(Self { owner, child_ended })
    }

    fn serve_one(&self) -> io::Result<()> {
        let Request::Start(job) = wire::receive(&self.owner)? else {
            return Ok(());
        };
        let reply: Reply = match spawn(&job) {
            Ok(leader) => {
                let ended = self.attend(leader, job.ceilings.memory);
                let exit = self.sweep(leader, ended.as_ref().ok().and_then(Option::as_ref));
                ended?;
                Ok(exit)
            }
            Err(cause) => Err(explain(&cause)),
        };
        wire::send(&self.owner, &reply)
    }

    /// Waits for the job's first process to end. `None` means that it has to be killed.
    ///
    /// Orphans are left as zombies meanwhile, which keeps their CPU time visible to the owner.
    fn attend(&self, leader: Pid, memory_ceiling: u64) -> io::Result<Option<Reaped>> {
        loop {
            let sources = [self.owner.as_fd(), self.child_ended.as_fd()];
            let patrol_due = Instant::now() + PATROL;
            let [asked, child_ended] = wire::readable(sources, PATROL)?;
            if child_ended {
                self.acknowledge();
                if let Some(reaped) = raw::reap(Some(leader.as_raw()))? {
                    return Ok(Some(reaped));
                }
            }
            if asked {
                return wire::receive::<Request>(&self.owner).map(|_| None);
            }
            if Instant::now() >= patrol_due && memory_in_use() > memory_ceiling {
                return Ok(None);
            }
        }
    }

    /// Kills and collects every descendant, and adds up what they used.
    fn sweep(&self, leader: Pid, ended: Option<&Reaped>) -> Exit {
        let mut exit = Exit {
            status: ended.map_or(Status::Signal(SIGKILL as i32), status),
            cpu: ended.map_or(Duration::ZERO, |reaped| reaped.cpu),
            peak_memory: ended.map_or(0, |reaped| reaped.peak_memory),
        };
        let _ = killpg(leader, SIGKILL);
        let deadline = Instant::now() + SWEEP_PATIENCE;
        // This fails once there are no children, which is at once after a tidy program.
        while let Ok(reaped) = raw::reap(None) {
            if let Some(reaped) = reaped {
                exit.cpu += reaped.cpu;
                exit.peak_memory = exit.peak_memory.max(reaped.peak_memory);
                continue;
            }
            for process in tree::descendants(getpid().as_raw()) {
                let _ = kill(Pid::from_raw(process.id), SIGKILL);
            }
            if let Ok([true]) = wire::readable([self.child_ended.as_fd()], PATROL / 10) {
                self.acknowledge();
            }
            if Instant::now() > deadline {
                break;
            }
        }
        exit
    }

    fn acknowledge(&self) {
        let _ = (&self.child_ended).read(&mut [0; 256]);
    }
}

fn spawn(job: &Job) -> io::Result<Pid> {
    let [stdin, stdout, stderr] = &job.streams;
    let mut command = Command::new(&job.invocation.program);
    command
        .args(&job.invocation.args)
        .current_dir(&job.directory)
        .env_remove(KEEPER_FOLDER)
        .stdin(File::open(stdin)?)
        .stdout(File::options().append(true).open(stdout)?)
        .stderr(File::options().append(true).open(stderr)?);
    for (name, value) in &job.invocation.env {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    raw::confine(&mut command, job.ceilings);
    let deadline = Instant::now() + Duration::from_secs(2);
    loop {
        match command.spawn() {
            // A process forked while the executable was being written holds it open for a moment.
            Err(cause)
                if cause.kind() == ErrorKind::ExecutableFileBusy && Instant::now() < deadline =>
            {
                std::thread::sleep(Duration::from_millis(2));
            }
            result => return result.map(|child| Pid::from_raw(child.id() as i32)),
        }
    }
}

fn explain(cause: &io::Error) -> String {
    let advice = match cause.kind() {
        ErrorKind::NotFound => "; check that it exists, and so does the interpreter on its #! line",
        ErrorKind::PermissionDenied => {
            "; check that it is executable, on a disk not mounted noexec"
        }
        _ => "",
    };
    format!("{cause}{advice}")
}

fn memory_in_use() -> u64 {
    tree::descendants(getpid().as_raw())
        .iter()
        .map(|process| process.memory)
        .sum()
}

fn status(reaped: &Reaped) -> Status {
    match reaped.status.signal() {
        Some(signal) => Status::Signal(signal),
        None => Status::Code(reaped.status.code().unwrap_or_default()),
    }
}
