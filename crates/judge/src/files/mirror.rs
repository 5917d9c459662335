//! A private copy of the user's files, which is made one file at a time as a program asks for them.
//!
//! The copy of `/home/me/words.txt` is `ROOT/home/me/words.txt`, and the program runs in the copy of
//! its source's folder. A path is always the user's own here, unless it is called a copy.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::names;
use crate::error::{Error, Result};
use crate::os::{self, Access, FileAnswer, Keeper};
use crate::source::SourceFile;
use crate::text::regex;

/// What a program finds under a name such as `input.txt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Supply {
    /// No file, as on a judge.
    Nothing,
    /// The user's own file.
    Own,
    /// The input of the run. It is also in any data file that is missing, and in this one.
    Input(Option<PathBuf>),
}

/// The files that one run has used.
#[derive(Clone, Debug, Default)]
pub struct FileLog {
    /// Those that it asked for and that may be meant as its input, and whether the user has each.
    pub wanted: BTreeMap<PathBuf, bool>,
    /// Those that held the input.
    pub inputs: BTreeSet<PathBuf>,
    pub written: BTreeSet<PathBuf>,
}

/// How much of a file or folder has been copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Copied {
    /// It exists and has its length, but none of its content.
    Outline,
    /// A file has its content, and a folder the outlines of its entries.
    Whole,
}

#[derive(Debug)]
pub struct Mirror {
    root: PathBuf,
    /// The folder of the source, without links.
    home: PathBuf,
    source_text: String,
    supply: Supply,
    input: Vec<u8>,
    /// These are kept from run to run, so that a large file is copied only once.
    copied: BTreeMap<PathBuf, Copied>,
    /// What the present run may have changed, and the next must not see.
    changed: BTreeSet<PathBuf>,
    log: FileLog,
    failure: Option<Error>,
}

impl Mirror {
    pub fn new(root: PathBuf, source: &SourceFile) -> Self {
        Self {
            root,
            home: dunce::canonicalize(source.folder()).unwrap_or_else(|_| normal(source.folder())),
            source_text: source.text.clone(),
            supply: Supply::Nothing,
            input: Vec::new(),
            copied: BTreeMap::new(),
            changed: BTreeSet::new(),
            log: FileLog::default(),
            failure: None,
        }
    }

    pub fn copy_of(&self, path: &Path) -> PathBuf {
        // Joining a path that has a root or a drive would lead to the user's own file.
        let parts = path
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        self.root.components().chain(parts).collect()
    }

    /// The directory that the program runs in.
    pub fn directory(&self) -> PathBuf {
        self.copy_of(&self.home)
    }

    /// The copies of the files that the run has written so far.
    pub fn written(&self) -> impl Iterator<Item = PathBuf> {
        self.log.written.iter().map(|path| self.copy_of(path))
    }

    /// Undoes the last run, and makes ready for one on `input`.
    pub fn reset(&mut self, supply: &Supply, input: &[u8]) -> io::Result<()> {
        if self.copied.is_empty() {
            fs::create_dir_all(self.directory())?;
            let folders = self.home.ancestors().map(Path::to_owned);
            (self.copied).extend(folders.map(|folder| (folder, Copied::Outline)));
        }
        if *supply != self.supply {
            self.discard_supplied();
            self.supply = supply.clone();
            self.discard_supplied();
        }
        if !Keeper::can_intercept() {
            let entries = fs::read_dir(self.directory())?.flatten();
            (self.changed).extend(entries.map(|entry| self.home.join(entry.file_name())));
        }
        // A folder comes before what is in it, so no link that the program has made is followed.
        for path in std::mem::take(&mut self.changed) {
            self.remove(&path)?;
        }
        (self.log, self.failure) = Default::default();
        self.input.clear();
        if matches!(supply, Supply::Input(_)) {
            self.input.extend(input);
        }
        if !Keeper::can_intercept() {
            self.guess_calls();
        }
        Ok(())
    }

    /// Marks for removal the copies at every path that the present supply decides.
    fn discard_supplied(&mut self) {
        let supplied = self.copied.keys().filter(|path| self.is_supplied(path));
        self.changed.extend(Vec::from_iter(supplied.cloned()));
    }

