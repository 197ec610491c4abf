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

/// From an input, the goal and the time of the input before, to its score and its own time.
pub type Rate<'a> =
    &'a dyn Fn(&mut Worker<'_>, &str, (Goal, Duration)) -> Result<Option<(Score, Duration)>>;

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
    let (mut best, mut failures, mut climber) = (start.text.to_string(), 0, Climber::new(editor));
    let (mut risen, mut time) = (Instant::now(), start.time);
    // Growing is the cheap way to win at most goals, and hides the others.
    let max_values = values_in(&start.text) * random.pick(&[4, 4, 5]) / 4 + 1;
    while failures < PATIENCE.0
        && risen.elapsed() < PATIENCE.1.max(20 * time)
        && Instant::now() < deadline
    {
        failures += 1;
        let way = climber.any_way(random);
        let changed = climber
            .change(way, &best, random)
            .and_then(|(change, stride)| Some((editor.apply(&best, change)?, stride)));
        let fits = |it: &str| it != best && it.len() <= CLIMB_BYTES && values_in(it) <= max_values;
        let Some((text, stride)) = changed.filter(|(text, _)| fits(text)) else { continue };
        match rate(worker, &text, (goal, time))? {
            Some((new, taken)) if new > score => {
                (best, score, time) = (text, new, taken);
                (failures, risen, climber.stride) = (0, Instant::now(), stride.or(climber.stride));
                climber.reweigh(way, 1.5);
            }
            Some((new, _)) if new == score => best = text,
            Some(_) => {}
            // It has lost the goal, as a rare answer is lost by most changes.
            None => climber.reweigh(way, 0.6),
        }
    }
    Ok(Some(best).filter(|best| **best != *start.text))
}

/// The kinds of change that a climb tries.
#[derive(Clone, Copy)]
enum Way {
    MoveNumber,
    Vary,
    Transfer,
    Multiply,
    Resize,
}

const WAYS: [Way; 5] = [Way::MoveNumber, Way::Vary, Way::Transfer, Way::Multiply, Way::Resize];

/// Chooses the changes of one climb, and learns from how they do.
struct Climber<'a> {
    editor: &'a Editor<'a>,
    /// For each of the [`WAYS`], how often it is chosen.
    weights: [f64; WAYS.len()],
    /// How far the last good move of one number went. The next is likely to be about as long.
    stride: Option<i128>,
}

impl<'a> Climber<'a> {
    fn new(editor: &'a Editor<'a>) -> Self {
        let resizes = if editor.drawer(None).greatest_size() > 1 { 2.0 } else { 0.0 };
        Self { editor, weights: [3.0, 6.0, 2.0, 0.5, resizes], stride: None }
    }

    fn any_way(&self, random: &mut Random) -> Way {
        let mut left =
            self.weights.iter().sum::<f64>() * random.below(1 << 20) as f64 / f64::from(1 << 20);
        let is_reached = |weight: &f64| {
            left -= weight;
            left < 0.0
        };
        self.weights.iter().position(is_reached).map_or(Way::Vary, |position| WAYS[position])
    }

    /// A change of `input` in this `way`, and how far it moves a number if that is all that it does.
    fn change(&self, way: Way, input: &str, random: &mut Random) -> Option<(Change, Option<i128>)> {
        let seed = random.below(1_000_000_000) as u32;
        let change = match way {
            Way::MoveNumber => return self.move_number(input, random),
            Way::Vary => Change::Vary(seed),
            Way::Transfer => Change::Transfer(seed),
            Way::Multiply => Change::Multiply(seed),
            Way::Resize => Change::Resize(seed),
        };
        Some((change, None))
    }

    fn move_number(&self, input: &str, random: &mut Random) -> Option<(Change, Option<i128>)> {
        let number = self.editor.any_number(input, random)?;
        let most = match self.stride.filter(|_| !random.one_in(4)) {
            Some(stride) => stride.saturating_mul(4) >> random.below(7),
            None => {
                let size = number.value.saturating_abs().max(4);
                size >> (1 + random.below(size.ilog2() as usize))
            }
        };
        let length = random.between(most / 2 + 1, most);
        let moved = number.value.saturating_add(if random.one_in(2) { length } else { -length });
        Some((Change::Set(number.position, moved), Some(length)))
    }

    fn reweigh(&mut self, way: Way, factor: f64) {
        let weight = &mut self.weights[way as usize];
        *weight = (*weight * factor).clamp(0.1, 12.0);
    }
}
