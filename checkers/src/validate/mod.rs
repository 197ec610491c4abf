//! Strict validation: one pass over the input, led by the format.

mod layout;
mod loops;
mod numbers;
mod output;
mod plain;
mod properties;
mod traits;
mod words;

use std::io::{self, Read};
use std::ops::Range;

pub use self::output::OutputError;
pub(crate) use self::output::validate_output;
use self::plain::Body;
pub use self::traits::ConditionWatch;
use crate::evaluate::{Fault, Place, State};
use crate::tree::{
    Branch, Domain, Field, Formula, Item, Property, ScopeId, Statement, Tree, VarId,
};
use crate::window::Window;

/// An input that follows its format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Valid {
    met: Vec<bool>,
}

impl Valid {
    /// Whether it meets the condition that [`crate::Format::add_condition`] gave this number.
    /// A condition that cannot be worked out is not met.
    pub fn meets(&self, condition: usize) -> bool {
        self.met.get(condition) == Some(&true)
    }
}

/// Why an input was not found valid.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ValidationError {
    /// It breaks the format.
    #[error(transparent)]
    Invalid(Box<Invalid>),
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The first place where an input breaks its format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct Invalid {
    /// From 1.
    pub line: u64,
    /// From 1, in bytes.
    pub column: u64,
    /// The value's name, such as `n` or `a[3]`, if one value is at fault.
    pub name: Option<String>,
    /// What stands there, shortened.
    pub value: Option<String>,
    /// The bound, condition or trait that it breaks, as the format writes it.
    pub bound: Option<String>,
    /// All of that in a sentence.
    pub message: String,
}

impl Invalid {
    fn at((line, column): Place, message: String) -> Self {
        Self { line, column, name: None, value: None, bound: None, message }
    }

    fn breaking(self, bound: &str) -> Self {
        Self { bound: Some(bound.to_owned()), ..self }
    }
}

impl From<Invalid> for ValidationError {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(Box::new(invalid))
    }
}

type Checked<T = ()> = Result<T, ValidationError>;

