//! Which tests run, which are skipped, and which run again.
//!
//! Tests start in suite order, several at once. Two things keep the report the same for any number
//! of jobs. Whether a test is skipped depends only on the results of earlier tests, so one that had
//! already started is still reported as skipped. And a time-out that decides a verdict is run again
//! alone, since our own other jobs may have caused it. If it then passes, what it made us skip runs.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Mutex;

use hardcase_base::{Blame, Error, Result, locked};
use hardcase_exec::{Event, Executor, Worker};
use hardcase_model::{Group, GroupScoring, Test, Verdict};
use log::info;

use crate::result::{Award, TestResult};

/// After this many time-outs in a group, the rest of it is skipped, unless it is scored by sum.
const TIME_OUTS: usize = 3;

/// Which tests may be skipped.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skipping {
    /// Skip everything after the first failure.
    pub fail_fast: bool,
    /// Skip nothing, however many tests time out.
    pub all: bool,
}

struct Schedule<'a> {
    tests: &'a [&'a Test],
    groups: &'a [Group],
    skipping: Skipping,
    results: Vec<Option<TestResult>>,
    /// The positions of the tests that failed, and of those that timed out.
    failures: BTreeSet<usize>,
    time_outs: BTreeSet<usize>,
}

/// The groups of `test`. A test in no group gets the one pseudo-group `None`.
fn groups_of(test: &Test) -> Vec<Option<usize>> {
    if test.groups.is_empty() {
        vec![None]
    } else {
        test.groups.iter().copied().map(Some).collect()
    }
}

impl Schedule<'_> {
    fn record(&mut self, position: usize, result: TestResult) {
        // A second run replaces the first.
        self.failures.remove(&position);
        self.time_outs.remove(&position);
        self.failures.extend(result.verdict.is_failure().then_some(position));
        self.time_outs.extend((result.verdict == Verdict::TimeLimit).then_some(position));
        self.results[position] = Some(result);
    }

    /// Those of `positions` that are before `position`, and in `group`.
    fn earlier(
        &self,
        positions: &BTreeSet<usize>,
        position: usize,
        group: Option<usize>,
    ) -> impl Iterator<Item = usize> {
        let earlier = positions.range(..position).copied();
        earlier.filter(move |&other| groups_of(self.tests[other]).contains(&group))
    }

    /// Whether each test of `group` earns points by itself.
    fn is_summed(&self, group: Option<usize>) -> bool {
        group.and_then(|it| self.groups.get(it)).is_some_and(|it| it.scoring == GroupScoring::Sum)
    }

    fn earns_a_share(&self, position: usize) -> bool {
        let result = self.results[position].as_ref();
        result.is_some_and(|it| matches!(it.award, Award::Partial(share) if share > 0.0))
    }

    fn reason_to_skip(&self, position: usize) -> Option<&'static str> {
        if self.skipping.fail_fast && self.failures.first().is_some_and(|&failed| failed < position)
        {
            return Some("an earlier test failed");
        }
        let is_hopeless = |group| {
            !self.is_summed(group)
                && self.earlier(&self.time_outs, position, group).nth(TIME_OUTS - 1).is_some()
        };
        let skips =
            !self.skipping.all && groups_of(self.tests[position]).into_iter().all(is_hopeless);
        skips.then_some("three earlier tests of its group timed out")
    }

    /// The time-outs that are the first failure of the run or of a group, or that cost points.
    fn deciding_time_outs(&self) -> impl Iterator<Item = usize> {
        let decides = |position| {
            groups_of(self.tests[position]).into_iter().any(|group| {
                self.is_summed(group)
                    || self
                        .earlier(&self.failures, position, group)
                        .all(|it| self.earns_a_share(it))
            })
        };
        let time_outs = self.time_outs.iter().copied();
        time_outs.filter(move |&failed| self.reason_to_skip(failed).is_none() && decides(failed))
    }

    fn waiting(&self) -> Vec<usize> {
        (0..self.tests.len()).filter(|&position| self.results[position].is_none()).collect()
    }

    fn reported(&self, position: usize) -> TestResult {
        let result = match (&self.results[position], self.reason_to_skip(position)) {
            (Some(result), None) => result.clone(),
            (_, reason) => TestResult::new(Verdict::Skipped, reason.unwrap_or_default()),
        };
        result.named(&self.tests[position].name)
    }
}

/// Runs `judge_one` on `tests`, and returns one result for each. A failure of the judge becomes
/// that test's verdict.
pub(crate) fn run_all(
    executor: &Executor,
    tests: &[&Test],
    groups: &[Group],
    skipping: Skipping,
    judge_one: impl Fn(&mut Worker<'_>, &Test) -> Result<TestResult> + Sync,
) -> Result<Vec<TestResult>> {
    executor.tell(Event::Began("judging", Some(tests.len())));
    let schedule = Mutex::new(Schedule {
        tests,
        groups,
        skipping,
        results: vec![None; tests.len()],
        failures: BTreeSet::new(),
        time_outs: BTreeSet::new(),
    });
    let run = |worker: &mut Worker<'_>, position: usize| {
        let result = judge_one(worker, tests[position]).or_else(as_judge_error)?;
        let verdict = result.verdict;
        info!("{}: {verdict} {}", tests[position].name, result.message);
        locked(&schedule).record(position, result);
        Ok::<_, Error>(verdict)
    };
    let mut ran_alone = vec![executor.jobs() == 1 || tests.len() == 1; tests.len()];
    loop {
        let waiting = locked(&schedule).waiting();
        executor.in_parallel(&waiting, |worker, &position| {
            let (test, reason) =
                (&tests[position].name, locked(&schedule).reason_to_skip(position));
            if let Some(reason) = reason {
                info!("{test} is skipped: {reason}");
                return Ok(());
            }
            let verdict = run(worker, position)?;
            executor.tell(Event::Judged {
                test,
                verdict: verdict.code(),
                is_failure: verdict.is_failure(),
            });
            Ok(())
        })?;
        let doubtful =
            locked(&schedule).deciding_time_outs().find(|&position| !ran_alone[position]);
        let Some(position) = doubtful else { break };
        info!("{} runs again, alone: its time-out decides a verdict", tests[position].name);
        ran_alone[position] = true;
        run(&mut executor.worker(), position)?;
    }
    let schedule = locked(&schedule);
    Ok((0..tests.len()).map(|position| schedule.reported(position)).collect())
}

fn as_judge_error(error: Error) -> Result<TestResult> {
    match error.blame() {
        Blame::Judge => Ok(TestResult::new(Verdict::JudgeError, error.to_string())),
        Blame::Call | Blame::Input => Err(error),
    }
}
