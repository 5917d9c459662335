//! Gives a program the files around its source, and keeps what it writes away from them.

mod mirror;
pub mod names;

pub use mirror::{FileLog, Mirror, Supply};
