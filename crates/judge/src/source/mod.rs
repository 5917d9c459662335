//! Reads a source file, and learns from its text what the build and the runs need.

mod files;
mod foreign;
mod scan;
mod supply;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use scan::Scan;
pub use supply::Files;
use twincheck_text::decode_lossy;

use super::{Error, Language, MIB, Recipe, text};

const SIZE_LIMIT: u64 = 16 * MIB;

#[derive(Debug)]
pub struct Source {
    pub language: Language,
    /// The path as the user gave it, safe to print.
    pub shown_name: String,
    /// The absolute path, with links left as they are.
    pub path: PathBuf,
    /// What gets compiled: decoded, and with the absolute paths of data files made relative.
    pub text: String,
    /// The text with comments and literals blanked out.
    pub code: String,
}

impl Source {
    /// The source, and the data files that it names.
    pub fn read(path: &Path, recipe: &Recipe) -> Result<(Self, Files), Error> {
        let shown_name = text::path(path);
        let unreadable = |cause| Error::Read {
            file: shown_name.clone(),
            cause,
        };
        if recipe.text.is_none() && !fs::metadata(path).map_err(unreadable)?.is_file() {
            return Err(unreadable(io::Error::other(
                "it is not a file; name the source file itself",
            )));
        }
        let language = recipe.language.or_else(|| Language::of(path));
        let language = language.ok_or_else(|| Error::UnknownLanguage {
            file: shown_name.clone(),
            command: foreign::command(path),
        })?;
        let text = match &recipe.text {
            Some(text) => text.clone(),
            None => decode_lossy(&read_bounded(path).map_err(unreadable)?).into_owned(),
        };
        // As a judge would receive it from a browser.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let scan = Scan::new(&text, language);
        let (files, text) = files::find(&text, &scan);
        let path = std::path::absolute(path).map_err(unreadable)?;
        let source = Self {
            language,
            shown_name,
            path,
            text,
            code: scan.code,
        };
        Ok((source, files))
    }

    /// The folder that the file is in.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// A name for a copy of the file: like its own, but never mistaken for an option.
    pub fn plain_name(&self, extension: &str) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let plain = |character: char| {
            if character.is_alphanumeric() {
                character
            } else {
                '_'
            }
        };
        let stem: String = stem.chars().take(48).map(plain).collect();
        format!("{stem}.{extension}")
    }
}

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(SIZE_LIMIT + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > SIZE_LIMIT {
        return Err(io::Error::other(
            "it is over 16 MiB, far more than a judge accepts",
        ));
    }
    Ok(bytes)
}
