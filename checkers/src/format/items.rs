//! A line, and the values on it.

use std::ops::Range;

use super::traits::MODIFIERS;
use super::{FormatError, Parsed, Parser};
use crate::text::closest;
use crate::tree::{Count, Domain, Field, Item, Kind, Pool, Property, ScopeKind, Statement};

const OPENERS: [&str; 8] = ["assume", "either", "if", "repeat", "require", "set", "add", "remove"];

impl Parser<'_> {
    pub(super) fn line(&mut self) -> Parsed<Statement> {
        let mut items = Vec::new();
        while !self.scanner.at_statement_end() {
            let start = self.scanner.start();
            let item = self.item()?;
            let is_last = self.scanner.at_statement_end();
            if self.is_output
                && let Some((message, help)) = self.unfit_for_output(&item)
            {
                return Err(FormatError::new(self.scanner.since(start), message).help(help));
            }
            let complaint = match &item {
                Item::Literal(text) if text.is_empty() && is_last && items.is_empty() => break,
                Item::Literal(text) if text.is_empty() => {
                    Some("`\"\"` is an empty line, so it stands alone")
                }
                Item::Value(Field { domain, .. }) if !is_last && domain.has_spaces() => {
                    Some("a word with spaces runs to the end of its line, so nothing can follow it")
                }
                Item::Array(elements, _)
                    if !is_last && matches!(elements.count, Count::Until { .. }) =>
                {
                    Some("this array runs to the end of its line, so nothing can follow it")
                }
                Item::Array(_, Field { domain: domain @ Domain::Words(_), .. }) => {
                    domain.has_spaces().then_some("the words of an array cannot hold spaces")
                }
                _ => None,
            };
            if let Some(message) = complaint {
                let error = FormatError::new(self.scanner.since(start), message);
                return Err(error.help("give it a line of its own"));
            }
            items.push(item);
        }
        Ok(Statement::Line(items))
    }

    fn item(&mut self) -> Parsed<Item> {
        if self.scanner.rest().starts_with('"') {
            return Ok(Item::Literal(self.scanner.quoted()?));
        }
        let declaration = if self.scanner.at_declaration() { self.scanner.word() } else { None };
        let Some((name, span)) = declaration else {
            return Err(self.not_an_item());
        };
        let mut elements = None;
        if self.scanner.eat("[") {
            elements = Some(self.open_loop(ScopeKind::Array)?);
            self.scanner.expect("]")?;
        }
        self.scanner.expect(":").map_err(|error| match self.scanner.touches(&['[']) {
            true => error.help("a table is a `repeat` of rows: `repeat n { a[m]:1..9 }`"),
            false => error.help("give the values that it may take: `a[n]:1..100`"),
        })?;
        let mut field = self.field(name, span)?;
        loop {
            while self.modifier(&mut field)? {}
            let Some(elements) = &mut elements else { break };
            let Some(rule) = self.next_trait(Some(field.var))? else { break };
            elements.traits.push(rule);
        }
        let Some(elements) = elements else { return Ok(Item::Value(field)) };
        self.close_loop(&elements);
        Ok(Item::Array(Box::new(elements), field))
    }

    /// Reads what follows the colon, and declares the name.
    fn field(&mut self, name: &str, span: Range<usize>) -> Parsed<Field> {
        let (start, mut property) = (self.scanner.start(), None);
        self.declaring = Some(self.tree.vars.len());
        let (domain, kind) = if self.eat_domain_keyword("in") {
            self.among(start)?
        } else if self.eat_domain_keyword("big") {
            let (domain, bounds) = self.big()?;
            self.note_newer(self.scanner.since(start));
            property = Some(Property::Big(Box::new(bounds)));
            (domain, Kind::Word)
        } else {
            self.domain()?
        };
        self.declaring = None;
        let var = self.declare(name, span, kind)?;
        self.tree.vars[var].is_big = match domain {
            Domain::Among(Pool::List(list)) => {
                self.tree.vars[self.tree.columns[list].sources[0]].is_big
            }
            _ => property.is_some(),
        };
        if let Domain::Numbers(ranges) = &domain
            && let [only] = &ranges[..]
        {
            self.names.ranges[var] = Some(only.bounds.clone());
        }
        self.names.spaced.extend(domain.has_spaces().then_some(var));
        Ok(Field { var, domain, property, is_hidden: false })
    }

    /// Consumes `in` or `big`, unless that is a name which stands here as a bound.
    fn eat_domain_keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = self.scanner.clone();
        if !ahead.eat_keyword(keyword) {
            return false;
        }
        let is_pool = |word: &str| {
            !ahead.at_declaration()
                && word != "decimals"
                && !super::traits::NAMES.contains(&word)
                && !MODIFIERS.contains(&word)
        };
        let is_keyword = !self.is_visible(keyword)
            || ahead.rest().starts_with(|c: char| c.is_ascii_digit())
            || ahead.peek_word().is_some_and(is_pool);
        is_keyword && self.scanner.eat(keyword)
    }

    fn among(&mut self, start: usize) -> Parsed<(Domain, Kind)> {
        let (pool, kind) = self.pool()?;
        let span = self.scanner.since(start);
        if let Pool::List(column) = pool
            && self.tree.columns[column].sources.iter().any(|var| self.names.spaced.contains(var))
        {
            return Err(FormatError::new(span, "these words may hold spaces")
                .help("read the value with its own class, and then `require x in s`"));
        }
        self.note_newer(span);
        Ok((Domain::Among(pool), kind))
    }

    /// Reads one of the [`MODIFIERS`], and says whether there was one.
    fn modifier(&mut self, field: &mut Field) -> Parsed<bool> {
        let span = self.scanner.here();
        let refuse = |message, help| Err(FormatError::new(span.clone(), message).help(help));
        if self.scanner.eat_keyword("hidden") {
            field.is_hidden = true;
        } else if self.scanner.eat_keyword("prime") {
            let (Domain::Numbers(ranges), Kind::INTEGER) =
                (&field.domain, self.tree.vars[field.var].kind)
            else {
                return refuse("`prime` follows a range of integers", "write `p:2..1e9 prime`");
            };
            if ranges.iter().any(|range| range.bounds.high.constant > Some(1 << 64)) {
                return refuse(
                    "this range is past the limit of 2^64 for primes",
                    "lower its bound",
                );
            }
            field.property = Some(Property::Prime);
        } else if self.scanner.eat_keyword("balanced") {
            if field.domain.only_class().is_none_or(|(set, _)| set.brackets().is_empty()) {
                let message = "`balanced` follows one class that holds a pair of brackets";
                return refuse(
                    message,
                    r"write `s:[()]{2..100} balanced`, or `[()[\]]` for two kinds",
                );
            }
            field.property = Some(Property::Balanced);
        } else {
            return Ok(false);
        }
        self.note_newer(span);
        Ok(true)
    }

    fn not_an_item(&self) -> FormatError {
        let word = self.scanner.peek_word().unwrap_or_default();
        let help = if OPENERS.contains(&word) {
            format!("`{word}` starts a line of its own; put `;` before it")
        } else if super::traits::NAMES.contains(&word) {
            format!("`{word}` follows an array, or the `}}` of a `repeat`")
        } else if super::functions::is_function(word) {
            "a condition starts with `require`, as in `require sum(n) <= 2e5`".to_owned()
        } else if let Some(near) =
            closest(word, OPENERS.into_iter().chain(["decimals"]).chain(MODIFIERS))
        {
            format!("did you mean `{near}`?")
        } else {
            "a value is `name:LOW..HIGH`, and spaces separate the values of a line".to_owned()
        };
        self.scanner.expected("a value").help(help)
    }
}
