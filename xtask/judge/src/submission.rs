//! A solution as the problem's rules have it built: its language, its included files, its constants.

use std::path::{Path, PathBuf};

use hardcase_base::files::{file_name, list_folder};
use hardcase_base::{Error, Result};
use hardcase_exec::{
    BuildOptions, Built, Cache, Executor, Grader, Language, Languages, Source, Worker, build,
    language_of, program_files, searchable_text, stage_files,
};
use hardcase_model::{Assumption, Declared, Problem, SubmissionRules, Topic, is_grader};

/// What is really built for a solution.
#[derive(Clone, Debug)]
pub struct Submission {
    /// The solution, or a copy of it in the cache with the problem's files added.
    pub source: Source,
    /// How to build that.
    pub options: BuildOptions,
    /// How its language was chosen, if there was a choice.
    pub assumed: Option<Assumption>,
    /// The folder that holds the submitted and the included files, which it finds when it runs.
    working_files: Option<PathBuf>,
    counts_stderr: bool,
}

impl Submission {
    pub(crate) fn new(
        executor: &Executor,
        problem: &Problem,
        source: &Source,
        options: &BuildOptions,
    ) -> Result<Self> {
        let mut submission = Self {
            source: source.clone(),
            options: options_for(executor, problem, source, options)?,
            assumed: None,
            working_files: None,
            counts_stderr: problem.submission_rules.as_ref().is_some_and(|it| it.counts_stderr),
        };
        let Some(rules) = &problem.submission_rules else { return Ok(submission) };
        let Source::File(path) = source else { return submission.built_elsewhere(rules) };
        // A submission may be a link, which is listed under its own name.
        let folder = std::path::absolute(path).ok().and_then(|it| it.parent()?.canonicalize().ok());
        let declared = folder.and_then(|it| rules.declared.get(&it.join(path.file_name()?)));
        let Some(language) = submission.choose_language(executor.languages(), path, declared)?
        else {
            return submission.built_elsewhere(rules);
        };
        submission.options.language = Some(language.id.clone());
        admit(rules, path, language)?;
        let merger = SourceMerger { problem, rules, path, declared, language };
        let (source, files) = merger.merge(executor.cache())?;
        (submission.source, submission.working_files) = (Source::File(source), Some(files));
        Ok(submission)
    }

    /// Builds it.
    pub fn build(&self, worker: &mut Worker<'_>) -> Result<Built> {
        self.build_with(worker, &self.options)
    }

    /// Builds it with other options than its own.
    pub fn build_with(&self, worker: &mut Worker<'_>, options: &BuildOptions) -> Result<Built> {
        let mut program = match build(worker, &self.source, options)? {
            Built::Ready(program) => program,
            failed => return Ok(failed),
        };
        if let Some(folder) = &self.working_files {
            program = program.with_working_files(folder.clone());
        }
        Ok(Built::Ready(if self.counts_stderr { program.counting_stderr() } else { program }))
    }

    /// Accepts an executable or a command as it is, unless the problem has files to build into it.
    fn built_elsewhere(self, rules: &SubmissionRules) -> Result<Self> {
        let refusal =
            "this package adds its own files to each solution (include/); name a source file";
        if rules.includes.is_some() { Err(Error::Request(refusal.to_owned())) } else { Ok(self) }
    }

    /// Chooses the language: the user's, or else the problem's, or else the extension's. Unless the
    /// user chose, Python runs as PyPy where it can.
    fn choose_language<'a>(
        &mut self,
        languages: &'a Languages,
        path: &Path,
        declared: Option<&Declared>,
    ) -> Result<Option<&'a Language>> {
        if let Some(name) = &self.options.language {
            return languages.named(name).map(Some);
        }
        let language = match declared.and_then(|declared| declared.language.as_deref()) {
            Some(code) => Some(language_with_code(languages, code, path)?),
            None => language_of(path, languages)?,
        };
        if !language.is_some_and(is_python) {
            return Ok(language);
        }
        let files = if path.is_dir() { list_folder(path)? } else { vec![path.to_owned()] };
        let texts: Vec<_> = files.iter().map(|file| searchable_text(file)).collect();
        if texts.iter().any(|text| asks_for_python2(text)) {
            return language_with_code(languages, "python2", path).map(Some);
        }
        let needs_cpython = texts.iter().flat_map(|text| text.lines()).any(|line| {
            line.contains("import") && (line.contains("numpy") || line.contains("scipy"))
        });
        let pypy = languages.named("pypy").ok().filter(|pypy| languages.compiler(pypy).is_ok());
        self.assumed = Some(Topic::Language.assume(match (pypy, needs_cpython) {
            (_, true) => "CPython, as the source needs its libraries",
            (Some(_), _) => "PyPy, as ICPC judges run Python",
            (None, _) => "CPython, though ICPC judges run the faster PyPy, which is not installed",
        }));
        Ok(pypy.filter(|_| !needs_cpython).or(language))
    }
}

