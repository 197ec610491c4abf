//! The files that go into a build: the program's own, and the neighbours that it names.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use hardcase_base::files::{extension, file_name, is_litter, list_folder, read_bytes};
use hardcase_base::text::{MAX_TEXT_MIB, decode};
use hardcase_base::{Error, Result};
use walkdir::WalkDir;

use super::grader::{Grader, SOLUTION_MODULE};
use super::neighbours::{FOLDER_MODULES, Neighbours, imported_words, is_no_name};
use super::source_bytes::{read_source, read_unused_source, searchable_text};
use super::{BuildError, CompileError, java};
use crate::language::{Language, Languages};

/// The most files in a program that is a folder.
const MAX_FILES: usize = 1000;
const NO_JAVA_MAIN: &str =
    "the source has no `main` method: add `public static void main(String[] args)`";

/// What a build folder starts with. Paths are relative to it.
pub struct Sources {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub main: PathBuf,
    /// What the user calls the main file.
    pub main_name: String,
    /// The files that the compiler is given.
    pub compiled: Vec<PathBuf>,
    /// For Java, the class to run.
    pub class: String,
    /// The file of the grader at which the program starts, if it has one.
    pub grader: Option<PathBuf>,
}

/// The language of a file or a folder. `None` for a file with no known extension.
pub fn language_of<'a>(path: &Path, languages: &'a Languages) -> Result<Option<&'a Language>> {
    if !path.is_dir() {
        return Ok(languages.of_file(path));
    }
    let mut found: Vec<_> =
        list_folder(path)?.iter().filter_map(|file| languages.of_file(file)).collect();
    found.sort_by_key(|language| &language.id);
    found.dedup_by_key(|language| &language.id);
    match found[..] {
        [language] => Ok(Some(language)),
        [] => Err(Error::unusable(
            path,
            "this folder holds no source in a known language; name a file",
        )),
        _ => Err(Error::unusable(path, "this folder mixes languages; name a file, or use --lang")),
    }
}

impl Language {
    /// Whether `path` is a source in this language. A language that claims no extension, such as
    /// PyPy, goes by the extensions of its modules.
    pub fn is_source(&self, path: &Path) -> bool {
        let known = if self.extensions.is_empty() { &self.modules } else { &self.extensions };
        known.contains(&extension(path))
    }

    /// The extension under which its compiler takes the source at `path`.
    pub(super) fn usual_extension(&self, path: &Path) -> String {
        let own = self.extensions.iter().find(|known| **known == extension(path));
        own.or(self.extensions.first()).cloned().unwrap_or_else(|| extension(path))
    }
}

impl Sources {
    pub(super) fn gather(
        path: &Path,
        language: &Language,
        hidden: &[PathBuf],
        grader: Option<&Grader>,
    ) -> Result<Self, BuildError> {
        let mut sources = match path.is_dir() {
            true => Self::of_folder(path, language, grader)?,
            false => Self::of_file(path, language, hidden, grader.is_some())?,
        };
        if let Some(grader) = grader {
            sources.add_grader(grader, language)?;
        }
        Ok(sources)
    }

    /// The file at which the program starts.
    pub fn start(&self) -> &PathBuf {
        self.grader.as_ref().unwrap_or(&self.main)
    }

