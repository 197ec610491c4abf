//! The solutions of a package, and the graders that they are built with.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use hardcase_base::Result;
use hardcase_base::files::{extension, file_name, list_folder};
use hardcase_exec::Grader;
use hardcase_model::Solution;
use hardcase_writing::Draft;

use super::one_file::joined;
use super::sources::{source_element, source_type, type_pattern};
use crate::tags;
use crate::xml::Element;

/// Adds the solutions, and returns `<solutions>`.
pub fn add_solutions(draft: &mut Draft<'_>) -> Result<Element> {
    let is_joinable = |language: &str| ["c", "cpp"].contains(&language);
    let several = draft
        .examples
        .extract_if(.., |it| it.program.files.len() > 1 && !is_joinable(&it.program.language));
    for example in Vec::from_iter(several) {
        let (category, name) = (example.category, example.name);
        draft.warn(format!("solutions/{category}/{name} is left out: Polygon takes one file"));
    }
    let accepted = draft.examples.iter().enumerate().filter(|(_, it)| it.category == "accepted");
    let Some((main, _)) = accepted.min_by_key(|(_, it)| it.program.language != "cpp") else {
        return draft.refuse("it needs an accepted solution that is one file; add one");
    };
    let (mut elements, mut taken) = (Vec::new(), BTreeSet::new());
    for (position, example) in draft.examples.iter().enumerate() {
        let program = &example.program;
        let stem = Path::new(&example.name).file_stem().unwrap_or_default().to_string_lossy();
        let paths = (1..).map(|number| match (program.language.as_str(), number) {
            // Its file is named after its class.
            ("java", 1) => format!("solutions/{}", file_name(program.main.as_ref())),
            ("java", _) => format!("solutions/{number}/{}", file_name(program.main.as_ref())),
            (_, 1) => format!("solutions/{stem}.{}", extension(program.main.as_ref())),
            _ => format!("solutions/{stem}-{number}.{}", extension(program.main.as_ref())),
        });
        let path = paths.into_iter().find(|it| taken.insert(it.to_lowercase())).unwrap_or_default();
        let tag = match example.category.as_str() {
            _ if position == main => tags::MAIN,
            Solution::PARTIAL => tags::REJECTED,
            _ => tags::allowing(&example.expected),
        };
        let source = source_element(&path, &program.language);
        elements.push(Element::new("solution").with("tag", tag).holding([source]));
        let source = match is_joinable(&program.language) {
            true => joined(&program.files, &program.compiled),
            false => program.files[&program.main].clone(),
        };
        draft.archive.add(path, source);
    }
    Ok(Element::new("solutions").holding(elements))
}

/// Adds the graders and their headers or modules, and returns their elements for `<resources>`.
pub fn add_graders(draft: &mut Draft<'_>) -> Result<Vec<Element>> {
    let Some(folder) = &draft.problem.graders else { return Ok(Vec::new()) };
    let languages = draft.judge.executor().languages();
    // Each file, with the kinds of solution that it is for.
    let mut kinds = BTreeMap::<_, BTreeSet<String>>::new();
    for packed in draft.graders()? {
        let source = Grader::source_in(folder, languages.named(&packed.language)?)?;
        let is_part = |path: &Path| packed.grader.files.contains_key(&file_name(path));
        let parts = list_folder(folder)?.into_iter().filter(|path| is_part(path));
        for path in BTreeSet::from_iter(parts.chain(source)) {
            kinds.entry(path).or_default().insert(type_pattern(&packed.language));
        }
    }
    let mut elements = Vec::new();
    for (file, kinds) in kinds {
        let path = format!("files/{}", file_name(&file));
        if draft.archive.names().any(|name| name == path) {
            return draft
                .refuse(format!("it needs the name {path}; rename that file of the graders"));
        }
        let named = |list: &str, item: &str, name: &str| {
            Element::new(list).holding([Element::new(item).with("name", name)])
        };
        let kind = languages.of_file(&file).map_or("h.g++", |it| source_type(&it.id));
        let element = Element::new("file")
            .with("for-types", Vec::from_iter(kinds).join(";"))
            .with("path", &path);
        let uses = [named("stages", "stage", "compile"), named("assets", "asset", "solution")];
        elements.push(element.with("type", kind).holding(uses));
        draft.archive.add_copy(path, &file);
    }
    Ok(elements)
}
