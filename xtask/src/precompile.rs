//! Making precompiled headers in a process of their own, once the report is out of the way.

use std::process::{Command, Stdio};

use hardcase_exec::{BuildOptions, Executor, wanted_headers};

/// The first argument of such a process. It is no command, and may change.
const FLAG: &str = "--hardcase-precompile";

/// Starts such a process for each header that this run missed, and does not wait for it.
pub fn start_wanted(executor: &Executor, is_confined: bool) {
    let wanted = wanted_headers(executor);
    let Ok(program) = std::env::current_exe() else { return };
    for BuildOptions { language, sanitize, .. } in wanted {
        let mut command = Command::new(&program);
        command.args([FLAG, &language.unwrap_or_default()]);
        command.args([sanitize, is_confined].map(|flag| flag.to_string()));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        // A failure is ignored: without the header, builds are only slower. The thread reaps the
        // child, which matters under `check --watch`.
        if let Ok(mut child) = command.spawn() {
            let _ = std::thread::Builder::new().spawn(move || child.wait());
        }
    }
}

/// What such a process is asked to do.
pub struct Request {
    pub build: BuildOptions,
    pub is_confined: bool,
}

impl Request {
    /// The request in this process's arguments, if [`start_wanted`] started it.
    pub fn of_this_process() -> Option<Self> {
        let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let [flag, language, sanitize, confined] =
            <[_; 4]>::try_from(Vec::from_iter(words)).ok()?;
        let build = BuildOptions {
            language: Some(language),
            sanitize: sanitize == "true",
            ..BuildOptions::default()
        };
        (flag == FLAG).then_some(Self { build, is_confined: confined == "true" })
    }
}
