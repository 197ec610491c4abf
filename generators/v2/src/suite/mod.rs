//! Spending a budget on the tests of a suite.
//!
//! How long a test is, and whether it is a copy or is refused, shows only once it is drawn. So the
//! planner hands out a batch, is told what came of each test, and then plans the next batch. Nothing
//! else affects it, so the same problem always gets the same suite, on any number of cores.

mod budget;
mod group;
mod streams;
mod test;

use std::sync::{Arc, OnceLock};

use hardcase_checkers::Format;
use hardcase_drawing_v1::DrawError;
use hardcase_drawing_v1::suite::TestGroup;
use rustc_hash::FxHashSet;

pub use self::budget::Amount;
use self::budget::Ledger;
use self::group::Group;
use self::streams::Content;
use self::streams::{Proposal, Stream, Streams};
use self::test::Shared;
pub use self::test::Test;
use crate::constants::Constants;
use crate::drawer::Drawer;
use crate::style::FULL_SIZE;

const BATCH: usize = 16;
/// How many more tests than another one group may get, while both still have some to draw.
const MAX_LEAD: usize = 2;
/// A stream ends after so many tests in a row that came to nothing.
const MAX_MISSES: usize = 10;
/// The most full files of tiny test cases, of small ones and of medium ones.
const MAX_PACKED: usize = 12;

/// What a suite is drawn from.
pub struct Brief<'a> {
    pub format: &'a Format,
    /// A problem with no groups has one `None`.
    pub groups: Vec<Option<TestGroup<'a>>>,
    /// Those of the reference solution.
    pub constants: Constants,
    /// Valid inputs to grow others from, the samples first.
    pub examples: Vec<String>,
    pub budget: Amount,
    /// What the problem's other tests take of the budget, and their names.
    pub own: Amount,
    pub own_names: Vec<&'a str>,
}

impl<'a> Brief<'a> {
    /// With the usual budget, and nothing but the format to go by.
    pub fn plain(format: &'a Format, groups: Vec<Option<TestGroup<'a>>>) -> Self {
        let (constants, examples, own, own_names) = Default::default();
        Self { format, groups, constants, examples, budget: Amount::USUAL_BUDGET, own, own_names }
    }
}

/// What came of a test, as far as planning cares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    /// An input that the suite does not have yet.
    New {
        bytes: usize,
        is_stunted: bool,
    },
    Copy,
    RuledOut,
    GaveUp(String),
}

pub struct Planner {
    groups: Vec<Group>,
    ledger: Ledger,
    /// In lower case, since some file systems ignore case.
    names: FxHashSet<String>,
}

/// The full-size tests of a batch, whose lengths are not known yet.
#[derive(Default)]
struct Pending {
    bytes: usize,
    heavy: usize,
}

impl Planner {
    /// It fails with the position of a group for which no input at all can be found.
    pub fn new(brief: Brief<'_>) -> Result<Self, (usize, DrawError)> {
        let ledger = Ledger::new(brief.budget, brief.own, brief.groups.len());
        let examples: Arc<[String]> = brief.examples.into();
        let mut groups = Vec::new();
        for (position, group) in brief.groups.iter().enumerate() {
            let drawer = Drawer::with_constants(
                brief.format,
                group.and_then(|it| it.condition),
                &brief.constants,
            );
            let is_example = |text: &&String| drawer.verify(text).is_ok();
            let least_bytes = drawer.probe().or_else(|error| {
                examples.iter().find(is_example).map(String::len).ok_or((position, error))
            })?;
            let share = (ledger.left.tests + ledger.spare_tests) / brief.groups.len();
            let max_tiny = if drawer.views()[0].survey.cases.is_some() {
                MAX_PACKED
            } else {
                brief.budget.tests
            };
            let (streams, examples) = (Streams::new(&drawer), Arc::clone(&examples));
            let shared = Shared {
                drawer,
                examples,
                max_whole: share,
                max_tiny,
                whole: OnceLock::new(),
                tiny: OnceLock::new(),
            };
            groups.push(Group {
                prefix: group.map(|group| format!("{}-", group.name)).unwrap_or_default(),
                shared: Arc::new(shared),
                least_bytes,
                streams,
                tallies: Default::default(),
                full_bytes: None,
                failures: 0,
                obstacle: String::new(),
                has_large_test: false,
            });
        }
        Ok(Self {
            groups,
            ledger,
            names: brief.own_names.iter().map(|name| name.to_lowercase()).collect(),
        })
    }

