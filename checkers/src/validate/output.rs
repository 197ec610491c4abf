//! Reading an output: tokens with any whitespace between, and reals as solutions print them.

use std::io::{self, Read};

use super::layout::ends_token;
use super::numbers::{parse, scaled, written};
use super::{Checked, Invalid, Observer, Slot, ValidationError, Validator};
use crate::text::printable;
use crate::tree::{NumberRange, Part, Tree};
use crate::window::Window;

/// The longest real number, in bytes.
const MAX_REAL_LENGTH: usize = 64 * 1024;

/// Why an output was not found to follow its format.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    /// The output breaks its format.
    #[error(transparent)]
    Output(Box<Invalid>),
    /// The input breaks its own, so nothing is known of the output.
    #[error("the input is invalid: {0}")]
    Input(Box<Invalid>),
    /// One of them could not be read.
    #[error(transparent)]
    Io(io::Error),
}

/// A stream in which all whitespace but the line break has become a space.
struct Spaced<'a>(&'a mut dyn Read);

impl Read for Spaced<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        for byte in &mut buffer[..count] {
            *byte = if matches!(byte, b'\t' | 0x0b..=b'\r') { b' ' } else { *byte };
        }
        Ok(count)
    }
}

/// Not generic, so that it is compiled here, at this crate's level of optimisation.
#[inline(never)]
pub(crate) fn validate_output(
    tree: &Tree,
    input: &mut dyn Read,
    output: &mut dyn Read,
    observer: Option<&mut dyn Observer>,
) -> Result<(), OutputError> {
    let blame = |on: fn(Box<Invalid>) -> OutputError| {
        move |error| match error {
            ValidationError::Invalid(invalid) => on(invalid),
            ValidationError::Io(error) => OutputError::Io(error),
        }
    };
    let reads_input = tree.output.needs_input || observer.is_some() && !tree.body.is_empty();
    let mut output = Spaced(output);
    let mut validator = Validator::new(tree, input, observer.map(|it| it as _));
    if reads_input {
        validator.file(&tree.body).map_err(blame(OutputError::Input))?;
    }
    validator.input = Window::new(&mut output);
    (validator.is_output, validator.line_offset, validator.idle_rounds) = (true, 0, 0);
    validator.file(&tree.output.body).map_err(blame(OutputError::Output))
}

impl Validator<'_> {
    /// Passes over spaces, and over up to `breaks` line breaks. It stops right after the last.
    pub(super) fn skip_whitespace(&mut self, mut breaks: u64) -> Checked {
        loop {
            match self.input.peek(1)?.first() {
                Some(b' ') => self.input.advance(1),
                Some(b'\n') if breaks > 0 => {
                    self.input.advance_lines(1, 1);
                    (self.line_offset, breaks) = (self.input.offset, breaks - 1);
                    if breaks == 0 {
                        return Ok(());
                    }
                }
                _ => return Ok(()),
            }
        }
    }

    /// Whether the tokens of `text` come next.
    pub(super) fn tokens_ahead(&mut self, text: &str) -> Checked<bool> {
        self.skip_whitespace(u64::MAX)?;
        let mut end = 0;
        for token in text.split_ascii_whitespace().map(str::as_bytes) {
            // Asking for twice as much each time keeps a long gap linear.
            while self.input.ahead().get(end).is_some_and(|&byte| ends_token(byte)) {
                end += 1;
                self.input.peek((end + 1).next_power_of_two())?;
            }
            let ahead = &self.input.peek(end + token.len() + 1)?[end..];
            let Some((found, after)) = ahead.split_at_checked(token.len()) else {
                return Ok(false);
            };
            let is_same = found == token
                || self.tree.output.ignores_case && found.eq_ignore_ascii_case(token);
            if !is_same || after.first().is_some_and(|&byte| !ends_token(byte)) {
                return Ok(false);
            }
            end += token.len();
        }
        Ok(true)
    }

    /// Consumes the tokens of `text`, which are ahead.
    pub(super) fn consume_tokens(&mut self, text: &str) -> Checked {
        let start = self.input.offset;
        for token in text.split_ascii_whitespace() {
            self.skip_whitespace(u64::MAX)?;
            self.input.advance(token.len());
        }
        let span = start..self.input.offset;
        self.observe(|observer, _| observer.literal(text, span));
        Ok(())
    }

    /// Reads a real with any number of digits, or an exponent. Its value is rounded to the format's
    /// decimals, and moved into its range if it misses that by no more than the tolerance.
    pub(super) fn real(&mut self, slot: Slot, ranges: &[NumberRange]) -> Checked {
        let length = self.input.run_length(MAX_REAL_LENGTH + 1, ends_token)?;
        if length == 0 {
            return Err(self.unexpected(&self.name(slot)));
        }
        let (token, scale) = (&self.input.ahead()[..length], self.tree.vars[slot.var].kind.scale());
        let float = str::from_utf8(token).ok().and_then(|text| text.parse::<f64>().ok());
        let Some(float) = float.filter(|it| it.is_finite() && length <= MAX_REAL_LENGTH) else {
            let shown = format!("`{}`", printable(token, 40));
            return Err(self.bad_value(slot, shown, "is not a number").into());
        };
        let unit = 10i128.pow(scale) as f64;
        let exact = parse(token).ok().and_then(|(digits, places)| scaled(digits, places, scale));
        for NumberRange { bounds, decimals } in ranges {
            let (low, high) = (self.value(&bounds.low)?, self.value(&bounds.high)?);
            let step = if decimals.1 == 0 { 0.0 } else { 1.0 / 10i128.pow(decimals.1) as f64 };
            // A little more, so that rounding rejects nothing at the very edge.
            let error = step.max(self.tree.output.tolerance) * 1.001 + 1e-15;
            let is_near = |excess: f64, bound: f64| excess <= error * bound.abs().max(1.0);
            let (least, most) = (low as f64 / unit, high as f64 / unit);
            if low <= high && is_near(least - float, least) && is_near(float - most, most) {
                let value = exact.unwrap_or((float * unit).round() as i128);
                self.input.advance(length);
                self.state.set_number(slot.var, value.clamp(low, high));
                return Ok(());
            }
        }
        let all = Vec::from_iter(ranges.iter().map(|range| written(&range.bounds))).join("|");
        let invalid = self.bad_value(slot, printable(token, 45), &format!("is outside {all}"));
        Err(invalid.breaking(&all).into())
    }

    /// Where letter case is ignored: `word` as the format spells it, if it matches in some case.
    pub(super) fn respelled(&self, word: &[u8], all: &[Vec<Part>]) -> Checked<Option<Vec<u8>>> {
        for parts in all.iter().filter(|_| self.is_output && self.tree.output.ignores_case) {
            if !self.matches_parts(word, parts, true)? {
                continue;
            }
            if let [Part::Text(text)] = &parts[..] {
                return Ok(Some(text.clone().into_bytes()));
            }
            let has = |byte: u8| {
                parts.iter().any(|part| match part {
                    Part::Text(text) => text.as_bytes().contains(&byte),
                    Part::Class { set, .. } => set.contains(byte),
                    Part::Integer(_) => false,
                })
            };
            let respell = |&byte: &u8| if has(byte) { byte } else { other_case(byte) };
            return Ok(Some(word.iter().map(respell).collect()));
        }
        Ok(None)
    }
}

/// The same letter in the other case. Any other byte stays.
pub(super) fn other_case(byte: u8) -> u8 {
    if byte.is_ascii_alphabetic() { byte ^ 0x20 } else { byte }
}
