//! The expressions of the syntax tree.

use std::ops::Range;

use super::{AggregateId, ColumnId, Kind, Pool, SetId, Tree, VarId};

/// A whole expression that gives one value, with how it was written.
#[derive(Clone, Debug)]
pub struct Formula {
    pub expr: Expr,
    pub text: String,
    pub span: Range<usize>,
    /// Its value, if it is a number or a condition that does not depend on the input.
    pub constant: Option<i128>,
    /// The last-declared name that it depends on. A bound that looks at a set or a tally can change
    /// at any time, so it counts as depending on the name that it bounds.
    pub latest: Option<VarId>,
    /// What to show when it is a condition that fails.
    pub terms: Vec<Term>,
}

/// A name, subscript or aggregate inside a formula.
#[derive(Clone, Debug)]
pub struct Term {
    pub text: String,
    pub expr: Expr,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// `value / 10^scale`; it works out to `value`.
    Number {
        value: i128,
        scale: u32,
    },
    Text(String),
    Var(VarId),
    /// This row's value, inside an aggregate's body.
    Element(ColumnId),
    /// Counted from the first index of the loop that read the column.
    Subscript(ColumnId, Box<Expr>),
    Aggregate(AggregateId),
    /// The same number with this many more decimals.
    Rescale(Box<Expr>, u32),
    Negate(Box<Expr>),
    Abs(Box<Expr>),
    Arithmetic(Operator, Box<Expr>, Box<Expr>),
    Min(Vec<Expr>),
    Max(Vec<Expr>),
    /// Of a word.
    Length(Box<Expr>),
    /// How often the text stands in a word, without overlap.
    Occurrences(Box<Expr>, String),
    /// A chain, which stops at the first link that fails. Words compare by bytes, unless the chain
    /// [has a `big` number](Expr::is_big).
    Compare {
        of_words: bool,
        first: Box<Expr>,
        rest: Vec<(Relation, Expr)>,
    },
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// An index into [`Tree::trait_conditions`].
    Holds(usize),
    In(Box<Expr>, Pool),
    /// A word, and a position in it from 1. It gives a word of one byte.
    Letter(Box<Expr>, Box<Expr>),
    /// A row and a column, each counted from the first index of its loop.
    Cell(ColumnId, Box<Expr>, Box<Expr>),
    /// How many different bytes a word has.
    UniqueLetters(Box<Expr>),
    IsPrime(Box<Expr>),
    /// In all the [`BRACKETS`](super::BRACKETS).
    IsBalanced(Box<Expr>),
    /// An index into [`Tree::tallies`].
    Taken(usize),
    SetSize(SetId),
}

/// The pattern of every expression that has exactly one operand.
macro_rules! one_operand {
    ($operand:ident) => {
        Self::Subscript(_, $operand)
            | Self::Rescale($operand, _)
            | Self::Negate($operand)
            | Self::Abs($operand)
            | Self::Length($operand)
            | Self::Occurrences($operand, _)
            | Self::Not($operand)
            | Self::In($operand, _)
            | Self::UniqueLetters($operand)
            | Self::IsPrime($operand)
            | Self::IsBalanced($operand)
    };
}

/// The pattern of every expression that has exactly two operands.
macro_rules! two_operands {
    ($left:ident, $right:ident) => {
        Self::Arithmetic(_, $left, $right)
            | Self::And($left, $right)
            | Self::Or($left, $right)
            | Self::Letter($left, $right)
            | Self::Cell(_, $left, $right)
    };
}

/// The pattern of every expression that has nothing in it.
macro_rules! no_operand {
    () => {
        Self::Number { .. }
            | Self::Text(_)
            | Self::Var(_)
            | Self::Element(_)
            | Self::Holds(_)
            | Self::Taken(_)
            | Self::SetSize(_)
    };
}

impl Expr {
    pub const ONE: Self = Self::Number { value: 1, scale: 0 };

    /// Its operands, from left to right. That of an aggregate is its body.
    pub fn children<'a>(&'a self, tree: &'a Tree) -> Vec<&'a Self> {
        match self {
            no_operand!() => Vec::new(),
            Self::Aggregate(id) => vec![&tree.aggregates[*id].body],
            one_operand!(one) => vec![one],
            two_operands!(left, right) => vec![left, right],
            Self::Min(all) | Self::Max(all) => all.iter().collect(),
            Self::Compare { first, rest, .. } => {
                [&**first].into_iter().chain(rest.iter().map(|(_, right)| right)).collect()
            }
        }
    }

    /// Its operands, without the body of an aggregate.
    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        match self {
            no_operand!() | Self::Aggregate(_) => Vec::new(),
            one_operand!(one) => vec![one],
            two_operands!(left, right) => vec![left, right],
            Self::Min(all) | Self::Max(all) => all.iter_mut().collect(),
            Self::Compare { first, rest, .. } => {
                [&mut **first].into_iter().chain(rest.iter_mut().map(|(_, right)| right)).collect()
            }
        }
    }

    /// Whether it, or anything in it, passes `test`.
    pub fn any(&self, tree: &Tree, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self) || self.children(tree).into_iter().any(|child| child.any(tree, test))
    }

    /// The names that it reads itself, apart from those of its operands.
    pub fn names<'a>(&'a self, tree: &'a Tree) -> &'a [VarId] {
        match self {
            Self::Var(var) => std::slice::from_ref(var),
            Self::Element(column)
            | Self::Subscript(column, _)
            | Self::Cell(column, ..)
            | Self::In(_, Pool::List(column)) => &tree.columns[*column].sources,
            Self::Holds(id) => &tree.trait_conditions[*id].rule.vars,
            _ => &[],
        }
    }

    /// Whether it gives a `big` number, or is a chain that compares one.
    pub fn is_big(&self, tree: &Tree) -> bool {
        match self {
            Self::Var(var) => tree.vars[*var].is_big,
            // The index of an ended loop has no column while it is being parsed.
            Self::Element(column) | Self::Subscript(column, _) => {
                tree.columns.get(*column).is_some_and(|it| tree.vars[it.sources[0]].is_big)
            }
            Self::Compare { of_words: true, first, rest } => {
                first.is_big(tree) || rest.iter().any(|(_, right)| right.is_big(tree))
            }
            _ => false,
        }
    }

    /// Whether it gives a word, and not a number or a condition.
    pub fn is_word(&self, tree: &Tree) -> bool {
        match self {
            Self::Text(_) | Self::Letter(..) => true,
            Self::Var(_) | Self::Element(_) | Self::Subscript(..) => {
                tree.vars[self.names(tree)[0]].kind == Kind::Word
            }
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor.
    Remainder,
    /// The exponent is in 0..=127.
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Relation {
    pub fn holds<T: Ord + ?Sized>(self, left: &T, right: &T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }

    /// As the language writes it, which is also how C++ does.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }
}
