//! The format of an output: the same language, read after the input's format.

use std::io::Read;

use super::{Format, FormatError, Parsed, Parser, with_types_of_sets};
use crate::compare::{Comparison, Spacing};
use crate::tree::{
    Count, Domain, Expr, Field, Fold, Item, Loop, Output, Part, Saved, ScopeId, ScopeKind,
    Statement, Tree,
};
use crate::validate::{Observer, OutputError, validate_output};

/// The description of a problem's output. `docs/output.md` is its reference.
#[derive(Clone, Debug)]
pub struct OutputFormat {
    tree: Tree,
}

impl OutputFormat {
    /// Reads the format of an output, which may use the names of `input`.
    pub fn parse(source: &str, input: Option<&Format>) -> Result<Self, FormatError> {
        let (tree, names) = input.map(|it| (it.tree.clone(), it.names.clone())).unwrap_or_default();
        let parser = with_types_of_sets(
            || Parser::new(source, tree.clone(), names.clone()),
            Parser::output,
        )?;
        let mut tree = parser.tree;
        let words: Vec<_> = source.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let is_named = |var: usize| words.contains(&tree.vars[var].name.as_str());
        let needs_input = (0..tree.output.first_var).any(is_named) || words.contains(&"taken");
        let saved = saved_of_scopes(&tree, is_named);
        tree.output = Output { needs_input: needs_input && input.is_some(), saved, ..tree.output };
        Ok(Self { tree })
    }

    /// Lets pass the letter case and the error in real numbers that `comparison` forgives.
    pub fn forgive_as(&mut self, comparison: &Comparison) {
        let tolerances = [comparison.absolute_tolerance, comparison.relative_tolerance];
        self.tree.output.tolerance = tolerances.into_iter().flatten().fold(0.0, f64::max);
        self.tree.output.ignores_case |= comparison.ignore_case;
    }

    /// Whether every output follows it that `comparison` finds equal to an answer which does.
    pub fn is_implied_by(&self, comparison: &Comparison) -> bool {
        comparison.absolute_tolerance.or(comparison.relative_tolerance).is_none()
            && (!self.tree.output.counts_on_lines || comparison.spacing != Spacing::Any)
    }

    /// Reads `output` to its end, or to its first fault. The input is read only if it is named.
    pub fn validate(&self, mut input: impl Read, mut output: impl Read) -> Result<(), OutputError> {
        validate_output(&self.tree, &mut input, &mut output, None)
    }

    /// The same, but it tells `observer` all that it meets, first in the input and then in the output.
    pub fn observe(
        &self,
        mut input: impl Read,
        mut output: impl Read,
        observer: &mut dyn Observer,
    ) -> Result<(), OutputError> {
        validate_output(&self.tree, &mut input, &mut output, Some(observer))
    }

    /// The input's tree, with [`Tree::output`] filled in.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }
}

impl Parser<'_> {
    fn output(&mut self) -> Parsed<()> {
        if self.tree.scopes.is_empty() {
            self.open_scope(ScopeKind::File);
        }
        self.is_output = true;
        self.names.ended_indices.clear();
        let Tree { vars, scopes, sets, output, .. } = &mut self.tree;
        (output.first_var, output.first_scope) = (vars.len(), scopes.len());
        output.first_set = sets.len();
        self.scanner.skip_statement_ends();
        if self.scanner.eat_keyword("ignore") {
            if !self.scanner.eat_keyword("case") || !self.scanner.at_statement_end() {
                return Err(self.scanner.expected("`case`, and then the end of the line"));
            }
            self.tree.output.ignores_case = true;
        }
        self.tree.output.body = self.whole_text("output")?;
        Ok(())
    }

    /// Pairs an output's `repeat`, whose scope has just opened, with each of the input's that has
    /// the same count. Inside, the names of those stand for the values of the same round.
    pub(super) fn pair_with_input(&mut self, rounds: &Loop) {
        let own = rounds.count.ends();
        let is_same = |other: &Loop| own.is_some() && other.count.ends() == own;
        let mut partners = Vec::new();
        Statement::visit(&self.tree.body, &mut |statement| match statement {
            Statement::Repeat(other, _) if is_same(other) => partners.push(other.scope),
            _ => {}
        });
        // The input may give no count: `len(x)` and `taken("ask")` then stand for one.
        match own.filter(|(first, _)| **first == Expr::ONE).map(|(_, last)| last) {
            Some(Expr::Aggregate(id)) if self.tree.aggregates[*id].fold == Fold::Len => {
                let column = &self.tree.columns[self.tree.aggregates[*id].columns[0]];
                if let [var] = column.sources[..] {
                    partners.push(self.tree.vars[var].scope);
                }
            }
            Some(Expr::Taken(id)) if self.tree.tallies[*id].branches.len() == 1 => {
                partners.push(self.tree.tallies[*id].branches[0]);
            }
            _ => {}
        }
        partners.retain(|&scope| {
            scope < self.tree.output.first_scope
                && scope_around(&self.tree, scope) == Some(self.nearest_open(scope))
        });
        self.tree.output.pairs.extend(partners.into_iter().map(|scope| (rounds.scope, scope)));
    }

    /// Why an output cannot have `item`, and what to write in its place.
    pub(super) fn unfit_for_output(&mut self, item: &Item) -> Option<(&'static str, &'static str)> {
        let field = match item {
            Item::Literal(_) => return None,
            Item::Value(field) | Item::Array(_, field) => field,
        };
        if let Item::Array(elements, _) = item
            && let Count::Until { rounds, .. } = &elements.count
        {
            self.tree.output.counts_on_lines = true;
            if rounds.low.constant.is_none_or(|fewest| fewest < 1) {
                return Some((
                    "blank lines do not count in an output, so this array cannot be empty",
                    "let its range start at 1, or have the output give its length",
                ));
            }
        }
        if field.is_hidden {
            Some(("nothing in an output is hidden", "take out `hidden`"))
        } else if field.domain.has_spaces() {
            Some((
                "an output is read token by token, so a value cannot hold a space",
                "for a phrase, write `either { \"NO SOLUTION\" } else { x:1..9 }`",
            ))
        } else if may_be_left_out(field) {
            Some((
                "an empty word cannot be told from the next token",
                "have the output give its length, as in `k:0..n; s:[a-z]{k}`; or, at the very end, \
                 write `repeat 0..1 until eof { s:[a-z]{1..n} }`",
            ))
        } else {
            None
        }
    }
}

