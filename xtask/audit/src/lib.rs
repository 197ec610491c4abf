//! Measuring how sound and how strong a suite is. Each file here looks at one [`Subject`].

mod answers;
mod bounds;
mod checker;
mod dialogues;
mod finding;
mod inputs;
mod leniency;
mod listed;
mod reference;
mod solutions;
mod spoil;
mod starvation;
mod subtasks;
mod timing;
mod validators;
mod waivers;
mod witness;

use std::time::Duration;

use hardcase_base::{Error, Result};
use hardcase_exec::Executor;
use hardcase_judge::{CheckOptions, Judge};
use hardcase_model::{Omission, Problem, Suite};
use hardcase_suite::suite_with_provenance;

pub use self::finding::{Doubt, Finding, Flaw, Level, Waived};
pub use self::solutions::Judged;
pub use self::subtasks::{Earnings, JudgedGroup};
pub use self::timing::Timing;
pub use self::witness::Witness;

/// What an audit looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Subject {
    Inputs,
    Bounds,
    Answers,
    Reference,
    Checker,
    Validators,
    Solutions,
    TimeLimit,
    Waivers,
}

impl Subject {
    /// What it is called, in JSON too.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inputs => "inputs",
            Self::Bounds => "bounds",
            Self::Answers => "answers",
            Self::Reference => "reference",
            Self::Checker => "checker",
            Self::Validators => "validators",
            Self::Solutions => "solutions",
            Self::TimeLimit => "time-limit",
            Self::Waivers => "waivers",
        }
    }
}

/// What was seen of one subject.
#[derive(Clone, Debug)]
pub struct Section {
    /// What it is about.
    pub subject: Subject,
    /// False if the problem gives nothing to look at.
    pub was_checked: bool,
    /// What was measured, or why nothing was.
    pub summary: String,
    /// The items that the summary only counts.
    pub details: Vec<String>,
    /// What is amiss.
    pub findings: Vec<Finding>,
    /// What is amiss, and may stay.
    pub waived: Vec<Waived>,
    /// Whether what was seen leaves open that something is amiss.
    pub is_unsure: bool,
    /// What the setter could look at, to settle that.
    pub doubts: Vec<Doubt>,
}

impl Section {
    fn new(subject: Subject, summary: impl Into<String>, findings: Vec<Finding>) -> Self {
        Self {
            subject,
            was_checked: true,
            summary: summary.into(),
            details: Vec::new(),
            findings,
            waived: Vec::new(),
            is_unsure: false,
            doubts: Vec::new(),
        }
    }

    fn add_to_summary(&mut self, clause: &str) {
        self.summary += if self.summary.is_empty() { "" } else { "; " };
        self.summary += clause;
    }

    fn unchecked(subject: Subject, why: impl Into<String>) -> Self {
        Self { was_checked: false, ..Self::new(subject, why, Vec::new()) }
    }

    /// The level of its gravest finding.
    pub fn level(&self) -> Option<Level> {
        self.findings.iter().map(|finding| finding.level).max()
    }
}

/// All that an audit of one problem came to.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// The tests. There are none if a finding kept them from being made.
    pub suite: Suite,
    /// One for each subject, or only one if there are no tests.
    pub sections: Vec<Section>,
    /// The problem's solutions that could be run here.
    pub solutions: Vec<Judged>,
    /// How the time limit lies, if an accepted solution was timed.
    pub timing: Option<Timing>,
    /// What its result does not cover.
    pub omissions: Vec<Omission>,
}

impl Audit {
    /// Its findings, in the order of their sections.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.sections.iter().flat_map(|section| &section.findings)
    }

    /// The findings that are waived, which [`Self::findings`] leaves out.
    pub fn waived(&self) -> impl Iterator<Item = &Waived> {
        self.sections.iter().flat_map(|section| &section.waived)
    }
}

/// What every part of an audit works on.
struct Auditor<'a> {
    judge: &'a Judge,
    executor: &'a Executor,
    problem: &'a Problem,
    suite: &'a Suite,
}

impl<'a> Auditor<'a> {
    fn new(judge: &'a Judge, suite: &'a Suite) -> Self {
        Self { judge, executor: judge.executor(), problem: judge.problem(), suite }
    }
}

/// The spoiled outputs that an audit gives to the problem's checker, each as an input, its answer
/// and the output. Those that it treats alike lie far apart.
pub fn spoiled_outputs(judge: &Judge, suite: &Suite) -> Result<Vec<[Vec<u8>; 3]>> {
    Auditor::new(judge, suite).all_spoiled_outputs()
}

/// Audits the problem, under `time_limit` if that is given. Its lock is never written.
pub fn audit(judge: &Judge, time_limit: Option<Duration>) -> Result<Audit> {
    waivers::verify_names(judge.problem())?;
    let (suite, provenance) = match suite_with_provenance(judge) {
        Err(Error::Defective { defect, cause }) => {
            let flaw = Flaw::from(defect);
            let summary = match judge.problem().waivers.is_empty() {
                true => "the tests cannot be made, so nothing else was checked",
                false => "the tests cannot be made, so nothing else was checked or waived",
            };
            let findings = vec![Finding::error(flaw, cause.to_string())];
            let sections = vec![Section::new(flaw.subject(), summary, findings)];
            return Ok(Audit { sections, ..Audit::default() });
        }
        made => made?,
    };
    let options = CheckOptions { time_limit, ..CheckOptions::default() };
    let retimed = time_limit.map(|limit| judge.with_time_limit(limit));
    let judge = retimed.as_ref().unwrap_or(judge);
    let auditor = Auditor::new(judge, &suite);
    let mut sections = vec![
        auditor.inputs(provenance.as_ref())?,
        auditor.bounds(provenance.as_ref())?,
        auditor.answers()?,
        auditor.reference()?,
    ];
    let (judged, solutions) = auditor.solutions(&options)?;
    let (timed, timing) = auditor.time_limit(&solutions)?;
    sections.extend([auditor.checker(&solutions)?, auditor.validators()?, judged, timed]);
    let omissions = omissions(judge.problem(), &suite, &sections, &solutions);
    waivers::apply(&judge.problem().waivers, &mut sections);
    Ok(Audit { suite, sections, solutions, timing, omissions })
}

fn omissions(
    problem: &Problem,
    suite: &Suite,
    sections: &[Section],
    solutions: &[Judged],
) -> Vec<Omission> {
    let mut omissions = suite.omissions.clone();
    for omission in solutions.iter().flat_map(|judged| &judged.report.omissions) {
        if omissions.iter().all(|known| known.code != omission.code) {
            omissions.push(omission.clone());
        }
    }
    let skipped =
        sections.iter().filter(|it| !it.was_checked).map(|it| it.subject.name().to_owned());
    omissions.extend(Omission::new("not-checked", "check", "skipped", skipped.collect()));
    let unsure = sections.iter().filter(|it| it.is_unsure).map(|it| it.subject.name().to_owned());
    omissions.extend(Omission::new("unsure", "check", "unsure", unsure.collect()));
    let unusable = problem.listed.unusable.clone();
    omissions.extend(Omission::new("not-tried", "listed file", "not tried", unusable));
    let findings = sections.iter().flat_map(|section| &section.findings);
    let not_run = findings.filter(|finding| finding.flaw == Flaw::SolutionNotRun).count();
    omissions.extend(Omission::unnamed("not-run", "solution", "not run", not_run));
    omissions
}
