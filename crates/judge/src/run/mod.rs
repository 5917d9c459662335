//! Sets up one run of a program, and gathers its result.

mod data_files;
pub mod environment;
mod feed;
mod folder;
mod launch;
pub mod recursion;
mod request;
mod result;

pub use data_files::FileUse;
pub use feed::Feed;
pub use launch::{JavaProgram, Launch, Script, heap_flags};
pub use request::{RunRequest, Start};
pub use result::{End, Run};
