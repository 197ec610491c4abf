//! The checker accepts the answer, and rejects spoiled output without crashing.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hardcase_base::Result;
use hardcase_base::files::read_bytes;
use hardcase_base::wording::{counted, some_of};
use hardcase_exec::{BuildOptions, Built, Event, Source, Worker, build};
use hardcase_judge::{Case, CheckOptions, ReadyChecker, TestResult};
use hardcase_model::{Test, Verdict};
use hardcase_suite::try_listed_outputs;

use crate::finding::{Finding, Flaw, Level};
use crate::listed::add_listed_outputs;
use crate::solutions::Judged;
use crate::spoil::{Certainty, OF_OUTPUTS};
use crate::{Auditor, Section, Subject};

/// On how many tests each spoiling is tried.
const TRIED_TESTS: usize = 12;
/// A larger answer is not spoiled.
const MAX_ANSWER_MIB: u64 = 16;
/// How many answers are tried on other tests than their own, and how long they may be.
const SWAPPED_ANSWERS: usize = 3;
const SHORT_ANSWER_BYTES: u64 = 1024;

/// Stand-ins for a solution, each with the words for what it prints. An interactor must reject them.
const BAD_PARTNERS: [(&str, &[&str]); 3] = [
    ("that is empty", &["true"]),
    ("that is junk", &["echo", "?!\x01"]),
    ("that is a number of 40 digits", &["echo", "9999999999999999999999999999999999999999"]),
];

/// Spoils an answer. `None` if this answer cannot be spoiled in this way.
type Spoil<'a> = Box<dyn Fn(&[u8]) -> Option<Vec<u8>> + Sync + 'a>;

/// One kind of bad output, and how it was judged on each test.
struct BadOutputTrial {
    what: String,
    wrong: Certainty,
    results: Vec<TestResult>,
}

