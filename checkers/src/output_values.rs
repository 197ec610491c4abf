//! An output as data: each token with its name, its place and what else could stand there.

use std::io::Read;
use std::ops::Range;

use crate::evaluate::State;
use crate::format::OutputFormat;
use crate::tree::{Bounds, Domain, Field, Part, ScopeId, ScopeKind, Tree, VarId};
use crate::validate::{Observer, OutputError};

/// One value of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputValue {
    /// Its name in the format. A literal has none.
    pub name: Option<String>,
    /// Its declaration, which tells apart those of one name.
    pub var: Option<VarId>,
    /// The subscript of each `repeat` around it, from the outermost.
    pub rounds: Vec<i128>,
    /// Its subscript, if it is in an array.
    pub element: Option<i128>,
    /// Its bytes in the output. Only a literal may hold whitespace, and only a word may be empty.
    pub span: Range<usize>,
    /// What its declaration allows there. A trait or a `require` may allow less.
    pub allowed: Vec<Allowed>,
}

/// One alternative of a value's domain, with its bounds worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Allowed {
    /// From `low / 10^scale` to `high / 10^scale`. Integers have a scale of 0.
    Number { low: i128, high: i128, scale: u32 },
    /// Just this.
    Text(String),
    /// A word of these bytes.
    Letters { letters: Vec<u8>, fewest: i128, most: i128 },
    /// A value of a list or a set, a `big` number, or a token of several parts.
    Other,
}

impl OutputFormat {
    /// The values of `output`, in order, if it follows the format.
    pub fn values(&self, input: impl Read, output: &[u8]) -> Result<Vec<OutputValue>, OutputError> {
        let mut collector = Collector { tree: self.tree(), open: Vec::new(), values: Vec::new() };
        self.observe(input, output, &mut collector).map(|()| collector.values)
    }
}

struct Collector<'a> {
    tree: &'a Tree,
    /// The kind of each open scope, and the subscript of its round.
    open: Vec<(ScopeKind, i128)>,
    values: Vec<OutputValue>,
}

impl Collector<'_> {
    fn add(&mut self, var: Option<VarId>, span: Range<u64>, allowed: Vec<Allowed>) {
        let subscripts = |kind| self.open.iter().filter(move |it| it.0 == kind).map(|it| it.1);
        self.values.push(OutputValue {
            name: var.map(|var| self.tree.vars[var].name.clone()),
            var,
            rounds: subscripts(ScopeKind::Repeat).collect(),
            element: subscripts(ScopeKind::Array).next(),
            span: span.start as usize..span.end as usize,
            allowed,
        });
    }
}

impl Observer for Collector<'_> {
    fn token(&mut self, field: &Field, span: Range<u64>, state: &State<'_>) {
        if field.var < self.tree.output.first_var {
            return;
        }
        let ends = |it: &Bounds| state.value(&it.low).ok().zip(state.value(&it.high).ok());
        let number = |bounds, scale| {
            ends(bounds).map_or(Allowed::Other, |(low, high)| Allowed::Number { low, high, scale })
        };
        let word = |parts: &[Part]| match parts {
            [Part::Text(text)] => Allowed::Text(text.clone()),
            [Part::Class { set, length }] => {
                ends(length).map_or(Allowed::Other, |(fewest, most)| Allowed::Letters {
                    letters: set.members(),
                    fewest,
                    most,
                })
            }
            _ => Allowed::Other,
        };
        let var = &self.tree.vars[field.var];
        let allowed = match &field.domain {
            Domain::Numbers(all) => {
                all.iter().map(|it| number(&it.bounds, var.kind.scale())).collect()
            }
            Domain::Words(all) if !var.is_big => {
                Vec::from_iter(all.iter().map(|parts| match &parts[..] {
                    [Part::Integer(bounds)] => number(bounds, 0),
                    parts => word(parts),
                }))
            }
            Domain::Words(_) | Domain::Among(_) => vec![Allowed::Other],
        };
        self.add(Some(field.var), span, allowed);
    }

    fn literal(&mut self, text: &str, span: Range<u64>) {
        self.add(None, span, vec![Allowed::Text(text.to_owned())]);
    }

    fn enter(&mut self, scope: ScopeId, first_index: i128, _: &State<'_>) {
        self.open.push((self.tree.scopes[scope].kind, first_index.wrapping_sub(1)));
    }

    fn round(&mut self) {
        if let Some((_, subscript)) = self.open.last_mut() {
            *subscript = subscript.wrapping_add(1);
        }
    }

    fn leave(&mut self) {
        self.open.pop();
    }
}
