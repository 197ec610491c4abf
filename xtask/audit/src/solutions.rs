//! Every solution gets the verdict that is expected of it.

use std::path::PathBuf;

use hardcase_base::files::list_folder;
use hardcase_base::wording::counted;
use hardcase_base::{Blame, Result};
use hardcase_exec::{Event, Source};
use hardcase_judge::{CheckOptions, Report, TestResult, check};
use hardcase_model::{ExpectedBy, Problem, Solution, Solver, Verdict};

use crate::finding::{Finding, Flaw};
use crate::subtasks::Earnings;
use crate::{Auditor, Section, Subject};

/// One of the problem's own solutions, and how it did.
#[derive(Clone, Debug)]
pub struct Judged {
    /// The solution.
    pub solution: Solution,
    /// Its results on the whole suite.
    pub report: Report,
    /// Its groups and its score, held to what is expected of them.
    pub earnings: Earnings,
}

impl Judged {
    /// Whether its folder or its source says what it should get.
    pub fn has_expectation(&self) -> bool {
        self.solution.expected_by != ExpectedBy::Nothing || self.earnings.has_expectation
    }

    /// Whether it got a verdict that it should not.
    pub fn is_unexpected(&self) -> bool {
        !self.solution.expected.contains(&self.report.verdict)
    }

    /// Whether something was expected of it, and it got that.
    pub fn is_as_expected(&self) -> bool {
        self.has_expectation() && !self.is_unexpected() && !self.earnings.has_surprise()
    }

    /// The tests that it fails.
    pub fn caught_by(&self) -> impl Iterator<Item = &TestResult> {
        let tests = self.report.tests.iter();
        tests.filter(|test| test.verdict.is_failure() && test.verdict != Verdict::JudgeError)
    }

    fn finding(&self, problem: &Problem) -> Option<Finding> {
        let (name, Report { verdict, message, tests, .. }) = (self.solution.name(), &self.report);
        if let Some(test) = tests.iter().find(|test| test.verdict == Verdict::JudgeError) {
            let message = format!("judging {name} on {}, {}", test.name, test.message);
            return Some(Finding::error(Flaw::CheckerCrashes, message));
        }
        if self.solution.expected_by == ExpectedBy::Tag {
            return self.finding_by_tag();
        }
        if !self.is_unexpected() && (self.earnings.has_surprise() || self.earnings.lists_groups()) {
            // The findings of its groups say more.
            return None;
        }
        if self.is_as_expected() {
            let [only] = self.caught_by().collect::<Vec<_>>()[..] else { return None };
            let message = format!("only {} catches {name}", only.name);
            return Some(Finding::warning(Flaw::CaughtOnce, message));
        }
        if !self.is_unexpected() {
            let message = format!("{name} gets {verdict}, and nothing says what it should get");
            return Some(Finding::warning(Flaw::NoExpectation, message));
        }
        if *verdict != Verdict::Accepted {
            return Some(Finding::error(
                Flaw::WrongVerdict,
                format!("{name} gets {verdict}: {message}"),
            ));
        }
        let first = match problem.comparison() {
            Some(_) => "",
            None => "see that the checker is not too lenient; ",
        };
        let remedy = format!(
            "{first}add a test that catches it, which `stress --save` can find; or move it to accepted/"
        );
        Some(
            Finding::error(Flaw::WrongVerdict, format!("{name} passes every test"))
                .mended_by(remedy),
        )
    }

    fn finding_by_tag(&self) -> Option<Finding> {
        let (name, expected) = (self.solution.name(), &self.solution.expected);
        let allowed = expected.iter().map(|it| it.code()).collect::<Vec<_>>().join(", ");
        let allowed = match allowed.is_empty() {
            true => "nothing that its folder does",
            false => &allowed,
        };
        let but = format!("but its @EXPECTED_RESULTS@ allows {allowed}");
        let finding = if self.is_unexpected() {
            let place = self.caught_by().next().map(|test| format!(" on {}", test.name));
            let (verdict, place) = (self.report.verdict, place.unwrap_or_default());
            Finding::error(Flaw::WrongVerdict, format!("{name} gets {verdict}{place}, {but}"))
        } else {
            // BAPCtools holds every test to the tag, and DOMjudge only the first failure.
            let test = self.caught_by().find(|test| !expected.contains(&test.verdict))?;
            let message = format!("{name} gets {} on {}, {but}", test.verdict, test.name);
            Finding::warning(Flaw::WrongVerdict, message)
        };
        Some(finding.mended_by("`check` it to see why; then mend it, the tests or the tag"))
    }
}

