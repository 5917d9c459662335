//! Speeds as ratios within one run, printed as Markdown: `cargo bench [-- GROUP…]`.

mod bare;
mod bench;
mod cross;
mod package;
mod report;
mod search;
mod solvers;
mod timing;
mod usual;

const GROUPS: [(&str, fn()); 7] = [
    ("solvers", solvers::against_the_reference),
    ("undo", solvers::what_undo_buys),
    ("hard", solvers::ten_moves),
    ("cross", cross::all),
    ("search", search::all),
    ("report", report::all),
    ("package", package::all),
];

fn main() {
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, run) in GROUPS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("\n## {name}");
            run();
        }
    }
}
