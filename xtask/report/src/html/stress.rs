//! The result of `stress`, as a section of a page.

use hardcase_model::Problem;
use hardcase_search::StressReport;
use maud::{Markup, html};

use super::{bold_label, counterexample, quote, visible, warnings};
use crate::summary::check::limit_note;
use crate::summary::stress::{history, limits, without_finding};

/// `command` reproduces the failure. It is empty if there is none.
pub fn report(problem: &Problem, solution: &str, report: &StressReport, command: &str) -> Markup {
    html! {
        h1 { (visible(solution)) @if report.finding.is_some() { " fails" } }
        @if let Some(note) = limit_note(&report.limits.reasons) { p.dim { (visible(note)) } }
        (warnings(&report.warnings))
        @if let Some(finding) = &report.finding {
            (counterexample::section(problem, &finding.smallest, ""))
            @for note in history(report, finding) { p.dim { (visible(note)) } }
            (quote("reproduce", command))
        } @else {
            @let (headline, sentence) = without_finding(report);
            p.dim { (limits(report)) }
            p { (bold_label(headline)) ": " (visible(sentence)) }
        }
    }
}
