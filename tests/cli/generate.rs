//! `gen`.

use crate::folder::Folder;

#[test]
fn the_seed_decides_the_inputs() {
    for problem in ["shark", "cards", "2048", "2048-hard"] {
        for count in ["", "--count 3"] {
            let inputs = |seed| {
                Folder::new()
                    .run(&format!("gen {problem} --seed {seed} {count}"))
                    .exits(0)
                    .stdout
            };
            assert_eq!(inputs(1), inputs(1));
            assert_ne!(inputs(1), inputs(2));
        }
    }
}

#[test]
fn each_input_has_the_reference_answer_beside_it() {
    let folder = Folder::new();
    folder
        .run("gen cards --seed 5 --count 30 --out a/b")
        .exits(0);
    assert_eq!(folder.path("a/b").read_dir().unwrap().count(), 60);
    for number in 1..=30 {
        let stem = format!("a/b/cards-5-{number:04}");
        assert_eq!(
            folder
                .run(&format!("solve cards {stem}.in --engine reference"))
                .stdout,
            folder.read(&format!("{stem}.out"))
        );
    }
}

#[test]
fn a_file_with_other_content_is_never_replaced() {
    let (folder, line) = (Folder::new(), "gen shark --seed 5 --count 2 --out .");
    folder.run(line).exits(0);
    folder.run(line).exits(0);
    folder.write("shark-5-0002.in", "mine");
    folder.run(line).exits(2).notes("shark-5-0002.in exists");
    assert_eq!(folder.read("shark-5-0002.in"), "mine");
}

#[cfg(not(unix))]
left_out!("needs Unix, for its links": a_pair_is_written_whole_or_not_at_all);

#[cfg(unix)]
#[test]
fn a_pair_is_written_whole_or_not_at_all() {
    let obstacles: [fn(std::path::PathBuf); 3] = [
        |path| std::fs::write(path, "mine").unwrap(),
        |path| std::fs::create_dir(path).unwrap(),
        |path| std::os::unix::fs::symlink("nowhere", path).unwrap(),
    ];
    for obstacle in obstacles {
        for name in ["g/shark-5-0001.in", "g/shark-5-0001.out"] {
            let folder = Folder::new();
            std::fs::create_dir(folder.path("g")).unwrap();
            obstacle(folder.path(name));
            folder
                .run("gen shark --seed 5 --count 1 --out g")
                .exits(2)
                .notes(name);
            assert_eq!(folder.path("g").read_dir().unwrap().count(), 1);
        }
    }
}
