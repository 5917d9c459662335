//! Plumbing that the oracle and the command share.
//!
//! This crate is internal to twincheck, and may change in any release.

#![allow(missing_docs)]

pub mod case_file;
mod files;
mod layout;

use std::fmt::Display;

pub use files::{write_new, write_over};
pub use layout::{PAGE_WIDTH, gallery, side_by_side, width};

/// The items, with `separator` between them.
pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(separator)
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number / 1_000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1_000),
    }
}

/// "1 case", "2,000 cases".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count))
}
