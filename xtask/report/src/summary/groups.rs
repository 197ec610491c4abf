//! Solutions against groups, as the text and the page both show them.

use hardcase_audit::{Audit, Judged, JudgedGroup};
use hardcase_judge::{GroupResult, Points, Report};
use hardcase_model::Verdict;

use super::Tone;
use super::check::{Figures, SolutionRow};

/// Goes under a table that has a surprise.
pub const SURPRISE_NOTE: &str = "! is not what the solution should get";

pub struct GroupTable {
    /// The name of each group, and then `score` if the problem has points.
    pub columns: Vec<String>,
    pub rows: Vec<GroupRow>,
}

pub struct GroupRow {
    pub solution: String,
    /// One for each column.
    pub cells: Vec<GroupCell>,
}

pub struct GroupCell {
    /// Such as `19`, `TLE`, `7.5 WA` or `needs small`.
    pub text: String,
    pub tone: Tone,
    is_surprise: bool,
}

impl GroupTable {
    /// The table of an audit, which marks the surprises. There is none without groups.
    pub fn of_audit(audit: &Audit) -> Option<Self> {
        let row = |Judged { solution, report, earnings }: &Judged| {
            let cell = |it: &JudgedGroup| GroupCell::of(&it.result).marked(it.is_surprise());
            let score = GroupCell::of_score(report).map(|it| it.marked(earnings.has_surprise()));
            let cells = earnings.groups.iter().map(cell).chain(score);
            GroupRow { solution: solution.name(), cells: cells.collect() }
        };
        Self::new(audit.solutions.iter().map(|it| (&it.report, row(it))))
    }

    /// The table of several solutions of which nothing is expected.
    pub fn of_check(rows: &[SolutionRow<'_>]) -> Option<Self> {
        Self::new(rows.iter().filter_map(|SolutionRow { name, report }| {
            let report = *report.as_ref().ok()?;
            let groups = report.outermost_groups().into_iter().map(GroupCell::of);
            let cells = groups.chain(GroupCell::of_score(report)).collect();
            Some((report, GroupRow { solution: name.clone(), cells }))
        }))
    }

    fn new<'a>(rows: impl Iterator<Item = (&'a Report, GroupRow)>) -> Option<Self> {
        let built = rows.filter(|(report, _)| report.verdict != Verdict::CompileError);
        let (reports, rows): (Vec<_>, Vec<_>) = built.unzip();
        let first = reports.first().filter(|report| !report.groups.is_empty())?;
        let names = first.outermost_groups().into_iter().map(|group| group.name.clone());
        Some(Self {
            columns: names.chain(first.points.map(|_| "score".to_owned())).collect(),
            rows,
        })
    }

    pub fn has_surprise(&self) -> bool {
        self.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.is_surprise)
    }
}

impl GroupCell {
    fn of(group: &GroupResult) -> Self {
        let (text, tone) = match (group.verdict, group.points, &group.unmet_dependency) {
            (Verdict::Skipped, _, Some(other)) => (format!("needs {other}"), Tone::Muted),
            (Verdict::Accepted, Some(Points { got, .. }), _) => {
                (got.to_string(), if group.is_passed() { Tone::Good } else { Tone::Caution })
            }
            (Verdict::Accepted, None, _) => (group.verdict.to_string(), Tone::Good),
            (verdict, Some(Points { got, .. }), _) if got > 0.0 => {
                (format!("{got} {verdict}"), Tone::Caution)
            }
            (verdict, ..) => (verdict.to_string(), Tone::Muted),
        };
        Self { text, tone, is_surprise: false }
    }

    fn of_score(report: &Report) -> Option<Self> {
        let tone = if report.points?.is_full() { Tone::Good } else { Tone::Caution };
        Some(Self { text: Figures::of(report).score, tone, is_surprise: false })
    }

    fn marked(self, is_surprise: bool) -> Self {
        match is_surprise {
            true => Self { text: format!("!{}", self.text), tone: Tone::Bad, is_surprise },
            false => self,
        }
    }
}
