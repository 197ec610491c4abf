//! The kinds of edit that turn one well-formed output into another.

use std::ops::Range;

use hardcase_checkers::internal::tree::{Domain, Field, Part, VarId};
use hardcase_generators::Rng;

use super::filling::Filler;
use super::reading::{Fit, Reading, Word};

/// A kind of edit. The items of a list are its values or its rounds; those of a word, its letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::VariantArray)]
pub enum Edit {
    Rewrite,
    Change,
    Shuffle,
    Swap,
    Sort,
    Reverse,
    Repeat,
    Drop,
    Add,
    /// A value outside any list changes, and what follows is made up if it no longer fits.
    Choose,
    /// The answer to another input.
    Borrow,
}

impl Edit {
    /// Describes an output in which it has changed `name`. It follows the word `outputs`.
    pub fn describe(self, name: &str) -> String {
        match self {
            Self::Rewrite => format!("with made-up values for {name}"),
            Self::Change => format!("with one value of {name} changed"),
            Self::Shuffle => format!("with {name} shuffled"),
            Self::Swap => format!("with two of {name} swapped"),
            Self::Sort => format!("with {name} sorted"),
            Self::Reverse => format!("with {name} reversed"),
            Self::Repeat => format!("with one of {name} in the place of another"),
            Self::Drop => format!("with one of {name} left out"),
            Self::Add => format!("with one more of {name}"),
            Self::Choose => format!("with another {name}"),
            Self::Borrow => "that answer another input".to_owned(),
        }
    }
}

/// An output after an edit.
pub struct Edited {
    pub output: Reading,
    /// The name of what was edited, unless that is a literal or the whole output.
    pub var: Option<VarId>,
}

