//! The steps of an import, in order, and the proof that the tests are the same.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use hardcase_base::files::extension;
use hardcase_base::wording::some_of;
use hardcase_base::{Error, Result};
use hardcase_exec::Executor;
use hardcase_judge::Judge;
use hardcase_model::{
    About, Checker, Generator, Group, Helper, MAX_GROUPS, Problem, Suite, Task, default_reference,
    load_folder, solutions_in,
};
use hardcase_suite::{GenerateOptions, generate};
use log::info;

use crate::Imported;
use crate::folder::NewFolder;
use crate::generators::{add_generators, have_same_bytes};
use crate::groups::{Layout, NamedTest};
use crate::losses::LossKind;
use crate::refusals::{full_points, loses_scores, refusal, suite_of};
use crate::settings::{comparison_value, settings_text};
use crate::{extras, graders, outside, solutions, validators};

/// Writes `source` as a problem into the empty folder at `path`, with its tests and its lock.
pub fn convert(executor: &Executor, source: Problem, path: &Path) -> Result<Imported> {
    let suite = suite_of(&source)?.clone();
    let layout = Layout::of(&source, &suite.tests);
    if layout.groups.len() > MAX_GROUPS {
        return Err(refusal(&source, &format!("more than {MAX_GROUPS} groups")));
    }
    if let Some(Checker::Compare(comparison)) = source.checker
        && comparison_value(comparison).is_none()
    {
        return Err(refusal(&source, "a tolerance together with a rule for whitespace"));
    }
    // This derives a missing time limit, and names a broken checker by its place in the source.
    let judge = Judge::new(executor, source, None)?;
    judge.task()?;
    let source = judge.problem();

    let mut folder = NewFolder::new(judge.executor(), source, path);
    let mut problem = with_programs(&mut folder, &layout)?;
    problem.full_points = full_points(&suite).pop();
    validators::add_validators(&mut folder, &layout, &mut problem)?;
    let mut generators = add_generators(&mut folder, &layout.tests, &problem)?;
    extras::add_listed(&mut folder, &mut problem)?;
    extras::add_statements(&mut folder)?;
    extras::add_attachments(&mut folder)?;
    extras::add_dialogues(&mut folder, &layout.tests)?;
    extras::note_test_remarks(&mut folder);
    extras::note_other_programs(&mut folder);
    note_settings(&mut folder, &suite);

    let mut written = write_and_prove(&mut folder, &problem, &generators, &layout.tests);
    // A program that gave the same bytes once, by the clock or by chance, need not do so again.
    if let (Err(error), false) = (&written, generators.is_empty()) {
        info!("keeping every test as a file, since: {error}");
        folder.lose(
            LossKind::Generator,
            format!("all calls, whose tests are files in cases/: {error}"),
        );
        generators.clear();
        written = write_and_prove(&mut folder, &problem, &generators, &layout.tests);
    }
    let problem = written.map_err(|error| match error {
        Error::Write { .. } | Error::Sandbox(_) => error,
        _ => {
            let cause = folder.without_paths(&error.to_string());
            Error::Request(format!("{} cannot be imported as it is: {cause}", source.id))
        }
    })?;
    let repeats_loss =
        |it: &String| suite.omissions.iter().any(|known| known.warning().as_ref() == Some(it));
    let warnings = suite.warnings.iter().filter(|it| !repeats_loss(it)).cloned();
    let warnings = warnings.chain(outside::warning(&folder)).collect();
    Ok(Imported {
        problem,
        tests: layout.tests.len(),
        generated: generators.iter().map(|generator| generator.calls.len()).sum(),
        assumed: source.assumed.clone(),
        losses: folder.losses,
        warnings,
    })
}

/// Copies what judges a solution, and the solutions. Returns the new problem so far.
fn with_programs(folder: &mut NewFolder<'_>, layout: &Layout<'_>) -> Result<Problem> {
    let source = folder.source;
    // Every test gives them the same arguments, or the source was refused.
    let own = layout.tests.first().and_then(|it| it.source.settings.checker_arguments.as_ref());
    let mut add = |helper: &Helper| {
        let arguments = own.unwrap_or(&helper.arguments).clone();
        folder.add_helper("checker", &Helper { arguments, ..helper.clone() })
    };
    let task = match &source.task {
        Task::Interactive(interactor) => Task::Interactive(add(interactor)?),
        other => other.clone(),
    };
    let checker = match &source.checker {
        Some(Checker::Program(checker)) => Some(Checker::Program(add(checker)?)),
        other => other.clone(),
    };
    let graders = graders::add_graders(folder)?;
    let reference = solutions::add_solutions(folder)?;
    let solutions = solutions_in(folder.path)?;
    let reference = reference.or_else(|| default_reference(&solutions));
    let group = |group: &Group| Group { validators: Vec::new(), ..group.clone() };
    Ok(Problem {
        about: about(source),
        limits: source.limits,
        online_judge: source.online_judge.clone(),
        task,
        passes: source.passes,
        files: source.files.clone(),
        pipes: source.pipes,
        macros: source.macros.clone(),
        graders,
        checker,
        groups: layout.groups.iter().map(|it| group(&it.group)).collect(),
        reference,
        solutions,
        ..Problem::new(source.id.clone(), folder.path.to_owned())
    })
}

