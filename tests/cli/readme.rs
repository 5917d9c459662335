//! The README shows what the program prints.

use crate::folder::Folder;

#[test]
fn the_report_in_the_readme_is_real() {
    let readme = std::fs::read_to_string("README.md").unwrap();
    let session = readme
        .split("```console\n$ twincheck ")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let (command, report) = session.split_once('\n').unwrap();
    assert_eq!(Folder::new().run(command).exits(1).stdout, report);
}
