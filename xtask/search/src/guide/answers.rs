//! What kind of answer an input has: `NO`, `-1`, `0`, some positive number, and so on.

use hardcase_suite::answer_lines;

use super::score::Score;

/// Only the start of a long answer is sorted into classes.
pub const READ_BYTES: usize = 64 << 10;
/// An answer of more lines is a list of answers, and has no class as a whole.
const FEW_LINES: usize = 3;
const MAX_WORDS: usize = 100;

/// A kind of line in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// The word at this position among those that the solution's source has in quotes.
    Word(u8),
    /// This very number.
    Number(i8),
    Negative,
    Positive,
    /// Any other line.
    Text,
    /// No line's class, but that of a whole answer with many lines or none.
    Mixed,
}

/// What is read from one answer.
pub struct AnswerSummary {
    pub class: Class,
    /// Each class that its lines have, and how many do.
    pub lines: Vec<(Class, usize)>,
    /// Its least and its greatest number.
    pub extremes: Option<(Score, Score)>,
}

/// Sorts a problem's answers into classes.
#[derive(Clone, Default)]
pub struct Classifier {
    /// A word that a solution has in quotes is a kind of answer. Any other is just data.
    words: Vec<String>,
    /// Whether answers are numbers from a short list, such as 1, 2 or 3 for who wins.
    pub has_few_numbers: bool,
}

impl Classifier {
    pub fn new<'a>(sources: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words = Vec::new();
        let lines = sources.into_iter().flat_map(str::lines);
        let quoted = lines.flat_map(|line| ['"', '\''].map(|it| line.split(it).skip(1).step_by(2)));
        for text in quoted.flatten().map(|text| text.replace("\\n", " ")) {
            for word in text.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty()) {
                if words.len() < MAX_WORDS && !words.iter().any(|known| known == word) {
                    words.push(word.to_owned());
                }
            }
        }
        Self { words, has_few_numbers: false }
    }

    pub fn summary(&self, answer: &[u8]) -> AnswerSummary {
        let mut summary =
            AnswerSummary { class: Class::Mixed, lines: Vec::new(), extremes: extremes(answer) };
        let mut count = 0;
        let mut start = &answer[..answer.len().min(READ_BYTES)];
        if start.len() == READ_BYTES {
            // Half a word could look like another answer.
            start = &start[..start.iter().rposition(u8::is_ascii_whitespace).unwrap_or(READ_BYTES)];
        }
        for line in answer_lines(start).flatten() {
            let class = self.class_of(&line);
            match summary.lines.iter_mut().find(|(known, _)| *known == class) {
                Some((_, lines)) => *lines += 1,
                None => summary.lines.push((class, 1)),
            }
            count += 1;
        }
        // A verdict may be followed by any number of lines that prove it.
        summary.class = match summary.lines[..] {
            [(first @ Class::Word(_), 1), ref rest @ ..]
                if !rest.iter().any(|(it, _)| matches!(it, Class::Word(_))) =>
            {
                first
            }
            [(first, _), ..] if count <= FEW_LINES => first,
            _ => Class::Mixed,
        };
        summary
    }

    fn class_of(&self, line: &str) -> Class {
        let first = line.split_ascii_whitespace().next().unwrap_or_default();
        let Some(number) = number(first) else {
            let word = first.trim_end_matches(|it: char| it.is_ascii_punctuation());
            let position = self.words.iter().position(|known| known == word);
            return position.map_or(Class::Text, |position| Class::Word(position as u8));
        };
        let greatest_named = if self.has_few_numbers { 9.0 } else { 0.0 };
        match number {
            _ if number.fract() == 0.0 && (-1.0..=greatest_named).contains(&number) => {
                Class::Number(number as i8)
            }
            ..0.0 => Class::Negative,
            _ => Class::Positive,
        }
    }

    /// What to call a class, as in "the answer is …".
    pub fn name(&self, class: Class) -> String {
        match class {
            Class::Word(position) => self.words[usize::from(position)].clone(),
            Class::Number(number) => number.to_string(),
            Class::Negative => "negative".to_owned(),
            Class::Positive => "positive".to_owned(),
            Class::Text => "text".to_owned(),
            Class::Mixed => "a list".to_owned(),
        }
    }
}

fn extremes(answer: &[u8]) -> Option<(Score, Score)> {
    let tokens = answer.split(u8::is_ascii_whitespace).filter_map(|it| str::from_utf8(it).ok());
    let (mut integers, mut reals) = (None, None);
    for token in tokens {
        if let Ok(integer) = token.parse::<i64>() {
            let (least, greatest) = integers.unwrap_or((integer, integer));
            integers = Some((least.min(integer), greatest.max(integer)));
        } else if let Some(real) = number(token) {
            let (least, greatest) = reals.unwrap_or((real, real));
            reals = Some((least.min(real), greatest.max(real)));
        }
    }
    let integers =
        integers.map(|(least, greatest)| (Score::of_integer(least), Score::of_integer(greatest)));
    let reals = reals.map(|(least, greatest)| (Score::of_real(least), Score::of_real(greatest)));
    integers.into_iter().chain(reals).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn number(token: &str) -> Option<f64> {
    let is_numeric = token.starts_with(|it: char| it.is_ascii_digit() || it == '-');
    token.parse().ok().filter(|number: &f64| is_numeric && number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_word_that_the_solution_quotes_is_a_class() {
        let classifier =
            Classifier::new(["printf(\"Case #%d: NO\\n\", t); puts(s);", "print('Yes')"]);
        let name = |answer: &str| classifier.name(classifier.summary(answer.as_bytes()).class);
        let answers = [
            "Case #4: NO\n",
            "Yes\n1\n2\n3\n4\n",
            "abba\n",
            "-1\n",
            "-7.5\n",
            "3 0\n",
            "NO\nYes\nNO\nNO\n",
        ];
        assert_eq!(
            answers.map(name),
            ["NO", "Yes", "text", "-1", "negative", "positive", "a list"]
        );
        let (least, greatest) = classifier.summary(b"3 -20\nnan 1e3\n").extremes.unwrap();
        assert_eq!((least.exact, greatest.exact), (-20, 1000));
    }
}
