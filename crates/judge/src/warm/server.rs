//! A process that serves one case after another, and the conversation with it.
//!
//! A request is four bytes of length, then words between zero bytes: the number of arguments, the
//! arguments, and the name and value of each variable. A reply is one short write: a word and numbers.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::os::{Ceilings, Channel, Invocation, Process};
use crate::scratch::Scratch;
use crate::watch::{Bounds, Breach, TICK, Watch, carry_on};
use crate::{Error, Feed, Limits, environment, trouble};

/// A request must fit in the smallest pipe, or sending it to a server that has died would block.
const LONGEST_REQUEST: usize = 4096;

#[derive(Debug)]
pub struct Server {
    pub scratch: Scratch,
    /// Where its cases run.
    pub directory: PathBuf,
    channel: Channel,
    /// The limit that its heap and stacks were sized for.
    pub memory: u64,
    pub cases: u32,
    /// The numbers that followed its `ready`.
    pub greeting: Vec<u64>,
    pub processes: Vec<Process>,
    /// The CPU time of all its processes when the last case ended.
    pub spent: Duration,
}

/// What came of waiting for a server.
pub enum Heard {
    Reply(String),
    /// It broke its bounds first, and is still running.
    Breach(Breach),
    /// It died, as it does when in doubt.
    Nothing,
}

impl Heard {
    /// The numbers in a reply that starts with `word`.
    pub fn numbers(&self, word: &str) -> Option<Vec<u64>> {
        let Self::Reply(reply) = self else {
            return None;
        };
        let numbers = reply.strip_prefix(word)?.split_whitespace();
        numbers.map(|number| number.parse().ok()).collect()
    }
}

impl Server {
    /// Starts a server with the paths of the cases' streams as its last arguments, and waits until
    /// it is ready. If it never is, returns what it said instead.
    pub fn start(
        scratch: Scratch,
        invocation: Invocation,
        directory: PathBuf,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Result<Result<Self, Heard>, Error> {
        let (requests, replies) = (scratch.path("requests"), scratch.path("replies"));
        let Ok(channel) = Channel::new(&requests, &replies) else {
            return Ok(Err(Heard::Nothing));
        };
        let invocation = environment::standard(invocation, false).args(scratch.streams());
        let cpu = Duration::from_secs(10);
        let bounds = Bounds::for_program(Limits { cpu, ..limits }, None);
        let mut job = scratch.job(invocation, directory.clone(), bounds);
        job.streams = [requests.into(), replies.into(), "/dev/null".into()];
        job.ceilings = Ceilings {
            cpu_seconds: u32::MAX.into(),
            ..job.ceilings
        };
        scratch.keeper().start(job).map_err(trouble::with_keeper)?;
        let mut server = Self {
            scratch,
            directory,
            channel,
            memory: limits.memory,
            cases: 0,
            greeting: Vec::new(),
            processes: Vec::new(),
            spent: Duration::ZERO,
        };
        let heard = server.listen(bounds, stop)?;
        let Some(greeting) = heard.numbers("ready") else {
            return Ok(Err(heard));
        };
        server.greeting = greeting;
        server.processes = server.scratch.keeper().processes();
        Ok(Ok(server))
    }

    /// Runs one case, in a folder that has been furnished.
    pub fn ask(&mut self, feed: Feed, bounds: Bounds, stop: &AtomicBool) -> Result<Heard, Error> {
        self.cases += 1;
        let Invocation { args, env, .. } = feed.lay(&self.scratch, Invocation::default())?;
        let count = args.len().to_string();
        let vars = env
            .iter()
            .flat_map(|(name, value)| [name.as_ref(), value.as_deref().unwrap_or_default()]);
        let words = [count.as_ref()]
            .into_iter()
            .chain(args.iter().map(AsRef::as_ref))
            .chain(vars);
        let body = words
            .map(OsStr::as_encoded_bytes)
            .collect::<Vec<_>>()
            .join(&0);
        if body.len() + 4 > LONGEST_REQUEST {
            return Ok(Heard::Nothing);
        }
        let request = [&(body.len() as u32).to_be_bytes()[..], &body].concat();
        self.channel.send(&request).map_err(trouble::with_keeper)?;
        self.listen(bounds, stop)
    }

    fn listen(&self, bounds: Bounds, stop: &AtomicBool) -> Result<Heard, Error> {
        let mut watch = Watch::new(bounds, self.spent);
        loop {
            let heard = self.channel.receive(self.scratch.keeper(), TICK);
            carry_on(stop)?;
            return Ok(match heard {
                Ok(Some(reply)) => Heard::Reply(String::from_utf8_lossy(&reply).into_owned()),
                Ok(None) => match watch.look(&self.scratch) {
                    Some(breach) => Heard::Breach(breach),
                    None => continue,
                },
                Err(_) => Heard::Nothing,
            });
        }
    }
}
