//! Every bound of the format is reached, in each group as far as its condition allows.
//!
//! How far that is cannot be worked out in general. So a miss is an error only with a witness: a
//! valid input, drawn from the format, that comes nearer than any test does.

use std::fs::File;
use std::path::Path;

use hardcase_base::wording::counted;
use hardcase_base::{Error, Result};
use hardcase_exec::Event;
use hardcase_generators::internal::{Coverage, Nearness};
use hardcase_model::Group;
use hardcase_suite::{Provenance, drawn_for_group};

use crate::finding::{Finding, Flaw};
use crate::{Auditor, Section, Subject};

impl Auditor<'_> {
    pub(super) fn bounds(&self, provenance: Option<&Provenance>) -> Result<Section> {
        let Some(input) = &self.problem.format else {
            return Ok(Section::unchecked(
                Subject::Bounds,
                "there is no input.format to state them",
            ));
        };
        let (executor, tests, coverage) =
            (self.executor, &self.suite.tests, Coverage::new(&input.format));
        executor.tell(Event::Began("measuring bounds", Some(tests.len())));
        let measured = executor.in_parallel(tests, |_, test| {
            measure(&coverage, &test.input).inspect(|_| executor.tell(Event::Stepped(&test.name)))
        })?;
        // Nothing states the bounds of a closed group, so the whole suite is held to the format's.
        let all = &self.problem.groups;
        let groups = all.iter().enumerate().filter(|(_, group)| !group.is_closed).map(Some);
        let whole = (all.is_empty() || all.iter().any(|group| group.is_closed)).then_some(None);
        let (mut section, mut reached, mut total) =
            (Section::new(Subject::Bounds, "", Vec::new()), 0, 0);
        for group in groups.chain(whole) {
            let own = tests.iter().zip(&measured).filter_map(|(test, nearness)| {
                group.is_none_or(|(index, _)| test.groups.contains(&index)).then_some(nearness)
            });
            let nearest = nearest_of(&coverage, own);
            reached += nearest.iter().filter(|nearness| nearness.is_reached()).count();
            total += nearest.len();
            let group = group.map(|(_, group)| group);
            let is_hindered = provenance.is_some_and(|it| it.is_hindered);
            let starved = self.starved_sizes(&coverage, group, &nearest, is_hindered)?;
            self.note_misses(&mut section, &coverage, group, &nearest, &starved)?;
        }
        if provenance.is_some_and(|it| it.lacks_secret_tests) {
            let message = "there is no secret test, only samples".to_owned();
            let remedy = "add inputs to cases/, or list a generator";
            section.findings.push(Finding::error(Flaw::SuiteStarved, message).mended_by(remedy));
        }
        let mut summary = format!("{reached} of {} reached", counted(total, "bound"));
        if self.problem.groups.len() > 1 {
            summary += &format!(" over {} groups", self.problem.groups.len());
        }
        match section.details.len() {
            0 => {}
            rest => summary += &format!("; the conditions seem to rule out {rest}"),
        }
        Ok(Section { summary, ..section })
    }

    fn note_misses(
        &self,
        Section { findings, details, .. }: &mut Section,
        coverage: &Coverage<'_>,
        group: Option<&Group>,
        nearest: &[Nearness],
        starved: &[usize],
    ) -> Result<()> {
        if nearest.iter().all(|nearness| nearness.is_reached()) {
            return Ok(());
        }
        // An automatic suite holds the witnesses already, unless they are skipped.
        let is_drawn = self.problem.recipe().is_some_and(|it| it.automatic && it.skip.is_empty());
        let witnesses = if is_drawn { Vec::new() } else { self.witnesses(coverage, group)? };
        let possible = nearest_of(coverage, witnesses.iter());
        let condition = group.and_then(|group| group.condition);
        let may_be_unreachable = coverage.may_be_unreachable(condition);
        // What a group's validator rules out cannot be known.
        let has_validators = group.is_some_and(|group| !group.validators.is_empty());
        let place = group.map(|it| format!("in the group `{}`, ", it.name)).unwrap_or_default();

        for (position, bound) in coverage.bounds.iter().enumerate() {
            let (have, possible) = (nearest[position], possible[position]);
            let seen = match have {
                _ if have.is_reached() => continue,
                Nearness::Within { gap, .. } if bound.is_condition => {
                    format!(" (it stays {gap} away)")
                }
                Nearness::Within { value, .. } => {
                    format!(" (the nearest is {})", coverage.show(position, value))
                }
                Nearness::Forced => ", except where it has no choice".to_owned(),
                Nearness::Never => String::new(),
            };
            let miss = format!("{place}{} never reaches {}{seen}", bound.subject, bound.text);
            let is_proven = possible.beats(have) && (possible.is_reached() || !bound.is_condition);
            // A group's condition may rule out a whole branch or loop.
            let is_absent = have == Nearness::Never && condition.is_some();
            match possible {
                Nearness::Within { gap: 1.., value } if is_proven => findings.push(Finding::error(
                    Flaw::BoundNotReached,
                    format!("{miss}; {} is possible", coverage.show(position, value)),
                )),
                _ if is_proven => findings.push(
                    Finding::error(Flaw::BoundNotReached, miss).mended_by("add a test that does"),
                ),
                _ if starved.contains(&position) => findings.push(Finding::error(
                    Flaw::SuiteStarved,
                    format!("{miss}: valid inputs of that size do not come up by chance"),
                )),
                _ if have == Nearness::Forced || is_absent || has_validators => details.push(miss),
                // With no witness at all, nothing shows that the conditions are to blame.
                _ if may_be_unreachable[position]
                    && (is_drawn || condition.is_some() || !witnesses.is_empty()) =>
                {
                    details.push(miss)
                }
                _ => findings.push(Finding::warning(Flaw::BoundNotReached, miss)),
            }
        }
        Ok(())
    }

    /// How near to each bound the group's automatic tests would come, if they were drawn.
    fn witnesses(
        &self,
        coverage: &Coverage<'_>,
        group: Option<&Group>,
    ) -> Result<Vec<Vec<Nearness>>> {
        let validators = self.judge.validators()?;
        let planned = drawn_for_group(self.judge, validators, group, 0).unwrap_or_default();
        self.executor.tell(Event::Began("drawing extreme inputs", Some(planned.len())));
        let measured = self.executor.in_parallel(&planned, |worker, test| {
            let path = worker.scratch("witness")?;
            let outcome = test.make(worker, self.judge, 0, &path)?;
            self.executor.tell(Event::Stepped(&test.name));
            outcome.has_input().then(|| measure(coverage, &path)).transpose()
        })?;
        Ok(measured.into_iter().flatten().collect())
    }
}

fn measure(coverage: &Coverage<'_>, input: &Path) -> Result<Vec<Nearness>> {
    let file = File::open(input).map_err(Error::reading(input))?;
    coverage.measure(file).ok_or_else(|| Error::unusable(input, "it has just changed; try again"))
}

pub(super) fn nearest_of<'a>(
    coverage: &Coverage<'_>,
    inputs: impl Iterator<Item = &'a Vec<Nearness>>,
) -> Vec<Nearness> {
    inputs.fold(vec![Nearness::Never; coverage.bounds.len()], |nearest, input| {
        nearest.into_iter().zip(input).map(|(known, new)| known.min(*new)).collect()
    })
}
