//! Which values a function gets, and under which names.

use hardcase_checkers::internal::tree::{
    Domain, Expr, Field, Formula, Item, Kind, Operator, Pool, ScopeId, ScopeKind, Statement, Tree,
};

/// The greatest `f64` that fits in 64 bits.
const NARROW: f64 = (i64::MAX as f64).next_down();

/// An index into [`Layout::slots`].
pub type SlotId = usize;

/// What a function sees under one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// That of the format, with a number after it if an earlier slot has the same.
    pub name: String,
    /// The type of each value.
    pub kind: Type,
    /// How many lists lie around each value: one for each `repeat`, and one for an array.
    pub depth: usize,
    /// Whether the outermost list has an element for each test case.
    pub is_per_case: bool,
}

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// An integer, with no bound that can be past 64 bits.
    Integer,
    /// An integer of up to 128 bits.
    Wide,
    /// A `big` number.
    Big,
    /// A real number. A value file holds its text.
    Real,
    /// A word.
    Word,
}

/// The slots of an input and an output, and what fills them.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Those of the input, and then those of the output.
    pub slots: Vec<Slot>,
    /// How many are the input's.
    pub of_input: usize,
    /// By name of the format. An index has none.
    pub of_var: Vec<Option<SlotId>>,
    /// By loop: the slots that get a list for each run of it.
    pub lists: Vec<Vec<SlotId>>,
    /// By branch: the slots that only the branches beside it fill, so that they get a `null`.
    pub absent: Vec<Vec<SlotId>>,
    /// By branch of an `either`: the slot that says which was taken, and its first literal.
    pub leads: Vec<Option<(SlotId, String)>>,
}

impl Layout {
    /// The layout for the tree of an output's format.
    pub fn of(tree: &Tree) -> Self {
        let layout = Self {
            of_var: vec![None; tree.vars.len()],
            lists: vec![Vec::new(); tree.scopes.len()],
            absent: vec![Vec::new(); tree.scopes.len()],
            leads: vec![None; tree.scopes.len()],
            ..Self::default()
        };
        let mut builder = Builder {
            tree,
            layout,
            cases: loops_over_cases(tree),
            repeats: vec![],
            keys: vec![],
            reaches: vec![0.0; tree.vars.len()],
        };
        builder.block(&tree.body);
        builder.layout.of_input = builder.layout.slots.len();
        builder.block(&tree.output.body);
        builder.layout
    }

    /// The slots of the input, and those of an output.
    pub fn sides(&self) -> (&[Slot], &[Slot]) {
        self.slots.split_at(self.of_input)
    }

    /// A slot of the input that has an element for each test case, if there are cases.
    pub fn case_counter(&self) -> Option<&Slot> {
        self.sides().0.iter().find(|slot| slot.is_per_case)
    }
}

/// The loops of both files that have a round for each test case: the output's first outermost
/// `repeat` that is paired with one of the input's, and all that go with it.
fn loops_over_cases(tree: &Tree) -> Vec<ScopeId> {
    let is_outermost = |scope: ScopeId| {
        tree.scopes[scope].kind == ScopeKind::Repeat && tree.scopes[scope].parent == Some(0)
    };
    let pairs = tree.output.pairs.iter().filter(|it| is_outermost(it.0) && is_outermost(it.1));
    let Some(&(_, first)) = pairs.clone().next() else { return Vec::new() };
    let pairs = pairs.filter(|it| tree.output.pairs.contains(&(it.0, first)));
    pairs.flat_map(|&(own, partner)| [own, partner]).collect()
}

struct Builder<'a> {
    tree: &'a Tree,
    layout: Layout,
    cases: Vec<ScopeId>,
    /// The `repeat`s around the statement at hand.
    repeats: Vec<ScopeId>,
    /// By slot: its name in the format, and the `repeat`s around it.
    keys: Vec<(&'a str, Vec<ScopeId>)>,
    /// By name of the format: how far from zero its values can be.
    reaches: Vec<f64>,
}

