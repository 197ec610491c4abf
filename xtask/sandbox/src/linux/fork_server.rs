//! Talking with a job that stays, and forks a copy of itself for each input.
//!
//! The launcher confines and watches it like any job. It starts with four descriptors:
//!
//! | number | is |
//! |---|---|
//! | 0, 1 | Files in memory, which we fill and empty between runs. |
//! | 3 | A socket. It says [`GREETING`], and then answers each request. |
//! | 4 | A file in memory, in which a run may leave notes for us. |
//!
//! A request is one 64-bit number: the microseconds of CPU time that the run may use; under 20 ms
//! they count on the clock, since a timer of CPU time is too coarse. Its answer is three
//! numbers: the wait status, the microseconds used, and the peak memory in KiB. If a run leaves a
//! process or a file behind, the server exits without an answer, so that no later run can see it.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::fs::MemfdFlags;
use rustix::net::SendFlags;

use super::client::Launcher;
use crate::{ForkedRun, Job};

const GREETING: &[u8; 8] = b"hardcase";
const START_TIME: Duration = Duration::from_secs(5);
/// The size of the file for notes.
const NOTES_BYTES: u64 = 1 << 20;

/// A started program, from which runs are forked. Dropping it ends all its processes.
#[derive(Debug)]
pub struct ForkServer {
    control: UnixStream,
    input: File,
    output: File,
    notes: File,
    /// The time-out that `control` has now.
    patience: Duration,
    _launcher: Launcher,
}

impl ForkServer {
    /// Starts `job`, and waits until it is ready. Its limits hold for all its runs together, but for
    /// that on a file, which bounds each output.
    pub fn start(mut launcher: Launcher, job: &Job) -> io::Result<Self> {
        let in_memory = |name| rustix::fs::memfd_create(name, MemfdFlags::CLOEXEC).map(File::from);
        let (input, output, notes) = (in_memory("in")?, in_memory("out")?, in_memory("notes")?);
        notes.set_len(NOTES_BYTES)?;
        let (mut control, far_end) = UnixStream::pair()?;
        launcher
            .start_server(job, &[input.as_fd(), output.as_fd(), far_end.as_fd(), notes.as_fd()])?;
        drop(far_end);
        control.set_read_timeout(Some(START_TIME))?;
        let mut greeting = [0; GREETING.len()];
        control.read_exact(&mut greeting)?;
        if greeting != *GREETING {
            return Err(io::Error::other("it is no fork server"));
        }
        Ok(Self { control, input, output, notes, patience: START_TIME, _launcher: launcher })
    }

    /// One run on `input`. After an error, such as a run that outlasts `wall`, the server is spent.
    pub fn run(&mut self, input: &[u8], cpu: Duration, wall: Duration) -> io::Result<ForkedRun> {
        if std::mem::replace(&mut self.patience, wall) != wall {
            self.control.set_read_timeout(Some(wall))?;
        }
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.output.set_len(0)?;
        self.input.rewind()?;
        self.output.rewind()?;

        let request = (cpu.as_micros() as u64).max(1).to_ne_bytes();
        rustix::io::retry_on_intr(|| {
            rustix::net::send(&self.control, &request, SendFlags::NOSIGNAL)
        })?;
        let mut answer = [[0; 8]; 3];
        self.control.read_exact(answer.as_flattened_mut())?;
        let [status, micros, memory_kib] = answer.map(u64::from_ne_bytes);

        let succeeded = status == 0;
        let timed_out = [libc::SIGPROF, libc::SIGALRM].contains(&(status as i32 & 0x7f));
        let mut output =
            vec![0; if succeeded { self.output.metadata()?.len() as usize } else { 0 }];
        self.output.read_exact_at(&mut output, 0)?;
        Ok(ForkedRun {
            succeeded,
            timed_out,
            cpu: Duration::from_micros(micros),
            memory_kib,
            output,
        })
    }

    /// Fills `bytes` from the last run's notes, starting at `offset`.
    pub fn read_notes(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.notes.read_exact_at(bytes, offset)
    }
}