    /// Has `make` put a file of ours in the program's directory, unless it is there already.
    pub fn place(&mut self, name: &str, make: impl Fn(&Path) -> io::Result<()>) -> io::Result<()> {
        let path = self.home.join(name);
        if self.copied.get(&path) != Some(&Copied::Whole) {
            self.remove(&path)?;
            make(&self.copy_of(&path))?;
            self.copied.insert(path, Copied::Whole);
        }
        Ok(())
    }

    /// What the run has used, unless a file could not be provided.
    pub fn finish(&mut self) -> Result<FileLog> {
        self.failure.take().map_or(Ok(self.log.clone()), Err)
    }

    /// Makes ready for a call of the program's, on the absolute path `asked`.
    pub fn answer(&mut self, asked: &Path, access: Access) -> FileAnswer {
        let top = self.home.ancestors().last().unwrap_or(&self.home);
        let path = match asked.strip_prefix(&self.root) {
            Ok(below) => normal(&top.join(below)),
            Err(_) if self.takes_over(asked, access) => normal(asked),
            Err(_) => return FileAnswer::Proceed,
        };
        let copy = self.copy_of(&path);
        match self.prepare(&path, access) {
            // The program meets these itself, as it would by hand.
            Err(cause) if is_about_the_path(&cause) => {}
            Err(cause) => self.failure = Some(Error::temporary(&copy)(cause)),
            Ok(()) => {}
        }
        if normal(asked) == copy || matches!(access, Access::Look | Access::Execute) {
            FileAnswer::Proceed
        } else {
            FileAnswer::Divert(copy)
        }
    }

    /// Whether a path that leads to the user's own files is to lead to a copy instead. The runtime
    /// opens many files too, so it has to be one that the source spells out or would overwrite.
    fn takes_over(&self, path: &Path, access: Access) -> bool {
        let is_spelled = |path: &Path| {
            let name = path.to_str().filter(|name| name.len() > 1);
            name.is_some_and(|name| self.source_text.contains(name))
        };
        let is_in_spelled_folder = || path.parent().is_some_and(is_spelled);
        let is_wanted = match access {
            Access::Look | Access::Execute => false,
            _ if self.changed.contains(path) || is_spelled(path) => true,
            Access::Read => names::is_input(path) && is_in_spelled_folder(),
            Access::Replace if path.starts_with(&self.home) => true,
            _ => is_in_spelled_folder(),
        };
        let devices = os::CONVENTIONS.device_folders.iter().map(Path::new);
        is_wanted
            && !(devices.chain(self.root.parent())).any(|folder| path.starts_with(folder))
            && fs::metadata(path).ok().is_none_or(|found| found.is_file())
    }

    /// Puts in place what a call needs, and remembers what it may change.
    fn prepare(&mut self, path: &Path, access: Access) -> io::Result<()> {
        let is_new_to_run = !path.ancestors().any(|above| self.changed.contains(above));
        let is_output = || names::is_output(path);
        let writes = matches!(access, Access::Replace | Access::Extend)
            || (access == Access::Update && is_output());
        if writes {
            self.log.written.insert(path.to_owned());
        }
        // The folders that the program runs in always stay.
        if !is_new_to_run || (self.home.starts_with(path) && access != Access::Read) {
            return Ok(());
        }
        match access {
            Access::Look | Access::Make => self.provide(path, Copied::Outline)?,
            // An answer must not be appended to the one that the user's last run left.
            _ if access == Access::Replace || (writes && is_output()) => {
                self.make_parent(path)?;
                if !path.is_dir() {
                    self.remove(path)?;
                }
                if access == Access::Update {
                    File::create(self.copy_of(path))?;
                }
            }
            Access::Read | Access::Update => self.provide(path, Copied::Whole)?,
            _ => self.copy(path, Copied::Whole)?,
        }
        let may_change = match access {
            Access::Look | Access::Read | Access::Execute => false,
            Access::Make => !self.copied.contains_key(path),
            _ => true,
        };
        if may_change {
            self.changed.insert(path.to_owned());
        }
        Ok(())
    }

    /// Whether [`Supply`] decides what is at `path`.
    fn is_supplied(&self, path: &Path) -> bool {
        let is_chosen = matches!(&self.supply, Supply::Input(Some(chosen)) if chosen == path);
        is_chosen || (names::is_input(path) && !path.is_dir())
    }

