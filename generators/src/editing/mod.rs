//! Making one input from another, by its structure.
//!
//! A hardened test is stored as a start and a list of [`Change`]s. So what a change does with a given
//! seed is fixed for good, and `tests/editing.rs` pins it. To edit in a new way, add a new change.
//!
//! Counts and ranges are kept by construction. Anything else may break, so callers validate.

mod change;
mod letters;
mod numbers;
mod rounds;
mod scaling;

use std::sync::OnceLock;

use hardcase_catalogue::random::Random;
use hardcase_checkers::Format;
use hardcase_drawing_v1::DrawError;
use hardcase_drawing_v1::layout::Layout;
use hardcase_drawing_v1::rng::Rng;
use hardcase_drawing_v2::Drawer;
use hardcase_rewrite::{Edit, Enlargement, LeafId, Replay, Trace, Value, vary, write};

pub use self::change::Change;
use self::scaling::{Scaling, UNIT};

/// No change makes a longer input.
const MAX_BYTES: usize = 42 << 20;

/// An input that is drawn by the names of its patterns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// Such as `path` and `w-max`.
    pub patterns: Vec<String>,
    /// No count or length goes far past it.
    pub scale: u32,
    /// It is about so long at most.
    pub bytes: u32,
    /// Settles all that the patterns leave open.
    pub seed: u32,
}

/// One number of an input, and the values that it may have.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct NumberPlace {
    /// Its position among all values, as [`Change::Set`] takes it.
    pub position: u32,
    /// Which of the format's names it has.
    pub name: usize,
    pub value: i128,
    pub low: i128,
    pub high: i128,
}

/// Draws and changes the inputs of one format.
pub struct Editor<'a> {
    format: &'a Format,
    layout: Layout<'a>,
    /// For any input, and then for each condition.
    drawers: Vec<OnceLock<Drawer>>,
}

/// The stream that a stored seed stands for.
pub fn stream(seed: u32) -> Random {
    Random::seeded_by(&mut Rng::new("", "editing", seed.into()))
}

impl<'a> Editor<'a> {
    /// An editor for `format`, with all the conditions that it has now.
    pub fn new(format: &'a Format) -> Self {
        let drawers = (0..=format.tree().conditions.len()).map(|_| OnceLock::new()).collect();
        Self { format, layout: Layout::new(format.tree()), drawers }
    }

    /// What draws the inputs that meet `condition`.
    pub fn drawer(&self, condition: Option<usize>) -> &Drawer {
        self.drawers[condition.map_or(0, |it| it + 1)]
            .get_or_init(|| Drawer::new(self.format, condition))
    }

    /// The input of `drawing`, which is valid and meets `condition`.
    pub fn draw(&self, drawing: &Drawing, condition: Option<usize>) -> Result<String, DrawError> {
        let Drawing { ref patterns, scale, bytes, seed } = *drawing;
        let max_bytes = MAX_BYTES.min(bytes as usize);
        self.drawer(condition).draw_patterns(patterns, scale.into(), max_bytes, &mut stream(seed))
    }

    /// `input` after `change`. `None` if `input` is not valid, or the change does not apply to it.
    pub fn apply(&self, input: &str, change: Change) -> Option<String> {
        let mut trace = Trace::read(&self.layout, input.to_owned())?;
        let cases = self.drawer(None).case_loop();
        match change {
            Change::Vary(seed) => self.vary(&mut trace, &mut stream(seed))?,
            Change::Transfer(seed) => numbers::transfer(&mut trace, &mut stream(seed))?,
            Change::Multiply(seed) => numbers::multiply_all(&mut trace, &mut stream(seed))?,
            Change::Resize(seed) => rounds::resize(&mut trace, cases, &mut stream(seed))?,
            Change::Enlarge(seed, bytes) => return self.enlarge(trace, seed, bytes as usize),
            Change::Scale(seed, bytes) => return self.scale(&trace, seed, bytes as usize),
            Change::RepeatCases(bytes) => return self.repeat_cases(trace, bytes as usize),
            Change::Set(position, number) => {
                trace.leaves.get_mut(position as usize)?.value = Value::Number(number);
            }
            Change::Add(seed, amount) => {
                numbers::change_one(&mut trace, &mut stream(seed), |it| it.checked_add(amount))?;
            }
            Change::Xor(seed, bits) => {
                numbers::change_one(&mut trace, &mut stream(seed), |it| Some(it ^ bits))?;
            }
            Change::Replace(seed, old, new) => {
                let random = &mut stream(seed);
                numbers::replace(&mut trace, old, new, random)
                    .or_else(|| letters::replace(&mut trace, old, new, random))?;
            }
        }
        self.write(&trace, MAX_BYTES)
    }

    /// A random number of `input` that counts nothing. Each name is equally likely.
    pub fn any_number(&self, input: &str, random: &mut Random) -> Option<NumberPlace> {
        let trace = Trace::read(&self.layout, input.to_owned())?;
        let column = numbers::any_column(&trace, random)?;
        let position = random.pick(&column);
        let leaf = &trace.leaves[position];
        let (value, low, high) = (trace.number(position)?, leaf.range.low, leaf.range.high);
        Some(NumberPlace { position: position as u32, name: leaf.var, value, low, high })
    }

