//! Prints how well `Inputs::from_fn` shrinks, on problems whose smallest failing input is known.
//!
//! ```text
//! cargo run -p twincheck-oracle --example challenge
//! ```

mod further;
mod problem;
mod published;
mod structures;

const SEEDS: u64 = 100;

fn main() {
    println!("| Problem | Seeds at the minimum | Mean evaluations | Hypothesis |");
    println!("|---|--:|--:|--:|");
    let problems = [
        published::problems(),
        further::problems(),
        structures::problems(),
    ];
    for problem in problems.iter().flatten() {
        let score = problem.score(0..SEEDS);
        let (name, hits) = (problem.name, SEEDS - score.misses.len() as u64);
        let theirs = problem
            .hypothesis
            .map_or(String::new(), |mean| format!("{mean:.0}"));
        println!(
            "| {name} | {hits} | {:.0} | {theirs} |",
            score.mean_evaluations
        );
        if let Some((seed, input)) = score.misses.first() {
            eprintln!(
                "{name}: seed {seed} ends at {input}, not {}",
                problem.minimum
            );
        }
    }
}
