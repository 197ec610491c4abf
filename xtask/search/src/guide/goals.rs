//! What an input can be the best at. Each signal is turned into goals here, with a score for each.

use hardcase_exec::{Operands, Trace};

use super::answers::{AnswerSummary, Class};
use super::score::{Score, bits};

/// A kind of goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Aim {
    /// A class of answer, with as many values in the input as can be, or with as large ones.
    Class,
    /// The same, for each of a few sorts of input, so that a rare answer has several unlike ones.
    Unlike,
    /// The same, for each order of magnitude of the work that it takes.
    Effort,
    /// As many lines of one class as can be.
    Lines,
    LargestAnswer,
    SmallestAnswer,
    LongestAnswer,
    /// One of two inputs that are a step apart and have different answers.
    Step,
    /// A branch, whether it is taken once or often.
    Branch,
    /// A branch that is taken about so often, which leads a search on step by step.
    BranchTimes,
    HighestCount,
    /// All branches taken often, so that no part of the solution is idle.
    AllBranches,
    Operand,
    /// The largest operands that were equal, and how often any were.
    Equality,
    NearMiss,
    Work,
}

impl Aim {
    /// Whether its goals are known without a trace.
    pub fn is_about_answer(self) -> bool {
        matches!(
            self,
            Self::Class
                | Self::Lines
                | Self::LargestAnswer
                | Self::SmallestAnswer
                | Self::LongestAnswer
        )
    }

    /// Whether its goals are about one comparison, whose operands can suggest an edit.
    pub fn is_about_comparison(self) -> bool {
        matches!(self, Self::Operand | Self::Equality | Self::NearMiss)
    }
}

/// One thing to be the best at, among the inputs of one group with one class of answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub aim: Aim,
    pub group: u8,
    pub class: Class,
    /// Which of the programs that are listened to it is about.
    pub program: u8,
    /// Which place in that program, or which name of the format.
    pub place: u32,
    /// Tells apart the goals that share all else.
    pub variant: u8,
}

/// How many sorts of input [`Aim::Unlike`] tells apart.
const SORTS: u64 = 12;

/// The goals of one input, and its score at each.
pub struct Scores {
    pub group: u8,
    pub class: Class,
    pub all: Vec<(Goal, Score)>,
}

/// Each number counts as one value, and so does each letter.
pub fn values_in(input: &str) -> usize {
    input.bytes().filter(|byte| !byte.is_ascii_digit() && *byte != b'-').count()
}

impl Scores {
    /// Adds the goal with this `(place, variant)` that is about `program`.
    pub fn add(
        &mut self,
        aim: Aim,
        program: u8,
        (place, variant): (u32, u8),
        score: impl Into<Score>,
    ) {
        let (group, class) = (self.group, self.class);
        self.all.push((Goal { aim, group, class, program, place, variant }, score.into()));
    }

    /// Like [`Self::add`], for a goal that inputs with any class of answer share.
    pub fn add_shared(&mut self, aim: Aim, program: u8, place: (u32, u8), score: impl Into<Score>) {
        let class = std::mem::replace(&mut self.class, Class::Mixed);
        self.add(aim, program, place, score);
        self.class = class;
    }

    /// That one of the input's `cases` has an answer of this `class`. Inputs with the same `sort`
    /// count as alike. A trace tells the `work`.
    pub fn add_class(
        &mut self,
        class: Class,
        (input, cases): (&str, usize),
        (sort, work): (u64, Option<u64>),
    ) {
        let own = std::mem::replace(&mut self.class, class);
        let [values, bytes] = [values_in(input), input.len()].map(|it| bits((it / cases) as f64));
        self.add(Aim::Class, 0, (0, 0), values);
        self.add(Aim::Class, 0, (0, 1), bytes);
        self.add(Aim::Unlike, 0, (0, (sort % SORTS) as u8), values);
        work.into_iter()
            .for_each(|work| self.add(Aim::Effort, 0, (0, bits(work as f64) as u8), bytes));
        self.class = own;
    }

    pub fn add_answer(&mut self, summary: &AnswerSummary, bytes: usize) {
        if let Some((least, greatest)) = summary.extremes {
            self.add_shared(Aim::LargestAnswer, 0, (0, 0), greatest);
            self.add_shared(Aim::SmallestAnswer, 0, (0, 0), least.negated());
        }
        self.add_shared(Aim::LongestAnswer, 0, (0, 0), bits(bytes as f64));
        let own = self.class;
        for &(class, lines) in summary.lines.iter().filter(|_| own == Class::Mixed) {
            self.class = class;
            self.add(Aim::Lines, 0, (0, 0), bits(lines as f64));
        }
        self.class = own;
    }

    /// What `program` did. In a small input, every order of magnitude of a count is a goal.
    pub fn add_trace(&mut self, program: u8, trace: &Trace, is_small: bool) {
        self.add(Aim::Work, program, (0, 0), bits(trace.steps() as f64));
        let counts = trace.branches.iter().map(|branch| bits(branch.count as f64));
        self.add(Aim::AllBranches, program, (0, 0), counts.sum::<f32>() / 16.0);
        for branch in &trace.branches {
            let (place, count) = (branch.place, bits(branch.count as f64));
            self.add_shared(Aim::Branch, program, (place, 0), 0.0);
            self.add(Aim::HighestCount, program, (place, 0), count);
            if is_small {
                self.add(Aim::BranchTimes, program, (place, count as u8), 0.0);
            }
        }
        for comparison in &trace.comparisons {
            let mut add = |aim, variant, score: Option<f32>| {
                score
                    .into_iter()
                    .for_each(|it| self.add(aim, program, (comparison.place, variant), it));
            };
            let rank = |operands: Option<Operands>| operands.map(|it| f32::from(it.rank));
            let unless_zero = |amount: f64| (amount != 0.0).then(|| bits(amount.abs()));
            add(Aim::Operand, 0, unless_zero(comparison.greatest as f64));
            add(Aim::Operand, 1, unless_zero(comparison.least as f64));
            add(Aim::Equality, 0, rank(comparison.equal));
            add(Aim::Equality, 1, unless_zero(comparison.ties as f64));
            add(Aim::NearMiss, 0, rank(comparison.below).map(|it| it / 2.0));
            add(Aim::NearMiss, 1, rank(comparison.above).map(|it| it / 2.0));
        }
    }
}

/// A hash that inputs share if `trace` shows them to take the same branches about as often.
pub fn sort_of(trace: &Trace) -> u64 {
    let mixed = |place: u32, count: u64| {
        (u64::from(place) << 8 | u64::from(count.max(1).ilog2() / 2))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> 32
    };
    trace.branches.iter().map(|it| mixed(it.place, it.count)).sum()
}
