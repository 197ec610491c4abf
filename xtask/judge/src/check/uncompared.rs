//! Inputs that have no answer. A run on one can fail, but it cannot pass.

use std::collections::HashSet;

use hardcase_model::{Omission, Test, Verdict};

use super::report::Report;

/// Takes the runs that only did not fail out of the report's tests. If no test is left, the report
/// has no verdict.
pub(super) fn set_apart(report: &mut Report, tests: &[&Test]) {
    let unanswered = tests.iter().filter(|test| test.lacks_answer);
    let unanswered: HashSet<&str> = unanswered.map(|test| test.name.as_str()).collect();
    let ran = report.tests.extract_if(.., |result| {
        result.verdict == Verdict::Accepted && unanswered.contains(result.name.as_str())
    });
    report.uncompared = ran.collect();
    let names = report.uncompared.iter().map(|result| result.name.clone()).collect();
    let trouble = "not compared";
    report.omissions.extend(Omission::new("no-answer", "input", trouble, names));
    if report.tests.is_empty() && !report.uncompared.is_empty() {
        report.decide(Verdict::Skipped, "no input has an answer");
    }
}
