//! Stands in for `unix.rs` on a system that cannot fork.

use std::fs::File;
use std::io;

use super::heartbeat::{ChildActivity, Heartbeat};

pub(crate) const SUPPORT: Result<(), &str> =
    Err("isolation needs a Unix system, where a process can fork");

pub(super) fn run_child(
    _stderr: &File,
    _body: &mut dyn FnMut(&Heartbeat) -> i32,
    _keep_waiting: &mut dyn FnMut(ChildActivity) -> bool,
) -> io::Result<Option<(String, ChildActivity)>> {
    Err(io::Error::other(SUPPORT.unwrap_err()))
}
