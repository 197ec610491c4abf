//! Runs one process under limits, confined, and says what it used. Internal to hardcase.
//!
//! A child inherits its parent's peak memory, so the judge starts no job itself. Each worker has a
//! small [`Launcher`] process: the judge's own binary, run again, whose `main` calls
//! [`serve_if_launcher`] first. `docs/sandbox.md` says what is promised.
//!
//! ```no_run
//! # use hardcase_sandbox::*;
//! # fn judge(job: Job) -> Result<(), Box<dyn std::error::Error>> {
//! let sandbox = Sandbox::new(std::env::current_exe()?, true);
//! let mut launcher = sandbox.launcher()?;
//! let output = std::fs::File::create(launcher.scratch().join("output"))?;
//! let outcome = launcher.run(&job, Streams::Captured(&output))?;
//! assert!(outcome.succeeded());
//! # Ok(()) }
//! ```

mod job;

// Everything that needs Linux, and all `unsafe`, is behind this one boundary.
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
#[allow(unsafe_code)]
mod platform;

pub use job::{
    Access, Error, Exit, ForkedRun, InputFile, Job, Limits, Outcome, Protections, Stop, Streams,
};
pub use platform::{
    Canceller, ForkServer, Launcher, Sandbox, describe_signal, is_executable, keep_freed_memory,
    largest_reservation, make_executable, serve_if_launcher, step_back,
};
