//! The listed inputs and outputs, in the folders that the format of 2025-09 has for them.

use hardcase_base::Result;
use hardcase_suite::{Refusal, TriedInput, try_listed_inputs, try_listed_outputs};

use crate::writing::Draft;

impl Draft<'_> {
    /// Adds those that hold: any other would fail the package's own validation. `settings` is the
    /// `test_group.yaml` of the tests.
    pub(super) fn add_listed(&mut self, settings: &str) -> Result<()> {
        let inputs = try_listed_inputs(self.judge)?;
        for (number, TriedInput { listed, path, refusal }) in (1..).zip(&inputs) {
            let why = match refusal {
                Refusal::Refused(_) => {
                    self.archive.add_copy(format!("data/invalid_input/{number:03}.in"), path);
                    continue;
                }
                Refusal::InNoGroup => "only the groups refuse it",
                Refusal::OnlyForWhitespace(_) | Refusal::Accepted => "it fails `audit`",
            };
            self.warn(format!("the listed input {} is left out: {why}", listed.text.name));
        }
        if self.problem.listed.checker_tests.is_empty() {
            return Ok(());
        }
        if self.problem.has_dialogue() {
            self.warn("the listed outputs are left out: the format has none for a dialogue");
            return Ok(());
        }
        let (outputs, invalid) = try_listed_outputs(self.judge, self.suite)?;
        invalid.into_iter().for_each(|why| self.warn(format!("{why}; its outputs are left out")));
        for (number, output) in (1..).zip(&outputs) {
            if !output.is_as_listed() {
                self.warn(format!(
                    "the listed output {} is left out: it fails `audit`",
                    output.name
                ));
                continue;
            }
            let folder = if output.is_right { "data/valid_output" } else { "data/invalid_output" };
            self.add_test(&format!("{folder}/{number:03}"), &output.test);
            self.archive.add_copy(format!("{folder}/{number:03}.out"), &output.path);
            if !settings.is_empty() {
                self.archive.add(format!("{folder}/test_group.yaml"), settings);
            }
        }
        Ok(())
    }
}
