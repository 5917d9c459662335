//! A cached build is reused, and never stands in for a different one.

use std::fs;
use std::os::unix::fs::MetadataExt;

use twincheck::judge::Program;

use crate::fixture::*;

#[test]
fn the_same_source_is_built_once_and_an_edit_is_built_again() {
    require!("gcc");
    let folder = Folder::new();
    let entry = || fs::metadata(&folder.entries("cache")[0]).unwrap().ino();
    let first = folder.build("a.c", SUM_C);
    let written = entry();
    assert_eq!(answer(&folder.build("a.c", SUM_C), "5 3"), "8\n");
    assert_eq!((folder.entries("cache").len(), entry()), (1, written));

    assert_eq!(
        answer(&folder.build("a.c", SUM_C.replace('+', "-")), "5 3"),
        "2\n"
    );
    fs::remove_dir_all(folder.path("cache")).unwrap();
    assert_eq!(answer(&first, "5 3"), "8\n");
}

#[test]
fn an_edit_to_a_nested_local_header_is_seen() {
    require!("gcc");
    let folder = Folder::new();
    folder.write("src/outer.h", "#include \"../inner.h\"");
    for value in ["1", "2"] {
        folder.write("inner.h", format!("#define VALUE \"{value}\""));
        let source = "#include <stdio.h>\n#include \"outer.h\"\nint main(void) { printf(VALUE); }";
        assert_eq!(answer(&folder.build("src/a.c", source), ""), value);
    }
}

#[test]
fn a_damaged_entry_or_an_unusable_cache_costs_only_a_rebuild() {
    require!("gcc");
    let folder = Folder::new();
    folder.build("a.c", SUM_C);
    let entry = &folder.entries("cache")[0];
    let mut bytes = fs::read(entry).unwrap();
    bytes[40..2000].fill(0);
    fs::write(entry, bytes).unwrap();
    assert_eq!(answer(&folder.build("a.c", SUM_C), "1 2"), "3\n");

    let program = Program::build(
        &folder.path("a.c"),
        &cached_in(folder.write("a file", "")),
        &NEVER,
    )
    .unwrap();
    assert_eq!(answer(&program, "1 2"), "3\n");
    assert!(has_note(&program, "not cached"));
}

#[test]
fn builds_at_the_same_time_share_a_cache() {
    require!("gcc");
    let folder = Folder::new();
    let sum = folder.write("one/main.c", SUM_C);
    let product = folder.write("two/main.c", SUM_C.replace('+', "*"));
    std::thread::scope(|scope| {
        for (source, expected) in [(&sum, "8\n"), (&product, "15\n")].repeat(3) {
            let cache = folder.path("cache");
            scope.spawn(move || {
                assert_eq!(
                    answer(
                        &Program::build(source, &cached_in(&cache), &NEVER).unwrap(),
                        "5 3"
                    ),
                    expected
                );
            });
        }
    });
    assert_eq!(folder.entries("cache").len(), 2);
}

#[test]
fn old_entries_are_dropped_and_other_files_are_not() {
    require!("gcc");
    let folder = Folder::new();
    for number in 0..40 {
        folder.write(&format!("cache/{number:064}.build"), "");
    }
    let bystander = folder.write("cache/meson.build", "");
    folder.build("a.c", SUM_C);
    assert_eq!(folder.entries("cache").len(), 33);
    assert!(bystander.exists());
}
