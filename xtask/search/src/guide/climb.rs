//! Edit after edit of one short input, for one goal alone.
//!
//! The pool spreads its attention over thousands of goals. An extreme that takes a hundred steps to
//! reach, or lies beyond a plateau, needs it in one place.

use std::time::{Duration, Instant};

use hardcase_base::Result;
use hardcase_exec::Worker;
use hardcase_generators::internal::{Change, Editor, Random, stream};

use super::goals::{Goal, values_in};
use super::pool::Candidate;
use super::score::Score;

/// A climb ends once it has not risen for so many edits or for so long, and at the latest after this long.
const PATIENCE: (u32, Duration) = (100, Duration::from_millis(70));
const MAX_TIME: Duration = Duration::from_millis(500);
/// A longer input could not be stored as it is.
pub const CLIMB_BYTES: usize = 3000;

/// An input's score at the goal, if it is valid and has that goal at all.
pub type Rate<'a> = &'a dyn Fn(&mut Worker<'_>, &str, Goal) -> Result<Option<Score>>;

/// The best input that a climb from `start` reaches, unless that is `start` itself.
pub fn climb(
    worker: &mut Worker<'_>,
    editor: &Editor<'_>,
    rate: Rate<'_>,
    (start, goal): (&Candidate, Goal),
    seed: u32,
) -> Result<Option<String>> {
    let (random, deadline) = (&mut stream(seed), Instant::now() + MAX_TIME);
    let Some(mut score) = start.scores.iter().find(|it| it.0 == goal).map(|it| it.1) else {
        return Ok(None);
    };
    let (mut best, mut failures, mut stride) = (start.text.to_string(), 0, None);
    let mut risen = Instant::now();
    // Growing is the cheap way to win at most goals, and hides the others.
    let max_values = values_in(&start.text) * random.pick(&[4, 4, 5]) / 4 + 1;
    while failures < PATIENCE.0 && risen.elapsed() < PATIENCE.1 && Instant::now() < deadline {
        failures += 1;
        let (change, own_stride) = any_change(editor, &best, stride, random);
        let Some(text) = editor
            .apply(&best, change)
            .filter(|it| *it != best && it.len() <= CLIMB_BYTES && values_in(it) <= max_values)
        else {
            continue;
        };
        match rate(worker, &text, goal)? {
            Some(new) if new > score => {
                (best, score, stride) = (text, new, own_stride.or(stride));
                (failures, risen) = (0, Instant::now());
            }
            Some(new) if new == score => best = text,
            _ => {}
        }
    }
    Ok(Some(best).filter(|best| **best != *start.text))
}

/// A change, and how far it moves a number if that is all that it does. The next good move is likely
/// to be about as long as the last, whose length is `stride`.
fn any_change(
    editor: &Editor<'_>,
    input: &str,
    stride: Option<i128>,
    random: &mut Random,
) -> (Change, Option<i128>) {
    let seed = random.below(1_000_000_000) as u32;
    let moves_number = random.one_in(if stride.is_some() { 2 } else { 4 });
    let Some(number) = moves_number.then(|| editor.any_number(input, random)).flatten() else {
        let resizes = editor.drawer(None).greatest_size() > 1 && random.one_in(4);
        return (if resizes { Change::Resize(seed) } else { Change::Vary(seed) }, None);
    };
    let length = match stride.filter(|_| !random.one_in(4)) {
        Some(stride) => {
            let most = (stride.saturating_mul(4) >> random.below(7)).max(1);
            random.between(most / 2 + 1, most)
        }
        None => {
            (number.value.saturating_abs().max(4)
                >> random.below(number.value.unsigned_abs().max(4).ilog2() as usize + 1))
                / 2
                + 1
        }
    };
    let moved = number.value.saturating_add(if random.one_in(2) { length } else { -length });
    (Change::Set(number.position, moved), Some(length))
}
