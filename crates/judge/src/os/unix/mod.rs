//! The back end for Linux and other Unix systems.
//!
//! Programs are not our children. Each is started by a *keeper*: a second copy of this executable
//! that goes no further than [`serve_if_keeper`], and serves one job at a time over a socket.
//!
//! - A child's peak memory starts from its parent's size, which hides little if that is a keeper.
//! - A keeper adopts orphans, so whatever a program leaves behind is its descendant and nobody
//!   else's, even after `setsid`.
//! - When the socket closes, even because we were killed, the keeper kills its descendants and
//!   removes its folder.

mod files;
#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
#[path = "intercept_linux.rs"]
mod intercept;
#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
#[path = "intercept_none.rs"]
mod intercept;
mod keeper;
mod pipes;
mod raw;
mod rlimits;
#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
mod seccomp;
mod serve;
mod signals;
mod spawn;
mod stack;
#[cfg_attr(target_os = "linux", path = "tree_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "tree_ps.rs")]
mod tree;
#[cfg_attr(target_os = "linux", path = "waits_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "waits_none.rs")]
mod waits;
mod wire;

pub use files::{
    Channel, change_time, create_private_folder, file_in_memory, make_executable,
    open_to_set_times, path_for_tools,
};
pub use keeper::{Keeper, serve_if_keeper, use_keeper};
pub use pipes::{JobEnds, Pipes};
pub use rlimits::{hard_limits, remedy_for};
pub use signals::on_interrupt;
pub use signals::{abort, describe_signal, halt, signal_behind, signal_kind};
pub use stack::is_deep_in_recursion;
pub use tree::{activity, cpu_time, kills_for_memory};

use crate::os::types::Conventions;

pub const CONVENTIONS: Conventions = Conventions {
    path_separator: ":",
    device_folders: &["/dev/", "/proc/"],
    stub_folder: cfg_select! { target_os = "macos" => Some("/usr/bin"), _ => None },
    temporary_variables: &["TMPDIR"],
    installer_folder: None,
    python_names: &["python3", "python", "pypy3"],
    c_flags: &[],
    // This is the most that Apple's linker allows.
    linked_stack: cfg_select! { target_os = "macos" => Some(512 << 20), _ => None },
    utf8_locale: cfg_select! { target_os = "macos" => "en_US.UTF-8", _ => "C.UTF-8" },
    can_fork: true,
    prints_crlf: false,
    tools_take_unicode: true,
    signal_noun: "signal",
    gnu_linker: cfg!(target_os = "linux"),
    fork_server: cfg_select! { target_os = "linux" => Some(include_str!("fork_server.c")), _ => None },
};
