//! Steering a search by what the programs tell.
//!
//! 1. Each input is *examined*: its answer and the traces of its runs give it a score at each of
//!    many `goals`, such as "the largest input whose answer is NO".
//! 2. The `pool` keeps the best input for each goal, at each of four `sizes`.
//! 3. `moves` make new inputs from those, within the `schedule`'s shares of the time.
//!
//! The pool changes only between batches, so the workers read it without a lock.

mod accepted;
mod answers;
mod climb;
mod examine;
mod goals;
mod listener;
mod made;
mod moves;
mod patience;
mod pool;
mod schedule;
mod score;
mod sizes;
mod steps;

use std::sync::Arc;
use std::time::Duration;

use hardcase_base::Result;
use hardcase_exec::Worker;
use hardcase_generators::internal::{Drawing, Editor, Random, stream};
use hardcase_judge::Judge;
use hardcase_suite::Start;

pub use self::accepted::listening_to_accepted;
pub use self::answers::{Class, Classifier, READ_BYTES};
use self::climb::climb;
pub use self::goals::{Aim, Goal};
pub use self::listener::{Allowance, Listener, traced_build};
pub use self::made::MadeInput;
pub use self::moves::Move;
use self::moves::MoveChooser;
use self::patience::Patience;
pub use self::pool::Candidate;
use self::pool::Pool;
pub use self::schedule::Activity;
use self::schedule::Schedule;
pub use self::score::Score;
use self::score::bits;
pub use self::sizes::{SIZES, SizeScale};
use self::steps::StepFinder;
use crate::oracle::{AnsweredInput, Consulted, Oracle, Pace};

/// A traced run takes at least about so many times as long as a plain one.
const TRACING_COST: u32 = 4;
/// How many steps of one name are kept apart. A rounding error shows at some steps and not at others.
const STEP_SLOTS: u32 = 3;

/// What a guide is to listen to, and how far it may go.
pub struct GuideOptions {
    pub(crate) classifier: Classifier,
    /// Beside the solver, which is the program 0.
    pub(crate) listeners: Vec<Listener>,
    pub(crate) seed: u32,
    /// The length of an input at full size.
    pub(crate) max_bytes: usize,
    /// The part of the time, from 0 to 1, that goes to inputs that it does not steer.
    pub(crate) unguided_share: f64,
    /// How long it has.
    pub(crate) time: Duration,
}

pub struct Guide<'a> {
    judge: &'a Judge,
    pub editor: Option<Editor<'a>>,
    pub classifier: Classifier,
    listeners: Vec<Listener>,
    max_bytes: usize,
    /// The fewest test cases that an input can have.
    least_cases: usize,
    /// For each group, or for the problem if it has none.
    scales: Vec<SizeScale>,
    pub pool: Pool,
    pub schedule: Schedule,
    patience: Patience,
    random: Random,
}

impl<'a> Guide<'a> {
    pub fn new(judge: &'a Judge, options: GuideOptions) -> Self {
        let GuideOptions { classifier, listeners, seed, max_bytes, unguided_share, time } = options;
        let problem = judge.problem();
        let editor = problem.format.as_ref().map(|input| Editor::new(&input.format));
        let has_sizes = editor.as_ref().is_some_and(|it| it.drawer(None).greatest_size() > 1);
        let mut guide = Self {
            judge,
            schedule: Schedule::new(unguided_share, time / 4, editor.is_some(), has_sizes),
            editor,
            classifier,
            listeners,
            max_bytes,
            least_cases: 1,
            scales: vec![SizeScale::default(); problem.groups.len().max(1)],
            pool: Pool::default(),
            patience: Patience::new(judge.executor().jobs()),
            random: stream(seed),
        };
        (0..guide.scales.len()).for_each(|group| guide.measure_group(group));
        guide
    }

    /// Learns from two plain draws how short and how long the inputs of a group can be.
    fn measure_group(&mut self, group: usize) {
        let condition = self.judge.problem().groups.get(group).and_then(|it| it.condition);
        for scale in [1, u32::MAX] {
            let plain =
                Drawing { patterns: Vec::new(), scale, bytes: self.max_bytes as u32, seed: 0 };
            if let Some(Ok(text)) = self.editor.as_ref().map(|it| it.draw(&plain, condition)) {
                self.least_cases = self.cases_in(&text);
                self.scales[group].include(text.len() / self.least_cases);
            }
        }
    }

    /// Takes an input that is known to exist into account for what counts as small or large.
    pub fn note_size(&mut self, groups: &[usize], case_bytes: usize) {
        let group = self.group_of(groups);
        self.scales[group].include(case_bytes);
    }

    /// The first group is usually the narrowest, so an input competes in that one.
    fn group_of(&self, groups: &[usize]) -> usize {
        groups.first().copied().unwrap_or(self.scales.len() - 1)
    }

