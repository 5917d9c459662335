//! A run in a new process, which can be repeated to find out why it failed.

use std::path::Path;

use crate::error::Result;
use crate::job::{Bounds, JobEnd, Scratch, supervise};
use crate::os::{Invocation, Job};
use crate::run::{Run, RunRequest, recursion};

/// A fresh run that has ended.
pub struct FreshRun<'a> {
    pub request: RunRequest<'a>,
    pub scratch: &'a Scratch,
    pub invocation: Invocation,
    pub run: Run,
}

impl<'a> FreshRun<'a> {
    /// Runs the program in a new process, as a judge does.
    pub fn new(request: RunRequest<'a>, scratch: &'a Scratch) -> Result<Self> {
        Self::of_job(request, scratch, request.prepare(scratch)?)
    }

    /// As [`new`](Self::new), with a job that the caller has prepared.
    pub fn of_job(request: RunRequest<'a>, scratch: &'a Scratch, job: Job) -> Result<Self> {
        let invocation = job.invocation.clone();
        let mut recursion = None;
        let end = supervise(scratch, job, request.bounds, request.stop, |breach| {
            recursion = recursion::find(request, scratch, Path::new(&invocation.program), breach);
        })?;
        let mut run = request.gather(scratch, end)?;
        run.recursion = recursion;
        Ok(Self {
            request,
            scratch,
            invocation,
            run,
        })
    }

    /// Runs the job again on the same input, after a `change` to it.
    pub fn repeat(&self, bounds: Bounds, change: impl FnOnce(&mut Job)) -> Result<JobEnd> {
        let mut request = self.request;
        request.bounds = bounds;
        let mut job = request.prepare(self.scratch)?;
        change(&mut job);
        supervise(self.scratch, job, bounds, request.stop, drop)
    }
}
