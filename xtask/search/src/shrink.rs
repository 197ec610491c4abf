//! Making a failing input smaller, while it fails in the same way.
//!
//! The format's shrinker proposes smaller valid inputs, and each is answered and judged here. Only one
//! with the same verdict replaces the smallest so far, so the finding is a real failure at all times.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use hardcase_base::{Error, Result};
use hardcase_exec::{Built, Event, Source};
use hardcase_generators::internal::shrink;
use hardcase_judge::{CheckOptions, Contestant, Judge};
use hardcase_model::Verdict;
use log::debug;

use crate::options::SearchOptions;
use crate::oracle::{Counterexample, Oracle};

/// A longer input is reported as it is: its values would take too much memory.
const MAX_SHRUNK_BYTES: usize = 20 << 20;

/// A failing input, with where it came from and how it was shrunk.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The smallest input that was found.
    pub smallest: Counterexample,
    /// Where the first failing input came from.
    pub origin: String,
    /// The length of the first failing input.
    pub original_bytes: usize,
    /// Whether shrinking found a smaller one.
    pub was_shrunk: bool,
    /// Whether shrinking had nothing left to try.
    pub is_finished: bool,
    /// How many inputs shrinking tried.
    pub shrink_runs: u64,
}

/// The smallest form that can be found within `time` of an `input` on which `source` fails.
pub fn shrink_test(
    judge: &Judge,
    source: &Source,
    check: &CheckOptions,
    input: &Path,
    time: Duration,
) -> Result<Option<Finding>> {
    let deadline = Instant::now() + time;
    let Built::Ready(program) = &judge.build_solution(source, &check.build)? else {
        return Ok(None);
    };
    let contestant = Contestant { program, limits: judge.limits_for(check, Some(program))?.limits };
    let oracle = Oracle::new(judge, &SearchOptions::default(), Some(source), check)?;
    let text = fs::read_to_string(input).map_err(Error::reading(input))?;
    let failure = oracle.failure_on(&mut judge.executor().worker(), contestant, &text)?;
    failure.map(|failure| shrink_failure(&oracle, contestant, failure, deadline, &[])).transpose()
}

/// Shrinks `failure`. If every input is known, they are in `domain`, smallest first.
pub(crate) fn shrink_failure(
    oracle: &Oracle<'_>,
    contestant: Contestant<'_>,
    failure: Counterexample,
    deadline: Instant,
    domain: &[String],
) -> Result<Finding> {
    let mut finding = smallest_failure(oracle, contestant, failure, deadline, domain)?;
    oracle.add_dialogue(contestant, &mut finding.smallest)?;
    Ok(finding)
}

fn smallest_failure(
    oracle: &Oracle<'_>,
    mut contestant: Contestant<'_>,
    failure: Counterexample,
    deadline: Instant,
    domain: &[String],
) -> Result<Finding> {
    let (executor, start) = (oracle.judge.executor(), failure.input.clone());
    let finding = Finding {
        smallest: failure,
        origin: String::new(),
        original_bytes: start.len(),
        was_shrunk: false,
        is_finished: false,
        shrink_runs: 0,
    };
    let Some(input) =
        oracle.judge.problem().format.as_ref().filter(|_| start.len() <= MAX_SHRUNK_BYTES)
    else {
        return Ok(finding);
    };
    // Raise the limit a little, or an input shrunk to its very edge would pass every other time.
    let limits = &mut contestant.limits;
    match finding.smallest.result.verdict {
        Verdict::TimeLimit => limits.time = limits.time.mul_f64(1.25),
        Verdict::MemoryLimit => limits.memory_mib += limits.memory_mib / 16,
        _ => {}
    }
    executor.tell(Event::Began("shrinking", None));
    let mut shrinker = FailureShrinker { oracle, contestant, finding };
    let smallest =
        shrink(&input.format, &start, executor.jobs(), deadline, &mut |inputs: &[&str]| {
            shrinker.probe(inputs)
        })?;
    // A listed domain may hold a smaller failure that no chain of small steps leads to.
    let earlier: Vec<&str> =
        domain.iter().map(String::as_str).take_while(|input| *input != smallest.text).collect();
    let mut is_finished = smallest.is_finished;
    for inputs in earlier.chunks(executor.jobs()) {
        is_finished &= Instant::now() < deadline;
        if !is_finished || shrinker.probe(inputs)?.is_some() {
            break;
        }
    }
    Ok(Finding { is_finished, ..shrinker.finding })
}

struct FailureShrinker<'a> {
    oracle: &'a Oracle<'a>,
    contestant: Contestant<'a>,
    finding: Finding,
}

impl FailureShrinker<'_> {
    /// Tries `inputs` side by side. The first that fails in the same way becomes the smallest, and
    /// its position is returned.
    fn probe(&mut self, inputs: &[&str]) -> Result<Option<usize>> {
        let (executor, verdict) =
            (self.oracle.judge.executor(), self.finding.smallest.result.verdict);
        let failures = executor.in_parallel(inputs, |worker, input| {
            self.oracle.failure_on(worker, self.contestant, input)
        })?;
        self.finding.shrink_runs += inputs.len() as u64;
        for (position, failure) in failures.into_iter().enumerate() {
            if let Some(failure) = failure.filter(|failure| failure.result.verdict == verdict) {
                debug!("shrunk to {} bytes, which still get {verdict}", failure.input.len());
                executor.tell(Event::Stepped(&format!("{} bytes", failure.input.len())));
                (self.finding.smallest, self.finding.was_shrunk) = (failure, true);
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}
