//! One build: its sources, tools and flags, and the program that it becomes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use hardcase_base::files::{file_name, write_new};
use hardcase_base::{Error, Limits, Result, digest};
use hardcase_sandbox::{Access, Outcome};

use super::sanitizers::SANITIZER_ENVIRONMENT;
use super::search_paths::SearchPaths;
use super::source_bytes::editable_text;
use super::sources::Sources;
use crate::executor::Worker;
use crate::job_files::FileUse;
use crate::language::{DotnetSdk, Language, Tool};
use crate::name_restorer::NameRestorer;
use crate::program::{Launch, Program, Runtime, environment_for};

/// The file name of the compiler's output. No source can have it, since sources have extensions.
pub(super) const BINARY: &str = "hardcase-program";
/// The file that names the standard used, if the build needed a fallback standard.
pub(super) const FALLBACK: &str = "hardcase-fallback";

pub(super) struct Build<'a> {
    pub language: &'a Language,
    pub sources: Sources,
    /// Changes whenever the compiler or its options do.
    pub recipe: String,
    pub flags: Vec<String>,
    pub search_paths: SearchPaths,
    /// The folder of the precompiled header, if it is used.
    pub precompiled: Option<PathBuf>,
    /// Object files of our own, which are linked in.
    pub objects: Vec<PathBuf>,
    pub tools: Vec<Tool>,
    pub runtime: Runtime,
}

impl<'a> Build<'a> {
    pub fn new(
        worker: &mut Worker<'_>,
        language: &'a Language,
        sources: Sources,
        sanitize: bool,
    ) -> Result<Self> {
        let (languages, cache) = (worker.executor.languages(), worker.executor.cache());
        let (compiler, runner) = (compiler_of(worker, language)?, languages.runner(language)?);
        let flags = language.flags.iter().chain(language.sanitize.iter().filter(|_| sanitize));
        let (flags, mut runtime) =
            (flags.cloned().collect::<Vec<_>>(), Runtime::new(language, cache)?);
        let placeholders = &mut runtime.placeholders;
        placeholders.set("compiler", [&compiler.path]);
        placeholders.set("runner", runner.iter().map(|runner| &runner.path));
        placeholders.set("class", [&sources.class]);

        // The sanitizers' libraries must be loaded as usual.
        let link = if sanitize { &[][..] } else { &language.link };
        placeholders.set("link", link);

        let real = compiler.path.canonicalize().map_err(Error::reading(&compiler.path))?;
        let mut hash = languages.tools.hash_of(&real).map_err(Error::reading(&compiler.path))?;
        if language.uses_dotnet_sdk() {
            let sdk = DotnetSdk::beside(&real)?;
            let name = "program.runtimeconfig.json";
            let config = cache.unpacked(&[(name, sdk.runtime_config().as_bytes())])?.join(name);
            placeholders.set("csc", sdk.compiler_arguments());
            placeholders.set("runtime-config", [&config]);
            runtime.readable.push(config.into());
            hash = digest::of_parts([hash, format!("{sdk:?} {:?}", language.prelude)]);
        }
        // Confinement is part of the key: an unconfined compiler can include files that a confined
        // one cannot read.
        let is_confined = worker.protections()?.reads;
        let Language { standard, fallbacks, compile, environment, .. } = language;
        let recipe =
            (real, hash, &flags, link, standard, fallbacks, compile, environment, is_confined);
        let search_paths = SearchPaths::new(language, worker.executor);
        let recipe = format!("{recipe:?} {:?} {}", language.waivers, search_paths.fingerprint());
        let tools = [Some(compiler), runner].into_iter().flatten().collect();
        Ok(Self {
            language,
            sources,
            recipe,
            flags,
            search_paths,
            precompiled: None,
            objects: Vec::new(),
            tools,
            runtime,
        })
    }

    pub fn lay_out(&self, folder: &Path) -> Result<()> {
        self.sources.files.iter().try_for_each(|(path, bytes)| write_new(&folder.join(path), bytes))
    }

