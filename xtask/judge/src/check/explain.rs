//! Running one failing test again, to say more about it. No verdict rests on such a run.

use hardcase_base::Result;
use hardcase_exec::{Built, Source};
use hardcase_model::{Test, Verdict};

use super::report::Report;
use crate::case::Case;
use crate::crash::add_crash_site;
use crate::options::CheckOptions;
use crate::prepared::Judge;
use crate::task::Contestant;

/// Adds the dialogue and the line of the crash to the failure on `test`, in the `report` of `source`.
pub fn explain_failure(
    judge: &Judge,
    source: &Source,
    options: &CheckOptions,
    test: &Test,
    report: &mut Report,
) -> Result<()> {
    let has_dialogue = judge.problem().has_dialogue();
    let Some(failure) = report.tests.iter_mut().find(|it| it.name == test.name) else {
        return Ok(());
    };
    if !has_dialogue && failure.verdict != Verdict::RuntimeError {
        return Ok(());
    }
    let Built::Ready(program) = &judge.build_solution(source, &options.build)? else {
        return Ok(());
    };
    let (contestant, case) = (Contestant { program, limits: report.limits }, Case::of(test));
    if has_dialogue {
        judge.task()?.add_dialogue(&mut judge.executor().worker(), contestant, case, failure)?;
    }
    add_crash_site(judge, source, &options.build, contestant, case, failure);
    if report.blamed.as_ref() == Some(&failure.name) {
        report.message = failure.named_message();
    }
    Ok(())
}
