//! C and C++: tries the judge's dialect, and then the others that people write.

mod compiler;
mod fork_server;
mod includes;
mod precompiled;

use std::ffi::{OsString, c_long};
use std::path::{Path, PathBuf};

use compiler::Compiler;
use includes::HeaderSearch;
use precompiled::{EVERYTHING, PrecompiledHead};

use super::builder::{BuildRecord, Builder};
use super::cache;
use super::dependency::Dependency;
use super::diagnostics::{self, located_errors, missing_header};
use crate::error::{Error, Result};
use crate::language::Language;
use crate::os;
use crate::recipe::Recipe;
use crate::run::Launch;
use crate::text::regex;
use crate::warm::Warm;
use crate::warm::native::WarmNative;

/// What the stand-in for [`EVERYTHING`] includes, for compilers that lack that header.
const STANDARD_HEADERS: &str = "algorithm any array bit bitset cassert cctype cfenv cfloat charconv \
    chrono cinttypes climits cmath compare complex concepts cstdarg cstddef cstdint cstdio cstdlib \
    cstring ctime deque exception forward_list fstream functional initializer_list iomanip ios \
    iostream istream iterator limits list map memory mutex numbers numeric optional ostream queue \
    random ranges regex set span sstream stack stdexcept string string_view thread tuple \
    type_traits typeinfo unordered_map unordered_set utility valarray variant vector";

/// The record of a build, or the compiler's error message.
type Compiled = Result<BuildRecord, String>;

/// Compiled sources, and the files that they depend on.
type Objects = (Vec<PathBuf>, Vec<Dependency>);

pub fn build(builder: &mut Builder) -> Result<Launch> {
    let (source, recipe) = (builder.source, builder.recipe);
    let compiler = Compiler::find(source.language, builder)?;
    // The name counts since assertions print it.
    let name = source.plain_name();
    let dialect = recipe.dialect.as_deref().unwrap_or_default();
    let key = HeaderSearch::new(source, recipe, &source.text).add_to(compiler.key.clone());
    let key = (key.with_words([&name, dialect, &source.text])).with_words(&source.more);
    let key = key.with_words(os::CONVENTIONS.fork_server);
    let launch = builder.executable(key, |builder, executable| {
        let mut message = match in_any_dialect(&compiler, recipe, builder, executable)? {
            Ok(record) => return Ok(record),
            Err(message) => message,
        };
        if source.language == Language::C
            && located_errors(&message) > 0
            && let Ok(cpp) = Compiler::find(Language::Cpp, builder)
        {
            // A header such as `<vector>` shows which language's errors are the ones to mend.
            let meant_as_cpp = missing_header(&message)
                .is_some_and(|header| header == EVERYTHING || !header.contains('.'));
            match in_any_dialect(&cpp, recipe, builder, executable)? {
                Ok(mut record) => {
                    let note =
                        "the source is built as C++, since it is not C; end its name in .cpp";
                    record.notes.insert(0, note.to_owned());
                    return Ok(record);
                }
                Err(as_cpp) if meant_as_cpp => message = as_cpp,
                Err(_) => {}
            }
        }
        let copy = builder.write(&name, "")?;
        Err(diagnostics::error(&message, source, &copy))
    })?;
    if size_of::<c_long>() < 8
        && regex!(r"\blong\b")
            .is_match(&regex!(r"long\s+(?:long|double)").replace_all(&source.code, ""))
    {
        let note = "`long` has 32 bits here, and 64 on most judges; write `long long`";
        builder.built.notes.push(note.to_owned());
    }
    if fork_server::is_in(&launch) && WarmNative::suits(source) {
        builder.built.warm = Some(Warm::new(WarmNative));
    }
    Ok(launch)
}

