//! Warm C and C++: our side of the system's [fork server](crate::os::Conventions::fork_server).
//!
//! The server is the program itself. Its first argument tells it to serve. The second is only room
//! for its data, and those that follow hold places for the arguments and variables of a case.

use super::forking;
use super::server::{Runtime, Server};
use crate::error::Result;
use crate::job::{Bounds, JobEnd, Scratch};
use crate::language::MIB;
use crate::os::{self, Invocation};
use crate::run::RunRequest;
use crate::source::SourceFile;
use crate::text::regex;

const SERVE: &str = "--twincheck-fork-server";
const ROOM_BYTES: usize = 4608;
const PLACES: usize = 64;

/// With less memory than this, the server's own would count for too much.
const LEAST_MEMORY: u64 = 32 * MIB;

#[derive(Debug)]
pub struct WarmNative;

impl WarmNative {
    /// Whether forked runs of `source` would be like fresh ones on this machine.
    pub fn suits(source: &SourceFile) -> bool {
        // Every fork has the same addresses, and some programs take one for a random seed.
        let takes_address = regex!(
            r"(?x) new \s+ char \s* [^\s\[] | make_\w+<char> | malloc \s* \(1\) | getauxval
                | (?: long | int64_t | intptr_t | size_t | \b u?ll ) \s* (?: \) \s* \(? | > \s* \( ) \s* (?: &\w | new\b )"
        );
        // Only a fresh run can tell whether a crash is due to one of these.
        let hard = os::hard_limits();
        let limits = [
            hard.stack,
            hard.address_space,
            hard.data,
            hard.file_size,
            hard.cpu_seconds,
        ];
        limits.iter().all(|&limit| limit == u64::MAX) && !takes_address.is_match(&source.code)
    }
}

impl Runtime for WarmNative {
    fn name(&self) -> &'static str {
        "process"
    }

    fn bounds(&self, request: RunRequest) -> Option<Bounds> {
        let has_places = request.feed.args.len() + request.feed.vars.len() <= PLACES;
        (has_places && request.bounds.limits.memory >= LEAST_MEMORY).then_some(request.bounds)
    }

    fn invocation(&self, request: RunRequest, scratch: &Scratch) -> Result<Invocation> {
        let program = request.invocation(&request.directory(scratch));
        Ok((program.arg(SERVE).arg(" ".repeat(ROOM_BYTES))).args([""; PLACES]))
    }

    fn serve(&self, server: &mut Server, request: RunRequest) -> Result<Option<JobEnd>> {
        forking::serve(server, request)
    }

    fn is_slow_to_start(&self) -> bool {
        false
    }
}
