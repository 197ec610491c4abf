//! Expressions with their types, while they are being put together.

use std::ops::Range;

use super::scanner::MAX_SCALE;
use super::{FormatError, Parsed, Parser};
use crate::evaluate::State;
use crate::tree::{Aggregate, ColumnId, Expr, Fold, Formula, Kind, Term, VarId};

/// How many operators deep an expression may be, so that working it out cannot exhaust the stack.
const MAX_DEPTH: usize = 100;

#[derive(Clone)]
pub struct Typed {
    pub expr: Expr,
    pub kind: Kind,
    pub span: Range<usize>,
    pub uses: Uses,
}

/// What an expression is made of.
#[derive(Clone, Default)]
pub struct Uses {
    /// The columns that it has one value for each row of. With none, it is a single value.
    pub lists: Vec<ColumnId>,
    /// The last-declared name that it needs, other than as one of `lists`.
    pub latest: Option<VarId>,
    /// Whether it looks at a set or a tally, which can change while no name does.
    pub is_changing: bool,
    pub terms: Vec<Term>,
    pub depth: usize,
}

impl Uses {
    /// What an operator over `operands` is made of.
    pub fn of(operands: &[&Typed], span: &Range<usize>) -> Parsed<Self> {
        let mut all = Self::default();
        for Typed { uses, .. } in operands {
            all.lists.extend(&uses.lists);
            all.latest = all.latest.max(uses.latest);
            all.is_changing |= uses.is_changing;
            all.depth = all.depth.max(uses.depth + 1);
            for term in &uses.terms {
                if all.terms.iter().all(|known| known.text != term.text) {
                    all.terms.push(term.clone());
                }
            }
        }
        all.lists.sort_unstable();
        all.lists.dedup();
        if all.depth > MAX_DEPTH {
            let message = format!("this has more than the limit of {MAX_DEPTH} operators in a row");
            return Err(FormatError::new(span.clone(), message).help("split it"));
        }
        Ok(all)
    }
}

impl Typed {
    fn mismatch(&self, wanted: &str) -> FormatError {
        let found = match self.kind {
            Kind::Number { scale: 0 } => "an integer",
            Kind::Number { .. } => "a real number",
            Kind::Word => "a word",
            Kind::Truth => "a condition",
        };
        FormatError::new(self.span.clone(), format!("expected {wanted}, but this is {found}"))
    }

    /// Its number of decimals, if it is a number.
    pub fn scale(&self) -> Parsed<u32> {
        match self.kind {
            Kind::Number { scale } => Ok(scale),
            _ => Err(self.mismatch("a number")),
        }
    }

    pub fn of_kind(self, kind: Kind) -> Parsed<Self> {
        match kind {
            _ if self.kind == kind => Ok(self),
            Kind::Number { .. } => Err(self.mismatch("an integer")),
            Kind::Word => Err(self.mismatch("a word")),
            Kind::Truth => Err(self.mismatch("a condition").help("compare it: `a != 0`")),
        }
    }

    /// The same number with `scale` decimals, which are not fewer than it has.
    pub fn rescaled(self, scale: u32) -> Parsed<Self> {
        let expr = match scale - self.scale()? {
            0 => self.expr,
            more => Expr::Rescale(Box::new(self.expr), more),
        };
        Ok(Self { expr, kind: Kind::Number { scale }, ..self })
    }
}

/// The numbers with equally many decimals, and the type that they then have.
pub fn aligned(operands: Vec<Typed>) -> Parsed<(Vec<Expr>, Kind)> {
    let scale = operands.iter().try_fold(0, |most, operand| Ok(operand.scale()?.max(most)))?;
    let exprs = operands.into_iter().map(|operand| Ok(operand.rescaled(scale)?.expr));
    Ok((exprs.collect::<Parsed<_>>()?, Kind::Number { scale }))
}

/// The type of a product with `scale` decimals.
pub fn product_kind(scale: u32, span: &Range<usize>) -> Parsed<Kind> {
    if scale > MAX_SCALE {
        let message = format!("this needs more than the limit of {MAX_SCALE} decimals");
        return Err(FormatError::new(span.clone(), message).help("allow fewer decimals"));
    }
    Ok(Kind::Number { scale })
}

