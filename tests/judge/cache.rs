//! A cached build is reused, and never stands in for a different one.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use twincheck_judge::{Program, Recipe};
use twincheck_testing::require;

use crate::fixture::*;

const ENTRIES: &str = "cache/builds-1";

/// Builds with a cache of the folder's own.
fn build_in(folder: &Folder, name: &str, source: &str) -> Program {
    let recipe = cached_in(folder.path("cache"));
    Program::build(&folder.write(name, source), &recipe, &NEVER).unwrap()
}

/// The entries that hold programs. All of them share the compiled fork server.
fn builds(folder: &Folder) -> Vec<PathBuf> {
    let mut entries = folder.entries(ENTRIES);
    entries.retain(|entry| entry.extension().is_none_or(|it| it != "object"));
    entries
}

#[test]
fn a_source_is_built_again_only_after_an_edit_or_damage() {
    require("gcc");
    let folder = Folder::new();
    let first = build_in(&folder, "a.c", SUM_C);
    let entry = &builds(&folder)[0];
    let written = fs::metadata(entry).unwrap().ino();
    let moved = build_in(&folder, "elsewhere/a.c", SUM_C);
    assert_eq!(answer(&moved, "5 3"), "8\n");
    assert_eq!(builds(&folder).len(), 1);
    assert_eq!(fs::metadata(entry).unwrap().ino(), written);
    assert_eq!(moved.fingerprint(), first.fingerprint());

    let mut bytes = fs::read(entry).unwrap();
    bytes[40..2000].fill(0);
    fs::write(entry, bytes).unwrap();
    assert_eq!(answer(&build_in(&folder, "a.c", SUM_C), "1 2"), "3\n");

    let edited = build_in(&folder, "a.c", &SUM_C.replace('+', "-"));
    assert_eq!(answer(&edited, "5 3"), "2\n");
    assert_ne!(edited.fingerprint(), first.fingerprint());
    fs::remove_dir_all(folder.path("cache")).unwrap();
    assert_eq!(answer(&first, "5 3"), "8\n");
}

#[test]
fn a_header_counts_however_it_is_included_and_so_does_its_absence() {
    require("gcc");
    let folder = Folder::new();
    let value = |name: &str, value: &str| folder.write(name, format!("#define V \"{value}\""));
    let built = |directive: &str| {
        let source = format!("#include <stdio.h>\n{directive}\nint main(void) {{ printf(V); }}");
        build_in(&folder, "s $r#c/a.c", &source)
    };
    folder.write("s $r#c/outer.h", "#include \"../inner.h\"");
    for directive in [
        "#include <outer.h>",
        "#define NAME \"outer.h\"\n#include NAME",
        "#inc\\\nlude /* */ \"outer.h\"",
        &format!("#include <{}>", folder.path("inner.h").display()),
    ] {
        for text in ["1", "2"] {
            value("inner.h", text);
            assert_eq!(answer(&built(directive), ""), text, "{directive}");
        }
    }
    let optional =
        "#if __has_include(\"new.h\")\n#include \"new.h\"\n#else\n#define V \"none\"\n#endif";
    folder.write("s $r#c/outer.h", optional);
    let before = built("#include \"outer.h\"");
    let header = value("s $r#c/new.h", "some");
    let after = built("#include \"outer.h\"");
    assert_eq!(answer(&before, "") + &answer(&after, ""), "nonesome");
    assert_ne!(before.fingerprint(), after.fingerprint());
    assert!(after.sources().contains(&header) && after.sources().len() == 3);
}

#[test]
fn the_cache_is_private_and_one_that_is_unusable_costs_a_note() {
    require("python3");
    let folder = Folder::new();
    assert_eq!(build_in(&folder, "a.py", "print(1)").notes(), [""; 0]);
    assert_eq!(
        fs::metadata(folder.path(ENTRIES)).unwrap().mode() & 0o777,
        0o700
    );

    fs::set_permissions(folder.path(ENTRIES), Permissions::from_mode(0o777)).unwrap();
    for cache in [folder.path("cache"), folder.write("a file", "")] {
        let program = Program::build(&folder.path("a.py"), &cached_in(cache), &NEVER).unwrap();
        assert_eq!(answer(&program, ""), "1\n");
        assert!(has_note(&program, "not cached") && has_note(&program, "TWINCHECK_CACHE"));
    }
}

#[test]
fn builds_at_the_same_time_share_a_cache() {
    require("gcc");
    let folder = Folder::new();
    let sum = folder.write("one/main.c", SUM_C);
    let product = folder.write("two/main.c", SUM_C.replace('+', "*"));
    let recipe = &cached_in(folder.path("cache"));
    std::thread::scope(|scope| {
        for (source, expected) in [(&sum, "8\n"), (&product, "15\n")].repeat(3) {
            scope.spawn(move || {
                let program = Program::build(source, recipe, &NEVER).unwrap();
                assert_eq!(answer(&program, "5 3"), expected);
            });
        }
    });
    assert_eq!(builds(&folder).len(), 2);
}

#[test]
fn the_oldest_entries_make_room_and_other_files_stay() {
    require("gcc");
    let folder = Folder::new();
    let bystander = folder.write("cache/meson.build", "");
    build_in(&folder, "a.c", SUM_C);
    let huge = File::create(folder.path(ENTRIES).join("old.build")).unwrap();
    huge.set_len(1024 * MIB).unwrap();
    huge.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    build_in(&folder, "b.c", SUM_C);
    let entries = builds(&folder);
    assert!(entries.len() == 2 && !entries.iter().any(|entry| entry.ends_with("old.build")));
    assert!(bystander.exists());
}

/// Each repeat is a command of its own, which builds one source and expects `VALUE` of it.
#[test]
fn a_head_that_commands_keep_compiling_is_precompiled_and_keeps_its_meaning() {
    require("g++");
    if is_repeat() {
        let recipe = Recipe {
            include_last: vec![std::path::absolute("library").unwrap()],
            quick: true,
            ..Recipe::default()
        };
        let program = Program::build(Path::new("a.cpp"), &recipe, &NEVER).unwrap();
        return assert_eq!(answer(&program, ""), std::env::var("VALUE").unwrap());
    }
    let folder = Folder::new();
    let library = |factor: u32| {
        let text = format!("#include <cstdio>\nint value = BASE * {factor};\n");
        folder.write("library/testlib.h", text);
    };
    let mut edits = 0;
    let mut expect = |start: &str, value: &str| {
        edits += 1;
        let main = "int main() { printf(\"%d@%d\", value, __LINE__); }";
        folder.write(
            "a.cpp",
            format!("/* {edits}\n#define BASE 9 */\n{start}\n#include \"testlib.h\"\n{main}"),
        );
        let mut test = folder.repeat_test();
        assert_passes(
            test.env("VALUE", value)
                .env_remove("TWINCHECK_CACHE")
                .env("XDG_CACHE_HOME", folder.path("xdg")),
        );
        let entries = folder.entries("xdg/twincheck/builds-1");
        let is_precompiled = |entry: &&PathBuf| entry.join("head.h.gch").exists();
        entries.iter().filter(is_precompiled).count()
    };
    library(1);
    let counts = [0; 4].map(|_| expect("#define BASE 2", "2@5"));
    assert_eq!(counts, [0, 0, 1, 1]);
    library(5);
    expect("#define BASE 2", "10@5");
    expect("#define BASE 3", "15@5");
    expect(
        "#if 0\n#define BASE 2\n#else\n#define BASE 4\n#endif",
        "20@9",
    );
    folder.write("testlib.h", "#include <cstdio>\nint value = 7;");
    expect("#define BASE 2", "7@5");
}
