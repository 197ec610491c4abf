//! What the next batch of a guided search does. Each activity has a share of the time.

use std::fmt;
use std::time::Duration;

use super::sizes::LARGE;

use crate::time_share::BATCH_TIME;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// The inputs that come without a guide.
    Unguided,
    /// Draws of any pattern, below full size.
    Draw,
    /// Draws at one common scale, mostly with one pattern changed from those that did best.
    ComparePatterns,
    /// Short inputs grown to one common length, each in some way.
    CompareGrowth,
    /// Many edits in a row, for one goal.
    Climb,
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
    /// For how long it leaves all the time to the others.
    delay: Duration,
    spent: Duration,
    /// For how many requests.
    requests: usize,
}

pub struct Schedule {
    accounts: Vec<Account>,
}

impl Schedule {
    /// Of all the time, the part `unguided` goes to [`Activity::Unguided`].
    /// Work at full size is dear, so it waits for `ripening`, until the short inputs have got good.
    pub fn new(unguided: f64, ripening: Duration, has_format: bool, has_sizes: bool) -> Self {
        let if_sized = |share, otherwise| if has_sizes { share } else { otherwise };
        let guided = [
            (Activity::Draw, if_sized(4.0, 14.0)),
            (Activity::ComparePatterns, if_sized(8.0, 0.0)),
            (Activity::CompareGrowth, if_sized(7.0, 0.0)),
            (Activity::Edit(0), if_sized(6.0, 3.0)),
            (Activity::Edit(1), if_sized(9.0, 4.0)),
            (Activity::Edit(2), 6.0),
            (Activity::Edit(LARGE), if_sized(13.0, 25.0)),
            (Activity::Climb, if_sized(14.0, 26.0)),
            (Activity::Grow, if_sized(29.0, 8.0)),
            (Activity::FindStep, if_sized(5.0, 14.0)),
        ];
        let guided =
            guided.map(|(activity, percent)| (activity, percent / 100.0 * (1.0 - unguided)));
        let all = guided.into_iter().filter(|_| has_format).chain([(Activity::Unguided, unguided)]);
        let account = |(activity, share)| {
            let waits = has_sizes && matches!(activity, Activity::Grow | Activity::Edit(LARGE));
            let delay = if waits { ripening } else { Duration::ZERO };
            Account { activity, share, delay, spent: Duration::ZERO, requests: 0 }
        };
        Self { accounts: all.filter(|(_, share)| *share > 0.0).map(account).collect() }
    }

    /// The activity that is furthest behind its share, and how many requests each worker gets.
    pub fn next(&self) -> (Activity, usize) {
        let lead = |it: &Account| it.spent.as_secs_f64() / it.share + it.delay.as_secs_f64();
        let behind = self.accounts.iter().min_by(|a, b| lead(a).total_cmp(&lead(b)));
        let Some(Account { activity, spent, requests, .. }) = behind else {
            return (Activity::Unguided, 1);
        };
        let count = BATCH_TIME.as_micros() * *requests as u128 / spent.as_micros().max(1);
        // Where a request may take a thousand times as long as the one before, few go together.
        let most = match *activity {
            Activity::Grow | Activity::Climb | Activity::Edit(LARGE) => 2,
            Activity::FindStep | Activity::Edit(2) => 6,
            _ => 32,
        };
        (*activity, count.clamp(1, most) as usize)
    }

    /// Notes that each worker has taken `time` for so many `requests` of `activity`.
    pub fn pay(&mut self, activity: Activity, requests: usize, time: Duration) {
        for account in self.accounts.iter_mut().filter(|it| it.activity == activity) {
            (account.spent, account.requests) = (account.spent + time, account.requests + requests);
        }
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.accounts.iter().try_for_each(|Account { activity, spent, requests, .. }| {
            write!(f, " {activity:?}: {requests} in {spent:.1?};")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_work_gets_its_share_of_the_time_and_no_more() {
        let (mut schedule, mut slow, mut all) =
            (Schedule::new(0.5, Duration::ZERO, true, true), 0.0, 0.0);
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
