//! The result of `audit --mutate`, summed up.

use hardcase_search::Counterexample;
use hardcase_search::mutate::{Culprit, Fate, Mutant, Mutation};

use super::checker_mutants::CheckerTally;
use super::{Label, Tone, not_judged};
use crate::wording::counted;

/// A run that was cut short after fewer mutants than this has tried next to nothing.
const ENOUGH: usize = 5;

/// How many mutants met each fate.
#[derive(Default)]
pub struct Tally {
    pub caught: usize,
    pub holes: usize,
    pub undecided: usize,
    pub not_compiled: usize,
    pub not_tried: usize,
}

impl Tally {
    pub fn of<'a>(mutants: impl IntoIterator<Item = &'a Mutant>) -> Self {
        let mut tally = Self::default();
        for mutant in mutants {
            *match mutant.fate {
                Fate::Caught(_) => &mut tally.caught,
                Fate::Hole { .. } => &mut tally.holes,
                Fate::Undecided => &mut tally.undecided,
                Fate::NotBuilt => &mut tally.not_compiled,
                Fate::NotTried => &mut tally.not_tried,
            } += 1;
        }
        tally
    }

    pub fn of_solution(mutation: &Mutation, name: &str) -> Self {
        Self::of(mutation.mutants.iter().filter(|mutant| mutant.solution == name))
    }

    /// Those that compiled and were judged.
    pub fn judged(&self) -> usize {
        self.caught + self.holes + self.undecided
    }
}

/// Whether every mutant was judged, and those that pass were stress-tested.
pub fn is_complete(mutation: &Mutation) -> bool {
    let Tally { undecided, not_tried, .. } = Tally::of(&mutation.mutants);
    !shows_nothing(mutation) && not_tried == 0 && (undecided == 0 || mutation.was_searched)
}

/// Whether no hole was found, but too few mutants were judged for that to mean anything.
pub fn shows_nothing(mutation: &Mutation) -> bool {
    let tally = Tally::of(&mutation.mutants);
    tally.holes == 0 && (tally.judged() == 0 || tally.not_tried > 0 && tally.judged() < ENOUGH)
}

/// What follows the headline.
pub fn sentence(mutation: &Mutation) -> String {
    let tally = Tally::of(&mutation.mutants);
    let (all, holes) = (counted(tally.judged(), "mutant"), counted(tally.holes, "hole"));
    let Tally { caught, undecided, .. } = tally;
    format!(
        "of {all}, {caught} caught, {holes}, {undecided} undecided{}",
        not_judged(&mutation.omissions)
    )
}

pub fn headline(mutation: &Mutation) -> Label {
    match (Tally::of(&mutation.mutants).holes, is_complete(mutation)) {
        (0, true) => Label { text: "No hole found", tone: Tone::Good },
        (0, false) => Label { text: "Inconclusive", tone: Tone::Caution },
        _ => Label { text: "Failed", tone: Tone::Bad },
    }
}

/// Caveats: what was not counted or not tried, and what "undecided" means here.
pub fn notes(mutation: &Mutation) -> Vec<String> {
    let Tally { undecided, not_compiled, not_tried, .. } = Tally::of(&mutation.mutants);
    let inputs = counted(mutation.inputs as usize, "more input");
    let notes = [
        (undecided > 0 && mutation.is_exhaustive).then(|| {
            format!("the undecided pass {inputs}, which cover all that the format allows")
        }),
        (undecided > 0 && !mutation.is_exhaustive && mutation.inputs > 0)
            .then(|| format!("the undecided pass {inputs}; many such mutants are still right")),
        (not_compiled > 0).then(|| format!("not counted: {not_compiled} that did not compile")),
        (not_tried > 0)
            .then(|| format!("not tried: {not_tried}, for lack of time; give more --seconds")),
        mutation
            .checker
            .as_ref()
            .map(|it| format!("the checker: {}", CheckerTally::of(it).sentence())),
    ];
    notes.into_iter().flatten().collect()
}

/// Mutants that pass every test, and that one and the same input proves wrong.
pub struct HoleGroup<'a> {
    /// How the first of them fails.
    pub failure: &'a Counterexample,
    /// Their positions in the list of all mutants.
    pub positions: Vec<usize>,
}

pub fn holes(mutation: &Mutation) -> Vec<HoleGroup<'_>> {
    let mut groups: Vec<HoleGroup<'_>> = Vec::new();
    for (position, mutant) in mutation.mutants.iter().enumerate() {
        let Fate::Hole { failure, .. } = &mutant.fate else { continue };
        match groups.iter_mut().find(|group| group.failure.input == failure.input) {
            Some(group) => group.positions.push(position),
            None => groups.push(HoleGroup { failure, positions: vec![position] }),
        }
    }
    groups
}

pub fn title(mutant: &Mutant) -> String {
    let note = match mutant.fate {
        Fate::Hole { culprit: Culprit::Original, .. } => "; the unchanged solution is wrong here",
        Fate::Hole { culprit: Culprit::Reference, .. } => {
            "; by the brute force, the reference is wrong here"
        }
        _ => "",
    };
    format!("{}:{} ({}){note}", mutant.solution, mutant.line, mutant.kind.name())
}
