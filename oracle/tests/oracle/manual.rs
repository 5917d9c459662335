//! The first test in `docs/library.md` compiles, and gives the report that is shown there.

use std::fs;

use tempfile::tempdir;

fn is_in_manual(text: &str) -> bool {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/library.md");
    let without_spaces = |text: &str| text.replace(char::is_whitespace, "");
    without_spaces(&fs::read_to_string(path).unwrap()).contains(&without_spaces(text))
}

/// Runs code that must stand in the manual.
macro_rules! from_manual {
    ($($code:tt)*) => {
        assert!(is_in_manual(stringify!($($code)*)));
        $($code)*
    };
}

#[test]
fn the_first_test_reports_what_the_manual_shows() {
    from_manual! {
        use twincheck_oracle::{Inputs, Operations};

        #[derive(Default)]
        struct Stack { items: Vec<u32>, sum: u32 }

        let twins = Operations::new(|()| Vec::<u32>::new(), |()| Stack::default())
            .operation("push", |rng, _model| rng.int(0..1000),
                |model, item| model.push(item),
                |stack, item| { stack.items.push(item); stack.sum += item })
            .operation("pop", |_, _| (),
                |model, ()| model.pop(),
                |stack, ()| stack.items.pop())
            .query("sum", |_, _| (),
                |model, ()| model.iter().sum::<u32>(),
                |stack, ()| stack.sum)
            .twins();
    }
    let folder = tempdir().unwrap();
    let failure = twins.test(folder.path()).check(Inputs::none()).unwrap_err();
    let report = failure.to_string();
    let body = &report[report.find("\n\n").unwrap()..report.find("Saved as").unwrap()];
    assert!(is_in_manual(&format!("```text{body}```")), "{report}");
}
