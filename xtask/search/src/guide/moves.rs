//! Choosing what to try next: a draw, or a change of one of the pool's inputs.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use hardcase_generators::internal::{Change, Drawing, Editor, Random};
use hardcase_model::Group;
use hardcase_suite::Start;

use super::climb::CLIMB_BYTES;
use super::goals::Goal;
use super::pool::{Candidate, Focus, GROWTH_LEAGUE, PATTERN_LEAGUE, Pool, SEED_LEAGUE};
use super::schedule::Activity;
use super::sizes::LARGE;

/// Patterns are compared at this scale: large enough to show, and quick to run.
pub const TRIAL_SCALE: u32 = 120;
/// Ways to grow are compared at about so many values.
const GROWTH_TRIAL_VALUES: usize = 800;
const FULL_SCALE: u32 = u32::MAX;
/// The length of a draw that is not of full size.
const LIGHT_BYTES: u32 = 100_000;
/// Finding a step takes dozens of runs, so it starts only from an input up to this long.
const STEP_BYTES: usize = 100_000;

/// How to make the next input.
pub enum Move {
    /// For the group at this position, if there is one.
    Draw(Drawing, Option<usize>),
    Change(Arc<Candidate>, Change),
    /// A change that enlarges, to see whether it is worth repeating at full size.
    TryGrowth(Arc<Candidate>, Change),
    /// With a seed.
    Climb(Arc<Candidate>, Goal, u32),
    /// With a seed.
    FindStep(Arc<Candidate>, u32),
}

pub struct MoveChooser<'a> {
    pub editor: &'a Editor<'a>,
    pub groups: &'a [Group],
    pub pool: &'a Pool,
    pub random: &'a mut Random,
    /// The length of an input at full size.
    pub max_bytes: u32,
    /// The greatest count or length that the solver copes with.
    pub max_scale: u32,
}

