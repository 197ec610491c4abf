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
mod goals;
mod listener;
mod made;
mod moves;
mod pool;
mod schedule;
mod sizes;
mod steps;

use std::sync::Arc;
use std::time::Duration;

use hardcase_base::Result;
use hardcase_exec::{Trace, Worker};
use hardcase_generators::internal::{Drawing, Editor, Random, stream};
use hardcase_judge::{InputRecipe, Judge, Start, can_be_hardened_test};

pub use self::accepted::listening_to_accepted;
pub use self::answers::{Class, Classifier, READ_BYTES};
pub use self::goals::{Aim, Goal};
use self::goals::{Scores, bits, sort_of};
use self::listener::Heard;
pub use self::listener::{Listener, traced_build};
pub use self::made::MadeInput;
pub use self::moves::Move;
use self::moves::{MoveChooser, TRIAL_SCALE};
pub use self::pool::Candidate;
use self::pool::Pool;
pub use self::schedule::Activity;
use self::schedule::Schedule;
pub use self::sizes::{SIZES, SizeScale};
use self::steps::StepFinder;
use crate::oracle::{AnsweredInput, Oracle};

/// No input is kept whose recipe is longer.
const MAX_STORED_BYTES: usize = 30_000;
/// A shorter run's time is mostly noise.
const MEASURABLE: Duration = Duration::from_millis(20);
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
}

pub struct Guide<'a> {
    judge: &'a Judge,
    pub editor: Option<Editor<'a>>,
    pub classifier: Classifier,
    listeners: Vec<Listener>,
    max_bytes: usize,
    /// For each group, or for the problem if it has none.
    scales: Vec<SizeScale>,
    pub pool: Pool,
    pub schedule: Schedule,
    random: Random,
}

impl<'a> Guide<'a> {
    pub fn new(judge: &'a Judge, options: GuideOptions) -> Self {
        let GuideOptions { classifier, listeners, seed, max_bytes, unguided_share } = options;
        let problem = judge.problem();
        let editor = problem.format.as_ref().map(|input| Editor::new(&input.format));
        let has_sizes = editor.as_ref().is_some_and(|it| it.drawer(None).greatest_size() > 1);
        let mut scales = vec![SizeScale::default(); problem.groups.len().max(1)];
        for (position, sizes) in scales.iter_mut().enumerate() {
            let condition = problem.groups.get(position).and_then(|group| group.condition);
            for scale in [1, u32::MAX] {
                let plain =
                    Drawing { patterns: Vec::new(), scale, bytes: max_bytes as u32, seed: 0 };
                let drawn = editor.as_ref().and_then(|it| it.draw(&plain, condition).ok());
                drawn.into_iter().for_each(|text| sizes.include(text.len()));
            }
        }
        let schedule = Schedule::new(unguided_share, editor.is_some(), has_sizes);
        let (pool, random) = (Pool::default(), stream(seed));
        Self { judge, editor, classifier, listeners, max_bytes, scales, pool, schedule, random }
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
            Move::FindStep(parent, seed) => {
                let (classifier, input) = (&self.classifier, &*parent.text);
                let found = StepFinder { oracle, editor, classifier, worker, input }.find(*seed)?;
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

    /// Scores an input at every goal. If it `listens`, the listeners run on it for that.
    pub fn examine(
        &self,
        worker: &mut Worker<'_>,
        made: &MadeInput,
        input: &AnsweredInput<'_>,
        listens: bool,
    ) -> Result<Candidate> {
        let (text, group) = (input.text, self.group_of(&input.groups));
        let (size, summary) =
            (self.scales[group].size_of(text.len()), self.classifier.summary(&input.answer));
        let cases = self.cases_in(text);
        let class = if cases > 1 { Class::Mixed } else { summary.class };
        let mut scores = Scores { group: group as u8, class, all: Vec::new() };
        let is_pattern_trial = made.recipe.as_ref().is_some_and(|it| {
            matches!(&it.start, Start::Drawn(drawing, _) if drawing.scale == TRIAL_SCALE && it.changes.is_empty())
        });

        let mut traces = Vec::new();
        for listener in self.listeners.iter().filter(|_| listens) {
            let program = listener.id;
            match listener.hear(worker, text, is_pattern_trial)? {
                Some(Heard::Trace(trace)) => traces.push((program, trace)),
                Some(Heard::Time(time)) => scores.add(Aim::Work, program, (0, 1), time_score(time)),
                None => {}
            }
        }
        let others = traces.iter().map(|(program, trace)| (*program, trace));
        let traces = Vec::from_iter(input.trace.iter().map(|trace| (0, trace)).chain(others));
        traces.iter().for_each(|(program, trace)| scores.add_trace(*program, trace, size <= 1));
        if input.trace.is_none() && input.time > MEASURABLE {
            scores.add(Aim::Work, 0, (0, 1), time_score(input.time));
        }
        scores.add_answer(&summary, input.answer.len());
        // Many small cases do not make a large one.
        if size == self.scales[group].size_of(text.len() / cases) {
            let checksum = || text.bytes().take(1000).map(u64::from).sum();
            let sort = traces.first().map_or_else(checksum, |(_, trace)| sort_of(trace));
            let classes = summary.lines.iter().map(|it| it.0).filter(|_| cases > 1);
            for class in classes.chain((class != Class::Mixed).then_some(class)) {
                scores.add_class(class, (text, cases), sort);
            }
        }
        let flip =
            made.parent_class.filter(|parent| *parent != class).map(|_| bits(text.len() as f64));
        flip.into_iter().for_each(|score| scores.add(Aim::Step, 0, (u32::MAX, 0), score));
        made.step
            .into_iter()
            .for_each(|(goal, score)| scores.add_shared(Aim::Step, 0, goal, score));

        let text: Arc<str> = text.into();
        let recipe =
            made.recipe.clone().unwrap_or_else(|| InputRecipe::of(Start::Text(Arc::clone(&text))));
        let is_keepable = recipe.stored_bytes() <= MAX_STORED_BYTES
            && text.len() <= 2 * self.max_bytes
            && can_be_hardened_test(self.judge.problem(), &input.groups);
        let (scores, time, operands, turns) = (scores.all, input.time, Vec::new(), 0.into());
        let mut candidate = Candidate {
            text,
            recipe,
            group,
            size,
            class,
            scores,
            is_news: false,
            is_keepable,
            is_pattern_trial,
            operands,
            time,
            turns,
        };
        if is_keepable && self.pool.is_news(&candidate) {
            candidate.is_news = true;
            candidate.operands = traces.iter().flat_map(|(_, trace)| operands_of(trace)).collect();
        }
        Ok(candidate)
    }
}

/// A clock is noisy, so only a third more counts as more.
fn time_score(time: Duration) -> f32 {
    (bits(time.as_micros() as f64) * 2.5).floor() / 2.5
}

fn operands_of(trace: &Trace) -> impl Iterator<Item = (u32, i64, i64)> {
    trace.comparisons.iter().flat_map(|it| {
        let all = [it.last, it.equal, it.below, it.above].into_iter().flatten();
        all.map(|operands| (it.place, operands.left, operands.right))
    })
}
