//! The report of `stress`.

use hardcase_checkers::internal::printable;
use hardcase_model::Verdict;
use hardcase_search::{Counterexample, StressReport};

use super::check::{run_details, side_by_side};
use super::{label_cell, verdict_style};
use crate::styled::{BOLD, DIM, PLAIN, StyledText, cell};
use crate::summary::check::limit_note;
use crate::summary::stress::{history, limits, without_finding};

const INPUT_LINES: usize = 30;
const INPUT_WIDTH: usize = 200;

pub fn report(out: &mut StyledText, solution: &str, report: &StressReport) {
    if let Some(note) = limit_note(&report.limits.reasons) {
        out.plain(note);
    }
    let Some(finding) = &report.finding else {
        out.plain(format!("{solution}, {}", limits(report)));
        let (headline, sentence) = without_finding(report);
        out.verdict(label_cell(headline), &sentence);
        return;
    };
    out.line([cell(BOLD, format!("{solution} fails:"))]);
    counterexample(out, &finding.smallest);
    history(report, finding).iter().for_each(|note| out.line([cell(DIM, format!("  {note}"))]));
}

pub fn counterexample(
    out: &mut StyledText,
    Counterexample { input, expected, output, result }: &Counterexample,
) {
    out.line([
        cell(verdict_style(result.verdict), format!("  {} ", result.verdict)),
        cell(PLAIN, &result.message),
    ]);
    out.gap();
    quote(out, "input", input);
    match &result.evidence {
        Some(evidence) => side_by_side(out, evidence),
        None if !expected.is_empty() => quote(out, "expected", expected),
        None if result.verdict == Verdict::WrongAnswer && !output.is_empty() => {
            quote(out, "output", output);
        }
        None => {}
    }
    out.gap();
    run_details(out, result);
}

/// The start of a text, under a title.
fn quote(out: &mut StyledText, title: &str, text: &str) {
    let lines: Vec<String> = text
        .lines()
        .take(INPUT_LINES)
        .map(|line| printable(line.as_bytes(), INPUT_WIDTH))
        .collect();
    out.line([cell(DIM, format!("  {title}"))]);
    out.quote(lines.iter().map(String::as_str).chain(text.lines().nth(INPUT_LINES).map(|_| "…")));
    out.gap();
}
