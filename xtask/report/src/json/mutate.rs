//! The JSON of `audit --mutate`: an array, with a [`Mutation`] for each problem.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use hardcase_model::Problem;
use hardcase_search::mutate;
use serde::Serialize;

use super::NotJudged;
use super::audit::Witness;
use crate::summary::checker_mutants::CheckerTally;
use crate::summary::mutate::{Tally, is_complete, shows_nothing};

/// How a problem's tests did against small mistakes in its accepted solutions.
#[derive(Serialize)]
pub struct Mutation<'a> {
    pub problem: &'a str,
    /// Whether no hole was found, among enough mutants for that to mean something.
    pub passed: bool,
    /// Whether every mutant was judged, and those that pass were stress-tested.
    pub complete: bool,
    pub caught: usize,
    pub holes: usize,
    pub undecided: usize,
    pub not_compiled: usize,
    pub not_tried: usize,
    /// How many further inputs were tried on the mutants that pass every test.
    pub inputs: u64,
    /// Whether those inputs cover all that the format allows.
    pub exhaustive: bool,
    /// Only those that compiled and were judged.
    pub mutants: Vec<Mutant<'a>>,
    /// Null unless the checker is a program, and was mutated.
    pub checker: Option<CheckerMutation<'a>>,
    pub not_judged: Vec<NotJudged<'a>>,
    pub warnings: &'a [String],
}

impl<'a> Mutation<'a> {
    pub fn new(
        problem: &'a Problem,
        mutation: &'a mutate::Mutation,
        saved: &'a [Option<PathBuf>],
    ) -> Self {
        let tally = Tally::of(&mutation.mutants);
        let mutants = mutation.mutants.iter().zip(saved);
        Self {
            problem: &problem.id,
            passed: tally.holes == 0 && !shows_nothing(mutation),
            complete: is_complete(mutation),
            caught: tally.caught,
            holes: tally.holes,
            undecided: tally.undecided,
            not_compiled: tally.not_compiled,
            not_tried: tally.not_tried,
            inputs: mutation.inputs,
            exhaustive: mutation.is_exhaustive,
            mutants: mutants.filter_map(|(it, file)| Mutant::new(it, file.as_deref())).collect(),
            checker: mutation.checker.as_ref().map(CheckerMutation::new),
            not_judged: NotJudged::list(&mutation.omissions),
            warnings: &mutation.warnings,
        }
    }
}

/// A solution with one small mistake. From `verdict` on, the fields are null unless it is a hole.
#[derive(Serialize)]
pub struct Mutant<'a> {
    pub solution: &'a str,
    pub line: usize,
    pub kind: &'a str,
    pub before: &'a str,
    pub after: &'a str,
    pub fate: Fate,
    /// A test that it fails.
    pub caught_by: Option<&'a str>,
    pub verdict: Option<String>,
    pub input: Option<&'a str>,
    pub expected: Option<&'a str>,
    pub output: Option<&'a str>,
    pub culprit: Option<Culprit>,
    /// Where `--save` put the input.
    pub file: Option<Cow<'a, str>>,
}

impl<'a> Mutant<'a> {
    fn new(mutant: &'a mutate::Mutant, file: Option<&'a Path>) -> Option<Self> {
        let (fate, caught_by, hole) = match &mutant.fate {
            mutate::Fate::Caught(test) => (Fate::Caught, Some(&**test), None),
            mutate::Fate::Hole { failure, culprit } => (Fate::Hole, None, Some((failure, culprit))),
            mutate::Fate::Undecided => (Fate::Undecided, None, None),
            mutate::Fate::NotBuilt | mutate::Fate::NotTried => return None,
        };
        let (failure, culprit) = hole.unzip();
        Some(Self {
            solution: &mutant.solution,
            line: mutant.line,
            kind: mutant.kind.name(),
            before: &mutant.before,
            after: &mutant.after,
            fate,
            caught_by,
            verdict: failure.map(|it| it.result.verdict.to_string()),
            input: failure.map(|it| &*it.input),
            expected: failure.map(|it| &*it.expected),
            output: failure.map(|it| &*it.output),
            culprit: culprit.map(Culprit::new),
            file: file.map(Path::to_string_lossy),
        })
    }
}

/// What became of a mutant.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// It fails a test.
    Caught,
    /// It passes every test, and fails on another input.
    Hole,
    /// It passes everything that was tried.
    Undecided,
}

/// Which program is wrong on a hole's input.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Culprit {
    Mutant,
    Original,
    Reference,
}

impl Culprit {
    fn new(culprit: &mutate::Culprit) -> Self {
        match culprit {
            mutate::Culprit::Mutant => Self::Mutant,
            mutate::Culprit::Original => Self::Original,
            mutate::Culprit::Reference => Self::Reference,
        }
    }
}

/// How the listed outputs did against small mistakes in the checker.
#[derive(Serialize)]
pub struct CheckerMutation<'a> {
    pub file: &'a str,
    pub caught: usize,
    pub unlisted: usize,
    pub undecided: usize,
    pub not_compiled: usize,
    pub not_tried: usize,
    /// Only those that compiled and were judged.
    pub mutants: Vec<CheckerMutant<'a>>,
}

impl<'a> CheckerMutation<'a> {
    fn new(mutation: &'a mutate::CheckerMutation) -> Self {
        let CheckerTally { caught, unlisted, undecided, not_compiled, not_tried } =
            CheckerTally::of(mutation);
        let (file, mutants) =
            (&mutation.file, mutation.mutants.iter().filter_map(CheckerMutant::new).collect());
        Self { file, caught, unlisted, undecided, not_compiled, not_tried, mutants }
    }
}

/// The checker with one small mistake.
#[derive(Serialize)]
pub struct CheckerMutant<'a> {
    pub line: usize,
    pub kind: &'a str,
    pub before: &'a str,
    pub after: &'a str,
    /// `caught`, `unlisted` or `undecided`.
    pub fate: &'a str,
    /// An output that it misjudges.
    pub caught_by: Option<&'a str>,
    /// The unlisted output that tells it from the checker, and the checker's verdict on that.
    pub witness: Option<Witness<'a>>,
    pub verdict: Option<String>,
}

impl<'a> CheckerMutant<'a> {
    fn new(mutant: &'a mutate::CheckerMutant) -> Option<Self> {
        let (fate, caught_by, unlisted) = match &mutant.fate {
            mutate::CheckerFate::Caught(name) => ("caught", Some(&**name), None),
            mutate::CheckerFate::Unlisted { witness, verdict } => {
                ("unlisted", None, Some((Witness::new(witness), verdict.to_string())))
            }
            mutate::CheckerFate::Undecided => ("undecided", None, None),
            mutate::CheckerFate::NotBuilt | mutate::CheckerFate::NotTried => return None,
        };
        let mutate::CheckerMutant { line, kind, before, after, .. } = mutant;
        let (witness, verdict) = unlisted.unzip();
        Some(Self {
            line: *line,
            kind: kind.name(),
            before,
            after,
            fate,
            caught_by,
            witness,
            verdict,
        })
    }
}
