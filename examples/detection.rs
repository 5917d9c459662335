//! Measures how soon each planted fault is caught and how small it shrinks, as Markdown tables:
//! `cargo run --release --example detection [PROBLEM]`.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, anyhow};
use twincheck_oracle::{Budget, Case, Hunt, Inputs, Rng};
use twincheck_puzzles::cross::{Cross, FAULT_PATIENCE, Mismatch, SHRINKING_TRIES};
use twincheck_puzzles::each_puzzle;
use twincheck_puzzles::selection::InputSequence;
use twincheck_puzzles::shrinking::shrinker;
use twincheck_puzzles::{Builtin, Puzzle, Subject, SubjectKind, answers, screened};
use twincheck_text::{counted, grouped};

const SEEDS: u64 = 20;
const MOST_OF_OURS: u64 = 1_000;
/// Uniform inputs are drawn until this many have failed, and shrinking starts from the first few.
const HITS: usize = 20;
const UNIFORM_STARTS: usize = 5;
/// The search for the smallest known size is this many times as patient as the usual one.
const EXTRA_PATIENCE: u64 = 5;

/// The input's size, then the script's steps.
type Size = ([usize; 2], usize);

fn most_uniform_inputs(problem: &str) -> u64 {
    match problem {
        "shark" => 2_000_000,
        "2048-hard" => 200,
        _ => 10_000,
    }
}

/// How many cases ran, and the one that failed.
fn first_failure<P: Puzzle>(
    fault: &Subject<P::Input>,
    seed: u64,
    most: u64,
    inputs: Inputs<P::Input>,
) -> (u64, Option<Case<P::Input>>) {
    let cross = Cross::<P>::fault(fault.clone());
    let test = cross
        .test()
        .seed(seed)
        .cases(most)
        .shrinking(0, Duration::MAX);
    match test.check(inputs) {
        Ok(counts) => (counts.cases, None),
        Err(failure) => (
            failure.counts.cases,
            failure.counterexample.map(|found| found.case),
        ),
    }
}

/// The mean number of uniform inputs for each failure, and the first failures.
fn uniform<P: Puzzle>(fault: &Subject<P::Input>) -> (String, Vec<Case<P::Input>>) {
    let most = most_uniform_inputs(P::FACTS.name);
    let (mut drawn, mut hits): (u64, Vec<Case<P::Input>>) = (0, Vec::new());
    while fault.changes_answers && drawn < most && hits.len() < HITS {
        let inputs = Inputs::cases(|_, rng| answers((P::FAMILIES[0].make)(rng)));
        let (cases, hit) = first_failure::<P>(fault, hits.len() as u64, most - drawn, inputs);
        drawn += cases;
        hits.extend(hit);
    }
    let mean = match hits.len() as u64 {
        0 if drawn == 0 => "never".to_owned(),
        0 => format!("over {}", grouped(most)),
        count => grouped((drawn + count / 2) / count),
    };
    hits.truncate(UNIFORM_STARTS);
    (mean, hits)
}

/// How many of our inputs it takes by answers alone, if they can differ, and the failing case.
/// Where answers do not show it in time, the count is None and the case is one that `cross` finds.
fn ours<P: Puzzle>(fault: &Subject<P::Input>, seed: u64) -> (Option<u64>, Case<P::Input>) {
    let sequence = InputSequence::<P>::default();
    let inputs = Inputs::cases(move |index, rng| answers(sequence.input(index, rng).1));
    if fault.changes_answers
        && let (cases, Some(case)) = first_failure::<P>(fault, seed, MOST_OF_OURS, inputs)
    {
        return (Some(cases), case);
    }
    let inputs = Cross::<P>::fault(fault.clone()).cases();
    let (cases, case) = first_failure::<P>(fault, seed, u64::MAX, inputs);
    (
        (!fault.changes_answers).then_some(cases),
        case.expect("the hunt ends only on a failure"),
    )
}

