//! Declaring names, and finding what one means at the place where it is used.

use std::ops::Range;

use super::{FormatError, Parsed, Parser};
use crate::text::closest;
use crate::tree::{Bounds, Column, ColumnId, Kind, Scope, ScopeId, ScopeKind, SetId, Var, VarId};

pub const KEYWORDS: [&str; 10] =
    ["and", "assume", "either", "else", "if", "not", "or", "repeat", "require", "until"];
/// Every lookup is linear, and every name costs a slot while drawing.
const MAX_NAMES: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Names {
    /// The scope that is being read.
    pub scope: ScopeId,
    /// The names that can be used here, oldest first.
    pub visible: Vec<VarId>,
    /// The names that more than one `repeat` declares.
    reused: Vec<String>,
    /// The indices of the loops that have ended.
    pub ended_indices: Vec<VarId>,
    /// By name: its range, if it is a number that has just one, or an index.
    pub ranges: Vec<Option<Bounds>>,
    /// The words that may hold spaces.
    pub spaced: Vec<VarId>,
    /// Each branch of an `either` so far, with the literal that starts it.
    pub leads: Vec<(ScopeId, String)>,
    /// The sets whose type is not known yet.
    pub untyped_sets: Vec<SetId>,
}

pub enum Meaning {
    Value(VarId),
    List(ColumnId),
}