impl MoveChooser<'_> {
    pub fn choose(&mut self, activity: Activity) -> Move {
        let chosen = match activity {
            Activity::Unguided | Activity::Draw => None,
            Activity::ComparePatterns => Some(self.compare_patterns()),
            Activity::CompareGrowth => self.compare_growth(),
            Activity::Climb => (self.short_extreme(
                &[SEED_LEAGUE, SEED_LEAGUE, SEED_LEAGUE, 0, 1, 2, LARGE],
                CLIMB_BYTES,
            ))
            .map(|(goal, parent)| Move::Climb(parent, goal, self.seed())),
            Activity::Edit(size) => self.edit(size),
            Activity::Grow => Some(self.grow()),
            Activity::FindStep => self.find_step(),
        };
        chosen.unwrap_or_else(|| {
            let most = self.random.pick(&[6, 12, 12, 60, 60, 400, 3000]);
            let scale = self.random.between(most / 6, most) as u32;
            self.fresh_draw(scale)
        })
    }

    fn seed(&mut self) -> u32 {
        self.random.below(1_000_000_000) as u32
    }

    fn draw(&mut self, patterns: Vec<String>, scale: u32, group: Option<usize>) -> Move {
        let bytes =
            if scale == FULL_SCALE { self.max_bytes } else { LIGHT_BYTES.min(self.max_bytes) };
        let (scale, seed) = (scale.min(self.max_scale), self.seed());
        Move::Draw(Drawing { patterns, scale, bytes, seed }, group)
    }

    fn condition(&self, group: Option<usize>) -> Option<usize> {
        self.groups[group?].condition
    }

    fn fresh_draw(&mut self, scale: u32) -> Move {
        let group = (!self.groups.is_empty()).then(|| self.random.below(self.groups.len()));
        let drawer = self.editor.drawer(self.condition(group));
        let patterns = drawer.any_patterns(scale < 30, self.random);
        self.draw(patterns, scale, group)
    }

    /// The draw that `parent` started from, again at the scale that `rescale` makes of its own.
    fn redraw(
        &mut self,
        parent: &Candidate,
        changes_pattern: bool,
        rescale: impl FnOnce(u32) -> u32,
    ) -> Option<Move> {
        let Start::Drawn(drawing, group) = &parent.recipe.start else { return None };
        let group = self.groups.iter().position(|it| Some(&it.name) == group.as_ref());
        let drawer = self.editor.drawer(self.condition(group));
        let patterns = match changes_pattern {
            true => drawer.with_other_pattern(&drawing.patterns, self.random),
            false => drawing.patterns.clone(),
        };
        Some(self.draw(patterns, rescale(drawing.scale), group))
    }

    fn compare_patterns(&mut self) -> Move {
        let parent = self
            .pool
            .pick(PATTERN_LEAGUE, Focus::All, self.random)
            .filter(|_| !self.random.one_in(3));
        let redrawn = parent.and_then(|(_, parent)| self.redraw(&parent, true, |_| TRIAL_SCALE));
        redrawn.unwrap_or_else(|| self.fresh_draw(TRIAL_SCALE))
    }

    fn any_growth(&mut self, bytes: u32) -> Change {
        let grow = self.random.pick(&[Change::Scale, Change::Scale, Change::Enlarge]);
        grow(self.seed(), bytes)
    }

    /// An input of one of `leagues` that is extreme in some way, and at most so many `bytes` long.
    fn short_extreme(&mut self, leagues: &[usize], bytes: usize) -> Option<(Goal, Arc<Candidate>)> {
        let any = |_| self.pool.pick(self.random.pick(leagues), Focus::Extremes, self.random);
        (0..6).filter_map(any).find(|(_, it)| it.text.len() <= bytes)
    }

    fn compare_growth(&mut self) -> Option<Move> {
        let (_, parent) = self.short_extreme(&[SEED_LEAGUE, SEED_LEAGUE, 0, 1], CLIMB_BYTES)?;
        let bytes = parent.text.len() * GROWTH_TRIAL_VALUES / parent.values.max(1);
        Some(Move::TryGrowth(parent, self.any_growth(bytes as u32)))
    }

    /// A winner of `league` that has not been taken to full size yet.
    fn next_to_grow(&mut self, league: usize) -> Option<Arc<Candidate>> {
        let winners = (0..8).filter_map(|_| self.pool.pick(league, Focus::Extremes, self.random));
        winners.map(|(_, it)| it).find(|it| !it.is_grown.swap(true, Ordering::Relaxed))
    }

    fn grow(&mut self) -> Move {
        let has_cases = self.editor.drawer(None).case_loop().is_some();
        let has_sizes = self.editor.drawer(None).greatest_size() > 1;
        let (size, bytes) = (self.random.below(LARGE), self.max_bytes);
        let grown = match self.random.below(10) {
            way if has_cases && (way < 3 || !has_sizes) => {
                let parent = self.next_to_grow(LARGE).or_else(|| self.next_to_grow(size));
                parent.map(|parent| Move::Change(parent, Change::RepeatCases(bytes)))
            }
            0..=3 => self.next_to_grow(GROWTH_LEAGUE).and_then(|it| match it.growth.clone()? {
                (short, Change::Enlarge(seed, _)) => {
                    Some(Move::Change(short, Change::Enlarge(seed, bytes)))
                }
                (short, Change::Scale(seed, _)) => {
                    Some(Move::Change(short, Change::Scale(seed, bytes)))
                }
                _ => None,
            }),
            4..=7 => (self.next_to_grow(PATTERN_LEAGUE))
                .and_then(|it| self.redraw(&it, false, |_| FULL_SCALE)),
            _ => self.next_to_grow(size).map(|parent| {
                let redrawn =
                    self.redraw(&parent, false, |_| FULL_SCALE).filter(|_| self.random.one_in(2));
                redrawn.unwrap_or_else(|| Move::Change(parent, self.any_growth(bytes)))
            }),
        };
        grown.unwrap_or_else(|| self.fresh_draw(FULL_SCALE))
    }

    fn edit(&mut self, size: usize) -> Option<Move> {
        let league = if size == 0 && self.random.one_in(2) { SEED_LEAGUE } else { size };
        let focus =
            if size == LARGE && self.random.one_in(2) { Focus::Extremes } else { Focus::All };
        let (goal, parent) = self.pool.pick(league, focus, self.random)?;
        if self.random.one_in(4) {
            let (changes_pattern, percent) =
                (self.random.one_in(2), self.random.between(75, 150) as u64);
            let rescale = |scale: u32| match changes_pattern || scale == FULL_SCALE {
                true => scale,
                false => (u64::from(scale) * percent).div_ceil(100).min(FULL_SCALE.into()) as u32,
            };
            if let redrawn @ Some(_) = self.redraw(&parent, changes_pattern, rescale) {
                return redrawn;
            }
        }
        let uses_operands = self.random.one_in(if goal.aim.is_about_comparison() { 2 } else { 6 });
        let suggested = uses_operands.then(|| self.change_by_operands(&parent, goal)).flatten();
        let can_resize = self.editor.drawer(None).greatest_size() > 1;
        let change = suggested.unwrap_or_else(|| match self.random.below(20) {
            0 if can_resize => {
                let bytes =
                    (parent.text.len() * (3 + self.random.below(10))).min(self.max_bytes as usize);
                self.any_growth(bytes as u32)
            }
            1..=5 if can_resize => Change::Resize(self.seed()),
            6..=8 => Change::Transfer(self.seed()),
            9 => Change::Multiply(self.seed()),
            _ => Change::Vary(self.seed()),
        });
        Some(Move::Change(parent, change))
    }

    /// A change that may make two operands equal, or miss that by one unit or one bit.
    fn change_by_operands(&mut self, parent: &Candidate, goal: Goal) -> Option<Change> {
        let mut operands = Vec::from_iter(parent.operands.iter().filter(|it| it.0 == goal.place));
        if operands.is_empty() || self.random.one_in(4) {
            operands = parent.operands.iter().collect();
        }
        let &&(_, left, right) = operands.get(self.random.below(operands.len()))?;
        let (from, to) = self.random.pick(&[(left, right), (right, left)]);
        let (from, to, bit) = (i128::from(from), i128::from(to), 1i128 << self.random.below(62));
        let small_bit = 1i128 << self.random.below(33);
        let miss = self.random.pick(&[0, 0, 0, 0, 1, -1, bit, small_bit, -small_bit]);
        Some(match self.random.below(8) {
            0..=2 => Change::Replace(self.seed(), from, to + miss),
            3..=5 => Change::Add(self.seed(), to - from + miss),
            _ => Change::Xor(self.seed(), from ^ to ^ miss.abs()),
        })
    }

    fn find_step(&mut self) -> Option<Move> {
        let size = self.random.pick(&[0, 1, 1, 2, LARGE, LARGE, LARGE]);
        let mut parents =
            (0..=size).rev().filter_map(|size| self.pool.pick(size, Focus::All, self.random));
        let (_, parent) = parents.find(|(_, parent)| parent.text.len() <= STEP_BYTES)?;
        Some(Move::FindStep(parent, self.seed()))
    }
}
