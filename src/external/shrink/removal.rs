//! Passes that make an input shorter by whole items.

use std::ops::Range;

use anyhow::Result;

use super::cut::Axis;
use super::editor::Editor;
use super::page::Page;
use super::{axes, counts};

/// Up to this length, every stretch of an axis is tried.
const SHORT: usize = 5;
/// A page this large is past guessing blindly.
const BLIND_TOKENS: usize = 60;

impl Editor<'_> {
    /// Removes stretches of items along every axis, down to one part in `fineness` of its length.
    pub fn remove(&mut self, fineness: usize) -> Result<()> {
        // Where to go on after a success, which leaves the axes much as they were.
        let (mut first_axis, mut resume) = (0, None);
        'changed: while self.has_time() {
            let text = self.best();
            let page = Page::parse(&text);
            for (place, axis) in axes::guess(&page).iter().enumerate().skip(first_axis) {
                if let Some(cut) = self.remove_along(&page, axis, fineness, resume.take())? {
                    (first_axis, resume) = (place, Some(cut));
                    continue 'changed;
                }
            }
            break;
        }
        Ok(())
    }

    fn remove_along(
        &mut self,
        page: &Page,
        axis: &Axis,
        fineness: usize,
        last: Option<Range<usize>>,
    ) -> Result<Option<Range<usize>>> {
        let length = axis.length;
        let mut cuts = cuts(length, axis.counter.is_some(), fineness);
        if let Some(last) = last.filter(|_| length > 4 * SHORT) {
            cuts.retain(|cut| cut.len() <= 2 * last.len());
            let next = cuts
                .iter()
                .position(|cut| cut.len() <= last.len() && cut.end <= last.start);
            let next = next.filter(|_| last.len() * 8 < length).unwrap_or(0);
            cuts.rotate_left(next);
        }
        // A wrong guess makes every cut invalid, which a few of them show.
        let probes = cuts.len().min(2);
        let singles = [length.saturating_sub(1), 0].map(|item| item..item + 1);
        let mut is_plausible = false;
        for (stage, cuts) in [&cuts[..probes], &singles[..], &cuts[probes..]]
            .into_iter()
            .enumerate()
        {
            if length == 0
                || (stage == 1 && is_plausible)
                || (stage == 2 && !is_plausible && length > SHORT)
            {
                continue;
            }
            let text = |cut: &Range<usize>| axis.without(page, cut.clone());
            let texts = cuts.iter().map_while(text);
            let round = self.take(texts)?;
            if let Some(found) = round.found {
                return Ok((stage != 1)
                    .then(|| cuts[found].clone())
                    .or(Some(0..length)));
            }
            is_plausible |= round.passed > 0;
        }
        Ok(None)
    }

    /// For a small page whose shape was not guessed: drops any rows or token, with or without
    /// lowering a number before them, and lets the validator's bounds repair the rest.
    pub fn remove_blindly(&mut self) -> Result<()> {
        let text = self.best();
        let page = &Page::parse(&text);
        let counters = counts::counters(page);
        let lowered = counters.iter().flat_map(|&(spot, count)| {
            [1, count / 2, count - 1].map(|count| page.edited(|page| page.set(spot, count)))
        });
        if self.take_with(lowered, true, |_| {})?.found.is_some()
            || page.spots().nth(BLIND_TOKENS).is_some()
        {
            return Ok(());
        }
        let height = page.rows.len();
        let stretches = (1..height)
            .rev()
            .flat_map(|length| (0..=height - length).map(move |start| start..start + length));
        let without_rows = stretches
            .filter(|rows| height <= 8 || rows.len() <= 2 || rows.start == 1 || rows.end == height)
            .flat_map(|rows| {
                let before = counters
                    .iter()
                    .filter(|((row, _), _)| *row < rows.start)
                    .take(3);
                let counters: Vec<_> = before.map(|&(spot, _)| Some(spot)).chain([None]).collect();
                counters.into_iter().map(move |counter| {
                    page.edited(|page| {
                        counter.inspect(|&spot| page.lower(spot, 1));
                        page.rows.drain(rows.clone());
                    })
                })
            });
        self.take(without_rows).map(drop)
    }
}

/// The stretches to remove, the longest first and each length from the end.
pub fn cuts(length: usize, may_empty: bool, fineness: usize) -> Vec<Range<usize>> {
    if length <= SHORT {
        let widths = (1..length)
            .rev()
            .chain((may_empty && length > 0).then_some(length));
        return widths
            .flat_map(|width| {
                (0..=length - width)
                    .rev()
                    .map(move |start| start..start + width)
            })
            .collect();
    }
    // A number of vertices can be far larger than the page.
    let least = (length / fineness.min(4096)).max(1);
    let widths = std::iter::successors(Some(length / 2), |width| Some(width / 2))
        .take_while(|&width| width >= least);
    widths
        .flat_map(|width| {
            (0..length / width).map(move |step| length - (step + 1) * width..length - step * width)
        })
        .collect()
}
