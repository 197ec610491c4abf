//! What the judge asks for, and what it hears back.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// One process to run. Paths are absolute, and are `OsString`s so that any name can be sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// The program, then its arguments.
    pub command: Vec<OsString>,
    /// Its whole environment, apart from `HOME` and `TMPDIR`, which name a folder of its own.
    pub environment: Vec<(OsString, OsString)>,
    /// Its working folder. With `None`, it starts in its own folder.
    pub working_folder: Option<OsString>,
    /// Its own folder starts with a copy of what these folders hold. A later one wins a clash.
    pub working_files: Vec<OsString>,
    /// The file on its standard input, if its streams are captured.
    pub input: Option<OsString>,
    /// A file that it finds in its own folder.
    pub input_file: Option<InputFile>,
    /// The name of a file in its own folder. If it writes that, it is captured in place of its
    /// standard output.
    pub output_file: Option<String>,
    /// What it may touch beyond the system's own files.
    pub access: Access,
    /// When it is stopped.
    pub limits: Limits,
}

/// A file that is copied into a job's own folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputFile {
    /// Its name there.
    pub name: String,
    /// What it is a copy of.
    pub source: OsString,
}

/// What a confined job may touch. A folder includes all that is under it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Access {
    /// It may read and run these.
    pub readable: Vec<OsString>,
    /// It may see the names in these.
    pub listable: Vec<OsString>,
    /// It may do anything in these folders.
    pub writable: Vec<OsString>,
    /// These stay unreadable even where a readable folder holds them. They have no symbolic links.
    pub hidden: Vec<OsString>,
    /// Whether it may start processes. Threads are always allowed.
    pub may_fork: bool,
}

/// When a job is stopped. Each counts over all its threads and processes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// User and system time.
    pub cpu: Duration,
    /// Time on the clock, not counting time spent waiting for a core, or for a busy partner.
    pub wall: Duration,
    /// Resident memory.
    pub memory_bytes: u64,
    /// Captured standard output.
    pub output_bytes: u64,
    /// Whether standard error counts towards `output_bytes` too.
    pub counts_stderr: bool,
    /// Any one file that it writes.
    pub file_bytes: u64,
    /// Threads and processes at once.
    pub tasks: u32,
}

/// Where a job's standard input and output lead.
#[derive(Clone, Copy, Debug)]
pub enum Streams<'a> {
    /// It reads [`Job::input`], and its output is appended to this file.
    Captured(&'a File),
    /// It talks through these pipes.
    Piped(&'a PipeReader, &'a PipeWriter),
}

/// How a job went.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// How its first process ended.
    pub exit: Exit,
    /// The limit that it passed, whether it was killed for that or ended by itself.
    pub stop: Option<Stop>,
    /// User and system time of everything that ran.
    pub cpu: Duration,
    /// Time on the clock.
    pub wall: Duration,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// Its standard error; of a long one, the start and the end.
    pub stderr: Vec<u8>,
    /// Whether it did not write its [`Job::output_file`].
    pub lacks_output_file: bool,
}

impl Outcome {
    /// Whether it exited with 0 within its limits.
    pub fn succeeded(&self) -> bool {
        self.stop.is_none() && self.exit == Exit::Code(0)
    }
}

/// How one run of a [`crate::ForkServer`] went.
#[derive(Clone, Debug)]
pub struct ForkedRun {
    /// Whether it exited with 0.
    pub succeeded: bool,
    /// Whether it was ended when its time was up.
    pub timed_out: bool,
    /// User and system time since the fork.
    pub cpu: Duration,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// What it printed, if it succeeded.
    pub output: Vec<u8>,
}

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    /// It exited with this code.
    Code(i32),
    /// This signal killed it; see [`crate::describe_signal`].
    Signal(i32),
}

/// The limit that a job passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// [`Limits::cpu`].
    Cpu,
    /// [`Limits::wall`].
    Wall,
    /// [`Limits::memory_bytes`].
    Memory {
        /// Whether most of it was the main thread's stack.
        in_stack: bool,
    },
    /// [`Limits::output_bytes`].
    Output,
    /// Four times [`Limits::output_bytes`], on standard error.
    Stderr,
    /// [`Limits::tasks`].
    Tasks,
    /// Its own folder grew past 64 MiB or 1,024 files.
    Folder,
    /// No limit was passed: a [`crate::Canceller`] ended it.
    Cancelled,
}

/// What a launcher enforces, beside the limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Protections {
    /// A job reads only the system's files and what it is given.
    pub reads: bool,
    /// A job changes nothing outside its own folders.
    pub writes: bool,
    /// A job opens no socket.
    pub network: bool,
    /// A job signals no process but its own.
    pub signals: bool,
    /// A job sees no other process, and its folder has a hard size.
    pub namespaces: bool,
}

/// Why a job has no outcome.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The job's program could not be executed.
    #[error("{0}")]
    Start(io::Error),
    /// The launcher itself failed.
    #[error("the launcher failed: {0}")]
    Launcher(#[from] io::Error),
    /// This is not Linux.
    #[error(
        "running programs needs Linux; use WSL 2 on Windows, or a Linux container or virtual machine on macOS"
    )]
    Unsupported,
}
