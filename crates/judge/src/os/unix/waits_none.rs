//! Stands in for `waits_linux.rs` on a system that does not say what a thread is waiting for.

use std::fs::Metadata;

use super::tree;
use crate::os::types::{Activity, Process, Waits};

pub fn of(processes: &[Process], _input: Option<&Metadata>) -> Waits {
    Waits {
        for_input: processes.iter().map(tree::activity).max() == Some(Activity::Asleep),
        may_wake: true,
    }
}