impl Filler<'_> {
    /// Makes one such edit at random. `None` if the result does not follow the format.
    pub fn edit(
        &self,
        edit: Edit,
        from: &Reading,
        answers: &[&Reading],
        rng: &mut Rng,
    ) -> Option<Edited> {
        if edit == Edit::Borrow {
            return Some(Edited { output: self.whole(&rng.pick(answers).words)?, var: None });
        }
        let is_lone = |at: &usize| from.roles[*at].is_lone == (edit == Edit::Choose);
        let places = Vec::from_iter((0..from.words.len()).filter(is_lone));
        let has_letters = |at: &usize| self.field_at(from, *at).is_some_and(is_of_letters);
        let spelled = Vec::from_iter((0..from.words.len()).filter(has_letters));
        if edit != Edit::Choose && !spelled.is_empty() && (from.lists.is_empty() || rng.one_in(2)) {
            let at = *rng.pick(&spelled);
            return Some(Edited {
                output: self.edit_letters(edit, from, at, rng)?,
                var: from.roles[at].var,
            });
        }
        if places.is_empty() {
            return None;
        }
        let (at, output) = match edit {
            Edit::Choose | Edit::Change => {
                let at = *rng.pick(&places);
                (at, self.change_value(from, at, rng)?)
            }
            _ => {
                let rounds = rng.pick(&from.lists);
                (rounds[0].start, self.edit_list(edit, from, rounds, rng)?)
            }
        };
        Some(Edited { output, var: from.roles[at].var })
    }

    /// `from` with `text` for the word at `at`, if that follows the format.
    pub fn with_word(&self, from: &Reading, at: usize, text: &str) -> Option<Reading> {
        let mut words = from.words.clone();
        words[at].text = text.to_owned();
        self.whole(&words)
    }

    fn whole(&self, words: &[Word]) -> Option<Reading> {
        match self.grammar.fit(self.input, words) {
            Fit::Whole(reading) => Some(reading),
            Fit::Start | Fit::Broken => None,
        }
    }

    fn field_at(&self, from: &Reading, at: usize) -> Option<&Field> {
        self.grammar.fields.iter().copied().find(|field| Some(field.var) == from.roles[at].var)
    }

    fn change_value(&self, from: &Reading, at: usize, rng: &mut Rng) -> Option<Reading> {
        let (old, is_lone) = (&from.words[at], from.roles[at].is_lone);
        // A lone value may give way to the start of another branch.
        let field = self.field_at(from, at).filter(|_| !is_lone || rng.one_in(2));
        let text = match old.text.parse::<i128>() {
            Ok(number) if rng.one_in(2) => number.saturating_add(*rng.pick(&[-1, 1])).to_string(),
            _ => self.guess(field, rng),
        };
        let words = [&from.words[..at], &[Word { text, ..*old }]].concat();
        if words[at] == *old || matches!(self.grammar.fit(self.input, &words), Fit::Broken) {
            return None;
        }
        self.complete(words, &from.words[at + 1..], rng)
    }

    fn edit_list(
        &self,
        edit: Edit,
        from: &Reading,
        rounds: &[Range<usize>],
        rng: &mut Rng,
    ) -> Option<Reading> {
        let place = rounds[0].start..rounds[rounds.len() - 1].end;
        let (before, after) = (&from.words[..place.start], &from.words[place.end..]);
        if edit == Edit::Rewrite {
            return self.complete(before.to_vec(), after, rng);
        }
        let mut items = Vec::from_iter(rounds.iter().map(|it| from.words[it.clone()].to_vec()));
        let made_up = |rng: &mut Rng| {
            let word = |at: usize| match self.field_at(from, at) {
                Some(field) => Word { text: self.guess(Some(field), rng), ..from.words[at] },
                None => from.words[at].clone(),
            };
            rounds[0].clone().map(word).collect()
        };
        let key = |item: &Vec<Word>| {
            Vec::from_iter(item.iter().map(|it| (it.text.parse::<i128>().ok(), it.text.clone())))
        };
        rearrange(edit, &mut items, made_up, key, rng);
        // Line breaks belong to the places, not to the items.
        let starts_line =
            |round: usize| from.words[rounds[round.min(rounds.len() - 1)].start].starts_line;
        items
            .iter_mut()
            .enumerate()
            .for_each(|(round, item)| item[0].starts_line = starts_line(round));
        let growth = items.len() as i128 - rounds.len() as i128;
        self.with_count([before, &items.concat(), after].concat(), place.start, growth)
    }

    fn edit_letters(
        &self,
        edit: Edit,
        from: &Reading,
        at: usize,
        rng: &mut Rng,
    ) -> Option<Reading> {
        let (field, mut words) = (self.field_at(from, at), from.words.clone());
        let mut letters = Vec::from_iter(words[at].text.chars());
        let (length, first) = (letters.len(), letters[0]);
        let made_up = |rng: &mut Rng| self.guess(field, rng).chars().last().unwrap_or(first);
        match edit {
            Edit::Rewrite => letters.iter_mut().for_each(|letter| *letter = made_up(rng)),
            Edit::Change => letters[rng.range(0..=length - 1)] = made_up(rng),
            _ => rearrange(edit, &mut letters, made_up, |letter| *letter, rng),
        }
        words[at].text = letters.iter().collect();
        self.with_count(words, at, letters.len() as i128 - length as i128)
    }

    /// `words`, in which a list that starts at `start` has grown. The nearest number before it that
    /// the format takes for its count grows too.
    fn with_count(&self, words: Vec<Word>, start: usize, growth: i128) -> Option<Reading> {
        let counted = |at: usize| {
            let mut words = words.clone();
            words[at].text = words[at].text.parse::<i128>().ok()?.checked_add(growth)?.to_string();
            self.whole(&words)
        };
        self.whole(&words).or_else(|| (0..start).rev().filter(|_| growth != 0).find_map(counted))
    }
}

fn is_of_letters(field: &Field) -> bool {
    let Domain::Words(alternatives) = &field.domain else { return false };
    alternatives.iter().flatten().any(|part| matches!(part, Part::Class { .. }))
}

/// Makes an edit that moves, drops or adds items. There must be at least one.
fn rearrange<T: Clone, K: Ord>(
    edit: Edit,
    items: &mut Vec<T>,
    made_up: impl Fn(&mut Rng) -> T,
    key: impl Fn(&T) -> K,
    rng: &mut Rng,
) {
    let (one, other) = (rng.range(0..=items.len() - 1), rng.range(0..=items.len() - 1));
    match edit {
        Edit::Shuffle => rng.shuffle(items),
        Edit::Swap => items.swap(one, other),
        Edit::Sort => items.sort_by_key(key),
        Edit::Reverse => items.reverse(),
        Edit::Repeat => items[one] = items[other].clone(),
        Edit::Drop => drop(items.remove(one)),
        Edit::Add => {
            let new = if rng.one_in(3) { items[other].clone() } else { made_up(rng) };
            items.insert(rng.range(0..=items.len()), new);
        }
        Edit::Rewrite | Edit::Change | Edit::Choose | Edit::Borrow => {}
    }
}
