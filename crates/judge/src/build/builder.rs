//! The steps that the builds of all languages share: running a compiler, and caching what it makes.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::cache::{self, Cache, Key, PackedFolder};
use super::dependency::Dependency;
use super::diagnostics;
use super::tool::Tools;
use crate::error::{Error, Result};
use crate::job::Scratch;
use crate::language::Language;
use crate::os::{self, Invocation};
use crate::recipe::Recipe;
use crate::run::Launch;
use crate::source::SourceFile;
use crate::warm::Warm;

/// What a build finds out besides how to start the program. For a command it is all empty.
#[derive(Debug, Default)]
pub struct Built {
    pub language: Option<Language>,
    pub warm: Option<Warm>,
    pub notes: Vec<String>,
    /// The user's own files that the source includes.
    pub headers: Vec<PathBuf>,
    /// A hash of all that went into the build.
    pub fingerprint: Option<String>,
}

/// What a step of a build leaves besides its files.
#[derive(Default, Serialize, Deserialize)]
pub struct BuildRecord {
    /// The files that it depends on, beyond those in its key.
    pub inputs: Vec<Dependency>,
    pub notes: Vec<String>,
    /// It may depend on more than is known, and so must not be cached.
    pub unsure: bool,
}

impl BuildRecord {
    /// The record of a step that has read `paths`, which are the user's own.
    pub fn reading(paths: &[PathBuf]) -> Self {
        Self {
            inputs: Vec::from_iter(paths.iter().map(|path| Dependency::new(path, true))),
            ..Self::default()
        }
    }

    /// Whether the result of a step that began at `start` may be cached.
    pub fn is_reusable(&self, start: SystemTime) -> bool {
        !self.unsure && !self.inputs.iter().any(|input| input.changed_since(start))
    }
}

/// One build of one source, while it goes on.
pub struct Builder<'a> {
    pub source: &'a SourceFile,
    pub recipe: &'a Recipe,
    pub tools: Tools<'a>,
    pub cache: Option<Cache>,
    pub built: Built,
    /// All that went into the steps so far.
    fingerprint: Key,
}

impl<'a> Builder<'a> {
    pub fn new(
        source: &'a SourceFile,
        recipe: &'a Recipe,
        home: &'a Scratch,
        stop: &'a AtomicBool,
    ) -> Self {
        let cache = Cache::open(recipe.cache.as_deref(), &home.work());
        let built = Built {
            language: Some(source.language),
            notes: Vec::from_iter(cache.as_ref().err().cloned()),
            ..Built::default()
        };
        Self {
            source,
            recipe,
            tools: Tools { home, stop },
            cache: cache.ok(),
            built,
            fingerprint: Key::new(),
        }
    }

    /// The path of a file or folder that lasts as long as the program.
    pub fn path(&self, name: &str) -> PathBuf {
        self.tools.home.path(name)
    }

    /// Writes a file for a compiler to read, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        (self.tools.home).write(&format!("work{MAIN_SEPARATOR}{name}"), text.as_bytes())
    }

    /// Runs a compiler on `copy`, and reports its errors as errors in the user's own file.
    pub fn compile(&self, compiler: Invocation, copy: &Path) -> Result<BuildRecord> {
        match self.tools.run(compiler)? {
            Ok(_) => Ok(BuildRecord::reading(&self.source.more)),
            Err(message) => Err(diagnostics::error(&message, self.source, copy)),
        }
    }

    /// Fills the folder called `name` from the cache, or else by calling `make` and caching that.
    pub fn cached(
        &mut self,
        key: Key,
        name: &str,
        make: impl FnOnce(&Self, &Path) -> Result<BuildRecord>,
    ) -> Result<PathBuf> {
        let folder = self.path(name);
        fs::create_dir_all(&folder).map_err(Error::temporary(&folder))?;
        let entry = self.cache.as_ref().map(|cache| cache.path(&key, "files"));
        let found: Option<(BuildRecord, PackedFolder)> = entry.as_deref().and_then(cache::load);
        let record = match found {
            Some((record, files)) if record.inputs.iter().all(Dependency::is_current) => {
                cache::unpack(&files, &folder).map_err(Error::temporary(&folder))?;
                record
            }
            _ => {
                let start = SystemTime::now();
                let record = make(self, &folder)?;
                if let (Some(cache), Some(entry)) = (&self.cache, entry)
                    && record.is_reusable(start)
                    && let Err(note) = cache.store_folder(&entry, &record, &folder)
                {
                    self.built.notes.push(note);
                    self.cache = None;
                }
                record
            }
        };
        self.fingerprint = self.fingerprint.clone().with(key.name());
        for input in record.inputs.into_iter().filter(|input| input.own) {
            if let Some(state) = input.state {
                self.fingerprint = self.fingerprint.clone().with(state);
                self.built.headers.push(input.path.into());
            }
        }
        self.built.fingerprint = Some(self.fingerprint.name());
        self.built.notes.extend(record.notes);
        Ok(folder)
    }

    /// As [`cached`](Self::cached), for a `make` that writes one executable at the path it gets.
    pub fn executable(
        &mut self,
        key: Key,
        make: impl FnOnce(&Self, &Path) -> Result<BuildRecord>,
    ) -> Result<Launch> {
        let name = format!("main{EXE_SUFFIX}");
        let folder = self.cached(key, "bin", |this, bin| make(this, &bin.join(&name)))?;
        let executable = folder.join(name);
        os::make_executable(&executable).map_err(Error::temporary(&executable))?;
        Ok(Launch::Native(Invocation::new(executable)))
    }
}
