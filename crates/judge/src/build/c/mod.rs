//! C and C++: tries the judge's dialect, and then the others that people write.

mod compiler;
mod head;
mod includes;

use std::path::Path;

use compiler::Compiler;

use super::workshop::{Record, Workshop};
use super::{Recipe, complaint};
use crate::os::Invocation;
use crate::source::Source;
use crate::{Error, Language};

/// GCC's header for the whole standard library, and a stand-in for compilers that lack it.
const EVERYTHING: &str = "bits/stdc++.h";
const STANDARD_HEADERS: &str = "algorithm any array bit bitset cassert cctype cfenv cfloat charconv \
    chrono cinttypes climits cmath compare complex concepts cstdarg cstddef cstdint cstdio cstdlib \
    cstring ctime deque exception forward_list fstream functional initializer_list iomanip ios \
    iostream istream iterator limits list map memory mutex numbers numeric optional ostream queue \
    random ranges regex set span sstream stack stdexcept string string_view thread tuple \
    type_traits typeinfo unordered_map unordered_set utility valarray variant vector";

/// One build of one source.
#[derive(Clone, Copy)]
struct Order<'a> {
    source: &'a Source,
    recipe: &'a Recipe,
    sanitized: bool,
}

/// Builds `source`, with checks for undefined behaviour if it is to be `sanitized`.
pub fn build(
    source: &Source,
    recipe: &Recipe,
    sanitized: bool,
    workshop: &mut Workshop,
) -> Result<Invocation, Error> {
    let order = Order {
        source,
        recipe,
        sanitized,
    };
    let compiler = Compiler::find(source.language, order, workshop)?;
    // The name counts since assertions print it.
    let name = source.plain_name(source.language.extension());
    let dialect = recipe.dialect.as_deref().unwrap_or_default();
    let key = includes::with_search(compiler.key.clone(), order, &source.text).with_words([
        &name,
        dialect,
        &source.text,
    ]);
    workshop.executable(key, |workshop, executable| {
        let message = match compile(&compiler, order, workshop, executable)? {
            Ok(record) => return Ok(record),
            Err(message) => message,
        };
        let as_cpp = match source.language {
            Language::C if complaint::located_errors(&message) > 0 => {
                Compiler::find(Language::Cpp, order, workshop).ok()
            }
            _ => None,
        };
        // A header such as `<vector>` shows which language's errors are the ones to mend.
        let meant_as_cpp = complaint::missing_header(&message)
            .is_some_and(|header| header == EVERYTHING || !header.contains('.'));
        let retried = as_cpp.map(|cpp| compile(&cpp, order, workshop, executable));
        let message = match retried.transpose()? {
            Some(Ok(mut record)) => {
                let note = "the source is built as C++, since it is not C; end its name in .cpp";
                record.notes.insert(0, note.to_owned());
                return Ok(record);
            }
            Some(Err(message)) if meant_as_cpp => message,
            _ => message,
        };
        Err(complaint::error(
            &message,
            source,
            &workshop.write(&name, "")?,
        ))
    })
}

/// Compiles in the first dialect that accepts the source, or gives the shortest complaint.
fn compile(
    compiler: &Compiler,
    order: Order,
    workshop: &Workshop,
    executable: &Path,
) -> Result<Result<Record, String>, Error> {
    let mut dialects = dialects(compiler.language, order.recipe).into_iter();
    let first = dialects.next().unwrap_or_default();
    let mut message = match compiler.compile(first, order, workshop, executable)? {
        Ok(record) => return Ok(Ok(record)),
        Err(message) => message,
    };
    if let Some(header) = complaint::missing_header(&message) {
        return match providing(header, compiler.language, order) {
            Some(ref recipe) => compile(compiler, Order { recipe, ..order }, workshop, executable),
            None => Ok(Err(message)),
        };
    } else if compiler.has_dialect() {
        return Ok(Err(message));
    }
    let mut has_tried_newer = false;
    for dialect in dialects {
        let is_hopeless = match dialect {
            _ if complaint::located_errors(&message) == 0 => !message.contains("-std="),
            "gnu++2a" => has_tried_newer,
            // What C++17 took away: names that were free, `register`, and `throw` lists.
            "gnu++14" => !message.contains("ambiguous") && !message.contains("C++17"),
            _ => false,
        };
        if is_hopeless {
            continue;
        }
        match compiler.compile(dialect, order, workshop, executable)? {
            Ok(mut record) => {
                record.notes.push(format!(
                    "the source is built as {}, since it does not compile as {}",
                    name_of(dialect),
                    name_of(first)
                ));
                return Ok(Ok(record));
            }
            // A dialect that this compiler does not know gives no located error.
            Err(other) if complaint::located_errors(&other) == 0 && other.contains("-std=") => {}
            Err(other) => {
                has_tried_newer |= dialect == "gnu++2b";
                let errors = complaint::located_errors;
                if errors(&other) < errors(&message) || errors(&message) == 0 {
                    message = other;
                }
            }
        }
    }
    Ok(Err(message))
}

/// A recipe under which a missing `header` is found, if there is one that is yet untried.
fn providing(header: &str, language: Language, order: Order) -> Option<Recipe> {
    let mut recipe = order.recipe.clone();
    let folder = order.source.folder().to_owned();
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
        _ => &["gnu++17", "gnu++2b", "gnu++2a", "gnu++2c", "gnu++14"],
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
