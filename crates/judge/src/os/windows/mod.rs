//! The back end for Windows.
//!
//! Each job is put in a *job object* before its first instruction, and so is whatever it starts.
//! Windows adds up their CPU time, and ends them all when our handle closes, even if we were killed.

mod files;
mod keeper;
mod pipes;
mod raw;
mod status;

use std::fs::{File, Metadata};
use std::io;
use std::path::PathBuf;

pub use files::{create_private_folder, make_executable, open_to_set_times, path_for_tools};
pub use keeper::{Keeper, activity, cpu_time};
pub use pipes::{Channel, JobEnds, Pipes};
pub use status::{describe_signal, remedy_for, signal_behind, signal_kind};

use crate::os::types::{Conventions, HardLimits, Process};

pub const CONVENTIONS: Conventions = Conventions {
    path_separator: ";",
    device_folders: &[],
    temporary_variables: &["TMP", "TEMP", "TMPDIR"],
    stub_folder: None,
    installer_folder: Some("WindowsApps"),
    python_names: &["python", "py", "python3", "pypy3"],
    gnu_linker: true,
    // With these, `printf` knows `%lld` and `%Lf`, and testlib expects lines to end in LF.
    c_flags: &["-D__USE_MINGW_ANSI_STDIO=1", "-DFOR_LINUX"],
    linked_stack: None,
    fork_server: None,
    utf8_locale: "C.UTF-8",
    can_fork: false,
    prints_crlf: true,
    tools_take_unicode: false,
    signal_noun: "exception",
};

/// Calls `handler`, on a thread of its own, for each Ctrl-C or Ctrl-Break.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

pub fn hard_limits() -> HardLimits {
    HardLimits {
        stack: u64::MAX,
        address_space: u64::MAX,
        data: u64::MAX,
        file_size: u64::MAX,
        cpu_seconds: u64::MAX,
        open_files: u64::MAX,
    }
}

// Windows has no need of the rest, or no means for it.

pub fn serve_if_keeper() {}

pub fn use_keeper(_executable: impl Into<PathBuf>) {}

pub fn halt(_process: &Process) {}

pub fn abort(_process: &Process) -> bool {
    false
}

pub fn is_deep_in_recursion(_process: &Process) -> bool {
    false
}

pub fn kills_for_memory() -> Option<u64> {
    None
}

pub fn file_in_memory() -> Option<(File, PathBuf)> {
    None
}

pub fn change_time(_file: &Metadata) -> Option<(i64, i64)> {
    None
}
