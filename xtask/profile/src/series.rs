//! The runs of one shape along one axis, while they are being made.

use std::collections::VecDeque;
use std::rc::Rc;

use hardcase_base::Result;
use hardcase_generators::internal::{DimensionKind, MeasuredDraw, ScalableShape};
use hardcase_model::Verdict;

use crate::axis::Axis;
use crate::budget::Budget;
use crate::growth::{Growth, Noise, WIDEST_SPREAD};
use crate::ladder::{Ladder, Rung};
use crate::report::Curve;
use crate::runner::{Runner, Timing};

/// A run is stopped when it has taken this many times as long as was aimed for.
const PATIENCE: f64 = 2.5;
/// The longest run should take this many times as long as the start-up, to dwarf a warm-up too.
const START_UPS: f64 = 25.0;

/// What the series of one profile share.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub runner: &'a Runner<'a>,
    pub budget: Budget,
    /// The seconds that the solution takes on the least input.
    pub start_up: f64,
}

impl Setup<'_> {
    /// The axes of a shape whose largest input has these `sizes`. One that has the dimension
    /// `preferred` comes first.
    pub fn axes(&self, sizes: &[i128], preferred: Option<usize>) -> Vec<Axis> {
        let kinds = self.runner.dimensions.iter().map(|it| it.kind);
        let mut axes = Axis::all(&Vec::from_iter(kinds.zip(sizes.iter().copied())));
        axes.sort_by_key(|axis| preferred.is_none_or(|it| !axis.names.contains(&it)));
        axes
    }

    /// The seconds that the longest run of a series should take, above its shortest.
    pub fn aim(&self) -> f64 {
        let usual = self.budget.aim();
        (self.start_up * START_UPS).clamp(usual, usual * 7.0)
    }

    /// After how many seconds a run of a series is stopped. Only a slow start-up takes that past the limit.
    pub fn cap(&self) -> f64 {
        let cap = self.start_up * 2.0 + self.aim() * PATIENCE;
        cap.min(self.runner.limit().max(self.start_up * START_UPS * 1.5))
    }
}

struct Step {
    size: i128,
    /// Absent if no input could be drawn.
    run: Option<(Rc<MeasuredDraw>, Timing)>,
}

pub struct Series<'a> {
    setup: Setup<'a>,
    pub shape: ScalableShape,
    pub axis: Axis,
    pub largest: Rc<MeasuredDraw>,
    steps: Vec<Step>,
}

impl<'a> Series<'a> {
    /// Climbs to a run of about `aim` seconds, along the first axis that accounts for the time. It
    /// stops when the share `until` of the budget is spent. `None` if nothing can grow.
    pub fn explore(
        setup: Setup<'a>,
        shape: &ScalableShape,
        preferred: Option<usize>,
        aim: f64,
        until: f64,
    ) -> Result<Option<Self>> {
        let Setup { runner, budget, .. } = setup;
        let worker = &mut runner.judge.executor().worker();
        let Some(largest) = runner.draw(worker, shape, &runner.no_ceilings())? else {
            return Ok(None);
        };
        let (largest, mut fallback) = (Rc::new(largest), None::<Self>);
        let start = |axis| {
            let (shape, largest) = (shape.clone(), Rc::clone(&largest));
            Self { setup, shape, axis, largest, steps: Vec::new() }
        };
        let mut waiting =
            VecDeque::from_iter(setup.axes(&largest.sizes, preferred).into_iter().map(start));
        while let Some(mut series) = waiting.pop_front() {
            if series.steps.is_empty() {
                series.measure(1, setup.cap())?;
                // If its least input is slow already, the time likely comes with another axis.
                if series.ladder().base().is_some_and(|base| base - setup.start_up > aim) {
                    waiting.push_back(series);
                    continue;
                }
            }
            if !series.starts_past_a_limit() {
                series.climb(aim, until)?;
            }
            if series.accounts_for_time() {
                return Ok(Some(series));
            }
            if fallback.as_ref().is_none_or(|it| it.ladder().base().is_none()) {
                fallback = Some(series);
            }
            if budget.spent() > until {
                break;
            }
        }
        Ok(fallback)
    }

    fn starts_past_a_limit(&self) -> bool {
        let least = self.steps.first().and_then(|step| step.run.as_ref());
        least.is_some_and(|(_, it)| matches!(it.verdict, Verdict::TimeLimit | Verdict::MemoryLimit))
    }

    /// Whether most of the time above the start-up comes with the size, and not with what stays.
    fn accounts_for_time(&self) -> bool {
        let (ladder, start_up) = (self.ladder(), self.setup.start_up);
        let Some((base, &(_, grown))) = ladder.base().zip(ladder.net_times().last()) else {
            return false;
        };
        base - start_up <= grown.max(4.0 * Noise::OF_TIME.above(start_up))
    }