    /// Up to `most` of the test cases of `input`, each as an input of its own.
    pub fn split_cases(&self, input: &str, most: usize) -> Vec<String> {
        let cases = self.drawer(None).case_loop();
        let Some(mut trace) = cases.and_then(|_| Trace::read(&self.layout, input.to_owned()))
        else {
            return Vec::new();
        };
        let Some(list) = rounds::list_of(&trace, cases) else { return Vec::new() };
        let all = std::mem::take(&mut trace.lists[list].rounds);
        let alone = |case| {
            rounds::set_rounds(&mut trace, list, vec![case]);
            self.write(&trace, MAX_BYTES)
        };
        all.into_iter().take(most).filter_map(alone).collect()
    }

    fn write(&self, trace: &Trace, max_bytes: usize) -> Option<String> {
        let no_edit = Edit::default();
        write(self.layout.tree, &mut Replay::new(&self.layout, trace, &no_edit), max_bytes)
    }

    fn vary(&self, trace: &mut Trace, random: &mut Random) -> Option<()> {
        let columns = columns(trace);
        for _ in 0..random.pick(&[1, 1, 1, 1, 2, 2, 3, 5]) {
            let column = columns.get(random.below(columns.len()))?;
            match (random.below(10), trace.number(column[0])) {
                (0, _) => _ = vary(trace, random),
                (1, _) if rounds::rearrange(trace, random).is_some() => {}
                (_, Some(_)) => numbers::vary(trace, column, &columns, random),
                (_, None) => letters::vary(&self.layout, trace, column, &columns, random),
            }
        }
        Some(())
    }

    /// Enlarges in one way, again and again, while that stays valid and within `max_bytes`.
    fn enlarge(&self, mut trace: Trace, seed: u32, max_bytes: usize) -> Option<String> {
        let (random, cases) = (&mut stream(seed), self.drawer(None).case_loop());
        let (enlargement, max_bytes) = (Enlargement::any(random), max_bytes.min(MAX_BYTES));
        let mut largest = None;
        while enlargement.apply(&mut trace, cases, i128::MAX, max_bytes, random) {
            let text = self.write(&trace, max_bytes).filter(|it| it.len() > trace.text.len());
            let Some(larger) = text.and_then(|text| Trace::read(&self.layout, text)) else { break };
            (largest, trace) = (Some(larger.text.clone()), larger);
        }
        largest
    }

    /// A bound on a product or a sum shows only in the result, so the factor is found by trying.
    fn scale(&self, trace: &Trace, seed: u32, bytes: usize) -> Option<String> {
        let (random, bytes) = (&mut stream(seed), bytes.min(MAX_BYTES));
        let mut scaling = Scaling::any(&self.layout, trace, self.drawer(None).case_loop(), random);
        let most = scaling.factor_for(bytes);
        let mut scaled = |factor| {
            let text = self.write(&scaling.apply(factor, random), 2 * bytes);
            text.filter(|text| self.format.validate(text.as_bytes()).is_ok())
        };
        // What breaks a trait at all breaks it at once, and cheaply.
        let mut best = scaled(most.min(2 * UNIT)).filter(|_| most > UNIT)?;
        if let Some(text) = scaled(most) {
            return Some(text);
        }
        let (mut valid, mut invalid) = (most.min(2 * UNIT), most);
        for _ in 0..5 {
            let factor = valid.midpoint(invalid);
            match scaled(factor) {
                Some(text) => (best, valid) = (text, factor),
                None => invalid = factor,
            }
        }
        Some(best)
    }

    /// As many copies of the input's test cases as the format and `max_bytes` allow.
    fn repeat_cases(&self, mut trace: Trace, max_bytes: usize) -> Option<String> {
        let list = rounds::list_of(&trace, self.drawer(None).case_loop())?;
        let (cases, max_bytes) = (trace.lists[list].rounds.clone(), max_bytes.min(MAX_BYTES));
        let allowed = trace.lists[list].counted_by.last().map(|&it| trace.leaves[it].range.high);
        let mut count = (max_bytes / trace.text.len().max(1) * cases.len())
            .min(usize::try_from(allowed.unwrap_or(i128::MAX)).unwrap_or(usize::MAX));
        // A bound on a sum over the cases may allow fewer.
        while count > cases.len() {
            rounds::set_rounds(
                &mut trace,
                list,
                cases.iter().cycle().take(count).cloned().collect(),
            );
            let text = self.write(&trace, 2 * max_bytes);
            if let Some(text) = text.filter(|it| self.format.validate(it.as_bytes()).is_ok()) {
                return Some(text);
            }
            count /= 2;
        }
        None
    }
}

/// For each name that has any, its values that count nothing, in the order of the input.
fn columns(trace: &Trace) -> Vec<Vec<LeafId>> {
    let mut is_count = vec![false; trace.leaves.len()];
    let of_lists = trace.lists.iter().flat_map(|list| &list.counted_by);
    let of_words = trace.leaves.iter().flat_map(|leaf| &leaf.counted_by);
    of_lists.chain(of_words).for_each(|&leaf| is_count[leaf] = true);
    let mut columns: Vec<Vec<LeafId>> = Vec::new();
    for (position, leaf) in trace.leaves.iter().enumerate().filter(|(it, _)| !is_count[*it]) {
        columns.resize_with(columns.len().max(leaf.var + 1), Vec::new);
        columns[leaf.var].push(position);
    }
    columns.retain(|column| !column.is_empty());
    columns
}

/// A part of `0..length`, which must not be empty: often short, and often at an end or whole.
fn stretch(length: usize, random: &mut Random) -> std::ops::Range<usize> {
    let size =
        if random.one_in(4) { length } else { random.any_magnitude(length as i128) as usize };
    let spare = length - size.clamp(1, length);
    let anywhere = random.below(spare + 1);
    let start = random.pick(&[0, spare, anywhere, anywhere]);
    start..start + (length - spare)
}
