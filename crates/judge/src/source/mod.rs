//! Reads a source file, and learns from its text what the build and the runs need.

pub mod file_use;
mod foreign;
mod scan;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use twincheck_text::{decode_lossy, read_at_most};

use crate::error::{Error, Result};
use crate::language::Language;
use crate::os;
use crate::recipe::Recipe;
use crate::text::{self, regex};

/// This is far more than a judge accepts.
const LARGEST_MEBIBYTES: u64 = 16;

#[derive(Debug)]
pub struct SourceFile {
    pub language: Language,
    /// The path as the user gave it, safe to print.
    pub shown_name: String,
    /// The absolute path, with links left as they are.
    pub path: PathBuf,
    /// What gets compiled: decoded, and with plain line ends.
    pub text: String,
    /// The text with comments and literals blanked out.
    pub code: String,
    /// The absolute paths of the other sources that are built with it.
    pub more: Vec<PathBuf>,
}

impl SourceFile {
    pub fn read(path: &Path, recipe: &Recipe) -> Result<Self> {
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
            None => {
                let bytes = File::open(path).and_then(|file| read_at_most(file, LARGEST_MEBIBYTES));
                decode_lossy(&bytes.map_err(unreadable)?).into_owned()
            }
        };
        // A judge receives the text from a browser, which makes all line ends alike.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let is_old = regex!(r"\A#!.*(?:python|pypy)2").is_match(&text);
        let language = match language {
            Language::Python if is_old && recipe.language.is_none() => Language::Python2,
            language => language,
        };
        let more = (recipe.more_sources.iter()).filter(|more| {
            let is_c = |language| matches!(language, Language::C | Language::Cpp);
            Language::of(more).is_some_and(|it| it == language || (is_c(it) && is_c(language)))
        });
        let more = more
            .map(std::path::absolute)
            .collect::<io::Result<Vec<_>>>();
        let mut more = more.map_err(unreadable)?;
        let code = scan::code(&text, language);
        let path = std::path::absolute(path).map_err(unreadable)?;
        more.retain(|more| *more != path);
        Ok(Self {
            language,
            shown_name,
            path,
            text,
            code,
            more,
        })
    }

    /// The folder that the file is in.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// A name for a copy of the file: like its own, but never mistaken for an option.
    pub fn plain_name(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_safe = |c: char| c.is_ascii() || os::CONVENTIONS.tools_take_unicode;
        let plain = |c: char| {
            if c.is_alphanumeric() && is_safe(c) {
                c
            } else {
                '_'
            }
        };
        let stem: String = stem.chars().take(48).map(plain).collect();
        format!("{stem}.{}", self.language.extension())
    }
}
