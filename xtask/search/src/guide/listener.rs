//! Hearing what a program other than the solver does on an input.

use std::time::Duration;

use hardcase_base::{Limits, Result};
use hardcase_exec::{BuildOptions, Built, Program, Source, Trace, Worker};
use hardcase_judge::Judge;
use log::info;

use super::patience::Patience;
use crate::time_share::TimeShare;

/// A wrong or slow solution is traced only on inputs up to this long, and for this long.
const SIDE_BYTES: usize = 30_000;
const SIDE_TIME: Duration = Duration::from_millis(150);

/// A build of `source` whose forked runs are traced, if its language and the task allow one.
pub fn traced_build(
    judge: &Judge,
    source: &Source,
    options: &BuildOptions,
) -> Result<Option<Program>> {
    let language = judge.executor().languages().of_source(source, options)?;
    if judge.problem().has_dialogue() || !language.is_some_and(|it| it.can_be_traced()) {
        return Ok(None);
    }
    let options = BuildOptions { trace: true, sanitize: false, ..options.clone() };
    Ok(match judge.build_solution(source, &options)? {
        Built::Ready(program) => Some(program).filter(Program::can_fork),
        Built::Failed(error) => {
            info!("{} cannot be traced: {}", source.label(), error.summary);
            None
        }
    })
}

/// What one run told.
pub enum Heard {
    Trace(Trace),
    /// All that a program that cannot be traced tells.
    Time(Duration),
}

/// A program that a search listens to.
pub struct Listener {
    /// The `program` of its goals.
    pub id: u8,
    pub program: Program,
    pub is_traced: bool,
    pub limits: Limits,
    pub allowance: Allowance,
}

/// How much of a search's time a listener may take.
pub enum Allowance {
    /// It hears every input to the end.
    Unlimited,
    /// It starts on every input, and most of its slow runs are given up.
    Patient(Patience),
    /// It only helps to find inputs that catch it.
    Side(TimeShare),
}

impl Listener {
    /// The only listener of a search beside its solver. `program` is a traced build.
    pub fn beside_solver(program: Program, limits: Limits, allowance: Allowance) -> Self {
        Self { id: 1, program, is_traced: true, limits, allowance }
    }

    /// Runs it on `input`, if that is worth its time.
    pub fn hear(
        &self,
        worker: &mut Worker<'_>,
        input: &str,
        is_promising: bool,
    ) -> Result<Option<Heard>> {
        let Allowance::Side(share) = &self.allowance else { return self.run(worker, input) };
        // A clock says nothing about a short run, and a trace of a slow solution never ends on a long one.
        let can_tell = self.is_traced == (input.len() <= SIDE_BYTES);
        can_tell
            .then(|| share.spend(is_promising, || self.run(worker, input)))
            .flatten()
            .unwrap_or(Ok(None))
    }

    pub fn run(&self, worker: &mut Worker<'_>, input: &str) -> Result<Option<Heard>> {
        let cutoff = match &self.allowance {
            Allowance::Unlimited => None,
            Allowance::Patient(patience) => patience.cutoff(input.len(), None),
            Allowance::Side(_) => self.is_traced.then_some(SIDE_TIME),
        };
        let time = cutoff.map_or(self.limits.time, |cutoff| cutoff.min(self.limits.time));
        let limits = Limits { time, ..self.limits };
        if self.is_traced {
            let forked = self.program.run_forked(worker.executor, &limits, input.as_bytes())?;
            if let (Allowance::Patient(patience), Some(forked)) = (&self.allowance, &forked) {
                let taken = if forked.run.timed_out { time } else { forked.run.cpu };
                patience.note(input.len(), taken, taken);
            }
            return Ok(forked.and_then(|it| it.trace).map(Heard::Trace));
        }
        let (file, output) =
            (worker.scratch_file("input", input.as_bytes())?, worker.scratch("output")?);
        Ok(Some(Heard::Time(worker.run(&self.program.job(&limits, Some(&file)), &output)?.cpu)))
    }
}
