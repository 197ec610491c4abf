//! The objective of `stress`: the earliest input on which the solution fails.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hardcase_base::Result;
use hardcase_exec::{Event, Source, Worker};
use hardcase_generators::internal::MAX_BYTES;
use hardcase_judge::Contestant;
use hardcase_model::Verdict;
use log::info;

use super::StressOptions;
use crate::guide::{Allowance, Candidate, Classifier, GuideOptions, Listener, traced_build};
use crate::oracle::{AnsweredInput, Counterexample, Oracle, Run};
use crate::search::{Objective, Tally};

/// If this many inputs were made and the solution could run on none, or all were the same, more
/// will not help.
const HOPELESS: u64 = 300;
/// Listening takes a second build. So it starts after this many inputs, which find most mistakes, or
/// after a quarter of the time; and only if this much time is left.
const UNGUIDED_INPUTS: u64 = 1000;
const GUIDE_NEEDS: Duration = Duration::from_secs(2);
/// The share of the time that is left for inputs beyond the solver's reach, if there are such.
pub const UNANSWERED_SHARE: f64 = 0.3;

/// The earliest failure, and where its input came from.
pub struct FirstFailure<'a> {
    pub oracle: &'a Oracle<'a>,
    pub contestant: Contestant<'a>,
    pub source: &'a Source,
    pub options: &'a StressOptions,
    /// How long the whole search may take, and when that time is up.
    pub time: Duration,
    pub deadline: Instant,
    pub found: Option<(Counterexample, String)>,
    /// In how many runs the interactor wrote an output that no checker read.
    pub unread: usize,
}

impl FirstFailure<'_> {
    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }
}

impl Objective for FirstFailure<'_> {
    type Observation = Run;
    const BATCH: usize = 32;
    const KEEPS_WITHIN_REACH: bool = true;

    fn wants_more(&self, tally: &Tally) -> bool {
        match tally.observed {
            0 => tally.invalid + tally.reach.failures < HOPELESS,
            1 => tally.repeated < HOPELESS,
            _ if tally.reach.is_limited() => self.time_left() > self.time.mul_f64(UNANSWERED_SHARE),
            _ => true,
        }
    }

    fn guidance(&mut self, tally: &Tally) -> Result<Option<GuideOptions>> {
        let (options, left) = (self.options, self.time_left());
        let is_due = tally.observed >= UNGUIDED_INPUTS || left < self.time.mul_f64(0.75);
        if !is_due || left < GUIDE_NEEDS {
            return Ok(None);
        }
        let (judge, limits) = (self.oracle.judge, self.contestant.limits);
        let traced = traced_build(judge, self.source, &options.check.build)?;
        judge.executor().tell(Event::Began("searching", None));
        let listener = |program| Listener::beside_solver(program, limits, Allowance::Unlimited);
        let programs = self.oracle.solver.program().into_iter().chain([self.contestant.program]);
        Ok(Some(GuideOptions {
            classifier: Classifier::new(programs.map(|program| program.text.as_str())),
            listeners: Vec::from_iter(traced.map(listener)),
            seed: options.search.seed as u32,
            max_bytes: MAX_BYTES,
            unguided_share: 0.7,
            time: left,
        }))
    }

    fn observe(
        &self,
        worker: &mut Worker<'_>,
        input: &AnsweredInput<'_>,
        _: Option<&Arc<Candidate>>,
    ) -> Result<Run> {
        self.oracle.run(worker, self.contestant, input)
    }

    fn is_urgent(run: &Run) -> bool {
        matches!(run, Run::Failed(_))
    }

    fn hear(&mut self, run: Run, origin: &str) -> Result<ControlFlow<()>> {
        self.unread += usize::from(matches!(&run, Run::Passed(result) if result.has_unread_output));
        let Some(failure) = run.failure() else { return Ok(ControlFlow::Continue(())) };
        let executor = self.oracle.judge.executor();
        // Our own other jobs may have slowed it, so a time-out must happen again alone.
        if failure.result.verdict == Verdict::TimeLimit
            && executor.jobs() > 1
            && self
                .oracle
                .failure_on(&mut executor.worker(), self.contestant, &failure.input)?
                .is_none()
        {
            info!("a time-out on {origin} does not count: alone, the solution passes");
            return Ok(ControlFlow::Continue(()));
        }
        info!("it gets {} on {origin}", failure.result.verdict);
        self.found = Some((failure, origin.to_owned()));
        Ok(ControlFlow::Break(()))
    }
}
