//! Which times of a solution bear on the limit, and measuring them.

use std::collections::BTreeMap;
use std::time::Duration;

use hardcase_base::Result;
use hardcase_exec::{Built, Source};
use hardcase_judge::CheckOptions;
use hardcase_model::{ExpectedResult, Verdict};

use super::PATIENCE;
use crate::Auditor;
use crate::solutions::Judged;
use crate::subtasks::JudgedGroup;

/// Tests that a solution should pass in time, or be too slow for.
pub struct Trial {
    /// The solution's name, and the group if the tests are those of one.
    pub name: String,
    pub is_too_slow: bool,
    /// Their positions in its report.
    pub tests: Vec<usize>,
}

/// A right or a too-slow solution is tried on the whole suite, and a partial one group by group.
pub fn trials(judged: &Judged) -> Vec<Trial> {
    let Judged { solution, report, earnings } = judged;
    let is_slow = solution.expected == [Verdict::TimeLimit];
    let is_timed = |verdict| matches!(verdict, Verdict::Accepted | Verdict::TimeLimit);
    let is_by_group = solution.is_partial() || earnings.lists_groups();
    if solution.expected == [Verdict::Accepted] || is_slow && !is_by_group {
        let tests = (0..report.tests.len()).collect();
        let whole = Trial { name: solution.name(), is_too_slow: is_slow, tests };
        return Vec::from_iter(is_timed(report.verdict).then_some(whole));
    }
    let of_group = |group: &JudgedGroup| {
        // With no list, it should go on getting what it gets.
        let expected = match (earnings.lists_groups(), group.result.is_passed()) {
            (true, _) => group.expected,
            (false, true) => ExpectedResult::Pass,
            (false, false) => ExpectedResult::Fail,
        };
        // More time would not help where it is wrong as well.
        let is_only_slow =
            group.results(report).all(|it| is_timed(it.verdict) || !it.verdict.is_failure());
        let is_too_slow = match (expected, group.result.verdict) {
            _ if !is_only_slow || group.result.unmet_dependency.is_some() => return None,
            (ExpectedResult::Pass, verdict) if is_timed(verdict) => false,
            (ExpectedResult::Fail, Verdict::TimeLimit) => true,
            (ExpectedResult::Fail, Verdict::Accepted) if is_slow => true,
            _ => return None,
        };
        let name = format!("{} in `{}`", solution.name(), group.result.name);
        Some(Trial { name, is_too_slow, tests: group.tests.clone() })
    };
    earnings.groups.iter().filter(|_| is_by_group).filter_map(of_group).collect()
}

/// Finds how long a solution takes, also on the tests where it was stopped.
pub struct Timer<'a> {
    auditor: &'a Auditor<'a>,
    judged: &'a Judged,
    /// The time of each test that has run again with patience, unless it was stopped then too.
    again: BTreeMap<usize, Option<Duration>>,
}

impl<'a> Timer<'a> {
    pub fn new(auditor: &'a Auditor<'a>, judged: &'a Judged) -> Self {
        Self { auditor, judged, again: BTreeMap::new() }
    }

    /// Its time on the slowest of the `tests` at these positions.
    pub fn slowest_run(&mut self, tests: &[usize]) -> Result<Duration> {
        let (report, limit) = (&self.judged.report, self.auditor.problem.limits.time);
        let times = tests.iter().filter_map(|&position| report.tests[position].usage);
        let mut slowest = times.map(|usage| usage.cpu).max().unwrap_or_default();
        let with = |verdict| tests.iter().filter(move |&&it| report.tests[it].verdict == verdict);
        // Run the timed-out and skipped tests again one at a time: the first is usually enough.
        for &position in with(Verdict::TimeLimit).chain(with(Verdict::Skipped)) {
            if !self.again.contains_key(&position) {
                self.again.insert(position, self.run_patiently(position)?);
            }
            let Some(time) = self.again[&position] else { return Ok(limit * PATIENCE) };
            slowest = slowest.max(time);
        }
        Ok(slowest.mul_f64(limit.div_duration_f64(report.limits.time)))
    }

    fn run_patiently(&self, position: usize) -> Result<Option<Duration>> {
        let (Auditor { judge, suite, .. }, Judged { solution, report, .. }) =
            (self.auditor, self.judged);
        let time_limit = Some(report.limits.time * PATIENCE);
        let options = CheckOptions { time_limit, ..CheckOptions::default() };
        let built = judge.build_solution(&Source::file(&solution.path), &options.build)?;
        let Built::Ready(program) = built else { return Ok(Some(Duration::ZERO)) };
        let test = suite.tests.iter().find(|test| test.name == report.tests[position].name);
        let results = judge.run_tests(&program, test.as_slice(), &options)?;
        let time = results.iter().filter_map(|it| it.usage).map(|usage| usage.cpu).sum();
        Ok(results.iter().all(|it| it.verdict != Verdict::TimeLimit).then_some(time))
    }
}
