//! Reading one number, and holding it to its ranges.

use super::layout::ends_token;
use super::{Checked, Slot, Validator};
use crate::text::{decimal, printable};
use crate::tree::{Bounds, Formula, NumberRange};

/// More bytes than any number in range has.
pub(super) const MAX_NUMBER_LENGTH: usize = 64;

/// Why a token is no number.
#[derive(Clone, Copy)]
pub(super) enum Malformed {
    NotANumber,
    PlusSign,
    LeadingZero,
    NegativeZero,
    /// Its size is past 128 bits.
    Huge {
        negative: bool,
    },
}

/// The digits of a strictly written number as one integer, and how many came after the point.
#[inline]
pub(super) fn parse(token: &[u8]) -> Result<(i128, u32), Malformed> {
    let (negative, digits) = match token {
        [b'-', digits @ ..] => (true, digits),
        [b'+', b'0'..=b'9', ..] => return Err(Malformed::PlusSign),
        _ => (false, token),
    };
    let (mut small, mut point) = (0u64, None);
    for (position, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => small = small.wrapping_mul(10).wrapping_add((byte - b'0').into()),
            b'.' if point.is_none() && position > 0 => point = Some(position),
            _ => return Err(Malformed::NotANumber),
        }
    }
    match digits {
        [] | [.., b'.'] => return Err(Malformed::NotANumber),
        [b'0', b'0'..=b'9', ..] => return Err(Malformed::LeadingZero),
        _ => {}
    }
    let size = if digits.len() <= 19 {
        small.into()
    } else {
        let mut digits = digits.iter().filter(|&&byte| byte != b'.');
        let push = |size: i128, &byte: &u8| size.checked_mul(10)?.checked_add((byte - b'0').into());
        digits.try_fold(0, push).ok_or(Malformed::Huge { negative })?
    };
    if negative && size == 0 {
        return Err(Malformed::NegativeZero);
    }
    let decimals = point.map_or(0, |point| (digits.len() - point - 1) as u32);
    Ok((if negative { -size } else { size }, decimals))
}

impl Validator<'_> {
    #[inline]
    pub(super) fn number(&mut self, slot: Slot, ranges: &[NumberRange]) -> Checked {
        let length = self.input.run_length(MAX_NUMBER_LENGTH, ends_token)?;
        let scale = self.tree.vars[slot.var].kind.scale();
        if let Ok((digits, decimals)) = parse(&self.input.ahead()[..length])
            && let Some(value) = scaled(digits, decimals, scale)
        {
            for range in ranges {
                if (range.decimals.0..=range.decimals.1).contains(&decimals)
                    && self.within(value, &range.bounds)?
                {
                    self.input.advance(length);
                    self.state.set_number(slot.var, value);
                    return Ok(());
                }
            }
        }
        self.refuse_number(slot, ranges, length)
    }

    #[inline]
    fn within(&self, value: i128, bounds: &Bounds) -> Checked<bool> {
        Ok((self.value(&bounds.low)?..=self.value(&bounds.high)?).contains(&value))
    }

    /// Says what is wrong with the token of `length` bytes that is next.
    #[cold]
    fn refuse_number(&mut self, slot: Slot, ranges: &[NumberRange], length: usize) -> Checked {
        if length == 0 {
            return Err(self.unexpected(&self.name(slot)));
        }
        let token = &self.input.ahead()[..length];
        let scale = self.tree.vars[slot.var].kind.scale();
        let refuse = |complaint: &str| self.bad_value(slot, printable(token, 45), complaint);
        let not_a_number = || {
            let complaint = if scale == 0 { "is not an integer" } else { "is not a plain decimal" };
            self.bad_value(slot, format!("`{}`", printable(token, 40)), complaint)
        };
        let (value, decimals) = match parse(token) {
            Ok((_, 1..)) if scale == 0 => return Err(not_a_number().into()),
            Ok((digits, decimals)) => {
                (scaled(digits, decimals, scale).unwrap_or(digits.signum() * i128::MAX), decimals)
            }
            Err(Malformed::Huge { negative }) => {
                (if negative { i128::MIN } else { i128::MAX }, ranges[0].decimals.0)
            }
            Err(Malformed::NotANumber) => return Err(not_a_number().into()),
            Err(Malformed::PlusSign) => return Err(refuse("has a plus sign").into()),
            Err(Malformed::LeadingZero) => return Err(refuse("has a leading zero").into()),
            Err(Malformed::NegativeZero) => {
                return Err(refuse("is a zero with a minus sign").into());
            }
        };
        let [NumberRange { bounds, decimals: (fewest, most) }] = ranges else {
            let all: Vec<_> = ranges.iter().map(|range| written(&range.bounds)).collect();
            let all = all.join("|");
            return Err(refuse(&format!("is none of {all}")).breaking(&all).into());
        };
        let (complaint, bound) = if !(*fewest..=*most).contains(&decimals) {
            let allowed =
                if fewest == most { format!("{most}") } else { format!("{fewest}..{most}") };
            (format!("has {decimals} decimals, not {allowed}"), format!("decimals {allowed}"))
        } else if value < self.value(&bounds.low)? {
            let low = self.show_bound(&bounds.low, scale)?;
            (format!("is below its lower bound {low}"), bounds.low.text.clone())
        } else {
            let high = self.show_bound(&bounds.high, scale)?;
            (format!("is above its upper bound {high}"), bounds.high.text.clone())
        };
        Err(refuse(&complaint).breaking(&bound).into())
    }

    /// The bound as written, and its value if that depends on the input.
    pub(super) fn show_bound(&self, bound: &Formula, scale: u32) -> Checked<String> {
        Ok(match bound.constant {
            Some(_) => bound.text.clone(),
            None => format!("{} = {}", bound.text, decimal(self.value(bound)?, scale)),
        })
    }
}

#[inline]
pub(super) fn scaled(digits: i128, decimals: u32, scale: u32) -> Option<i128> {
    match scale.checked_sub(decimals)? {
        0 => Some(digits),
        missing => digits.checked_mul(10i128.pow(missing)),
    }
}

/// `LOW..HIGH`, or the one value, as the format has it.
pub(super) fn written(Bounds { low, high }: &Bounds) -> String {
    if low.text == high.text { low.text.clone() } else { format!("{}..{}", low.text, high.text) }
}
