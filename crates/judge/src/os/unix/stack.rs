//! Evidence about a process's stack, from Linux's `/proc`. Elsewhere there is none.

use std::collections::HashMap;
use std::fs::{self, File};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use super::signals::halt;
use crate::os::types::Process;

/// How much of a stack is read at a time, and how often one caller must recur in that much.
const SAMPLE: usize = 32 << 10;
const RECURRENCES: usize = 4;

/// Recursion that fills less than this is ordinary.
const DEEP: u64 = 256 << 10;

/// Stops `process` for good, and says whether one of its threads is deep in recursive calls.
///
/// A large stack would not show that, since a local array makes one too. Return addresses that
/// recur all along it do.
pub fn is_deep_in_recursion(process: &Process) -> bool {
    let id = process.id;
    let Ok(memory) = File::open(format!("/proc/{id}/mem")) else {
        return false;
    };
    halt(process);
    let code = mappings(id, |rights, _| rights.contains('x'));
    let recurs_at = |address: u64| {
        let mut sample = vec![0; SAMPLE];
        let mut counts = HashMap::<u64, usize>::new();
        let _ = memory.read_exact_at(&mut sample, address & !15);
        for word in sample.as_chunks().0 {
            let word = usize::from_ne_bytes(*word) as u64;
            if code.iter().any(|range| range.contains(&word)) {
                *counts.entry(word).or_default() += 1;
            }
        }
        counts.values().any(|&count| count >= RECURRENCES)
    };
    let threads = fs::read_dir(format!("/proc/{id}/task"));
    (threads.into_iter().flatten().flatten())
        .filter_map(|thread| stack_pointer(&thread.path().join("syscall")))
        .any(|top| (1..=4).all(|step| recurs_at(top + step * DEEP / 4)))
}

/// Whether `address` is where the stack of process `id` would have grown to, had it been allowed
/// `room` bytes.
#[cfg(target_os = "linux")]
pub fn would_hold(id: i32, address: u64, room: u64) -> bool {
    let stacks = mappings(id, |_, name| name == "[stack]");
    (stacks.iter()).any(|stack| (stack.end.saturating_sub(room)..stack.start).contains(&address))
}

/// The address ranges whose rights and name are `wanted`.
fn mappings(id: i32, wanted: impl Fn(&str, &str) -> bool) -> Vec<Range<u64>> {
    let maps = fs::read(format!("/proc/{id}/maps")).unwrap_or_default();
    let range = |line: &str| {
        let fields: Vec<_> = line.split_whitespace().collect();
        let (start, end) = fields.first()?.split_once('-')?;
        wanted(fields.get(1)?, fields.last()?).then_some(hexadecimal(start)?..hexadecimal(end)?)
    };
    let maps = String::from_utf8_lossy(&maps);
    maps.lines().filter_map(range).collect()
}

/// The last number but one in a thread's `syscall` file, which says `running` until it has stopped.
fn stack_pointer(file: &std::path::Path) -> Option<u64> {
    for _ in 0..500 {
        let line = fs::read_to_string(file).ok()?;
        match line.split_whitespace().nth_back(1) {
            Some(pointer) => return hexadecimal(pointer.trim_start_matches("0x")),
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    }
    None
}

fn hexadecimal(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok()
}
