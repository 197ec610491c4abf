//! The JSON of `harden`.

use std::borrow::Cow;
use std::path::Path;

use hardcase_model::Problem;
use hardcase_search::harden;
use serde::Serialize;

use super::NotJudged;
use crate::wording::whole_milliseconds;

#[derive(Serialize)]
pub struct Hardening<'a> {
    pub problem: &'a str,
    pub added: Vec<AddedTest<'a>>,
    /// Hardened tests that were no longer valid.
    pub dropped: &'a [String],
    /// Hardened tests that made room for better ones.
    pub replaced: &'a [String],
    pub before: Strength<'a>,
    pub after: Strength<'a>,
    /// How many were tried.
    pub mutants: usize,
    pub wrong_solutions: usize,
    /// The wrong solutions that still pass.
    pub uncaught: &'a [String],
    pub inputs: u64,
    pub search_ms: u64,
    pub interrupted: bool,
    pub disagreement: Option<Disagreement<'a>>,
    pub warnings: &'a [String],
    pub not_judged: Vec<NotJudged<'a>>,
}

#[derive(Serialize)]
pub struct AddedTest<'a> {
    pub name: &'a str,
    pub why: &'a str,
    pub input_bytes: usize,
}

#[derive(Serialize)]
pub struct Strength<'a> {
    pub tests: usize,
    pub input_bytes: u64,
    pub answers: Vec<AnswerClass<'a>>,
    pub branches: Option<usize>,
    pub mutants_caught: usize,
    pub wrong_solutions_caught: usize,
    pub slowest_test: Option<&'a str>,
    pub slowest_ms: Option<u64>,
}

/// How many tests of each size have one class of answer.
#[derive(Serialize)]
pub struct AnswerClass<'a> {
    pub class: &'a str,
    pub tiny: usize,
    pub small: usize,
    pub medium: usize,
    pub large: usize,
}

#[derive(Serialize)]
pub struct Disagreement<'a> {
    pub solution: &'a str,
    /// Who gave the answer; `null` if the reference fails by itself.
    pub against: Option<&'a str>,
    pub verdict: String,
    pub message: &'a str,
    pub input: &'a str,
    pub expected: &'a str,
    pub output: &'a str,
    /// Where the input is kept.
    pub file: Option<Cow<'a, str>>,
}

impl<'a> Hardening<'a> {
    /// `kept` is the file that holds the input of a disagreement.
    pub fn new(problem: &'a Problem, it: &'a harden::Hardening, kept: Option<&'a Path>) -> Self {
        let added = |test: &'a harden::AddedTest| AddedTest {
            name: &test.name,
            why: &test.why,
            input_bytes: test.input_bytes,
        };
        Self {
            problem: &problem.id,
            added: it.added.iter().map(added).collect(),
            dropped: &it.dropped,
            replaced: &it.replaced,
            before: Strength::new(&it.before),
            after: Strength::new(&it.after),
            mutants: it.mutants,
            wrong_solutions: it.wrong_solutions,
            uncaught: &it.uncaught,
            inputs: it.inputs,
            search_ms: whole_milliseconds(it.time),
            interrupted: it.is_interrupted,
            disagreement: it.disagreement.as_ref().map(|it| Disagreement::new(it, kept)),
            warnings: &it.warnings,
            not_judged: NotJudged::list(&it.omissions),
        }
    }
}

impl<'a> Strength<'a> {
    fn new(it: &'a harden::Strength) -> Self {
        let class = |&(ref class, [tiny, small, medium, large]): &'a (String, [usize; 4])| {
            AnswerClass { class, tiny, small, medium, large }
        };
        Self {
            tests: it.tests,
            input_bytes: it.input_bytes,
            answers: it.classes.iter().map(class).collect(),
            branches: it.branches,
            mutants_caught: it.mutants_caught,
            wrong_solutions_caught: it.wrong_caught,
            slowest_test: it.slowest.as_ref().map(|(name, _)| name.as_str()),
            slowest_ms: it.slowest.as_ref().map(|(_, time)| whole_milliseconds(*time)),
        }
    }
}

impl<'a> Disagreement<'a> {
    fn new(it: &'a harden::Disagreement, kept: Option<&'a Path>) -> Self {
        let failure = &it.finding.smallest;
        Self {
            solution: &it.solution,
            against: it.against.as_deref(),
            verdict: failure.result.verdict.to_string(),
            message: &failure.result.message,
            input: &failure.input,
            expected: &failure.expected,
            output: &failure.output,
            file: kept.map(Path::to_string_lossy),
        }
    }
}