    pub fn ladder(&self) -> Ladder {
        let rung = |step: &Step| match &step.run {
            Some((_, timing)) if timing.is_finished() => Rung::Took(timing.time.as_secs_f64()),
            Some(_) => Rung::Failed,
            None => Rung::NoInput,
        };
        Ladder::new(
            self.steps.iter().map(|it| (it.size, rung(it))).collect(),
            self.axis.greatest_size(),
        )
    }

    /// Runs the input of this size for at most `cap` seconds, and keeps its best run.
    pub fn measure(&mut self, size: i128, cap: f64) -> Result<Option<Timing>> {
        let runner = self.setup.runner;
        let known = self.steps.iter().position(|it| it.size == size);
        let (input, earlier) = match known.and_then(|it| self.steps.remove(it).run) {
            Some((input, timing)) => (Some(input), Some(timing)),
            None if size == self.axis.greatest_size() => (Some(Rc::clone(&self.largest)), None),
            None => {
                let worker = &mut runner.judge.executor().worker();
                (runner.draw(worker, &self.shape, &self.axis.ceilings(size))?.map(Rc::new), None)
            }
        };
        let timing = input.as_ref().map(|it| runner.time(&self.shape, it, cap)).transpose()?;
        let timing = timing.map(|new| earlier.map_or(new, |earlier| new.or_quicker(earlier)));
        self.steps.push(Step { size, run: input.zip(timing) });
        Ok(timing)
    }

    fn measure_while(&mut self, until: f64, next: impl Fn(&Ladder) -> Option<i128>) -> Result<()> {
        while let Some(size) = next(&self.ladder()).filter(|_| self.setup.budget.spent() < until) {
            self.measure(size, self.setup.cap())?;
        }
        Ok(())
    }

    fn climb(&mut self, aim: f64, until: f64) -> Result<()> {
        // Where the least input is slow already, the growth must still stand out from it.
        self.measure_while(until, |ladder| ladder.next_up(aim.max(ladder.noise() * 8.0)))
    }

    /// Measures all the sizes that a fit needs.
    pub fn complete(&mut self, until: f64) -> Result<()> {
        self.climb(self.setup.aim(), until)?;
        self.measure_while(until, Ladder::next_between)
    }

    /// Runs the points that a fit rests on once more.
    pub fn repeat(&mut self, until: f64) -> Result<()> {
        let times = self.ladder().net_times();
        let least = times.last().map_or(0.0, |top| top.1 / WIDEST_SPREAD / 2.0);
        let needed =
            times.iter().enumerate().filter(|(position, it)| *position == 0 || it.1 >= least);
        for (_, &(size, _)) in needed.rev() {
            if self.setup.budget.spent() < until {
                self.measure(size, self.setup.cap())?;
            }
        }
        Ok(())
    }

    /// The largest input that the solution finished, and its run.
    pub fn top(&self) -> Option<(&MeasuredDraw, Timing)> {
        let finished =
            self.steps.iter().filter(|it| it.run.as_ref().is_some_and(|it| it.1.is_finished()));
        let (input, timing) = finished.max_by_key(|it| it.size)?.run.as_ref()?;
        Some((input, *timing))
    }

    pub fn curve(&self) -> Curve {
        let (runner, lead) = (self.setup.runner, self.axis.lead());
        let runs = self.steps.iter().filter_map(|it| it.run.as_ref());
        let points = runs.map(|(input, timing)| timing.at(input.sizes[lead])).collect();
        let grew = self.axis.names.iter().map(|&it| runner.dimensions[it].name.clone()).collect();
        let maximum =
            (runner.named(&self.largest.sizes, &self.axis.names), self.axis.greatest_size());
        let is_length =
            matches!(runner.dimensions[lead].kind, DimensionKind::Size | DimensionKind::Cases);
        Curve::new(runner.drawer.name_of(&self.shape), grew, maximum, points, is_length)
    }

    /// What ranks it among the others: its seconds at the maximum. With no fit, they are taken to
    /// grow in proportion to the size.
    pub fn slowness(&self) -> f64 {
        let curve = self.curve();
        let known = curve.time_at_maximum().amount();
        match (curve.time.growth, self.ladder().net_times().last()) {
            (Growth::Sublinear | Growth::Irregular | Growth::TooFewPoints, Some(&(size, time))) => {
                known.max(time * curve.greatest_size as f64 / size as f64)
            }
            _ => known,
        }
    }
}
