//! Sizes that stay tiny, not since the format rules large ones out, but since they are hard to draw.

use std::convert::Infallible;

use hardcase_base::Result;
use hardcase_exec::Event;
use hardcase_generators::internal::{Coverage, DrawOutcome, Nearness, TestGroup};
use hardcase_model::Group;

use crate::Auditor;
use crate::bounds::nearest_of;

/// A size is tiny if the format allows this many times as much.
const TINY: i128 = 10;

impl Auditor<'_> {
    /// The positions of the bounds on sizes that the group's tests, whose `nearest` values are given,
    /// stay far below. `is_hindered` says that drawing found its conditions hard to meet.
    pub(super) fn starved_sizes(
        &self,
        coverage: &Coverage<'_>,
        group: Option<&Group>,
        nearest: &[Nearness],
        is_hindered: bool,
    ) -> Result<Vec<usize>> {
        // A group's validator is often there to keep its tests small.
        if group.is_some_and(|group| !group.validators.is_empty()) {
            return Ok(Vec::new());
        }
        let is_tiny_beside = |position: usize, most: Option<i128>| match nearest[position] {
            Nearness::Within { gap, value } => {
                most.unwrap_or(value.saturating_add_unsigned(gap)) / TINY > value
            }
            Nearness::Forced | Nearness::Never => false,
        };
        let mut tiny = Vec::from_iter(0..nearest.len());
        tiny.retain(|&it| coverage.is_greatest_size(it) && is_tiny_beside(it, None));
        let has_condition = group.is_some_and(|group| group.condition.is_some());
        if tiny.is_empty() || is_hindered && !has_condition && self.problem.validators.is_empty() {
            return Ok(tiny);
        }
        if self.problem.validators.is_empty() {
            return Ok(Vec::new());
        }
        let allowed = self.nearest_without_validators(coverage, group)?;
        tiny.retain(|&position| {
            matches!(allowed[position], Nearness::Within { value, .. } if is_tiny_beside(position, Some(value)))
        });
        Ok(tiny)
    }

    /// How near to each bound drawing comes, when no validator program is asked.
    fn nearest_without_validators(
        &self,
        coverage: &Coverage<'_>,
        group: Option<&Group>,
    ) -> Result<Vec<Nearness>> {
        let (problem, mut measured) = (self.problem, Vec::new());
        if let Some(input) = &problem.format {
            let group = group.map(|it| TestGroup { name: &it.name, condition: it.condition });
            let tests = problem.drawing.automatic_tests(&input.format, group).unwrap_or_default();
            self.executor.tell(Event::Began("drawing extreme inputs", None));
            measured = self.executor.in_parallel(&tests, |_, test| {
                let Ok((drawn, _)) =
                    test.draw(&input.format, &problem.about.uuid, 0, |_| Ok::<_, Infallible>(None));
                Ok(match drawn {
                    DrawOutcome::Complete(text)
                    | DrawOutcome::Capped(text)
                    | DrawOutcome::Hindered { text, .. } => coverage.measure(text.as_bytes()),
                    DrawOutcome::RuledOut | DrawOutcome::GaveUp(_) => None,
                })
            })?;
        }
        Ok(nearest_of(coverage, measured.iter().flatten()))
    }
}
