//! Sharing out time, not runs. Otherwise a search would soon do nothing but its slowest work.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// A part of all the workers' time, for one side task of a search.
pub struct TimeShare {
    started: Instant,
    /// The seconds that it earns in each second.
    rate: f64,
    spent_micros: AtomicU64,
}

impl TimeShare {
    /// The `share`, from 0 to 1, of the time of so many `jobs` from now on.
    pub fn new(share: f64, jobs: usize) -> Self {
        Self { started: Instant::now(), rate: share * jobs as f64, spent_micros: 0.into() }
    }

    /// Half of the share is kept for what `is_promising`.
    pub fn has_time(&self, is_promising: bool) -> bool {
        let earned =
            self.started.elapsed().mul_f64(self.rate / if is_promising { 1.0 } else { 2.0 });
        Duration::from_micros(self.spent_micros.load(Ordering::Relaxed)) <= earned
    }

    pub fn pay(&self, time: Duration) {
        self.spent_micros.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
    }

    /// Does `work`, if there is time for it.
    pub fn spend<T>(&self, is_promising: bool, work: impl FnOnce() -> T) -> Option<T> {
        let (started, result) = (Instant::now(), self.has_time(is_promising).then(work)?);
        self.pay(started.elapsed());
        Some(result)
    }
}
