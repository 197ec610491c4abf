//! Giving every list and word of an input a new length at once, in the likeness of the old.

use std::collections::HashMap;

use hardcase_catalogue::random::Random;
use hardcase_checkers::internal::tree::ScopeId;
use hardcase_drawing_v1::layout::{Layout, is_open_ended, lengths};
use hardcase_rewrite::{Child, Leaf, LeafId, List, ListId, Trace, Value};

/// A factor of 1. Factors are whole numbers of these steps, since a recipe must not depend on floats.
pub const UNIT: usize = 256;

/// Which old item stands at each new position. The examples take `abc` to twice its length.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pattern {
    /// `abcabc`
    Repeat,
    /// `aabbcc`
    Stretch,
    /// `abbbbc`, for the item at so many thousandths of the way.
    Pad(usize),
    /// `cabbac`: any, at random.
    Sample,
}

pub struct Scaling<'a> {
    layout: &'a Layout<'a>,
    old: &'a Trace,
    cases: Option<ScopeId>,
    pattern: Pattern,
    /// Whether a number that goes up to a count, such as a position, grows with that count.
    moves_positions: bool,
    factor: usize,
}

impl<'a> Scaling<'a> {
    pub fn any(
        layout: &'a Layout<'a>,
        old: &'a Trace,
        cases: Option<ScopeId>,
        random: &mut Random,
    ) -> Self {
        use Pattern::{Pad, Repeat, Sample, Stretch};
        let anywhere = Pad(random.below(1000));
        let pattern =
            random.pick(&[Repeat, Repeat, Stretch, Pad(500), anywhere, Sample, Sample, Sample]);
        Self { layout, old, cases, pattern, moves_positions: !random.one_in(4), factor: UNIT }
    }

    /// The greatest factor with which the input is at most about so many `bytes` long.
    pub fn factor_for(&mut self, bytes: usize) -> usize {
        let (mut low, mut high) = (UNIT, UNIT * bytes.max(1));
        while low + 1 < high {
            self.factor = low.midpoint(high);
            let fits = self.bytes_of(&self.old.lists[0].rounds[0]) <= bytes;
            (low, high) = if fits { (self.factor, high) } else { (low, self.factor) };
        }
        // Past the factor at which everything has reached its bound, halving it would change nothing.
        self.factor = low;
        let most = self.bytes_of(&self.old.lists[0].rounds[0]);
        while self.factor > UNIT && self.bytes_of(&self.old.lists[0].rounds[0]) == most {
            (low, self.factor) = (self.factor, self.factor * 7 / 8);
        }
        low
    }

    /// The value of a count, within its bound if that is a constant.
    fn new_count(&self, count: LeafId) -> i128 {
        let (old, var) = (self.old.number(count).unwrap_or(0), self.old.leaves[count].var);
        let bound = self.layout.only_range(var).and_then(|range| range.high.constant);
        (old.saturating_mul(self.factor as i128) / UNIT as i128).min(bound.unwrap_or(i128::MAX))
    }

    fn new_length(&self, old: usize, counted_by: &[LeafId]) -> usize {
        match counted_by.last() {
            _ if old == 0 => 0,
            Some(&count) => {
                let more = self.new_count(count) - self.old.number(count).unwrap_or(0);
                old.saturating_add(usize::try_from(more.max(0)).unwrap_or(usize::MAX))
            }
            None => old.saturating_mul(self.factor) / UNIT,
        }
    }

    fn list_length(&self, list: ListId) -> usize {
        let list = &self.old.lists[list];
        let is_open = self.layout.loops[list.scope].is_some_and(is_open_ended);
        match Some(list.scope) != self.cases && (is_open || !list.counted_by.is_empty()) {
            true => self.new_length(list.rounds.len(), &list.counted_by),
            false => list.rounds.len(),
        }
    }

    /// A word grows if it is counted, or if it stands alone. The words of a list keep their lengths.
    fn word_length(&self, leaf: LeafId, word: &[u8]) -> usize {
        let leaf = &self.old.leaves[leaf];
        let scope = self.layout.tree.vars[leaf.var].scope;
        let mut bounds = self.layout.fields[leaf.var].into_iter().flat_map(lengths);
        match (bounds.next(), bounds.next()) {
            _ if !leaf.counted_by.is_empty() => self.new_length(word.len(), &leaf.counted_by),
            (Some(length), None) if scope == 0 || Some(scope) == self.cases => {
                let bound = length.high.constant.and_then(|it| usize::try_from(it).ok());
                self.new_length(word.len(), &[]).min(bound.unwrap_or(usize::MAX))
            }
            _ => word.len(),
        }
    }

