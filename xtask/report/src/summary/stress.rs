//! The result of `stress`, in words.

use hardcase_base::Limits;
use hardcase_search::{Finding, StressReport};

use super::{Label, TOO_FEW, Tone, not_judged};
use crate::wording::{counted, seconds, size};

/// What a search that found nothing has held the solution to.
pub fn limits(report: &StressReport) -> String {
    let Limits { time, memory_mib, .. } = report.limits.limits;
    format!("under {} and {memory_mib} MiB", seconds(time))
}

/// The headline and the sentence of a search that found no failing input.
pub fn without_finding(report: &StressReport) -> (Label, String) {
    let inputs = counted(report.runs as usize, "input");
    let scope = match (report.is_exhaustive, report.cases) {
        (true, Some(cases)) => {
            format!("all {cases} test cases that the format allows, in {inputs}")
        }
        (true, None) => format!("all {inputs} that the format allows"),
        (false, _) => inputs,
    };
    let (headline, rest) = match report.is_inconclusive {
        true => (
            Label { text: "Inconclusive", tone: Tone::Caution },
            format!("ran on only {scope}; {TOO_FEW}"),
        ),
        false if report.is_uncompared => {
            (Label { text: "No failing input", tone: Tone::Caution }, format!("ran on {scope}"))
        }
        false => (Label { text: "No failing input", tone: Tone::Good }, format!("passed {scope}")),
    };
    (headline, rest + &not_judged(&report.omissions))
}

/// How `finding` was found, and how it was shrunk.
pub fn history(report: &StressReport, finding: &Finding) -> [String; 2] {
    let inputs = counted(report.runs as usize, "input");
    let (before, after) =
        (size(finding.original_bytes as u64), size(finding.smallest.input.len() as u64));
    let shrinking = match (finding.is_finished, finding.shrink_runs) {
        (false, 0) => {
            "not shrunk: that needs a format (--input), and an input of at most 20 MiB".to_owned()
        }
        (false, _) => format!(
            "shrunk from {before} to {after} when the time ran out; the command below goes on"
        ),
        (true, _) if !finding.was_shrunk => "no simpler input was found that fails".to_owned(),
        (true, runs) if before == after => {
            format!("simplified in {}", counted(runs as usize, "run"))
        }
        (true, runs) => {
            format!("shrunk from {before} to {after} in {}", counted(runs as usize, "run"))
        }
    };
    [format!("found after {inputs}, in {}", finding.origin), shrinking]
}