/// Shrinks each distinct case once, on all cores.
fn shrunk<P: Puzzle>(
    fault: &Subject<P::Input>,
    cases: &[Case<P::Input>],
) -> Vec<(Size, Case<P::Input>)> {
    let first_of =
        |case: &Case<P::Input>| cases.iter().position(|other| other == case).unwrap_or(0);
    let shrink = |done: &mut Vec<(usize, Mismatch<P>)>, index: u64, _: &mut Rng| {
        let (index, case) = (index as usize, &cases[index as usize]);
        if first_of(case) == index {
            let finding = Cross::fault(fault.clone()).shrink(case.clone());
            done.push((index, finding.ok().flatten().expect("the case fails")));
        }
        None::<()>
    };
    let done: HashMap<usize, Mismatch<P>> = Hunt::new(0, cases.len() as u64)
        .run(shrink, |_| true)
        .tallies
        .into_iter()
        .flatten()
        .collect();
    let sized = |found: &Mismatch<P>| {
        (
            (P::size(&found.case.input), found.divergence.path.len()),
            found.case.clone(),
        )
    };
    cases
        .iter()
        .map(|case| sized(&done[&first_of(case)]))
        .collect()
}

fn row<P: Puzzle>(fault: &Subject<P::Input>) -> String {
    let (uniform_mean, uniform_cases) = uniform::<P>(fault);
    let (mut counts, cases): (Vec<Option<u64>>, Vec<Case<P::Input>>) =
        (0..SEEDS).map(|seed| ours::<P>(fault, seed)).unzip();
    counts.sort_unstable_by_key(|count| count.unwrap_or(u64::MAX));
    let count =
        |index: usize| counts[index].map_or(format!("over {}", grouped(MOST_OF_OURS)), grouped);
    let findings = shrunk::<P>(fault, &[cases, uniform_cases].concat());
    let (_, best) = findings
        .iter()
        .min_by_key(|(size, _)| size)
        .expect("there are seeds");
    let patient = screened::<P>(fault).shrinker(shrinker::<P>(EXTRA_PATIENCE * FAULT_PATIENCE));
    let known = patient
        .shrink(best.clone(), &mut Budget::new(SHRINKING_TRIES))
        .expect("the case fails");
    let smallest: Size = (P::size(&known.case.input), known.divergence.path.len());
    let share = |findings: &[(Size, Case<P::Input>)]| match findings.len() {
        0 => "–".to_owned(),
        count => format!(
            "{}/{count}",
            findings
                .iter()
                .filter(|(size, _)| *size == smallest)
                .count()
        ),
    };
    let (from_ours, from_uniform) = findings.split_at(SEEDS as usize);
    let steps = if smallest.1 == 0 {
        String::new()
    } else {
        format!(", {}", counted(smallest.1, "step"))
    };
    format!(
        "| `{}` | {uniform_mean} | {} | {} | {}{steps} | {} | {} |",
        fault.name,
        count(counts.len() / 2),
        count(counts.len() - 1),
        P::summary(&known.case.input)
            .trim_start_matches("a board of ")
            .trim_start_matches("a sea whose best hunt eats "),
        share(from_ours),
        share(from_uniform),
    )
}

fn tables<P: Puzzle>() {
    println!("### {}", P::FACTS.name);
    for (kind, title) in [
        (SubjectKind::HeldOut, "Held-out fault"),
        (SubjectKind::Tuned, "Tuned fault"),
    ] {
        println!(
            "\n| {title} | Uniform | Ours, median | Ours, worst | Smallest known | Reached | From uniform |"
        );
        println!("|---|--:|--:|--:|---|--:|--:|");
        P::faults()
            .iter()
            .filter(|fault| fault.kind == kind)
            .for_each(|fault| println!("{}", row::<P>(fault)));
    }
    println!();
}

fn main() -> Result<()> {
    let chosen: Option<Builtin> = std::env::args()
        .nth(1)
        .map(|name| name.parse())
        .transpose()
        .map_err(|error: String| anyhow!(error))?;
    let problems = Builtin::all().filter(|&problem| chosen.is_none_or(|chosen| chosen == problem));
    problems.for_each(|problem| problem.of(each_puzzle!(tables))());
    Ok(())
}