/// Compiles in the first dialect that accepts the source, or gives the message with fewest errors.
fn in_any_dialect(
    compiler: &Compiler,
    recipe: &Recipe,
    builder: &Builder,
    executable: &Path,
) -> Result<Compiled> {
    let compile = |dialect| in_dialect(compiler, dialect, recipe, builder, executable);
    let mut dialects = dialects(compiler.language, recipe).into_iter();
    let first = dialects.next().unwrap_or_default();
    let mut message = match compile(first)? {
        Ok(record) => return Ok(Ok(record)),
        Err(message) => message,
    };
    if let Some(header) = missing_header(&message) {
        return match providing(header, compiler.language, builder.source.folder(), recipe) {
            Some(recipe) => in_any_dialect(compiler, &recipe, builder, executable),
            None => Ok(Err(message)),
        };
    } else if compiler.has_dialect() {
        return Ok(Err(message));
    }
    let mut has_tried_newer = false;
    for dialect in dialects {
        let errors = located_errors(&message);
        let is_hopeless = match dialect {
            _ if errors == 0 => !message.contains("-std="),
            "gnu++2a" => has_tried_newer,
            // What C++17 took away: names that were free, `register`, and `throw` lists.
            "gnu++14" => !message.contains("ambiguous") && !message.contains("C++17"),
            "gnu++11" => !message.contains("gets"),
            _ => false,
        };
        if is_hopeless {
            continue;
        }
        match compile(dialect)? {
            Ok(mut record) => {
                let (used, usual) = (name_of(dialect), name_of(first));
                let note =
                    format!("the source is built as {used}, since it does not compile as {usual}");
                record.notes.push(note);
                return Ok(Ok(record));
            }
            // A dialect that this compiler does not know gives no located error.
            Err(other) if located_errors(&other) == 0 && other.contains("-std=") => {}
            Err(other) => {
                has_tried_newer |= dialect == "gnu++2b";
                // What C++98 says of newer code would only mislead.
                if dialect != "gnu++98" && (located_errors(&other) < errors || errors == 0) {
                    message = other;
                }
            }
        }
    }
    Ok(Err(message))
}

/// Compiles with every shortcut, and again without any if that fails at no line of the source.
fn in_dialect(
    compiler: &Compiler,
    dialect: &str,
    recipe: &Recipe,
    builder: &Builder,
    executable: &Path,
) -> Result<Compiled> {
    let source = builder.source;
    let name = source.plain_name();
    let search = HeaderSearch::new(source, recipe, &source.text);
    let attempt = |head: Option<PrecompiledHead>, shortcuts: &[OsString]| {
        let copy = builder.write(&name, head.as_ref().map_or(&source.text, |head| &head.rest))?;
        let makefile = builder.write("inputs.d", "")?;
        let (generated, prelude) = if let Some(head) = &head {
            (head.generated(), Some(head.header()))
        } else {
            let folder = builder.path("include");
            cache::unpack(&recipe.headers, &folder).map_err(Error::temporary(&folder))?;
            let prelude = (recipe.prelude.as_ref()).map(|text| builder.write("prelude.h", text));
            (folder, prelude.transpose()?)
        };
        let (objects, inputs) = match compile_more(compiler, dialect, &search, &generated, builder)?
        {
            Ok(compiled) => compiled,
            Err(message) => return Ok(Err(message)),
        };
        // This keeps the temporary folder of the copy out of the program's own messages.
        let mut hide_folder = OsString::from("-fmacro-prefix-map=");
        hide_folder.push(copy.with_file_name("="));
        let call = (compiler.call(dialect, &copy, "", &makefile))
            .args(objects)
            .args(search.options(&generated))
            .args(
                prelude
                    .map(|path| ["-include".into(), path])
                    .into_iter()
                    .flatten(),
            )
            .args(&compiler.flags)
            .args(shortcuts)
            .args(["-fdiagnostics-color=never", "-lm", "-o"])
            .arg(executable);
        let said = match builder.tools.run(call.clone().arg(hide_folder))? {
            // GCC knows it only from version 8, and older ones are common on Windows.
            Err(message) if message.contains("-fmacro-prefix-map") => builder.tools.run(call)?,
            said => said,
        };
        Ok(said.map(|_| {
            let ours = [&*builder.path(""), &generated.with_file_name("")];
            let mut record = search.record(&compiler.flags, &makefile, &ours);
            (record.inputs).extend(head.into_iter().flat_map(|head| head.inputs));
            record.inputs.extend(inputs);
            record
        }))
    };
    let (mut shortcuts, mut server) = (Vec::new(), Vec::new());
    // Static programs start twice as fast, but macOS and some distributions cannot link them.
    if os::CONVENTIONS.gnu_linker && !compiler.sanitized {
        server = fork_server::link_options(compiler, builder)?;
        shortcuts.extend(["-static".into(), "-s".into()]);
        shortcuts.extend_from_slice(&server);
    }
    // Functions that nothing calls are then not compiled at all.
    if (recipe.quick || compiler.sanitized) && source.more.is_empty() {
        shortcuts.push("-fwhole-program".into());
    }
    let head = PrecompiledHead::find_or_make(compiler, dialect, recipe, builder)?;
    match attempt(head, &shortcuts)? {
        Err(message) if located_errors(&message) == 0 => attempt(None, &[]),
        Ok(record) if !server.is_empty() => fork_server::mark(executable).map(|()| Ok(record)),
        result => Ok(result),
    }
}

