//! Running the compiler, and running it again in another way if its complaint calls for that.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use hardcase_base::files::write_new;
use hardcase_base::{Error, Result};
use hardcase_sandbox::{Access, Job, Limits, make_executable};

use super::build::{BINARY, Build, FALLBACK};
use super::sources::Sources;
use super::{BuildError, CompileError, headers, precompiled, trial};
use crate::cache::CacheArea;
use crate::ending::ending;
use crate::executor::Worker;
use crate::language::Language;

/// How GCC and Clang say that it was the linker that failed.
const LINKERS: [&str; 2] = ["collect2:", "linker command failed"];
/// How linkers, Go and C# say that `main` is there twice.
const TWO_MAINS: [&str; 4] =
    ["multiple definition of `main'", "duplicate symbol: main", "main redeclared", "error CS0017"];

impl Build<'_> {
    /// Lays out the sources in `folder`, and compiles them there.
    pub fn fill(&mut self, worker: &mut Worker<'_>, folder: &Path) -> Result<(), BuildError> {
        let Language { compile, standard, .. } = self.language;
        // A judge gets one Java file. An exercise called `Stack.java` beside it must not hide
        // `java.util.Stack`, so neighbours join in only if it does not compile alone.
        let Sources { files, main, compiled, class, .. } = &self.sources;
        if !class.is_empty() && compiled.len() == 1 && files.len() > 1 {
            write_new(&folder.join(main), &files[main])?;
            if self.attempt(worker, folder, compile, standard)?.is_none() {
                return Ok(());
            }
        }
        self.lay_out(folder)?;
        if compile.is_empty() {
            return Ok(());
        }
        if self.language.uses_dotnet_sdk() {
            // Or stack traces would name the draft folder. In this option, `=` and `,` are doubled.
            let draft = folder.to_string_lossy().replace('=', "==").replace(',', ",,");
            self.flags.push(format!("-pathmap:{draft}=."));
        }
        let mut complaint = self.attempt_with_retry(worker, folder, standard)?;
        while complaint.as_ref().is_some_and(|error| self.waive(&error.log)) {
            complaint = self.attempt_with_retry(worker, folder, standard)?;
        }
        if let Some(error) = complaint {
            let mut standards = self.language.fallbacks.iter();
            loop {
                let applies = |when: &[String]| when.iter().any(|text| error.log.contains(text));
                let Some(fallback) = standards.find(|fallback| applies(&fallback.when)) else {
                    return Err(BuildError::Compile(error));
                };
                if self.attempt_with_retry(worker, folder, &fallback.standard)?.is_none() {
                    write_new(&folder.join(FALLBACK), fallback.standard.as_bytes())?;
                    break;
                }
            }
        }
        headers::record(folder, worker.executor.cache())?;
        // A confined linker cannot set the run bit.
        let binary = folder.join(BINARY);
        if binary.is_file() {
            make_executable(&binary).map_err(Error::writing(&binary))?;
        }
        Ok(())
    }

    /// Turns the errors in `log` that judges let pass into warnings. Returns whether there were any.
    fn waive(&mut self, log: &str) -> bool {
        let named =
            self.language.waivers.iter().filter(|name| log.contains(&format!("[-W{name}]")));
        let flags = named.map(|name| format!("-Wno-error={name}"));
        let new: Vec<_> = flags.filter(|flag| !self.flags.contains(flag)).collect();
        self.flags.extend_from_slice(&new);
        !new.is_empty()
    }

    /// Compiles. Static linking, our own objects and the precompiled header only save time, so if
    /// one may have caused a failure, it tries again without them.
    fn attempt_with_retry(
        &mut self,
        worker: &mut Worker<'_>,
        folder: &Path,
        standard: &str,
    ) -> Result<Option<CompileError>> {
        let Language { compile, link, .. } = self.language;
        let (built, header) =
            (self.attempt(worker, folder, compile, standard)?, self.precompiled.take());
        let Some(error) = &built else { return Ok(built) };
        let has_extras = !link.is_empty() || !self.objects.is_empty();
        let is_linkers = has_extras && LINKERS.iter().any(|sign| error.log.contains(sign));
        if is_linkers {
            self.runtime.placeholders.set("link", [""; 0]);
            self.objects.clear();
        }
        match is_linkers || header.is_some_and(|header| precompiled::is_suspect(error, &header)) {
            true => self.attempt(worker, folder, compile, standard),
            false => Ok(built),
        }
    }

    /// The limits of a compiler that has `time` on the CPU.
    pub fn limits(&self, time: Duration) -> Limits {
        Limits {
            cpu: time,
            wall: 2 * time + Duration::from_secs(1),
            memory_bytes: u64::from(self.language.compile_memory) << 20,
            output_bytes: 16 << 20,
            counts_stderr: false,
            file_bytes: 1 << 30,
            tasks: 1024,
        }
    }

    /// Runs `command` once in `folder`. Returns its complaint, if it fails.
    pub fn attempt(
        &mut self,
        worker: &mut Worker<'_>,
        folder: &Path,
        command: &[String],
        standard: &str,
    ) -> Result<Option<CompileError>> {
        let (language, here) = (self.language, Path::new("."));
        let temporary = worker.scratch("compiler")?;
        std::fs::create_dir(&temporary).map_err(Error::writing(&temporary))?;
        let mut writable = vec![folder.into(), temporary.clone().into()];
        if command.iter().chain(language.environment.values()).any(|text| text.contains("{cache}"))
        {
            let shared = worker.executor.cache().folder(CacheArea::Compilers, &language.id)?;
            self.runtime.placeholders.set("cache", [&shared]);
            writable.push(shared.into());
        }
        // Paths are relative, to keep the draft folder's name out of the messages and the program.
        self.runtime.placeholders.set("folder", [here]);
        self.runtime.placeholders.set("binary", [here.join(BINARY)]);
        // A script is only checked, and what can be wrong is the solution, not its grader.
        let source =
            if language.runs_its_source() { &self.sources.main } else { self.sources.start() };
        self.runtime.placeholders.set("source", [here.join(source)]);
        self.runtime
            .placeholders
            .set("sources", self.sources.compiled.iter().map(|path| here.join(path)));
        self.runtime.placeholders.set("headers", [here.join(headers::LIST)]);
        self.runtime.placeholders.set("standard", [standard]);
        let search = self.precompiled.iter().flat_map(|it| ["-isystem".as_ref(), it.as_os_str()]);
        let flags = self.flags.iter().map(OsStr::new);
        let flags = flags.chain(self.search_paths.flags.iter().map(AsRef::as_ref));
        self.runtime
            .placeholders
            .set("flags", flags.chain(search).chain(self.objects.iter().map(AsRef::as_ref)));
        let mut readable = self.readable();
        let headers = self.search_paths.headers(&self.sources, language, worker.executor);
        readable.extend(headers.into_iter().map(Into::into));
        readable.extend(self.precompiled.iter().chain(&self.objects).map(Into::into));

        let mut environment = self.environment();
        // The compiler's temporary files can outgrow a job's own folder, so they go elsewhere.
        environment.push(("TMPDIR".into(), temporary.into()));
        let memory_mib = u64::from(language.compile_memory);
        environment.extend(self.runtime.environment(memory_mib));
        environment.extend(self.search_paths.variables.iter().cloned());
        let time = Duration::from_secs(language.compile_seconds.into());
        let hidden = worker.executor.hidden().iter().map(Into::into).collect();
        let job = Job {
            command: self.runtime.placeholders.command(command, memory_mib),
            environment,
            working_folder: Some(folder.into()),
            input_file: None,
            output_file: None,
            working_files: Vec::new(),
            input: None,
            access: Access { readable, listable: Vec::new(), writable, hidden, may_fork: true },
            limits: self.limits(time),
        };
        let output = worker.scratch("output")?;
        let outcome = worker.run(&job, &output)?;
        if outcome.succeeded() {
            return Ok(None);
        }
        trial::require_started(language, &self.tools[0].path, &outcome)?;
        let mut said = std::fs::read(&output).map_err(Error::reading(&output))?;
        said.truncate(8192);
        said.extend(&outcome.stderr);
        let log = self.renamed(folder).restore(&said).replace(['‘', '’'], "'");
        let has_two_mains =
            self.sources.grader.is_some() && TWO_MAINS.iter().any(|it| log.contains(it));
        let hint = has_two_mains
            .then_some("the problem's grader has `main`; remove yours")
            .or(language.hint(&log));
        let summary = match (outcome.stop, hint.or(first_error(&log))) {
            (None, Some(cause)) => cause.trim().to_owned(),
            _ => format!("the compiler {}", ending(&outcome, &job.limits)),
        };
        Ok(Some(CompileError { summary, log, language: language.name.clone() }))
    }
}

/// The line of a compiler's log that states its first complaint.
pub(super) fn first_error(log: &str) -> Option<&str> {
    const MARKS: [&str; 6] =
        ["error:", "error[", "error CS", "Error:", "undefined reference", "multiple definition"];
    let states_error = |line: &&str| MARKS.iter().any(|mark| line.contains(mark));
    log.lines().find(states_error).or(log.lines().find(|line| line.contains(": ")))
}
