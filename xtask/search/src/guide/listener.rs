//! Hearing what a program other than the solver does on an input.

use std::time::Duration;

use hardcase_base::files::write_new;
use hardcase_base::{Limits, Result};
use hardcase_exec::{BuildOptions, Built, Program, Source, Trace, Worker};
use hardcase_judge::Judge;
use log::info;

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
    if judge.problem().task.interactor().is_some() || !language.is_some_and(|it| it.can_be_traced())
    {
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
    /// With `None`, it hears every input. Otherwise it only helps to find inputs that catch it.
    pub share: Option<TimeShare>,
}

impl Listener {
    /// Runs it on `input`, if that is worth its time.
    pub fn hear(
        &self,
        worker: &mut Worker<'_>,
        input: &str,
        is_promising: bool,
    ) -> Result<Option<Heard>> {
        let Some(share) = &self.share else { return self.run(worker, input) };
        // A clock says nothing about a short run, and a trace of a slow solution never ends on a long one.
        let can_tell = self.is_traced == (input.len() <= SIDE_BYTES);
        can_tell
            .then(|| share.spend(is_promising, || self.run(worker, input)))
            .flatten()
            .unwrap_or(Ok(None))
    }

    pub fn run(&self, worker: &mut Worker<'_>, input: &str) -> Result<Option<Heard>> {
        let is_brief = self.is_traced && self.share.is_some();
        let limits = if is_brief { Limits { time: SIDE_TIME, ..self.limits } } else { self.limits };
        if self.is_traced {
            let forked = self.program.run_forked(worker.executor, &limits, input.as_bytes())?;
            return Ok(forked.and_then(|it| it.trace).map(Heard::Trace));
        }
        let (file, output) = (worker.scratch("input")?, worker.scratch("output")?);
        write_new(&file, input.as_bytes())?;
        Ok(Some(Heard::Time(worker.run(&self.program.job(&limits, Some(&file)), &output)?.cpu)))
    }
}
