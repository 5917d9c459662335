//! Both engines, with both kernels, against a model.

#[path = "../common/mod.rs"]
mod common;
mod effort;
mod inverting;
mod model;
mod solving;
mod stacked;

use twincheck_optimized::game2048::{Kernel, Move};

const KERNELS: [Kernel; 2] = [Kernel::Fastest, Kernel::Portable];
const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];
