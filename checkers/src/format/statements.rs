//! Statements, and the blocks around them.

use super::{FormatError, Parsed, Parser};
use crate::tree::{Bounds, Branch, Count, Kind, Loop, ScopeKind, Statement, VarId};

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Parsed<()> {
        self.open_scope(ScopeKind::File);
        self.tree.body = self.whole_text("input")?;
        Ok(())
    }

    /// The statements up to the end, which describe `what`.
    pub(super) fn whole_text(&mut self, what: &str) -> Parsed<Vec<Statement>> {
        let body = self.statements(|_| false)?;
        self.scanner.expect_end().map_err(|error| error.help("this `}` closes nothing"))?;
        if !reads_something(&body) {
            let error = FormatError::new(0..0, format!("the format describes no {what}"));
            return Err(
                error.help(format!("write a line for each line of the {what}, such as `n:1..100`"))
            );
        }
        Ok(body)
    }

    /// Statements up to a `}`, the end, or a later one at which `stops`.
    fn statements(&mut self, stops: fn(&Self) -> bool) -> Parsed<Vec<Statement>> {
        let mut body = Vec::new();
        loop {
            self.scanner.skip_statement_ends();
            if self.scanner.at_statement_end() || !body.is_empty() && stops(self) {
                return Ok(body);
            }
            body.push(self.statement()?);
            if !self.scanner.at_statement_end() {
                return Err(self.scanner.expected("the end of the line"));
            }
        }
    }

    fn braced<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        while self.scanner.eat("\n") {}
        let open = self.scanner.here();
        self.scanner.expect("{")?;
        let parsed = self.nested(inside)?;
        if !self.scanner.eat("}") {
            return Err(FormatError::new(open, "this `{` is never closed").help("add a `}`"));
        }
        Ok(parsed)
    }

    fn block(&mut self) -> Parsed<Vec<Statement>> {
        self.braced(|parser| parser.statements(|_| false))
    }

    /// Consumes an `else`, which may stand on a later line.
    fn eat_else(&mut self) -> bool {
        let mut ahead = self.scanner.clone();
        while ahead.eat("\n") {}
        let is_there = ahead.eat_keyword("else");
        if is_there {
            self.scanner = ahead;
        }
        is_there
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let start = self.scanner.start();
        if self.scanner.eat_keyword("require") {
            let condition = self.requirement()?;
            if condition.constant == Some(0) {
                return Err(FormatError::new(condition.span, "this can never hold"));
            }
            Ok(Statement::Require(condition))
        } else if self.scanner.eat_keyword("assume") {
            if self.is_output {
                let error = FormatError::new(self.scanner.since(start), "an output is not trusted");
                return Err(error.help("write `require`, or leave this rule to the checker"));
            }
            let help = "write `assume \"in words\"`, or `require` before a condition to check";
            Ok(Statement::Assume(self.scanner.prose().map_err(|error| error.help(help))?))
        } else if self.scanner.eat_keyword("repeat") {
            self.repeat(start)
        } else if self.scanner.eat_keyword("either") {
            let mut declared = Vec::new();
            let mut branches = self.braced(|parser| parser.either(&mut declared))?;
            if self.is_output && self.eat_else() {
                branches.push(self.branch(&mut declared, Self::block)?);
            }
            self.names.visible.extend(declared);
            Ok(Statement::Either(branches))
        } else if self.scanner.eat_keyword("if") {
            self.conditional()
        } else if let Some(step) = self.set_step()? {
            Ok(Statement::Set(step))
        } else {
            self.line()
        }
    }

    fn repeat(&mut self, start: usize) -> Parsed<Statement> {
        let mut rounds = self.open_loop(ScopeKind::Repeat)?;
        let head = self.scanner.since(start);
        if self.is_output {
            self.pair_with_input(&rounds);
        }
        let body = self.block()?;
        if !reads_something(&body) {
            let error = FormatError::new(head, "this `repeat` reads nothing");
            return Err(error.help("put the lines that repeat between its braces"));
        }
        while let Some(rule) = self.next_trait(None)? {
            rounds.traits.push(rule);
        }
        self.close_loop(&rounds);
        Ok(Statement::Repeat(rounds, body))
    }

    /// Reads the count of a loop, and enters its scope.
    pub(super) fn open_loop(&mut self, kind: ScopeKind) -> Parsed<Loop> {
        let mut ahead = self.scanner.clone();
        if let Some((name, span)) = ahead.word().filter(|_| ahead.eat("=")) {
            self.scanner = ahead;
            let from = self.integer()?;
            self.scanner.expect("..")?;
            let to = self.integer()?;
            let scope = self.open_scope(kind);
            let index = self.declare(name, span, Kind::INTEGER)?;
            self.names.ranges[index] = Some(Bounds { low: from.clone(), high: to.clone() });
            return Ok(Loop { scope, count: Count::Indexed { index, from, to }, traits: vec![] });
        }
        let rounds = self.integer_bounds()?;
        let span = rounds.low.span.start..rounds.high.span.end;
        let until = self.scanner.start();
        let count = if kind == ScopeKind::Array && self.scanner.eat_keyword("until") {
            if !self.scanner.eat_keyword("eol") {
                let help = "an array can go on to the end of its line: `a[1..100 until eol]`";
                return Err(self.scanner.expected("`eol`").help(help));
            }
            self.note_newer(self.scanner.since(until));
            Count::Until { rounds, sentinel: None }
        } else if self.scanner.eat_keyword("until") {
            let sentinel = match self.scanner.eat_keyword("eof") {
                true => None,
                false => Some(self.scanner.quoted().map_err(|error| error.help("or `until eof`"))?),
            };
            Count::Until { rounds, sentinel }
        } else if rounds.low.span != rounds.high.span {
            let open = match kind {
                ScopeKind::Array => "a[1..100 until eol]",
                _ => "repeat 1..100 until eof",
            };
            return Err(FormatError::new(span, "a count is one number, not a range").help(
                format!("write `n`, or `i=1..n` for an index, or `{open}` for an open end"),
            ));
        } else if rounds.low.constant.is_some_and(|count| count < 0) {
            return Err(FormatError::new(span, "a count cannot be negative"));
        } else {
            Count::Times(rounds.low)
        };
        Ok(Loop { scope: self.open_scope(kind), count, traits: Vec::new() })
    }

    /// Leaves the scope of a loop.
    pub(super) fn close_loop(&mut self, rounds: &Loop) {
        if let Count::Indexed { index, .. } = rounds.count {
            self.names.visible.retain(|&var| var != index);
            self.names.ended_indices.push(index);
        }
        self.close_scope();
    }

    /// Reads one branch. Its names go to `declared`, out of sight of the branches beside it.
    fn branch(
        &mut self,
        declared: &mut Vec<VarId>,
        body: impl FnOnce(&mut Self) -> Parsed<Vec<Statement>>,
    ) -> Parsed<Branch> {
        let (scope, visible) = (self.open_scope(ScopeKind::Branch), self.names.visible.len());
        let body = body(self)?;
        declared.extend(self.names.visible.drain(visible..));
        self.close_scope();
        Ok(Branch { scope, body })
    }

    fn either(&mut self, declared: &mut Vec<VarId>) -> Parsed<Vec<Branch>> {
        let at_literal = |parser: &Self| parser.scanner.rest().starts_with('"');
        let mut branches = Vec::<Branch>::new();
        self.scanner.skip_statement_ends();
        while at_literal(self) {
            let mut ahead = self.scanner.clone();
            let lead = ahead.quoted()?;
            let begins =
                |text: &str, other: &str| format!("{text} ").starts_with(&format!("{other} "));
            let clashes =
                |other: &Branch| begins(&lead, other.lead()) || begins(other.lead(), &lead);
            if lead.is_empty() || branches.iter().any(clashes) {
                let span = ahead.since(self.scanner.start());
                return Err(FormatError::new(
                    span,
                    "this does not tell its branch from the others",
                )
                .help("start each branch with a different literal"));
            }
            self.names.leads.push((self.tree.scopes.len(), lead));
            branches.push(self.branch(declared, |parser| parser.statements(at_literal))?);
        }
        if branches.is_empty() {
            let help = "write `either { \"1\" x:1..9; \"2\" y:1..9 }`";
            return Err(self.scanner.expected("a literal that starts a branch").help(help));
        }
        Ok(branches)
    }

    fn conditional(&mut self) -> Parsed<Statement> {
        let condition = self.expression()?.of_kind(Kind::Truth)?;
        let condition = self.formula(condition)?;
        let mut declared = Vec::new();
        let then = self.branch(&mut declared, Self::block)?;
        let otherwise = self.branch(&mut declared, |parser| {
            if !parser.eat_else() {
                return Ok(Vec::new());
            }
            match parser.scanner.eat_keyword("if") {
                true => Ok(vec![parser.nested(Self::conditional)?]),
                false => parser.block(),
            }
        })?;
        self.names.visible.extend(declared);
        Ok(Statement::If { condition, then, otherwise })
    }
}

fn reads_something(body: &[Statement]) -> bool {
    body.iter().any(|statement| match statement {
        Statement::Line(_) | Statement::Repeat(..) | Statement::Either(_) => true,
        Statement::If { then, otherwise, .. } => {
            reads_something(&then.body) || reads_something(&otherwise.body)
        }
        Statement::Require(_) | Statement::Assume(_) | Statement::Set(_) => false,
    })
}
