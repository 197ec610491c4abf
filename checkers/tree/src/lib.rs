//! The syntax tree of a format, with its names resolved and its expressions typed.
//!
//! Every value belongs to a *scope*: the file, a `repeat`, an array, or a branch. Inside its scope
//! a name is its current value ([`Expr::Var`]). Outside, it is a [`Column`] of values, which an
//! [`Aggregate`] or a subscript turns into one. Reals are integers scaled by a power of ten that is
//! known from the text, so all arithmetic is on `i128`.

#![allow(missing_docs)]

mod domain;
mod expr;
mod output;
mod statement;

pub use self::domain::{BRACKETS, BigBounds, Bounds, CharSet, Domain, NumberRange, Part, Property};
pub use self::expr::{Expr, Formula, Operator, Relation, Term};
pub use self::output::{Output, Saved};
pub use self::statement::{
    Branch, Count, Field, GraphProperty, Item, Loop, PolygonProperty, Shape, Statement, Trait,
};

/// An index into [`Tree::vars`]. They are numbered in the order of the text.
pub type VarId = usize;
/// An index into [`Tree::scopes`]. The file is 0.
pub type ScopeId = usize;
/// An index into [`Tree::columns`].
pub type ColumnId = usize;
/// An index into [`Tree::aggregates`].
pub type AggregateId = usize;
/// An index into [`Tree::sets`].
pub type SetId = usize;

#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub body: Vec<Statement>,
    pub vars: Vec<Var>,
    pub scopes: Vec<Scope>,
    pub columns: Vec<Column>,
    pub aggregates: Vec<Aggregate>,
    /// Conditions that a valid file may or may not meet, evaluated at its end.
    pub conditions: Vec<Formula>,
    pub trait_conditions: Vec<TraitCondition>,
    pub tallies: Vec<Tally>,
    pub sets: Vec<Set>,
    /// Empty in the tree of an input alone.
    pub output: Output,
}

impl Tree {
    /// The kept column that holds one row of a [`Shape::Symmetric`] matrix. There is none if the
    /// row is a single word.
    pub fn row_of_matrix(&self, var: VarId, rows: ScopeId) -> Option<ColumnId> {
        self.columns.iter().position(|column| column.sources == [var] && column.scope == rows)
    }
}

/// Whether `rule` has held for every run of a loop, since `within` last began a round.
#[derive(Clone, Debug)]
pub struct TraitCondition {
    pub rule: Trait,
    pub of_loop: ScopeId,
    pub within: ScopeId,
}

/// How often any of `branches` was taken, since `within` last began a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub branches: Vec<ScopeId>,
    pub within: ScopeId,
    /// The literal that starts them.
    pub lead: String,
}

/// Values that come and go. It may hold one several times, and knows the order of adding.
#[derive(Clone, Debug)]
pub struct Set {
    pub name: String,
    /// An integer or a word.
    pub kind: Kind,
    /// Where it is declared, and so can be used.
    pub scope: ScopeId,
}

#[derive(Clone, Debug)]
pub struct SetStep {
    pub set: SetId,
    pub action: SetAction,
    pub text: String,
}

#[derive(Clone, Debug)]
pub enum SetAction {
    Clear,
    Add(Formula),
    AddAll(ColumnId),
    /// Of equal values, the oldest goes.
    Remove(Formula),
    RemoveEnd(SetEnd),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetEnd {
    /// The oldest.
    First,
    /// The newest.
    Last,
    Least,
    Greatest,
}

/// What stands after `in`. It holds integers or words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    List(ColumnId),
    Set(SetId),
}

#[derive(Clone, Debug)]
pub struct Var {
    pub name: String,
    pub kind: Kind,
    pub scope: ScopeId,
    /// Whether it is a word that holds a `big` number, and so is ordered by its length first.
    pub is_big: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Held multiplied by `10^scale`.
    Number {
        scale: u32,
    },
    Word,
    /// Held as 0 or 1.
    Truth,
}

impl Kind {
    pub const INTEGER: Self = Self::Number { scale: 0 };

    pub fn scale(self) -> u32 {
        if let Self::Number { scale } = self { scale } else { 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind,
    /// Every name declared before the scope opened is below this.
    pub first_var: VarId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    File,
    Repeat,
    Array,
    Branch,
}

/// All the values that a name has taken since `scope` last began a round.
#[derive(Clone, Debug)]
pub struct Column {
    /// More than one where several branches declare the name.
    pub sources: Vec<VarId>,
    pub scope: ScopeId,
    /// Whether the values must be stored; running aggregates need none.
    pub kept: bool,
    /// Whether it is a [`Pool`], whose values must be found quickly.
    pub is_searched: bool,
    /// Whether an [`Expr::Cell`] picks from it, so that the start of each row must be stored.
    pub is_matrix: bool,
}

/// `body`, worked out for each row of `columns`, and folded into one value.
#[derive(Clone, Debug)]
pub struct Aggregate {
    pub fold: Fold,
    pub body: Expr,
    /// They must be equally long, except that a running one may have the index of an outer loop.
    pub columns: Vec<ColumnId>,
    /// Set if it can be folded while reading: it takes a row each time that this name is read.
    pub runs_after: Option<VarId>,
    /// For [`Fold::All`], what to show of the row that fails.
    pub terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
    Max,
    /// The number of rows. The body is not worked out.
    Len,
    /// The number of rows whose body holds.
    Count,
    /// Whether the body holds for every row. It stops at the first that fails.
    All,
    /// The number of different values of the body, which may be a word. It never runs.
    Unique,
}

impl Fold {
    /// What it gives for no rows.
    pub fn of_nothing(self) -> i128 {
        match self {
            Self::Sum | Self::Len | Self::Count | Self::Unique => 0,
            Self::Min => i128::MAX,
            Self::Max => i128::MIN,
            Self::All => 1,
        }
    }
}
