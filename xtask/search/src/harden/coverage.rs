//! What a set of tests achieves already, and so what one more input is worth.

use rustc_hash::FxHashMap;

use crate::guide::{Aim, Candidate, Class, Goal, SIZES};

/// Goals about later programs only steer the search towards catching those.
pub const LAST_ACCEPTED_PROGRAM: u8 = 1;
/// Each test that is taken for one kind of goal makes the next for it worth this much of it.
const SATIATION: f32 = 0.7;

/// What a full gain at one goal of this kind is worth, the least improvement that counts, and the one
/// that is a full gain.
fn scale_of(aim: Aim) -> (f32, f32, f32) {
    match aim {
        Aim::Class => (3.0, 0.08, 1.0),
        Aim::Branch => (3.0, 1.0, 1.0),
        Aim::LargestAnswer => (3.0, 0.001, 1.5),
        Aim::Work => (2.0, 0.2, 1.0),
        Aim::AllBranches => (2.0, 0.2, 2.0),
        Aim::Step => (2.0, 1.0, 6.0),
        Aim::Unlike => (2.0, 1.0, 3.0),
        Aim::HighestCount | Aim::Stack => (1.5, 0.15, 2.0),
        Aim::Operand => (1.2, 0.3, 3.0),
        Aim::Equality | Aim::NearMiss => (1.2, 1.0, 6.0),
        Aim::SameLowBits => (1.0, 2.0, 8.0),
        Aim::SmallestAnswer | Aim::Lines => (1.0, 0.5, 4.0),
        Aim::LongestAnswer => (0.7, 0.3, 2.0),
        Aim::BranchTimes => (0.3, 1.0, 1.0),
    }
}

/// What an input adds.
pub struct Worth {
    pub value: f32,
    /// The goal that counts most.
    pub reason: Option<Goal>,
}

#[derive(Clone, Default)]
pub struct Coverage {
    /// The best score at each size.
    best: FxHashMap<Goal, [Option<f32>; SIZES.len()]>,
    /// How many tests have each class of answer.
    classes: FxHashMap<Class, usize>,
    taken_for: FxHashMap<Aim, i32>,
}

impl Coverage {
    pub fn add(&mut self, test: &Candidate) {
        for (goal, score) in &test.scores {
            let best = &mut self.best.entry(*goal).or_default()[test.size];
            *best = Some(best.map_or(*score, |known| known.max(*score)));
        }
        *self.classes.entry(test.class).or_default() += 1;
    }

    /// Notes that a test has been taken mostly for `reason`, so that other reasons get their turn.
    pub fn satisfy(&mut self, reason: Goal) {
        *self.taken_for.entry(reason.aim).or_default() += 1;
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
        let mut kinds: FxHashMap<Aim, (f32, f32, Goal)> = FxHashMap::default();
        for &(goal, score) in input.scores.iter().filter(|it| it.0.program <= LAST_ACCEPTED_PROGRAM)
        {
            let gain = self.gain(goal, score, input.size);
            if gain > 0.0 {
                let (best, sum, reason) = kinds.entry(goal.aim).or_insert((0.0, 0.0, goal));
                *sum += gain;
                if gain > *best {
                    (*best, *reason) = (gain, goal);
                }
            }
        }
        let values = Vec::from_iter(kinds.into_iter().map(|(aim, (best, sum, reason))| {
            let weight =
                scale_of(aim).0 * SATIATION.powi(self.taken_for.get(&aim).copied().unwrap_or(0));
            (weight * best * (1.0 + 0.1 * (sum / best).ln()), reason)
        }));
        let main = values.iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let (most, all) = (main.map_or(0.0, |it| it.0), values.iter().map(|it| it.0).sum::<f32>());
        Worth { value: most + 0.4 * (all - most), reason: main.map(|it| it.1) }
    }

    /// From 0 to 1. Beating every test counts far more than beating those of one's own size.
    fn gain(&self, goal: Goal, score: f32, size: usize) -> f32 {
        let (known, (_, least, full)) =
            (self.best.get(&goal).copied().unwrap_or_default(), scale_of(goal.aim));
        let over = |known: Option<f32>, least: f32| match known.map(|known| score - known) {
            None => 1.0,
            Some(lead) if lead < least => 0.0,
            Some(lead) => (0.35 + lead / full).min(1.0),
        };
        let overall = over(known.into_iter().flatten().reduce(f32::max), least);
        let at_size = match goal.aim {
            Aim::Class | Aim::Unlike if known[size].is_none() => [0.4, 0.6, 0.8, 1.0][size],
            Aim::Branch => [0.1, 0.15, 0.2, 0.3][size],
            Aim::BranchTimes => 0.0,
            _ => 0.25,
        };
        let gain = overall.max(at_size * over(known[size], least.max(full / 3.0)));
        if goal.aim == Aim::Unlike { gain * self.rarity(goal.class) } else { gain }
    }

    /// 1 for a class that no test has, and 0 for one that is common.
    fn rarity(&self, class: Class) -> f32 {
        let own = self.classes.get(&class).copied().unwrap_or(0);
        (1.0 - 2.5 * own as f32 / self.classes.values().sum::<usize>().max(1) as f32).max(0.0)
    }
}