fn unheeded_tag(solution: &Solution) -> Option<Finding> {
    let message = format!("@EXPECTED_RESULTS@ of {} {}", solution.name(), solution.unheeded_tag()?);
    Some(Finding::warning(Flaw::TagIgnored, message))
}

impl Auditor<'_> {
    /// Warnings for sources under `solutions` that are never run, as when a folder's name is
    /// misspelt.
    fn strays(&self, solutions: &[Solution]) -> Result<Vec<Finding>> {
        let Problem { folder, reference, brute_force, .. } = self.problem;
        let is_used = |path: &PathBuf| {
            solutions.iter().any(|solution| path.starts_with(&solution.path))
                || [reference, brute_force]
                    .iter()
                    .any(|it| matches!(it, Some(Solver::Program(own)) if path.starts_with(own)))
        };
        let mut paths = Vec::new();
        for path in list_folder(&folder.join("solutions"))? {
            paths.extend(list_folder(&path)?.into_iter().chain([path]));
        }
        paths.retain(|path| self.executor.languages().of_file(path).is_some() && !is_used(path));
        let stray = |path: &PathBuf| {
            let message =
                format!("{} was not run", path.strip_prefix(folder).unwrap_or(path).display());
            Finding::warning(Flaw::SolutionNotRun, message).mended_by(
                "move it to accepted/, partially_accepted/, wrong_answer/, time_limit_exceeded/ or \
                 run_time_error/",
            )
        };
        Ok(paths.iter().filter(|_| self.problem.recipe().is_some()).map(stray).collect())
    }

    pub(super) fn solutions(&self, options: &CheckOptions) -> Result<(Section, Vec<Judged>)> {
        let solutions = &self.problem.solutions;
        let (mut judged, mut findings) = (Vec::new(), self.strays(solutions)?);
        let paths: Vec<_> = solutions.iter().map(|solution| solution.path.clone()).collect();
        self.judge.build_ahead(&paths, &options.build);
        for (number, solution) in (1..).zip(solutions) {
            let (name, source) = (solution.name(), Source::file(&solution.path));
            let title = format!("{number}/{} {name}", solutions.len());
            self.executor.tell(Event::Working(Some(&title)));
            match check(self.judge, self.suite, &source, options) {
                Ok(report) => {
                    let earnings = Earnings::of(self.problem, self.suite, solution, &report);
                    judged.push(Judged { solution: solution.clone(), report, earnings });
                }
                Err(error) if error.blame() == Blame::Call => {
                    let message = format!("{name} was not run: {}", error.reason());
                    findings.push(Finding::warning(Flaw::SolutionNotRun, message));
                }
                Err(error) => return Err(error),
            }
        }
        self.executor.tell(Event::Working(None));
        if solutions.is_empty() {
            return Ok((Section::unchecked(Subject::Solutions, "there are none"), judged));
        }
        findings.extend(judged.iter().filter_map(|it| it.finding(self.problem)));
        findings.extend(judged.iter().flat_map(|it| it.earnings.findings.clone()));
        findings.extend(solutions.iter().filter_map(unheeded_tag));
        let right = judged.iter().filter(|it| it.is_as_expected()).count();
        let mut summary = format!("{right} of {} as expected", counted(solutions.len(), "verdict"));
        let open = judged.iter().filter(|it| !it.has_expectation()).count();
        if open > 0 {
            summary += &format!("; {open} with no expectation");
        }
        if solutions.iter().all(|it| it.expected.contains(&Verdict::Accepted))
            && judged
                .iter()
                .all(|it| !it.earnings.has_expectation || it.solution.category == "accepted")
        {
            summary += "; there is no wrong one to try the tests on, but see --mutate";
        }
        Ok((Section::new(Subject::Solutions, summary, findings), judged))
    }
}
