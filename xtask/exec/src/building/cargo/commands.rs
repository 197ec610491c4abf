//! Running cargo, confined and offline, and telling whose fault a failure is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hardcase_base::files::list_folder;
use hardcase_base::{Error, Result};
use hardcase_sandbox::{Access, Job, Limits, is_executable, make_executable};

use super::package::{MANIFEST, Package};
use super::readable;
use super::seen_files::SeenFiles;
use super::stand_in::StandIn;
use crate::building::CompileError;
use crate::building::attempts::first_error;
use crate::building::build::Build;
use crate::ending::ending;
use crate::executor::{Executor, Worker};

/// The first build compiles every dependency.
const CPU_TIME: Duration = Duration::from_secs(900);
const MEMORY_MIB: u64 = 4096;

pub struct Cargo<'a> {
    program: PathBuf,
    build: &'a Build<'a>,
    package: &'a Package,
    stand_in: &'a StandIn,
    /// The files of the package, and of those that it names by path.
    code: Vec<OsString>,
    access: Access,
}

impl<'a> Cargo<'a> {
    /// The cargo of the toolchain of `build`, for the solution at `source`.
    pub fn new(
        executor: &Executor,
        build: &'a Build<'a>,
        package: &'a Package,
        stand_in: &'a StandIn,
        source: &Path,
    ) -> Result<Self> {
        let beside = build.tools[0].sibling("cargo");
        let Some(cargo) = beside.or_else(|| executor.languages().tools.find("cargo", None)) else {
            let remedy = "a Rust source with crates needs it; see https://rustup.rs".to_owned();
            return Err(Error::MissingProgram { program: "cargo".to_owned(), remedy });
        };
        let mut access = readable::code_of(package, source, executor.hidden())?;
        let code = access.readable.clone();
        let folders =
            [cargo.needs(), StandIn::downloads(), vec![stand_in.package(), stand_in.home()]];
        access.readable.extend(folders.into_iter().flatten().map(Into::into));
        access.readable.extend(build.readable());
        access.hidden = executor.hidden().iter().map(Into::into).collect();
        access.may_fork = true;
        Ok(Self { program: cargo.path, build, package, stand_in, code, access })
    }

    /// Settles the versions of the crates, and fails unless all are on this machine. No code of
    /// theirs runs yet, so cargo may write the stand-in's lock.
    pub fn require_downloads(&self, worker: &mut Worker<'_>) -> Result<()> {
        let arguments = ["tree", "--offline", "--edges=normal,build"];
        let Some(log) = self.run(worker, &arguments, &self.stand_in.package())? else {
            return Ok(());
        };
        let is_download = ["offline", "failed to download", "failed to unpack"];
        let what = match is_download.iter().any(|sign| log.contains(sign)) {
            true => "its crates are not all downloaded; run `cargo fetch` in its folder",
            false => "cargo cannot use it; if `cargo build` can, try --no-sandbox",
        };
        Err(self.failure(what, &log))
    }

    /// Removes the builds of the user's own packages, if cargo would take a changed one for fresh.
    pub fn forget_stale_builds(&self, worker: &mut Worker<'_>) -> Result<()> {
        let seen = SeenFiles::new(self.stand_in.record(), &self.code);
        if seen.has_backdated_change() {
            let mut packages = Vec::new();
            for folder in readable::folders_of(self.package)? {
                packages.extend(Package::above(&folder)?);
            }
            let mut arguments = vec!["clean", "--frozen", "--release"];
            arguments.extend(packages.iter().flat_map(|it| ["--package", it.name()]));
            let target = self.stand_in.target();
            // Cargo refuses the name of a package that it does not use, such as an idle patch.
            if self.run(worker, &arguments, &target)?.is_some() {
                let emptied = std::fs::remove_dir_all(&target);
                emptied
                    .and_then(|()| std::fs::create_dir(&target))
                    .map_err(Error::writing(&target))?;
            }
        }
        seen.save()
    }

