//! A validator program rejects spoiled input.

use std::cmp::Reverse;
use std::path::Path;

use hardcase_base::files::{file_name, read_bytes};
use hardcase_base::wording::{counted, some_of};
use hardcase_base::{Error, Result};
use hardcase_exec::{Event, Worker};
use hardcase_generators::internal::assumptions;
use hardcase_generators::{Drawer, Rng};
use hardcase_judge::{Validators, Validity};
use hardcase_model::{InputFormat, Protocol, Test};

use crate::finding::{Finding, Flaw};
use crate::spoil::OF_INPUTS;
use crate::{Auditor, Section, Subject};

/// On how many tests each spoiling is tried.
const TRIED_TESTS: usize = 4;
const MAX_INPUT_MIB: u64 = 16;
/// How many inputs are drawn to see whether a program asks for more than the format does.
const DRAWS: u64 = 40;

impl Auditor<'_> {
    pub(super) fn validators(&self) -> Result<Section> {
        let mut section = self.spoiled_inputs()?;
        self.add_listed_inputs(&mut section)?;
        Ok(section)
    }

    fn spoiled_inputs(&self) -> Result<Section> {
        let gap = self.problem.validation_gap();
        if self.problem.all_validators().next().is_none() || gap.is_some() {
            let why = gap.unwrap_or("there is no validator program".to_owned());
            return Ok(Section::unchecked(Subject::Validators, why));
        }
        let validators = self.judge.validators()?;
        let tests = self.suite.some_small_tests(TRIED_TESTS);
        self.executor.tell(Event::Began("spoiling inputs", None));
        let section = match &self.problem.format {
            Some(input) if !self.problem.validators.is_empty() => {
                self.beside_format(validators, input, &tests)
            }
            None if self.problem.validates_every_test() => self.on_their_own(validators, &tests),
            _ => Ok(Section::new(Subject::Validators, "", Vec::new())),
        };
        match section.and_then(|section| self.with_groups(section, validators, &tests)) {
            Err(error @ Error::Helper { .. }) => {
                let finding =
                    Finding::error(Flaw::ValidatorFails, format!("on a spoiled input, {error}"));
                Ok(Section::new(Subject::Validators, "one of them failed", vec![finding]))
            }
            section => section,
        }
    }

    /// Adds the validators of each group to `section`. They need reject only what is outside their
    /// group, so they also get the largest such tests.
    fn with_groups(
        &self,
        mut section: Section,
        validators: &Validators,
        tests: &[&Test],
    ) -> Result<Section> {
        let groups = self.problem.groups.iter().enumerate();
        for (position, group) in groups.filter(|(_, group)| !group.validators.is_empty()) {
            let mut outside = Vec::from_iter(&self.suite.tests);
            outside.retain(|test| !test.groups.contains(&position));
            outside.sort_by_key(|test| Reverse(test.input_bytes));
            let outside = outside.into_iter().filter_map(bytes_of).take(TRIED_TESTS);
            let inputs: Vec<_> = outside.chain(spoiled(&tests[..tests.len().min(1)])).collect();
            let rejections = self.executor.in_parallel(&inputs, |worker, bytes| {
                on_file(worker, bytes, |worker, path| validators.ask_group(worker, path, position))
            })?;
            let (name, rejected) = (&group.name, rejections.iter().flatten().count());
            let all = format!("{} spoiled or outside inputs", inputs.len());
            if rejected == 0 {
                let message = format!("the validators of the group `{name}` accept all of {all}");
                let remedy = "`validate` an input from outside the group, to see that it stays out";
                let finding = Finding::warning(Flaw::ValidatorAcceptsSpoiled, message);
                section.findings.push(finding.mended_by(remedy));
            }
            section.add_to_summary(&format!("`{name}` rejects {rejected} of {all}"));
        }
        Ok(section)
    }

    /// With no format, the programs together must reject every kind of spoiled input.
    fn on_their_own(&self, validators: &Validators, tests: &[&Test]) -> Result<Section> {
        // Where only the groups have validators, an input is rejected by being in no group.
        let is_accepted = |validity: &Validity| match self.problem.validators.is_empty() {
            true => !validity.groups().is_empty(),
            false => validity.rejection().is_none(),
        };
        // Leave out tests that are invalid already, which would be rejected however they are
        // spoiled.
        let validity =
            self.executor.in_parallel(tests, |worker, it| validators.check(worker, &it.input))?;
        let tests = tests.iter().zip(validity).filter(|(_, validity)| is_accepted(validity));
        let tests: Vec<&Test> = tests.map(|(test, _)| *test).collect();
        let outcomes = self.executor.in_parallel(&OF_INPUTS, |worker, spoiling| {
            let (mut passed, mut tried) = (Vec::new(), 0);
            for test in &tests {
                let Some(spoiled) = bytes_of(test).as_deref().and_then(spoiling.apply) else {
                    continue;
                };
                tried += 1;
                if is_accepted(&on_file(worker, &spoiled, |worker, path| {
                    validators.check(worker, path)
                })?) {
                    passed.push(&test.name);
                }
            }
            Ok((passed, tried))
        })?;
        let (mut findings, mut rejected, mut total) = (Vec::new(), 0, 0);
        for (spoiling, (passed, tried)) in OF_INPUTS.iter().zip(outcomes) {
            (rejected, total) = (rejected + tried - passed.len(), total + tried);
            // Only a spoiling that passes on every test counts, since free text may accept even
            // junk.
            if let Some(level) =
                spoiling.wrong.level(passed.len(), tried).filter(|_| passed.len() == tried)
            {
                let (what, names) = (spoiling.what, some_of(&passed, 2));
                let message = format!("no validator rejects an input {what}, made from {names}");
                let finding = Finding::new(Flaw::ValidatorAcceptsSpoiled, level, message);
                findings.push(
                    match self.problem.all_validators().all(|it| it.protocol == Protocol::Icpc) {
                        true => finding,
                        false => finding.mended_by(
                            "make it read the whole input strictly, and exit with 1 on a fault",
                        ),
                    },
                );
            }
        }
        let summary = format!("reject {rejected} of {}", counted(total, "spoiled input"));
        Ok(Section::new(Subject::Validators, summary, findings))
    }

    /// Audits validator programs that run beside a format. The format stops malformed input, so
    /// each need check only its own promise; but one that rejects no spoiled or random input checks
    /// nothing.
    fn beside_format(
        &self,
        validators: &Validators,
        input: &InputFormat,
        tests: &[&Test],
    ) -> Result<Section> {
        let drawer = Drawer::new(&input.format);
        let draw = |number| drawer.draw(&mut Rng::new("audit", "validators", number), number).ok();
        let mut inputs: Vec<_> = (1..=DRAWS).map_while(draw).map(String::into_bytes).collect();
        let drawn = inputs.len();
        inputs.extend(spoiled(tests));
        let (mut findings, mut tallies) = (Vec::new(), Vec::new());
        for (position, helper) in self.problem.validators.iter().enumerate() {
            let rejections = self.executor.in_parallel(&inputs, |worker, bytes| {
                on_file(worker, bytes, |worker, path| {
                    validators.ask_program(position, worker, path)
                })
            })?;
            let (name, rejected) = (file_name(&helper.path), rejections.iter().flatten().count());
            let all = format!("{} spoiled or random inputs", inputs.len());
            if rejected == 0 {
                let message = format!("{name} accepts all of {all}, even junk");
                let remedy =
                    "see that it checks its promise, and make it reject what it cannot read";
                findings
                    .push(Finding::error(Flaw::ValidatorAcceptsSpoiled, message).mended_by(remedy));
            } else if !assumptions(&input.format).is_empty()
                && drawn > 0
                && rejections[..drawn].iter().all(Option::is_none)
            {
                let message =
                    format!("{name} rejects only malformed input, and none of {drawn} random ones");
                let remedy =
                    "`validate` an input that breaks the `assume`, to see that it is rejected";
                findings.push(
                    Finding::warning(Flaw::ValidatorAcceptsSpoiled, message).mended_by(remedy),
                );
            }
            tallies.push(format!("{name} rejects {rejected} of {all}"));
        }
        tallies.push("the rest are valid, or left to the format".to_owned());
        Ok(Section::new(Subject::Validators, tallies.join("; "), findings))
    }
}

/// The input of each of `tests`, spoiled in every way.
fn spoiled(tests: &[&Test]) -> Vec<Vec<u8>> {
    let inputs = tests.iter().filter_map(|test| bytes_of(test));
    inputs.flat_map(|bytes| OF_INPUTS.iter().filter_map(move |it| (it.apply)(&bytes))).collect()
}

fn bytes_of(test: &Test) -> Option<Vec<u8>> {
    read_bytes(&test.input, MAX_INPUT_MIB).ok()
}

fn on_file<T>(
    worker: &mut Worker<'_>,
    bytes: &[u8],
    ask: impl FnOnce(&mut Worker<'_>, &Path) -> Result<T>,
) -> Result<T> {
    let path = worker.scratch_file("input", bytes)?;
    ask(worker, &path)
}
