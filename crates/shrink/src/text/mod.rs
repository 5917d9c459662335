//! Shrinks a text, such as a contest problem's input, by editing its rows and tokens.
//!
//! The passes guess at the text's shape: which numbers count which lists, and which name their
//! items. The driver's test must reject a text that is invalid, so a wrong guess costs only a try.

mod access;
mod axes;
mod bulk;
mod cases;
mod counts;
mod cut;
mod editor;
mod list;
mod page;
mod removal;
mod renumber;
mod search;
mod values;

pub use editor::Editor;
pub use search::vary;
