//! Drawing tests until the suite's budget is spent.

use std::collections::HashSet;
use std::path::Path;

use hardcase_base::text::read_text;
use hardcase_base::wording::{counted, some_of};
use hardcase_base::{Error, Result, digest};
use hardcase_exec::Event;
use hardcase_generators::internal::{Amount, Brief, Constants, Planner, Report, TestGroup};
use hardcase_model::{Group, Problem, Recipe, Solver};

use super::automatic::{Shortfalls, and_more, groups_of, require_checked_promises, undrawable};
use super::hashed::HashedInput;
use super::planned::{InputOutcome, Origin, PlannedInput};
use super::steps::Builder;

/// So many hand-made inputs, of up to so many bytes, are grown into other tests.
const EXAMPLES: (usize, u64) = (12, 20_000);

/// The tests that the problem has before any is drawn.
pub(super) struct OwnTests<'a> {
    pub kept: Vec<&'a HashedInput>,
    /// The inputs of the hand-made ones, the samples first.
    pub by_hand: Vec<&'a Path>,
}

impl OwnTests<'_> {
    fn amount(&self) -> Amount {
        Amount { tests: self.kept.len(), bytes: self.kept.iter().map(|input| input.bytes).sum() }
    }

    fn examples(&self) -> Result<Vec<String>> {
        let is_short = |path: &&&Path| path.metadata().is_ok_and(|file| file.len() <= EXAMPLES.1);
        self.by_hand.iter().filter(is_short).take(EXAMPLES.0).map(|path| read_text(path)).collect()
    }
}

/// Every input that was drawn, wanted or not. The names of those that `skip` leaves out go to
/// `skipped`. They are paid for all the same, so that skipping one test changes no other.
pub(super) fn draw(
    builder: &Builder<'_>,
    recipe: &Recipe,
    budget: Amount,
    own: &OwnTests<'_>,
    skipped: &mut Vec<String>,
) -> Result<(Vec<HashedInput>, Shortfalls)> {
    let (judge, problem) = (builder.judge, builder.judge.problem());
    let Some(input) = problem.format.as_ref().filter(|_| recipe.automatic) else {
        return Ok(Default::default());
    };
    require_checked_promises(problem)?;
    let groups = groups_of(problem);
    // An imported suite often fills a budget alone, and would leave no room to strengthen it.
    let spent = if recipe.is_verbatim { Amount { tests: 0, bytes: 0 } } else { own.amount() };
    let brief = Brief {
        format: &input.format,
        groups: groups
            .iter()
            .map(|it| it.map(|it| TestGroup { name: &it.name, condition: it.condition }))
            .collect(),
        constants: reference_constants(problem)?,
        examples: own.examples()?,
        budget,
        own: spent,
        own_names: own.kept.iter().map(|input| input.planned.name.as_str()).collect(),
    };
    // The validators' fingerprint holds the format and the groups, and what they refuse is replaced.
    let drawing = format!("{} {:?} {:?}", builder.seed, problem.drawing, brief.constants);
    let key = digest::of_parts([&judge.validators()?.fingerprint(), &problem.about.uuid, &drawing]);
    let examples_key = digest::of_parts(&brief.examples);
    let mut planner =
        Planner::new(brief).map_err(|(group, error)| undrawable(problem, groups[group], &error))?;

    let mut hashes: HashSet<String> = own.kept.iter().map(|input| input.hash.clone()).collect();
    let mut drawn = Vec::new();
    let position_of = |own: &Group| problem.groups.iter().position(|it| it.name == own.name);
    judge.executor().tell(Event::Began(&format!("drawing tests of {}", problem.id), None));
    while let batch @ [_, ..] = &planner.next_batch()[..] {
        let planned = batch.iter().map(|test| PlannedInput {
            name: test.name.clone(),
            key: digest::of_parts([
                key.as_str(),
                &test.key,
                if test.uses_examples() { &examples_key } else { "" },
            ]),
            origin: Origin::Format(Box::new(test.clone().into())),
            group: groups[test.group].and_then(position_of),
        });
        for (test, mut input) in batch.iter().zip(builder.inputs(planned.collect())?) {
            let is_copy = hashes.contains(&input.hash);
            let is_paid_for = planner.report(test, report(&input, is_copy));
            let is_skipped = is_paid_for && recipe.skips(&test.name);
            hashes.extend(is_paid_for.then(|| input.hash.clone()));
            skipped.extend(is_skipped.then(|| test.name.clone()));
            input.is_wanted = is_paid_for && !is_skipped;
            drawn.push(input);
        }
    }
    let starved = Vec::from_iter(
        planner
            .starved_groups()
            .map(|(group, obstacle)| starvation_warning(groups[group], obstacle)),
    );
    let is_hindered = starved.iter().any(Option::is_some);
    let others = [
        cap_warning(&drawn, budget),
        budget_warning(spent, budget),
        closed_group_warning(problem),
        passed_over_warning(problem),
    ];
    Ok((
        drawn,
        Shortfalls {
            warnings: starved.into_iter().chain(others).flatten().collect(),
            undrawn: 0,
            is_hindered,
        },
    ))
}

