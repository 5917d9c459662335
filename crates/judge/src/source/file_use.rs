//! Tells whether a program may use files at all. One that cannot is spared the cost of watching it.

use std::borrow::Cow;
use std::fs;
use std::path::PathBuf;

use super::SourceFile;
use super::scan;
use crate::language::Language;
use crate::text::{Pattern, regex};

/// Matches code that may reach a file, in any language. Matching too much only costs a little time.
static REACHES_FILES: Pattern = Pattern::new(
    r"(?x) open (?: [^(] | \( \s* [^0\s] ) | Open | fstream [^>] | filebuf | filesystem | InStream
        | File | _file | fileinput | \b fs \b | pathlib | Path | os\.path | std::path | shutil | glob\b
        | (?:list|scan|ch|mk|make|Read|read_)[dD]ir | \b (?:stat|access|creat|walk|system|exec\w*) \s* \(
        | subprocess | Process | process::Command | importlib | __import__ | runpy | linecache
        | logging | loadtxt | savetxt | fromtxt | fromfile | tofile | \.load | \.save | pandas | sqlite
        | Print(?:Writer|Stream) \s* \( \s* (?: [^nS\s] | n[^e] ) | Formatter | startTest | os\.Create",
);

/// Whether the code of `source`, or a module that it imports from its folder, may use files.
pub fn in_source(source: &SourceFile) -> bool {
    let is_beside = |name: &str| {
        let module = source.folder().join(name);
        module.is_dir() || module.with_extension("py").is_file()
    };
    let imports = regex!(r"(?m)\b(?:import|from) [^;\n]*").find_iter(&source.code);
    let mut imported = imports.flat_map(|line| line.as_str().split([' ', ',', '.']));
    let code = match source.language {
        Language::C | Language::Cpp => without_local_blocks(&source.code),
        // F-strings hold code, which is blanked out with them.
        Language::Python | Language::PyPy => Cow::from(&source.text),
        _ => Cow::from(&source.code),
    };
    // Node finds its modules by opening files, and is so slow to start that watching it is free.
    source.language == Language::JavaScript
        || REACHES_FILES.is_match(&code)
        || ((source.language.is_python() || source.language == Language::Python2)
            && imported.any(|name| !name.is_empty() && is_beside(name)))
}

/// C code without the lines that are compiled only on its author's machine, where most templates
/// open their files. They stay if a definition or a flag could switch them on.
fn without_local_blocks(code: &str) -> Cow<'_, str> {
    let has_flags = |name| std::env::var(name).is_ok_and(|words| words.contains('-'));
    let switches = regex!(r#"#\s*(?:undef\s+ONLINE_JUDGE|define\s+LOCAL\b|include\s*")"#);
    if ["CC", "CXX", "CFLAGS", "CXXFLAGS"]
        .into_iter()
        .any(has_flags)
        || switches.is_match(code)
    {
        return code.into();
    }
    regex!(r"#\s*(?:ifndef\s+ONLINE_JUDGE|ifdef\s+LOCAL)\b[^#]*").replace_all(code, "")
}

/// Whether one of the user's `headers` may use files. Testlib does so only when its caller says so.
pub fn in_headers(headers: &[PathBuf], language: Language) -> bool {
    let own = headers.iter().filter(|path| !path.ends_with("testlib.h"));
    (own.flat_map(fs::read))
        .any(|text| REACHES_FILES.is_match(&scan::code(&String::from_utf8_lossy(&text), language)))
}