impl Parser<'_> {
    pub(super) fn open_scope(&mut self, kind: ScopeKind) -> ScopeId {
        let parent = (kind != ScopeKind::File).then_some(self.names.scope);
        self.tree.scopes.push(Scope { parent, kind, first_var: self.tree.vars.len() });
        self.names.scope = self.tree.scopes.len() - 1;
        self.names.scope
    }

    pub(super) fn close_scope(&mut self) {
        self.names.scope = self.tree.scopes[self.names.scope].parent.unwrap_or_default();
    }

    pub(super) fn declare(&mut self, name: &str, span: Range<usize>, kind: Kind) -> Parsed<VarId> {
        let refuse = |message| Err(FormatError::new(span, message).help("choose another name"));
        if KEYWORDS.contains(&name) {
            return refuse(format!("`{name}` is a keyword"));
        }
        if self.set_named(name).is_some() {
            return refuse(format!("`{name}` is already a set"));
        }
        // Queries may use the names of the edges before them, whose `repeat` has ended.
        let is_repeat = |scope: ScopeId| self.tree.scopes[scope].kind == ScopeKind::Repeat;
        let has_ended = |var: &Var| {
            self.outwards(var.scope).any(|scope| is_repeat(scope) && !self.is_open(scope))
        };
        let mut namesakes = self
            .names
            .visible
            .iter()
            .filter(|&&var| var >= self.tree.output.first_var)
            .map(|&var| &self.tree.vars[var])
            .filter(|var| var.name == name);
        let is_reused = namesakes.clone().next().is_some();
        let is_in_repeat = self.outwards(self.names.scope).any(is_repeat);
        if namesakes.any(|var| !is_in_repeat || !has_ended(var)) {
            return refuse(format!("`{name}` is declared twice"));
        }
        self.names.reused.extend(is_reused.then(|| name.to_owned()));
        if self.tree.vars.len() == MAX_NAMES {
            let message = format!("a format may declare at most {MAX_NAMES} names");
            return Err(FormatError::new(self.scanner.here(), message).help("use an array"));
        }
        self.tree.vars.push(Var {
            name: name.to_owned(),
            kind,
            scope: self.names.scope,
            is_big: false,
        });
        self.names.ranges.push(None);
        self.names.visible.push(self.tree.vars.len() - 1);
        Ok(self.tree.vars.len() - 1)
    }

    /// `scope`, then each scope around it.
    pub(super) fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.tree.scopes[scope].parent)
    }

    /// Whether it has not ended, or is of the input and paired with one that has not.
    pub(super) fn is_open(&self, scope: ScopeId) -> bool {
        let is_paired = |open| self.tree.output.pairs.contains(&(open, scope));
        self.outwards(self.names.scope).any(|open| open == scope || is_paired(open))
    }

    /// The innermost of `scope` and those around it that has not ended.
    pub(super) fn nearest_open(&self, scope: ScopeId) -> ScopeId {
        self.outwards(scope).find(|&scope| self.is_open(scope)).unwrap_or_default()
    }

    pub(super) fn is_visible(&self, name: &str) -> bool {
        self.names.visible.iter().any(|&var| self.tree.vars[var].name == name)
    }

    pub(super) fn look_up(&mut self, name: &str, span: Range<usize>) -> Parsed<(Meaning, Kind)> {
        let sources = self.sources(name, span)?;
        let Var { kind, scope: home, .. } = self.tree.vars[sources[0]];
        Ok(match self.nearest_open(home) {
            scope if scope == home => (Meaning::Value(sources[0]), kind),
            scope => (Meaning::List(self.column(sources, scope)), kind),
        })
    }

    /// What `name` would mean if the output's innermost `repeat` were not paired with its own.
    pub(super) fn look_up_unpaired(
        &mut self,
        name: &str,
        span: Range<usize>,
    ) -> Parsed<(Meaning, Kind)> {
        let sources = self.sources(name, span.clone())?;
        let Var { kind, scope: home, .. } = self.tree.vars[sources[0]];
        let paired = self.nearest_open(home);
        if paired == 0 || paired >= self.tree.output.first_scope {
            return self.look_up(name, span);
        }
        let around = self.nearest_open(self.tree.scopes[paired].parent.unwrap_or_default());
        Ok((Meaning::List(self.column(sources, around)), kind))
    }

    /// The column of `sources` in `scope`, which is made if there is none yet.
    pub(super) fn column(&mut self, sources: Vec<VarId>, scope: ScopeId) -> ColumnId {
        let columns = &mut self.tree.columns;
        let known =
            columns.iter().position(|known| known.sources == sources && known.scope == scope);
        known.unwrap_or_else(|| {
            columns.push(Column {
                sources,
                scope,
                kept: false,
                is_searched: false,
                is_matrix: false,
            });
            columns.len() - 1
        })
    }

    /// The one or more declarations that `name` stands for here.
    pub(super) fn sources(&self, name: &str, span: Range<usize>) -> Parsed<Vec<VarId>> {
        let vars = &self.tree.vars;
        let mut sources: Vec<VarId> =
            self.names.visible.iter().copied().filter(|&var| vars[var].name == name).collect();
        // A name of the output hides the input's.
        if sources.last() >= Some(&self.tree.output.first_var) {
            sources.retain(|&var| var >= self.tree.output.first_var);
        }
        if sources.len() > 1 && self.names.reused.iter().any(|reused| reused == name) {
            let in_open_repeat = |&var: &VarId| {
                let repeat = self
                    .outwards(vars[var].scope)
                    .find(|&scope| self.tree.scopes[scope].kind == ScopeKind::Repeat);
                repeat.is_some_and(|scope| self.is_open(scope))
            };
            sources.retain(in_open_repeat);
            if sources.is_empty() {
                let message = format!("more than one `repeat` reads a `{name}`");
                return Err(
                    FormatError::new(span, message).help("to use it here, rename the others")
                );
            }
        }
        let Some(&first) = sources.first() else {
            if self.tree.sets.iter().any(|set| set.name == name) {
                return Err(self.misused_set(name, span));
            }
            let known = self.names.visible.iter().map(|&var| vars[var].name.as_str());
            let help = match closest(name, known) {
                Some(near) => format!("did you mean `{near}`?"),
                None if name.starts_with("perm") => {
                    "a permutation is `p[n]:1..n distinct`".to_owned()
                }
                None if ["string", "str", "word"].contains(&name) => {
                    "a word is `s:[a-z]{n}`, or `s:[LR]{1..100}`".to_owned()
                }
                None if ["int", "integer", "long"].contains(&name) => {
                    "an integer has its bounds, as in `n:1..2e5`".to_owned()
                }
                None if name == "until" || name.eq_ignore_ascii_case("eof") => {
                    "say how many there may be, as in `repeat 1..100 until eof`".to_owned()
                }
                None => format!(
                    "only names that were read before can be used; a word goes in quotes: \"{name}\""
                ),
            };
            return Err(FormatError::new(span, format!("`{name}` is not declared")).help(help));
        };
        if sources.iter().any(|&var| vars[var].kind != vars[first].kind) {
            let message = format!("the branches give `{name}` different types");
            return Err(FormatError::new(span, message).help("name it differently in each"));
        }
        Ok(sources)
    }
}
