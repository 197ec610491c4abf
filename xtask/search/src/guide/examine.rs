//! From an input, its answer and the traces of its runs to its score at every goal.

use std::sync::Arc;
use std::time::Duration;

use hardcase_base::Result;
use hardcase_exec::{Trace, Worker};
use hardcase_suite::{InputRecipe, Start, can_be_hardened_test};

use super::Guide;
use super::answers::Class;
use super::goals::{Aim, Goal, Scores, sort_of, values_in};
use super::listener::Heard;
use super::made::MadeInput;
use super::moves::TRIAL_SCALE;
use super::pool::{Candidate, GROWTH_LEAGUE, PATTERN_LEAGUE};
use super::score::{Score, bits};
use crate::oracle::{AnsweredInput, Consulted, Oracle};

/// No input is kept whose recipe is longer.
const MAX_STORED_BYTES: usize = 30_000;
const SHORT_BYTES: usize = 3000;
/// A shorter run's time is mostly noise.
const MEASURABLE: Duration = Duration::from_millis(20);

impl Guide<'_> {
    /// The score of `text` at one goal and the solver's time, if it is valid and has that goal at all.
    pub(super) fn rate(
        &self,
        worker: &mut Worker<'_>,
        oracle: &Oracle<'_>,
        text: &str,
        (goal, parent): (Goal, Duration),
    ) -> Result<Option<(Score, Duration)>> {
        let consulted =
            self.consult(worker, oracle, text, (!goal.aim.is_about_answer(), Some(parent)))?;
        let Consulted::Answered(input) = consulted else { return Ok(None) };
        let listeners = self.listeners.iter().filter(|it| it.id == goal.program);
        let heard =
            listeners.map(|it| Ok((it.id, it.run(worker, text)?))).collect::<Result<Vec<_>>>()?;
        let scores = self.scores(&input, &heard).all;
        Ok(scores.into_iter().find(|it| it.0 == goal).map(|it| (it.1, input.time)))
    }

    /// Scores an input at every goal. If it `listens`, the listeners run on it for that.
    pub fn examine(
        &self,
        worker: &mut Worker<'_>,
        made: &MadeInput,
        input: &AnsweredInput<'_>,
        listens: bool,
    ) -> Result<Candidate> {
        let trial_league = match &made.recipe {
            _ if made.growth.is_some() => Some(GROWTH_LEAGUE),
            Some(InputRecipe { start: Start::Drawn(drawing, _), changes }) => {
                (drawing.scale == TRIAL_SCALE && changes.is_empty()).then_some(PATTERN_LEAGUE)
            }
            _ => None,
        };
        let listeners = self.listeners.iter().filter(|_| listens);
        let heard =
            listeners.map(|it| Ok((it.id, it.hear(worker, input.text, trial_league.is_some())?)));
        let heard = heard.collect::<Result<Vec<_>>>()?;
        let (text, mut scores) = (Arc::<str>::from(input.text), self.scores(input, &heard));
        if made.parent_class.is_some_and(|parent| parent != scores.class) {
            scores.add(Aim::Step, 0, (u32::MAX, 0), bits(text.len() as f64));
        }
        made.step
            .into_iter()
            .for_each(|(goal, score)| scores.add_shared(Aim::Step, 0, goal, score));

        let recipe =
            made.recipe.clone().unwrap_or_else(|| InputRecipe::of(Start::Text(Arc::clone(&text))));
        let group = self.group_of(&input.groups);
        let mut candidate = Candidate {
            is_keepable: recipe.stored_bytes() <= MAX_STORED_BYTES
                && text.len() <= 2 * self.max_bytes
                && can_be_hardened_test(self.judge.problem(), &input.groups),
            size: self.scales[group].size_of(text.len()),
            text,
            recipe,
            group,
            class: scores.class,
            scores: scores.all,
            is_news: false,
            values: values_in(input.text),
            trial_league,
            growth: made.growth.clone(),
            is_grown: false.into(),
            operands: Vec::new(),
            time: input.time,
            turns: 0.into(),
        };
        // One test case is easier to edit than several, and can be packed with others later.
        let is_several =
            self.cases_in(input.text) > self.least_cases && input.text.len() <= SHORT_BYTES;
        if candidate.is_keepable && !is_several && self.pool.is_news(&candidate) {
            candidate.is_news = true;
            candidate.operands =
                traces(input, &heard).flat_map(|(_, trace)| operands_of(trace)).collect();
        }
        Ok(candidate)
    }

    fn scores(&self, input: &AnsweredInput<'_>, heard: &[(u8, Option<Heard>)]) -> Scores {
        let (text, group) = (input.text, self.group_of(&input.groups));
        let (scale, summary) = (self.scales[group], self.classifier.summary(&input.answer));
        let (size, cases) = (scale.size_of(text.len()), self.cases_in(text));
        let class = if cases > 1 { Class::Mixed } else { summary.class };
        let mut scores = Scores { group: group as u8, class, all: Vec::new() };
        traces(input, heard)
            .for_each(|(program, trace)| scores.add_trace(program, trace, size <= 1));
        if input.trace.is_none() && input.time > MEASURABLE {
            scores.add(Aim::Work, 0, (0, 1), time_score(input.time));
        }
        for (program, heard) in heard {
            if let Some(Heard::Time(time)) = heard {
                scores.add(Aim::Work, *program, (0, 1), time_score(*time));
            }
        }
        scores.add_answer(&summary, input.answer.len());
        // Many small cases do not make a large one.
        if size == scale.size_of(text.len() / cases) {
            let checksum = || text.bytes().take(1000).map(u64::from).sum();
            let sort =
                traces(input, heard).next().map_or_else(checksum, |(_, trace)| sort_of(trace));
            let work = traces(input, heard).next().map(|(_, trace)| trace.steps() / cases as u64);
            let classes = summary.lines.iter().map(|it| it.0).filter(|_| cases > 1);
            for class in classes.chain((class != Class::Mixed).then_some(class)) {
                scores.add_class(class, (text, cases), (sort, work));
            }
        }
        scores
    }
}

/// The trace of each program that has one, with that program's number.
fn traces<'a>(
    input: &'a AnsweredInput<'_>,
    heard: &'a [(u8, Option<Heard>)],
) -> impl Iterator<Item = (u8, &'a Trace)> {
    let others = heard.iter().filter_map(|(program, heard)| match heard {
        Some(Heard::Trace(trace)) => Some((*program, trace)),
        _ => None,
    });
    input.trace.iter().map(|trace| (0, trace)).chain(others)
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
