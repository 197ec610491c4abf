//! The values that a run of a format has met, whether it reads them or draws them.

mod explain;
mod expr;
mod rounds;
mod sets;
mod stored;

use std::cell::Cell;
use std::rc::Rc;

pub use self::sets::Member;
use self::sets::Sets;
use self::stored::{Extent, Stored};
use crate::tree::{AggregateId, ColumnId, Expr, Fold, Kind, ScopeId, Tree, VarId};

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Fault {
    #[error("a number does not fit in 128 bits")]
    Overflow,
    #[error("it divides by zero")]
    DivisionByZero,
    #[error("an exponent is outside 0..127")]
    Exponent,
    #[error("a subscript is outside its list, which starts at 1 unless its loop has an index")]
    Subscript,
    #[error("its lists differ in length")]
    Lengths,
    #[error("it goes over lists again and again, past the limit of 10^8 steps")]
    TooMuchWork,
    #[error("a position is outside its word, whose first letter is 1")]
    Letter,
    #[error("a number is past the limit of 2^64 for primes")]
    PrimeTooLarge,
    #[error("the set does not hold that value")]
    NotInSet,
    #[error("the set is empty")]
    EmptySet,
    #[error("more than the limit of 10^7 values are added to the set")]
    SetTooLarge,
}

/// A word up to this long is written over an earlier one, which saves an allocation.
const MAX_REUSED_LENGTH: usize = 32;

/// A line and a column, both from 1.
pub(crate) type Place = (u64, u64);

/// The current value of each name, and as much of the earlier ones as the format looks back on.
pub struct State<'a> {
    tree: &'a Tree,
    now: Snapshot,
    stored: Vec<Stored>,
    sets: Sets,
    /// By scope of the input, what was saved for the output, round after round.
    rounds: Vec<Vec<rounds::Value>>,
    /// By length, a word that is no longer a current value.
    spare_words: [Option<Rc<[u8]>>; MAX_REUSED_LENGTH + 1],
    /// For each name, the columns and aggregates that its values go into.
    dependents_of_name: Vec<Dependents>,
    /// For each scope, the columns and aggregates that are emptied when a round of it starts.
    dependents_of_scope: Vec<Dependents>,
    /// For each scope, the rest of what it bears on, if there is any.
    hooks_of_scope: Vec<Option<Box<Hooks>>>,
    /// How many more stored rows may be visited.
    work_left: Cell<u64>,
}

#[derive(Clone, Default)]
struct Dependents {
    columns: Vec<ColumnId>,
    aggregates: Vec<AggregateId>,
}

#[derive(Clone, Default)]
struct Hooks {
    /// The tallies and the trait conditions that a round starts afresh.
    tallies: Vec<usize>,
    trait_conditions: Vec<usize>,
    /// The tallies that count a round.
    counted_in: Vec<usize>,
    /// The matrices that get a row when the loop starts.
    matrices: Vec<ColumnId>,
}

/// Where and why a trait failed.
#[derive(Clone, Debug)]
pub(crate) struct Breach {
    pub place: Place,
    pub why: String,
}

#[derive(Clone)]
struct Snapshot {
    numbers: Vec<i128>,
    words: Vec<Rc<[u8]>>,
    places: Vec<Place>,
    first_indices: Vec<i128>,
    running: Vec<Running>,
    tallies: Vec<i128>,
    /// For each trait condition, its first failure.
    breaches: Vec<Option<Rc<Breach>>>,
}

/// An aggregate that is folded while its rows are read.
#[derive(Clone)]
struct Running {
    /// A fault counts only if the aggregate is asked for.
    value: Result<i128, Fault>,
    /// The first row that failed a [`Fold::All`].
    witness: Option<(Place, Rc<str>)>,
}

/// A moment that a [`State`] can go back to, within the round in which it was taken.
pub struct Checkpoint {
    now: Snapshot,
    extents: Vec<Extent>,
    set_changes: usize,
}

impl Running {
    fn new(fold: Fold) -> Self {
        Self { value: Ok(fold.of_nothing()), witness: None }
    }
}