    /// The next tests to draw, or none once the suite is complete. Each must be [reported](Self::report)
    /// in turn before the next call.
    pub fn next_batch(&mut self) -> Vec<Test> {
        let (mut batch, mut pending, mut waiting) =
            (Vec::new(), Pending::default(), vec![false; self.groups.len()]);
        while batch.len() < BATCH {
            let size = |&group: &usize| self.groups[group].size();
            let running =
                || (0..self.groups.len()).filter(|&it| self.groups[it].running().next().is_some());
            // A group that waits for a report must not lose its turns to one with cheap tests.
            let most = running().map(|it| size(&it)).min().unwrap_or(0) + MAX_LEAD;
            let Some(group) =
                running().filter(|it| !waiting[*it] && size(it) < most).min_by_key(size)
            else {
                break;
            };
            let has_room = |stream: &Stream| {
                batch.len()
                    < self.ledger.left.tests
                        + if *stream == Stream::Whole { self.ledger.spare_tests } else { 0 }
            };
            match self.groups[group]
                .next_stream()
                .filter(has_room)
                .map(|it| (it, self.limit(group, it, &pending)))
            {
                None | Some((_, Limit::Unknown)) => waiting[group] = true,
                Some((stream, Limit::Spent)) => {
                    self.groups[group].tallies[stream as usize].has_ended = true
                }
                Some((stream, Limit::Bytes(bytes))) => {
                    batch.extend(self.issue(group, stream, bytes, &mut pending))
                }
            }
        }
        batch
    }

    /// The tests that would come nearest to the format's bounds, whatever the budget.
    pub fn extreme_tests(mut self) -> Vec<Test> {
        let (limit, pending) = (self.ledger.longest(), &mut Pending::default());
        let mut tests = Vec::new();
        for group in 0..self.groups.len() {
            tests.extend(std::iter::from_fn(|| self.issue(group, Stream::Corners, limit, pending)));
            tests.extend(
                (0..BATCH).filter_map(|_| self.issue(group, Stream::Small, limit, pending)),
            );
        }
        tests
    }

    /// How long the next test of a stream may be, if it is of full size.
    fn limit(&self, group: usize, stream: Stream, pending: &Pending) -> Limit {
        let (ledger, full_bytes) = (&self.ledger, self.groups[group].full_bytes);
        let room = ledger.room_for_long_tests().saturating_sub(pending.bytes);
        let cap =
            if ledger.allows_heavy(pending.heavy) { ledger.longest() } else { ledger.heavy() };
        let expected = full_bytes.unwrap_or(cap).min(cap);
        match stream {
            Stream::Whole | Stream::Tiny | Stream::Medium | Stream::Small => Limit::Bytes(cap),
            _ if expected <= room || expected <= ledger.light() => Limit::Bytes(cap),
            _ if pending.bytes > 0 => Limit::Unknown,
            _ if room > 4 * ledger.light() || stream == Stream::Corners => {
                Limit::Bytes(room.max(ledger.light()))
            }
            _ => Limit::Spent,
        }
    }