    /// Puts at `path` what a program that reads it is to find.
    fn provide(&mut self, path: &Path, extent: Copied) -> io::Result<()> {
        let is_supplied = self.is_supplied(path);
        let may_be_input = is_supplied
            || (extent == Copied::Whole
                && names::may_hold_input(path, &self.source_text)
                && !path.is_dir());
        if may_be_input {
            let exists = path.exists();
            self.log.wanted.insert(path.to_owned(), exists);
            if matches!(self.supply, Supply::Input(_)) && (is_supplied || !exists) {
                self.make_parent(path)?;
                self.changed.insert(path.to_owned());
                self.log.inputs.insert(path.to_owned());
                return fs::write(self.copy_of(path), &self.input);
            }
        }
        self.copy(path, extent)
    }

    /// Copies the user's file or folder, if there is one and the program may see it.
    fn copy(&mut self, path: &Path, extent: Copied) -> io::Result<()> {
        if self.copied.get(path) >= Some(&extent)
            || self.changed.contains(path)
            || (self.supply != Supply::Own && self.is_supplied(path))
        {
            return Ok(());
        }
        let Ok(found) = fs::metadata(path) else {
            // The program may be about to make it.
            return (path.parent()).map_or(Ok(()), |parent| self.copy(parent, Copied::Outline));
        };
        self.make_parent(path)?;
        let copy = self.copy_of(path);
        match extent {
            _ if found.is_dir() => fs::create_dir_all(copy)?,
            _ if !found.is_file() => return Ok(()),
            Copied::Outline => File::create(copy)?.set_len(found.len())?,
            Copied::Whole => drop(fs::copy(path, copy)?),
        }
        if found.is_dir() && extent == Copied::Whole {
            for entry in fs::read_dir(path)? {
                self.copy(&entry?.path(), Copied::Outline)?;
            }
        }
        self.copied.insert(path.to_owned(), extent);
        Ok(())
    }

    /// Makes the folder of `path` even if the user has none, since it may be another machine's.
    fn make_parent(&self, path: &Path) -> io::Result<()> {
        let missing = path.parent().filter(|&it| !self.copied.contains_key(it));
        missing.map_or(Ok(()), |parent| fs::create_dir_all(self.copy_of(parent)))
    }

    /// Removes the copy of `path`, and forgets it.
    fn remove(&mut self, path: &Path) -> io::Result<()> {
        let below = (self.copied.range(path.to_owned()..).map(|(below, _)| below))
            .take_while(|below| below.starts_with(path));
        for below in Vec::from_iter(below.cloned()) {
            self.copied.remove(&below);
        }
        if let Some(parent) = path.parent().and_then(|it| self.copied.get_mut(it)) {
            *parent = Copied::Outline;
        }
        let copy = self.copy_of(path);
        match fs::symlink_metadata(&copy) {
            Ok(found) if found.is_dir() => fs::remove_dir_all(copy),
            Ok(_) => fs::remove_file(copy),
            Err(_) => Ok(()),
        }
    }

    /// Where calls cannot be seen, acts as if the program opened each data file that it quotes.
    fn guess_calls(&mut self) {
        let text = self.source_text.clone();
        for quoted in regex!(r#"["'`]([^"'`\s/][^"'`\s]*\.(?:txt|inp?|dat|out|ans|csv|json))["'`]"#)
            .captures_iter(&text)
        {
            let path = self.directory().join(quoted[1].replace(r"\\", r"\"));
            // A path with a root or a drive of its own leads past the mirror.
            if !path.starts_with(&self.root) || quoted[1].contains(':') {
                continue;
            }
            let is_written = names::is_output(&path);
            self.answer(
                &path,
                if is_written {
                    Access::Replace
                } else {
                    Access::Read
                },
            );
        }
    }
}

/// `path` from the root down, with each `..` resolved.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::ParentDir => drop(normal.pop()),
            Component::CurDir => {}
            part => normal.push(part),
        }
    }
    normal
}

fn is_about_the_path(cause: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(
        cause.kind(),
        AlreadyExists
            | InvalidFilename
            | IsADirectory
            | NotADirectory
            | NotFound
            | PermissionDenied
    )
}
