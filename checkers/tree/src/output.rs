//! What a tree holds beyond the input's format, if it also describes an output.

use super::{AggregateId, ColumnId, ScopeId, Statement, VarId};

/// An output's format. It continues the input's, whose names, scopes and columns come first.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub body: Vec<Statement>,
    /// The first name, scope and set that are the output's.
    pub first_var: VarId,
    pub first_scope: ScopeId,
    pub first_set: usize,
    /// Whether it names anything of the input's. If not, the input need not be read.
    pub needs_input: bool,
    /// Whether letters match in either case.
    pub ignores_case: bool,
    /// How far a real may lie outside its range, absolute or relative, if its decimals allow less.
    pub tolerance: f64,
    /// Whether it has an array that ends with its line.
    pub counts_on_lines: bool,
    /// Each `repeat` of the output, with a scope of the input that has a round for each of its own.
    pub pairs: Vec<(ScopeId, ScopeId)>,
    /// By scope of the input: what the output needs of each of its rounds.
    pub saved: Vec<Vec<Saved>>,
}

impl Output {
    /// The scopes of the input whose rounds go with those of the output's `scope`.
    pub fn partners(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        self.pairs.iter().filter(move |pair| pair.0 == scope).map(|pair| pair.1)
    }
}

/// Something that each round of a scope overwrites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Var(VarId),
    Column(ColumnId),
    /// One that is folded while its rows are read.
    Aggregate(AggregateId),
    Tally(usize),
    TraitCondition(usize),
    /// The subscript of the first round of an inner loop.
    FirstIndex(ScopeId),
    /// All that was saved of the rounds of an inner scope.
    Rounds(ScopeId),
}
