//! Hand-made inputs and answers, as editors save them.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use hardcase_base::files::{
    extension, file_name, list_folder, require_plain_file, write_atomically, write_new,
};
use hardcase_base::line_ends::copy_with_lf;
use hardcase_base::text::{is_tidy, tidy};
use hardcase_base::{Error, Result, digest};
use hardcase_exec::Cache;
use hardcase_model::{Omission, Problem};

use super::hand_made_file::{HandMadeAnswer, MAX_CASE_MIB, read};
use super::planned::{Origin, PlannedInput};

/// Whether the generated test of this name comes from the folder `samples`.
pub(super) fn is_sample(name: &str) -> bool {
    name.starts_with("sample/")
}

/// The inputs in the problem's `folder`, as tests named `prefix/…`. None is held in memory.
pub(super) fn plan(
    problem: &Problem,
    folder: &str,
    prefix: &str,
    omissions: &mut Vec<Omission>,
) -> Result<Vec<PlannedInput>> {
    let files = list_folder(&problem.folder.join(folder))?;
    let mut by_stem: HashMap<_, Vec<&PathBuf>> = HashMap::new();
    files.iter().for_each(|path| by_stem.entry(path.file_stem()).or_default().push(path));
    let hash = |path: &Path| {
        require_plain_file(path, MAX_CASE_MIB)?;
        digest::of_file(path).map_err(Error::reading(path))
    };
    // The format is part of the key, since it decides how a file's whitespace is mended.
    let format = problem.format.as_ref().map_or("", |input| &input.source);
    let format = if problem.is_verbatim() { "verbatim" } else { format };
    let (mut planned, mut unknown) = (Vec::new(), Vec::new());
    for path in &files {
        let sibling = |extensions: &[&str]| {
            by_stem[&path.file_stem()].iter().find(|it| extensions.contains(&&*extension(it)))
        };
        if extension(path) != "in" {
            if sibling(&["in"]).is_none() && !matches!(&*extension(path), "md" | "interaction") {
                unknown.push(format!("{folder}/{}", file_name(path)));
            }
            continue;
        }
        let stem = path.file_stem().and_then(|stem| stem.to_str());
        let stem = stem.filter(|stem| !stem.contains(char::is_control));
        let stem =
            stem.ok_or_else(|| Error::unusable(path, "its name is not plain text; rename it"))?;
        let given = |&path: &&PathBuf| {
            Ok::<_, Error>(HandMadeAnswer { path: path.clone(), hash: hash(path)? })
        };
        let answer = sibling(&["ans", "out"]).map(given).transpose()?;
        let (key, origin) = (
            digest::of_parts([&hash(path)?, format]),
            Origin::ByHand { path: path.clone(), answer },
        );
        planned.push(PlannedInput { name: format!("{prefix}/{stem}"), key, origin, group: None });
    }
    let verb = if unknown.len() == 1 { "is" } else { "are" };
    let unknown =
        Omission::new("not-an-input", "file", format!("in {folder}/ not called NAME.in"), unknown);
    let sentence = |names| format!("{names} {verb} left out: an input is called NAME.in");
    omissions.extend(unknown.map(|it| it.explained(sentence)));
    Ok(planned)
}

/// Writes what [`read_input`] gives to `to`. Most files need at most new line ends, and are only
/// streamed.
pub(super) fn copy_input(problem: &Problem, from: &Path, to: &Path) -> Result<()> {
    let is_valid = |file| problem.format.as_ref().is_none_or(|it| it.format.validate(file).is_ok());
    copy_with_lf(from, to)?;
    match problem.is_verbatim() || is_tidy(to) && File::open(to).is_ok_and(is_valid) {
        true => Ok(()),
        false => write_new(to, read_input(problem, from)?.as_bytes()),
    }
}

/// Reads a hand-made input, undoing what an editor did to its whitespace. A format may want
/// trailing spaces or empty lines, so several variants are tried, and the first valid one wins.
pub fn read_input(problem: &Problem, path: &Path) -> Result<String> {
    let text = read(path)?;
    let is_valid = |text: &String| {
        problem.format.as_ref().is_some_and(|input| input.format.validate(text.as_bytes()).is_ok())
    };
    if is_valid(&text) {
        return Ok(text);
    }
    let tidy = tidy(&text);
    let with_empty_lines = (0..=3).map(|count| tidy.clone() + &"\n".repeat(count));
    Ok(with_empty_lines.chain([text + "\n"]).find(is_valid).unwrap_or(tidy))
}

/// Whether `problem` is a folder of the user's whose `cases` become tests.
pub fn can_keep_cases(problem: &Problem, cache: &Cache) -> bool {
    problem.recipe().is_some() && !problem.folder.starts_with(cache.root())
}

/// Puts `answer` beside a saved `case`, unless it has one, which may be the user's own.
pub fn save_answer(case: &Path, answer: &str) -> Result<()> {
    let has = |extension| case.with_extension(extension).symlink_metadata().is_ok();
    match has("ans") || has("out") {
        true => Ok(()),
        false => write_atomically(&case.with_extension("ans"), answer.as_bytes()),
    }
}

/// Adds `input` to the problem's hand-made cases, under a name that starts with `prefix`. A case of
/// that name which has been edited since is kept, and the new one gets a number.
pub fn save_case(problem: &Problem, prefix: &str, input: &str) -> Result<PathBuf> {
    let folder = problem.folder.join("cases");
    fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
    let stem = format!("{prefix}-{}", &digest::of_parts([input])[..8]);
    let mut path = folder.join(format!("{stem}.in"));
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            write_atomically(&path, input.as_bytes())?;
        }
        if fs::read(&path).map_err(Error::reading(&path))? == input.as_bytes() {
            break;
        }
        path = folder.join(format!("{stem}-{number}.in"));
    }
    Ok(path)
}
