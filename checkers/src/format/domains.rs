//! What follows the colon: ranges of numbers, words, and alternatives of them.

use std::ops::Range;

use super::typed::{Typed, Uses};
use super::{FormatError, Parsed, Parser};
use crate::tree::{Bounds, Domain, Expr, Formula, Kind, NumberRange, Operator, Part};

const MAX_DECIMALS: u32 = 18;

enum Alternative {
    Number { low: Box<Typed>, high: Box<Typed>, decimals: (u32, u32) },
    Word(Vec<Part>),
}

impl Parser<'_> {
    pub(super) fn domain(&mut self) -> Parsed<(Domain, Kind)> {
        let mut alternatives = vec![self.alternative()?];
        while self.scanner.eat("|") {
            alternatives.push(self.alternative()?);
        }
        let scale = alternatives.iter().try_fold(0, |most, alternative| match alternative {
            Alternative::Number { decimals, .. } => Some(decimals.1.max(most)),
            Alternative::Word(_) => None,
        });
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        for alternative in alternatives {
            match (alternative, scale) {
                (Alternative::Word(parts), _) => words.push(parts),
                (Alternative::Number { low, high, decimals }, Some(scale)) => {
                    let bounds = self.bounds(low.rescaled(scale)?, high.rescaled(scale)?)?;
                    numbers.push(NumberRange { bounds, decimals });
                }
                (Alternative::Number { low, high, decimals: (_, 0) }, None) => {
                    words.push(vec![Part::Integer(self.bounds(*low, *high)?)]);
                }
                (Alternative::Number { low, high, .. }, None) => {
                    let message = "a real number and a word cannot be alternatives";
                    let help = match self.is_output {
                        true => "write `either { \"NO\" } else { x:0..9 decimals 6 }`",
                        false => "describe the number as a word: `(0..9)\".\"[0-9]{2}`",
                    };
                    return Err(FormatError::new(low.span.start..high.span.end, message).help(help));
                }
            }
        }
        Ok(match scale {
            Some(scale) => (Domain::Numbers(numbers), Kind::Number { scale }),
            None => (Domain::Words(words), Kind::Word),
        })
    }

    fn alternative(&mut self) -> Parsed<Alternative> {
        if self.scanner.rest().starts_with(['[', '"']) || self.at_integer_part() {
            let mut parts = vec![self.part()?];
            while self.scanner.touches(&['[', '"', '(']) {
                parts.push(self.part()?);
            }
            return Ok(Alternative::Word(parts));
        }
        let (low, high) = self.range()?;
        let decimals = if self.scanner.eat_keyword("decimals") { self.decimals()? } else { (0, 0) };
        self.refuse_lookalikes(&low, &high, decimals.1)?;
        for bound in [&low, &high] {
            if bound.scale()? > decimals.1 {
                let message = "this bound has more decimals than the value may";
                let help = format!("put `decimals {}` after the range", bound.scale()?);
                return Err(FormatError::new(bound.span.clone(), message).help(help));
            }
        }
        Ok(Alternative::Number { low: Box::new(low), high: Box::new(high), decimals })
    }

    /// Refuses text that parses but is almost surely a mistake.
    fn refuse_lookalikes(&self, low: &Typed, high: &Typed, decimals: u32) -> Parsed<()> {
        if let Expr::Arithmetic(Operator::Subtract, left, right) = &low.expr
            && matches!((&**left, &**right), (Expr::Number { .. }, Expr::Number { .. }))
            && low.span == high.span
        {
            let error = FormatError::new(low.span.clone(), "this is a subtraction, not a range");
            return Err(error.help("write a range with two dots: `1..100`"));
        }
        let looks_real = |bound: &&Typed| self.scanner.text(&bound.span).ends_with(".0");
        match [low, high].into_iter().find(looks_real).filter(|_| decimals == 0) {
            Some(bound) => {
                Err(FormatError::new(bound.span.clone(), "is this value a real number?").help(
                    "if so, put `decimals 0..6` or the like after the range; if not, drop the `.0`",
                ))
            }
            None => Ok(()),
        }
    }

    /// Tells the part `(1..9)` from the bound `(n+1)..9`.
    fn at_integer_part(&self) -> bool {
        let rest = self.scanner.rest();
        let mut depth = 0;
        for (offset, c) in rest.char_indices() {
            depth += i32::from(c == '(') - i32::from(c == ')');
            if depth <= 0 || c == '\n' {
                return false;
            }
            if depth == 1 && rest[offset..].starts_with("..") {
                return true;
            }
        }
        false
    }

    fn part(&mut self) -> Parsed<Part> {
        let start = self.scanner.start();
        if self.scanner.rest().starts_with('"') {
            return Ok(Part::Text(self.scanner.quoted()?));
        }
        if self.scanner.eat("(") {
            let bounds = self.integer_bounds()?;
            self.scanner.expect(")")?;
            return Ok(Part::Integer(bounds));
        }
        let set = self.scanner.class()?;
        let (inside, span) = (&set.text[1..set.text.len() - 1], self.scanner.since(start));
        if inside.starts_with('^') {
            let error = FormatError::new(span, "a class cannot be negated");
            return Err(
                error.help("list the characters that are allowed; for a plain `^`, put it later")
            );
        }
        if inside
            .split_once(',')
            .is_some_and(|(low, high)| low.parse::<i128>().is_ok() && !high.is_empty())
            && !self.scanner.touches(&['{'])
        {
            let error = FormatError::new(span, "this is a class of characters, not a range");
            return Err(error.help("write a range with two dots: `1..100`"));
        }
        if self.scanner.touches(&['*', '+', '?']) {
            let error = self.scanner.expected("a length in braces");
            return Err(error.help(format!("write `{}{{1..100}}`", set.text)));
        }
        if !self.scanner.touches(&['{']) {
            return Ok(Part::Class { set, length: self.exactly_one(self.scanner.since(start))? });
        }
        self.scanner.expect("{")?;
        let length = self.integer_bounds()?;
        self.scanner.expect("}").map_err(|error| error.help("a length is `{5}` or `{1..n}`"))?;
        Ok(Part::Class { set, length })
    }

    fn exactly_one(&self, span: Range<usize>) -> Parsed<Bounds> {
        let one = self.implied_length(1, span)?;
        Ok(Bounds { low: one.clone(), high: one })
    }

    /// A length that the text at `span` gives without writing it.
    pub(super) fn implied_length(&self, length: usize, span: Range<usize>) -> Parsed<Formula> {
        let expr = Expr::Number { value: length as i128, scale: 0 };
        let typed = Typed { expr, kind: Kind::INTEGER, span, uses: Uses::default() };
        Ok(Formula { text: length.to_string(), ..self.formula(typed)? })
    }

    /// `LOW..HIGH`, or one value that is both.
    fn range(&mut self) -> Parsed<(Typed, Typed)> {
        let low = self.sum()?;
        let high = if self.scanner.eat("..") { self.sum()? } else { low.clone() };
        Ok((low, high))
    }

    pub(super) fn integer_bounds(&mut self) -> Parsed<Bounds> {
        let (low, high) = self.range()?;
        self.bounds(low.of_kind(Kind::INTEGER)?, high.of_kind(Kind::INTEGER)?)
    }

    fn bounds(&self, low: Typed, high: Typed) -> Parsed<Bounds> {
        let (low, high) = (self.formula(low)?, self.formula(high)?);
        if low.constant.zip(high.constant).is_some_and(|(low, high)| low > high) {
            let error = FormatError::new(low.span.start..high.span.end, "this range is empty");
            return Err(error.help("write the lower bound first"));
        }
        Ok(Bounds { low, high })
    }

    fn decimals(&mut self) -> Parsed<(u32, u32)> {
        let Bounds { low, high } = self.integer_bounds()?;
        match (low.constant, high.constant) {
            (Some(fewest @ 0..), Some(most)) if most <= MAX_DECIMALS.into() => {
                Ok((fewest as u32, most as u32))
            }
            _ => {
                let message = format!("decimals are plain numbers from 0 to {MAX_DECIMALS}");
                let error = FormatError::new(low.span.start..high.span.end, message);
                Err(error.help("write `decimals 2` or `decimals 0..8`"))
            }
        }
    }
}
