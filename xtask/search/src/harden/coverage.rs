//! What a set of tests achieves already, and so what one more input is worth.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::guide::{Aim, Candidate, Class, Goal, SIZES, Score};

/// Goals about later programs only steer the search towards catching those.
pub const LAST_ACCEPTED_PROGRAM: u8 = 1;
/// Each test that is taken for one kind of goal makes the next for it worth this much of it.
const SATIATION: f32 = 0.7;

/// What a full gain at one goal of this kind is worth, the least improvement that counts, and the one
/// that is a full gain.
fn scale_of(aim: Aim) -> (f32, f32, f32) {
    match aim {
        Aim::Class => (4.0, 0.08, 1.0),
        Aim::Branch => (4.0, 1.0, 1.0),
        Aim::LargestAnswer => (10.0, 0.0, 1.5),
        Aim::Work => (4.0, 0.2, 1.0),
        Aim::Effort => (1.8, 1.0, 3.0),
        Aim::AllBranches => (2.5, 0.2, 2.0),
        Aim::Step => (1.4, 1.0, 6.0),
        Aim::Unlike => (1.5, 1.0, 3.0),
        Aim::HighestCount => (2.5, 0.15, 2.0),
        Aim::Operand => (2.0, 0.2, 3.0),
        Aim::Equality | Aim::NearMiss => (1.2, 1.0, 6.0),
        Aim::SmallestAnswer | Aim::Lines => (1.0, 0.5, 4.0),
        Aim::LongestAnswer => (0.7, 0.3, 2.0),
        Aim::BranchTimes => (0.3, 1.0, 1.0),
    }
}

/// A goal at which an input beats the tests.
#[derive(Clone, Copy)]
pub struct Gain {
    pub goal: Goal,
    pub size: usize,
    /// Whether it beats all of them, and not only those of its size.
    pub is_record: bool,
}

/// What an input adds.
pub struct Worth {
    pub value: f32,
    /// The goal that counts most.
    pub reason: Option<Gain>,
}

#[derive(Clone, Default)]
pub struct Coverage {
    /// The best score at each size.
    best: FxHashMap<Goal, [Option<Score>; SIZES.len()]>,
    /// How many tests have each class of answer.
    classes: FxHashMap<Class, usize>,
    taken_for: FxHashMap<(Aim, bool), i32>,
}

impl Coverage {
    /// What it would be with these `tests` too.
    pub fn with<'a>(&self, tests: impl IntoIterator<Item = &'a Arc<Candidate>>) -> Self {
        let mut coverage = self.clone();
        tests.into_iter().for_each(|test| coverage.add(test));
        coverage
    }

    pub fn add(&mut self, test: &Candidate) {
        for (goal, score) in &test.scores {
            let best = &mut self.best.entry(*goal).or_default()[test.size];
            *best = Some(best.map_or(*score, |known| known.max(*score)));
        }
        *self.classes.entry(test.class).or_default() += 1;
    }

    /// Notes that `test` has been taken mostly for `reason`, so that other reasons get their turn.
    pub fn satisfy(&mut self, test: &Candidate, reason: Gain) {
        // It counts several times towards its class, or one rare class would get every new test.
        *self.classes.entry(test.class).or_default() += 3;
        *self.taken_for.entry((reason.goal.aim, reason.is_record)).or_default() += 1;
    }

    /// How many branches are reached, of the accepted solution that has the most.
    pub fn branches(&self) -> Option<usize> {
        let of_program = |program| {
            let goals =
                self.best.keys().filter(|it| it.aim == Aim::Branch && it.program == program);
            rustc_hash::FxHashSet::from_iter(goals.map(|goal| goal.place)).len()
        };
        (0..=LAST_ACCEPTED_PROGRAM).map(of_program).max().filter(|count| *count > 0)
    }

    /// Many goals of one kind rise together, as all the branches in one loop do. So the best gain
    /// of each kind counts in full, and the others only a little.
    pub fn worth_of(&self, input: &Candidate) -> Worth {
        let mut kinds: FxHashMap<Aim, (f32, f32, Gain)> = FxHashMap::default();
        let counted = input.scores.iter().filter(|it| it.0.program <= LAST_ACCEPTED_PROGRAM);
        for (amount, gain) in
            counted.filter_map(|&(goal, score)| self.gain(goal, score, input.size))
        {
            let (best, sum, reason) = kinds.entry(gain.goal.aim).or_insert((amount, 0.0, gain));
            *sum += amount;
            if amount > *best {
                (*best, *reason) = (amount, gain);
            }
        }
        let value = |&(best, sum, reason): &(f32, f32, Gain)| {
            (best * (1.0 + 0.1 * (sum / best).ln()), reason)
        };
        let values = Vec::from_iter(kinds.values().map(value));
        let main = values.iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let (most, all) = (main.map_or(0.0, |it| it.0), values.iter().map(|it| it.0).sum::<f32>());
        // Most mistakes leave the common answer as it is.
        let value = (most + 0.3 * (all - most)) * (1.0 + 0.7 * self.rarity(input.class));
        Worth { value, reason: main.map(|it| it.1) }
    }

    /// What `score` at `goal` is worth, if anything. Beating every test counts far more than beating
    /// those of one's own size.
    fn gain(&self, goal: Goal, score: Score, size: usize) -> Option<(f32, Gain)> {
        let (known, (weight, least, full)) =
            (self.best.get(&goal).copied().unwrap_or_default(), scale_of(goal.aim));
        let over = |known: Option<Score>, least: f32| match known {
            None => 1.0,
            Some(known) if score <= known || score.bits - known.bits < least => 0.0,
            Some(known) => (0.6 + (score.bits - known.bits) / full).min(1.0),
        };
        let overall = over(known.into_iter().flatten().reduce(Score::max), least);
        let at_size = match goal.aim {
            Aim::Class if known[size].is_none() => [0.4, 0.6, 0.8, 1.0][size],
            Aim::Unlike | Aim::Effort if known[size].is_none() => [0.15, 0.3, 0.6, 0.8][size],
            Aim::BranchTimes => 0.0,
            Aim::Branch | Aim::LargestAnswer => [0.05, 0.1, 0.12, 0.2][size],
            _ => [0.15, 0.22, 0.3, 0.3][size],
        };
        let is_record = overall > 0.0;
        let part =
            if is_record { overall } else { at_size * over(known[size], least.max(full / 3.0)) };
        // Of the many sorts of tiny input with a rare answer, few catch anything.
        let rarity = if goal.aim == Aim::Unlike {
            self.rarity(goal.class) * [0.4, 0.7, 1.0, 1.0][size]
        } else {
            1.0
        };
        let taken = self.taken_for.get(&(goal.aim, is_record)).copied().unwrap_or(0);
        let is_for_variety = matches!(goal.aim, Aim::Unlike | Aim::Effort);
        let satiation = if is_for_variety { SATIATION.sqrt() } else { SATIATION };
        let amount = weight * part * rarity * satiation.powi(taken);
        (amount > 0.0).then_some((amount, Gain { goal, size, is_record }))
    }

    /// 1 for a class that no test has, and 0 for one that is common.
    fn rarity(&self, class: Class) -> f32 {
        let own = self.classes.get(&class).copied().unwrap_or(0);
        (1.0 - 2.5 * own as f32 / self.classes.values().sum::<usize>().max(1) as f32).max(0.0)
    }
}