/// Is told the structure of an input as it is validated. A branch is a scope of one round.
pub trait Observer {
    /// A name has just got a value.
    fn value(&mut self, _var: VarId, _state: &State<'_>) {}
    /// It was read from these bytes of the file.
    fn token(&mut self, _field: &Field, _span: Range<u64>, _state: &State<'_>) {}
    /// A literal or a sentinel of an output was read from these bytes.
    fn literal(&mut self, _text: &str, _span: Range<u64>) {}
    /// The condition of a `require` has just been found to hold.
    fn required(&mut self, _condition: &Formula, _state: &State<'_>) {}
    /// A scope starts, and its first round will have this subscript.
    fn enter(&mut self, _scope: ScopeId, _first_index: i128, _state: &State<'_>) {}
    /// A round of the innermost scope starts.
    fn round(&mut self) {}
    /// The innermost scope ends.
    fn leave(&mut self) {}
}

/// One value that is about to be read.
#[derive(Clone, Copy)]
struct Slot {
    var: VarId,
    /// Its subscript, in an array.
    element: Option<i128>,
}

struct Validator<'a> {
    observer: Option<&'a mut dyn Observer>,
    tree: &'a Tree,
    state: State<'a>,
    input: Window<&'a mut dyn Read>,
    line_offset: u64,
    idle_rounds: u64,
    /// Whether it reads an output, in which any whitespace may part the tokens.
    is_output: bool,
}

/// Validates `input`, and tells `observer` what it meets.
pub fn validate(tree: &Tree, mut input: impl Read, observer: &mut dyn Observer) -> Checked<Valid> {
    validate_stream(tree, &mut input, Some(observer))
}

/// Not generic, so that it is compiled here, at this crate's level of optimisation.
#[inline(never)]
pub(crate) fn validate_stream<'a>(
    tree: &'a Tree,
    input: &'a mut dyn Read,
    observer: Option<&'a mut dyn Observer>,
) -> Checked<Valid> {
    let mut validator = Validator::new(tree, input, observer);
    validator.file(&tree.body)?;
    let met = |condition| validator.state.value(condition) == Ok(1);
    Ok(Valid { met: tree.conditions.iter().map(met).collect() })
}

impl<'a> Validator<'a> {
    fn new(
        tree: &'a Tree,
        input: &'a mut dyn Read,
        observer: Option<&'a mut dyn Observer>,
    ) -> Self {
        let (state, input) = (State::new(tree), Window::new(input));
        Self { observer, tree, state, input, line_offset: 0, idle_rounds: 0, is_output: false }
    }

    fn file(&mut self, body: &[Statement]) -> Checked {
        self.refuse_byte_order_mark()?;
        self.block(body)?;
        self.end_of_file()
    }

    #[inline]
    fn observe(&mut self, tell: impl FnOnce(&mut dyn Observer, &State<'_>)) {
        if let Some(observer) = &mut self.observer {
            tell(*observer, &self.state);
        }
    }

    fn place(&self) -> Place {
        (self.input.line, self.input.offset - self.line_offset + 1)
    }

    /// The start of the line that was read last, which is where a statement after it fails.
    fn last_line(&self) -> Place {
        ((self.input.line - 1).max(1), 1)
    }

    fn name(&self, slot: Slot) -> String {
        let name = &self.tree.vars[slot.var].name;
        slot.element.map_or_else(|| name.clone(), |element| format!("{name}[{element}]"))
    }

    /// The value at this place is at fault.
    fn bad_value(&self, slot: Slot, value: String, complaint: &str) -> Invalid {
        let name = self.name(slot);
        let invalid = Invalid::at(self.place(), format!("{name} = {value} {complaint}"));
        Invalid { name: Some(name), value: Some(value), ..invalid }
    }

    #[inline]
    fn value(&self, formula: &Formula) -> Checked<i128> {
        self.state.value(formula).map_err(|fault| self.unworkable(formula, fault))
    }

    #[cold]
    fn unworkable(&self, formula: &Formula, fault: Fault) -> ValidationError {
        let message = format!("`{}` cannot be worked out: {fault}", formula.text);
        Invalid::at(self.place(), message).breaking(&formula.text).into()
    }

    fn block(&mut self, body: &[Statement]) -> Checked {
        body.iter().try_for_each(|statement| match statement {
            Statement::Line(items) => self.line(items),
            Statement::Require(condition) => self.require(condition),
            Statement::Assume(_) => Ok(()),
            Statement::Set(step) => self.change_set(step),
            Statement::Repeat(rounds, body) => self.repeat(rounds, Body::Block(body)),
            Statement::Either(branches) => {
                let branch = self.branch_ahead(branches)?;
                self.branch(branch)
            }
            Statement::If { condition, then, otherwise } => {
                self.branch(if self.value(condition)? == 1 { then } else { otherwise })
            }
        })
    }

    fn branch(&mut self, branch: &Branch) -> Checked {
        self.observe(|observer, state| observer.enter(branch.scope, 1, state));
        self.observe(|observer, _| observer.round());
        self.state.begin_round(branch.scope);
        self.block(&branch.body)?;
        self.state.save_round(branch.scope);
        self.observe(|observer, _| observer.leave());
        Ok(())
    }

    fn require(&mut self, condition: &Formula) -> Checked {
        if self.value(condition)? == 1 {
            self.observe(|observer, state| observer.required(condition, state));
            return Ok(());
        }
        let (place, values) = self.state.explain(condition);
        let message = format!("`{}` does not hold: {values}", condition.text);
        let invalid = Invalid::at(place.unwrap_or(self.last_line()), message);
        Err(Invalid { value: Some(values), ..invalid.breaking(&condition.text) }.into())
    }

    fn line(&mut self, items: &[Item]) -> Checked {
        for (position, item) in items.iter().enumerate() {
            match item {
                Item::Literal(text) => self.literal(text)?,
                Item::Value(field) => {
                    let is_last = position + 1 == items.len();
                    if is_last && !self.is_output && self.empty_word(field)? {
                        self.tell_value(field, self.input.offset);
                    } else {
                        self.field(field, None)?;
                    }
                }
                Item::Array(elements, field) => self.repeat(elements, Body::Element(field))?,
            }
        }
        self.end_of_line()
    }

    #[inline]
    fn field(&mut self, field: &Field, element: Option<i128>) -> Checked {
        let slot = Slot { var: field.var, element };
        self.separator(|this| this.name(slot))?;
        self.state.set_place(slot.var, self.place());
        let start = self.input.offset;
        match (&field.domain, &field.property) {
            (_, Some(Property::Big(bounds))) => self.big_number(slot, bounds),
            (Domain::Numbers(ranges), _)
                if self.is_output && self.tree.vars[slot.var].kind.scale() > 0 =>
            {
                self.real(slot, ranges)
            }
            (Domain::Numbers(ranges), _) => self.number(slot, ranges),
            (Domain::Words(alternatives), _) => {
                self.word(slot, alternatives, field.domain.has_spaces())
            }
            (Domain::Among(pool), _) => self.member(slot, *pool),
        }?;
        match field.property {
            Some(Property::Prime) => self.must_be_prime(slot)?,
            Some(Property::Balanced) => self.must_be_balanced(slot, field)?,
            Some(Property::Big(_)) | None => {}
        }
        self.tell_value(field, start);
        Ok(())
    }

    /// Tells the observer of the value that was read from `start` to here.
    #[inline]
    fn tell_value(&mut self, field: &Field, start: u64) {
        let span = start..self.input.offset;
        self.observe(|observer, state| {
            observer.value(field.var, state);
            observer.token(field, span, state);
        });
    }
}
