//! Judging the solutions of one `check`, and putting its report together.

use std::path::{Path, PathBuf};

use hardcase_base::{Error, Result};
use hardcase_exec::{Event, Source};
use hardcase_formats::{is_archive, unpack};
use hardcase_judge::{Judge, Report, check, explain_failure};
use hardcase_model::{Suite, Test, Verdict};
use hardcase_report::status::Status;
use hardcase_report::styled::{Priority, StyledText};
use hardcase_report::summary::check::{ShownFailure, SolutionRow, most_telling_failure};
use hardcase_report::{html, json, summary, text};
use hardcase_search::Counterexample;

use super::arguments::{CheckArguments, Solutions};
use super::shrink::{self, Shrinking};
use crate::context::Context;
use crate::outcome::Outcome;
use crate::rerun;

/// One run of `check`, once its suite is made. `--watch` has a new one for every save.
pub struct CheckRun<'a> {
    pub context: &'a Context,
    pub arguments: &'a CheckArguments,
    pub judge: &'a Judge,
    pub suite: &'a Suite,
    /// These are added to the report of every solution.
    pub warnings: Vec<String>,
}

pub struct Checked {
    pub outcome: Outcome,
    /// The name of the failing test that the report of a single solution shows in full.
    pub shown_failure: Option<String>,
}

