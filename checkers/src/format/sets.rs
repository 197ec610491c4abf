//! Changing sets, and `in`, which looks in a set or a list.

use std::ops::Range;

use super::names::{KEYWORDS, Meaning};
use super::typed::{Typed, Uses};
use super::{FormatError, Parsed, Parser};
use crate::tree::{Expr, Formula, Kind, Pool, Set, SetAction, SetEnd, SetId, SetStep};

const MAX_SETS: usize = 32;
const ENDS: [(&str, SetEnd); 4] = [
    ("first", SetEnd::First),
    ("last", SetEnd::Last),
    ("least", SetEnd::Least),
    ("greatest", SetEnd::Greatest),
];

impl Parser<'_> {
    /// The set that `name` means here.
    pub(super) fn set_named(&self, name: &str) -> Option<SetId> {
        // An output cannot use the input's sets.
        let mut own = self.tree.sets.iter().enumerate().skip(self.tree.output.first_set);
        own.find(|(_, set)| set.name == name && self.is_open(set.scope)).map(|(id, _)| id)
    }

    /// `name` is that of a set, where a value is needed or where the set is no more.
    pub(super) fn misused_set(&self, name: &str, span: Range<usize>) -> FormatError {
        match self.set_named(name) {
            Some(_) => FormatError::new(span, format!("`{name}` is a set, not a value"))
                .help(format!("write `len({name})` or `x in {name}`")),
            None => FormatError::new(span, format!("the set `{name}` has ended with its block"))
                .help("use it inside that block, or declare it before"),
        }
    }

    /// The statement `set`, `add` or `remove`, if one is next.
    pub(super) fn set_step(&mut self) -> Parsed<Option<SetStep>> {
        let start = self.scanner.start();
        let (set, action) = if self.scanner.eat_keyword("set") {
            (self.declare_set()?, SetAction::Clear)
        } else if self.scanner.eat_keyword("add") {
            self.addition()?
        } else if self.scanner.eat_keyword("remove") {
            self.removal()?
        } else {
            return Ok(None);
        };
        let span = self.scanner.since(start);
        self.note_newer(span.clone());
        Ok(Some(SetStep { set, action, text: self.scanner.text(&span).to_owned() }))
    }

    fn declare_set(&mut self) -> Parsed<SetId> {
        let Some((name, span)) = self.scanner.word() else {
            return Err(self.scanner.expected("the name of a set").help("write `set S`"));
        };
        if let Some(known) = self.set_named(name) {
            return Ok(known);
        }
        if KEYWORDS.contains(&name) || self.is_visible(name) {
            let error = FormatError::new(span, format!("the name `{name}` is taken"));
            return Err(error.help("choose another name"));
        }
        let id = self.tree.sets.len();
        if id == MAX_SETS {
            let message = format!("a format may declare at most {MAX_SETS} sets");
            return Err(FormatError::new(span, message).help("empty an earlier one, and use that"));
        }
        let holds_words = self.word_sets.contains(&id);
        self.names.untyped_sets.extend((!holds_words).then_some(id));
        let kind = if holds_words { Kind::Word } else { Kind::INTEGER };
        self.tree.sets.push(Set { name: name.to_owned(), kind, scope: self.names.scope });
        Ok(id)
    }

    fn addition(&mut self) -> Parsed<(SetId, SetAction)> {
        let value = self.sum()?;
        let set = self.set_after("to", "write `add x to S`")?;
        if let Expr::Element(column) = value.expr
            && column < self.tree.columns.len()
        {
            self.fit(set, value)?;
            self.tree.columns[column].kept = true;
            return Ok((set, SetAction::AddAll(column)));
        }
        Ok((set, SetAction::Add(self.member_of(set, value)?)))
    }

    fn removal(&mut self) -> Parsed<(SetId, SetAction)> {
        let help = "write `remove x from S`, or `first`, `last`, `least` or `greatest` for `x`";
        let mut ahead = self.scanner.clone();
        if let Some((word, span)) = ahead.word()
            && let Some(&(_, end)) = ENDS.iter().find(|(name, _)| *name == word)
            && ahead.peek_word() == Some("from")
        {
            if self.is_visible(word) {
                let message = format!("`{word}` is both a name and an end of the set");
                return Err(FormatError::new(span, message).help("rename the value"));
            }
            self.scanner = ahead;
            return Ok((self.set_after("from", help)?, SetAction::RemoveEnd(end)));
        }
        let value = self.sum()?;
        let set = self.set_after("from", help)?;
        Ok((set, SetAction::Remove(self.member_of(set, value)?)))
    }

    fn set_after(&mut self, keyword: &str, help: &str) -> Parsed<SetId> {
        if !self.scanner.eat_keyword(keyword) {
            return Err(self.scanner.expected(&format!("`{keyword}`")).help(help));
        }
        let Some((name, span)) = self.scanner.word() else {
            return Err(self.scanner.expected("the name of a set").help(help));
        };
        self.set_named(name).ok_or_else(|| {
            FormatError::new(span, format!("`{name}` is not a set here"))
                .help(format!("put `set {name}` before this line, in this block or one around it"))
        })
    }

    fn member_of(&mut self, set: SetId, value: Typed) -> Parsed<Formula> {
        let value = self.fit(set, value)?;
        self.formula(value)
    }

    /// Holds `value` to the type of a set. The first value gives the set its type.
    fn fit(&mut self, set: SetId, value: Typed) -> Parsed<Typed> {
        if self.settle_type(set) && value.kind == Kind::Word {
            self.tree.sets[set].kind = Kind::Word;
        }
        let help = "a set holds only integers, or only words";
        value.of_kind(self.tree.sets[set].kind).map_err(|error| error.help(help))
    }

    /// Fixes the type of a set, and says whether it was still open.
    fn settle_type(&mut self, set: SetId) -> bool {
        let was_open = self.names.untyped_sets.contains(&set);
        self.names.untyped_sets.retain(|&other| other != set);
        was_open
    }

    /// The list or set after an `in`, and the type of its values.
    pub(super) fn pool(&mut self) -> Parsed<(Pool, Kind)> {
        let Some((name, span)) = self.scanner.word() else {
            let help = "for a range, write `x:1..9` or `1 <= x <= 9`";
            return Err(self.scanner.expected("the name of a list or a set").help(help));
        };
        if let Some(set) = self.set_named(name) {
            if self.settle_type(set) {
                self.guessed_sets.push(set);
            }
            return Ok((Pool::Set(set), self.tree.sets[set].kind));
        }
        let meaning = match self.look_up(name, span.clone())? {
            (Meaning::Value(_), _) => self.look_up_unpaired(name, span.clone())?,
            list => list,
        };
        match meaning {
            (Meaning::Value(_), _) => {
                let error = FormatError::new(span, format!("`{name}` is one value here"));
                Err(error
                    .help("`in` takes an array, a name from a `repeat` that has ended, or a set"))
            }
            (_, Kind::Number { scale: 1.. }) => {
                let error = FormatError::new(span, format!("`{name}` holds real numbers"));
                Err(error.help("`in` takes integers or words"))
            }
            (Meaning::List(id), kind) => {
                let column = &mut self.tree.columns[id];
                (column.kept, column.is_searched) = (true, true);
                Ok((Pool::List(id), kind))
            }
        }
    }

    /// The condition `value in …`, whose `in` was just read.
    pub(super) fn membership(&mut self, value: Typed) -> Parsed<Typed> {
        let (pool, kind) = self.pool()?;
        let span = self.scanner.since(value.span.start);
        self.note_newer(span.clone());
        let mut uses = Uses::of(&[&value], &span)?;
        match pool {
            Pool::List(id) => {
                uses.latest = uses.latest.max(self.tree.columns[id].sources.last().copied())
            }
            Pool::Set(_) => uses.is_changing = true,
        }
        let expr = Expr::In(Box::new(value.of_kind(kind)?.expr), pool);
        Ok(Typed { expr, kind: Kind::Truth, span, uses })
    }
}