impl Auditor<'_> {
    pub(super) fn checker(&self, solutions: &[Judged]) -> Result<Section> {
        let task = self.judge.task()?;
        let (listed, invalid) = try_listed_outputs(self.judge, self.suite)?;
        let tests = self.suite.some_small_tests(TRIED_TESTS);
        let (mut findings, mut probes) = (self.dialogues()?, Vec::new());
        if self.problem.has_dialogue() {
            probes.extend(self.bad_dialogues(&tests)?.into_iter().map(|it| ("the interactor", it)));
        }
        if let Some(checker) = task.checker() {
            findings.extend(self.rejected_answers(checker, solutions)?);
            let spoiled = self.spoiled_outputs(checker, &tests)?;
            probes.extend(spoiled.into_iter().map(|it| ("the checker", it)));
        }
        let (mut rejected, mut tried) = (0, 0);
        for (who, BadOutputTrial { what, wrong, results }) in &probes {
            let with = |verdict| results.iter().filter(move |result| result.verdict == verdict);
            let has_crashed =
                |it: &&TestResult| it.verdict == Verdict::JudgeError || it.has_crashed_checker;
            let mut crashes = results.iter().filter(has_crashed);
            rejected += results.len() - with(Verdict::Accepted).count() - crashes.clone().count();
            tried += results.len();
            if let Some(result) = crashes.next() {
                let output = format!("an output {what} for {}", result.name);
                findings.push(Finding::crash(&output, result));
            }
            let passed: Vec<_> = with(Verdict::Accepted).map(|result| &result.name).collect();
            let message = format!("{who} accepts an output {what}, on {}", some_of(&passed, 2));
            let Some(level) = wrong.level(passed.len(), results.len()) else { continue };
            let finding = Finding::new(Flaw::CheckerAcceptsSpoiled, level, message);
            findings.push(match level {
                Level::Error => finding,
                Level::Warning => {
                    finding.mended_by("unless such an output can be right, mend the checker")
                }
            });
        }
        let summary = format!("rejects {rejected} of {}", counted(tried, "spoiled output"));
        let mut section = Section::new(Subject::Checker, summary, findings);
        add_listed_outputs(&mut section, &listed, invalid);
        if let Some(program) = task.checker().filter(|it| it.comparison().is_none()) {
            self.add_leniency(&mut section, program, &listed)?;
        }
        Ok(section)
    }

    /// See [`crate::spoiled_outputs`].
    pub(super) fn all_spoiled_outputs(&self) -> Result<Vec<[Vec<u8>; 3]>> {
        let Some(checker) = self.judge.task()?.checker() else { return Ok(Vec::new()) };
        if self.problem.output_format.is_some() {
            return self.well_formed_outputs(checker);
        }
        let (mut all, others) = (Vec::new(), self.commonest_answers());
        for test in self.suite.some_small_tests(TRIED_TESTS) {
            let [Ok(input), Ok(answer)] = [&test.input, &test.answer].map(|it| read_bytes(it, 1))
            else {
                continue;
            };
            let spoiled = OF_OUTPUTS.iter().filter_map(|spoiling| (spoiling.apply)(&answer));
            let outputs = others.iter().map(|(_, other)| other.clone()).chain(spoiled);
            all.extend(outputs.map(|output| [input.clone(), answer.clone(), output]));
        }
        Ok(all)
    }

    /// Finds answer files that the checker rejects. Only ready-made tests need this: `gen` checks
    /// its own.
    fn rejected_answers(
        &self,
        checker: &ReadyChecker,
        solutions: &[Judged],
    ) -> Result<Vec<Finding>> {
        if self.problem.recipe().is_some() || checker.comparison().is_some() {
            return Ok(Vec::new());
        }
        let tests = &self.suite.tests;
        self.executor.tell(Event::Began("checking the answers", Some(tests.len())));
        let results = self.executor.in_parallel(tests, |worker, test| {
            self.executor.tell(Event::Stepped(&test.name));
            checker.decide(worker, Case::of(test), &test.answer)
        })?;
        let rejected = || {
            let all = results.iter().enumerate();
            all.filter(|(_, result)| result.verdict != Verdict::Accepted)
        };
        let Some((_, first)) = rejected().next() else { return Ok(Vec::new()) };
        let names: Vec<_> = rejected().map(|(position, _)| &tests[position].name).collect();
        let message =
            format!("the checker rejects the answer of {}: {}", some_of(&names, 1), first.message);
        let is_solved = |position: usize| {
            solutions.iter().any(|it| it.report.tests[position].verdict == Verdict::Accepted)
        };
        // A package's answer file need not be an output: it may be a hint for the checker.
        Ok(vec![match rejected().all(|(position, _)| is_solved(position)) {
            true => Finding::warning(Flaw::CheckerRejectsAnswer, message)
                .mended_by("nothing, if the answer files are only hints for the checker"),
            false => Finding::error(Flaw::CheckerRejectsAnswer, message),
        }])
    }

    fn spoiled_outputs(
        &self,
        checker: &ReadyChecker,
        tests: &[&Test],
    ) -> Result<Vec<BadOutputTrial>> {
        let mut ways: Vec<(String, Certainty, Spoil<'_>)> = Vec::new();
        ways.extend(OF_OUTPUTS.map(|it| (it.what.to_owned(), it.wrong, Box::new(it.apply) as _)));
        // Other tests' answers are well formed, so they expose a checker that takes `NO` on trust.
        if checker.comparison().is_none() {
            for (name, other) in self.commonest_answers() {
                let swap = move |own: &[u8]| (own != other).then(|| other.clone());
                ways.push((
                    format!("that is the answer of {name}"),
                    Certainty::UnlessConstant,
                    Box::new(swap),
                ));
            }
        }
        self.executor.tell(Event::Began("spoiling outputs", Some(ways.len())));
        self.executor.in_parallel(&ways, |worker, (what, wrong, spoil)| {
            let results = judge_spoiled(worker, checker, tests, spoil)?;
            self.executor.tell(Event::Stepped(what));
            Ok(BadOutputTrial { what: what.clone(), wrong: *wrong, results })
        })
    }

    /// A few short answers, each with the first test that has it.
    fn commonest_answers(&self) -> Vec<(&str, Vec<u8>)> {
        let mut tests: BTreeMap<Vec<u8>, Vec<&str>> = BTreeMap::new();
        for test in &self.suite.tests {
            if test.answer.metadata().is_ok_and(|file| file.len() <= SHORT_ANSWER_BYTES)
                && let Ok(answer) = std::fs::read(&test.answer)
            {
                tests.entry(answer).or_default().push(&test.name);
            }
        }
        let mut answers = Vec::from_iter(tests);
        answers.sort_by_key(|(answer, tests)| (Reverse(tests.len()), answer.len()));
        answers
            .into_iter()
            .take(SWAPPED_ANSWERS)
            .map(|(answer, tests)| (tests[0], answer))
            .collect()
    }

    fn bad_dialogues(&self, tests: &[&Test]) -> Result<Vec<BadOutputTrial>> {
        let mut probes = Vec::new();
        for (what, command) in BAD_PARTNERS {
            let source = Source::Command(command.iter().map(Into::into).collect());
            if let Built::Ready(program) =
                build(&mut self.executor.worker(), &source, &BuildOptions::default())?
            {
                let results = self.judge.run_tests(&program, tests, &CheckOptions::default())?;
                probes.push(BadOutputTrial {
                    what: what.to_owned(),
                    wrong: Certainty::Usually,
                    results,
                });
            }
        }
        Ok(probes)
    }
}

/// How `checker` judges the spoiled answer of each of `tests` whose answer can be spoiled.
fn judge_spoiled(
    worker: &mut Worker<'_>,
    checker: &ReadyChecker,
    tests: &[&Test],
    spoil: &Spoil<'_>,
) -> Result<Vec<TestResult>> {
    let mut results = Vec::new();
    for test in tests {
        let answer = read_bytes(&test.answer, MAX_ANSWER_MIB).ok();
        let Some(spoiled) = answer.as_deref().and_then(spoil) else { continue };
        let output = worker.scratch_file("output", &spoiled)?;
        let result = checker.decide(worker, Case::of(test), &output)?;
        results.push(result.named(&test.name));
    }
    Ok(results)
}