impl Parser<'_> {
    /// A name, subscript or aggregate: something whose value a message can show.
    pub(super) fn term(&self, expr: Expr, kind: Kind, span: Range<usize>, uses: Uses) -> Typed {
        let term = Term { text: self.scanner.text(&span).to_owned(), expr: expr.clone(), kind };
        Typed { expr, kind, span, uses: Uses { terms: vec![term], ..uses } }
    }

    /// Folds the rows of `list` into one value of `kind`.
    pub(super) fn aggregate(
        &mut self,
        fold: Fold,
        mut list: Typed,
        kind: Kind,
        span: Range<usize>,
    ) -> Parsed<Typed> {
        self.settle_indices(&mut list)?;
        let mut uses = Uses::of(&[&list], &span)?;
        let columns = std::mem::take(&mut uses.lists);
        // While its rows are read, a name of the input may have the value of another round.
        let is_changing = uses.is_changing || self.is_output && uses.latest.is_some();
        let may_run = fold != Fold::Unique && !is_changing;
        let runs_after = self.runs_after(&columns, uses.latest).filter(|_| may_run);
        for &column in &columns {
            let column = &mut self.tree.columns[column];
            column.kept |= runs_after.is_none();
            uses.latest = uses.latest.max(column.sources.last().copied());
        }
        let terms = if fold == Fold::All { list.uses.terms } else { Vec::new() };
        self.tree.aggregates.push(Aggregate { fold, body: list.expr, columns, runs_after, terms });
        Ok(self.term(Expr::Aggregate(self.tree.aggregates.len() - 1), kind, span, uses))
    }

    /// The name that completes a row, if one loop reads all of `columns` and all else that the body
    /// needs is known before that loop starts.
    fn runs_after(&self, columns: &[ColumnId], latest: Option<VarId>) -> Option<VarId> {
        let tree = &self.tree;
        // The index of an outer loop stays the same along each row of an inner one.
        let source = |column: ColumnId| tree.columns[column].sources[0];
        let is_outer_index = |column: ColumnId| {
            let own = tree.vars[source(column)].scope;
            let is_inside = |&other: &ColumnId| {
                self.outwards(tree.vars[source(other)].scope).skip(1).any(|scope| scope == own)
            };
            self.names.ended_indices.contains(&source(column)) && columns.iter().any(is_inside)
        };
        let columns: Vec<_> = columns.iter().copied().filter(|&it| !is_outer_index(it)).collect();
        let first = &tree.columns[*columns.first()?];
        let home = tree.vars[first.sources[0]].scope;
        let outermost = self.outwards(home).take_while(|&scope| scope != first.scope).last()?;
        if latest.is_some_and(|latest| latest >= tree.scopes[outermost].first_var) {
            return None;
        }
        columns.iter().try_fold(0, |last, &column| match tree.columns[column].sources[..] {
            [var] if tree.vars[var].scope == home => Some(var.max(last)),
            _ => None,
        })
    }

    /// Finishes an expression that must give one value.
    pub(super) fn formula(&self, typed: Typed) -> Parsed<Formula> {
        let Typed { expr, kind, span, uses } = typed;
        if let Some(&column) = uses.lists.first() {
            let name = self.list_name(column);
            let message = format!("`{name}` stands for all its values here, but one is needed");
            let help = format!("write `max({name})`, `min({name})` or `sum({name})`");
            return Err(FormatError::new(span, message).help(help));
        }
        let constant = match uses.latest {
            Some(_) => None,
            None if uses.is_changing || kind == Kind::Word => None,
            None => Some(State::constant(&expr).map_err(|fault| {
                FormatError::new(span.clone(), format!("this cannot be worked out: {fault}"))
            })?),
        };
        let text = self.scanner.text(&span).to_owned();
        let latest = uses.latest.max(self.declaring.filter(|_| uses.is_changing));
        Ok(Formula { expr, text, span, constant, latest, terms: uses.terms })
    }
}
