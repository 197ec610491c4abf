//! From a recipe to a whole suite. New files wait in a staging folder until all of it is good.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::Instant;

use hardcase_base::files::natural_order;
use hardcase_base::wording::some_of;
use hardcase_base::{Error, Result};
use hardcase_exec::Event;
use hardcase_judge::Judge;
use hardcase_model::{Omission, Problem, Recipe, Suite, Test, TestSettings};

use super::answers::AnswerMaker;
use super::by_hand::is_sample;
use super::groups::{self, Placed};
use super::hashed::HashedInput;
use super::inputs::plan_inputs;
use super::lock::{self, Hashes};
use super::named_tests::{self, Members};
use super::planned::{Origin, PlannedInput, skip_warnings};
use super::steps::Builder;
use super::store::{self, Record, Store};
use super::{automatic, budgeted, hardened, unused_files};

/// A whole suite, whose new files are not in place yet.
pub(super) struct SuiteDraft {
    store: Store,
    record: Record,
    members: Members,
    /// Where each file lies now.
    places: BTreeMap<String, PathBuf>,
    warnings: Vec<String>,
    omissions: Vec<Omission>,
    /// Each of the setter's own inputs that repeats an earlier test, and that test. Such a copy is
    /// probably a slip; copies among drawn tests are expected, and not listed.
    pub copies: Vec<(String, String)>,
    /// Whether drawn tests are missing or small, because their conditions were hard to meet.
    pub is_hindered: bool,
    /// Whether a sample counts in its groups. It does not where its public answer could be handed in.
    groups_samples: bool,
    /// What all its tests are judged with.
    settings: TestSettings,
}

pub(super) fn draft_suite(
    judge: &Judge,
    recipe: &Recipe,
    folder: &Path,
    seed: u64,
) -> Result<SuiteDraft> {
    draft(judge, recipe, folder, seed, AnswerMaker::new)
}

/// The same suite, with every answer empty. Its `folder` must be used for nothing else.
pub(super) fn draft_inputs(judge: &Judge, recipe: &Recipe, folder: &Path) -> Result<SuiteDraft> {
    draft(judge, recipe, folder, 0, AnswerMaker::blank)
}

fn draft<'a>(
    judge: &'a Judge,
    recipe: &Recipe,
    folder: &Path,
    seed: u64,
    answer_maker: fn(&'a Judge) -> Result<AnswerMaker<'a>>,
) -> Result<SuiteDraft> {
    let (mut omissions, mut skipped) = (Vec::new(), Vec::new());
    let (executor, problem) = (judge.executor(), judge.problem());
    judge.validators()?;
    // A solution that was written for a grader does not build without it.
    let unused = unused_files::warnings(problem);
    let answer_maker = answer_maker(judge).map_err(|error| match &unused[..] {
        [] => error,
        notes => Error::Request(format!("{}\n{error}", notes.join("\n"))),
    })?;
    let mut planned = plan_inputs(judge, recipe, seed, &mut omissions, &mut skipped)?;
    // The lock proves that a file is ours only in the problem's own `tests` folder.
    let locked =
        lock::read(problem).ok().flatten().filter(|_| folder == problem.folder.join("tests"));
    let store = Store::open(folder, locked.unwrap_or_default(), executor.cache())?;
    let builder = Builder::new(judge, seed, &store, answer_maker)?;
    let make_inputs = |planned: Vec<PlannedInput>| {
        executor.tell(Event::Began(&format!("inputs of {}", problem.id), Some(planned.len())));
        builder.inputs(planned)
    };

    // Hand-made tests come first in the plan. They go all the way first, so that a mistake in one
    // shows before anything is drawn.
    let by_hand =
        planned.iter().take_while(|it| matches!(it.origin, Origin::ByHand { .. })).count();
    let others = planned.split_off(by_hand);
    let mut made = make_inputs(planned)?;
    let mut finished = builder.answers(&Selection::of(problem, &made).kept)?;
    made.extend(make_inputs(others)?);
    let shortfalls = match recipe.budget {
        None => automatic::shortfalls(&made),
        Some(budget) => {
            let by_hand = Vec::from_iter(finished.iter().map(|(_, input, _)| input.as_path()));
            let own = budgeted::OwnTests { kept: Selection::of(problem, &made).kept, by_hand };
            let (drawn, shortfalls) = budgeted::draw(&builder, recipe, budget, &own, &mut skipped)?;
            made.extend(drawn);
            shortfalls
        }
    };
    let hardened = make_inputs(hardened::plan(judge, recipe, &made, &mut skipped)?)?;
    omissions.extend(hardened::no_longer_valid(&hardened));
    made.extend(hardened);
    let inputs_done = Instant::now();
    let Selection { kept, left_out, copies } = Selection::of(problem, &made);
    finished.extend(builder.answers(&kept[finished.len()..])?);
    executor.in_parallel(&made, |worker, made| builder.confirm(worker, made, inputs_done))?;

    let (mut record, mut places) = (Record::new(), BTreeMap::new());
    for (made, (entry, input, answer)) in kept.iter().zip(finished) {
        let name = &made.planned.name;
        places.extend([(format!("{name}.in"), input), (format!("{name}.ans"), answer)]);
        record.insert(name.clone(), entry);
    }
    let placed = || made.iter().map(|made| Placed { planned: &made.planned, hash: &made.hash });
    groups::settle(judge, placed(), &mut record, &places)?;
    let members = named_tests::members(judge, placed(), &record, &places)?;
    record.extend(left_out.iter().map(|made| (made.planned.name.clone(), made.entry())));
    require_tests(problem, &members, &skipped)?;
    let automatic::Shortfalls { mut warnings, undrawn, is_hindered } = shortfalls;
    warnings.extend(skip_warnings(recipe, &skipped));
    warnings.extend(named_tests::unknown_names(problem, placed(), &skipped));
    let strays = store.strays(&record)?;
    omissions.extend(Omission::new("stray", "input", "in tests/ that `gen` did not write", strays));
    warnings.extend(omissions.iter().filter_map(Omission::warning));
    omissions.extend(Omission::unnamed("not-drawn", "test", "that could not be drawn", undrawn));
    warnings.extend(unused);
    let groups_samples = !problem.task.is_output_only();
    Ok(SuiteDraft {
        store,
        record,
        members,
        places,
        warnings,
        omissions,
        copies,
        is_hindered,
        groups_samples,
        settings: TestSettings { full_points: problem.full_points, ..TestSettings::default() },
    })
}

