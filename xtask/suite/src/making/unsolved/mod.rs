//! The tests of a problem that has no reference solution, as a contestant's has none.
//!
//! An answer is the one beside its input, or else the brute force's if that is quick, or else there
//! is none. Whatever is made lies in the cache, so nothing is added to the problem's folder.

mod brute_force;

use std::path::{Path, PathBuf};

use hardcase_base::files::{file_name, relative};
use hardcase_base::text::is_tidy;
use hardcase_base::{Error, Result, digest};
use hardcase_exec::{CacheArea, Source};
use hardcase_judge::{CheckOptions, Judge, check};
use hardcase_model::{Omission, Recipe, Suite, Test, Verdict};

pub use self::brute_force::brute_force_fault;
use super::build::draft_inputs;
use super::by_hand::{self, copy_input, is_sample, read_input};
use super::planned::Origin;
use super::{lock, make_suite};

/// The tests that `check` runs. Unlike [`make_suite`], it needs no reference solution.
pub fn suite_to_check(judge: &Judge) -> Result<Suite> {
    let problem = judge.problem();
    // Only `gen` writes a lock, so a folder with one is a setter's that has lost its reference.
    let is_contestants = problem.is_unsolved() && !lock::path(problem).exists();
    let Some(recipe) = problem.recipe().filter(|_| is_contestants) else {
        return make_suite(judge);
    };
    let mut suite = hand_made_suite(judge)?;
    if recipe.automatic || !recipe.generators.is_empty() {
        add_made_inputs(judge, recipe, &mut suite)?;
    }
    if suite.tests.is_empty() {
        let causes: String = suite.warnings.iter().map(|warning| format!("\n{warning}")).collect();
        let remedy = "add inputs to samples/ or cases/, or describe them in input.format";
        let reason = format!("there are no tests; {remedy}{causes}");
        return Err(Error::unusable(&problem.folder, reason));
    }
    suite.warnings.extend(misplaced_reference_warning(&problem.folder));
    brute_force::add_answers(judge, &mut suite)?;
    Ok(suite)
}

/// A warning if `folder` seems to be a setter's, whose accepted solution is not where it belongs.
fn misplaced_reference_warning(folder: &Path) -> Option<String> {
    let names = ["solutions", "solution", "submissions", "accepted"];
    let name = names.into_iter().find(|name| folder.join(name).is_dir())?;
    Some(format!(
        "nothing in {name}/ makes the answers; if a solution there is right, move it to \
         solutions/accepted/"
    ))
}

/// The inputs in `samples` and `cases`, with the answers that lie beside them.
fn hand_made_suite(judge: &Judge) -> Result<Suite> {
    let (problem, mut suite) = (judge.problem(), Suite::default());
    let mut planned = by_hand::plan(problem, "samples", "sample", &mut suite.omissions)?;
    planned.extend(by_hand::plan(problem, "cases", "secret", &mut suite.omissions)?);
    suite.warnings.extend(suite.omissions.iter().filter_map(Omission::warning));
    let blank = judge.executor().cache().unpacked(&[("empty.ans", b"")])?.join("empty.ans");
    for planned in planned {
        let Origin::ByHand { path, answer } = &planned.origin else { continue };
        let input = mended(judge, path, &planned.key, |to| copy_input(problem, path, to))?;
        let answer =
            answer.as_ref().map(|it| mended(judge, &it.path, &it.hash, |to| it.copy_as_utf8(to)));
        let lacks_answer = answer.is_none() && problem.has_answers();
        suite.tests.push(Test {
            is_sample: is_sample(&planned.name),
            name: planned.name.clone(),
            input_bytes: input.metadata().map_or(0, |file| file.len()),
            input,
            answer: answer.transpose()?.unwrap_or_else(|| blank.clone()),
            lacks_answer,
            shows_output: lacks_answer,
            ..Test::default()
        });
    }
    Ok(suite)
}

/// The file at `path`, or if an editor has left its marks there, the copy that `write` makes.
fn mended(
    judge: &Judge,
    path: &Path,
    key: &str,
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    if is_tidy(path) {
        return Ok(path.to_owned());
    }
    let name = file_name(path);
    let key = digest::of_parts(["mended", &name, key]);
    let fill = |draft: &Path| write(&draft.join(&name));
    Ok(judge.executor().cache().entry(CacheArea::Problems, &key, fill)?.join(name))
}

/// Adds the inputs that `gen` would draw and generate. The samples can be judged without them, so a
/// failure here is only an omission.
fn add_made_inputs(judge: &Judge, recipe: &Recipe, suite: &mut Suite) -> Result<()> {
    let problem = judge.problem();
    let key = digest::of_parts([b"inputs", problem.folder.as_os_str().as_encoded_bytes()]);
    let folder = judge.executor().cache().folder(CacheArea::Suites, &key[..32])?;
    let made = draft_inputs(judge, recipe, &folder).and_then(|draft| {
        let made = draft.suite();
        draft.commit().map(|_| made)
    });
    match made {
        Ok(Suite { mut tests, warnings, omissions, .. }) => {
            tests.retain(|made| suite.tests.iter().all(|own| own.name != made.name));
            tests.iter_mut().for_each(|test| test.lacks_answer = problem.has_answers());
            suite.tests.extend(tests);
            // Those of the hand-made tests are among them.
            (suite.warnings, suite.omissions) = (warnings, omissions);
        }
        Err(error) => {
            let trouble = "of tests that could not be drawn";
            suite.omissions.extend(Omission::unnamed("not-drawn", "set", trouble, 1));
            suite.warnings.push(format!("only samples/ and cases/ are run, since {error}"));
        }
    }
    Ok(())
}

/// The samples of a problem that has no reference solution. Those of any other need no second look.
fn samples(judge: &Judge) -> Result<Vec<Test>> {
    let mut tests = match judge.problem() {
        problem if problem.reference.is_some() => Vec::new(),
        problem if problem.recipe().is_some() => hand_made_suite(judge)?.tests,
        _ => make_suite(judge)?.tests,
    };
    tests.retain(|test| test.is_sample);
    Ok(tests)
}

/// Which sample the format refuses, and why. It may then describe another problem's input.
pub fn refused_sample(judge: &Judge) -> Result<Option<String>> {
    let Some(input) = &judge.problem().format else { return Ok(None) };
    for Test { name, input: path, .. } in samples(judge)? {
        if let Err(why) = input.format.validate(read_input(judge.problem(), &path)?.as_bytes()) {
            let place = match path.starts_with(&judge.problem().folder) {
                true => relative(&judge.problem().folder, &path),
                false => name,
            };
            return Ok(Some(format!("the format refuses {place} ({why})")));
        }
    }
    Ok(None)
}

/// A warning if `source` is wrong on a sample, which a search without answers does not notice. It is
/// no failure of that search, since a problem with several right outputs may just lack its checker.
pub fn sample_warning(
    judge: &Judge,
    source: &Source,
    options: &CheckOptions,
) -> Result<Option<String>> {
    // Groups cannot be scored on the samples alone.
    let tests = if judge.problem().groups.is_empty() { samples(judge)? } else { Vec::new() };
    if tests.is_empty() {
        return Ok(None);
    }
    let report = check(judge, &Suite { tests, ..Suite::default() }, source, options)?;
    Ok((report.verdict == Verdict::WrongAnswer)
        .then(|| format!("it is wrong on {}; `check` shows more", report.message)))
}
