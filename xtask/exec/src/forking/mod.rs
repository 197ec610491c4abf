//! Quick runs for a search: forked from a started, confined copy of the program.
//!
//! A forked run gives no verdict. It can only show that all went well, so a caller that sees
//! anything else runs the program in the ordinary way.

mod trace;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use hardcase_base::{Limits, Result, locked};
use hardcase_sandbox::{ForkServer, ForkedRun, Job};
use log::info;

pub use self::trace::{Branch, Comparison, Operands, Trace};
use crate::executor::Executor;
use crate::language::{Language, ServerKind};
use crate::program::{Forking, Launch, Program};

pub(crate) const SERVER_IN_C: &str = include_str!("server.c");
pub(crate) const TRACER: &str = include_str!("tracer.c");
const SERVER_IN_PYTHON: &str = include_str!("server.py");

/// Each takes three processes and five descriptors. Past this, programs run in the ordinary way.
const MAX_SERVERS: usize = 128;
/// What the server itself may use, beside its current run.
const SERVER_MIB: u64 = 64;
const SERVER_TIME: Duration = Duration::from_secs(24 * 3600);

/// One forked run.
pub struct Forked {
    /// How it went.
    pub run: ForkedRun,
    /// What it did, if the program is traced. A C or C++ run that was cut off has one too.
    pub trace: Option<Trace>,
}

impl Program {
    pub(crate) fn allow_forking(&mut self, language: &Language, is_traced: bool) {
        let kind = Some(language.fork_server).filter(|kind| *kind != ServerKind::None);
        self.forking = kind.map(|kind| Forking::new(kind, is_traced));
    }

    /// Whether [`Self::run_forked`] may give a run.
    pub fn can_fork(&self) -> bool {
        self.forking.as_ref().is_some_and(|it| !it.is_given_up.load(Ordering::Relaxed))
    }

    /// Ends its forked runs for good, since they have not behaved like ordinary ones.
    pub fn give_up_forking(&self, why: &str) {
        if let Some(forking) = &self.forking
            && !forking.is_given_up.swap(true, Ordering::Relaxed)
        {
            info!("a program is started anew for each run from now on: {why}");
            locked(&forking.idle).clear();
        }
    }

    /// Runs it on `input`, for at most the CPU time of `limits`. `None` if it cannot be forked, hangs,
    /// passes another limit, or leaves something behind.
    pub fn run_forked(
        &self,
        executor: &Executor,
        limits: &Limits,
        input: &[u8],
    ) -> Result<Option<Forked>> {
        let Some(forking) = self.forking.as_ref().filter(|_| self.can_fork()) else {
            return Ok(None);
        };
        let idle = locked(&forking.idle).pop();
        let started = match idle {
            None => self.start_server(executor, forking, limits)?,
            idle => idle,
        };
        let Some((mut server, token)) = started else { return Ok(None) };
        let Ok(run) = server.run(input, limits.time, limits.wall()) else { return Ok(None) };
        let trace = forking.is_traced.then(|| Trace::read(&server).ok()).flatten();
        locked(&forking.idle).push((server, token));
        Ok(Some(Forked { run, trace }))
    }

    fn start_server(
        &self,
        executor: &Executor,
        forking: &Forking,
        limits: &Limits,
    ) -> Result<Option<(ForkServer, Arc<()>)>> {
        let token = Arc::clone(executor.server_token());
        if Arc::strong_count(&token) > MAX_SERVERS {
            return Ok(None);
        }
        let job = self.server_job(executor, forking, limits)?;
        let launcher = executor.sandbox().launcher().map_err(std::io::Error::other);
        let server = launcher.and_then(|launcher| ForkServer::start(launcher, &job));
        let give_up =
            |error: &_| self.give_up_forking(&format!("no fork server started ({error})"));
        Ok(server.inspect_err(give_up).ok().map(|server| (server, token)))
    }

    fn server_job(&self, executor: &Executor, forking: &Forking, limits: &Limits) -> Result<Job> {
        let mut program = self.clone();
        if let (ServerKind::Python, Launch::Built { runtime, .. }) =
            (forking.kind, &mut program.launch)
        {
            let folder =
                executor.cache().unpacked(&[("server.py", SERVER_IN_PYTHON.as_bytes())])?;
            let [solution, start] =
                ["{solution}", "{source}"].map(|it| runtime.placeholders.text(it, 0));
            runtime.placeholders.set("source", [folder.join("server.py").into(), solution, start]);
            program.access.readable.push(folder.into());
        }
        let mut job = program.job(limits, None);
        let mode = if forking.is_traced { "trace" } else { "run" };
        job.environment.push(("HARDCASE_FORK_SERVER".into(), mode.into()));
        job.access.may_fork = true;
        (job.limits.cpu, job.limits.wall) = (SERVER_TIME, SERVER_TIME);
        job.limits.memory_bytes += SERVER_MIB << 20;
        job.limits.file_bytes = job.limits.file_bytes.min(job.limits.output_bytes);
        Ok(job)
    }
}
