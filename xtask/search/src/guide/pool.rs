//! The best input so far for each goal, at each size.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use hardcase_generators::internal::{Change, Random};
use hardcase_suite::InputRecipe;
use rustc_hash::FxHashMap;

use super::answers::Class;
use super::goals::{Aim, Goal};
use super::score::Score;
use super::sizes::SIZES;

/// Inputs compete in leagues: one for each size, and two for trials of what to take to full size.
/// These are draws at one common scale, and short inputs that were grown to one common size.
pub const PATTERN_LEAGUE: usize = SIZES.len();
pub const GROWTH_LEAGUE: usize = SIZES.len() + 1;
/// Inputs of a handful of values, however long those are. Their extremes are easy to find and to grow.
pub const SEED_LEAGUE: usize = SIZES.len() + 2;
const SEED_VALUES: usize = 20;
const LEAGUES: usize = SIZES.len() + 3;

/// An input, with all that the guide has learnt of it.
pub struct Candidate {
    pub(crate) text: Arc<str>,
    pub(crate) recipe: InputRecipe,
    pub(crate) group: usize,
    pub(crate) size: usize,
    pub(crate) class: Class,
    pub(crate) scores: Vec<(Goal, Score)>,
    /// Whether it beat the pool at some goal when it was tried.
    pub(crate) is_news: bool,
    /// Whether it may be kept as a test, and built on.
    pub(crate) is_keepable: bool,
    /// How many numbers and letters it has.
    pub(super) values: usize,
    pub(super) trial_league: Option<usize>,
    /// The short input and the change that it was grown by, if it is in [`GROWTH_LEAGUE`].
    pub(super) growth: Option<(Arc<Candidate>, Change)>,
    /// Whether it has been taken to full size.
    pub(super) is_grown: AtomicBool,
    /// A comparison's place, and two operands that it saw.
    pub(super) operands: Vec<(u32, i64, i64)>,
    pub(super) time: Duration,
    /// How often it has been built on.
    pub(super) turns: AtomicU32,
}

impl Candidate {
    fn leagues(&self) -> impl Iterator<Item = usize> {
        [self.size]
            .into_iter()
            .chain(self.trial_league)
            .chain((self.values <= SEED_VALUES).then_some(SEED_LEAGUE))
    }

    /// About how much time has gone into building on it.
    fn attention(&self) -> u64 {
        let micros = self.time.as_micros() as u64 + 300 + self.text.len() as u64 / 30;
        u64::from(self.turns.load(Ordering::Relaxed)) * micros
    }
}

/// Which goals an input is picked for.
#[derive(Clone, Copy)]
pub enum Focus {
    All,
    /// Mostly those at which more is harder on a solution, for work that is too dear to spend on all.
    Extremes,
}

impl Focus {
    /// How often the holders of each kind of goal are picked.
    fn share_of(self, aim: Aim) -> usize {
        let shares = match aim {
            Aim::LargestAnswer => [10, 28],
            Aim::Work => [7, 18],
            Aim::HighestCount => [14, 18],
            Aim::Class => [14, 12],
            Aim::AllBranches => [6, 10],
            Aim::NearMiss => [10, 4],
            Aim::Operand => [7, 10],
            Aim::Unlike | Aim::Effort | Aim::Equality => [6, 2],
            Aim::Lines => [4, 3],
            Aim::SmallestAnswer | Aim::LongestAnswer => [3, 2],
            Aim::Branch | Aim::BranchTimes | Aim::Step => [4, 0],
        };
        shares[self as usize]
    }
}

/// The goals of one league that differ only in their place.
struct Family {
    first: Goal,
    goals: Vec<Goal>,
}

/// The best input at a goal, with its score there.
type Holder = (Score, Arc<Candidate>);

#[derive(Default)]
pub struct Pool {
    /// An input is dropped when it holds no goal any more.
    best: FxHashMap<Goal, [Option<Holder>; LEAGUES]>,
    families: [Vec<Family>; LEAGUES],
}

impl Pool {
    pub fn is_news(&self, candidate: &Candidate) -> bool {
        candidate.scores.iter().any(|(goal, score)| {
            let Some(best) = self.best.get(goal) else { return true };
            candidate.leagues().any(|league| best[league].as_ref().is_none_or(|it| *score > it.0))
        })
    }

    /// Gives `candidate` each goal at which it is the best now.
    pub fn admit(&mut self, candidate: &Arc<Candidate>) {
        for &(goal, score) in &candidate.scores {
            let best = self.best.entry(goal).or_default();
            for league in candidate.leagues() {
                match &best[league] {
                    Some((known, _)) if *known >= score => continue,
                    Some(_) => {}
                    None => enrol(&mut self.families[league], goal),
                }
                best[league] = Some((score, Arc::clone(candidate)));
            }
        }
    }

    /// An input of `league` to build on, and the goal that it was picked for. Each class of answer is
    /// equally likely, however rare. Of a few, the one that has had least time wins.
    pub fn pick(
        &self,
        league: usize,
        focus: Focus,
        random: &mut Random,
    ) -> Option<(Goal, Arc<Candidate>)> {
        let families = &self.families[league];
        let any_holder = |random: &mut Random| {
            let family = any_family(families, focus, random)?;
            let goal = random.pick(&family.goals);
            Some((goal, &self.best[&goal][league].as_ref()?.1))
        };
        let first = any_holder(random)?;
        let others =
            (0..4).filter_map(|_| any_holder(random)).filter(|it| it.1.class == first.1.class);
        let (goal, holder) =
            others.take(2).chain([first]).min_by_key(|(_, holder)| holder.attention())?;
        holder.turns.fetch_add(1, Ordering::Relaxed);
        Some((goal, Arc::clone(holder)))
    }

    /// Every input that holds a goal, once.
    pub fn holders(&self) -> Vec<Arc<Candidate>> {
        let all = self.best.values().flatten().flatten().map(|(_, holder)| holder);
        let unique = FxHashMap::from_iter(all.map(|holder| (Arc::as_ptr(holder), holder)));
        unique.into_values().cloned().collect()
    }
}

fn enrol(families: &mut Vec<Family>, goal: Goal) {
    let key = |it: &Goal| (it.aim, it.group, it.class, it.program);
    match families.binary_search_by_key(&key(&goal), |family| key(&family.first)) {
        Ok(position) => families[position].goals.push(goal),
        Err(position) => families.insert(position, Family { first: goal, goals: vec![goal] }),
    }
}

/// A kind of goal by its share, and then any of its families. They are in the order of their kinds.
fn any_family<'a>(families: &'a [Family], focus: Focus, random: &mut Random) -> Option<&'a Family> {
    let kinds = || families.chunk_by(|a, b| a.first.aim == b.first.aim);
    let share = |kind: &[Family]| focus.share_of(kind[0].first.aim);
    let mut left = random.below(kinds().map(share).sum());
    let kind =
        kinds().find(|kind| left.checked_sub(share(kind)).map(|rest| left = rest).is_none())?;
    kind.get(random.below(kind.len()))
}