    /// Builds the solution. Returns the complaint, if the package's own code does not compile.
    pub fn build(&self, worker: &mut Worker<'_>) -> Result<Option<CompileError>> {
        let arguments = ["build", "--frozen", "--release", "--bin", &self.stand_in.program];
        let log = loop {
            match self.run(worker, &arguments, &self.stand_in.target())? {
                None => return Ok(None),
                Some(_) if self.give_run_bits() => {}
                Some(log) => break log,
            }
        };
        if log.contains("Invalid cross-device link") {
            let what = "before Linux 5.19, cargo cannot build a library confined; use --no-sandbox";
            return Err(self.failure(what, ""));
        }
        if log.lines().any(|line| line.starts_with("error") && line.contains("Permission denied")) {
            let what = "a confined build may read only its code; use --no-sandbox";
            return Err(self.failure(what, &log));
        }
        let own_failure = format!("error: could not compile `{}`", self.package.name());
        let Some((log, _)) = log.split_once(&own_failure) else {
            let what = "a crate that it needs does not build; if `cargo build --release` works, \
                        try --no-sandbox";
            return Err(self.failure(what, &log));
        };
        let names = self.build.renamed(self.stand_in.source_folder().as_ref());
        let (log, language) = (names.restore(log.as_bytes()), self.build.language);
        let summary = language.hint(&log).or(first_error(&log)).unwrap_or_default().to_owned();
        Ok(Some(CompileError { summary, log, language: language.name.clone() }))
    }

    /// A confined GNU linker cannot make a build script executable. Returns whether one was mended.
    fn give_run_bits(&self) -> bool {
        let folders = list_folder(&self.stand_in.target().join("release/build"));
        let files = folders.iter().flatten().flat_map(|it| list_folder(it).unwrap_or_default());
        let is_script = |path: &PathBuf| {
            path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"build-script-"))
                && path.canonicalize().is_ok_and(|real| real == *path && real.is_file())
        };
        let lacking = files.filter(is_script).filter(|path| !is_executable(path));
        lacking.filter(|path| make_executable(path).is_ok() && is_executable(path)).count() > 0
    }

    /// Runs cargo, which may write only in `writable`. Returns what it said, if it fails.
    fn run(
        &self,
        worker: &mut Worker<'_>,
        arguments: &[&str],
        writable: &Path,
    ) -> Result<Option<String>> {
        let temporary = worker.scratch("compiler")?;
        std::fs::create_dir(&temporary).map_err(Error::writing(&temporary))?;
        let mut command = vec![self.program.clone().into(), "--quiet".into()];
        command.extend(arguments.iter().map(OsString::from));
        command.extend(["--manifest-path".into(), self.stand_in.package().join(MANIFEST).into()]);
        // The package's profile says how to optimise.
        let flags = self.build.flags.iter().map(String::as_str).filter(|flag| *flag != "-O");
        let flags: Vec<_> = ["--cfg=ONLINE_JUDGE", "-Awarnings"].into_iter().chain(flags).collect();
        let mut environment = self.build.environment();
        environment.extend(self.build.runtime.environment(MEMORY_MIB));
        environment.extend([
            ("TMPDIR".into(), temporary.clone().into()),
            ("RUSTC".into(), self.build.tools[0].path.clone().into()),
            ("CARGO_HOME".into(), self.stand_in.home().into()),
            ("CARGO_TARGET_DIR".into(), self.stand_in.target().into()),
            ("CARGO_BUILD_JOBS".into(), worker.executor.jobs().min(8).to_string().into()),
            ("CARGO_ENCODED_RUSTFLAGS".into(), flags.join("\x1f").into()),
        ]);
        let writable = vec![writable.into(), temporary.into()];
        let job = Job {
            command,
            environment,
            // Cargo reads a config in each folder above this one, and the cache may lie in the home.
            working_folder: None,
            input_file: None,
            output_file: None,
            working_files: Vec::new(),
            input: None,
            access: Access { writable, ..self.access.clone() },
            limits: Limits { memory_bytes: MEMORY_MIB << 20, ..self.build.limits(CPU_TIME) },
        };
        let output = worker.scratch("output")?;
        let outcome = worker.run(&job, &output)?;
        let log = String::from_utf8_lossy(&outcome.stderr).into_owned();
        if outcome.stop.is_some() {
            let what = format!("cargo {}; use fewer crates", ending(&outcome, &job.limits));
            return Err(self.failure(&what, &log));
        }
        Ok((!outcome.succeeded()).then_some(log))
    }

    /// A failure that is no verdict, with the start of cargo's `log`.
    fn failure(&self, what: &str, log: &str) -> Error {
        let (ours, theirs) = (self.stand_in.package(), &self.package.folder);
        let log = log.replace(&*ours.to_string_lossy(), &theirs.to_string_lossy());
        let lines = log.lines().filter(|line| !line.trim().is_empty()).take(12);
        let quoted: String = lines.map(|line| format!("\n  {line}")).collect();
        Error::unusable(&self.package.manifest_path(), format!("{what}{quoted}"))
    }
}
