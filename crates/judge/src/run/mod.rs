//! Sets up one run of a program, and gathers its result.

pub mod environment;
mod feed;
mod input_files;
mod launch;
mod output_file;
pub mod recursion;
mod request;
mod result;

pub use feed::Feed;
pub use input_files::FileUse;
pub use launch::{JavaProgram, Launch, Script, heap_flags};
pub use request::{RunRequest, Start};
pub use result::{End, Run};
