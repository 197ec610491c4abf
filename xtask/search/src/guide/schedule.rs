//! What the next batch of a guided search does. Each activity has a share of the time.

use std::time::Duration;

/// A batch is to take each worker about this long.
const BATCH_TIME: Duration = Duration::from_millis(15);
const MAX_BATCH: u128 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// The inputs that come without a guide.
    Unguided,
    /// Draws of any pattern, below full size.
    Draw,
    /// Draws at one common scale, mostly with one pattern changed from those that did best.
    ComparePatterns,
    /// Edits of the best inputs of this size.
    Edit(usize),
    /// Taking what did well at a small size to full size.
    Grow,
    /// Looking for the value of one number at which the answer changes.
    FindStep,
}

struct Account {
    activity: Activity,
    share: f64,
    spent: Duration,
    /// For how many requests.
    requests: usize,
}

pub struct Schedule {
    accounts: Vec<Account>,
}

impl Schedule {
    /// Of all the time, the part `unguided` goes to [`Activity::Unguided`].
    pub fn new(unguided: f64, has_format: bool, has_sizes: bool) -> Self {
        let if_sized = |share, otherwise| if has_sizes { share } else { otherwise };
        let guided = [
            (Activity::Draw, if_sized(6.0, 20.0)),
            (Activity::ComparePatterns, if_sized(9.0, 0.0)),
            (Activity::Edit(0), if_sized(6.0, 4.0)),
            (Activity::Edit(1), if_sized(15.0, 6.0)),
            (Activity::Edit(2), 10.0),
            (Activity::Edit(3), if_sized(18.0, 40.0)),
            (Activity::Grow, if_sized(29.0, 0.0)),
            (Activity::FindStep, if_sized(7.0, 20.0)),
        ];
        let guided =
            guided.map(|(activity, percent)| (activity, percent / 100.0 * (1.0 - unguided)));
        let all = guided.into_iter().filter(|_| has_format).chain([(Activity::Unguided, unguided)]);
        let account =
            |(activity, share)| Account { activity, share, spent: Duration::ZERO, requests: 0 };
        Self { accounts: all.filter(|(_, share)| *share > 0.0).map(account).collect() }
    }

    /// The activity that is furthest behind its share, and how many requests each worker gets.
    pub fn next(&self) -> (Activity, usize) {
        let lead = |it: &Account| it.spent.as_secs_f64() / it.share;
        let behind = self.accounts.iter().min_by(|a, b| lead(a).total_cmp(&lead(b)));
        let Some(Account { activity, spent, requests, .. }) = behind else {
            return (Activity::Unguided, 1);
        };
        let count = BATCH_TIME.as_micros() * *requests as u128 / spent.as_micros().max(1);
        (*activity, count.clamp(1, MAX_BATCH) as usize)
    }

    /// Notes that each worker has taken `time` for so many `requests` of `activity`.
    pub fn pay(&mut self, activity: Activity, requests: usize, time: Duration) {
        for account in self.accounts.iter_mut().filter(|it| it.activity == activity) {
            (account.spent, account.requests) = (account.spent + time, account.requests + requests);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_work_gets_its_share_of_the_time_and_no_more() {
        let (mut schedule, mut slow, mut all) = (Schedule::new(0.5, true, true), 0.0, 0.0);
        for _ in 0..5000 {
            let (activity, count) = schedule.next();
            let seconds = if activity == Activity::Grow { 0.5 } else { 0.001 } * count as f64;
            schedule.pay(activity, count, Duration::from_secs_f64(seconds));
            (slow, all) =
                (slow + if activity == Activity::Grow { seconds } else { 0.0 }, all + seconds);
        }
        assert!((0.13..0.16).contains(&(slow / all)), "{slow} of {all}");
    }
}
