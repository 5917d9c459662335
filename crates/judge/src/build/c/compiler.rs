//! One call of a C or C++ compiler.

use std::ffi::OsString;
use std::path::Path;

use super::head::Head;
use super::{Order, includes};
use crate::build::cache::Key;
use crate::build::workshop::{Record, Workshop};
use crate::build::{complaint, tool};
use crate::os::Invocation;
use crate::{Error, Language, sanitizer};

/// Not `-w`, which also makes GCC accept some programs that a judge rejects.
const FLAGS: [&str; 3] = ["-DONLINE_JUDGE", "-DBOJ", "-pipe"];

/// What was a warning until GCC 14 and Clang 16, and still is on most judges.
const OLD_C: [&str; 5] = [
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-incompatible-pointer-types",
    "-Wno-int-conversion",
    "-Wno-return-mismatch",
];

/// Variables that change which programs and libraries a compiler uses.
const VARIABLES: [&str; 4] = [
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "LIBRARY_PATH",
    "SDKROOT",
];

pub struct Compiler {
    pub language: Language,
    tool: Invocation,
    /// All options but the dialect and the search for headers. The user's come last, and win.
    pub flags: Vec<String>,
    /// The tool and its flags.
    pub key: Key,
}

impl Compiler {
    pub fn find(language: Language, order: Order, workshop: &Workshop) -> Result<Self, Error> {
        let (variable, users_flags, names, package, lenience): (_, _, _, _, &[&str]) =
            match language {
                Language::C => (
                    "CC",
                    "CFLAGS",
                    ["gcc", "clang", "cc"],
                    "GCC or Clang",
                    &OLD_C,
                ),
                _ => (
                    "CXX",
                    "CXXFLAGS",
                    ["g++", "clang++", "c++"],
                    "GCC or Clang with C++",
                    &[],
                ),
            };
        let tool = match tool::chosen(variable)? {
            Some(chosen) => chosen,
            None => Invocation::new(tool::find(&names, package)?),
        };
        // Not `-O0`, which also compiles the unused functions that make up most of testlib.
        let effort = if order.recipe.quick { "-Og" } else { "-O2" };
        let ours = FLAGS.iter().chain(lenience).chain([&effort]);
        let mut flags: Vec<String> = ours.map(|&flag| flag.to_owned()).collect();
        flags.extend(tool::words_of(users_flags)?);
        flags.extend_from_slice(&order.recipe.flags);
        if order.sanitized {
            flags.extend(sanitizer::FLAGS.iter().map(|&flag| flag.to_owned()));
            // This part of Clang's check of bounds stops a program without saying why.
            if is_clang(&tool, workshop)? {
                flags.push("-fno-sanitize=local-bounds".to_owned());
            }
        }
        let key = tool::identify(workshop, &tool, "--version")?
            .with(language.name())
            .with_words(&flags)
            .with_variables(&VARIABLES);
        Ok(Self {
            language,
            tool,
            flags,
            key,
        })
    }

    /// Whether the user has fixed the dialect.
    pub fn has_dialect(&self) -> bool {
        self.flags.iter().any(|flag| flag.starts_with("-std="))
    }

    /// A call that compiles `file`, which is a `kind` of file in this language, and lists in
    /// `makefile` what it reads. Libraries among the flags have to follow the file.
    pub fn call(&self, dialect: &str, file: &Path, kind: &str, makefile: &Path) -> Invocation {
        let language = self.language.name().to_lowercase();
        (self.tool.clone().arg(format!("-std={dialect}")))
            .args(["-MD", "-MT", "main", "-MF"])
            .arg(makefile)
            .args(["-x", &(language + kind)])
            .arg(file)
            .args(["-x", "none"])
    }

    /// Makes `executable`, or gives the compiler's complaint.
    pub fn compile(
        &self,
        dialect: &str,
        order: Order,
        workshop: &Workshop,
        executable: &Path,
    ) -> Result<Result<Record, String>, Error> {
        let Order { source, recipe, .. } = order;
        let name = source.plain_name(source.language.extension());
        let attempt = |head: Option<&Head>, shortcuts: &[&str]| {
            let copy = workshop.write(&name, head.map_or(&source.text, |head| &head.rest))?;
            let makefile = workshop.write("inputs.d", "")?;
            let (generated, prelude) = match head {
                Some(head) => (head.generated(), Some(head.header())),
                None => includes::write_generated(recipe, workshop)?,
            };
            let call = (self.call(dialect, &copy, "", &makefile))
                .args(includes::search(order, &source.text, &generated))
                .args(
                    prelude
                        .iter()
                        .flat_map(|path| ["-include".as_ref(), path.as_os_str()]),
                )
                .arg(hide_folder(&copy))
                .args(&self.flags)
                .args(shortcuts)
                .args(["-fdiagnostics-color=never", "-lm", "-o"])
                .arg(executable);
            Ok(workshop.run(call)?.map(|_| {
                let ours = [workshop.path(""), generated.with_file_name("")];
                let mut record = includes::record(order, &source.text, self, &makefile, &ours);
                record
                    .inputs
                    .extend(head.into_iter().flat_map(|head| head.inputs.clone()));
                record
            }))
        };
        let mut shortcuts = Vec::new();
        // Static programs start twice as fast, but macOS and some distributions cannot link them.
        if cfg!(target_os = "linux") && !order.sanitized {
            shortcuts.extend(["-static", "-s"]);
        }
        // Functions that nothing calls are then not compiled at all.
        if recipe.quick || order.sanitized {
            shortcuts.push("-fwhole-program");
        }
        let head = Head::precompiled(self, dialect, order, workshop)?;
        match attempt(head.as_ref(), &shortcuts)? {
            Err(message) if complaint::located_errors(&message) == 0 => attempt(None, &[]),
            result => Ok(result),
        }
    }
}

fn is_clang(tool: &Invocation, workshop: &Workshop) -> Result<bool, Error> {
    let description = match tool::itself(tool.program.as_ref()) {
        Some(real) => real
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        None => workshop.ask(tool.clone().arg("--version"))?,
    };
    Ok(description.contains("clang"))
}

/// An option that keeps the temporary folder of `copy` out of the program's own messages.
fn hide_folder(copy: &Path) -> OsString {
    let mut option = OsString::from("-fmacro-prefix-map=");
    option.push(copy.with_file_name("="));
    option
}
