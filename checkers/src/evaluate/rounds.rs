//! Saving the rounds of the input, so that each round of the output sees the values of its own.

use std::mem::{replace, swap, take};
use std::rc::Rc;

use super::stored::Stored;
use super::{Breach, Running, State};
use crate::tree::{Kind, Saved, ScopeId};

/// What one [`Saved`] was at the end of one round.
pub(super) enum Value {
    Number(i128),
    Word(Rc<[u8]>),
    Column(Box<Stored>),
    Aggregate(Box<Running>),
    Breach(Option<Rc<Breach>>),
    Rounds(Vec<Value>),
}

impl<'a> State<'a> {
    /// What the output needs of each round of `scope`.
    #[inline]
    pub(crate) fn saved_of(&self, scope: ScopeId) -> &'a [Saved] {
        self.tree.output.saved.get(scope).map_or(&[], Vec::as_slice)
    }

    /// Saves the round of `scope` that has just ended.
    #[inline]
    pub(crate) fn save_round(&mut self, scope: ScopeId) {
        for &saved in self.saved_of(scope) {
            let value = match saved {
                Saved::Var(var) if self.tree.vars[var].kind == Kind::Word => {
                    Value::Word(Rc::clone(&self.now.words[var]))
                }
                Saved::Var(var) => Value::Number(self.now.numbers[var]),
                Saved::Column(id) => {
                    let empty = Stored::new(self.tree.columns[id].is_searched);
                    Value::Column(replace(&mut self.stored[id], empty).into())
                }
                Saved::Aggregate(id) => Value::Aggregate(self.now.running[id].clone().into()),
                Saved::Tally(id) => Value::Number(self.now.tallies[id]),
                Saved::TraitCondition(id) => Value::Breach(self.now.breaches[id].clone()),
                Saved::FirstIndex(inner) => Value::Number(self.now.first_indices[inner]),
                Saved::Rounds(inner) => Value::Rounds(take(&mut self.rounds[inner])),
            };
            self.rounds[scope].push(value);
        }
    }

    /// Brings back a round, counted from 0, of each scope that the output's `scope` is paired with.
    /// Lists are swapped in and not copied, so a second call must put them away again.
    pub(crate) fn swap_round(&mut self, scope: ScopeId, round: usize) {
        for partner in self.tree.output.partners(scope) {
            let (all, mut values) = (self.saved_of(partner), take(&mut self.rounds[partner]));
            let of_round = values.iter_mut().skip(round.saturating_mul(all.len()));
            for (&saved, value) in all.iter().zip(of_round) {
                match (saved, value) {
                    (Saved::Var(var), Value::Word(word)) => self.now.words[var] = Rc::clone(word),
                    (Saved::Var(var), Value::Number(number)) => self.now.numbers[var] = *number,
                    (Saved::Column(id), Value::Column(rows)) => swap(&mut self.stored[id], rows),
                    (Saved::Aggregate(id), Value::Aggregate(it)) => {
                        self.now.running[id].clone_from(it)
                    }
                    (Saved::Tally(id), Value::Number(count)) => self.now.tallies[id] = *count,
                    (Saved::TraitCondition(id), Value::Breach(breach)) => {
                        self.now.breaches[id].clone_from(breach)
                    }
                    (Saved::FirstIndex(inner), Value::Number(first)) => {
                        self.now.first_indices[inner] = *first
                    }
                    (Saved::Rounds(inner), Value::Rounds(it)) => swap(&mut self.rounds[inner], it),
                    _ => unreachable!("`save_round` stores them in this order"),
                }
            }
            self.rounds[partner] = values;
        }
    }
}
