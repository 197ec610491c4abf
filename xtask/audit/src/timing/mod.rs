//! The time limit lies well between the slowest accepted and the fastest too-slow solution.

mod trials;

use std::time::Duration;

use hardcase_base::Result;
use hardcase_base::wording::seconds;

use self::trials::{Timer, Trial, trials};
use crate::finding::{Finding, Flaw};
use crate::solutions::Judged;
use crate::{Auditor, Section, Subject};

/// The ICPC format's margins: the limit over an accepted time, and a too-slow time over the limit.
const ABOVE_ACCEPTED: f64 = 2.0;
const BELOW_TOO_SLOW: f64 = 1.5;
/// A solution that times out is run again with this many times the limit.
const PATIENCE: u32 = 2;

/// The times of the solutions that decide the limit. A language's extra time is divided out.
#[derive(Clone, Debug)]
pub struct Timing {
    /// The problem's time limit.
    pub limit: Duration,
    /// The slowest accepted solution, and its time on its slowest test. A partial solution counts
    /// as accepted in the groups that it should pass, and as too slow where only time stops it.
    pub accepted: (String, Duration),
    /// The fastest too-slow solution, and its time. Twice the limit means that it was stopped
    /// there.
    pub too_slow: Option<(String, Duration)>,
    /// A limit that leaves both margins, or else is as far from both as it can be. There is none
    /// while a too-slow solution passes, since the tests may just be too small to show it.
    pub suggested: Option<Duration>,
}

impl Auditor<'_> {
    pub(super) fn time_limit(&self, solutions: &[Judged]) -> Result<(Section, Option<Timing>)> {
        if self.problem.task.is_output_only() {
            return Ok((
                Section::new(Subject::TimeLimit, "contestants have none", Vec::new()),
                None,
            ));
        }
        let (mut accepted, mut too_slow) = (Vec::new(), Vec::new());
        for judged in solutions {
            let mut timer = Timer::new(self, judged);
            for Trial { name, is_too_slow, tests } in trials(judged) {
                let times = if is_too_slow { &mut too_slow } else { &mut accepted };
                times.push((name, timer.slowest_run(&tests)?));
            }
        }
        let Some(accepted) = accepted.into_iter().max_by_key(|(_, time)| *time) else {
            let why = "no accepted solution was timed";
            return Ok((Section::unchecked(Subject::TimeLimit, why), None));
        };
        let too_slow = too_slow.into_iter().min_by_key(|(_, time)| *time);
        let limit = self.problem.limits.time;
        let slow_time = too_slow.as_ref().map(|(_, time)| *time);
        let suggested = slow_time
            .is_none_or(|time| time > limit)
            .then(|| suggest(limit, accepted.1, slow_time));
        let timing = Timing { limit, accepted, too_slow, suggested };
        Ok((timing.section(), Some(timing)))
    }
}

impl Timing {
    /// A solution's time in words: rounded up, or "over" if the solution was stopped.
    fn show(&self, time: Duration) -> String {
        match time >= self.limit * PATIENCE {
            true => format!("over {}", seconds(time)),
            false => seconds(time + Duration::from_micros(999)),
        }
    }

    /// What to do about a limit that is too tight or too loose.
    fn remedy(&self) -> String {
        let Self { limit, accepted, too_slow, suggested: Some(suggested) } = self else {
            return "add a test on which the too-slow solution is slow, and audit again".to_owned();
        };
        match too_slow {
            Some((_, slow))
                if accepted.1.mul_f64(ABOVE_ACCEPTED * BELOW_TOO_SLOW) > *slow
                    && *slow < *limit * PATIENCE =>
            {
                format!(
                    "no limit leaves both margins, and {} is midway; add tests that part the two further",
                    seconds(*suggested)
                )
            }
            _ => format!("set the time limit to {}", seconds(*suggested)),
        }
    }

    fn section(&self) -> Section {
        let Self { limit, accepted, too_slow, suggested } = self;
        let remedy = self.remedy();
        let finding = |flaw, (name, time): &(String, Duration), how: &str| {
            let message = format!(
                "{name} takes {}, {how} the limit of {}",
                self.show(*time),
                seconds(*limit)
            );
            Finding::warning(flaw, message).mended_by(&remedy)
        };
        let tight = Some(accepted).filter(|(_, time)| time.mul_f64(ABOVE_ACCEPTED) > *limit);
        let loose = too_slow.as_ref().filter(|(_, time)| *time < limit.mul_f64(BELOW_TOO_SLOW));
        let findings = [
            tight.map(|it| finding(Flaw::TimeLimitTight, it, "more than half")),
            loose.map(|it| finding(Flaw::TimeLimitLoose, it, "less than 1.5 times")),
        ];
        let other = match too_slow {
            Some((_, time)) => format!("fastest too slow {}", self.show(*time)),
            None => "no too-slow one was timed".to_owned(),
        };
        let accepted = self.show(accepted.1);
        let suggested =
            suggested.map(|it| format!("; suggested {}", seconds(it))).unwrap_or_default();
        let summary =
            format!("{}; slowest accepted {accepted}, {other}{suggested}", seconds(*limit));
        Section::new(Subject::TimeLimit, summary, findings.into_iter().flatten().collect())
    }
}

/// The time limit to suggest: the current one if it leaves both margins, else a round one if that
/// fits.
fn suggest(limit: Duration, accepted: Duration, too_slow: Option<Duration>) -> Duration {
    let least = accepted.as_secs_f64() * ABOVE_ACCEPTED;
    // For a solution that was stopped, the time is only a lower bound.
    let was_stopped = too_slow.is_some_and(|time| time >= limit * PATIENCE);
    let most = too_slow.map_or(f64::INFINITY, |time| time.as_secs_f64() / BELOW_TOO_SLOW);
    if (least..=most).contains(&limit.as_secs_f64()) {
        return limit;
    }
    let most = if was_stopped && least > most { f64::INFINITY } else { most };
    let up = |value: f64, step: f64| (value / step).ceil().max(1.0) * step;
    let round = [1.0, 0.5, 0.1, 0.01].map(|step| up(least, step));
    let midway = || up((accepted.as_secs_f64() * most * BELOW_TOO_SLOW).sqrt(), 0.01);
    let chosen = round.into_iter().find(|round| *round <= most).unwrap_or_else(midway);
    Duration::from_millis((chosen * 1000.0).round() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_suggested_limit_leaves_both_margins_where_one_can() {
        for (limit, accepted, too_slow, suggested) in [
            (1000, 100, None, 1000),
            (1000, 100, Some(2000), 1000),
            (1000, 800, None, 2000),
            (1000, 800, Some(2000), 2000),
            (5000, 100, Some(3000), 1000),
            (1000, 100, Some(900), 500),
            (1000, 400, Some(900), 600),
            (1000, 0, Some(0), 10),
        ] {
            let ms = Duration::from_millis;
            assert_eq!(suggest(ms(limit), ms(accepted), too_slow.map(ms)), ms(suggested));
        }
    }
}
