//! Sharing out time, not runs. Otherwise a search would soon do nothing but its slowest work.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// How long a batch of requests should take. A longer run keeps the other workers waiting.
pub const BATCH_TIME: Duration = Duration::from_millis(15);

/// A part of all the workers' time, for one side task of a search.
pub struct TimeShare {
    started: Instant,
    /// The seconds that it earns in each second.
    rate: f64,
    other_jobs: u32,
    spent_micros: AtomicU64,
}

impl TimeShare {
    /// The `share`, from 0 to 1, of the time of so many `jobs` from now on.
    pub fn new(share: f64, jobs: usize) -> Self {
        let (rate, other_jobs) = (share * jobs as f64, (jobs as u32).saturating_sub(1));
        Self { started: Instant::now(), rate, other_jobs, spent_micros: 0.into() }
    }

    /// Half of the share is kept for what `is_promising`.
    pub fn has_time(&self, is_promising: bool) -> bool {
        let earned =
            self.started.elapsed().mul_f64(self.rate / if is_promising { 1.0 } else { 2.0 });
        Duration::from_micros(self.spent_micros.load(Ordering::Relaxed)) <= earned
    }

    /// Pays for a run of `time`, and for the waiting that it causes.
    pub fn pay(&self, time: Duration) {
        let cost = time + time.saturating_sub(BATCH_TIME) * self.other_jobs;
        self.spent_micros.fetch_add(cost.as_micros() as u64, Ordering::Relaxed);
    }

    /// Does `work`, if there is time for it.
    pub fn spend<T>(&self, is_promising: bool, work: impl FnOnce() -> T) -> Option<T> {
        let (started, result) = (Instant::now(), self.has_time(is_promising).then(work)?);
        self.pay(started.elapsed());
        Some(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_pays_for_the_workers_that_wait() {
        let cost = |jobs, millis| {
            let share = TimeShare::new(0.1, jobs);
            share.pay(Duration::from_millis(millis));
            share.spent_micros.into_inner() / 1000
        };
        assert_eq!([cost(1, 115), cost(4, 10), cost(4, 115)], [115, 10, 415]);
    }
}
