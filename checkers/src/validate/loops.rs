//! The rounds of a `repeat`, and the elements of an array.

use super::plain::{Body, MIN_ROUNDS};
use super::traits::TraitChecker;
use super::{Checked, Invalid, Validator};
use crate::tree::{Count, Loop, ScopeKind};

/// The limit on rounds that read nothing. All other rounds are limited by the length of the input.
const MAX_IDLE_ROUNDS: u64 = 10_000_000;

impl Validator<'_> {
    /// Reads the rounds of a loop, and holds them to the traits.
    pub(super) fn repeat(&mut self, rounds: &Loop, body: Body<'_>) -> Checked {
        let (first, last) = match &rounds.count {
            Count::Times(count) => match self.value(count)? {
                ..0 => {
                    let message = format!("the count `{}` is negative", count.text);
                    return Err(Invalid::at(self.place(), message).breaking(&count.text).into());
                }
                count => (1, count),
            },
            Count::Indexed { from, to, .. } => (self.value(from)?, self.value(to)?),
            Count::Until { .. } => (1, i128::MAX),
        };
        let mut seen = TraitChecker::new(self, rounds)?;
        let is_array = self.tree.scopes[rounds.scope].kind == ScopeKind::Array;
        self.observe(|observer, state| observer.enter(rounds.scope, first, state));
        self.state.begin_loop(rounds.scope, first);
        let mut partners = self.tree.output.partners(rounds.scope);
        let is_paired = partners.any(|scope| !self.state.saved_of(scope).is_empty());
        let is_saved = !self.state.saved_of(rounds.scope).is_empty();
        let may_hurry = self.observer.is_none()
            && !is_paired
            && !is_saved
            && last.saturating_sub(first) >= MIN_ROUNDS;
        let plain = if may_hurry { self.plain_round(rounds, body) } else { None };
        let mut subscripts = first..=last;
        while let Some(mut subscript) = subscripts.next() {
            if let Some(plain) = &plain {
                // The last round is left to the general code, so that one always follows here.
                let most = u64::try_from(last.abs_diff(subscript)).unwrap_or(u64::MAX);
                subscript +=
                    i128::from(self.read_plain_rounds(plain, (subscript, most), &mut seen)?);
                subscripts = subscript..=last;
                subscripts.next();
            }
            if let Count::Until { rounds, sentinel } = &rounds.count
                && match is_array {
                    true => self.open_array_ends(rounds, subscript - 1)?,
                    false => self.open_loop_ends(rounds, sentinel.as_deref(), subscript - 1)?,
                }
            {
                break;
            }
            self.observe(|observer, _| observer.round());
            self.state.begin_round(rounds.scope);
            if let Count::Indexed { index, .. } = rounds.count {
                self.state.set_place(index, self.place());
                self.state.set_number(index, subscript);
            }
            let (offset, done) = (self.input.offset, subscript.wrapping_sub(first) as usize);
            if is_paired {
                self.state.swap_round(rounds.scope, done);
            }
            match body {
                Body::Element(field) => self.field(field, Some(subscript))?,
                Body::Block(body) => self.block(body)?,
            }
            self.idle_rounds += u64::from(self.input.offset == offset);
            if self.idle_rounds > MAX_IDLE_ROUNDS {
                let message = "more than the limit of 10^7 rounds of a `repeat` read nothing";
                return Err(Invalid::at(self.place(), message.to_owned()).into());
            }
            seen.add(&self.state)?;
            if is_paired {
                self.state.swap_round(rounds.scope, done);
            } else if is_saved {
                self.state.save_round(rounds.scope);
            }
        }
        self.observe(|observer, _| observer.leave());
        let end = self.place();
        seen.finish(&mut self.state, end)
    }
}
