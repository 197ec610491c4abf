//! Looking for a rule that a checker program lacks, with outputs that follow `output.format`.
//!
//! The answers to tiny `questions` get `edits`, and the `search` collects the checker's `opinion` of
//! each. Nothing here knows which outputs are right, so `evidence` reports only what the checker
//! and the reference cannot both mean, and otherwise says that it could not tell.

mod edits;
mod evidence;
mod filling;
mod opinion;
mod questions;
mod reading;
mod search;

use std::collections::HashMap;
use std::mem::discriminant;

use hardcase_base::Result;
use hardcase_base::wording::counted;
use hardcase_checkers::internal::OutputFormat;
use hardcase_exec::language_of;
use hardcase_judge::ReadyChecker;
use hardcase_model::Checker;
use hardcase_suite::TriedOutput;

use self::opinion::Opinion;
use self::reading::Grammar;
use self::search::Search;
use crate::witness::Witness;
use crate::{Auditor, Section};

/// How many outputs a checker gets. A count, unlike a time, gives the same report on every run. One in
/// a language that starts in a millisecond gets more.
const OUTPUTS: usize = 180;
const OUTPUTS_IF_QUICK: usize = 1200;
const QUICK_LANGUAGES: [&str; 4] = ["c", "cpp", "rust", "go"];

const COULD_NOT_TELL: &str = "could not tell whether it lacks a rule";

impl Auditor<'_> {
    /// Adds to the `section` on the checker whether that lacks a rule. `listed` is what the setter
    /// has said about it.
    pub(super) fn add_leniency(
        &self,
        section: &mut Section,
        checker: &ReadyChecker,
        listed: &[TriedOutput],
    ) -> Result<()> {
        let Some(format) = self.output_format() else {
            section.add_to_summary(&format!("with no output.format, {COULD_NOT_TELL}"));
            section.is_unsure = true;
            return Ok(());
        };
        let grammar = Grammar::new(format);
        let search = self.search(checker, &grammar)?;
        let (tried, findings) = (search.trials.len(), search.findings()?);
        let wrong =
            search.with(|it| matches!(it, Opinion::Wrong(_) | Opinion::RightAsAnswer)).count();
        section.add_to_summary(&match tried {
            0 => "no answer is small enough to edit".to_owned(),
            _ => format!("rejects {wrong} of {}", counted(tried, "well-formed one")),
        });
        if search.is_cut_short {
            section.add_to_summary("it is too slow to try more");
        }
        if !findings.is_empty() {
            section.findings.extend(findings);
            return Ok(());
        }
        let listed = listed.iter().filter(|it| it.is_as_listed());
        let listed =
            Vec::from_iter(listed.map(|it| (Witness::of_output(&it.test, &it.path), it.is_right)));
        let has_other_lead = |it: &Witness| {
            let lead = |text: &Option<String>| {
                Some(text.as_ref()?.split_whitespace().next()?.to_lowercase())
            };
            lead(&it.output) != lead(&it.answer)
        };
        section.doubts =
            search.doubts(listed.iter().any(|(it, is_right)| *is_right && has_other_lead(it)));
        section
            .doubts
            .retain(|doubt| !listed.iter().any(|(it, _)| it.has_tokens_of(&doubt.witness)));
        // An output that breaks the format never reaches the checker, and so says nothing about it.
        let tests_a_rule = |(it, is_right): &(Witness, bool)| {
            !is_right
                && it
                    .output
                    .as_ref()
                    .is_some_and(|output| grammar.read(&it.input, output).is_some())
        };
        section.is_unsure = !section.doubts.is_empty() || !listed.iter().any(tests_a_rule);
        if section.is_unsure {
            section
                .add_to_summary(&format!("{COULD_NOT_TELL}: list outputs under [[checker_tests]]"));
        }
        Ok(())
    }

    /// The outputs that the checker is asked about: first one of each sort, then a second, and so on.
    pub(super) fn well_formed_outputs(&self, checker: &ReadyChecker) -> Result<Vec<[Vec<u8>; 3]>> {
        let Some(format) = self.output_format() else { return Ok(Vec::new()) };
        let grammar = Grammar::new(format);
        let search = self.search(checker, &grammar)?;
        let mut counts = HashMap::new();
        let mut trials = Vec::from_iter(search.trials.iter().map(|trial| {
            let complaint = match &trial.opinion {
                Opinion::Wrong(why) => why.replace(|c: char| !c.is_alphabetic(), ""),
                _ => String::new(),
            };
            let sort = (discriminant(&trial.opinion), complaint, trial.edit);
            (*counts.entry(sort).and_modify(|count| *count += 1).or_insert(0), trial)
        }));
        trials.sort_by_key(|(earlier, _)| *earlier);
        Ok(trials.into_iter().map(|(_, trial)| search.files(trial)).collect())
    }

    fn output_format(&self) -> Option<&OutputFormat> {
        self.problem.output_format.as_ref().map(|output| &output.format)
    }

    fn search<'s>(
        &'s self,
        checker: &'s ReadyChecker,
        grammar: &'s Grammar<'s>,
    ) -> Result<Search<'s>> {
        let questions = self.questions(grammar)?;
        let mut search = Search {
            executor: self.executor,
            checker,
            grammar,
            questions,
            trials: Vec::new(),
            is_cut_short: false,
        };
        let source = self.problem.checker.as_ref().and_then(Checker::source);
        let language = source.and_then(|it| language_of(it, self.executor.languages()).ok()?);
        let is_quick = language.is_some_and(|it| QUICK_LANGUAGES.contains(&it.id.as_str()));
        search.run(if is_quick { OUTPUTS_IF_QUICK } else { OUTPUTS }).map(|()| search)
    }
}
