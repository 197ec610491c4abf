//! What the statement must know of a whole format before it words any part: its loops, its indices,
//! and what is hidden from contestants.

use hardcase_checkers::internal::tree::{
    Bounds, Count, Domain, Expr, Formula, Item, Loop, Part, Pool, SetAction, SetStep, Shape,
    Statement, Trait, Tree,
};

pub struct Outline<'a> {
    pub tree: &'a Tree,
    /// By scope.
    pub loops: Vec<Option<&'a Loop>>,
    /// By name.
    pub is_index: Vec<bool>,
    pub is_hidden: Vec<bool>,
    /// By set: whether a hidden value goes into it or out of it.
    pub is_hidden_set: Vec<bool>,
    /// The text of each `assume`.
    pub promises: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut outline = Self {
            tree,
            loops: vec![None; tree.scopes.len()],
            is_index: vec![false; tree.vars.len()],
            is_hidden: vec![false; tree.vars.len()],
            is_hidden_set: vec![false; tree.sets.len()],
            promises: Vec::new(),
        };
        outline.collect(&tree.body);
        outline
    }

    fn collect(&mut self, body: &'a [Statement]) {
        for statement in body {
            match statement {
                Statement::Line(items) => items.iter().for_each(|item| self.collect_item(item)),
                Statement::Repeat(rounds, body) => {
                    self.collect_loop(rounds);
                    self.collect(body);
                }
                Statement::Either(branches) => {
                    branches.iter().for_each(|it| self.collect(&it.body))
                }
                Statement::If { then, otherwise, .. } => {
                    self.collect(&then.body);
                    self.collect(&otherwise.body);
                }
                Statement::Set(SetStep { set, action, .. }) => {
                    self.is_hidden_set[*set] |= match action {
                        SetAction::Add(value) | SetAction::Remove(value) => self.hides(&value.expr),
                        SetAction::AddAll(column) => self.hides_pool(Pool::List(*column)),
                        SetAction::Clear | SetAction::RemoveEnd(_) => false,
                    }
                }
                Statement::Assume(promise) => self.promises.push(promise),
                Statement::Require(_) => {}
            }
        }
    }

    fn collect_item(&mut self, item: &'a Item) {
        if let Item::Array(elements, _) = item {
            self.collect_loop(elements);
        }
        if let Item::Value(field) | Item::Array(_, field) = item {
            self.is_hidden[field.var] = field.is_hidden;
        }
    }

    fn collect_loop(&mut self, rounds: &'a Loop) {
        self.loops[rounds.scope] = Some(rounds);
        if let Count::Indexed { index, .. } = rounds.count {
            self.is_index[index] = true;
        }
    }

    /// Whether `expr` mentions anything hidden.
    pub fn hides(&self, expr: &Expr) -> bool {
        expr.any(self.tree, &mut |part| match *part {
            Expr::Holds(id) => self.hides_trait(&self.tree.trait_conditions[id].rule),
            Expr::SetSize(set) | Expr::In(_, Pool::Set(set)) => self.is_hidden_set[set],
            _ => part.names(self.tree).iter().any(|&var| self.is_hidden[var]),
        })
    }

    pub fn hides_pool(&self, pool: Pool) -> bool {
        match pool {
            Pool::List(id) => self.tree.columns[id].sources.iter().any(|&var| self.is_hidden[var]),
            Pool::Set(set) => self.is_hidden_set[set],
        }
    }

    fn hides_any<'f>(&self, formulas: impl IntoIterator<Item = &'f Formula>) -> bool {
        formulas.into_iter().any(|formula| self.hides(&formula.expr))
    }

    pub fn hides_trait(&self, rule: &Trait) -> bool {
        rule.vars.iter().any(|&var| self.is_hidden[var])
            || match &rule.shape {
                Shape::Graph { lows, highs, .. } => self.hides_any(lows.iter().chain(highs)),
                Shape::Reaches { from, to, .. } => self.hides_any([from, to]),
                _ => false,
            }
    }

    pub fn hides_count(&self, count: &Count) -> bool {
        match count {
            Count::Times(count) => self.hides(&count.expr),
            Count::Indexed { from, to, .. } => self.hides_any([from, to]),
            Count::Until { rounds, .. } => self.hides_any([&rounds.low, &rounds.high]),
        }
    }

    pub fn hides_domain(&self, domain: &Domain) -> bool {
        let hides = |Bounds { low, high }: &Bounds| self.hides_any([low, high]);
        match domain {
            Domain::Numbers(ranges) => ranges.iter().any(|range| hides(&range.bounds)),
            Domain::Words(alternatives) => alternatives.iter().flatten().any(|part| match part {
                Part::Text(_) => false,
                Part::Class { length: bounds, .. } | Part::Integer(bounds) => hides(bounds),
            }),
            Domain::Among(pool) => self.hides_pool(*pool),
        }
    }

    /// The name of the first hidden value.
    pub fn first_hidden(&self) -> Option<&'a str> {
        Some(&self.tree.vars[self.is_hidden.iter().position(|&is_hidden| is_hidden)?].name)
    }
}
