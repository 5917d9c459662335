//! The saved cases of a test that has been renamed.

use tempfile::tempdir;
use twincheck_oracle::{Inputs, Saved};

use crate::child;
use crate::toys::{case, script, sound};

#[test]
fn only_the_cases_of_a_test_that_is_gone_get_a_warning() {
    // It is put together here, so that the source does not have the word.
    let old_name = ["renamed::former", "name"].join("_");
    if child::is_child() {
        let folder = tempdir().unwrap();
        for name in [&old_name, "runs::a_run_that_compares_nothing_fails"] {
            let saved = Saved::new(&case(0, script("a"))).with_label("test", name);
            saved.write_in(folder.path()).unwrap();
        }
        let checked = sound().test(folder.path()).check(Inputs::each([0]));
        return assert_eq!(checked.unwrap().foreign, 2);
    }
    let warning = child::rerun_captured();
    let advice = format!("change the line \"test: {old_name}\" to \"test: renamed::only_the_cases");
    assert!(warning.contains(&advice), "{warning}");
    assert_eq!(warning.matches(".case\n").count(), 1, "{warning}");
}
