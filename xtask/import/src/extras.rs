//! What changes no verdict: statements, attachments, dialogues, and the tests of checker and validators.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hardcase_base::files::{extension, file_name, inside, is_litter, list_folder, relative};
use hardcase_base::wording::some_of;
use hardcase_base::{Result, digest};
use hardcase_exec::searchable_text;
use hardcase_foreign_statements::convert_statements;
use hardcase_model::{Content, Listed, ListedText, Problem, Question};
use walkdir::{DirEntry, WalkDir};

use crate::folder::NewFolder;
use crate::groups::NamedTest;
use crate::losses::LossKind;
use crate::names::plain;

/// The most files of the source that are looked at for programs which were left behind.
const MAX_FILES: usize = 100_000;

pub fn add_statements(folder: &mut NewFolder<'_>) -> Result<()> {
    let converted = convert_statements(folder.source);
    converted.files.iter().try_for_each(|(name, bytes)| folder.write(name, bytes))?;
    converted.losses.iter().for_each(|loss| folder.lose(LossKind::Statement, loss));
    Ok(())
}

pub fn add_attachments(folder: &mut NewFolder<'_>) -> Result<()> {
    for path in &folder.source.handout.attachments {
        let files = folder.read(path)?;
        let name = if path.is_dir() { file_name(path) } else { String::new() };
        folder.write_all(&format!("attachments/{name}"), &files)?;
    }
    Ok(())
}

/// Copies the sample dialogues that an ICPC package keeps beside its samples.
pub fn add_dialogues(folder: &mut NewFolder<'_>, tests: &[NamedTest<'_>]) -> Result<()> {
    let root = &folder.source.folder;
    let files = list_folder(&root.join("data/sample"))?;
    for path in files.iter().filter(|path| extension(path) == "interaction") {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let test = tests.iter().find(|test| test.source.name == format!("sample/{stem}"));
        let stem = test.map_or_else(|| plain(&stem, "sample"), |it| file_name(it.name.as_ref()));
        folder.copy(&inside(root, path)?, &format!("samples/{stem}.interaction"))?;
    }
    Ok(())
}

/// Copies the inputs and outputs that must be rejected or accepted, and gives them to `problem`.
pub fn add_listed(folder: &mut NewFolder<'_>, problem: &mut Problem) -> Result<()> {
    let Listed { mut invalid_inputs, mut checker_tests, unusable, .. } =
        folder.source.listed.clone();
    unusable.iter().for_each(|why| folder.lose(LossKind::Test, why));
    let lacks_validator = problem.validators.len() < folder.source.validators.len()
        || !folder.source.unusable_validators.is_empty();
    let has_dialogue = problem.checker.is_none() || problem.passes > 1;
    let mut left = Vec::new();
    left.extend(invalid_inputs.extract_if(.., |_| lacks_validator).map(|it| it.text.name));
    // Ours must be for valid inputs, and the validators may refuse these.
    let may_be_invalid =
        folder.source.listed.allows_invalid_questions && !problem.validators.is_empty();
    let unusable = checker_tests.extract_if(.., |_| has_dialogue || may_be_invalid);
    left.extend(unusable.flat_map(|it| it.accept.into_iter().chain(it.reject)).map(|it| it.name));
    if !left.is_empty() {
        let names = some_of(&left, 5);
        folder.lose(
            LossKind::Test,
            format!("{names}: these tests of the checker or the validators would not hold here"),
        );
    }
    let copy = |parent: &str, text: &mut ListedText| -> Result<()> {
        let Content::File(path) = &text.content else { return Ok(()) };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let ending = format!(".{}", plain(&extension(path), "txt"));
        let name = folder.free_name(parent, &stem, &ending);
        folder.copy(path, &name)?;
        text.content = Content::File(folder.path.join(name));
        Ok(())
    };
    for invalid in &mut invalid_inputs {
        copy("validator-tests", &mut invalid.text)?;
    }
    for test in &mut checker_tests {
        let mut texts = Vec::from_iter(test.accept.iter_mut().chain(&mut test.reject));
        if let Question::Given { input, answer, .. } = &mut test.question {
            texts.extend([input].into_iter().chain(answer));
        }
        texts.into_iter().try_for_each(|text| copy("checker-tests", text))?;
    }
    problem.listed = Listed { invalid_inputs, checker_tests, ..Listed::default() };
    Ok(())
}

/// Notes the descriptions and hints that an ICPC package keeps beside its tests.
pub fn note_test_remarks(folder: &mut NewFolder<'_>) {
    let root = &folder.source.folder;
    let walk = WalkDir::new(root.join("data")).sort_by_file_name().into_iter().flatten();
    let files = walk.take(MAX_FILES).map(DirEntry::into_path);
    let remarks = files.filter(|path| matches!(&*extension(path), "desc" | "hint"));
    let names = Vec::from_iter(remarks.map(|path| relative(root, &path)));
    if !names.is_empty() {
        let names = some_of(&names, 5);
        folder.lose(LossKind::File, format!("descriptions and hints of tests: {names}"));
    }
}

/// Notes the source's programs that have gone nowhere, such as a generator that no test names.
pub fn note_other_programs(folder: &mut NewFolder<'_>) {
    let programs_in = |root: &Path| {
        let is_open =
            |path: &Path| !is_litter(&file_name(path)) && !folder.accounted.contains(path);
        let walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        let files = walk.filter_entry(|it| is_open(it.path())).flatten().take(MAX_FILES);
        let files = files.filter(|it| !it.path_is_symlink()).map(DirEntry::into_path);
        Vec::from_iter(files.filter(|it| folder.executor.languages().of_file(it).is_some()))
    };
    // A package may hold a program twice, and a reader may have copied one under another name.
    let hash = |path: &PathBuf| digest::of_parts(searchable_text(path).split_whitespace());
    let carried = HashSet::<_>::from_iter(programs_in(folder.path).iter().map(hash));
    let root = &folder.source.folder;
    let others = programs_in(root).into_iter().filter(|it| !carried.contains(&hash(it)));
    let names = Vec::from_iter(others.map(|it| relative(root, &it)));
    if !names.is_empty() {
        let names = some_of(&names, 20);
        folder.lose(LossKind::File, format!("programs that no test or verdict needs: {names}"));
    }
}
