//! A process that serves one case after another, and the conversation with it.
//!
//! A request is four bytes of length, then words between zero bytes: the number of arguments, the
//! arguments, and the name and value of each variable. A reply is one short write: a word and numbers.

use std::ffi::{OsStr, OsString};
use std::fmt::Debug;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::job::{Bounds, Breach, JobEnd, Scratch, TICK, Watch};
use crate::language::Limits;
use crate::os::{Channel, Invocation, Process};
use crate::run::{RunRequest, environment};
use crate::text;

/// A request must fit in the smallest pipe, or sending it to a server that has died would block.
const LONGEST_REQUEST: usize = 4096;

/// What differs between the servers of two languages. Another language needs only this.
pub trait Runtime: Debug + Send + Sync {
    /// What messages call it, as in "a fresh JVM".
    fn name(&self) -> &'static str;

    /// What a warm run of `request` may use, or `None` if it has to run fresh.
    fn bounds(&self, request: RunRequest) -> Option<Bounds>;

    /// How to start a server in `scratch`. The paths of the cases' streams are added as arguments.
    fn invocation(&self, request: RunRequest, scratch: &Scratch) -> Result<Invocation>;

    /// Runs one case, and says how it ended if a fresh run would surely end the same way.
    fn serve(&self, server: &mut Server, request: RunRequest) -> Result<Option<JobEnd>>;

    /// Whether a case on `server` may make files, so that its folder has to be looked after.
    fn makes_files(&self, _server: &Server) -> bool {
        true
    }

    /// Whether fresh runs are so much slower that the user is told when all runs become fresh.
    fn is_slow_to_start(&self) -> bool {
        true
    }
}

#[derive(Debug)]
pub struct Server {
    pub scratch: Scratch,
    channel: Channel,
    /// The limit that its heap and stacks were sized for.
    pub memory: u64,
    pub cases: u32,
    /// The numbers that followed its `ready`.
    pub greeting: Vec<u64>,
    /// Its processes when it became ready.
    pub processes: Vec<Process>,
    /// The CPU time that its processes had used before the present case.
    pub spent: Duration,
}

/// What came of waiting for a server.
pub enum Response {
    /// The numbers that followed the word that was expected.
    Numbers(Vec<u64>),
    /// Any other reply.
    Other(String),
    /// It broke its bounds first, and is still running.
    Breach(Breach),
    /// It died, as it does when a case may have gone differently in a fresh process.
    Nothing,
}

impl Server {
    /// Starts a server for runs like `request` and waits until it is ready, or says why it never is.
    pub fn start(runtime: &dyn Runtime, request: RunRequest) -> Result<Result<Self, String>> {
        let did_not_start = || Ok(Err(format!("the warm {} did not start", runtime.name())));
        let scratch = Scratch::new()?;
        request.reset_folder(&scratch)?;
        let Ok((channel, streams)) = Channel::new(&scratch.path("")) else {
            return did_not_start();
        };
        let invocation = runtime
            .invocation(request, &scratch)?
            .args(scratch.streams());
        let (cpu, memory) = (Duration::from_secs(10), request.bounds.limits.memory);
        let bounds = Bounds::for_program(Limits { cpu, memory }, None);
        let directory = request.directory(&scratch);
        let mut job = scratch.job(environment::standard(invocation, false), directory, bounds);
        job.streams = streams;
        // The system would add up the time of all its cases.
        job.ceilings.cpu_seconds = u32::MAX.into();
        scratch.keeper.start(job).map_err(Error::supervision)?;
        let mut server = Self {
            scratch,
            channel,
            memory,
            cases: 0,
            greeting: Vec::new(),
            processes: Vec::new(),
            spent: Duration::ZERO,
        };
        server.greeting = match server.listen("ready", bounds, request.stop)? {
            Response::Numbers(numbers) => numbers,
            Response::Other(reply) if reply.starts_with("uses ") => {
                return Ok(Err(format!("it {}", text::head(reply, 1))));
            }
            _ => return did_not_start(),
        };
        server.processes = server.scratch.keeper.processes();
        Ok(Ok(server))
    }

    /// Sends one case, and waits for its `exit`.
    pub fn ask(&mut self, request: RunRequest) -> Result<Response> {
        self.cases += 1;
        let Invocation { args, env, .. } =
            request.feed.apply(&self.scratch, Invocation::default())?;
        let mut words = vec![OsString::from(args.len().to_string())];
        words.extend(args);
        for (name, value) in env {
            words.extend([name.into(), value.unwrap_or_default()]);
        }
        let body = words.join(OsStr::new("\0")).into_encoded_bytes();
        let message = [&(body.len() as u32).to_be_bytes()[..], &body].concat();
        if message.len() > LONGEST_REQUEST {
            return Ok(Response::Nothing);
        }
        self.channel.send(&message).map_err(Error::supervision)?;
        self.listen("exit", request.bounds, request.stop)
    }

    fn listen(&self, word: &str, bounds: Bounds, stop: &AtomicBool) -> Result<Response> {
        let (keeper, files) = (&self.scratch.keeper, self.scratch.files());
        let receive = || self.channel.receive(keeper, TICK, &files).transpose();
        let reply = match Watch::new(bounds, self.spent).until(&self.scratch, stop, receive)? {
            Ok(Ok(reply)) => String::from_utf8_lossy(&reply).into_owned(),
            Ok(Err(_)) => return Ok(Response::Nothing),
            Err(breach) => return Ok(Response::Breach(breach)),
        };
        let parse = |rest: &str| rest.split_whitespace().map(|n| n.parse().ok()).collect();
        let numbers = reply.strip_prefix(word).and_then(parse);
        Ok(numbers.map_or(Response::Other(reply), Response::Numbers))
    }
}
