//! After the search: choosing tests, storing them, and comparing the suite with what it was.

use hardcase_base::Result;
use hardcase_exec::Event;
use hardcase_judge::{Validity, keep_input};
use hardcase_model::Suite;
use hardcase_suite::{
    GenerateOptions, HardenedTest, can_be_hardened_test, generate, write_hardened,
};

use super::baseline::Baseline;
use super::classes;
use super::confirmation::{Confirmed, Confirmer};
use super::coverage::Coverage;
use super::replacement::replace;
use super::report::{AddedTest, Hardening, Strength};
use super::selection::{Choice, Room, Selection};
use super::suspects::Suspect;
use crate::guide::{Guide, SizeScale};
use crate::oracle::Oracle;
use crate::search::Tally;

/// What a search leaves.
pub struct Searched<'a> {
    pub guide: &'a Guide<'a>,
    pub baseline: &'a Baseline,
    pub suspects: &'a [Suspect],
    pub scale: SizeScale,
}

pub struct Keeper<'a> {
    pub confirmer: Confirmer<'a>,
    pub searched: Searched<'a>,
    /// As it was before.
    pub suite: &'a Suite,
    /// Those of the earlier hardened tests that are still valid.
    pub hardened: Vec<HardenedTest>,
    pub report: Hardening,
}

