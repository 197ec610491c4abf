//! An audit, summed up.

use hardcase_audit::{Audit, Finding, Level, Section};

use super::{Label, Tone, not_judged};
use crate::wording::counted;

pub fn level_label(level: Level) -> Label {
    match level {
        Level::Warning => Label { text: "warning", tone: Tone::Caution },
        Level::Error => Label { text: "error", tone: Tone::Bad },
    }
}

pub fn section_label(section: &Section) -> Label {
    match section.level() {
        Some(level) => level_label(level),
        None if section.was_checked => Label { text: "ok", tone: Tone::Good },
        None => Label { text: "skipped", tone: Tone::Muted },
    }
}

/// How many findings there are of each level.
pub struct FindingCounts {
    errors: usize,
    warnings: usize,
    not_judged: String,
}

impl FindingCounts {
    pub fn of(audit: &Audit) -> Self {
        let count = |level| audit.findings().filter(|finding| finding.level == level).count();
        Self {
            errors: count(Level::Error),
            warnings: count(Level::Warning),
            not_judged: not_judged(&audit.omissions),
        }
    }

    pub fn passed(&self) -> bool {
        self.errors == 0
    }

    pub fn headline(&self) -> Label {
        match self.passed() {
            true => Label { text: "Passed", tone: Tone::Good },
            false => Label { text: "Failed", tone: Tone::Bad },
        }
    }

    pub fn sentence(&self) -> String {
        let (errors, warnings) = (counted(self.errors, "error"), counted(self.warnings, "warning"));
        format!("{errors}, {warnings}{}", self.not_judged)
    }
}

/// Findings that differ only in their message, together.
pub fn grouped(audit: &Audit) -> Vec<Vec<&Finding>> {
    let mut groups: Vec<Vec<&Finding>> = Vec::new();
    for finding in audit.findings() {
        let is_alike = |other: &Finding| {
            (other.flaw, other.level, &other.remedy)
                == (finding.flaw, finding.level, &finding.remedy)
        };
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(finding),
            None => groups.push(vec![finding]),
        }
    }
    groups
}
