//! Reading one word, and matching it against its parts without backtracking.

use super::layout::ends_token;
use super::numbers::{self, MAX_NUMBER_LENGTH, written};
use super::output::other_case;
use super::{Checked, Slot, Validator};
use crate::text::printable;
use crate::tree::{Domain, Field, Part};

/// The longest word, in bytes. A word is the one thing that is held in memory whole.
pub(super) const MAX_WORD_LENGTH: usize = 1 << 28;

impl Validator<'_> {
    /// Takes the last value of a line as the empty word, if the line ends here and it may be.
    pub(super) fn empty_word(&mut self, field: &Field) -> Checked<bool> {
        let Domain::Words(alternatives) = &field.domain else { return Ok(false) };
        let is_empty =
            self.input.peek(1)?.first() == Some(&b'\n') && self.matches(b"", alternatives)?;
        if is_empty {
            self.state.set_place(field.var, self.place());
            self.state.set_word(field.var, b"");
        }
        Ok(is_empty)
    }

    pub(super) fn word(
        &mut self,
        slot: Slot,
        alternatives: &[Vec<Part>],
        has_spaces: bool,
    ) -> Checked {
        let ends = |byte| ends_token(byte) && !(has_spaces && byte == b' ');
        let length = self.input.run_length(MAX_WORD_LENGTH + 1, ends)?;
        let word = &self.input.ahead()[..length];
        if length > MAX_WORD_LENGTH {
            return self.refuse_word(slot, word, alternatives);
        } else if length > 0 && self.matches(word, alternatives)? {
            self.state.set_word(slot.var, word);
        } else if let Some(word) = self.respelled(word, alternatives)? {
            self.state.set_word(slot.var, &word);
        } else if self.is_output && self.matches(b"", alternatives)? {
            // A word of length 0 takes no token.
            self.state.set_word(slot.var, b"");
            return Ok(());
        } else if length == 0 {
            return Err(self.unexpected(&self.name(slot)));
        } else {
            return self.refuse_word(slot, word, alternatives);
        }
        self.input.advance(length);
        Ok(())
    }

    fn matches(&self, word: &[u8], alternatives: &[Vec<Part>]) -> Checked<bool> {
        for parts in alternatives {
            if self.matches_parts(word, parts, false)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    pub(super) fn matches_parts(
        &self,
        word: &[u8],
        parts: &[Part],
        any_case: bool,
    ) -> Checked<bool> {
        Ok(match parts {
            [Part::Text(text)] if !any_case => word == text.as_bytes(),
            [Part::Class { set, length }] if !any_case => {
                let lengths = self.value(&length.low)?..=self.value(&length.high)?;
                lengths.contains(&(word.len() as i128))
                    && word.iter().all(|&byte| set.contains(byte))
            }
            _ => {
                let mut reached = vec![false; word.len() + 1];
                reached[0] = true;
                for part in parts {
                    reached = self.ends_of(part, word, &reached, any_case)?;
                }
                reached[word.len()]
            }
        })
    }

    /// Where in `word` a `part` can end, if it starts at one of the positions `reached`.
    fn ends_of(
        &self,
        part: &Part,
        word: &[u8],
        reached: &[bool],
        any_case: bool,
    ) -> Checked<Vec<bool>> {
        let mut ends = vec![false; reached.len()];
        let starts = (0..reached.len()).filter(|&start| reached[start]);
        match part {
            Part::Text(text) => {
                for start in starts.filter(|start| start + text.len() <= word.len()) {
                    let (found, text) = (&word[start..start + text.len()], text.as_bytes());
                    ends[start + text.len()] =
                        found == text || any_case && found.eq_ignore_ascii_case(text);
                }
            }
            Part::Integer(bounds) => {
                let range = self.value(&bounds.low)?..=self.value(&bounds.high)?;
                for start in starts {
                    for end in start + 1..=word.len().min(start + MAX_NUMBER_LENGTH) {
                        let number = numbers::parse(&word[start..end]);
                        ends[end] |= matches!(number, Ok((value, 0)) if range.contains(&value));
                    }
                }
            }
            Part::Class { set, length } => {
                let (fewest, most) = (self.value(&length.low)?, self.value(&length.high)?);
                let fewest = fewest.clamp(0, reached.len() as i128) as usize;
                // Of the starts that leave room for `fewest` characters, the latest is the best.
                let (mut run_start, mut latest) = (0, None);
                let holds = |byte| set.contains(byte) || any_case && set.contains(other_case(byte));
                for end in 0..reached.len() {
                    if end > 0 && !holds(word[end - 1]) {
                        run_start = end;
                    }
                    latest = end.checked_sub(fewest).filter(|&start| reached[start]).or(latest);
                    ends[end] = latest
                        .is_some_and(|start| start >= run_start && (end - start) as i128 <= most);
                }
            }
        }
        Ok(ends)
    }

    #[cold]
    fn refuse_word(&self, slot: Slot, word: &[u8], alternatives: &[Vec<Part>]) -> Checked {
        let refuse = |complaint: &str, bound: &str| {
            self.bad_value(slot, format!("`{}`", printable(word, 40)), complaint).breaking(bound)
        };
        if word.len() > MAX_WORD_LENGTH {
            return Err(refuse("is longer than the limit of 256 MiB", "256 MiB").into());
        }
        if let [parts] = alternatives
            && let [Part::Class { set, length }] = &parts[..]
        {
            if let Some(position) = word.iter().position(|&byte| !set.contains(byte)) {
                let character = printable(&word[position..], 1).replace('…', "");
                let complaint = format!("holds `{character}`, which is not in {}", set.text);
                let mut invalid = refuse(&complaint, &set.text);
                invalid.column += position as u64;
                return Err(invalid.into());
            }
            let is_short = (word.len() as i128) < self.value(&length.low)?;
            let (side, bound) =
                if is_short { ("below", &length.low) } else { ("above", &length.high) };
            let shown = self.show_bound(bound, 0)?;
            let complaint = format!("has length {}, {side} its bound {shown}", word.len());
            return Err(refuse(&complaint, &bound.text).into());
        }
        let show = |part: &Part| match part {
            Part::Text(text) => format!("{text:?}"),
            Part::Class { set, length } => format!("{}{{{}}}", set.text, written(length)),
            Part::Integer(bounds) => format!("({})", written(bounds)),
        };
        let all: Vec<String> =
            alternatives.iter().map(|parts| parts.iter().map(show).collect()).collect();
        let pattern = all.join("|");
        Err(refuse(&format!("does not match {pattern}"), &pattern).into())
    }
}