impl<'a> Builder<'a> {
    /// Returns the slots that `body` fills.
    fn block(&mut self, body: &'a [Statement]) -> Vec<SlotId> {
        let mut slots: Vec<_> = body.iter().flat_map(|it| self.statement(it)).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    fn statement(&mut self, statement: &'a Statement) -> Vec<SlotId> {
        match statement {
            Statement::Line(items) => items.iter().filter_map(|item| self.item(item)).collect(),
            Statement::Repeat(rounds, body) => {
                self.repeats.push(rounds.scope);
                self.layout.lists[rounds.scope] = self.block(body);
                self.repeats.pop();
                self.layout.lists[rounds.scope].clone()
            }
            Statement::Either(_) | Statement::If { .. } => self.branches(statement),
            Statement::Require(_) | Statement::Assume(_) | Statement::Set(_) => Vec::new(),
        }
    }

    fn branches(&mut self, statement: &'a Statement) -> Vec<SlotId> {
        let branches = statement.branches();
        let filled: Vec<_> = branches.iter().map(|branch| self.block(&branch.body)).collect();
        let mut all = filled.concat();
        all.sort_unstable();
        all.dedup();
        for (branch, own) in branches.iter().zip(&filled) {
            let absent = all.iter().filter(|slot| !own.contains(slot));
            self.layout.absent[branch.scope] = absent.copied().collect();
        }
        if let Statement::Either(branches) = statement {
            // No value can have this name, as it is a keyword.
            let slot = self.add("either", Type::Word, self.repeats.len());
            for branch in branches {
                self.layout.leads[branch.scope] = Some((slot, branch.lead().to_owned()));
            }
            all.push(slot);
        }
        all
    }

    fn item(&mut self, item: &'a Item) -> Option<SlotId> {
        let (field, array) = match item {
            Item::Literal(_) => return None,
            Item::Value(field) => (field, None),
            Item::Array(elements, field) => (field, Some(elements.scope)),
        };
        self.reaches[field.var] = self.reach(&field.domain);
        let (name, kind) = (self.tree.vars[field.var].name.as_str(), self.type_of(field));
        let depth = self.repeats.len() + usize::from(array.is_some());
        // Namesakes in the same loops lie in branches that rule each other out.
        let is_namesake = |&slot: &SlotId| {
            let known = &self.layout.slots[slot];
            self.keys[slot] == (name, self.repeats.clone())
                && (known.kind, known.depth) == (kind, depth)
        };
        let known = (self.layout.of_input..self.layout.slots.len()).find(is_namesake);
        let slot = known.unwrap_or_else(|| self.add(name, kind, depth));
        self.layout.of_var[field.var] = Some(slot);
        if let Some(array) = array {
            self.layout.lists[array] = vec![slot];
        }
        Some(slot)
    }

    fn add(&mut self, plain: &'a str, kind: Type, depth: usize) -> SlotId {
        let is_free = |name: &String| {
            self.layout.slots[self.layout.of_input..].iter().all(|slot| slot.name != *name)
                && (name == plain || self.tree.vars.iter().all(|var| var.name != *name))
        };
        let numbered = (2..).map(|number| format!("{plain}_{number}"));
        let name = [plain.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        let is_per_case = self.repeats.first().is_some_and(|it| self.cases.contains(it));
        self.layout.slots.push(Slot { name, kind, depth, is_per_case });
        self.keys.push((plain, self.repeats.clone()));
        self.layout.slots.len() - 1
    }

    fn type_of(&self, field: &Field) -> Type {
        let var = &self.tree.vars[field.var];
        match var.kind {
            Kind::Word if var.is_big => Type::Big,
            Kind::Word => Type::Word,
            Kind::Number { scale: 1.. } => Type::Real,
            _ if self.reaches[field.var] > NARROW => Type::Wide,
            _ => Type::Integer,
        }
    }

    /// How far from zero the bounds let a number be. An aggregate counts as one of its values.
    fn reach(&self, domain: &Domain) -> f64 {
        match domain {
            Domain::Numbers(ranges) => {
                let bounds = ranges.iter().flat_map(|it| [&it.bounds.low, &it.bounds.high]);
                let reach = |bound: &Formula| match bound.constant {
                    // Rounding must not carry the greatest `long long` past itself.
                    Some(constant) if i64::try_from(constant).is_ok() => {
                        (constant as f64).abs().min(NARROW)
                    }
                    Some(constant) => (constant as f64).abs(),
                    None => self.reach_of(&bound.expr),
                };
                bounds.map(reach).fold(0.0, f64::max)
            }
            Domain::Among(Pool::List(list)) => self.reach_among(&self.tree.columns[*list].sources),
            Domain::Among(Pool::Set(_)) | Domain::Words(_) => 0.0,
        }
    }

    fn reach_of(&self, expr: &Expr) -> f64 {
        let (operator, left, right) = match expr {
            Expr::Arithmetic(operator, left, right) => (operator, left, right),
            Expr::Number { value, .. } => return (*value as f64).abs(),
            _ => {
                let parts = expr.children(self.tree).into_iter().map(|part| self.reach_of(part));
                return parts.fold(self.reach_among(expr.names(self.tree)), f64::max);
            }
        };
        let (left, right) = (self.reach_of(left), self.reach_of(right));
        match operator {
            Operator::Add | Operator::Subtract => left + right,
            Operator::Multiply => left * right,
            Operator::Divide => left,
            Operator::Remainder => right,
            Operator::Power => left.powf(right),
        }
    }

    fn reach_among(&self, vars: &[usize]) -> f64 {
        vars.iter().map(|&var| self.reaches[var]).fold(0.0, f64::max)
    }
}
