//! Judging a solution on a suite.

mod advice;
mod explain;
mod handed_in;
mod report;
mod uncompared;

use hardcase_base::Result;
use hardcase_exec::{Built, Program, Source};
use hardcase_model::{Omission, Problem, Scoring, Suite, Test, Topic, Verdict};

pub use self::explain::explain_failure;
use self::handed_in::HandedIn;
pub use self::handed_in::are_outputs;
pub use self::report::Report;
use crate::helper::ReadyHelper;
use crate::options::{CheckOptions, Shard};
use crate::prepared::Judge;
use crate::result::TestResult;
use crate::schedule::run_all;
use crate::score::{Scored, ask_grader, score};
use crate::task::unread_outputs;

/// What is judged.
#[expect(clippy::large_enum_variant, reason = "there is one, and it is unpacked at once")]
enum Entry {
    Program(Built),
    Outputs(HandedIn),
}

/// Builds `source`, and runs it on the tests of `suite`. For an output-only problem, it may be the
/// outputs themselves.
pub fn check(
    judge: &Judge,
    suite: &Suite,
    source: &Source,
    options: &CheckOptions,
) -> Result<Report> {
    let (problem, mut positions) = (judge.problem(), options.select(suite)?);
    let left_out = suite.tests.len() - positions.len();
    let handed_in = HandedIn::find(judge, suite, source)?;
    // If only samples were asked for, their missing outputs are failures: a verdict needs a test.
    if let Some(outputs) = &handed_in
        && positions.iter().any(|&it| outputs.covers(&suite.tests[it]))
    {
        positions.retain(|&it| outputs.covers(&suite.tests[it]));
    }
    let tests: Vec<&Test> = positions.iter().map(|&position| &suite.tests[position]).collect();
    let stated = judge.limits_for(options, None)?;
    let mut report = Report {
        verdict: Verdict::CompileError,
        message: String::new(),
        blamed: None,
        compiler_log: String::new(),
        language: None,
        limits: stated.limits,
        online_judge: stated.online_judge,
        limit_reasons: stated.reasons,
        protections: judge.executor().protections()?,
        tests: Vec::new(),
        uncompared: Vec::new(),
        groups: Vec::new(),
        points: None,
        grader_verdict: None,
        assumed: options.assumptions(problem, None),
        omissions: suite.omissions.clone(),
        warnings: suite.warnings.clone(),
    };
    report.omissions.extend(Omission::unnamed("not-selected", "test", "not selected", left_out));
    if let Some(shard) = options.shard.filter(|_| tests.is_empty()) {
        report.warnings.push(format!("shard {shard} has no tests; use fewer shards"));
    }
    let entry = match handed_in {
        Some(outputs) => Entry::Outputs(outputs),
        None => {
            let submission = judge.submission(source, &options.build)?;
            report.assumed = options.assumptions(problem, submission.assumed.clone());
            Entry::Program(submission.build(&mut judge.executor().worker())?)
        }
    };
    match entry {
        Entry::Outputs(outputs) => {
            report.tests = run_all(
                judge.executor(),
                &tests,
                &problem.groups,
                options.skipping,
                |worker, test| outputs.judge(judge, worker, test),
            )?;
            let scored = score_run(judge, &problem.scoring, suite, &positions, &mut report.tests)?;
            set_verdict(&mut report);
            report.warnings.extend(outputs.omission().iter().filter_map(Omission::warning));
            report.omissions.extend(outputs.omission());
            add_score(&mut report, scored, &positions, left_out > 0);
        }
        Entry::Program(Built::Ready(program)) => {
            let mut options = options.clone();
            options.skipping.all |= problem.scoring.needs_every_test;
            let applied = judge.limits_for(&options, Some(&program))?;
            (report.limits, report.limit_reasons) = (applied.limits, applied.reasons);
            report.tests = judge.run_tests(&program, &tests, &options)?;
            let scored = score_run(judge, &problem.scoring, suite, &positions, &mut report.tests)?;
            conclude(&mut report, problem, &program, &tests);
            let is_cut_short = left_out > 0
                || options.skipping.fail_fast
                    && report.tests.iter().any(|it| it.verdict == Verdict::Skipped);
            add_score(&mut report, scored, &positions, is_cut_short);
            uncompared::set_apart(&mut report, &tests);
            report.assumed.extend(suite.brute_force.iter().map(|it| Topic::BruteForce.assume(it)));
        }
        Entry::Program(Built::Failed(error)) => {
            let skipped = TestResult::new(Verdict::Skipped, "the solution did not compile");
            let result = |test: &&Test| skipped.clone().named(&test.name);
            report.tests = tests.iter().map(result).collect();
            (report.message, report.compiler_log, report.language) =
                (error.summary, error.log, Some(error.language));
            // No grader is asked about a solution that never ran.
            let scoring = Scoring::by_groups(&problem.groups);
            let scored = score_run(judge, &scoring, suite, &positions, &mut report.tests)?;
            add_score(&mut report, scored, &positions, true);
        }
    }
    // Points need whole groups, and a shard's zero would look like a failure.
    if options.shard.is_some_and(Shard::is_partial) {
        report.groups.iter_mut().for_each(|group| group.points = None);
        (report.points, report.grader_verdict) = (None, None);
    }
    Ok(report)
}

