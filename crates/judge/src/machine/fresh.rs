//! A run in a new process, which can be repeated to find out why it failed.

use std::path::Path;

use crate::error::Error;
use crate::job::bounds::Bounds;
use crate::job::scratch::Scratch;
use crate::job::watch::{JobEnd, supervise};
use crate::os::{Invocation, Job};
use crate::run::recursion;
use crate::run::request::RunRequest;
use crate::run::result::Run;

/// A fresh run that has ended.
pub struct FreshRun<'a> {
    pub request: RunRequest<'a>,
    pub scratch: &'a Scratch,
    pub invocation: Invocation,
    pub run: Run,
}

impl<'a> FreshRun<'a> {
    /// Runs the program in a new process, as a judge does.
    pub fn new(request: RunRequest<'a>, scratch: &'a Scratch) -> Result<Self, Error> {
        let bounds = request.bounds();
        let job = request.prepare(scratch, bounds)?;
        let invocation = job.invocation.clone();
        let mut recursion = None;
        let end = supervise(scratch, job, bounds, request.stop, |breach| {
            recursion = recursion::find(request, scratch, Path::new(&invocation.program), breach);
        })?;
        let run = Run {
            recursion,
            ..request.gather(scratch, end)?
        };
        Ok(Self {
            request,
            scratch,
            invocation,
            run,
        })
    }

    /// Runs the job again on the same input, after a `change` to it.
    pub fn repeat(&self, bounds: Bounds, change: impl FnOnce(&mut Job)) -> Result<JobEnd, Error> {
        let mut job = self.request.prepare(self.scratch, bounds)?;
        change(&mut job);
        supervise(self.scratch, job, bounds, self.request.stop, drop)
    }
}
