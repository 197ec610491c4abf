//! How long a run on a short input may take. A search that is drawn to slow inputs would else try
//! hardly any.
//!
//! Runs of up to 4 times the usual time, of up to 16 times, and so on each have an equal share of the
//! time. A run is given up at the longest of those that has time left.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::time_share::TimeShare;

/// How many times the usual time a run of each kind may take. The last kind has no end.
const FACTORS: [u32; 4] = [4, 16, 100, u32::MAX];
const SHARE_OF_EACH: f64 = 0.14;
/// One edit may make a run so many times as long.
const GROWTH: u32 = 6;
/// A longer input is expected to be slow, and the schedule shares out its time.
const SHORT_BYTES: usize = 20_000;
const USUAL_TIME: Duration = Duration::from_micros(1500);
const TIME_PER_BYTE: Duration = Duration::from_nanos(600);

pub struct Patience {
    shares: [TimeShare; FACTORS.len()],
    /// The time of the quickest run so far, which any input takes.
    least_micros: AtomicU64,
}

impl Patience {
    pub fn new(jobs: usize) -> Self {
        Self {
            shares: FACTORS.map(|_| TimeShare::new(SHARE_OF_EACH, jobs)),
            least_micros: u64::MAX.into(),
        }
    }

    fn usual_time(&self, bytes: usize) -> Duration {
        let least = Duration::from_micros(self.least_micros.load(Ordering::Relaxed));
        least.saturating_mul(2).saturating_add(USUAL_TIME + TIME_PER_BYTE * bytes as u32)
    }

    /// When to give up a run on an input of so many `bytes`. If that is an edit of one that took the
    /// time of its `parent`, a far longer run means that it has lost what made that one interesting.
    pub fn cutoff(&self, bytes: usize, parent: Option<Duration>) -> Option<Duration> {
        let (open, usual) = (
            self.shares.iter().rposition(|it| it.has_time(parent.is_some())),
            self.usual_time(bytes),
        );
        let shared = usual.saturating_mul(open.map_or(1, |position| FACTORS[position]));
        let own = parent.map_or(Duration::MAX, |time| usual.saturating_add(time * GROWTH));
        (bytes <= SHORT_BYTES).then_some(shared.min(own))
    }

    /// Whether `cutoff` lets a run take far longer than usual.
    pub fn is_long(&self, bytes: usize, cutoff: Duration) -> bool {
        cutoff > self.usual_time(bytes).saturating_mul(FACTORS[0])
    }

    /// Notes that `spent` has gone on a run of the kind that takes `time`.
    pub fn note(&self, bytes: usize, spent: Duration, time: Duration) {
        self.least_micros.fetch_min(time.as_micros() as u64, Ordering::Relaxed);
        let usual = self.usual_time(bytes.min(SHORT_BYTES));
        let kind = FACTORS.iter().position(|factor| time <= usual.saturating_mul(*factor));
        if let Some(kind) = kind.filter(|_| bytes <= SHORT_BYTES && time > usual) {
            self.shares[kind].pay(spent);
        }
    }
}
