//! The characters of a format. The parser asks for what it expects, because spaces, `#` and `;`
//! mean different things inside a class or a quote.

use std::ops::Range;

use super::{FormatError, Parsed};
use crate::text::printable;
use crate::tree::CharSet;

/// The most decimals that a number may have.
pub const MAX_SCALE: u32 = 36;

#[derive(Clone)]
pub struct Scanner<'a> {
    source: &'a str,
    /// The end of what was consumed.
    at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, at: 0 }
    }

    /// Where the next token starts, after spaces and a comment.
    pub fn start(&self) -> usize {
        let rest = self.source[self.at..].trim_start_matches([' ', '\t', '\r']);
        let comment = if rest.starts_with('#') { rest.find('\n').unwrap_or(rest.len()) } else { 0 };
        self.source.len() - rest.len() + comment
    }

    pub fn rest(&self) -> &'a str {
        &self.source[self.start()..]
    }

    /// From `start` to the end of what was consumed.
    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.at.max(start)
    }

    pub fn text(&self, span: &Range<usize>) -> &'a str {
        &self.source[span.clone()]
    }

    /// The span of the next word or character.
    pub fn here(&self) -> Range<usize> {
        let next = self.rest().chars().next().filter(|&c| c != '\n').map_or(0, char::len_utf8);
        self.start()..self.start() + self.peek_word().map_or(next, str::len)
    }

    /// Whether one of `characters` comes next, with no space before it.
    pub fn touches(&self, characters: &[char]) -> bool {
        self.source[self.at..].starts_with(characters)
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let found = self.rest().starts_with(symbol);
        if found {
            self.at = self.start() + symbol.len();
        }
        found
    }

    pub fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub fn expect_end(&mut self) -> Parsed<()> {
        while self.eat("\n") {}
        if self.rest().is_empty() { Ok(()) } else { Err(self.expected("the end")) }
    }

    pub fn expected(&self, what: &str) -> FormatError {
        let found = match self.rest().chars().next() {
            None => "the end of the text".to_owned(),
            Some('\n') => "the end of the line".to_owned(),
            Some(_) => format!("`{}`", printable(self.text(&self.here()).as_bytes(), 30)),
        };
        let error = FormatError::new(self.here(), format!("expected {what}, found {found}"));
        let habits = [
            ("'", "text goes in double quotes"),
            ("*", "a power is `10^9`"),
            ("/", "a comment starts with `#`"),
        ];
        let habit = habits.into_iter().find(|(mark, _)| self.rest().starts_with(mark));
        FormatError { help: habit.map(|(_, help)| help.to_owned()), ..error }
    }

    pub fn at_statement_end(&self) -> bool {
        self.rest().is_empty() || self.rest().starts_with(['\n', ';', '}'])
    }

    pub fn skip_statement_ends(&mut self) {
        while self.eat("\n") || self.eat(";") {}
    }

    pub fn peek_word(&self) -> Option<&'a str> {
        let rest = self.rest();
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
        rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_').then(|| &rest[..end])
    }

    pub fn word(&mut self) -> Option<(&'a str, Range<usize>)> {
        let (word, span) = (self.peek_word()?, self.here());
        self.at = span.end;
        Some((word, span))
    }

    /// Whether the next word is being declared, and so is no keyword or trait.
    pub fn at_declaration(&self) -> bool {
        self.peek_word().is_some_and(|word| {
            let after = &self.rest()[word.len()..];
            after.starts_with('[') || after.trim_start_matches(' ').starts_with(':')
        })
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.peek_word() == Some(keyword) && !self.at_declaration() && self.eat(keyword)
    }

    /// A number such as `1_000`, `2.5e5` or `0.01`, as its digits and the power of ten after them.
    pub fn digits_and_exponent(&mut self) -> (String, i64) {
        self.at = self.start();
        let mut digits = self.digits();
        let mut exponent = 0i64;
        if self.digit_follows(&["."]) {
            let fraction = self.digits();
            exponent -= fraction.len() as i64;
            digits += &fraction;
        }
        let negative = self.digit_follows(&["e-", "E-"]);
        if negative || self.digit_follows(&["e", "E", "e+", "E+"]) {
            let written = self.digits().parse::<i64>().unwrap_or(i64::MAX).min(1 << 20);
            exponent += if negative { -written } else { written };
        }
        while exponent < 0 && digits.ends_with('0') {
            digits.pop();
            exponent += 1;
        }
        (digits, exponent)
    }

    /// Such a number as its value, and the fewest decimals that it needs.
    pub fn number(&mut self) -> Parsed<(i128, u32)> {
        let start = self.start();
        let (digits, exponent) = self.digits_and_exponent();
        let value = || {
            if digits.bytes().all(|digit| digit == b'0') {
                return Some((0, 0));
            }
            let power = 10i128.checked_pow(exponent.max(0) as u32)?;
            let scale = Some((-exponent).max(0) as u32).filter(|&scale| scale <= MAX_SCALE)?;
            Some((digits.parse::<i128>().ok()?.checked_mul(power)?, scale))
        };
        let value = value().ok_or_else(|| {
            FormatError::new(self.since(start), "this number does not fit in 128 bits")
                .help("a longer integer is `x:big 0..10^100`")
        })?;
        if self.start() == self.at && self.peek_word().is_some() {
            return Err(self.expected("an operator").help("write a product with `*`: `2*n`"));
        }
        Ok(value)
    }

    fn digits(&mut self) -> String {
        let rest = &self.source[self.at..];
        let end = rest.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(rest.len());
        self.at += end;
        rest[..end].replace('_', "")
    }

    /// Consumes one of `marks` if a digit comes after it.
    fn digit_follows(&mut self, marks: &[&str]) -> bool {
        let rest = &self.source[self.at..];
        let fits = |mark: &&&str| {
            rest.strip_prefix(**mark).is_some_and(|s| s.starts_with(|c: char| c.is_ascii_digit()))
        };
        marks.iter().find(fits).map(|mark| self.at += mark.len()).is_some()
    }

    /// The characters up to `close`, each with whether it was escaped.
    fn enclosed(&mut self, close: char) -> Parsed<Vec<(char, bool)>> {
        let start = self.start();
        let mut inside = Vec::new();
        let mut escaped = false;
        for (offset, c) in self.source[start..].char_indices().skip(1) {
            let span = start + offset..start + offset + c.len_utf8();
            match c {
                '\n' | '\r' => break,
                _ if c.is_control() => {
                    return Err(FormatError::new(span, "an input cannot hold a control character"));
                }
                _ if escaped && !c.is_ascii_punctuation() => {
                    let error = FormatError::new(span, "a backslash only escapes punctuation");
                    return Err(error.help(r"write `\\` for a backslash, and `0-9` for the digits"));
                }
                '\\' if !escaped => escaped = true,
                _ if c == close && !escaped => {
                    self.at = span.end;
                    return Ok(inside);
                }
                _ => inside.push((c, std::mem::take(&mut escaped))),
            }
        }
        Err(FormatError::new(
            start..start + 1,
            format!("this has no closing `{close}` on its line"),
        ))
    }

    /// Text in double quotes.
    pub fn quoted(&mut self) -> Parsed<String> {
        if !self.rest().starts_with('"') {
            return Err(self.expected("text in double quotes"));
        }
        Ok(self.enclosed('"')?.into_iter().map(|(c, _)| c).collect())
    }

    /// Text in double quotes that is for people. It may hold TeX, so a backslash stays unless it
    /// escapes a quote or another backslash.
    pub fn prose(&mut self) -> Parsed<String> {
        let (start, mut text, mut is_escaped) = (self.start(), String::new(), false);
        let line = self.rest().strip_prefix('"').unwrap_or_default();
        for (offset, c) in line.char_indices().take_while(|(_, c)| !c.is_control()) {
            match (std::mem::take(&mut is_escaped), c) {
                (false, '"') => {
                    self.at = start + offset + 2;
                    return Ok(text);
                }
                (false, '\\') => is_escaped = true,
                (true, '"' | '\\') | (false, _) => text.push(c),
                (true, _) => text.extend(['\\', c]),
            }
        }
        // It does not open or does not close, and any quoted text has the same message for that.
        self.quoted()
    }

    /// A class such as `[a-z_]`, whose `[` is next.
    pub fn class(&mut self) -> Parsed<CharSet> {
        let start = self.start();
        let inside = self.enclosed(']')?;
        let span = self.since(start);
        let refuse =
            |message: &str, help: &str| Err(FormatError::new(span.clone(), message).help(help));
        if inside.is_empty() || inside.iter().any(|(c, _)| !c.is_ascii()) {
            let help = "write `[a-z]`, or other text in quotes: `\"가\"|\"나\"`";
            return refuse("a class holds one or more ASCII characters", help);
        }
        let (mut bits, mut rest) = (0u128, inside.as_slice());
        loop {
            let (first, last, used) = match *rest {
                [(first, _), ('-', false), (last, _), ..] => (first, last, 3),
                [(only, _), ..] => (only, only, 1),
                [] => return Ok(CharSet { bits, text: self.text(&span).to_owned() }),
            };
            if first > last {
                let message = format!("the range `{first}-{last}` runs backwards");
                return refuse(&message, "for a plain `-`, put it first or last");
            }
            bits = (first..=last).fold(bits, |bits, c| bits | 1 << u32::from(c));
            rest = &rest[used..];
        }
    }
}
