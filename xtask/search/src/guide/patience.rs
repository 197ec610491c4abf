//! How long a traced run may take. A search drawn to slow inputs would else try hardly any.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::time_share::TimeShare;

/// The part of the time for runs that take far longer than their input is long.
const SLOW_SHARE: f64 = 0.3;
/// A longer input is expected to be slow, and the schedule shares out its time.
const SHORT_BYTES: usize = 20_000;
const USUAL_TIME: Duration = Duration::from_millis(6);
const TIME_PER_BYTE: Duration = Duration::from_nanos(400);

pub struct Patience {
    slow_runs: TimeShare,
    /// The time of the quickest run so far, which any input takes.
    least_micros: AtomicU64,
}

impl Patience {
    pub fn new(jobs: usize) -> Self {
        Self { slow_runs: TimeShare::new(SLOW_SHARE, jobs), least_micros: u64::MAX.into() }
    }

    fn usual_time(&self, bytes: usize) -> Duration {
        let least = Duration::from_micros(self.least_micros.load(Ordering::Relaxed));
        least.saturating_mul(3).saturating_add(USUAL_TIME + TIME_PER_BYTE * bytes as u32)
    }

    /// When to give up a run on an input of so many `bytes`. `None` while slow runs have time left.
    pub fn cutoff(&self, bytes: usize) -> Option<Duration> {
        (bytes <= SHORT_BYTES && !self.slow_runs.has_time(true)).then(|| self.usual_time(bytes))
    }

    /// Notes that a run has taken `time` to its end.
    pub fn note(&self, bytes: usize, time: Duration) {
        self.least_micros.fetch_min(time.as_micros() as u64, Ordering::Relaxed);
        if bytes <= SHORT_BYTES && time > self.usual_time(bytes) {
            self.slow_runs.pay(time);
        }
    }
}
