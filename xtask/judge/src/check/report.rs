//! The report of one solution on a suite.

use std::collections::HashSet;

use hardcase_base::Limits;
use hardcase_model::{Assumption, Omission, Verdict};
use hardcase_sandbox::Protections;

use crate::printed::Printed;
use crate::result::{TestResult, Usage};
use crate::score::{GroupResult, Points};

/// How a solution did on a suite.
#[derive(Clone, Debug)]
pub struct Report {
    /// The verdict of the first failing test in suite order, among those that any grader counts.
    pub verdict: Verdict,
    /// Why, in one line.
    pub message: String,
    /// The name of the test that the verdict comes from.
    pub(super) blamed: Option<String>,
    /// What the compiler said, after a compile error.
    pub compiler_log: String,
    /// The solution's language, unless it is an executable or a command.
    pub language: Option<String>,
    /// The limits that it ran under.
    pub limits: Limits,
    /// The online judge whose rules for its language were consulted.
    pub online_judge: Option<String>,
    /// Why the limits are not the problem's own, if they are not.
    pub limit_reasons: Vec<String>,
    /// What confined it.
    pub protections: Protections,
    /// One for each test of the suite that was selected, in suite order, apart from the next.
    pub tests: Vec<TestResult>,
    /// The runs that ended well on inputs with no answer. They have not passed.
    pub uncompared: Vec<TestResult>,
    /// One for each group of the problem.
    pub groups: Vec<GroupResult>,
    /// Its score, if the problem has points.
    pub points: Option<Points>,
    /// The verdict of the problem's grader, if it has one. A grader may accept a partial solution.
    pub grader_verdict: Option<Verdict>,
    /// What the tests left open.
    pub assumed: Vec<Assumption>,
    /// What the verdict does not cover, apart from the tests that were skipped after a failure.
    pub omissions: Vec<Omission>,
    /// What else its author should know.
    pub warnings: Vec<String>,
}

impl Report {
    /// Takes the verdict of the test at this position in `tests`.
    pub(super) fn blame(&mut self, position: usize) {
        let test = &self.tests[position];
        (self.verdict, self.message) = (test.verdict, test.named_message());
        self.blamed = Some(test.name.clone());
    }

    /// Takes a verdict that comes from no single test.
    pub(super) fn decide(&mut self, verdict: Verdict, message: &str) {
        (self.verdict, self.message, self.blamed) = (verdict, message.to_owned(), None);
    }

    /// Its groups, without those that a package has inside another.
    pub fn outermost_groups(&self) -> Vec<&GroupResult> {
        let names = HashSet::<&str>::from_iter(self.groups.iter().map(|group| &*group.name));
        let is_inner = |name: &str| name.rsplit_once('/').is_some_and(|it| names.contains(it.0));
        self.groups.iter().filter(|group| !is_inner(&group.name)).collect()
    }

    /// The outputs to show: each with its test's name, and whether it was compared and found right.
    pub fn outputs(&self) -> impl Iterator<Item = (&str, &Printed, bool)> {
        let passed = self.tests.iter().filter(|test| test.verdict == Verdict::Accepted);
        let all = passed.map(|it| (it, true)).chain(self.uncompared.iter().map(|it| (it, false)));
        all.filter_map(|(test, is_compared)| {
            Some((&*test.name, test.printed.as_deref()?, is_compared))
        })
    }

    /// The test with the highest value of `of`, and the solution's usage there.
    pub fn highest<K: Ord>(&self, of: impl Fn(&Usage) -> K) -> Option<(&TestResult, Usage)> {
        self.tests
            .iter()
            .chain(&self.uncompared)
            .rev()
            .filter_map(|test| Some((test, test.usage?)))
            .max_by_key(|(_, usage)| of(usage))
    }
}
