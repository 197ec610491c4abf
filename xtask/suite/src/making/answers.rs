//! Making a test's answer, and checking it against the checker and any hand-made answer.

use std::path::Path;

use hardcase_base::files::write_new;
use hardcase_base::line_ends::copy_with_lf;
use hardcase_base::{Defect, Error, Limits, Result, digest};
use hardcase_checkers::Spacing;
use hardcase_exec::Worker;
use hardcase_judge::{
    Case, Contestant, Judge, NoAnswer, ReadyChecker, ReadySolver, Solved, TaskRunner, TestResult,
};
use hardcase_model::{Problem, Verdict};

use super::hand_made_file::HandMadeAnswer;

const REFERENCE: &str = "reference solution";

/// The reference solver and the checker, which must agree on every answer.
pub(super) struct AnswerMaker<'a> {
    /// A problem that is output-only or verbatim needs none, if every test has a hand-made answer.
    reference: Option<ReadySolver>,
    judge: &'a Judge,
    problem: &'a Problem,
    task: &'a dyn TaskRunner,
    limits: Limits,
    /// Whether only the inputs are wanted, so that every answer is left empty.
    is_blank: bool,
}

impl<'a> AnswerMaker<'a> {
    pub fn new(judge: &'a Judge) -> Result<Self> {
        let problem = judge.problem();
        let reference = match &problem.reference {
            // Why it does not build is said once a test needs it.
            Some(solver) if problem.is_verbatim() => judge.solver(REFERENCE, solver).ok(),
            Some(solver) => Some(judge.solver(REFERENCE, solver)?),
            None if problem.task.is_output_only() || problem.is_verbatim() => None,
            None => return Err(without_reference(problem, "the answers")),
        };
        // An answer that is too long for the output limit could not be matched by any solution.
        let limits = Limits { output_mib: problem.limits.output_mib, ..problem.limits.generous() };
        Ok(Self { reference, judge, problem, task: judge.task()?, limits, is_blank: false })
    }

    /// One that leaves every answer empty.
    pub fn blank(judge: &'a Judge) -> Result<Self> {
        let (problem, task) = (judge.problem(), judge.task()?);
        Ok(Self { reference: None, judge, problem, task, limits: problem.limits, is_blank: true })
    }

    pub fn fingerprint(&self) -> String {
        digest::of_parts([
            self.reference.as_ref().map_or("", ReadySolver::fingerprint),
            &self.task.fingerprint(),
            &format!("{:?}", self.limits),
            match self.problem {
                problem if problem.is_verbatim() => "verbatim",
                problem if problem.task.is_output_only() => "output-only",
                _ => "",
            },
        ])
    }

