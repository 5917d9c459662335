//! Stands in for `unix.rs` on a system that cannot fork.

use std::fs::File;
use std::io;

use super::heartbeat::{Activity, Heartbeat};

pub(crate) const SUPPORT: Result<(), &str> =
    Err("isolation needs a Unix system, where a process can fork");

pub(super) fn run_child(
    _stderr: &File,
    _body: &mut dyn FnMut(&Heartbeat) -> i32,
    _keep_waiting: &mut dyn FnMut(Activity) -> bool,
) -> io::Result<Option<(String, Activity)>> {
    Err(io::Error::other(SUPPORT.unwrap_err()))
}
