//! Passes for recursive values, where a draw at each node says whether more nodes follow.
//!
//! Draws do not say where a subtree ends. But cut them off at a node, and make every node from there
//! on a leaf: the draws that the generator still needs measure how much was unfinished. A subtree
//! ends at the first node with less unfinished than at its root.

use std::iter;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::access::DrawDriver;
use super::edit::{DrawEdit, values_of};
use super::shape::{group_by, realign};
use crate::draw::Draw;
use crate::schedule::Flow;

/// Reading a tree costs a run of the generator for each node. Other passes cut larger ones down.
const MOST_NODES: usize = 400;
/// Trees of up to this many nodes have every two subtrees exchanged.
const FEW_NODES: usize = 24;

struct DrawTree {
    draws: Rc<[Draw]>,
    /// The draws of each node with all below it, parents first. The first draw is the node's tag.
    subtrees: Vec<Range<usize>>,
    /// How many children of each node have a tag.
    children: Vec<usize>,
    /// The tag of a leaf.
    leaf: Draw,
}

/// Replaces a subtree by a leaf or by one of its own subtrees, or deletes it from its parent.
pub(super) fn promote_subtrees(driver: &mut dyn DrawDriver) -> Flow {
    each_tree(driver, |driver, tree| {
        let draws = &tree.draws;
        for (node, outer) in tree.subtrees.iter().enumerate() {
            let inner = (tree.subtrees[node + 1..].iter())
                .take_while(|inner| inner.start < outer.end)
                .sorted_by_key(|inner| inner.len());
            let leaf = (inner.len() > 0).then(|| vec![tree.leaf]);
            let pieces = inner.clone().flat_map(|inner| tree.raised(inner));
            for piece in leaf.into_iter().chain(pieces) {
                let wanted = [&draws[..outer.start], &piece, &draws[outer.end..]].concat();
                if tree.attempt(driver, wanted)? {
                    return Ok(true);
                }
            }
            // The tag may be the number of children.
            let fewer = (outer.start, draws[outer.start].value - 1);
            let delete = |inner: &Range<usize>| DrawEdit::cut([inner.clone()]).and([fewer]);
            if driver.any(draws, inner.rev().map(delete))? {
                return Ok(true);
            }
        }
        Ok(false)
    })
}

/// Exchanges two subtrees, so that the simpler comes first.
pub(super) fn rearrange_subtrees(driver: &mut dyn DrawDriver) -> Flow {
    each_tree(driver, |driver, tree| {
        let swaps = (tree.subtrees.iter().take(FEW_NODES).tuple_combinations())
            .filter(|(early, late)| early.end <= late.start)
            .map(|(early, late)| DrawEdit::swap(&tree.draws, early, late));
        driver.any(&tree.draws, swaps)
    })
}

/// Calls `change` on the tree of each kind of tag, again and again while it changes something.
fn each_tree(
    driver: &mut dyn DrawDriver,
    change: fn(&mut dyn DrawDriver, &DrawTree) -> Flow<bool>,
) -> Flow {
    let mut kind = 0;
    loop {
        let mut kinds = group_by(&driver.best(), |draw| {
            (draw.high - draw.low <= 1_000).then_some(draw.kind())
        });
        kinds.retain(|tags| (2..=MOST_NODES).contains(&tags.len()));
        let Some(tags) = kinds.get(kind) else {
            return Ok(());
        };
        match DrawTree::read(driver, tags)? {
            Some(tree) if change(driver, &tree)? => {}
            _ => kind += 1,
        }
    }
}

/// How many draws from `at` on the generator needs, if they are all `filler`; `None` if too many.
fn unfinished(driver: &mut dyn DrawDriver, at: usize, filler: i128) -> Flow<Option<usize>> {
    let draws = driver.best();
    let mut wanted = values_of(&draws[..at]);
    wanted.extend(iter::repeat_n(filler, draws.len()));
    let made = driver
        .probe(wanted)?
        .filter(|made| made.len() <= at + draws.len());
    Ok(made.and_then(|made| made.len().checked_sub(at)))
}

impl DrawTree {
    /// The tree whose nodes start at `tags`, if they behave like one.
    fn read(driver: &mut dyn DrawDriver, tags: &[usize]) -> Flow<Option<DrawTree>> {
        let draws = driver.best();
        let tag = draws[tags[0]];
        for leaf in [tag.simplest(), tag.high] {
            let filler = if leaf == tag.high {
                i128::from(u64::MAX)
            } else {
                0
            };
            let Some(&root) = tags.iter().find(|&&at| draws[at].value != leaf) else {
                continue;
            };
            let Some(before) = unfinished(driver, root, filler)? else {
                continue;
            };
            // A node that is no leaf leaves more to do than a leaf would.
            match unfinished(driver, root + 1, filler)? {
                Some(after) if after + 1 == before => return Ok(None),
                Some(after) if after >= before => {}
                _ => continue,
            }
            let mut levels = Vec::new();
            for &at in tags {
                levels.push(unfinished(driver, at, filler)?.unwrap_or(usize::MAX));
            }
            if levels.is_sorted_by(|a, b| a > b) {
                return Ok(None);
            }
            let subtree = |(node, &start): (usize, &usize)| {
                let next = (node + 1..tags.len()).find(|&next| levels[next] < levels[node]);
                start..next.map_or(draws.len(), |next| tags[next])
            };
            let subtrees: Vec<_> = tags.iter().enumerate().map(subtree).collect();
            let mut children = vec![0; tags.len()];
            for (node, start) in tags.iter().enumerate() {
                if let Some(parent) = (0..node).rfind(|&above| subtrees[above].contains(start)) {
                    children[parent] += 1;
                }
            }
            let leaf = Draw { value: leaf, ..tag };
            return Ok(Some(DrawTree {
                draws,
                subtrees,
                children,
                leaf,
            }));
        }
        Ok(None)
    }

    /// The draws of a subtree for a place nearer the root: as they are, and with leaves for the nodes
    /// that the limit of depth had left without any.
    fn raised(&self, subtree: &Range<usize>) -> Vec<Vec<Draw>> {
        let mut grown = self.draws[subtree.clone()].to_vec();
        let nodes = self.subtrees.iter().zip(&self.children);
        let childless = nodes.clone().filter(|(_, children)| **children == 0);
        for (node, _) in childless
            .rev()
            .filter(|(node, _)| subtree.contains(&node.start))
        {
            let tag = |node: &Range<usize>| self.draws[node.start].value;
            let like = nodes.clone().filter(|(other, _)| tag(other) == tag(node));
            let usual = like.map(|(_, &children)| children).max().unwrap_or(0);
            let end = node.end - subtree.start;
            grown.splice(end..end, iter::repeat_n(self.leaf, usual));
        }
        let mut pieces = vec![self.draws[subtree.clone()].to_vec(), grown];
        pieces.dedup();
        pieces
    }

    /// Tries `wanted`, once its nodes have the draws that their new places call for: at the limit of
    /// depth a leaf has no tag, and a new leaf may need a value.
    fn attempt(&self, driver: &mut dyn DrawDriver, mut wanted: Vec<Draw>) -> Flow<bool> {
        let is_tag = |draw: &Draw| draw.kind() == self.leaf.kind();
        let lined_up = realign(driver, &mut wanted, |wanted, at, made| {
            match (is_tag(made), is_tag(&wanted[at])) {
                (true, false) => wanted.insert(at, self.leaf),
                (false, true) => wanted.insert(at, Draw { value: 0, ..*made }),
                _ => return false,
            }
            true
        })?;
        Ok(lined_up && driver.attempt(values_of(&wanted))?)
    }
}