/// Compiles the program's other sources.
fn compile_more(
    compiler: &Compiler,
    dialect: &str,
    search: &HeaderSearch,
    generated: &Path,
    builder: &Builder,
) -> Result<Result<Objects, String>> {
    let mut objects = Vec::new();
    let mut inputs = BuildRecord::reading(&builder.source.more).inputs;
    for (number, path) in builder.source.more.iter().enumerate() {
        let object = builder.write(&format!("part-{number}.o"), "")?;
        let makefile = builder.write("part.d", "")?;
        let call = (compiler.call(dialect, &os::path_for_tools(path), "", &makefile))
            .args(search.options(generated))
            .args(compiler.flags_without_linking())
            .args(["-fdiagnostics-color=never", "-c", "-o"]);
        if let Err(message) = builder.tools.run(call.arg(&object))? {
            return Ok(Err(message));
        }
        let ours = [&*builder.path(""), &generated.with_file_name("")];
        let read = search.record(&compiler.flags, &makefile, &ours).inputs;
        inputs.extend(read.into_iter().filter(|input| input.path != *path));
        objects.push(object);
    }
    Ok(Ok((objects, inputs)))
}

/// A recipe under which a missing `header` is found, if there is one that is yet untried.
fn providing(header: &str, language: Language, folder: &Path, recipe: &Recipe) -> Option<Recipe> {
    let (mut recipe, folder) = (recipe.clone(), folder.to_owned());
    let has_stand_in = recipe.headers.iter().any(|(name, _)| name == EVERYTHING);
    if folder.join(header).is_file() && !recipe.include_last.contains(&folder) {
        recipe.include_last.push(folder);
    } else if header == EVERYTHING && language == Language::Cpp && !has_stand_in {
        recipe.headers.push((EVERYTHING.to_owned(), everything()));
    } else {
        return None;
    }
    Some(recipe)
}

/// The dialects to try, in order. Drafts' names are used since more compilers know them.
fn dialects(language: Language, recipe: &Recipe) -> Vec<&str> {
    let usual: &[&str] = match language {
        Language::C => &["gnu11", "gnu2x"],
        _ => &[
            "gnu++17", "gnu++2b", "gnu++2a", "gnu++2c", "gnu++14", "gnu++11", "gnu++98",
        ],
    };
    let wanted = (recipe.dialect.as_deref())
        .filter(|dialect| dialect.contains("++") == (language == Language::Cpp))
        .map(|dialect| match dialect {
            "gnu++20" => "gnu++2a",
            "gnu++23" => "gnu++2b",
            other => other,
        });
    let others = usual.iter().copied().filter(|&other| Some(other) != wanted);
    wanted.into_iter().chain(others).collect()
}

/// The name that people write, such as `C++23` for `gnu++2b`.
fn name_of(dialect: &str) -> String {
    let drafts = [("2a", "20"), ("2b", "23"), ("2c", "26"), ("2x", "23")];
    let name = format!("C{}", dialect.trim_start_matches(char::is_alphabetic));
    (drafts.iter()).fold(name, |name, (draft, year)| name.replace(draft, year))
}

fn everything() -> String {
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    STANDARD_HEADERS.split_whitespace().map(include).collect()
}
