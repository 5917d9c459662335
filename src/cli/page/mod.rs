//! `--html FILE`: one page that needs no network. This side gathers plain data, and the scripts in
//! `web/` draw it.

mod case;
mod listing;
pub mod puzzle;
pub mod saved;
mod table;
mod track;
mod transcript;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Serialize;
use twincheck_support::write_over;
use twincheck_text::printable;

pub use self::case::{Case, Tone};
use self::table::Table;
pub use self::table::TableCell;
use super::terminal;
use crate::shell::quoted_path;

const DOCTYPE: &[u8] = b"<!doctype html";
const STYLE: &str = concat!(
    include_str!("web/page.css"),
    include_str!("web/diagram.css")
);
const SCRIPT: &str = concat!(
    include_str!("web/dom.js"),
    include_str!("web/diagram.js"),
    include_str!("web/track.js"),
    include_str!("web/case.js"),
    include_str!("web/main.js"),
);

#[derive(clap::Args)]
pub struct Html {
    /// Also write one page to step through in a browser
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(destination))]
    html: Option<PathBuf>,
}

impl Html {
    pub fn is_wanted(&self) -> bool {
        self.html.is_some()
    }

    /// Makes and writes the page, if one was asked for.
    pub fn write(&self, page: impl FnOnce() -> Page) -> Result<()> {
        let Some(file) = &self.html else {
            return Ok(());
        };
        write_over(file, page().to_html()?)
            .with_context(|| format!("cannot write {}", file.display()))?;
        terminal::note(format!("the page is in {}", quoted_path(file)));
        Ok(())
    }
}

/// Refuses a wrong place before any work is done. Someone who takes `--html` for a switch types an
/// input or a saved case after it, and that must not be replaced.
fn destination(file: PathBuf) -> Result<PathBuf> {
    if !file.exists() {
        let folder = file.with_file_name(".");
        ensure!(folder.is_dir(), "its folder does not exist");
        return Ok(file);
    }
    ensure!(file.is_file(), "it is not a regular file");
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let mut start = Vec::new();
    File::open(&file)?
        .take(DOCTYPE.len() as u64)
        .read_to_end(&mut start)?;
    ensure!(
        extension == "html" || extension == "htm" || start.is_empty() || start == DOCTYPE,
        "it exists and is not a page; --html takes the name of the page to write"
    );
    Ok(file)
}

/// Any text may be given to a page or a case: what cannot be seen is spelled out, as on a terminal.
#[derive(Default, Serialize)]
pub struct Page {
    title: String,
    table: Option<Table>,
    notes: Vec<String>,
    cases: Vec<Case>,
}

impl Page {
    pub fn new(title: impl Display, cases: impl IntoIterator<Item = Case>) -> Self {
        Page {
            title: visible(title),
            cases: cases.into_iter().collect(),
            ..Page::default()
        }
    }

    /// The table at the top.
    pub fn table(
        mut self,
        header: impl IntoIterator<Item: Display>,
        rows: Vec<Vec<TableCell>>,
    ) -> Self {
        let header = header.into_iter().map(visible).collect();
        self.table = Some(Table { header, rows });
        self
    }

    /// A paragraph between the table and the cases.
    pub fn note(mut self, text: impl Display) -> Self {
        self.notes.push(visible(text));
        self
    }

    fn to_html(&self) -> Result<String> {
        // Only a `<` could end the element that holds the data, and in JSON it occurs only in strings.
        let data = serde_json::to_string(self)?.replace('<', "\\u003c");
        Ok(format!(
            include_str!("web/page.html"),
            style = STYLE,
            script = SCRIPT,
            data = data
        ))
    }
}

fn visible(text: impl Display) -> String {
    printable(text.to_string().as_bytes())
}
