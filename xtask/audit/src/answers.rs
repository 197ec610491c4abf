//! The spread of answers: how many tests a solution passes that prints the same thing every time.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

use hardcase_base::wording::counted;
use hardcase_base::{Error, Result, digest};
use hardcase_checkers::internal::printable;
use hardcase_suite::answer_lines;

use crate::finding::{Finding, Flaw};
use crate::{Auditor, Section, Subject};

/// The share of tests, in percent, that is nearly all.
const NEARLY_ALL: usize = 90;

/// What a solution would have to print, for every case, to pass one test.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum ConstantOutput {
    Line(String),
    /// The answer's lines differ, so only the whole file will do. This is its hash.
    File(String),
}

impl ConstantOutput {
    fn of(answer: &Path) -> io::Result<Self> {
        let mut only = None;
        for line in answer_lines(File::open(answer)?) {
            let line = line?;
            if *only.get_or_insert_with(|| line.clone()) != line {
                return digest::of_file(answer).map(Self::File);
            }
        }
        Ok(Self::Line(only.unwrap_or_default()))
    }

    fn show(&self) -> String {
        match self {
            Self::Line(line) => format!("`{}`", printable(line.as_bytes(), 30)),
            Self::File(_) => "one answer of several lines".to_owned(),
        }
    }
}

/// Each distinct constant with its number of tests, the commonest first.
fn spread<'a>(
    constants: impl Iterator<Item = &'a ConstantOutput>,
) -> Vec<(&'a ConstantOutput, usize)> {
    let mut counts = BTreeMap::new();
    constants.for_each(|constant| *counts.entry(constant).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

impl Auditor<'_> {
    pub(super) fn answers(&self) -> Result<Section> {
        if !self.problem.has_answers() {
            return Ok(Section::unchecked(Subject::Answers, "an interactive problem has none"));
        }
        let tests = &self.suite.tests;
        let constants = self.executor.in_parallel(tests, |_, test| {
            ConstantOutput::of(&test.answer).map_err(Error::reading(&test.answer))
        })?;
        let warning = |place: String, spread: &[(&ConstantOutput, usize)]| {
            let (total, &(constant, count)) = (spread.iter().map(|it| it.1).sum(), spread.first()?);
            let all = counted(total, "test");
            let message =
                format!("{place}always printing {} passes {count} of {all}", constant.show());
            (count * 100 >= total * NEARLY_ALL).then(|| Finding::warning(Flaw::OneAnswer, message))
        };
        let whole = spread(constants.iter());
        let mut findings = Vec::from_iter(warning(String::new(), &whole));
        if findings.is_empty() {
            for (index, group) in self.problem.groups.iter().enumerate() {
                let own = tests.iter().zip(&constants).filter(|(it, _)| it.groups.contains(&index));
                let own = spread(own.map(|(_, constant)| constant));
                findings.extend(warning(format!("in the group `{}`, ", group.name), &own));
            }
        }
        let common = whole.iter().take(3).filter(|(_, count)| *count > 1);
        let common =
            common.map(|(constant, count)| format!("; {} passes {count}", constant.show()));
        let summary = format!("{} different{}", whole.len(), common.collect::<String>());
        Ok(Section::new(Subject::Answers, summary, findings))
    }
}