fn about(source: &Problem) -> About {
    let on_one_line = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
    };
    let names = [&source.about.name, &source.id].map(|name| on_one_line(name));
    let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or("Untitled".to_owned());
    let uuid = match About::is_uuid(&source.about.uuid) {
        true => source.about.uuid.clone(),
        false => About::uuid_from(&name),
    };
    About { name, uuid, ..source.about.clone() }
}

/// Notes what the reader passed over, and the rules that a `problem.toml` does not have.
fn note_settings(folder: &mut NewFolder<'_>, suite: &Suite) {
    let source = folder.source;
    if loses_scores(source) {
        let message = "the jury's own rules for the score, which no groups with points give; \
                       a solution must now pass every test";
        folder.lose(LossKind::Scoring, message);
    }
    let idle = suite.tests.iter().filter(|test| test.settings.full_points == Some(0.0));
    let idle = Vec::from_iter(idle.map(|test| &test.name));
    if !idle.is_empty() {
        let names = some_of(&idle, 5);
        let message =
            format!("any `quitp` passes {names}, which give no points; now only a full one does");
        folder.lose(LossKind::Scoring, message);
    }
    for omission in &suite.omissions {
        let kind =
            if omission.code.contains("setting") { LossKind::Setting } else { LossKind::File };
        let names = some_of(&omission.names, 20);
        let names = if names.is_empty() { names } else { format!(" ({names})") };
        folder.lose(kind, format!("{omission}{names}"));
    }
    let Some(rules) = &source.submission_rules else { return };
    if !rules.languages.is_empty() {
        let languages = rules.languages.join(", ");
        folder.lose(LossKind::Setting, format!("only these languages are allowed: {languages}"));
    }
    if let Some(most) = rules.code_kib {
        folder.lose(LossKind::Setting, format!("a source may have at most {most} KiB"));
    }
    let languages = folder.executor.languages();
    let has_pypy = languages.named("pypy").is_ok_and(|pypy| languages.compiler(pypy).is_ok());
    if has_pypy && source.solutions.iter().any(|it| extension(&it.path) == "py") {
        let message = "Python runs as PyPy in the package, and here only with `--lang pypy`";
        folder.lose(LossKind::Setting, message);
    }
}

/// Writes `problem.toml` and the tests that no generator makes, and runs `gen`. Fails unless that gives
/// exactly `tests`, each in its groups. Returns the problem as it loads.
fn write_and_prove(
    folder: &mut NewFolder<'_>,
    problem: &Problem,
    generators: &[Generator],
    tests: &[NamedTest<'_>],
) -> Result<Problem> {
    let generated = generators.iter().flat_map(|generator| &generator.test_names);
    let generated = HashSet::<_>::from_iter(generated.map(|name| format!("secret/{name}")));
    for NamedTest { name, source } in tests.iter().filter(|it| !generated.contains(&it.name)) {
        let stem = match name.split_once('/') {
            Some(("sample", stem)) => format!("samples/{stem}"),
            _ => name.replacen("secret", "cases", 1),
        };
        folder.copy(&source.input, &format!("{stem}.in"))?;
        folder.copy(&source.answer, &format!("{stem}.ans"))?;
    }
    folder.losses.sort_by_key(|loss| loss.kind);
    folder.write("problem.toml", settings_text(problem, generators, &folder.losses).as_bytes())?;
    let loaded = load_folder(folder.path, &[])?;
    let judge = Judge::new(folder.executor, loaded.clone(), None)?;
    let made = generate(&judge, &GenerateOptions::default())?.suite.tests;
    let made = HashMap::<_, _>::from_iter(made.iter().map(|it| (&it.name, it)));
    for NamedTest { name, source } in tests {
        let groups = problem.groups.iter().enumerate();
        let groups = groups.filter(|(_, it)| it.named_tests.contains(name)).map(|(at, _)| at);
        let is_same = match made.get(name) {
            Some(test) => {
                have_same_bytes(&test.input, &source.input)?
                    && have_same_bytes(&test.answer, &source.answer)?
                    && (groups.eq(test.groups.iter().copied())
                        || test.is_sample && problem.task.is_output_only())
            }
            None => false,
        };
        if !is_same {
            return Err(Error::Request(format!("`gen` does not give {} as it was", source.name)));
        }
    }
    Ok(loaded)
}
