//! Files in a problem's folder that seem to be meant for something, and have no effect.

use std::path::Path;

use hardcase_base::files::{extension, file_name, list_folder};
use hardcase_base::text::read_text;
use hardcase_generators::internal::DrawingVersion;
use hardcase_model::{Problem, is_grader};

/// A warning for each name that is nearly one which the folder may have, and lacks. In version 1,
/// only for graders, which it cannot have.
pub(super) fn warnings(problem: &Problem) -> Vec<String> {
    if problem.drawing == DrawingVersion::V1 {
        let files = list_folder(&problem.folder.join("graders")).unwrap_or_default();
        let warning = "graders/ is not used, as that needs `version = 2` in problem.toml";
        return Vec::from_iter(files.iter().any(|it| is_grader(it)).then(|| warning.to_owned()));
    }
    let settings = read_text(&problem.folder.join("problem.toml")).unwrap_or_default();
    let warning = |path: &Path| {
        let meant = meant_name(path).filter(|name| !problem.folder.join(name).exists())?;
        // problem.toml may name it, as it may a checker called grader.py.
        if settings.contains(&format!("{}/", file_name(path)))
            || path.is_file() && settings.contains(&file_name(path))
        {
            return None;
        }
        Some(format!("{} is not used; should it be {meant}?", file_name(path)))
    };
    list_folder(&problem.folder).unwrap_or_default().iter().filter_map(|it| warning(it)).collect()
}

fn meant_name(path: &Path) -> Option<String> {
    let name = file_name(path).to_lowercase();
    if path.is_dir() {
        let folders = ["graders", "attachments", "samples", "cases"];
        let meant =
            folders.into_iter().find(|it| it.starts_with(&name) && it.len() <= name.len() + 1);
        return meant.map(|folder| format!("{folder}/"));
    }
    if is_grader(path) {
        return Some(format!("graders/{}", file_name(path)));
    }
    let is_format =
        name.starts_with("output.format") || name.starts_with("output") && extension(path) == "fmt";
    is_format.then(|| "output.format".to_owned())
}