    /// Writes the answer of the test `name`. One that was `given` by hand is kept if the solver agrees.
    pub fn answer(
        &self,
        worker: &mut Worker<'_>,
        name: &str,
        case: Case<'_>,
        given: Option<&HandMadeAnswer>,
    ) -> Result<()> {
        if self.is_blank {
            return write_new(case.answer, b"");
        }
        if let Some(given) = given.filter(|_| self.problem.is_verbatim()) {
            return copy_with_lf(&given.path, case.answer);
        }
        if let (Some(given), Some(checker)) = (given, self.task.checker())
            && self.problem.task.is_output_only()
        {
            return take_as_best(worker, checker, case, given);
        }
        let Some(reference) = &self.reference else {
            if let Some(solver) = &self.problem.reference {
                self.judge.solver(REFERENCE, solver)?;
            }
            return Err(without_reference(self.problem, &format!("the answer of {name}")));
        };
        let failure = |what, stderr| Error::Helper { who: reference.who.clone(), what, stderr };
        // Several passes leave no one output to hold against the answer, so the whole run is.
        if let (Some(given), Some(program)) = (given, reference.program())
            && self.problem.passes > 1
            && self.problem.has_answers()
        {
            given.copy_as_utf8(case.answer)?;
            let result =
                self.task.run(worker, Contestant { program, limits: self.limits }, case)?;
            if result.verdict == Verdict::Accepted {
                return Ok(());
            }
            let (path, TestResult { verdict, message, stderr, .. }) =
                (given.path.display(), result);
            let what =
                format!("gets {verdict} with the answer {path}: {message}; mend one of them");
            return Err(failure(what, stderr).caused_by(Defect::SampleDisagrees));
        }
        if let Solved::Failed(NoAnswer { what, stderr, .. }) =
            reference.solve(worker, self.task, self.limits, case)?
        {
            return Err(failure(format!("{what} on {name}"), stderr));
        }
        let Some(checker) = self.task.checker() else { return Ok(()) };
        if let Some(breach) = checker.breach(case.input, case.answer)? {
            let what = format!("breaks output.format on {name}: {breach}; mend one of them");
            return Err(failure(what, String::new()).caused_by(Defect::CheckerRejectsAnswer));
        }
        let answer = match (given, checker.comparison()) {
            (None, Some(_)) => return Ok(()),
            (None, _) => case.answer.to_owned(),
            (Some(given), _) => {
                let answer = worker.scratch("given")?;
                given.copy(&answer)?;
                hold_to_format(checker, case, given, &answer).map(|()| answer)?
            }
        };
        // An editor may have changed the spaces of a given answer, so only the solver's can be exact.
        let lenient = match checker.comparison() {
            Some(mut comparison) if comparison.spacing == Spacing::Exact => {
                comparison.spacing = Spacing::Lines;
                Some(ReadyChecker::comparing(comparison))
            }
            _ => None,
        };
        let checker = lenient.as_ref().unwrap_or(checker);
        let mut result = checker.decide(worker, Case::new(case.input, &answer), case.answer)?;
        // A solution prints either the bytes of its source or UTF-8, so a given answer may mean either.
        if let Some(given) = given.filter(|_| result.verdict != Verdict::Accepted) {
            given.copy_as_utf8(&answer)?;
            result = checker.decide(worker, Case::new(case.input, &answer), case.answer)?;
        }
        match (result.verdict, given) {
            (Verdict::Accepted, Some(_)) if lenient.is_none() => {
                std::fs::copy(&answer, case.answer).map(drop).map_err(Error::writing(case.answer))
            }
            (Verdict::Accepted, _) => Ok(()),
            (verdict, _) if verdict == Verdict::JudgeError || result.has_crashed_checker => {
                let (who, what) = (format!("on {name},"), result.message);
                Err(Error::Helper { who, what, stderr: result.stderr }
                    .caused_by(Defect::CheckerCrashes))
            }
            (_, Some(HandMadeAnswer { path, .. })) => {
                let what = format!(
                    "disagrees with {}: {}; mend one of them",
                    path.display(),
                    result.message
                );
                Err(failure(what, String::new()).caused_by(Defect::SampleDisagrees))
            }
            (_, None) => {
                let what = format!("is rejected by the checker on {name}: {}", result.message);
                Err(failure(what, String::new()).caused_by(Defect::CheckerRejectsAnswer))
            }
        }
    }
}

fn without_reference(problem: &Problem, what: &str) -> Error {
    let reason = format!("there is no solution to make {what}; put a right one in this folder");
    Error::unusable(&problem.folder.join("solutions/accepted"), reason)
}

/// Takes a hand-made answer that no program need reach. Only the checker must accept it.
fn take_as_best(
    worker: &mut Worker<'_>,
    checker: &ReadyChecker,
    case: Case<'_>,
    given: &HandMadeAnswer,
) -> Result<()> {
    given.copy_as_utf8(case.answer)?;
    let TestResult { verdict, message, stderr, .. } = checker.decide(worker, case, case.answer)?;
    let defect = match verdict {
        Verdict::Accepted => return Ok(()),
        Verdict::JudgeError => Defect::CheckerCrashes,
        _ => Defect::CheckerRejectsAnswer,
    };
    let what = format!("gets {verdict}: {message}; mend it, or the checker");
    Err(Error::helper(format!("the answer {}", given.path.display()), what, stderr)
        .caused_by(defect))
}

/// Holds the `copy` of a hand-made answer to `output.format`, and makes it UTF-8 if that helps.
fn hold_to_format(
    checker: &ReadyChecker,
    case: Case<'_>,
    given: &HandMadeAnswer,
    copy: &Path,
) -> Result<()> {
    if checker.breach(case.input, copy)?.is_none() {
        return Ok(());
    }
    given.copy_as_utf8(copy)?;
    let Some(breach) = checker.breach(case.input, copy)? else { return Ok(()) };
    let (who, stderr) = (format!("the answer {}", given.path.display()), String::new());
    let what = format!("breaks output.format: {breach}; mend one of them");
    Err(Error::Helper { who, what, stderr }.caused_by(Defect::SampleDisagrees))
}
