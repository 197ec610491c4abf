//! What lies between the values: spaces, line breaks, literals and the end of the file.

use super::{Checked, Invalid, ValidationError, Validator};
use crate::text::printable;
use crate::tree::{Bounds, Branch};

/// Whether `byte` ends a token. Only a space and `\n` are valid there; the others get a message.
#[inline]
pub(super) fn ends_token(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t')
}

impl Validator<'_> {
    pub(super) fn refuse_byte_order_mark(&mut self) -> Checked {
        let what = match self.input.peek(3)? {
            [0xef, 0xbb, 0xbf, ..] => "starts with a byte-order mark",
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=127, 0, 1..=127, ..] => "is in UTF-16",
            _ => return Ok(()),
        };
        let remedy = if self.is_output { "write" } else { "save" };
        let message = format!("the file {what}; {remedy} it as UTF-8 without a byte-order mark");
        Err(Invalid::at(self.place(), message).into())
    }

    /// `wanted` should be here, and is not.
    #[cold]
    pub(super) fn unexpected(&mut self, wanted: &str) -> ValidationError {
        let place = self.place();
        let found = match self.input.peek(64) {
            Err(error) => return error.into(),
            Ok([]) if self.is_output => "the end of the output".to_owned(),
            Ok([]) if place.1 > 1 && wanted == "the end of the line" => {
                "the end of the file; end the last line with a line break".to_owned()
            }
            Ok([]) => "the end of the file".to_owned(),
            Ok([b'\n', ..]) if place.1 == 1 => "an empty line".to_owned(),
            Ok([b'\n', ..]) => "the end of the line".to_owned(),
            Ok([b'\r', ..]) => {
                "a carriage return; save the file with LF line ends, not CRLF".to_owned()
            }
            Ok([b'\t', ..]) => "a tab; separate values with one space".to_owned(),
            Ok([b' '] | [b' ', b'\n' | b'\r', ..]) => "a trailing space".to_owned(),
            Ok([b' ', next, ..]) if ends_token(*next) || wanted != "the end of the line" => {
                "an extra space".to_owned()
            }
            Ok([b' ', rest @ ..]) => format!("one more value, {}", quoted_token(rest)),
            Ok(rest) => quoted_token(rest),
        };
        Invalid::at(place, format!("expected {wanted}, found {found}")).into()
    }

    /// The space before a value that is not the first of its line.
    #[inline]
    pub(super) fn separator(&mut self, wanted: impl FnOnce(&Self) -> String) -> Checked {
        if self.is_output {
            return self.skip_whitespace(u64::MAX);
        }
        if self.input.offset == self.line_offset {
            return Ok(());
        }
        if self.input.peek(1)?.first() != Some(&b' ') {
            return Err(self.unexpected(&wanted(self)));
        }
        self.input.advance(1);
        Ok(())
    }

    pub(super) fn end_of_line(&mut self) -> Checked {
        if self.is_output {
            return self.skip_whitespace(1);
        }
        if self.input.peek(1)?.first() != Some(&b'\n') {
            return Err(self.unexpected("the end of the line"));
        }
        self.input.advance_lines(1, 1);
        self.line_offset = self.input.offset;
        Ok(())
    }

    pub(super) fn end_of_file(&mut self) -> Checked {
        match self.is_at_end()? {
            true => Ok(()),
            false if self.is_output => Err(self.unexpected("the end of the output")),
            false => Err(self.unexpected("the end of the file")),
        }
    }

    fn is_at_end(&mut self) -> Checked<bool> {
        if self.is_output {
            self.skip_whitespace(u64::MAX)?;
        }
        Ok(self.input.peek(1)?.is_empty())
    }

    /// Whether `text` comes next, and then the end of the file or a byte that `ends` it.
    fn text_ahead(&mut self, text: &str, ends: fn(u8) -> bool) -> Checked<bool> {
        if self.is_output {
            return self.tokens_ahead(text);
        }
        let after = self.input.peek(text.len() + 1)?.strip_prefix(text.as_bytes());
        Ok(after.is_some_and(|after| after.first().is_none_or(|&byte| ends(byte))))
    }

    pub(super) fn literal(&mut self, text: &str) -> Checked {
        self.separator(|_| format!("`{text}`"))?;
        if !self.text_ahead(text, ends_token)? {
            return Err(self.unexpected(&format!("`{text}`")));
        }
        self.consume(text)
    }

    /// Passes over `text`, which is ahead.
    fn consume(&mut self, text: &str) -> Checked {
        match self.is_output {
            true => self.consume_tokens(text)?,
            false => self.input.advance(text.len()),
        }
        Ok(())
    }

    pub(super) fn branch_ahead<'b>(&mut self, branches: &'b [Branch]) -> Checked<&'b Branch> {
        for branch in branches {
            if self.text_ahead(branch.lead(), ends_token)? {
                return Ok(branch);
            }
        }
        let leads: Vec<_> = branches.iter().map(|branch| format!("`{}`", branch.lead())).collect();
        Err(self.unexpected(&leads.join(" or ")))
    }

    /// Whether an array with no count ends here, after `done` values.
    pub(super) fn open_array_ends(&mut self, count: &Bounds, done: i128) -> Checked<bool> {
        if self.is_output {
            self.skip_whitespace(if done == 0 { u64::MAX } else { 0 })?;
        }
        // What is wrong with a trailing space or a carriage return is said at the end of the line.
        let ends = matches!(
            self.input.peek(2)?,
            [] | [b' '] | [b'\n' | b'\r', ..] | [b' ', b'\n' | b'\r', ..]
        );
        let (fewest, most) = (self.value(&count.low)?, self.value(&count.high)?);
        let (message, bound) = if ends && done < fewest {
            (format!("the array ends after {done} values, but needs {fewest}"), &count.low)
        } else if done + i128::from(!ends) > most {
            (format!("the array goes on past its limit of {most} values"), &count.high)
        } else {
            return Ok(ends);
        };
        Err(Invalid::at(self.place(), message).breaking(&bound.text).into())
    }

    /// Whether a `repeat … until` ends here, after `done` rounds. If so, its sentinel is consumed.
    pub(super) fn open_loop_ends(
        &mut self,
        rounds: &Bounds,
        sentinel: Option<&str>,
        done: i128,
    ) -> Checked<bool> {
        let ends = match sentinel {
            Some(sentinel) => self.text_ahead(sentinel, |byte| matches!(byte, b'\n' | b'\r'))?,
            None => self.is_at_end()?,
        };
        let (fewest, most) = (self.value(&rounds.low)?, self.value(&rounds.high)?);
        let (message, bound) = if ends && done < fewest {
            (format!("the `repeat` ends after {done} rounds, but needs {fewest}"), &rounds.low)
        } else if done + i128::from(!ends) > most {
            (format!("the `repeat` goes on past its limit of {most} rounds"), &rounds.high)
        } else {
            if let (true, Some(sentinel)) = (ends, sentinel) {
                self.consume(sentinel)?;
                self.end_of_line()?;
            }
            return Ok(ends);
        };
        Err(Invalid::at(self.place(), message).breaking(&bound.text).into())
    }
}

fn quoted_token(ahead: &[u8]) -> String {
    let token = ahead.split(|&byte| ends_token(byte)).next().unwrap_or_default();
    format!("`{}`", printable(token, 40))
}
