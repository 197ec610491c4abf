//! The source's solutions, each in the folder of what is expected of it.

use std::path::{Path, PathBuf};

use hardcase_base::Result;
use hardcase_base::files::{extension, file_name};
use hardcase_base::line_ends::has_byte_order_mark;
use hardcase_base::text::decode;
use hardcase_exec::{ProgramFiles, language_of};
use hardcase_judge::{are_outputs, asks_for_python2};
use hardcase_model::{Declared, ExpectedBy, Solution, Solver, Verdict};

use crate::folder::NewFolder;
use crate::losses::LossKind;

/// The folder of the solutions whose sources say what they should get.
const MIXED: &str = "mixed";

/// Copies them all. Returns the reference in its new place.
pub fn add_solutions(folder: &mut NewFolder<'_>) -> Result<Option<Solver>> {
    let (source, mut reference) = (folder.source, None);
    let main = match &source.reference {
        Some(Solver::Program(path)) => Some(path),
        _ => None,
    };
    let unlisted = main.filter(|path| source.solutions.iter().all(|it| it.path != **path));
    let unlisted =
        unlisted.map(|path| Solution::new(path.clone(), "accepted", Some(vec![Verdict::Accepted])));
    for solution in source.solutions.iter().chain(&unlisted) {
        let copy = add_solution(folder, solution)?;
        reference = reference.or(copy.filter(|_| main == Some(&solution.path)));
    }
    Ok(reference.map(Solver::Program))
}

fn add_solution(folder: &mut NewFolder<'_>, solution: &Solution) -> Result<Option<PathBuf>> {
    let (path, rules) = (&solution.path, folder.source.submission_rules.as_ref());
    let mut files = folder.read(path)?;
    let declared = rules.and_then(|rules| rules.declared.get(path));
    let is_python2 = rules.is_some() && files.values().any(|it| asks_for_python2(&decode(it)));
    let python2 = || "it is in Python 2, and would be run as Python 3".to_owned();
    let why = declared.and_then(|declared| unmet(folder, path, declared, &files));
    if let Some(why) = why.or_else(|| is_python2.then(python2)) {
        folder.lose(LossKind::Solution, format!("{}: {why}", folder.shown(path)));
        return Ok(None);
    }
    let (mut neighbours, category) = (ProgramFiles::new(), category_of(solution));
    if path.is_file() {
        let (named, text) = folder.neighbours(path);
        files.extend(text.map(|text| (file_name(path), text)));
        neighbours = named;
        neighbours.retain(|name, _| !is_named_by_chance(folder, path, name, &files));
        let main = format!("main.{}", extension(path));
        if extension(path) != "java" && neighbours.contains_key(&main) && brings_in(&files, "main")
        {
            let why = format!("it needs {main}, and a folder of ours would start at that file");
            folder.lose(LossKind::Solution, format!("{}: {why}", folder.shown(path)));
            return Ok(None);
        }
    }
    if let Some(rules) = rules {
        (files, neighbours) =
            (rules.constants.fill_all(files), rules.constants.fill_all(neighbours));
    }
    if category == MIXED && solution.expected_by != ExpectedBy::Tag {
        let is_source = |name: &String| {
            path.is_file() || folder.executor.languages().of_file(name.as_ref()).is_some()
        };
        let first = files.iter_mut().find(|(name, _)| is_source(name));
        let Some((name, text)) = first.filter(|_| !are_outputs(folder.source, path)) else {
            let why = "it has no source in which to say what it should get";
            folder.lose(LossKind::Solution, format!("{}: {why}", folder.shown(path)));
            return Ok(None);
        };
        add_comment(name, text, &Solution::tag_for(&solution.expected));
    }
    place(folder, &format!("solutions/{category}"), path, files, neighbours).map(Some)
}

/// Writes a solution into the folder `parent`. Any source there counts as a solution, so one that
/// needs more than headers becomes a folder.
fn place(
    folder: &NewFolder<'_>,
    parent: &str,
    path: &Path,
    mut files: ProgramFiles,
    neighbours: ProgramFiles,
) -> Result<PathBuf> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let ending = path.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
    if let Some(text) = files.remove(&file_name(path)).filter(|_| path.is_file()) {
        let is_header = |name: &String| matches!(&*extension(name.as_ref()), "h" | "hpp");
        if neighbours.keys().all(is_header) && folder.has_room(parent, &neighbours) {
            let name = folder.free_name(parent, &stem, &ending);
            folder.write_all(parent, &neighbours)?;
            folder.write(&name, &text)?;
            let copy = folder.path.join(name);
            return folder.keep_run_bit(path, &copy).map(|()| copy);
        }
        // A folder starts at its `main`; in Java, at the class that has that method.
        let main = if ending == ".java" { file_name(path) } else { format!("main{ending}") };
        files = neighbours;
        files.insert(main, text);
    }
    let name = folder.free_name(parent, &stem, "");
    folder.write_all(&name, &files).map(|()| folder.path.join(name))
}

fn category_of(solution: &Solution) -> &'static str {
    match solution.is_partial() {
        true => Solution::PARTIAL,
        false => Solution::folder_for(&solution.expected).unwrap_or(MIXED),
    }
}

/// Whether the neighbour `name` is another solution, which the one at `path` does not bring in.
fn is_named_by_chance(folder: &NewFolder<'_>, path: &Path, name: &str, own: &ProgramFiles) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    let is_it = |other: &Solution| {
        other.path.parent() == path.parent() && other.path.file_stem() == Some(stem.as_ref())
    };
    folder.source.solutions.iter().any(is_it)
        && !matches!(&*extension(name.as_ref()), "h" | "hpp")
        && !brings_in(own, stem)
}

/// Whether a line of `files` brings in the module called `stem`.
fn brings_in(files: &ProgramFiles, stem: &str) -> bool {
    let brings_it = |line: &str| {
        let words = Vec::from_iter(line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.contains(&stem)
            && ["import", "include", "mod", "require"].iter().any(|it| words.contains(it))
    };
    files.values().any(|text| decode(text).lines().any(brings_it))
}

/// What a package declares of a solution, and its files alone would not say.
fn unmet(
    folder: &NewFolder<'_>,
    path: &Path,
    declared: &Declared,
    files: &ProgramFiles,
) -> Option<String> {
    let language = language_of(path, folder.executor.languages()).ok().flatten();
    if let (Some(code), Some(language)) = (&declared.language, language)
        && *code != language.id
        && !(code.starts_with("python3") && language.id == "python")
    {
        return Some(format!("it is in `{code}`, which its extension does not say"));
    }
    let is_needed = files.len() > 1 && !language.is_some_and(|it| it.finds_its_start());
    let start = declared.entry_point.as_ref().filter(|_| is_needed)?;
    let is_usual = start.trim_start_matches('_').to_lowercase().starts_with("main");
    (!is_usual).then(|| format!("it starts at `{start}`, and a folder of ours starts at `main`"))
}

/// Adds a comment at the end, where it moves no line.
fn add_comment(name: &str, text: &mut Vec<u8>, comment: &str) {
    let (open, close) = match &*extension(name.as_ref()) {
        "py" | "py2" | "py3" | "rb" | "sh" | "pl" | "r" | "jl" | "nim" | "cr" => ("#", ""),
        "hs" | "lua" | "sql" => ("--", ""),
        "ml" => ("(*", " *)"),
        _ => ("//", ""),
    };
    if has_byte_order_mark(text) {
        *text = format!("\u{feff}{}", decode(text)).into_bytes();
    }
    text.extend(format!("\n{open} {comment}{close}\n").bytes());
}