    /// Lays the grader's files beside the main file, over any of the solution's own.
    fn add_grader(&mut self, grader: &Grader, language: &Language) -> Result<(), BuildError> {
        if !language.compiles_all_sources() {
            let ending = extension(grader.start.as_ref());
            let (module, bytes) =
                (format!("{SOLUTION_MODULE}.{ending}"), self.files.remove(&self.main));
            self.compiled.retain(|path| *path != self.main);
            self.main.set_file_name(module);
            self.files.insert(self.main.clone(), bytes.unwrap_or_default());
            self.compiled.insert(0, self.main.clone());
        }
        if grader.files.contains_key(&file_name(&self.main)) {
            let summary = format!(
                "the problem's grader brings a {} too; rename your class, unless that is a template, which belongs in attachments/",
                file_name(&self.main)
            );
            return Err(refusal(language, &summary));
        }
        let imports_start = |bytes: &Vec<u8>| imported_words(&decode(bytes)).any(|it| it == "main");
        if language.runs_its_source()
            && self.files.contains_key(&self.main.with_file_name(&grader.start))
            && imports_start(&self.files[&self.main])
        {
            let summary =
                format!("the problem's grader is started by a {}; rename yours", grader.start);
            return Err(refusal(language, &summary));
        }
        for (name, bytes) in &grader.files {
            self.files.insert(self.main.with_file_name(name), bytes.clone());
        }
        let start = self.grader.insert(self.main.with_file_name(&grader.start));
        self.compiled.retain(|path| path != start);
        self.compiled.push(start.clone());
        if language.runs_a_class() {
            "Main".clone_into(&mut self.class);
        }
        Ok(())
    }

    fn of_file(
        path: &Path,
        language: &Language,
        hidden: &[PathBuf],
        has_grader: bool,
    ) -> Result<Self, BuildError> {
        let bytes = read_source(path, language)?;
        let text = decode(&bytes);
        if text.trim().is_empty() {
            return Err(
                Error::unusable(path, "the file is empty; save your solution in it first").into()
            );
        }
        let real = path.canonicalize().map_err(Error::reading(path))?;
        let folder = real.parent().unwrap_or(&real);
        let mut bases = vec![folder.to_owned()];
        let mut class = String::new();
        // The main file gets a plain name: compilers refuse many, and `random.py` would import
        // itself.
        let mut main = Path::new("main").with_extension(language.usual_extension(path));
        let mut package = None;
        if language.runs_a_class() && has_grader {
            let Some(stem) = java::file_stem(&text) else {
                return Err(refusal(language, "the source has no class for the grader to call"));
            };
            main.set_file_name(format!("{stem}.java"));
            class = stem;
        } else if language.runs_a_class() {
            let Some(entry) = java::Start::find(&text) else {
                return Err(refusal(language, NO_JAVA_MAIN));
            };
            main.set_file_name(format!("{}.java", entry.file_stem));
            bases.extend(folder.ancestors().nth(entry.package.len()).map(Path::to_owned));
            (class, package) = (entry.class, Some(PathBuf::from_iter(entry.package)));
        }
        let mut neighbours =
            Neighbours::of_language(language, hidden, &bases).named_in(&text, &bases);
        neighbours.retain(|neighbour| *neighbour != real);

        // The copies lie as the originals do, so that `../lib/io.h` still leads somewhere.
        let holds_all =
            |above: &&Path| neighbours.iter().all(|neighbour| neighbour.starts_with(above));
        let top = folder.ancestors().find(holds_all).unwrap_or(folder);
        let home = package.unwrap_or_else(|| folder.strip_prefix(top).unwrap_or(folder).to_owned());
        let (mut files, unused) = (BTreeMap::new(), named_by_chance(&text, &neighbours, language));
        for neighbour in &neighbours {
            let place = match neighbour.strip_prefix(folder) {
                Ok(inside) => home.join(inside),
                Err(_) => neighbour.strip_prefix(top).unwrap_or(neighbour).to_owned(),
            };
            // Skip an unreadable neighbour: it may be named by chance, and if not, the compiler
            // will say so.
            let read = if unused.contains(&neighbour) { read_unused_source } else { read_source };
            files.extend(read(neighbour, language).ok().map(|bytes| (place, bytes)));
        }
        let mut main = home.join(main);
        if class.is_empty() && files.contains_key(&main) {
            main.set_file_name(format!("main_file.{}", extension(&main)));
        }
        files.insert(main.clone(), bytes);
        Ok(Self {
            files,
            compiled: vec![main.clone()],
            main,
            main_name: file_name(path),
            class,
            grader: None,
        })
    }

