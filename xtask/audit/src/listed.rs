//! Each listed input is refused, and each listed output gets the verdict that it is listed with.

use hardcase_base::wording::counted;
use hardcase_base::{Error, Result};
use hardcase_model::{Meant, Verdict};
use hardcase_suite::{Refusal, TriedInput, TriedOutput, try_listed_inputs};

use crate::finding::{Finding, Flaw};
use crate::witness::Witness;
use crate::{Auditor, Section};

impl Auditor<'_> {
    /// Adds the inputs that must be refused to the `section` on the validators.
    pub(super) fn add_listed_inputs(&self, section: &mut Section) -> Result<()> {
        // A validator that cannot run here may be the very one that refuses them.
        if self.problem.listed.invalid_inputs.is_empty() || self.problem.validation_gap().is_some()
        {
            return Ok(());
        }
        if !section.was_checked {
            (section.was_checked, section.summary) = (true, String::new());
        }
        let tried = match try_listed_inputs(self.judge) {
            Err(error @ Error::Helper { .. }) => {
                let message = format!("on a listed input, {error}");
                section.findings.push(Finding::error(Flaw::ValidatorFails, message));
                section.add_to_summary("the listed inputs could not be tried");
                return Ok(());
            }
            tried => tried?,
        };
        let findings = Vec::from_iter(tried.iter().filter_map(unrefused));
        let (refused, all) = (tried.len() - findings.len(), counted(tried.len(), "listed input"));
        section.add_to_summary(&format!("{refused} of {all} refused"));
        section.findings.extend(findings);
        section.details.extend(tried.iter().filter_map(
            |TriedInput { listed, refusal, .. }| {
                let Refusal::Refused(why) = refusal else { return None };
                Some(format!("{} is refused: {why}", listed.text.name))
            },
        ));
        Ok(())
    }
}

fn unrefused(TriedInput { listed, path, refusal }: &TriedInput<'_>) -> Option<Finding> {
    let (name, flaw) = (&listed.text.name, Flaw::ListedInputAccepted);
    let finding = match refusal {
        Refusal::Refused(_) | Refusal::InNoGroup => return None,
        Refusal::OnlyForWhitespace(why) if listed.meant == Meant::Values => {
            Finding::warning(flaw, format!("{name} is refused only for its whitespace: {why}"))
                .mended_by(
                    "if that is its fault, set `exact = true`; if not, its real fault goes unseen",
                )
        }
        Refusal::OnlyForWhitespace(why) => {
            let message = format!("{name} is refused only for its line ends or its mark: {why}");
            Finding::warning(flaw, message)
                .mended_by("nothing, if that is its fault; if not, its real fault goes unseen")
        }
        Refusal::Accepted => {
            let finding = Finding::error(flaw, format!("{name} must be refused, but is valid"));
            match listed.meant {
                Meant::Values => finding.mended_by(
                    "add the rule that it breaks to the format or a validator; if its fault is in \
                     its line ends, set `exact = true`",
                ),
                Meant::Spaces | Meant::Bytes => finding,
            }
        }
    };
    Some(finding.shown_by(Witness::of_input(path)))
}

/// Adds the listed outputs to the `section` on the checker. `invalid` says why others were not tried.
pub(super) fn add_listed_outputs(
    section: &mut Section,
    tried: &[TriedOutput],
    invalid: Vec<String>,
) {
    section.findings.extend(invalid.into_iter().map(|why| Finding::error(Flaw::InvalidInput, why)));
    if tried.is_empty() {
        return;
    }
    let findings = Vec::from_iter(tried.iter().filter(|it| !it.is_as_listed()).map(misjudged));
    let (right, all) = (tried.len() - findings.len(), counted(tried.len(), "listed output"));
    section.add_to_summary(&format!("{right} of {all} as listed"));
    section.findings.extend(findings);
    let rejected = tried.iter().filter(|it| it.is_as_listed() && !it.is_right);
    section
        .details
        .extend(rejected.map(|it| format!("{} is rejected: {}", it.name, it.result.message)));
}

fn misjudged(TriedOutput { name, test, path, is_right, result }: &TriedOutput) -> Finding {
    let finding = if result.verdict == Verdict::JudgeError || result.has_crashed_checker {
        Finding::crash(&format!("the output {name}"), result)
    } else if *is_right {
        let message = format!("{name} must be accepted, but is rejected: {}", result.message);
        Finding::error(Flaw::ListedOutputRejected, message)
    } else {
        Finding::error(
            Flaw::ListedOutputAccepted,
            format!("{name} must be rejected, but is accepted"),
        )
    };
    finding.shown_by(Witness::of_output(test, path))
}
