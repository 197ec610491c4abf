//! The statements of the syntax tree, with their loops and traits.

use super::{Bounds, Domain, Expr, Formula, Property, Relation, ScopeId, SetStep, VarId};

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
