//! Running a crash again under the sanitizers, to find its line. No verdict rests on such a run.

use hardcase_exec::{BuildOptions, Source};
use hardcase_model::Verdict;
use log::info;

use crate::case::Case;
use crate::prepared::Judge;
use crate::result::TestResult;
use crate::task::Contestant;

/// If the `failure` on `case` is a crash of C or C++, adds what the sanitizers find. `ordinary` is
/// what failed, as `source` and `build` made it.
pub fn add_crash_site(
    judge: &Judge,
    source: &Source,
    build: &BuildOptions,
    ordinary: Contestant<'_>,
    case: Case<'_>,
    failure: &mut TestResult,
) {
    let is_crash = failure.verdict == Verdict::RuntimeError;
    if !is_crash || build.sanitize || !ordinary.program.can_be_sanitized() {
        return;
    }
    let limits = ordinary.limits.for_sanitizers();
    let run = || {
        let build = BuildOptions { sanitize: true, ..build.clone() };
        let program = &judge.build_solution(source, &build)?.required(&source.label())?;
        judge.task()?.run(&mut judge.executor().worker(), Contestant { program, limits }, case)
    };
    // The verdict stands even where the sanitizers are not installed.
    match run() {
        Ok(TestResult { crash_site: Some(site), .. }) => {
            failure.message = format!("{site}; it {}", failure.message);
            failure.crash_site = Some(site);
        }
        Ok(_) => info!("the sanitizers find nothing"),
        Err(error) => {
            info!("the sanitizers could not run it: {error}");
            failure.message +=
                "; the sanitizers could not look for its line, and --sanitize says why";
        }
    }
}
