//! Watching a running job until it ends or passes a limit.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Pid, PidfdFlags};

use super::folder::OwnFolder;
use super::partner::Partner;
use super::pipes::Drain;
use super::processes::{self, ProcessTree};
use super::spawn::Started;
use crate::{Exit, Limits, Outcome, Stop};

/// However busy the machine is, a job ends at this many times its wall limit.
const MAX_WALL_FACTOR: u32 = 20;
/// After a read this small, the pipes are left alone for a moment: waking us for every line would
/// cost the job CPU time.
const TRICKLE: usize = 4096;
const TRICKLE_PAUSE: Duration = Duration::from_micros(500);

struct Supervisor<'a> {
    pid: Pid,
    started: Instant,
    sample_every: Duration,
    /// The time since the start at the last sample, and for how much of it a thread was ready to
    /// run.
    sampled_at: Duration,
    ready_for: Duration,
    limits: &'a Limits,
    folder: &'a OwnFolder,
    partner: Option<Partner>,
    tree: ProcessTree,
    stdout: Option<Drain>,
    stderr: Drain,
    buffer: Vec<u8>,
}

pub fn watch(
    job: Started,
    limits: &Limits,
    folder: &OwnFolder,
    partner: Option<Partner>,
    judge: &UnixStream,
) -> io::Result<Outcome> {
    let stdout = job.stdout.map(|(pipe, file)| Drain::into_file(pipe, file, limits.output_bytes));
    let mut supervisor = Supervisor {
        pid: job.pid,
        started: job.at,
        sample_every: job.sample_every,
        sampled_at: Duration::ZERO,
        ready_for: Duration::ZERO,
        limits,
        folder,
        partner,
        tree: ProcessTree::default(),
        stdout: stdout.transpose()?,
        stderr: Drain::keeping_ends(job.stderr, limits.output_bytes.saturating_mul(4))?,
        buffer: vec![0; 64 * 1024],
    };
    let ending = supervisor.until_end(judge);
    let wall = supervisor.started.elapsed();
    supervisor.tree.kill_all();
    while supervisor.pump()? > 0 {}
    // The reason for a kill is recorded when it is decided: the final figures can read just under.
    let (exit, stop) = match ending? {
        End::Exited(exit) => (
            exit,
            supervisor.limit_passed().or(supervisor.folder.is_overfull().then_some(Stop::Folder)),
        ),
        End::Stopped(stop) => (Exit::Signal(libc::SIGKILL), Some(stop)),
    };
    let (cpu, memory_kib) = (supervisor.tree.cpu(), supervisor.tree.peak_kib());
    let stderr = supervisor.stderr.into_bytes();
    Ok(Outcome { exit, stop, cpu, wall, memory_kib, stderr, lacks_output_file: false })
}

/// How the watch over a job ends.
enum End {
    /// Its first process has ended by itself.
    Exited(Exit),
    /// It must be killed, for this reason.
    Stopped(Stop),
}

impl Supervisor<'_> {
    fn until_end(&mut self, judge: &UnixStream) -> io::Result<End> {
        // The pidfd only wakes us early, so an old kernel can do without it.
        let pidfd = rustix::process::pidfd_open(self.pid, PidfdFlags::empty()).ok();
        let (mut next_sample, mut is_trickling) = (self.started + self.sample_every, false);
        loop {
            let mut sources = vec![judge.as_fd()];
            sources.extend(pidfd.as_ref().map(AsFd::as_fd));
            let mut timeout = next_sample.saturating_duration_since(Instant::now());
            if is_trickling {
                timeout = timeout.min(TRICKLE_PAUSE);
            } else {
                sources.extend(self.stdout.iter().chain([&self.stderr]).filter_map(Drain::fd));
            }
            // During a job, the judge's socket becomes ready only if the judge cancels it, or dies.
            if first_is_ready(&sources, timeout)? {
                return Ok(End::Stopped(Stop::Cancelled));
            }
            if let (Some(exit), _) = self.tree.reap(Some(self.pid)) {
                return Ok(End::Exited(exit));
            }
            is_trickling = (1..TRICKLE).contains(&self.pump()?);
            let mut stop = self.limit_passed();
            if stop.is_none() && Instant::now() >= next_sample {
                stop = self.sample();
                next_sample = Instant::now() + self.sample_every;
            }
            if let Some(stop) = stop {
                return Ok(End::Stopped(stop));
            }
        }
    }

    fn pump(&mut self) -> io::Result<usize> {
        let drains = self.stdout.iter_mut().chain([&mut self.stderr]);
        drains.map(|drain| drain.pump(&mut self.buffer)).sum()
    }

    fn sample(&mut self) -> Option<Stop> {
        let tasks = self.tree.sample();
        let (elapsed, wall) = (self.started.elapsed(), self.limits.wall);
        if processes::is_any_ready() {
            self.ready_for += elapsed - self.sampled_at;
        }
        self.sampled_at = elapsed;
        // Ready, but not running: the machine was busy, which is not the job's fault.
        let starved = self.ready_for.saturating_sub(self.tree.cpu());
        let excused = starved + self.partner_busy_for();
        let is_late = elapsed > (wall + excused).min(wall.saturating_mul(MAX_WALL_FACTOR));
        self.limit_passed()
            .or((tasks > self.limits.tasks).then_some(Stop::Tasks))
            .or(is_late.then_some(Stop::Wall))
            .or_else(|| self.folder.is_overfull().then_some(Stop::Folder))
    }

    /// Trades figures with the partner's launcher, if there is one.
    fn partner_busy_for(&mut self) -> Duration {
        // A job that is nearly out of CPU time excuses its partner no longer. Otherwise a solution
        // that asks without end would outlast a slow interactor, which would take the blame.
        let has_time = self.tree.cpu() < self.limits.cpu.mul_f64(0.9);
        let busy_for = if has_time { self.ready_for } else { Duration::ZERO };
        self.partner.as_mut().map_or(Duration::ZERO, |partner| partner.exchange(busy_for))
    }

    /// The limit that the figures so far show to be passed. It takes no new sample.
    fn limit_passed(&self) -> Option<Stop> {
        let peak_kib = self.tree.peak_kib();
        let stderr = if self.limits.counts_stderr { self.stderr.total() } else { 0 };
        if self.stdout.as_ref().map_or(0, Drain::total) + stderr > self.limits.output_bytes {
            Some(Stop::Output)
        } else if peak_kib > self.limits.memory_bytes / 1024 {
            Some(Stop::Memory { in_stack: processes::stack_kib(self.pid) > peak_kib / 2 })
        } else if self.tree.cpu() > self.limits.cpu {
            Some(Stop::Cpu)
        } else {
            self.stderr.is_over_limit().then_some(Stop::Stderr)
        }
    }
}

/// Waits for any of `sources`, and says whether the first is readable or closed.
fn first_is_ready(sources: &[BorrowedFd<'_>], timeout: Duration) -> io::Result<bool> {
    let mut fds: Vec<_> = sources.iter().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut fds, Some(&timeout)))?;
    Ok(!fds[0].revents().is_empty())
}