fn score_run(
    judge: &Judge,
    scoring: &Scoring,
    suite: &Suite,
    positions: &[usize],
    results: &mut [TestResult],
) -> Result<Scored> {
    let (worker, problem) = (&mut judge.executor().worker(), judge.problem());
    let grader = scoring
        .grader
        .as_ref()
        .map(|it| ReadyHelper::new(worker, problem, "grader", it))
        .transpose()?;
    score(scoring, &suite.tests, positions, results, &mut |arguments, marks| match &grader {
        Some(grader) => ask_grader(worker, grader, arguments, marks),
        None => Ok((Verdict::JudgeError, 0.0)),
    })
}

/// Sets the verdict by the first failing test, and adds what the solution's author should know.
fn conclude(report: &mut Report, problem: &Problem, program: &Program, tests: &[&Test]) {
    let mut compared = report.tests.iter().zip(tests).filter(|(_, test)| !test.lacks_answer);
    let none_passed = compared.all(|(result, _)| result.verdict != Verdict::Accepted);
    if none_passed && let Some(hint) = advice::likely_cause(problem, program) {
        let failures = report.tests.iter_mut().filter(|test| test.verdict.is_failure());
        let unexplained = failures.filter(|test| !test.opens_missing_file);
        unexplained.for_each(|test| test.message += &format!("; {hint}"));
    }
    set_verdict(report);
    report.language = program.language().map(|language| language.name.clone());
    let unread = unread_outputs(report.tests.iter().filter(|it| it.has_unread_output).count());
    report.warnings.extend(unread.iter().filter_map(Omission::warning));
    report.omissions.extend(unread);
    let advice = advice::warnings(report, program);
    report.warnings.extend(program.notes.iter().cloned().chain(advice));
}

fn set_verdict(report: &mut Report) {
    match report.tests.iter().position(|it| it.verdict.is_failure()) {
        Some(first) => report.blame(first),
        None => report.decide(Verdict::Accepted, ""),
    }
}

/// Adds the score to `report`. A grader's verdict replaces the report's, unless the run was cut
/// short.
fn add_score(report: &mut Report, scored: Scored, positions: &[usize], is_cut_short: bool) {
    (report.points, report.groups) = (scored.points, scored.groups);
    report.grader_verdict = scored.grader_verdict.filter(|_| !is_cut_short);
    let Some(verdict) = report.grader_verdict else { return };
    match positions.iter().position(|&it| Some(it) == scored.blamed) {
        Some(blamed) => report.blame(blamed),
        None if verdict == Verdict::Accepted => report.decide(verdict, ""),
        None => report.decide(verdict, "the package's grader rejected it"),
    }
}
