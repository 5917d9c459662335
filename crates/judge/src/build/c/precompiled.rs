//! Precompiles the *head* of a C++ source: the lines that it starts with, up to a large header.
//!
//! Making one costs as much as three or four plain builds, so it is made only for a head that
//! earlier commands have also compiled. Whatever goes wrong here leaves a plain build.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::compiler::Compiler;
use super::includes::HeaderSearch;
use crate::build::builder::Builder;
use crate::build::cache;
use crate::build::dependency::Dependency;
use crate::error::Result;
use crate::language::Language;
use crate::recipe::Recipe;
use crate::source::SourceFile;

/// GCC's header for the whole standard library.
pub const EVERYTHING: &str = "bits/stdc++.h";
const LARGE: [&str; 2] = [EVERYTHING, "testlib.h"];

/// On how many earlier occasions a head must have been compiled.
const OCCASIONS: usize = 2;
/// A long-lived command counts as a new occasion this often.
const OCCASION_SECONDS: u64 = 30;

/// A precompiled head, in a folder of the cache.
pub struct PrecompiledHead {
    folder: PathBuf,
    /// The source, with empty lines in place of its head.
    pub rest: String,
    pub inputs: Vec<Dependency>,
}

impl PrecompiledHead {
    /// The file to include, beside which a compiler finds the precompiled form.
    pub fn header(&self) -> PathBuf {
        self.folder.join("head.h")
    }

    /// The folder of the recipe's headers.
    pub fn generated(&self) -> PathBuf {
        self.folder.join("include")
    }

    /// The recipe's prelude and the source's head, if they are precompiled or now worth it.
    pub fn find_or_make(
        compiler: &Compiler,
        dialect: &str,
        recipe: &Recipe,
        builder: &Builder,
    ) -> Result<Option<Self>> {
        let (Some(cache), Language::Cpp) = (&builder.cache, compiler.language) else {
            return Ok(None);
        };
        let (lines, rest) = split(builder.source);
        let text = format!("{}\n{lines}", recipe.prelude.as_deref().unwrap_or(""));
        // A precompiled header does not keep the effect of these.
        let has_pragma = text.contains("GCC optimize") || text.contains("GCC target");
        if !text.contains("include") || has_pragma {
            return Ok(None);
        }
        let search = HeaderSearch::new(builder.source, recipe, &text);
        let key = search.add_to(compiler.key.clone());
        let mut head = Self {
            folder: cache.path(&key.with(dialect).with(&text), "head"),
            rest,
            inputs: Vec::new(),
        };
        let (record, compiled) = (head.folder.join("record"), head.folder.join("head.h.gch"));
        if let Some((inputs, compiled)) = cache::load::<(Vec<Dependency>, Dependency)>(&record)
            && inputs.iter().chain([&compiled]).all(Dependency::is_current)
        {
            cache::mark_used(&head.folder);
            return Ok(Some(Self { inputs, ..head }));
        }
        let Some(_lock) = claim(&head.folder) else {
            return Ok(None);
        };

        let start = SystemTime::now();
        let written = cache::unpack(&recipe.headers, &head.generated())
            .and_then(|()| fs::write(head.header(), &text));
        let (makefile, unfinished) = (head.folder.join("inputs.d"), head.folder.join("unfinished"));
        let call = (compiler.call(dialect, &head.header(), "-header", &makefile))
            .args(search.options(&head.generated()))
            .args(compiler.flags_without_linking())
            .arg("-o")
            .arg(&unfinished);
        let is_made = written.is_ok() && builder.tools.run(call)?.is_ok();
        let made = search.record(&compiler.flags, &makefile, &[&head.folder]);
        let is_kept = is_made
            && made.is_reusable(start)
            && fs::rename(&unfinished, &compiled).is_ok()
            && cache::store(&record, &(&made.inputs, Dependency::new(&compiled, false))).is_ok();
        head.inputs = made.inputs;
        if !is_kept {
            let _ = fs::remove_dir_all(&head.folder);
        }
        Ok(is_kept.then_some(head))
    }
}

/// Counts this occasion. If the head is due and nobody else is making it, returns the lock on it.
fn claim(folder: &Path) -> Option<File> {
    fs::create_dir_all(folder).ok()?;
    let path = folder.join("occasions");
    let seconds = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs();
    let now = format!("{} {}", std::process::id(), seconds / OCCASION_SECONDS);
    let seen = fs::read_to_string(&path).unwrap_or_default();
    let mut file = File::options().create(true).append(true).open(path).ok()?;
    if seen.lines().filter(|&line| line != now).count() >= OCCASIONS {
        return file.try_lock().ok().map(|()| file);
    }
    if !seen.lines().any(|line| line == now) {
        file.write_all(format!("{now}\n").as_bytes()).ok()?;
    }
    None
}

/// The directives that the source starts with, up to the last large header, and the rest of it.
/// Only plain `#include`, `#define` and `#undef` lines can be moved without changing their meaning.
fn split(source: &SourceFile) -> (String, String) {
    let mut lines: Vec<&str> = source.text.split('\n').collect();
    let (mut directives, mut taken) = (Vec::new(), 0);
    for (number, (line, code)) in lines.iter().zip(source.code.split('\n')).enumerate() {
        if line.trim_end().ends_with('\\') {
            break;
        } else if code.trim().is_empty() {
            continue;
        }
        let Some(directive) = line.trim().strip_prefix('#').map(str::trim_start) else {
            break;
        };
        let name = directive.strip_prefix("include").map(str::trim_start);
        let is_large = |name: &str| {
            let mut parts = name.split(['"', '<', '>']);
            parts.nth(1).is_some_and(|name| LARGE.contains(&name))
        };
        let is_plain = match name {
            Some(name) => name.starts_with('<') || is_large(name),
            None => directive.starts_with("define") || directive.starts_with("undef"),
        };
        if !is_plain || line.contains("/*") || line.contains("*/") {
            break;
        }
        directives.push(number);
        if name.is_some_and(is_large) {
            taken = directives.len();
        }
    }
    let take = |&number: &usize| format!("{}\n", std::mem::take(&mut lines[number]).trim());
    let head = directives[..taken].iter().map(take).collect();
    (head, lines.join("\n"))
}
