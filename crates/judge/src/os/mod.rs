//! Everything that depends on the operating system. It imports nothing from the rest of the crate.
//!
//! [`types`] holds the plain data that crosses this seam. A back end is a module that provides the
//! names listed below, so another system is one more folder and one more `cfg_attr`.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod backend;
mod types;

pub use types::*;

// Running jobs. A `Keeper` runs one job at a time, lists its processes, and ends them all even if
// we are killed. A `Channel` carries requests to a long-lived job, and its replies.
pub use backend::{Channel, Keeper, serve_if_keeper, use_keeper};

// Talking to a job while it runs. `Pipes::waits` may say of any sleeping job that it waits for input
// and may wake.
pub use backend::{JobEnds, Pipes};

// Our own Ctrl-C.
pub use backend::on_interrupt;

// Looking at a running process, and stopping it. `abort` and the search for recursion may always
// say no.
pub use backend::{abort, activity, cpu_time, halt, is_deep_in_recursion};

// What a `Termination::Signal` means. On a system without signals it may hold an exception's code.
pub use backend::{describe_signal, signal_behind, signal_kind};

// What the machine has refused or would refuse. Where there are no such limits, they are `u64::MAX`.
pub use backend::{hard_limits, kills_for_memory, remedy_for};

// Files. `file_in_memory` and `change_time` may give `None`.
pub use backend::{
    change_time, create_private_folder, file_in_memory, make_executable, open_to_set_times,
    path_for_tools,
};

// What compilers and paths are like on this system.
pub use backend::CONVENTIONS;