    /// What both the compiler and the program may read.
    pub fn readable(&self) -> Vec<OsString> {
        let needs = self.tools.iter().flat_map(Tool::needs).chain(self.search_paths.libraries());
        needs.map(Into::into).chain(self.runtime.readable.iter().cloned()).collect()
    }

    pub fn environment(&self) -> Vec<(OsString, OsString)> {
        environment_for(&self.tools, self.search_paths.loader_path())
    }

    pub fn renamed(&self, folder: &Path) -> NameRestorer {
        let (ours, theirs) = (file_name(&self.sources.main), &self.sources.main_name);
        // Replace through a marker, or `main.c` would match again in a name such as `my-main.c`.
        let steps = [
            (format!("{}/", folder.display()), "./"),
            (format!("./{ours}"), "\0\0"),
            (format!("{ours}("), "\0\0("),
            (ours + ":", "\0\0:"),
            ("\0\0".into(), theirs),
        ];
        NameRestorer(steps.map(|(from, to)| (from, to.to_owned())).into())
    }

    pub fn into_program(mut self, folder: &Path, key: &str, sanitize: bool) -> Program {
        let language = self.language;
        self.runtime.placeholders.set("flags", &self.flags);
        self.runtime.placeholders.set("folder", [folder]);
        self.runtime.placeholders.set("binary", [folder.join(BINARY)]);
        self.runtime.placeholders.set("source", [folder.join(self.sources.start())]);
        // For the fork server: beside a grader, it is not where the program starts.
        self.runtime.placeholders.set("solution", [folder.join(&self.sources.main)]);
        let mut readable = self.readable();
        readable.push(folder.into());
        let mut environment = self.environment();
        if sanitize {
            environment.extend(SANITIZER_ENVIRONMENT.map(|(name, it)| (name.into(), it.into())));
        }
        let fallback = std::fs::read_to_string(folder.join(FALLBACK)).ok();
        let note = |used| {
            format!("it does not compile as {}, so it was compiled as {used}", language.standard)
        };
        Program {
            arguments: Vec::new(),
            environment,
            access: Access { readable, may_fork: language.may_fork, ..Access::default() },
            working_files: Vec::new(),
            counts_stderr: false,
            files: FileUse::default(),
            fingerprint: digest::of_parts([
                key,
                &format!("{:?}", (&language.run, &language.prelude, &self.sources.class)),
            ]),
            text: editable_text(&self.sources.files[&self.sources.main]),
            forking: None,
            notes: fallback.map(note).into_iter().collect(),
            launch: Launch::Built {
                renamed: self.renamed(folder),
                binary: folder.join(BINARY),
                is_sanitized: sanitize,
                runtime: Box::new(self.runtime),
            },
        }
    }
}

/// The language's compiler. A wrapper may add options, so it is kept unless it cannot run confined,
/// as the shim of a version manager cannot.
pub(super) fn compiler_of(worker: &mut Worker<'_>, language: &Language) -> Result<Tool> {
    let languages = worker.executor.languages();
    let tool = languages.compiler(language)?;
    if !language.keeps_wrapper || !tool.is_shim() {
        return Ok(tool);
    }
    if tool_outcome(worker, language, &tool, &language.locate).is_ok_and(|it| it.succeeded()) {
        return Ok(tool);
    }
    Ok(languages.tools.behind(&tool.path, language).unwrap_or(tool))
}

/// Runs one of the language's tools by itself, confined.
pub(super) fn tool_outcome(
    worker: &mut Worker<'_>,
    language: &Language,
    tool: &Tool,
    arguments: &[String],
) -> Result<Outcome> {
    let program = Program::direct(vec![tool.path.clone().into()], std::slice::from_ref(tool));
    let mut job = program.with_arguments(arguments).job(&Limits::default().generous(), None);
    job.access.readable.extend(language.readable.iter().map(Into::into));
    job.access.hidden = worker.executor.hidden().iter().map(Into::into).collect();
    let output = worker.scratch("output")?;
    worker.run(&job, &output)
}
