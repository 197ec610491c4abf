//! What hardening a problem came to.

use std::time::Duration;

use hardcase_model::Omission;

use crate::shrink::Finding;

/// What a run of `harden` did.
#[derive(Clone, Debug, Default)]
pub struct Hardening {
    /// The suite as it was.
    pub before: Strength,
    /// The suite as it is now.
    pub after: Strength,
    /// The new tests.
    pub added: Vec<AddedTest>,
    /// The hardened tests that were no longer valid, and are gone.
    pub dropped: Vec<String>,
    /// The hardened tests that have made room for better ones.
    pub replaced: Vec<String>,
    /// How many mutants were tried on the suite.
    pub mutants: usize,
    /// How many wrong and slow solutions were.
    pub wrong_solutions: usize,
    /// Those of them that still pass.
    pub uncaught: Vec<String>,
    /// How many new, valid inputs the search tried.
    pub inputs: u64,
    /// For how long.
    pub time: Duration,
    /// Whether it was told to stop early.
    pub is_interrupted: bool,
    /// If there is one, the search has stopped at it, and nothing was written.
    pub disagreement: Option<Disagreement>,
    /// What the result does not cover.
    pub omissions: Vec<Omission>,
    /// What else the user should know.
    pub warnings: Vec<String>,
}

/// How strong a suite is, by each signal.
#[derive(Clone, Debug, Default)]
pub struct Strength {
    /// How many tests it has.
    pub tests: usize,
    /// The length of all their inputs.
    pub input_bytes: u64,
    /// Each class of answer, and how many tests of each of [`super::SIZES`] have it.
    pub classes: Vec<(String, [usize; 4])>,
    /// How many branches of the accepted solution it reaches, if that can be traced.
    pub branches: Option<usize>,
    /// How many mutants it catches.
    pub mutants_caught: usize,
    /// How many wrong and slow solutions it catches.
    pub wrong_caught: usize,
    /// The test on which the accepted solution is slowest, and its CPU time there.
    pub slowest: Option<(String, Duration)>,
}

/// A test that was added.
#[derive(Clone, Debug)]
pub struct AddedTest {
    /// What the suite calls it.
    pub name: String,
    /// Why it is there.
    pub why: String,
    /// The length of its input.
    pub input_bytes: usize,
}

/// An input on which solutions that should be right do not agree.
#[derive(Clone, Debug)]
pub struct Disagreement {
    /// The solution that fails.
    pub solution: String,
    /// Who gave the answer. With `None`, the reference fails by itself.
    pub against: Option<String>,
    /// The input, shrunk.
    pub finding: Finding,
}