/// Whether a word may be empty at the output's own choice.
fn may_be_left_out(field: &Field) -> bool {
    let Domain::Words(alternatives) = &field.domain else { return false };
    let may_be_empty = |part: &Part| match part {
        Part::Text(text) => text.is_empty(),
        Part::Class { length, .. } => length.low.constant.is_some_and(|fewest| fewest <= 0),
        Part::Integer(_) => false,
    };
    alternatives.iter().any(|parts| parts.iter().all(may_be_empty))
}

/// The scope around the `repeat` that is `scope`, or of which it is a branch.
fn scope_around(tree: &Tree, scope: ScopeId) -> Option<ScopeId> {
    match tree.scopes[scope].kind {
        ScopeKind::Repeat => tree.scopes[scope].parent,
        ScopeKind::Branch => scope_around(tree, tree.scopes[scope].parent?),
        ScopeKind::File | ScopeKind::Array => None,
    }
}

/// What must be saved of each scope of the input, for an output that uses the names `is_named`.
fn saved_of_scopes(tree: &Tree, is_named: impl Fn(usize) -> bool) -> Vec<Vec<Saved>> {
    let mut all = vec![Vec::new(); tree.scopes.len()];
    let is_paired = |scope| tree.output.pairs.iter().any(|pair| pair.1 == scope);
    // Inner scopes come later, and must be known first.
    for scope in (0..tree.output.first_scope).rev().filter(|&scope| is_paired(scope)) {
        let mut saved = std::mem::take(&mut all[scope]);
        let vars = (0..tree.vars.len()).filter(|&var| tree.vars[var].scope == scope);
        saved.extend(vars.filter(|&var| is_named(var)).map(Saved::Var));
        let is_used = |column: usize| {
            let column = &tree.columns[column];
            column.scope == scope && column.sources.iter().any(|&var| is_named(var))
        };
        for column in (0..tree.columns.len()).filter(|&id| is_used(id) && tree.columns[id].kept) {
            let home = tree.vars[tree.columns[column].sources[0]].scope;
            let rows = tree.scopes[home].parent.filter(|_| tree.columns[column].is_matrix);
            saved.extend([Saved::Column(column), Saved::FirstIndex(rows.unwrap_or(home))]);
        }
        for (id, aggregate) in tree.aggregates.iter().enumerate() {
            if aggregate.runs_after.is_some() && is_used(aggregate.columns[0]) {
                saved.push(Saved::Aggregate(id));
            }
        }
        let tallies = (0..tree.tallies.len()).filter(|&id| tree.tallies[id].within == scope);
        saved.extend(tallies.map(Saved::Tally));
        let conditions = tree.trait_conditions.iter().enumerate();
        saved.extend(
            conditions.filter(|it| it.1.within == scope).map(|it| Saved::TraitCondition(it.0)),
        );
        if let Some(around) = scope_around(tree, scope).filter(|&it| it != 0 && !saved.is_empty()) {
            all[around].push(Saved::Rounds(scope));
        }
        all[scope] = saved;
    }
    all
}