impl CheckRun<'_> {
    pub fn check(&self, solutions: &Solutions) -> Result<Checked> {
        match solutions {
            Solutions::One(source) => self.one(source),
            Solutions::Several(paths) => {
                Ok(Checked { outcome: self.several(paths)?, shown_failure: None })
            }
        }
    }

    fn one(&self, source: &Source) -> Result<Checked> {
        let Self { arguments, judge, suite, .. } = *self;
        let (report, mut out) = (self.report(source)?, StyledText::default());
        text::check::heading(&mut out, judge.problem(), &source.label(), &report);
        text::check::tests(&mut out, &report, arguments.verbose);
        text::outputs::section(&mut out, &report);
        let failure = most_telling_failure(suite, &report);
        let shrinking = failure.as_ref().map(|it| self.shrinking(it)).unwrap_or_default();
        if let Some(failure) = &failure {
            // On a small screen, the shrunk input says more than the test's own.
            let priority =
                if shrinking.smallest.is_some() { Priority::Optional } else { Priority::Usual };
            out.with(priority, |out| text::check::failure(out, failure));
            out.command("  rerun: ", &self.rerun_command(failure.test));
            shrinking.show(&mut out);
            out.gap();
        }
        text::check::summary(&mut out, &report, arguments.shard);
        let json =
            json::check::Check::new(judge.problem(), source.label(), &report, arguments.shard);
        let mut outcome =
            Outcome::new(status(&report), out, &json).with_warnings(report.warnings.clone());
        let row = SolutionRow { name: source.label(), report: Ok(&report) };
        self.write_html(&mut outcome, &[row], shrinking.smallest.as_ref());
        Ok(Checked { outcome, shown_failure: failure.map(|it| it.test.name.clone()) })
    }

    /// Tries to shrink a wrong answer, if a form of the report will show that. The JSON does not.
    fn shrinking(&self, ShownFailure { test, result, .. }: &ShownFailure<'_>) -> Shrinking {
        let Self { context, arguments, judge, suite, .. } = *self;
        let has_solver = judge.problem().reference.is_some() || suite.brute_force.is_some();
        let is_wrong = result.verdict == Verdict::WrongAnswer && result.usage.is_some();
        let is_shown = !context.is_json || arguments.html.is_some();
        match has_solver && is_wrong && is_shown {
            true => shrink::attempt(context, judge, arguments, test),
            false => Shrinking::default(),
        }
    }

    fn several(&self, paths: &[PathBuf]) -> Result<Outcome> {
        // Bad flags are refused here, or the same error would be reported for every solution.
        self.arguments.refuse_bad_flags(self.context, self.suite)?;
        let names = short_names(paths);
        let reports = self.reports(paths, &names, |_| Ok(()));
        let outcomes = paths.iter().zip(&reports);
        let outcomes = outcomes.map(|(path, it)| self.outcome_among_several(path, it)).collect();
        let rows = solution_rows(&names, &reports);
        let mut outcome = Outcome::of_all(outcomes).with_warnings(summary::check::warnings(&rows));
        text::solutions::report(
            &mut outcome.text,
            self.judge.problem(),
            &rows,
            self.arguments.shard,
        );
        self.write_html(&mut outcome, &rows, None);
        Ok(outcome)
    }

    /// Judges each solution that `admit` lets in. One that cannot be run does not keep the others
    /// from their verdicts.
    pub fn reports(
        &self,
        paths: &[PathBuf],
        names: &[String],
        admit: fn(&Path) -> Result<()>,
    ) -> Vec<Result<Report>> {
        self.judge.build_ahead(paths, &self.arguments.options().build);
        let judge_one = |((number, path), name): ((usize, &PathBuf), &String)| {
            let step = format!("{number}/{} {name}", paths.len());
            self.context.executor.tell(Event::Working(Some(&step)));
            admit(path).and_then(|()| self.report(&Source::file(path)))
        };
        (1..).zip(paths).zip(names).map(judge_one).collect()
    }

    fn report(&self, source: &Source) -> Result<Report> {
        let options = self.arguments.options();
        let source = &match source {
            Source::File(path)
                if self.judge.problem().task.is_output_only() && is_archive(path) =>
            {
                Source::File(unpack(path, self.context.executor.cache())?)
            }
            _ => source.clone(),
        };
        let mut report = check(self.judge, self.suite, source, &options)?;
        if let Some(shown) = most_telling_failure(self.suite, &report).map(|it| it.test.clone()) {
            explain_failure(self.judge, source, &options, &shown, &mut report)?;
        }
        report.warnings.extend(self.context.sandbox_warning(report.protections));
        report.warnings.extend_from_slice(&self.warnings);
        Ok(report)
    }

    /// It has text only under `--verbose`, since the table that follows covers every solution.
    fn outcome_among_several(&self, path: &Path, report: &Result<Report>) -> Outcome {
        let (problem, label) = (self.judge.problem(), Source::file(path).label());
        let mut out = StyledText::default();
        if let Some(report) = report.as_ref().ok().filter(|_| self.arguments.verbose) {
            text::check::heading(&mut out, problem, &label, report);
            text::check::tests(&mut out, report, true);
        }
        let json = json::check::among_several(problem, label, report, self.arguments.shard);
        Outcome::new(status_of(report), out, &json)
    }

    /// The command that runs the same solution on this test alone.
    fn rerun_command(&self, test: &Test) -> String {
        let CheckArguments { problem, solution, checker, .. } = self.arguments;
        let checker = checker.words();
        let flags = ["--only", &test.name].into_iter().chain(checker.iter().map(String::as_str));
        let flags: Vec<&str> = flags.collect();
        rerun::on_solution(self.context, &["check", &problem.to_string_lossy()], solution, &flags)
    }

    fn write_html(
        &self,
        outcome: &mut Outcome,
        rows: &[SolutionRow<'_>],
        shrunk: Option<&Counterexample>,
    ) {
        if let Some(path) = &self.arguments.html
            && !self.context.executor.is_abandoned()
        {
            let section = html::check::report(self.judge.problem(), self.suite, rows, shrunk);
            outcome.write_html(path, &html::page(&self.judge.problem().id, &[section]));
        }
    }
}

pub fn solution_rows<'a>(names: &[String], reports: &'a [Result<Report>]) -> Vec<SolutionRow<'a>> {
    let row = |(name, report): (&String, &'a Result<Report>)| SolutionRow {
        name: name.clone(),
        report: report.as_ref().map_err(Error::reason),
    };
    names.iter().zip(reports).map(row).collect()
}

pub fn status_of(report: &Result<Report>) -> Status {
    report.as_ref().map_or_else(Status::of, status)
}

fn status(report: &Report) -> Status {
    match report.verdict {
        Verdict::JudgeError => Status::JudgeFailed,
        Verdict::Skipped => Status::Success,
        verdict => Status::rejected_if(verdict != Verdict::Accepted),
    }
}

/// The paths, without the leading folders that they all share.
fn short_names(paths: &[PathBuf]) -> Vec<String> {
    let holds_all = |above: &&Path| paths.iter().all(|it| it.starts_with(above) && it != above);
    let top = paths.first().and_then(|first| first.ancestors().find(holds_all));
    let short = |path: &PathBuf| {
        top.and_then(|top| path.strip_prefix(top).ok()).unwrap_or(path).display().to_string()
    };
    paths.iter().map(short).collect()
}