    /// How many test cases an input has that starts with `start`, as far as that tells.
    pub fn cases_in(&self, start: &str) -> usize {
        let has_cases = self.editor.as_ref().is_some_and(|it| it.drawer(None).has_counted_cases());
        let first = start.split_ascii_whitespace().next().filter(|_| has_cases);
        first.and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
    }

    /// Validates and answers an input that is to be examined, unless that takes too long beside the
    /// time of its `parent`. The solver is traced if it `traces`.
    pub fn consult<'t>(
        &self,
        worker: &mut Worker<'_>,
        oracle: &Oracle<'_>,
        text: &'t str,
        (traces, parent): (bool, Option<Duration>),
    ) -> Result<Consulted<'t>> {
        let cutoff = self.patience.cutoff(text.len(), parent);
        let probe = cutoff
            .filter(|it| traces && self.patience.is_long(text.len(), *it))
            .map(|it| it / TRACING_COST);
        // Most slow runs are given up, and that shows several times sooner without a trace.
        let probe = probe.filter(|_| oracle.traced_solver.get().is_some());
        if let Some(time) = probe
            && let Consulted::GivenUp =
                oracle.consult(worker, text, Pace::Guided { traces: false, cutoff: probe })?
        {
            self.patience.note(text.len(), time, time * TRACING_COST);
            return Ok(Consulted::GivenUp);
        }
        let consulted = oracle.consult(worker, text, Pace::Guided { traces, cutoff })?;
        if let (Consulted::Answered(AnsweredInput { time, .. }), _)
        | (Consulted::GivenUp, Some(time)) = (&consulted, &cutoff)
        {
            self.patience.note(text.len(), *time, *time);
        }
        Ok(consulted)
    }

    /// So many moves for `activity`, which keep to sizes up to `max_scale`.
    pub fn moves(&mut self, activity: Activity, count: usize, max_scale: i128) -> Vec<Move> {
        let Some(editor) = &self.editor else { return Vec::new() };
        let mut chooser = MoveChooser {
            editor,
            groups: &self.judge.problem().groups,
            pool: &self.pool,
            random: &mut self.random,
            max_bytes: self.max_bytes as u32,
            max_scale: u32::try_from(max_scale).unwrap_or(u32::MAX),
        };
        (0..count).map(|_| chooser.choose(activity)).collect()
    }

    /// The inputs that a move leads to: none, one, or the two sides of a step.
    pub fn make(
        &self,
        worker: &mut Worker<'_>,
        oracle: &Oracle<'_>,
        next: &Move,
    ) -> Result<Vec<MadeInput>> {
        let Some(editor) = &self.editor else { return Ok(Vec::new()) };
        let changed = |parent: &Candidate, change| {
            Some(MadeInput::changed(parent, change, editor.apply(&parent.text, change)?))
        };
        Ok(match next {
            Move::Draw(drawing, group) => {
                let group = group.map(|position| &self.judge.problem().groups[position]);
                let start = Start::Drawn(drawing.clone(), group.map(|it| it.name.clone()));
                let text = editor.draw(drawing, group.and_then(|it| it.condition)).ok();
                Vec::from_iter(text.map(|text| MadeInput::new(text, Some(start))))
            }
            Move::Change(parent, change) => Vec::from_iter(changed(parent, *change)),
            Move::TryGrowth(parent, change) => {
                let growth = Some((Arc::clone(parent), *change));
                Vec::from_iter(changed(parent, *change).map(|made| MadeInput { growth, ..made }))
            }
            Move::Climb(parent, goal, seed) => {
                let rate = |worker: &mut Worker<'_>, text: &str, goal| {
                    self.rate(worker, oracle, text, goal)
                };
                let reached = climb(worker, editor, &rate, (parent, *goal), *seed)?;
                Vec::from_iter(reached.map(|text| MadeInput::new(text, None)))
            }
            Move::FindStep(parent, seed) => {
                let mut answer_of = |text: &str| match self.consult(
                    worker,
                    oracle,
                    text,
                    (false, Some(parent.time)),
                )? {
                    Consulted::Answered(it) => {
                        Ok(Some((self.classifier.summary(&it.answer).class, it.answer)))
                    }
                    _ => Ok(None),
                };
                let input = &*parent.text;
                let found = StepFinder { editor, input, answer_of: &mut answer_of }.find(*seed)?;
                let Some(step) = found else { return Ok(Vec::new()) };
                let slot = (seed % STEP_SLOTS) as u8 * 4 + u8::from(step.changes_class) * 2;
                let score = bits(step.value.unsigned_abs() as f64) + bits(input.len() as f64) / 4.0;
                let side = |(side, change): (u8, _)| {
                    let goal = (step.name as u32, slot + side);
                    Some(MadeInput { step: Some((goal, score)), ..changed(parent, change)? })
                };
                (0..).zip(step.sides).filter_map(side).collect()
            }
        })
    }
}
