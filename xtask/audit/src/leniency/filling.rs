//! Making up words that follow an output's format.
//!
//! Words are guessed, and the format's own reader says which fit. So every construct of the format
//! works here, though a narrow one may never be met.

use hardcase_checkers::internal::tree::{Domain, Field, Part};
use hardcase_generators::Rng;

use super::reading::{Fit, Grammar, Reading, Word};

/// The most words that are made up for one output.
const MAX_NEW_WORDS: usize = 40;
/// How often a word is guessed before the output is given up.
const GUESSES: usize = 24;

/// Where made-up words come from, as long as they fit.
#[derive(Clone, Copy)]
enum Source {
    /// The input's words, from this position on.
    Input(usize),
    /// This number, and those after it.
    Counting(i128),
    Random,
}

/// What makes up words for the outputs of one input.
pub struct Filler<'a> {
    pub grammar: &'a Grammar<'a>,
    pub input: &'a str,
    of_input: Vec<&'a str>,
}

impl<'a> Filler<'a> {
    pub fn new(grammar: &'a Grammar<'a>, input: &'a str) -> Self {
        let mut of_input = Vec::from_iter(input.split_ascii_whitespace());
        of_input.extend(of_input.is_empty().then_some("1"));
        Self { grammar, input, of_input }
    }

    /// A value that `field` may be able to take. With no field, any of the format's.
    pub fn guess(&self, field: Option<&Field>, rng: &mut Rng) -> String {
        let Grammar { fields, literals, .. } = self.grammar;
        let field = match field {
            Some(field) => field,
            None => match rng.range(0..=fields.len() + literals.len() - 1) {
                position if position < fields.len() => fields[position],
                position => return literals[position - fields.len()].to_owned(),
            },
        };
        match &field.domain {
            Domain::Words(alternatives) if !rng.one_in(4) => {
                rng.pick(alternatives).iter().map(|part| self.part(part, rng)).collect()
            }
            Domain::Numbers(ranges) if !rng.one_in(4) => {
                let low = rng.pick(ranges).bounds.low.constant;
                let is_whole = self.grammar.tree().vars[field.var].kind.scale() == 0;
                match low.filter(|_| is_whole && rng.one_in(4)) {
                    Some(low) => low.to_string(),
                    None => self.small_number(rng).to_string(),
                }
            }
            _ => (*rng.pick(&self.of_input)).to_owned(),
        }
    }

    /// Such as a count or an index. None is likely to pass the number of the input's words.
    fn small_number(&self, rng: &mut Rng) -> usize {
        let most = rng.range(2..=self.of_input.len() + 2);
        rng.range(0..=most)
    }

    fn part(&self, part: &Part, rng: &mut Rng) -> String {
        match part {
            Part::Text(text) => text.clone(),
            Part::Integer(_) => self.small_number(rng).to_string(),
            Part::Class { set, length } => {
                let word = *rng.pick(&self.of_input);
                let like_input = word.parse().ok().filter(|it| *it <= 40).unwrap_or(word.len());
                let fixed = length.low.constant.filter(|low| Some(*low) == length.high.constant);
                let guessed = if rng.one_in(2) { like_input } else { self.small_number(rng) };
                let length = fixed.map_or(guessed, |it| it.clamp(0, 1000) as usize);
                let mut letters = set.members();
                letters.truncate(if rng.one_in(2) { 3 } else { usize::MAX });
                (0..length).map(|_| char::from(*rng.pick(&letters))).collect()
            }
        }
    }

    /// `words`, then as few made-up words as are needed, then an end of `rest`.
    pub fn complete(&self, mut words: Vec<Word>, rest: &[Word], rng: &mut Rng) -> Option<Reading> {
        let mut source = match rng.range(0..=3) {
            0 => Source::Counting(rng.range(0..=1)),
            1 => Source::Random,
            _ => Source::Input(rng.range(0..=self.of_input.len() - 1)),
        };
        let cuts = (0..=rest.len()).filter(|&cut| rest.get(cut).is_none_or(|it| it.starts_line));
        for _ in 0..MAX_NEW_WORDS {
            for cut in std::iter::once(0).chain(cuts.clone().filter(|&cut| cut > 0)) {
                let whole = [&words, &rest[cut..]].concat();
                if let Fit::Whole(reading) = self.grammar.fit(self.input, &whole) {
                    return Some(reading);
                }
            }
            self.add_word(&mut words, &mut source, rng)?;
        }
        None
    }

    fn add_word(&self, words: &mut Vec<Word>, source: &mut Source, rng: &mut Rng) -> Option<()> {
        let (next, after) = match *source {
            Source::Input(at) => {
                (self.of_input.get(at).map(|it| it.to_string()), Source::Input(at + 1))
            }
            Source::Counting(number) => (Some(number.to_string()), Source::Counting(number + 1)),
            Source::Random => (None, Source::Random),
        };
        for guess in 0..GUESSES {
            // A count often comes before the list that the source is right for.
            let is_of_source = guess == 0 && !rng.one_in(8);
            let text =
                next.clone().filter(|_| is_of_source).unwrap_or_else(|| self.guess(None, rng));
            let starts_line = self.grammar.tree().output.counts_on_lines && rng.one_in(3);
            words.push(Word { text, starts_line });
            if !matches!(self.grammar.fit(self.input, words), Fit::Broken) {
                *source = if is_of_source { after } else { *source };
                return Some(());
            }
            words.pop();
        }
        None
    }
}
