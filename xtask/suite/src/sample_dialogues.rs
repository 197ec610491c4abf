//! Recording the dialogues that a statement shows.

use hardcase_base::files::{extension, file_name, list_folder};
use hardcase_base::{Error, Result};
use hardcase_judge::{Case, Contestant, Dialogue, Judge};
use hardcase_model::{Suite, TestingTool, Verdict};

/// Gives `suite` the reference's dialogue on each sample that has none written by hand.
pub fn record_sample_dialogues(judge: &Judge, suite: &mut Suite) -> Result<()> {
    let problem = judge.problem();
    // In version 1, a sample with no dialogue is secret.
    let is_offered = !matches!(problem.handout.testing_tool, TestingTool::NotOffered);
    let Some(reference) =
        problem.reference.as_ref().filter(|_| problem.has_dialogue() && is_offered)
    else {
        return Ok(());
    };
    let mut written = list_folder(&problem.folder.join("samples"))?;
    written.retain(|path| extension(path) == "interaction");
    let solver = judge.solver("reference solution", reference)?;
    let Some(program) = solver.program() else { return Ok(()) };
    let contestant = Contestant { program, limits: problem.limits.generous() };
    for test in suite.tests.iter().filter(|test| test.is_sample) {
        let name = file_name(test.name.as_ref());
        if written.iter().any(|path| path.file_stem() == Some(name.as_ref())) {
            continue;
        }
        let result =
            judge.task()?.record(&mut judge.executor().worker(), contestant, Case::of(test))?;
        if result.verdict != Verdict::Accepted {
            let what = format!("gets {} on {} ({})", result.verdict, test.name, result.message);
            return Err(Error::helper(&solver.who, what, result.stderr));
        }
        let Some(lines) = result.dialogue.and_then(|dialogue| dialogue.whole()) else {
            let reason = format!(
                "its dialogue is too long to show (over {} lines, or {} bytes in one); \
                 make the sample smaller, or write samples/{name}.interaction",
                Dialogue::MAX_LINES,
                Dialogue::MAX_LINE_BYTES
            );
            return Err(Error::unusable(
                &problem.folder.join(format!("samples/{name}.in")),
                reason,
            ));
        };
        suite.recorded_dialogues.insert(name, lines);
    }
    Ok(())
}
