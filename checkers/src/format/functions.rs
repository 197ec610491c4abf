//! Calls of functions, such as `max(a)` and `len(s)`.

use std::ops::Range;

use super::typed::{Typed, Uses, aligned};
use super::{FormatError, Parsed, Parser};
use crate::tree::{Expr, Fold, Kind, ScopeId, ScopeKind, Tally};

/// Each function, and how it is called.
const FUNCTIONS: [(&str, &str); 10] = [
    ("abs", "`abs(x)`"),
    ("balanced", "`balanced(s)` of a word"),
    ("count", "`count(s, \"x\")` or `count(a == 0)`"),
    ("len", "`len(s)` of a word, or `len(a)` of a list"),
    ("max", "`max(a)` or `max(x, y)`"),
    ("min", "`min(a)` or `min(x, y)`"),
    ("prime", "`prime(x)` of an integer"),
    ("sum", "`sum(a)`"),
    ("taken", "`taken(\"add\")`, with the literal that starts a branch of an `either`"),
    ("unique", "`unique(a)` of a list, or `unique(s)` of a word"),
];

pub(super) fn is_function(word: &str) -> bool {
    FUNCTIONS.iter().any(|(name, _)| *name == word)
}

impl Parser<'_> {
    /// A call of `name`, whose `(` is next.
    pub(super) fn call(&mut self, name: &str, name_span: Range<usize>) -> Parsed<Typed> {
        if super::traits::NAMES.contains(&name) {
            return self.trait_condition(name, name_span);
        }
        let Some((_, usage)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            let known = FUNCTIONS.map(|(known, _)| known).join(", ");
            let error = FormatError::new(name_span, format!("`{name}` is not a function"));
            return Err(error.help(format!("the functions are {known}, and the traits")));
        };
        self.scanner.expect("(")?;
        let mut ahead = self.scanner.clone();
        if name == "len"
            && let Some(set) = ahead.word().and_then(|(word, _)| self.set_named(word))
            && ahead.eat(")")
        {
            self.scanner = ahead;
            return Ok(self.changing(Expr::SetSize(set), self.scanner.since(name_span.start)));
        }
        let mut arguments = vec![self.expression()?];
        while self.scanner.eat(",") {
            arguments.push(self.expression()?);
        }
        self.scanner.expect(")")?;
        let span = self.scanner.since(name_span.start);

        if matches!(name, "balanced" | "prime" | "unique") {
            self.note_newer(span.clone());
        }
        if arguments.len() > 1 && matches!(name, "min" | "max") {
            let uses = Uses::of(&arguments.iter().collect::<Vec<_>>(), &span)?;
            let (exprs, kind) = aligned(arguments)?;
            let expr = if name == "min" { Expr::Min(exprs) } else { Expr::Max(exprs) };
            return Ok(Typed { expr, kind, span, uses });
        }
        let first = arguments.remove(0);
        let is_list = !first.uses.lists.is_empty();
        match (name, first.kind, &arguments[..]) {
            ("abs", Kind::Number { .. }, []) => self.unary(span.start, Expr::Abs, first),
            // In the wrong place, a bound on a sum would silently bound each round instead.
            ("sum", _, []) if !is_list && self.names.scope != 0 => {
                let error = FormatError::new(
                    first.span,
                    "this is one value here, so there is nothing to add up",
                );
                Err(error.help(
                    "to add up all the rounds, move this line after the `}` of their `repeat`",
                ))
            }
            ("sum", Kind::Number { .. }, []) => self.fold_numbers(Fold::Sum, first, span),
            ("min", Kind::Number { .. }, []) => self.fold_numbers(Fold::Min, first, span),
            ("max", Kind::Number { .. }, []) => self.fold_numbers(Fold::Max, first, span),
            ("len", Kind::Word, []) => self.measure(Expr::Length, first, span),
            ("len", _, []) if is_list => self.aggregate(Fold::Len, first, Kind::INTEGER, span),
            ("count", Kind::Truth, []) if is_list => {
                self.aggregate(Fold::Count, first, Kind::INTEGER, span)
            }
            ("count", Kind::Word, [Typed { expr: Expr::Text(text), .. }]) if !text.is_empty() => {
                let occurrences = |word| Expr::Occurrences(word, text.clone());
                let each = self.measure(occurrences, first, span.clone())?;
                self.fold_numbers(Fold::Sum, each, span)
            }
            ("unique", Kind::Number { .. } | Kind::Word, []) if is_list => {
                self.aggregate(Fold::Unique, first, Kind::INTEGER, span)
            }
            ("unique", Kind::Word, []) => self.measure(Expr::UniqueLetters, first, span),
            ("prime", Kind::INTEGER, []) => {
                Ok(Typed { kind: Kind::Truth, ..self.unary(span.start, Expr::IsPrime, first)? })
            }
            ("balanced", Kind::Word, []) => {
                Ok(Typed { kind: Kind::Truth, ..self.unary(span.start, Expr::IsBalanced, first)? })
            }
            ("taken", _, []) if matches!(first.expr, Expr::Text(_)) => self.taken(first, span),
            _ => Err(FormatError::new(span, format!("`{name}` cannot take these arguments"))
                .help(format!("write {usage}"))),
        }
    }

    /// An integer that can change while no name does.
    fn changing(&mut self, expr: Expr, span: Range<usize>) -> Typed {
        self.note_newer(span.clone());
        self.term(expr, Kind::INTEGER, span, Uses { is_changing: true, ..Uses::default() })
    }

    /// How often the branches that start with `lead` were taken.
    fn taken(&mut self, lead: Typed, span: Range<usize>) -> Parsed<Typed> {
        // The count goes on through the `repeat` around the `either`, even while that is open.
        let within = |branch: ScopeId| {
            let is_repeat = |&scope: &ScopeId| self.tree.scopes[scope].kind == ScopeKind::Repeat;
            let around = self.outwards(branch).find(is_repeat);
            self.nearest_open(around.and_then(|it| self.tree.scopes[it].parent).unwrap_or_default())
        };
        let is_wanted = |text: &String| matches!(&lead.expr, Expr::Text(wanted) if wanted == text);
        let mut found: Vec<_> =
            self.names.leads.iter().filter(|(_, text)| is_wanted(text)).collect();
        // A branch of the output hides the input's.
        if found.last().is_some_and(|it| it.0 >= self.tree.output.first_scope) {
            found.retain(|it| it.0 >= self.tree.output.first_scope);
        }
        let Some(nearest) = found.iter().map(|(branch, _)| within(*branch)).max() else {
            let error = FormatError::new(lead.span, "no branch before here starts with this");
            return Err(error.help("give the first literal of a branch of an `either`"));
        };
        let branches = found.iter().map(|it| it.0).filter(|&it| within(it) == nearest).collect();
        let tally = Tally { branches, within: nearest, lead: found[0].1.clone() };
        let tallies = &mut self.tree.tallies;
        let id = tallies.iter().position(|known| *known == tally).unwrap_or_else(|| {
            tallies.push(tally);
            tallies.len() - 1
        });
        Ok(self.changing(Expr::Taken(id), span))
    }

    /// An integer that tells something of a word.
    fn measure(
        &self,
        apply: impl FnOnce(Box<Expr>) -> Expr,
        word: Typed,
        span: Range<usize>,
    ) -> Parsed<Typed> {
        let Typed { expr, uses, .. } = self.unary(span.start, apply, word)?;
        Ok(self.term(expr, Kind::INTEGER, span, uses))
    }

    /// A single value is its own sum, least and greatest.
    fn fold_numbers(&mut self, fold: Fold, numbers: Typed, span: Range<usize>) -> Parsed<Typed> {
        // Whoever writes `max(x)` in a paired `repeat` means the greatest of all the rounds.
        if let Expr::Var(var) = numbers.expr
            && var < self.tree.output.first_var
            && self.tree.vars[var].scope != 0
        {
            let error = FormatError::new(numbers.span, "this is one round's value here");
            return Err(
                error.help("for all its values, put a `require` after the `}` of this `repeat`")
            );
        }
        if numbers.uses.lists.is_empty() {
            return Ok(Typed { span, ..numbers });
        }
        let kind = numbers.kind;
        self.aggregate(fold, numbers, kind, span)
    }
}
