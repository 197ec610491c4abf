//! What the trials show: a contradiction is an error, an oddity a warning, and the rest a doubt.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use hardcase_base::Result;
use hardcase_base::wording::counted;
use hardcase_checkers::internal::printable;
use hardcase_checkers::internal::tree::VarId;

use super::edits::Edit;
use super::opinion::{Opinion, earns_share, has_other_lead};
use super::questions::is_bare;
use super::reading::{Reading, text_of};
use super::search::{Search, Trial};
use crate::finding::{Doubt, Finding, Flaw, Level};

/// How many outputs of one kind must all be accepted for that to be worth a look.
const ENOUGH: usize = 3;
/// How many rejected outputs are tried as their own answer.
const RETRIED: usize = 24;

impl Search<'_> {
    /// The gravest evidence of a missing rule, and of a crash. Each has its smallest witness.
    pub fn findings(&self) -> Result<Vec<Finding>> {
        let crash = self.trials.iter().find_map(|trial| {
            let Opinion::Failure(result) = &trial.opinion else { return None };
            Some(Finding::crash("a well-formed output", result).shown_by(self.witness(trial)))
        });
        let lenient = match self.beaten_reference().or_else(|| self.both_bare_and_solved()) {
            None => self.hidden_by_lead()?,
            found => found,
        };
        Ok(lenient.into_iter().chain(crash).collect())
    }

    fn beaten_reference(&self) -> Option<Finding> {
        self.trials.iter().find_map(|trial| {
            let Opinion::Better(swapped) = &trial.opinion else { return None };
            let message = format!(
                "the checker takes this output to be better than the reference's answer\n\
                 (with the two swapped, it says: {})",
                swapped.message
            );
            let level = if earns_share(swapped) { Level::Warning } else { Level::Error };
            Some(Finding::new(Flaw::CheckerLenient, level, message).shown_by(self.witness(trial)))
        })
    }

    fn both_bare_and_solved(&self) -> Option<Finding> {
        self.with(|it| matches!(it, Opinion::Right)).find_map(|trial| {
            let (answer, output) = (self.answer(trial), &trial.edited.output);
            let bare =
                self.bare_beside(answer, output).or_else(|| self.bare_beside(output, answer))?;
            Some(self.warning(
                trial,
                format!("the checker accepts both {bare} and a solution, for one input"),
            ))
        })
    }

    /// A checker that compares leads first rejects an output that is too good, and so never
    /// contradicts itself. But it may pass that output as its own answer.
    fn hidden_by_lead(&self) -> Result<Option<Finding>> {
        let passed = || self.with(|it| matches!(it, Opinion::RightAsAnswer));
        let solved = passed().find_map(|trial| {
            let bare = self.bare_beside(self.answer(trial), &trial.edited.output)?;
            let message = format!(
                "the reference says {bare}, but the checker finds no fault in this solution if it is \
                 also the answer"
            );
            Some(self.warning(trial, message))
        });
        let finding = solved.or_else(|| self.better_and_worse());
        Ok(if finding.is_some() && self.verifies_solutions()? { finding } else { None })
    }

    /// The reference's lead is the least or the greatest that a solution can have, never between.
    fn better_and_worse(&self) -> Option<Finding> {
        let passed = || self.with(|it| matches!(it, Opinion::RightAsAnswer));
        // A lead that can change on its own is not tied to the solution.
        if passed().any(|trial| self.differs_only_in_lead(trial)) {
            return None;
        }
        let lead = |of: &Reading| {
            of.words[0].text.parse::<i128>().ok().filter(|_| !is_bare(self.grammar, of))
        };
        let side = |wanted| {
            Vec::from_iter(passed().filter(|trial| {
                let leads = lead(&trial.edited.output).zip(lead(self.answer(trial)));
                leads.is_some_and(|(own, usual)| own.cmp(&usual) == wanted)
            }))
        };
        let (lower, higher) = (side(Ordering::Less), side(Ordering::Greater));
        // Outputs that are merely worse are easy to make, so the rarer side is likelier to be wrong.
        let (trial, word) = match lower.len() <= higher.len() {
            true => (*lower.first()?, "lower"),
            false => (*higher.first()?, "higher"),
        };
        let message = format!(
            "the checker finds no fault in solutions with a lower {0} than the reference's, nor with a \
             higher, if each is also the answer; here is one with a {word} {0}",
            self.name(trial.edited.output.roles[0].var)
        );
        Some(self.warning(trial, message))
    }

    /// Whether the checker judges what follows the lead by rules of its own. One that compares it
    /// with the answer finds no fault in anything that is its own answer.
    fn verifies_solutions(&self) -> Result<bool> {
        let has_same_lead = |trial: &&Trial| !self.has_other_lead(trial);
        let wrong = self.with(|it| matches!(it, Opinion::Wrong(_))).filter(has_same_lead);
        let wrong = Vec::from_iter(wrong);
        let wrong = Vec::from_iter(wrong.iter().step_by(wrong.len().div_ceil(RETRIED).max(1)));
        let passed = self.executor.in_parallel(&wrong, |worker, trial| {
            let text = text_of(&trial.edited.output.words);
            self.asker(trial.question).accepts(worker, &text, &text)
        })?;
        Ok(self.trials.iter().any(|it| has_same_lead(&it)) && !passed.contains(&true))
    }

    /// What would be a missing rule in most problems, and is right in some. If the `lead_may_differ`
    /// from the answer's, that is no doubt.
    pub fn doubts(&self, lead_may_differ: bool) -> Vec<Doubt> {
        let doubt = |trial, message| Doubt { message, witness: self.witness(trial) };
        let lead = |trial: &Trial| self.name(trial.edited.output.roles[0].var);
        let other_lead =
            self.with(|it| matches!(it, Opinion::Right)).find(|it| self.has_other_lead(it));
        let other_lead = other_lead.filter(|_| !lead_may_differ).map(|trial| {
            doubt(trial, format!("it accepts another {} than the answer's", lead(trial)))
        });
        let untied = self.with(|it| matches!(it, Opinion::RightAsAnswer));
        let untied =
            untied.filter(|it| self.differs_only_in_lead(it) && it.edited.output.words.len() > 1);
        let untied = untied.take(1).map(|trial| {
            doubt(trial, format!("it compares {} with the answer's, but not with the rest of the output, so this passes as its own answer", lead(trial)))
        });
        let never_rejected = self.never_rejected().into_iter().map(|(edit, trials)| {
            let (all, what) =
                (counted(trials.len(), "output"), edit.describe(&self.name(trials[0].edited.var)));
            // The smallest input often has nothing to which a rule could apply.
            doubt(trials[trials.len() / 2], format!("it accepts all {all} {what}"))
        });
        other_lead.into_iter().chain(never_rejected).chain(untied).collect()
    }

    /// For each name, the boldest kind of edit that is always accepted, with its trials.
    fn never_rejected(&self) -> Vec<(Edit, Vec<&Trial>)> {
        let mut kinds: BTreeMap<(Edit, Option<VarId>), Vec<&Trial>> = BTreeMap::new();
        for trial in &self.trials {
            if let Some(edit) = trial.edit {
                kinds.entry((edit, trial.edited.var)).or_default().push(trial);
            }
        }
        let mut named = Vec::new();
        kinds.retain(|(_, var), trials| {
            let is_always_right = trials.iter().all(|it| matches!(it.opinion, Opinion::Right));
            let is_kept = trials.len() >= ENOUGH && is_always_right && !named.contains(var);
            named.extend(is_kept.then_some(*var));
            is_kept
        });
        kinds.into_iter().map(|((edit, _), trials)| (edit, trials)).collect()
    }

    pub fn with(&self, is_wanted: impl Fn(&Opinion) -> bool) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(move |trial| is_wanted(&trial.opinion))
    }

    fn answer(&self, trial: &Trial) -> &Reading {
        &self.questions[trial.question].answer
    }

    fn has_other_lead(&self, trial: &Trial) -> bool {
        has_other_lead(self.grammar, &self.questions[trial.question], &trial.edited.output)
    }

    fn differs_only_in_lead(&self, trial: &Trial) -> bool {
        self.answer(trial).words.get(1..) == trial.edited.output.words.get(1..)
    }

    /// The word of `bare`, in quotes, if that is a bare output and `other` is a longer one.
    fn bare_beside(&self, bare: &Reading, other: &Reading) -> Option<String> {
        let is_so = is_bare(self.grammar, bare)
            && other.words.len() > 1
            && !self.grammar.is_same(&bare.words[0], &other.words[0]);
        is_so.then(|| format!("`{}`", printable(bare.words[0].text.as_bytes(), 40)))
    }

    fn name(&self, var: Option<VarId>) -> String {
        var.map_or("word".to_owned(), |var| format!("`{}`", self.grammar.tree().vars[var].name))
    }

    fn warning(&self, trial: &Trial, message: String) -> Finding {
        Finding::warning(Flaw::CheckerLenient, message).shown_by(self.witness(trial))
    }
}