/// `options`, with the problem's named files and its grader for the language of `source`. An
/// executable or a command is taken to hold its grader.
pub(crate) fn options_for(
    executor: &Executor,
    problem: &Problem,
    source: &Source,
    options: &BuildOptions,
) -> Result<BuildOptions> {
    let mut options = BuildOptions { files: options.files.or(&problem.files), ..options.clone() };
    options.macros.clone_from(&problem.macros);
    let refusal = match &options.files {
        files if files.is_empty() => None,
        _ if problem.task.interactor().is_some() => Some("a solution talks with an interactor on its standard streams; leave out --input-file and --output-file"),
        files => (files.input == files.output).then_some("the input and the output would be one file; give --input-file and --output-file different names"),
    };
    if let Some(refusal) = refusal {
        return Err(Error::Request(refusal.to_owned()));
    }
    let languages = executor.languages();
    let (Some(folder), Source::File(path)) = (&problem.graders, source) else { return Ok(options) };
    let Some(language) = languages.of_source(source, &options)? else { return Ok(options) };
    options.grader = Grader::source_in(folder, language)?;
    if options.grader.is_none() {
        let graders = list_folder(folder)?.into_iter().filter(|file| is_grader(file));
        let known = Vec::from_iter(graders.filter_map(|it| Some(&*languages.of_file(&it)?.name)));
        let reason = format!(
            "the problem has graders for {}, and none for {}; use one of those, or add graders/grader.{}",
            known.join(", "),
            language.name,
            language.extensions.first().map_or("EXT", String::as_str),
        );
        return Err(Error::unusable(path, reason));
    }
    Ok(options)
}

/// A solution's files, to be put together with the problem's.
struct SourceMerger<'a> {
    problem: &'a Problem,
    rules: &'a SubmissionRules,
    path: &'a Path,
    /// Present if it is one of the problem's own solutions.
    declared: Option<&'a Declared>,
    language: &'a Language,
}

impl SourceMerger<'_> {
    /// The file or the folder to build, and a folder that holds all the files.
    fn merge(&self, cache: &Cache) -> Result<(PathBuf, PathBuf)> {
        let Self { problem, rules, path, declared, language } = *self;
        let included = [code_of(language), "default"]
            .into_iter()
            .filter_map(|name| Some(rules.includes.as_ref()?.join(name)))
            .find(|folder| folder.is_dir());
        let entry_point = declared.and_then(|declared| declared.entry_point.clone());
        let entry_point = entry_point.filter(|_| !language.finds_its_start());
        if included.is_none() && (declared.is_none() || rules.constants.is_empty()) {
            let folder = stage_files(cache, &program_files(None, path)?)?;
            return Ok((self.starting_at(path.to_owned(), entry_point)?, folder));
        }
        let mut files = match declared {
            Some(_) => rules.constants.fill_all(program_files(Some(&problem.folder), path)?),
            None => program_files(None, path)?,
        };
        let added = included.map(|folder| program_files(Some(&problem.folder), &folder));
        let added = rules.constants.fill_all(added.transpose()?.unwrap_or_default());
        let compiles_all = language.compiles_all_sources();
        let driver = added.keys().find(|name| self.is_driver(name)).filter(|_| !compiles_all);
        let alone =
            (path.is_file() && (added.is_empty() || !compiles_all)).then(|| file_name(path));
        let main = driver.cloned().or(entry_point).or(alone);
        files.extend(added);
        let folder = stage_files(cache, &files)?;
        Ok((self.starting_at(folder.clone(), main)?, folder))
    }

    /// Whether an included file is where the program starts.
    fn is_driver(&self, name: &str) -> bool {
        let stem = name.rsplit_once('.').unwrap_or_default().0.to_lowercase();
        matches!(stem.as_str(), "main" | "__main__") && self.language.is_source(name.as_ref())
    }

    /// The file in `folder` that `main` names, as a path or as a Java class. With no `main`, the folder.
    fn starting_at(&self, folder: PathBuf, main: Option<String>) -> Result<PathBuf> {
        let Some(main) = main.filter(|_| folder.is_dir()) else { return Ok(folder) };
        let as_class = format!("{}.java", main.replace('.', "/"));
        let names = [&main, &as_class]
            .into_iter()
            .filter(|name| !name.contains("..") && !name.starts_with('/'));
        names.map(|name| folder.join(name)).find(|file| file.is_file()).ok_or_else(|| {
            Error::unusable(
                self.path,
                format!("it lacks its entry point `{main}`; mend submissions.yaml"),
            )
        })
    }
}

/// The ICPC format's code for one of our languages.
fn code_of(language: &Language) -> &str {
    if is_python(language) { "python3" } else { &language.id }
}

fn is_python(language: &Language) -> bool {
    matches!(language.id.as_str(), "python" | "pypy")
}

/// The language with this ICPC code, which the solution at `path` is in.
fn language_with_code<'a>(
    languages: &'a Languages,
    code: &str,
    path: &Path,
) -> Result<&'a Language> {
    let id = if code.starts_with("python3") { "python" } else { code };
    languages.all().iter().find(|language| language.id == id).ok_or_else(|| {
        let reason =
            format!("it is in `{code}`, which is not a language here; add it to your config.toml");
        Error::unusable(path, reason)
    })
}

/// Refuses a solution whose language or size the rules do not allow.
fn admit(rules: &SubmissionRules, path: &Path, language: &Language) -> Result<()> {
    let code = code_of(language);
    let is_allowed = |allowed: &String| {
        ["", "gmp", "numpy", "algs4"].iter().any(|extra| *allowed == format!("{code}{extra}"))
    };
    if !rules.languages.is_empty() && !rules.languages.iter().any(is_allowed) {
        let allowed = rules.languages.join(", ");
        let reason = format!("the package does not allow {code}; write it in one of: {allowed}");
        return Err(Error::unusable(path, reason));
    }
    if let Some(most) = rules.code_kib
        && program_files(None, path)?.values().map(Vec::len).sum::<usize>() as u64 > most << 10
    {
        let reason = format!("it is larger than the package's code limit of {most} KiB");
        return Err(Error::unusable(path, reason + "; shorten it"));
    }
    Ok(())
}

/// Whether a source's first line names Python 2, which is how an ICPC package tells it from Python 3.
pub fn asks_for_python2(text: &str) -> bool {
    text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
}