impl<'a> State<'a> {
    /// The state before the first line.
    pub fn new(tree: &'a Tree) -> Self {
        let mut dependents_of_name = vec![Dependents::default(); tree.vars.len()];
        let mut dependents_of_scope = vec![Dependents::default(); tree.scopes.len()];
        for (id, column) in tree.columns.iter().enumerate().filter(|(_, column)| column.kept) {
            column.sources.iter().for_each(|&var| dependents_of_name[var].columns.push(id));
            dependents_of_scope[column.scope].columns.push(id);
        }
        for (id, aggregate) in tree.aggregates.iter().enumerate() {
            if let Some(var) = aggregate.runs_after {
                dependents_of_name[var].aggregates.push(id);
                dependents_of_scope[tree.columns[aggregate.columns[0]].scope].aggregates.push(id);
            }
        }
        let now = Snapshot {
            numbers: vec![0; tree.vars.len()],
            words: vec![Rc::default(); tree.vars.len()],
            places: vec![(1, 1); tree.vars.len()],
            first_indices: vec![1; tree.scopes.len()],
            running: tree.aggregates.iter().map(|each| Running::new(each.fold)).collect(),
            tallies: vec![0; tree.tallies.len()],
            breaches: vec![None; tree.trait_conditions.len()],
        };
        let stored = tree.columns.iter().map(|column| Stored::new(column.is_searched)).collect();
        Self {
            tree,
            now,
            stored,
            sets: Sets::new(tree.sets.len()),
            rounds: tree.output.saved.iter().map(|_| Vec::new()).collect(),
            spare_words: [const { None }; _],
            hooks_of_scope: hooks_of_scopes(tree),
            dependents_of_name,
            dependents_of_scope,
            work_left: Cell::new(100_000_000),
        }
    }

    /// Notes the subscript of the first round of a loop that is starting.
    pub fn begin_loop(&mut self, scope: ScopeId, first_index: i128) {
        self.now.first_indices[scope] = first_index;
        for &column in self.hooks_of_scope[scope].iter().flat_map(|hooks| &hooks.matrices) {
            self.stored[column].begin_row(first_index);
        }
    }

    /// The subscript of the first round of a scope's latest loop.
    pub fn first_index(&self, scope: ScopeId) -> i128 {
        self.now.first_indices[scope]
    }

    /// Forgets the lists of the round before, and counts a branch as taken.
    #[inline]
    pub fn begin_round(&mut self, scope: ScopeId) {
        let Dependents { columns, aggregates } = &self.dependents_of_scope[scope];
        for &column in columns {
            self.stored[column].truncate(Extent::default());
        }
        for &aggregate in aggregates {
            self.now.running[aggregate] = Running::new(self.tree.aggregates[aggregate].fold);
        }
        if let Some(hooks) = &self.hooks_of_scope[scope] {
            hooks.tallies.iter().for_each(|&tally| self.now.tallies[tally] = 0);
            hooks.counted_in.iter().for_each(|&tally| self.now.tallies[tally] += 1);
            hooks.trait_conditions.iter().for_each(|&id| self.now.breaches[id] = None);
        }
    }

    /// The first failure of a trait condition.
    pub(crate) fn breach(&self, condition: usize) -> Option<&Breach> {
        self.now.breaches[condition].as_deref()
    }

    pub(crate) fn note_breach(&mut self, condition: usize, breach: Breach) {
        self.now.breaches[condition].get_or_insert_with(|| breach.into());
    }

    #[inline]
    pub(crate) fn set_place(&mut self, var: VarId, place: Place) {
        self.now.places[var] = place;
    }

    #[inline]
    pub(crate) fn place(&self, var: VarId) -> Place {
        self.now.places[var]
    }

    /// The current value of a name that is a number.
    #[inline]
    pub fn number_of(&self, var: VarId) -> i128 {
        self.now.numbers[var]
    }

    /// The current value of a name that is a word.
    #[inline]
    pub fn word_of(&self, var: VarId) -> &Rc<[u8]> {
        &self.now.words[var]
    }

    /// How many values a column holds, if it is kept.
    pub fn stored_rows(&self, column: ColumnId) -> usize {
        self.stored[column].len()
    }

    /// One of them, if they are numbers.
    pub fn stored_number(&self, column: ColumnId, row: usize) -> Option<i128> {
        self.stored[column].numbers.get(row).copied()
    }

    /// One of them, if they are words.
    pub fn stored_word(&self, column: ColumnId, row: usize) -> Option<&Rc<[u8]>> {
        self.stored[column].words.get(row)
    }

    /// Accounts for visiting stored rows, and says whether that is still within the limit.
    pub fn spend(&self, rows: u64) -> bool {
        self.work_left.get().checked_sub(rows).inspect(|&left| self.work_left.set(left)).is_some()
    }

    /// Gives a number its next value.
    #[inline]
    pub fn set_number(&mut self, var: VarId, value: i128) {
        self.now.numbers[var] = value;
        self.pass_on(var);
    }

    /// Gives a number a value that counts for no list until [`Self::store_and_fold`].
    #[inline]
    pub(crate) fn put_number(&mut self, var: VarId, value: i128, place: Place) {
        (self.now.numbers[var], self.now.places[var]) = (value, place);
    }

