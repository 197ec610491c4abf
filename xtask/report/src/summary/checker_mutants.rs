//! The mutants of a checker, summed up.

use hardcase_audit::Witness;
use hardcase_model::Verdict;
use hardcase_search::mutate::{CheckerFate, CheckerMutant, CheckerMutation, Kind};

use crate::wording::counted;

/// What an undecided mutant with a dropped condition means.
pub const UNEXERCISED: &str = "No output that was tried depends on this condition. If a wrong \
    output can, list one; a check of the input or of the answer needs none.";

/// How many mutants met each fate.
#[derive(Default)]
pub struct CheckerTally {
    pub caught: usize,
    pub unlisted: usize,
    pub undecided: usize,
    pub not_compiled: usize,
    pub not_tried: usize,
}

impl CheckerTally {
    pub fn of(mutation: &CheckerMutation) -> Self {
        let mut tally = Self::default();
        for mutant in &mutation.mutants {
            *match mutant.fate {
                CheckerFate::Caught(_) => &mut tally.caught,
                CheckerFate::Unlisted { .. } => &mut tally.unlisted,
                CheckerFate::Undecided => &mut tally.undecided,
                CheckerFate::NotBuilt => &mut tally.not_compiled,
                CheckerFate::NotTried => &mut tally.not_tried,
            } += 1;
        }
        tally
    }

    pub fn sentence(&self) -> String {
        let Self { caught, unlisted, undecided, .. } = self;
        let all = counted(caught + unlisted + undecided, "mutant");
        format!("of {all}, {caught} caught, {unlisted} unlisted, {undecided} undecided")
    }
}

/// Mutants that one and the same unlisted output tells from the checker.
pub struct UnlistedGroup<'a> {
    pub witness: &'a Witness,
    verdict: Verdict,
    /// Those with a dropped condition first, since each of them is a whole rule.
    pub mutants: Vec<&'a CheckerMutant>,
}

impl UnlistedGroup<'_> {
    /// What to do with its witness.
    pub fn advice(&self) -> String {
        let (does, is, key) = match self.verdict {
            Verdict::Accepted => ("accepts", "right", "accept"),
            _ => ("rejects", "wrong", "reject"),
        };
        format!("The checker {does} this output. If it is {is}, list it under `{key}`:")
    }
}

pub fn unlisted(mutation: &CheckerMutation) -> Vec<UnlistedGroup<'_>> {
    let mut mutants = Vec::from_iter(&mutation.mutants);
    mutants.sort_by_key(|mutant| !drops_condition(mutant));
    let mut groups: Vec<UnlistedGroup<'_>> = Vec::new();
    for mutant in mutants {
        let CheckerFate::Unlisted { witness, verdict } = &mutant.fate else { continue };
        match groups.iter_mut().find(|group| group.witness == witness) {
            Some(group) => group.mutants.push(mutant),
            None => {
                groups.push(UnlistedGroup { witness, verdict: *verdict, mutants: vec![mutant] })
            }
        }
    }
    groups
}

/// The undecided mutants with a dropped condition, and the other undecided ones.
pub fn undecided(mutation: &CheckerMutation) -> (Vec<&CheckerMutant>, Vec<&CheckerMutant>) {
    let all = mutation.mutants.iter().filter(|it| matches!(it.fate, CheckerFate::Undecided));
    all.partition(|mutant| drops_condition(mutant))
}

fn drops_condition(mutant: &CheckerMutant) -> bool {
    mutant.kind == Kind::DroppedCondition
}

pub fn title(mutation: &CheckerMutation, mutant: &CheckerMutant) -> String {
    format!("{}:{} ({})", mutation.file, mutant.line, mutant.kind.name())
}
