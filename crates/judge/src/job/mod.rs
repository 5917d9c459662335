//! Runs any process, whether a program or a compiler, under bounds and in a temporary folder.

mod bounds;
mod disk;
mod scratch;
pub mod shortage;
mod stream;
mod watch;

pub use bounds::{Bounds, Breach, FILE_LIMIT};
pub use disk::Written;
pub use scratch::Scratch;
pub use watch::{JobEnd, TICK, Watch, execute, supervise};
