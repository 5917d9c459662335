//! Stands in for `intercept_linux.rs` on a system that cannot hold a job at its system calls.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use nix::errno::Errno;

use super::wire;
use crate::os::types::FileHandler;

pub fn can_intercept() -> bool {
    false
}

pub fn starter() -> fn(BorrowedFd) -> Result<(), Errno> {
    |_| Err(Errno::ENOSYS)
}

#[derive(Debug, Default)]
pub struct Interceptor(());

impl Interceptor {
    pub fn take_peak_memory(&self) -> u64 {
        0
    }

    pub fn serve_until_readable<const N: usize>(
        &self,
        sources: [BorrowedFd; N],
        _arrivals: BorrowedFd,
        timeout: Duration,
        _handler: FileHandler,
    ) -> io::Result<[bool; N]> {
        wire::readable(sources, timeout)
    }
}