    /// Gives a word its next value.
    pub fn set_word(&mut self, var: VarId, value: &[u8]) {
        self.put_word(var, value);
        self.pass_on(var);
    }

    /// Gives a word a value that counts for no list until [`Self::store_and_fold`].
    #[inline]
    pub(crate) fn put_word(&mut self, var: VarId, value: &[u8]) {
        let spare = self.spare_words.get_mut(value.len()).and_then(Option::take);
        let reused = spare.and_then(|mut word| {
            Rc::get_mut(&mut word)?.copy_from_slice(value);
            Some(word)
        });
        let new = reused.unwrap_or_else(|| value.into());
        let old = std::mem::replace(&mut self.now.words[var], new);
        if let Some(spare) = self.spare_words.get_mut(old.len()) {
            *spare = Some(old);
        }
    }

    #[inline]
    fn pass_on(&mut self, var: VarId) {
        if self.is_looked_back_on(var) {
            self.store_and_fold(var);
        }
    }

    /// Whether any value of a name matters once it has the next.
    #[inline]
    pub(crate) fn is_looked_back_on(&self, var: VarId) -> bool {
        let Dependents { columns, aggregates } = &self.dependents_of_name[var];
        !columns.is_empty() || !aggregates.is_empty()
    }

    /// Gives the current value of a name to the columns and aggregates that take it.
    pub(crate) fn store_and_fold(&mut self, var: VarId) {
        let Dependents { columns, aggregates } = &self.dependents_of_name[var];
        for &column in columns {
            match self.tree.vars[var].kind {
                Kind::Word => self.stored[column].push_word(&self.now.words[var]),
                _ => self.stored[column].push_number(self.now.numbers[var]),
            }
            // Each stored value raises the limit on visits, so a few passes over a list always fit.
            self.work_left.update(|left| left + 16);
        }
        for &id in aggregates {
            let aggregate = &self.tree.aggregates[id];
            let Running { value: Ok(before), witness: None } = self.now.running[id] else {
                continue;
            };
            let value = self.fold_row(aggregate, before, None);
            self.now.running[id].value = value;
            if aggregate.fold == Fold::All && value == Ok(0) {
                let shown = self.show_terms(&aggregate.terms, None);
                self.now.running[id].witness = Some((self.place(var), shown.into()));
            }
        }
    }

    /// Whether all that is wanted of a word's earlier values is their total length.
    pub(crate) fn takes_only_total_length(&self, var: VarId) -> bool {
        let Dependents { columns, aggregates } = &self.dependents_of_name[var];
        let is_total = |&id: &AggregateId| {
            let aggregate = &self.tree.aggregates[id];
            let is_own = |word: &Expr| matches!(word, Expr::Element(column) if self.tree.columns[*column].sources == [var]);
            aggregate.fold == Fold::Sum && matches!(&aggregate.body, Expr::Length(it) if is_own(it))
        };
        columns.is_empty() && aggregates.iter().all(is_total)
    }

    /// Accounts for values of such a word that it was never given.
    pub(crate) fn add_total_length(&mut self, var: VarId, length: usize) {
        for &id in &self.dependents_of_name[var].aggregates {
            if let Ok(total) = &mut self.now.running[id].value {
                *total += length as i128;
            }
        }
    }

    /// This moment, for [`State::roll_back`].
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            now: self.now.clone(),
            extents: self.stored.iter().map(Stored::extent).collect(),
            set_changes: self.sets.mark(),
        }
    }

    /// Forgets every value since `checkpoint`.
    pub fn roll_back(&mut self, checkpoint: &Checkpoint) {
        self.now.clone_from(&checkpoint.now);
        for (stored, &extent) in self.stored.iter_mut().zip(&checkpoint.extents) {
            stored.truncate(extent);
        }
        self.sets.undo_to(checkpoint.set_changes);
    }
}

fn hooks_of_scopes(tree: &Tree) -> Vec<Option<Box<Hooks>>> {
    let mut all: Vec<Option<Box<Hooks>>> = vec![None; tree.scopes.len()];
    for (id, tally) in tree.tallies.iter().enumerate() {
        all[tally.within].get_or_insert_default().tallies.push(id);
        for &branch in &tally.branches {
            all[branch].get_or_insert_default().counted_in.push(id);
        }
    }
    for (id, condition) in tree.trait_conditions.iter().enumerate() {
        all[condition.within].get_or_insert_default().trait_conditions.push(id);
    }
    for (id, column) in tree.columns.iter().enumerate().filter(|(_, column)| column.is_matrix) {
        all[tree.vars[column.sources[0]].scope].get_or_insert_default().matrices.push(id);
    }
    all
}