    fn of_folder(
        folder: &Path,
        language: &Language,
        grader: Option<&Grader>,
    ) -> Result<Self, BuildError> {
        let is_source = |path: &Path| language.is_source(path);
        let (mut files, mut compiled) = (BTreeMap::new(), Vec::new());
        let walk =
            WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        for (count, entry) in
            walk.filter_entry(|entry| !is_litter(&file_name(entry.path()))).enumerate()
        {
            let entry = entry.map_err(|error| Error::reading(folder)(error.into()))?;
            if count == MAX_FILES {
                return Err(Error::unusable(
                    folder,
                    format!("a program has at most {MAX_FILES} files; name one file"),
                )
                .into());
            }
            let (path, place) =
                (entry.path(), entry.path().strip_prefix(folder).unwrap_or(entry.path()));
            if is_source(path) || language.includes.contains(&extension(path)) {
                files.insert(place.to_owned(), read_source(path, language)?);
                compiled.extend(is_source(path).then(|| place.to_owned()));
            } else if entry.file_type().is_file() {
                files.insert(place.to_owned(), read_bytes(path, MAX_TEXT_MIB)?);
            }
        }
        if let Some(grader) = grader {
            // A contestant keeps the sample grader beside the solution, and the real one replaces it.
            let is_given = |path: &PathBuf| {
                Grader::is_named(path) || grader.files.contains_key(&*path.to_string_lossy())
            };
            compiled.retain(|path| !is_given(path));
        }
        let is_main = |path: &PathBuf| {
            let stem = path.file_stem().unwrap_or_default();
            stem.eq_ignore_ascii_case("main")
                || stem == "__main__"
                || grader.is_some() && stem == SOLUTION_MODULE
        };
        compiled.sort_by_key(|path| (!is_main(path), path.components().count()));
        let Some(mut main) = compiled.first().cloned() else {
            return Err(Error::unusable(
                folder,
                format!("this folder holds no {} source", language.name),
            )
            .into());
        };
        let (mut main_name, mut class) = (file_name(&main), String::new());
        if language.runs_a_class() && grader.is_none() {
            let entry = |path: &PathBuf| {
                Some((path.clone(), java::Start::find(str::from_utf8(&files[path]).ok()?)?))
            };
            let Some(found) = compiled.iter().find_map(entry) else {
                return Err(refusal(language, NO_JAVA_MAIN));
            };
            let (file, start) = found;
            (main_name, main, class) = (file_name(&file), file.clone(), start.class);
            // Its class is named after its file, so that needs a name that a class can have.
            if start.is_compact {
                main.set_file_name(format!("{class}.java"));
                let bytes = files.remove(&file).unwrap_or_default();
                while files.contains_key(&main) {
                    class.push('_');
                    main.set_file_name(format!("{class}.java"));
                }
                files.insert(main.clone(), bytes);
                compiled.retain(|path| *path != file);
                compiled.insert(0, main.clone());
            }
        }
        Ok(Self { files, main_name, main, compiled, class, grader: None })
    }
}

/// The `neighbours` that nothing imports: a variable `b` names the `b.py` beside it too.
fn named_by_chance<'a>(
    text: &str,
    neighbours: &'a [PathBuf],
    language: &Language,
) -> Vec<&'a PathBuf> {
    // Java needs no import for a neighbour.
    if language.runs_a_class() {
        return Vec::new();
    }
    let mut texts = vec![text.to_owned()];
    let mut unused: Vec<_> = neighbours.iter().collect();
    while let Some(text) = texts.pop() {
        let words: HashSet<_> = imported_words(&text).collect();
        let is_imported = |path: &mut &PathBuf| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            FOLDER_MODULES.contains(&&*stem) || stem.split(is_no_name).all(|it| words.contains(it))
        };
        texts.extend(unused.extract_if(.., is_imported).map(|path| searchable_text(path)));
    }
    unused
}

/// A compile error that needs no compiler.
fn refusal(language: &Language, summary: &str) -> BuildError {
    BuildError::Compile(CompileError {
        summary: summary.to_owned(),
        log: String::new(),
        language: language.name.clone(),
    })
}