/// Which inputs become tests. Of two with the same bytes the first is kept, and every sample is.
/// A verbatim problem keeps all of its own.
#[derive(Default)]
struct Selection<'a> {
    kept: Vec<&'a HashedInput>,
    left_out: Vec<&'a HashedInput>,
    /// Each of the setter's own inputs that is a copy, and the test that it copies.
    copies: Vec<(String, String)>,
}

impl<'a> Selection<'a> {
    fn of(problem: &Problem, inputs: &'a [HashedInput]) -> Self {
        let (mut selection, mut firsts) = (Self::default(), HashMap::new());
        for input in inputs {
            let (name, is_own) = (&input.planned.name, input.planned.is_own());
            if !input.is_wanted {
                selection.left_out.push(input);
                continue;
            }
            let first = *firsts.entry(&input.hash).or_insert(name);
            if first != name && is_own {
                selection.copies.push((name.clone(), first.clone()));
            }
            let may_repeat = is_sample(name) || is_own && problem.is_verbatim();
            match input.outcome.has_input() && first == name || may_repeat {
                true => selection.kept.push(input),
                false => selection.left_out.push(input),
            }
        }
        selection
    }
}

/// Fails if the suite or one of its groups has no tests, since it would accept anything.
fn require_tests(problem: &Problem, members: &Members, skipped: &[String]) -> Result<()> {
    let is_empty = |index: &usize| members.values().all(|groups| !groups.contains(index));
    let has_only_samples = |index: &usize| {
        members.iter().all(|(name, groups)| is_sample(name) || !groups.contains(index))
    };
    let mut reason = match (0..problem.groups.len()).find(is_empty) {
        _ if members.is_empty() => {
            "there are no tests; add inputs to cases/, or a generator".to_owned()
        }
        Some(index) => groups::why_empty(&problem.groups[index]),
        None => match (0..problem.groups.len()).find(has_only_samples) {
            Some(index) if problem.task.is_output_only() => format!(
                "the group `{}` has only samples, which give no points with `output_only`; add a test for it to cases/",
                problem.groups[index].name
            ),
            _ => return Ok(()),
        },
    };
    if !skipped.is_empty() {
        reason += &format!(" (`skip` leaves out {})", some_of(skipped, 3));
    }
    Err(Error::unusable(&problem.folder, reason))
}

impl SuiteDraft {
    pub fn hashes(&self) -> Hashes {
        store::hashes(&self.record)
    }

    /// The files in its folder that somebody wrote or edited by hand, and that it would replace.
    pub fn in_the_way(&self) -> Vec<String> {
        self.store.in_the_way(&self.record, &self.places)
    }

    /// Whether it has only samples, though the format allows other inputs for all that is known.
    pub fn lacks_secret_tests(&self) -> bool {
        let secret = || self.record.iter().filter(|(name, _)| !is_sample(name)).map(|(_, it)| it);
        secret().all(|entry| entry.answer_hash.is_empty())
            && (secret().count() == 0 || self.is_hindered)
    }

    /// The suite as it will be once committed.
    pub fn suite(&self) -> Suite {
        let mut tests: Vec<Test> =
            self.members.iter().filter_map(|(name, groups)| self.test(name, groups)).collect();
        tests.sort_by(|a, b| {
            b.is_sample.cmp(&a.is_sample).then_with(|| natural_order(&a.name, &b.name))
        });
        Suite {
            tests,
            warnings: self.warnings.clone(),
            omissions: self.omissions.clone(),
            ..Suite::default()
        }
    }

    /// The test `name` as it will be once committed. `None` if it was left out.
    fn test(&self, name: &str, groups: &[usize]) -> Option<Test> {
        let (input, answer) = (format!("{name}.in"), format!("{name}.ans"));
        let input_bytes = self.places.get(&input)?.metadata().map_or(0, |file| file.len());
        let (input, answer) = (self.store.folder.join(input), self.store.folder.join(answer));
        Some(Test {
            name: name.to_owned(),
            is_sample: is_sample(name),
            input,
            answer,
            input_bytes,
            groups: if self.groups_samples || !is_sample(name) {
                groups.to_vec()
            } else {
                Vec::new()
            },
            settings: self.settings.clone(),
            ..Test::default()
        })
    }

    /// Puts the files in place. Returns how many were written, and how many removed.
    pub fn commit(self) -> Result<(usize, usize)> {
        self.store.commit(&self.record, &self.places)
    }
}
