//! A right solution to the card game. Tests make wrong ones by replacing parts of it.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    for _ in 0..numbers.next().unwrap() {
        let count = numbers.next().unwrap() as usize;
        let cards: Vec<i64> = numbers.by_ref().take(count).collect();
        let mut leads = [0; 1001];
        for length in 1..=count {
            for start in 0..=count - length {
                leads[start] = (cards[start] - leads[start + 1]).max(cards[start + length - 1] - leads[start]);
            }
        }
        println!("{}", (cards.iter().sum::<i64>() + leads[0]) / 2);
    }
}
