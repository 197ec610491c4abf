//! Each sample dialogue is one that the interactor would hold, and accept.

use std::path::Path;

use hardcase_base::Result;
use hardcase_base::files::{extension, file_name, list_folder};
use hardcase_base::text::read_text;
use hardcase_checkers::internal::printable;
use hardcase_judge::Case;
use hardcase_model::{NEXT_PASS, Test, Verdict};

use crate::Auditor;
use crate::finding::{Finding, Flaw};

/// How many characters of a line a message shows.
const SHOWN: usize = 40;

impl Auditor<'_> {
    pub(super) fn dialogues(&self) -> Result<Vec<Finding>> {
        if !self.problem.has_dialogue() {
            return Ok(Vec::new());
        }
        let folder = if self.problem.recipe().is_some() { "samples" } else { "data/sample" };
        let mut findings = Vec::new();
        for path in list_folder(&self.problem.folder.join(folder))? {
            if extension(&path) != "interaction" {
                continue;
            }
            let (name, stem) = (format!("{folder}/{}", file_name(&path)), path.with_extension(""));
            let own = format!("sample/{}", file_name(&stem));
            findings.extend(match self.suite.tests.iter().find(|test| test.name == own) {
                Some(test) => self.objection(&path, test)?.map(|objection| {
                    Finding::error(Flaw::DialogueDisagrees, format!("{name}: {objection}"))
                }),
                None => Some(
                    Finding::warning(
                        Flaw::DialogueDisagrees,
                        format!("{name} cannot be checked, as it has no input"),
                    )
                    .mended_by(format!("add {folder}/{}.in", file_name(&stem))),
                ),
            });
        }
        Ok(findings)
    }

    /// Plays the solution's lines of the dialogue at `path` to the interactor, and says where the
    /// interactor departs from it.
    fn objection(&self, path: &Path, test: &Test) -> Result<Option<String>> {
        let (dialogue, worker) = (read_text(path)?, &mut self.executor.worker());
        let lines = Vec::from_iter(dialogue.lines());
        let written = |pass: &[&str]| -> String {
            let own = pass.iter().filter_map(|line| line.strip_prefix('>'));
            own.flat_map(|line| [line.trim(), "\n"]).collect()
        };
        let said = Vec::from_iter(lines.split(|line| line.trim() == NEXT_PASS).map(written));
        let (result, heard) = self.judge.task()?.replay(worker, Case::of(test), &said)?;
        let replies = heard.join(&format!("\n{NEXT_PASS}\n"));
        let mut replies = replies.lines().filter(|line| !line.trim().is_empty());
        let show = |line: &str| printable(line.trim().as_bytes(), SHOWN);
        for (number, line) in (1..).zip(dialogue.lines()) {
            let ends_pass = (line.trim() == NEXT_PASS).then_some(line);
            let Some(shown) =
                line.strip_prefix('<').or(ends_pass).filter(|it| !it.trim().is_empty())
            else {
                continue;
            };
            match replies.next() {
                Some(reply) if reply.split_whitespace().eq(shown.split_whitespace()) => {}
                Some(reply) => {
                    let (shown, reply) = (show(shown), show(reply));
                    return Ok(Some(format!(
                        "line {number} has `{shown}`, but the interactor says `{reply}`"
                    )));
                }
                None if result.verdict != Verdict::Accepted => break,
                None => {
                    return Ok(Some(format!(
                        "line {number} has `{}`, but the interactor has ended",
                        show(shown)
                    )));
                }
            }
        }
        Ok(match (result.verdict, replies.next()) {
            (Verdict::Accepted, None) => None,
            (Verdict::Accepted, Some(reply)) => {
                Some(format!("it ends, but the interactor goes on with `{}`", show(reply)))
            }
            (verdict, _) => {
                Some(format!("a solution that spoke so would get {verdict}: {}", result.message))
            }
        })
    }
}
