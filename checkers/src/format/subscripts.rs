//! A name in an expression, and what picks from it: `a[k]`, `a[r][c]`, `s[k]` and `g[r][c]`.

use std::ops::Range;

use super::names::Meaning;
use super::typed::{Typed, Uses};
use super::{FormatError, Parsed, Parser};
use crate::tree::{ColumnId, Expr, Kind, ScopeKind};

impl Parser<'_> {
    pub(super) fn name_with_subscripts(&mut self, name: &str, span: Range<usize>) -> Parsed<Typed> {
        let mut typed = if let Some(column) = self.index_placeholder(name) {
            self.note_newer(span.clone());
            self.whole_list(column, Kind::INTEGER, span.clone())
        } else {
            let (meaning, kind) = self.look_up(name, span.clone())?;
            let dimensions = match meaning {
                Meaning::Value(_) => Some(0),
                Meaning::List(column) => self.dimensions(column),
            };
            // In a paired `repeat`, one more subscript than this round's value takes picks the round.
            let picks_round = dimensions.is_some_and(|dimensions| {
                self.is_output
                    && self.subscripts_ahead() > dimensions + usize::from(kind == Kind::Word)
            });
            match if picks_round {
                self.look_up_unpaired(name, span.clone())?
            } else {
                (meaning, kind)
            } {
                (Meaning::Value(var), kind) => {
                    let uses = Uses { latest: Some(var), ..Uses::default() };
                    self.term(Expr::Var(var), kind, span.clone(), uses)
                }
                (Meaning::List(column), kind) if self.scanner.touches(&['[']) => {
                    self.pick(column, kind, span.clone())?
                }
                (Meaning::List(column), kind) => self.whole_list(column, kind, span.clone()),
            }
        };
        if typed.kind == Kind::Word && self.scanner.touches(&['[']) {
            let position = self.subscript()?;
            let span = self.scanner.since(span.start);
            self.note_newer(span.clone());
            let uses = Uses::of(&[&typed, &position], &span)?;
            let letter = Expr::Letter(Box::new(typed.expr), Box::new(position.expr));
            typed = self.term(letter, Kind::Word, span, uses);
        }
        if self.scanner.touches(&['[']) {
            return Err(self.no_subscripts(typed.span));
        }
        Ok(typed)
    }

    /// How many subscripts follow, one right after another.
    fn subscripts_ahead(&self) -> usize {
        let (mut count, mut depth) = (0, 0);
        for c in self.scanner.rest().chars().take_while(|_| self.scanner.touches(&['['])) {
            match c {
                '[' => (count, depth) = (count + usize::from(depth == 0), depth + 1),
                _ if depth == 0 => break,
                ']' => depth -= 1,
                _ => {}
            }
        }
        count
    }

    fn whole_list(&self, column: ColumnId, kind: Kind, span: Range<usize>) -> Typed {
        self.term(
            Expr::Element(column),
            kind,
            span,
            Uses { lists: vec![column], ..Uses::default() },
        )
    }

    fn no_subscripts(&self, span: Range<usize>) -> FormatError {
        let message = format!("`{}` has no subscripts here", self.scanner.text(&span));
        FormatError::new(span, message)
            .help("a subscript picks from a word, an array, or a `repeat` that has ended")
    }

    fn subscript(&mut self) -> Parsed<Typed> {
        self.scanner.expect("[")?;
        let index = self.nested(Self::sum)?.of_kind(Kind::INTEGER)?;
        self.scanner.expect("]")?;
        Ok(index)
    }

    /// One value of a list or a matrix, whose name is at `name`.
    fn pick(&mut self, column: ColumnId, kind: Kind, name: Range<usize>) -> Parsed<Typed> {
        let is_matrix = match self.dimensions(column) {
            Some(1) => false,
            Some(2) if kind != Kind::Word => true,
            _ => return Err(self.no_subscripts(name)),
        };
        let first = self.subscript()?;
        if is_matrix && !self.scanner.touches(&['[']) {
            let name_text = self.scanner.text(&name);
            let message = format!("`{name_text}` has rows and columns here");
            return Err(FormatError::new(self.scanner.since(name.start), message)
                .help(format!("give both: `{name_text}[r][c]`")));
        }
        let second = if is_matrix { Some(self.subscript()?) } else { None };
        let span = self.scanner.since(name.start);
        let mut uses = Uses::of(&[&first].into_iter().chain(&second).collect::<Vec<_>>(), &span)?;
        let picked = &mut self.tree.columns[column];
        (picked.kept, picked.is_matrix) = (true, is_matrix);
        uses.latest = uses.latest.max(Some(picked.sources[0]));
        let expr = match second {
            Some(second) => {
                self.note_newer(span.clone());
                Expr::Cell(column, Box::new(first.expr), Box::new(second.expr))
            }
            None => Expr::Subscript(column, Box::new(first.expr)),
        };
        Ok(self.term(expr, kind, span, uses))
    }

    /// How many loops lie between a list's name and this place, unless a branch does too.
    fn dimensions(&self, column: ColumnId) -> Option<usize> {
        let column = &self.tree.columns[column];
        let [var] = column.sources[..] else { return None };
        let ended = self.outwards(self.tree.vars[var].scope).take_while(|&it| it != column.scope);
        let is_loop = |scope: usize| self.tree.scopes[scope].kind != ScopeKind::Branch;
        ended.map(|scope| is_loop(scope).then_some(1)).sum()
    }
}