impl Keeper<'_> {
    /// Adds the best inputs that fit `room` to the problem, unless its solutions disagree.
    pub fn keep(mut self, room: Room) -> Result<Hardening> {
        let (judge, Searched { baseline, suspects, .. }) =
            (self.confirmer.oracle.judge, &self.searched);
        let (baseline, suspects) = (*baseline, *suspects);
        let mut coverage = self.coverage_of_earlier_tests();
        let mut caught = Vec::from_iter(suspects.iter().map(|it| !it.caught_by.is_empty()));
        self.report.mutants = suspects.iter().filter(|it| it.is_mutant).count();
        self.report.wrong_solutions = suspects.len() - self.report.mutants;
        let mut slowest = self.confirmer.slowest(self.suite, &baseline.times)?;
        self.report.before =
            Strength { slowest: slowest.clone(), ..self.strength(self.suite, &coverage, &caught)? };
        self.report.after = self.report.before.clone();
        if self.report.disagreement.is_some() {
            return Ok(self.report.without_changes());
        }

        let choices = self.choose(coverage, room);
        let mut confirmed = self.confirmer.confirm(&choices, suspects)?;
        let mut errors =
            confirmed.iter_mut().flat_map(|it| it.disputes.extract_if(.., |it| it.is_error()));
        if let Some(dispute) = errors.next() {
            self.report.disagreement = Some(self.confirmer.opinions.shrink(dispute, "a new test")?);
            return Ok(self.report.without_changes());
        }
        drop(errors);
        coverage = self.coverage_of_earlier_tests();
        for (choice, confirmed) in choices.into_iter().zip(confirmed) {
            let Some(name) = self.add(&choice, &confirmed) else { continue };
            coverage = coverage.with(&choice.parts);
            confirmed.caught.into_iter().for_each(|position| caught[position] = true);
            slowest = slowest
                .into_iter()
                .chain(confirmed.time.map(|time| (name, time)))
                .max_by_key(|it| it.1);
        }

        self.hardened.retain(|test| !self.report.replaced.contains(&test.test_name()));
        if !self.report.added.is_empty()
            || !self.report.dropped.is_empty()
            || !self.report.replaced.is_empty()
        {
            write_hardened(judge.problem(), &self.hardened)?;
        }
        let suite = generate(judge, &GenerateOptions::default())?.suite;
        self.report.after = Strength { slowest, ..self.strength(&suite, &coverage, &caught)? };
        let uncaught =
            suspects.iter().zip(caught).filter(|(it, is_caught)| !it.is_mutant && !is_caught);
        self.report.uncaught = uncaught.map(|(suspect, _)| suspect.name.clone()).collect();
        Ok(self.report)
    }

    fn coverage_of_earlier_tests(&self) -> Coverage {
        let baseline = self.searched.baseline;
        let staying = baseline.earlier.iter().filter(|it| !self.report.replaced.contains(&it.name));
        baseline.without_hardened.with(staying.flat_map(|test| &test.parts))
    }

    fn choose(&mut self, coverage: Coverage, room: Room) -> Vec<Choice> {
        let (judge, Searched { guide, baseline, suspects, .. }) =
            (self.confirmer.oracle.judge, &self.searched);
        judge.executor().tell(Event::Began("choosing tests", None));
        let mut selection = Selection::new(coverage, room, suspects, baseline.new_inputs(guide));
        let mut conditions =
            Vec::from_iter(judge.problem().groups.iter().map(|group| group.condition));
        conditions.resize(conditions.len().max(1), None);
        let is_valid = |text: &str| {
            let validity = judge
                .validators()
                .and_then(|it| it.check_text(&mut judge.executor().worker(), text));
            matches!(validity, Ok(Validity::Valid(groups)) if can_be_hardened_test(judge.problem(), &groups))
        };
        let packed =
            guide.editor.as_ref().map(|editor| selection.pack(editor, &conditions, is_valid));
        let mut choices = packed.unwrap_or_default();
        choices.extend(selection.fill());
        self.report.replaced = replace(baseline, &mut selection, &mut choices);
        if choices.is_empty() && room.suite.tests == 0 && selection.best(|_| true).is_some() {
            self.report.warnings.push(
                "the suite has no room for more tests; raise `tests` under [budget] in problem.toml, \
                 or remove some from hardened.toml"
                    .to_owned(),
            );
        }
        choices
    }

    /// Makes `choice` a test, unless it was refused. Returns its name in the suite.
    fn add(&mut self, choice: &Choice, confirmed: &Confirmed) -> Option<String> {
        if let Some(refusal) = &confirmed.refusal {
            self.report.warnings.push(refusal.clone());
            return None;
        }
        let (name, why) = choice.reason.describe(&self.searched.guide.classifier, &self.hardened);
        let test = HardenedTest { name, why: why.clone(), recipe: choice.recipe.clone() };
        let name = test.test_name();
        for dispute in &confirmed.disputes {
            let solution = self.confirmer.opinions.member_of(dispute).solution.name();
            let verdict = dispute.verdict();
            self.report
                .warnings
                .push(format!("{solution} gets {verdict} on {name}; mend it, or raise the limit"));
        }
        self.report.added.push(AddedTest {
            name: name.clone(),
            why,
            input_bytes: choice.text.len(),
        });
        self.hardened.push(test);
        Some(name)
    }

    /// `caught` says for each suspect whether `suite` catches it.
    fn strength(&self, suite: &Suite, coverage: &Coverage, caught: &[bool]) -> Result<Strength> {
        let Searched { guide, suspects, scale, .. } = self.searched;
        let count = |is_mutant| {
            suspects
                .iter()
                .zip(caught)
                .filter(|(it, caught)| it.is_mutant == is_mutant && **caught)
                .count()
        };
        Ok(Strength {
            tests: suite.tests.len(),
            input_bytes: suite.tests.iter().map(|test| test.input_bytes).sum(),
            classes: classes::count(guide, scale, suite)?,
            branches: coverage.branches(),
            mutants_caught: count(true),
            wrong_caught: count(false),
            slowest: None,
        })
    }
}

impl Hardening {
    fn without_changes(self) -> Self {
        Self { dropped: Vec::new(), replaced: Vec::new(), ..self }
    }
}

/// That the reference passed even its generous limits on some input.
pub fn unanswered_warning(oracle: &Oracle<'_>, tally: &Tally) -> Result<Option<String>> {
    let why = tally.reach.first_failure.as_ref().filter(|it| it.was_stopped);
    let Some((why, input)) = why.zip(tally.first_unanswered.as_ref()) else { return Ok(None) };
    let file = keep_input(oracle.judge.executor().cache(), input.as_bytes())?;
    Ok(Some(format!(
        "{} {} on the valid input {}; mend it, or the format",
        oracle.solver.who,
        why.what,
        file.display()
    )))
}
