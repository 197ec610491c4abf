//! Graders, which give a group a verdict as well as a score: the built-in one, or the problem's own.

use hardcase_base::text::read_text;
use hardcase_base::{Error, Result};
use hardcase_exec::{Worker, ending};
use hardcase_model::{GraderRule, Verdict, VerdictMode};

use super::{CustomGrader, Mark, first_failure, scores};
use crate::helper::ReadyHelper;
use crate::result::Figure;

/// What a grader program calls the verdicts. Any other failure is an `RTE` to it.
const CODES: [(&str, Verdict); 4] = [
    ("AC", Verdict::Accepted),
    ("WA", Verdict::WrongAnswer),
    ("TLE", Verdict::TimeLimit),
    ("RTE", Verdict::RuntimeError),
];

/// The gravest first.
const GRAVITY: [Verdict; 6] = [
    Verdict::RuntimeError,
    Verdict::MemoryLimit,
    Verdict::TimeLimit,
    Verdict::OutputLimit,
    Verdict::WrongAnswer,
    Verdict::Skipped,
];

/// The mark of a group whose members got `all`.
pub(super) fn by_grader(
    rule: &GraderRule,
    all: &[Mark],
    custom: &mut CustomGrader<'_>,
) -> Result<Mark> {
    let failed = all.iter().position(|mark| mark.verdict != Verdict::Accepted);
    let mut marks = failed.filter(|_| rule.stops_at_failure).map_or(all, |last| &all[..=last]);
    if let Some(broken) = having(marks, Verdict::JudgeError) {
        return Ok(*broken);
    }
    if rule.ignores_sample {
        marks = &marks[marks.len().saturating_sub(1)..];
    }
    let (verdict, score) = match &rule.custom {
        Some(_) if having(marks, Verdict::Skipped).is_some() => (Verdict::Skipped, 0.0),
        Some(arguments) => custom(arguments, marks)?,
        None => (combined_verdict(rule, marks), rule.aggregation.of(scores(marks))),
    };
    let first = marks.iter().find_map(|mark| mark.blamed);
    if verdict == Verdict::Accepted {
        return Ok(Mark { verdict, score, blamed: first });
    }
    Ok(Mark {
        verdict,
        score: 0.0,
        blamed: having(marks, verdict).and_then(|it| it.blamed).or(first),
    })
}

fn having(marks: &[Mark], verdict: Verdict) -> Option<&Mark> {
    marks.iter().find(|mark| mark.verdict == verdict)
}

fn combined_verdict(rule: &GraderRule, marks: &[Mark]) -> Verdict {
    match rule.verdict {
        _ if rule.accepts_any && having(marks, Verdict::Accepted).is_some() => Verdict::Accepted,
        VerdictMode::AlwaysAccept => Verdict::Accepted,
        VerdictMode::FirstError => first_failure(marks, 0.0).verdict,
        VerdictMode::WorstError => {
            GRAVITY.into_iter().find(|it| having(marks, *it).is_some()).unwrap_or(Verdict::Accepted)
        }
    }
}

/// Runs the problem's own grader. It reads a verdict and a score on each line, and prints one such line.
pub(crate) fn ask_grader(
    worker: &mut Worker<'_>,
    grader: &ReadyHelper,
    arguments: &[String],
    marks: &[Mark],
) -> Result<(Verdict, f64)> {
    let (input, output) = (
        worker.scratch_file("marks", marks.iter().map(line_for).collect::<String>().as_bytes())?,
        worker.scratch("printed")?,
    );
    let job = grader.job_with(Some(&input), &[], arguments);
    let outcome = worker.run(&job, &output)?;
    let reply = read_reply(&read_text(&output).unwrap_or_default());
    reply.filter(|_| outcome.succeeded()).ok_or_else(|| {
        let what = format!("{}, and gave no verdict and score", ending(&outcome, &job.limits));
        Error::helper("the grader", what, grader.program.stderr(&outcome))
    })
}

fn line_for(mark: &Mark) -> String {
    let code = CODES.iter().find(|(_, it)| *it == mark.verdict).map_or("RTE", |it| it.0);
    format!("{code} {}\n", mark.score)
}

fn read_reply(printed: &str) -> Option<(Verdict, f64)> {
    let (code, score) = printed.trim().split_once(char::is_whitespace)?;
    let Figure::Number(score) = Figure::read(score) else { return None };
    Some((CODES.iter().find(|(known, _)| *known == code)?.1, score))
}
