//! An audit, summed up.

use hardcase_audit::{Audit, Finding, Level, Section, Waived};

use super::{Label, Tone, not_judged};
use crate::wording::counted;

pub const UNSURE: Label = Label { text: "unsure", tone: Tone::Caution };
pub const WAIVED: Label = Label { text: "waived", tone: Tone::Muted };

/// What a setter can do about the doubts of a section.
pub const SETTLE_DOUBTS: &str = "if an output here is wrong, add the rule that it breaks to the \
    checker; list wrong and right outputs under [[checker_tests]] in problem.toml";

pub fn level_label(level: Level) -> Label {
    match level {
        Level::Warning => Label { text: "warning", tone: Tone::Caution },
        Level::Error => Label { text: "error", tone: Tone::Bad },
    }
}

pub fn section_label(section: &Section) -> Label {
    match section.level() {
        None if section.is_unsure => UNSURE,
        None if !section.waived.is_empty() => WAIVED,
        _ => status_label(section),
    }
}

/// One of the four words that programs may rely on.
pub fn status_label(section: &Section) -> Label {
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
    waived: usize,
    not_judged: String,
}

impl FindingCounts {
    pub fn of(audit: &Audit) -> Self {
        let count = |level| audit.findings().filter(|finding| finding.level == level).count();
        Self {
            errors: count(Level::Error),
            warnings: count(Level::Warning),
            waived: audit.waived().count(),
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
        let waived =
            if self.waived > 0 { format!(", {} waived", self.waived) } else { String::new() };
        format!("{errors}, {warnings}{waived}{}", self.not_judged)
    }
}

/// Findings that differ only in their message, together.
pub fn grouped(audit: &Audit) -> Vec<Vec<&Finding>> {
    gather(audit.findings(), |it| (it.flaw, it.level, &it.remedy))
}

/// Waived findings of one name and one reason, together.
pub fn waived_groups(audit: &Audit) -> Vec<Vec<&Waived>> {
    gather(audit.waived(), |it| (it.finding.flaw, &it.reason))
}

/// The items with equal keys, together, in the order in which they first come.
fn gather<'a, T, K: PartialEq>(
    items: impl Iterator<Item = &'a T>,
    key: impl Fn(&'a T) -> K,
) -> Vec<Vec<&'a T>> {
    let mut groups: Vec<Vec<&T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| key(group[0]) == key(item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}
