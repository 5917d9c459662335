//! Finds a C or C++ compiler, and its flags.

use std::path::Path;

use crate::build::builder::Builder;
use crate::build::cache::Key;
use crate::build::tool::{self, Tools, stack_option};
use crate::error::Result;
use crate::language::Language;
use crate::os::{self, Invocation};
use crate::text;

/// Warnings stay on, because `-w` also makes GCC accept some programs that a judge rejects.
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
    /// Whether the recipe's flags turn on the sanitizers.
    pub sanitized: bool,
    pub tool: Invocation,
    /// All options but the dialect and the search for headers. The user's come last, and win.
    pub flags: Vec<String>,
    /// The tool and its flags.
    pub key: Key,
}

impl Compiler {
    pub fn find(language: Language, builder: &Builder) -> Result<Self> {
        let sanitized = (builder.recipe.flags.iter()).any(|flag| flag.starts_with("-fsanitize="));
        let (variable, users_flags) = match language {
            Language::C => ("CC", "CFLAGS"),
            _ => ("CXX", "CXXFLAGS"),
        };
        let tool = match (tool::chosen(variable)?, language) {
            (Some(chosen), _) => chosen,
            (None, Language::C) => {
                Invocation::new(tool::find(&["gcc", "clang", "cc"], "GCC or Clang")?)
            }
            (None, _) => Invocation::new(tool::find(
                &["g++", "clang++", "c++"],
                "GCC or Clang with C++",
            )?),
        };
        let lenience = OLD_C.iter().filter(|_| language == Language::C);
        // A quick build is not `-O0`, which would compile all of testlib's unused functions.
        let effort = if builder.recipe.quick { "-Og" } else { "-O2" };
        let ours = (FLAGS.iter().chain(os::CONVENTIONS.c_flags))
            .chain(lenience)
            .chain([&effort]);
        let mut flags: Vec<String> = ours.map(|&flag| flag.to_owned()).collect();
        flags.extend(stack_option());
        flags.extend(tool::words_of(users_flags)?);
        flags.extend_from_slice(&builder.recipe.flags);
        // This part of Clang's check of bounds stops a program without saying why.
        if sanitized && is_clang(&tool, builder.tools)? {
            flags.push("-fno-sanitize=local-bounds".to_owned());
        }
        let key = builder
            .tools
            .identify(&tool, "--version")?
            .with(language.name())
            .with_words(&flags)
            .with_variables(&VARIABLES);
        Ok(Self {
            language,
            sanitized,
            tool,
            flags,
            key,
        })
    }

    /// Whether the user has fixed the dialect.
    pub fn has_dialect(&self) -> bool {
        self.flags.iter().any(|flag| flag.starts_with("-std="))
    }

    /// The flags for a call that does not link.
    pub fn flags_without_linking(&self) -> impl Iterator<Item = &String> {
        (self.flags.iter()).filter(|flag| !flag.starts_with("-Wl,") && !flag.starts_with("-l"))
    }

    /// A call that compiles `file` and lists in `makefile` what it reads. `kind` is `-header` for a
    /// header, and else empty. Libraries among the flags have to follow the file.
    pub fn call(&self, dialect: &str, file: &Path, kind: &str, makefile: &Path) -> Invocation {
        let language = self.language.name().to_lowercase();
        (self.tool.clone().arg(format!("-std={dialect}")))
            .args(["-MD", "-MT", "main", "-MF"])
            .arg(makefile)
            .args(["-x", &(language + kind)])
            .arg(file)
            .args(["-x", "none"])
    }
}

fn is_clang(tool: &Invocation, tools: Tools) -> Result<bool> {
    let description = match tool::real_file(tool.program.as_ref()) {
        Some(real) => text::path(real.file_name().unwrap_or_default()),
        None => tools.ask(tool.clone().arg("--version"))?,
    };
    Ok(description.contains("clang"))
}
