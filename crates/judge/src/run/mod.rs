//! Sets up one run of a program, and gathers its result.

pub mod data_files;
pub mod environment;
pub mod feed;
pub mod folder;
pub mod launch;
pub mod recursion;
pub mod request;
pub mod result;