fn reference_constants(problem: &Problem) -> Result<Constants> {
    match &problem.reference {
        Some(Solver::Program(path)) if path.is_file() => {
            let source = std::fs::read(path).map_err(Error::reading(path))?;
            Ok(Constants::of_program(&String::from_utf8_lossy(&source)))
        }
        _ => Ok(Constants::default()),
    }
}

fn report(input: &HashedInput, is_copy: bool) -> Report {
    match &input.outcome {
        InputOutcome::RuledOut => Report::RuledOut,
        InputOutcome::GaveUp(reason) => Report::GaveUp(reason.clone()),
        _ if is_copy => Report::Copy,
        outcome => Report::New {
            bytes: input.bytes,
            is_stunted: matches!(outcome, InputOutcome::Hindered(_)),
        },
    }
}

fn starvation_warning(group: Option<&Group>, obstacle: &str) -> Option<String> {
    // A group's validator is often there to keep its tests small.
    if group.is_some_and(|group| !group.validators.is_empty()) {
        return None;
    }
    let group = group.map(|it| format!(" for the group `{}`", it.name)).unwrap_or_default();
    Some(format!(
        "no large test could be drawn or grown{group} ({obstacle}); add a larger input to cases/ \
         for others to grow from, or list a generator"
    ))
}

fn cap_warning(drawn: &[HashedInput], budget: Amount) -> Option<String> {
    let mut capped =
        drawn.iter().filter(|input| input.is_wanted && input.outcome == InputOutcome::Capped);
    Some(format!(
        "the format's bounds are not reached in {}, to fit the budget of {} MiB; raise `size` under \
         [budget] in problem.toml, or list a generator",
        and_more(&capped.next()?.planned.name, capped.count()),
        budget.bytes >> 20
    ))
}

fn budget_warning(own: Amount, budget: Amount) -> Option<String> {
    let (spent, key) = match own {
        Amount { tests, .. } if tests >= budget.tests => (counted(budget.tests, "test"), "tests"),
        Amount { bytes, .. } if bytes >= budget.bytes => {
            (format!("{} MiB", budget.bytes >> 20), "size")
        }
        _ => return None,
    };
    Some(format!(
        "no test is drawn, since the problem's own tests fill the budget of {spent}; raise `{key}` \
         under [budget] in problem.toml, or set `automatic_tests = false`"
    ))
}

/// The last group usually has no limits of its own. An earlier one does, and drawing cannot know them.
fn closed_group_warning(problem: &Problem) -> Option<String> {
    let mut earlier = problem.groups.split_last()?.1.iter();
    let group = earlier.find(|group| group.is_closed && group.takes_new_tests())?;
    Some(format!(
        "the tests drawn for the group `{}` span the whole format; if it has limits of its own, \
         give it a `require` or a validator",
        group.name
    ))
}

fn passed_over_warning(problem: &Problem) -> Option<String> {
    let fixed = problem.groups.iter().filter(|group| !group.takes_new_tests());
    // A group of samples, or any other that gives nothing, loses nothing by it.
    let fixed = fixed.filter(|group| group.points.is_some_and(|points| points > 0.0));
    let names = Vec::from_iter(fixed.map(|group| format!("`{}`", group.name)));
    (!names.is_empty()).then(|| {
        format!(
            "no test is drawn for {}, whose limits are not known; give each such group a `require` \
             or a validator",
            some_of(&names, 10)
        )
    })
}
