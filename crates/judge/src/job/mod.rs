//! Runs any process, whether a program or a compiler, under bounds and in a temporary folder.

pub mod bounds;
pub mod disk;
pub mod scratch;
pub mod shortage;
pub mod stream;
pub mod watch;
