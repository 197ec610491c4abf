//! Forked runs of a batch task. One can stand for an accepted run, and never for a failed one.

use std::time::Duration;

use hardcase_base::{Limits, Result};
use hardcase_exec::Worker;
use hardcase_model::Verdict;
use hardcase_sandbox::ForkedRun;

use super::contestant::Contestant;
use crate::checker::ReadyChecker;
use crate::result::{TestResult, Usage};

/// What starting a runtime may cost, which a forked run does not pay.
const START_TIME: Duration = Duration::from_millis(20);
const START_MIB: u64 = 12;

/// Whether an ordinary run would surely have kept within `limits` too.
fn is_well_within(run: &ForkedRun, limits: &Limits) -> bool {
    !run.timed_out
        && run.cpu + START_TIME < limits.time.mul_f64(0.8)
        && (run.memory_kib >> 10) + START_MIB < limits.memory_mib * 9 / 10
        && (run.output.len() as u64) < limits.output_mib << 20
}

/// What a forked run showed.
pub enum ForkedOutcome {
    /// An ordinary run would be accepted, and use about what the result says.
    Accepted(Box<TestResult>),
    /// It crashed or printed something wrong. If an ordinary run does not, forking is to blame.
    Failed,
    /// There was no such run, or it came near a limit.
    Unknown,
}

/// With no `answer`, the output stands for it.
pub(super) fn try_forked(
    worker: &mut Worker<'_>,
    checker: &ReadyChecker,
    Contestant { program, limits }: Contestant<'_>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<ForkedOutcome> {
    let Some(forked) = program.run_forked(worker.executor, &limits, input)? else {
        return Ok(if program.can_fork() { ForkedOutcome::Failed } else { ForkedOutcome::Unknown });
    };
    let run = forked.run;
    if !is_well_within(&run, &limits) {
        return Ok(ForkedOutcome::Unknown);
    }
    let (output, answer) = (&run.output[..], answer.unwrap_or(&run.output));
    let is_right = run.succeeded && checker.accepts(worker, [input, answer, output])?;
    let usage = Some(Usage { cpu: run.cpu, wall: run.cpu, memory_kib: run.memory_kib });
    let accepted = TestResult { usage, ..TestResult::new(Verdict::Accepted, "") };
    Ok(if is_right { ForkedOutcome::Accepted(Box::new(accepted)) } else { ForkedOutcome::Failed })
}
