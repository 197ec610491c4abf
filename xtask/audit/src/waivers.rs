//! Findings that `problem.toml` allows to stay, each for a reason.

use hardcase_base::Result;
use hardcase_base::wording::counted;
use hardcase_checkers::internal::closest;
use hardcase_model::{Problem, Waiver};
use strum::VariantArray;

use crate::finding::{Finding, Flaw, Waived};
use crate::{Section, Subject};

/// Refuses a waiver whose finding does not exist.
pub(super) fn verify_names(problem: &Problem) -> Result<()> {
    let names = Flaw::VARIANTS.iter().filter(|it| **it != Flaw::WaiverUnused).map(|it| it.name());
    let is_unknown = |waiver: &&Waiver| names.clone().all(|name| name != waiver.finding);
    let Some(waiver) = problem.waivers.iter().find(is_unknown) else { return Ok(()) };
    let help = match closest(&waiver.finding, names.clone()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("write one of {}", Vec::from_iter(names).join(", ")),
    };
    let message = "no `finding` of this name can be waived";
    Err(problem.mistake_at(waiver.span.clone(), message, &help))
}

/// Sets the waived findings of `sections` aside, and adds a section on the waivers themselves.
pub(super) fn apply(waivers: &[Waiver], sections: &mut Vec<Section>) {
    if waivers.is_empty() {
        return;
    }
    let all = Vec::from_iter(sections.iter().flat_map(|section| &section.findings));
    let unused = waivers.iter().flat_map(|waiver| unused_parts(waiver, &all)).collect();
    for section in sections.iter_mut() {
        for finding in std::mem::take(&mut section.findings) {
            match waivers.iter().find(|waiver| covers(waiver, &finding)) {
                Some(it) => section.waived.push(Waived { finding, reason: it.reason.clone() }),
                None => section.findings.push(finding),
            }
        }
    }
    let waived = sections.iter().map(|section| section.waived.len()).sum();
    let summary =
        format!("{}, for {}", counted(waivers.len(), "waiver"), counted(waived, "finding"));
    sections.push(Section::new(Subject::Waivers, summary, unused));
}

fn covers(waiver: &Waiver, finding: &Finding) -> bool {
    let is_in_message = |phrase: &String| has_phrase(&finding.message, phrase);
    waiver.finding == finding.flaw.name()
        && (waiver.containing.is_empty() || waiver.containing.iter().any(is_in_message))
}

/// A finding for the waiver if nothing has its name, or else for each phrase that nothing holds.
fn unused_parts(waiver: &Waiver, findings: &[&Finding]) -> Vec<Finding> {
    let name = &waiver.finding;
    let named = Vec::from_iter(findings.iter().filter(|finding| finding.flaw.name() == name));
    if named.is_empty() {
        let message = format!("{name} is waived, but there is no such finding");
        return vec![Finding::warning(Flaw::WaiverUnused, message)];
    }
    let is_unused = |phrase: &&String| !named.iter().any(|it| has_phrase(&it.message, phrase));
    let warning = |phrase| {
        let message = format!("{name} is waived for \"{phrase}\", but no such finding says that");
        Finding::warning(Flaw::WaiverUnused, message)
    };
    waiver.containing.iter().filter(is_unused).map(warning).collect()
}

/// Whether `message` holds `phrase` as whole words, so that `secret/1` does not waive `secret/10`.
fn has_phrase(message: &str, phrase: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    message.match_indices(phrase).any(|(start, _)| {
        let (before, after) = (&message[..start], &message[start + phrase.len()..]);
        let joins_before = before.ends_with(is_in_word) && phrase.starts_with(is_in_word);
        let joins_after = after.starts_with(is_in_word) && phrase.ends_with(is_in_word);
        !joins_before && !joins_after
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_matches_whole_words_only() {
        let message = "secret/10 has the same input as secret/max-star";
        for phrase in ["secret/10", "same input", "max-star", "secret/"] {
            assert!(has_phrase(message, phrase), "{phrase}");
        }
        for phrase in ["secret/1", "secret/max", "put as"] {
            assert!(!has_phrase(message, phrase), "{phrase}");
        }
    }
}
