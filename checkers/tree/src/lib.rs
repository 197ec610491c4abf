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

pub use self::domain::{BRACKETS, BigBounds, Bounds, CharSet, Domain, NumberRange, Part, Property};
pub use self::expr::{Expr, Formula, Operator, Relation, Term};
pub use self::output::{Output, Saved};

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

#[derive(Clone, Debug)]
pub enum Statement {
    /// With no items, an empty line.
    Line(Vec<Item>),
    Require(Formula),
    Assume(String),
    Set(SetStep),
    Repeat(Loop, Vec<Statement>),
    /// Each branch starts with a line that starts with a literal of its own. In an output, the last
    /// may start otherwise, and is then taken if no other is.
    Either(Vec<Branch>),
    If {
        condition: Formula,
        then: Branch,
        otherwise: Branch,
    },
}

impl Statement {
    /// Shows `see` each statement of `body`, at any depth, in the order of the text.
    pub fn visit<'a>(body: &'a [Self], see: &mut dyn FnMut(&'a Self)) {
        for statement in body {
            see(statement);
            match statement {
                Self::Repeat(_, inner) => Self::visit(inner, see),
                _ => statement.branches().iter().for_each(|it| Self::visit(&it.body, see)),
            }
        }
    }

    /// The branches of an `either` or an `if`.
    pub fn branches(&self) -> Vec<&Branch> {
        match self {
            Self::Either(branches) => branches.iter().collect(),
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub scope: ScopeId,
    pub body: Vec<Statement>,
}

impl Branch {
    /// The literal that selects this branch of an `either`.
    pub fn lead(&self) -> &str {
        match self.body.first() {
            Some(Statement::Line(items)) => match items.first() {
                Some(Item::Literal(text)) => text,
                _ => "",
            },
            _ => "",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Literal(String),
    Value(Field),
    Array(Box<Loop>, Field),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub var: VarId,
    pub domain: Domain,
    pub property: Option<Property>,
    /// Whether only the interactor sees it, so that the statement leaves it out.
    pub is_hidden: bool,
}

/// The rounds of a `repeat`, or the elements of an array.
#[derive(Clone, Debug)]
pub struct Loop {
    pub scope: ScopeId,
    pub count: Count,
    pub traits: Vec<Trait>,
}

#[derive(Clone, Debug)]
pub enum Count {
    /// Below zero, the input is invalid.
    Times(Formula),
    /// With `to` below `from`, no rounds.
    Indexed { index: VarId, from: Formula, to: Formula },
    /// Up to a line that is `sentinel`, which is read too, or else to the end of the file.
    /// An array has no sentinel, and goes to the end of its line.
    Until { rounds: Bounds, sentinel: Option<String> },
}

impl Count {
    /// The subscripts of the first and the last round, if they are known beforehand.
    pub fn ends(&self) -> Option<(&Expr, &Expr)> {
        match self {
            Self::Times(count) => Some((&Expr::ONE, &count.expr)),
            Self::Indexed { from, to, .. } => Some((&from.expr, &to.expr)),
            Self::Until { .. } => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Trait {
    pub shape: Shape,
    /// Names of the loop's own scope. That of a [`Shape::Symmetric`] may be an array in it.
    pub vars: Vec<VarId>,
    pub text: String,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a format has only a few traits")]
pub enum Shape {
    /// No two rounds agree in all the names.
    Distinct,
    /// The names, round after round, form one chain under this relation.
    Ordered(Relation),
    /// Each round is an edge. The vertices run from the least of `lows` to the greatest of `highs`,
    /// worked out before the loop.
    Graph { property: GraphProperty, lows: Vec<Formula>, highs: Vec<Formula> },
    /// Each round is a directed edge, with vertices as in a graph, and a path leads `from` one
    /// vertex `to` another. All four are worked out before the loop.
    Reaches { lows: Vec<Formula>, highs: Vec<Formula>, from: Formula, to: Formula },
    /// Each round is a corner.
    Polygon(PolygonProperty),
    /// Each round is a row of a square matrix: an array, or the letters of a word.
    Symmetric,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PolygonProperty {
    /// Strictly, in either direction.
    Convex,
    /// No two sides meet, except neighbours at their corner. An angle may be straight.
    Simple,
    /// Its signed area is negative.
    Clockwise,
    Counterclockwise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphProperty {
    Tree,
    /// No loop, and no edge twice in either direction.
    Simple,
    /// Ignoring direction.
    Connected,
    /// No directed cycle.
    Acyclic,
    /// A tree in which no vertex has three edges.
    Path,
    /// A tree in which one vertex is on every edge.
    Star,
    /// No edge twice in either direction. Loops are allowed.
    DistinctEdges,
}
