//! Making room, once earlier runs have filled it. Only then does a hardened test ever go.

use std::sync::Arc;

use super::baseline::{Baseline, EarlierTest};
use super::naming::Reason;
use super::selection::{Choice, Selection};
use crate::guide::Aim;

/// A new test must be worth this much, and this many times what is lost with the old one.
const LEAST_WORTH: f32 = 1.5;
const LEAST_RATIO: f32 = 3.0;

/// Adds to `choices` the inputs that are worth far more than an earlier hardened test, and returns
/// the names of the tests that they replace.
pub fn replace(
    baseline: &Baseline,
    selection: &mut Selection<'_>,
    choices: &mut Vec<Choice>,
) -> Vec<String> {
    let (mut earlier, mut replaced) = (Vec::from_iter(&baseline.earlier), Vec::new());
    while earlier.iter().any(|it| it.may_go)
        && let Some((input, worth, reason)) =
            selection.best(|_| true).filter(|it| it.1 >= LEAST_WORTH)
    {
        // The steps that earlier tests lie at are not known, so any new one would seem to be better.
        if matches!(reason, Reason::Goal(gain) if gain.goal.aim == Aim::Step) {
            continue;
        }
        let coverage_without = |gone: &EarlierTest| {
            let others = earlier.iter().filter(|it| it.name != gone.name).flat_map(|it| &it.parts);
            let new = choices.iter().flat_map(|choice| &choice.parts);
            baseline.without_hardened.with(others.chain(new))
        };
        let loss = |gone: &EarlierTest| {
            let coverage = coverage_without(gone).with([&input]);
            gone.parts.iter().map(|part| coverage.worth_of(part).value).sum::<f32>()
        };
        let makes_room = |it: &&&EarlierTest| {
            it.may_go && it.bytes + selection.room.suite.bytes >= input.text.len()
        };
        let losses = earlier.iter().filter(makes_room).map(|it| (loss(it), *it));
        let Some((loss, gone)) = losses.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        if worth < LEAST_RATIO * loss {
            break;
        }
        let (room, coverage) = (selection.room, coverage_without(gone));
        selection.room = room.without(gone.bytes, &gone.recipe);
        let Some(choice) = selection.take(Arc::clone(&input), reason) else {
            selection.room = room;
            continue;
        };
        selection.coverage = coverage.with([&input]);
        replaced.push(gone.name.clone());
        earlier.retain(|it| it.name != gone.name);
        choices.push(choice);
    }
    replaced
}