    fn issue(
        &mut self,
        position: usize,
        stream: Stream,
        limit: usize,
        pending: &mut Pending,
    ) -> Option<Test> {
        let (ledger, group) = (&self.ledger, &mut self.groups[position]);
        let tally = &mut group.tallies[stream as usize];
        let Some(Proposal { content, mut name, is_full_size }) =
            group.streams.next(&group.shared.drawer, stream, tally.issued)
        else {
            tally.has_ended = true;
            return None;
        };
        (tally.issued, tally.pending) = (tally.issued + 1, tally.pending + 1);
        let max_bytes = match &content {
            Content::Shaped(shape) if shape.variety.is_some() && stream == Stream::Small => {
                ledger.light() / 4
            }
            Content::Shaped(shape) if shape.variety.is_some() => ledger.light(),
            _ if is_full_size => limit,
            _ => ledger.light(),
        };
        let expected = group.full_bytes.unwrap_or(max_bytes).min(max_bytes);
        if is_full_size {
            pending.bytes += expected;
            pending.heavy += usize::from(expected > ledger.heavy() && group.full_bytes.is_some());
        }
        let is_held_back = is_full_size
            && max_bytes < ledger.longest()
            && group.full_bytes.is_some_and(|it| it > max_bytes * 3 / 4);
        if let Some(rest) = name.strip_prefix("max-").filter(|_| is_held_back) {
            name = format!("large-{rest}");
        }
        let name = format!("secret/{}{name}", group.prefix);
        let mut numbered =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        let name = numbered.find(|name| self.names.insert(name.to_lowercase()))?;
        let (max_bytes, shared) = (max_bytes.max(2 * group.least_bytes), Arc::clone(&group.shared));
        let key = match &content {
            Content::Shaped(shape) => {
                format!("{max_bytes} {} {:?}", shape.style.scale, shape.labels)
            }
            Content::Whole(_) => shared.max_whole.to_string(),
            _ => format!("{max_bytes} {}", shared.max_tiny),
        };
        let is_full_size = is_full_size && max_bytes >= ledger.longest();
        Some(Test { name, group: position, key, stream, content, max_bytes, is_full_size, shared })
    }

    /// Notes what came of `test`. Returns whether its input is to be in the suite.
    pub fn report(&mut self, test: &Test, report: Report) -> bool {
        let (group, stream) = (&mut self.groups[test.group], test.stream);
        let is_kept = matches!(report, Report::New { bytes, .. } if self.ledger.pay(bytes, stream == Stream::Whole));
        let tally = &mut group.tallies[stream as usize];
        (tally.pending, tally.kept) = (tally.pending - 1, tally.kept + usize::from(is_kept));
        if let (Report::New { bytes, .. }, Content::Shaped(shape)) = (&report, &test.content)
            && shape.variety.is_some()
        {
            tally.mixed_bytes += bytes;
            tally.has_ended |=
                stream != Stream::Large && tally.mixed_bytes > MAX_PACKED * test.max_bytes;
        }
        tally.misses = if is_kept { 0 } else { tally.misses + 1 };
        tally.has_ended |= match (stream, &report) {
            (Stream::Whole | Stream::Tiny, Report::RuledOut) => true,
            (Stream::Whole | Stream::Corners, _) | (Stream::Tiny, Report::Copy) => false,
            (Stream::Grown, Report::RuledOut) => tally.misses >= 3,
            _ => tally.misses >= MAX_MISSES,
        };
        let is_large = match &test.content {
            Content::Shaped(shape) => shape.style.scale == FULL_SIZE && shape.variety.is_none(),
            Content::Grown(_, scale) => *scale == FULL_SIZE,
            _ => false,
        };
        match report {
            Report::New { bytes, is_stunted }
                if is_large && !is_stunted && bytes > 2 * group.least_bytes =>
            {
                group.full_bytes = group.full_bytes.max(Some(bytes));
                group.has_large_test |= stream != Stream::Corners;
            }
            Report::GaveUp(reason)
                if matches!(stream, Stream::Corners | Stream::Large | Stream::Medium) =>
            {
                group.failures += 1;
                group.obstacle = if group.obstacle.is_empty() {
                    reason
                } else {
                    std::mem::take(&mut group.obstacle)
                };
            }
            _ => {}
        }
        is_kept
    }

    /// Each group that was left without large tests, by its position, and what stood in the way.
    pub fn starved_groups(&self) -> impl Iterator<Item = (usize, &str)> {
        let is_starved = |group: &Group| {
            let has_sizes = group.shared.drawer.views()[0].survey.has_sizes();
            let is_served =
                if has_sizes { group.has_large_test } else { group.tally(Stream::Grown).kept > 0 };
            group.is_starving() && !is_served && group.tally(Stream::Whole).kept == 0
        };
        self.groups
            .iter()
            .enumerate()
            .filter(move |(_, group)| is_starved(group))
            .map(|(position, group)| (position, &*group.obstacle))
    }
}

enum Limit {
    Bytes(usize),
    /// It depends on tests that have not been reported yet.
    Unknown,
    /// There is no room for another test of full size.
    Spent,
}