    fn bytes_of(&self, round: &[Child]) -> usize {
        let bytes = |child: &Child| match *child {
            Child::Leaf(leaf) => match &self.old.leaves[leaf].value {
                Value::Number(number) => number.unsigned_abs().max(1).ilog10() as usize + 3,
                Value::Word(word) => self.word_length(leaf, word).saturating_add(1),
            },
            Child::List(list) => {
                let rounds = &self.old.lists[list].rounds;
                let all =
                    rounds.iter().map(|round| self.bytes_of(round)).fold(0, usize::saturating_add);
                all.saturating_mul(self.list_length(list)) / rounds.len().max(1)
            }
        };
        round.iter().map(bytes).fold(0, usize::saturating_add)
    }

    fn origin(&self, at: usize, (old, new): (usize, usize), random: &mut Random) -> usize {
        match self.pattern {
            _ if old == new => at,
            Pattern::Repeat => at % old,
            Pattern::Stretch => (at as u64 * old as u64 / new as u64) as usize,
            Pattern::Pad(thousandths) => {
                at.min(old * thousandths / 1000).max((at + old).saturating_sub(new))
            }
            Pattern::Sample => random.below(old),
        }
    }

    /// The input with its lengths multiplied by `factor`.
    pub fn apply(&mut self, factor: usize, random: &mut Random) -> Trace {
        self.factor = factor;
        let mut new = self.old.clone();
        let of_lists = self
            .old
            .lists
            .iter()
            .filter(|it| Some(it.scope) != self.cases)
            .map(|it| &it.counted_by);
        let all = of_lists.chain(self.old.leaves.iter().map(|leaf| &leaf.counted_by));
        let mut counts = HashMap::new();
        for &count in all.filter_map(|counted_by| counted_by.last()) {
            new.leaves[count].value = Value::Number(self.new_count(count));
            counts.entry(self.old.number(count)).or_insert(self.new_count(count));
        }
        for (leaf, old) in
            new.leaves.iter_mut().zip(&self.old.leaves).filter(|(new, old)| new.value == old.value)
        {
            let follows_count =
                self.layout.only_range(old.var).is_some_and(|it| it.high.constant.is_none());
            let count =
                counts.get(&Some(old.range.high)).filter(|_| follows_count && self.moves_positions);
            // The first position stays the first, and the last the last.
            if let (Some(count), &Value::Number(position @ 2..)) = (count, &old.value) {
                leaf.value = Value::Number(position.saturating_mul(*count) / old.range.high);
            }
        }
        new.lists[0].rounds[0] = self.scaled_round(&self.old.lists[0].rounds[0], &mut new, random);
        new
    }

    /// A copy of an old `round` in `new`. It shares the old numbers, and has its own lists and words.
    fn scaled_round(&self, round: &[Child], new: &mut Trace, random: &mut Random) -> Vec<Child> {
        let scaled = |child: &Child| match *child {
            Child::Leaf(leaf) => {
                let Value::Word(word) = &self.old.leaves[leaf].value else { return *child };
                let lengths = (word.len(), self.word_length(leaf, word));
                let letters =
                    (0..lengths.1).map(|at| word[self.origin(at, lengths, random)]).collect();
                new.leaves
                    .push(Leaf { value: Value::Word(letters), ..self.old.leaves[leaf].clone() });
                Child::Leaf(new.leaves.len() - 1)
            }
            Child::List(list) => {
                let (old, length) = (&self.old.lists[list], self.list_length(list));
                let rounds = (0..length).map(|at| {
                    let origin = self.origin(at, (old.rounds.len(), length), random);
                    self.scaled_round(&old.rounds[origin], new, random)
                });
                let (rounds, counted_by) = (rounds.collect(), Vec::new());
                new.lists.push(List { rounds, counted_by, ..*old });
                Child::List(new.lists.len() - 1)
            }
        };
        round.iter().map(scaled).collect()
    }
}
