//! The values that one name may take.

use super::{Formula, Pool};

/// Each opening bracket, and the one that closes it.
pub const BRACKETS: [(u8, u8); 4] = [(b'(', b')'), (b'[', b']'), (b'{', b'}'), (b'<', b'>')];

/// What a value must be, beyond its domain.
#[derive(Clone, Debug)]
pub enum Property {
    Prime,
    /// The domain is one class, and only its [`CharSet::brackets`] count.
    Balanced,
    /// The domain is one class of digits, with the lengths of the bounds.
    Big(Box<BigBounds>),
}

#[derive(Clone, Debug)]
pub struct BigBounds {
    /// In decimal digits, with no leading zero.
    pub low: String,
    pub high: String,
    /// As written.
    pub low_text: String,
    pub high_text: String,
}

/// The values that a name may take: any of several alternatives.
#[derive(Clone, Debug)]
pub enum Domain {
    Numbers(Vec<NumberRange>),
    Words(Vec<Vec<Part>>),
    Among(Pool),
}

#[derive(Clone, Debug)]
pub struct NumberRange {
    /// In the scale of the name.
    pub bounds: Bounds,
    /// The fewest and the most digits after the point.
    pub decimals: (u32, u32),
}

#[derive(Clone, Debug)]
pub enum Part {
    Text(String),
    Class { set: CharSet, length: Bounds },
    Integer(Bounds),
}

/// Both included. A single value is both.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub low: Formula,
    pub high: Formula,
}

/// A set of printable ASCII characters.
#[derive(Clone, Debug)]
pub struct CharSet {
    pub bits: u128,
    /// As written, brackets included.
    pub text: String,
}

impl CharSet {
    pub fn contains(&self, byte: u8) -> bool {
        byte < 128 && self.bits >> byte & 1 == 1
    }

    pub fn members(&self) -> Vec<u8> {
        (0..128).filter(|&byte| self.contains(byte)).collect()
    }

    /// The pairs of [`BRACKETS`] of which it holds both.
    pub fn brackets(&self) -> Vec<(u8, u8)> {
        let holds_both = |&(open, close): &(u8, u8)| self.contains(open) && self.contains(close);
        BRACKETS.into_iter().filter(holds_both).collect()
    }
}

impl Domain {
    /// Its class and that one's length, if it is nothing else.
    pub fn only_class(&self) -> Option<(&CharSet, &Bounds)> {
        let Self::Words(alternatives) = self else { return None };
        let [parts] = &alternatives[..] else { return None };
        let [Part::Class { set, length }] = &parts[..] else { return None };
        Some((set, length))
    }

    /// Whether a value may hold a space, and so runs to the end of its line.
    pub fn has_spaces(&self) -> bool {
        let Self::Words(alternatives) = self else { return false };
        alternatives.iter().flatten().any(|part| match part {
            Part::Text(text) => text.contains(' '),
            Part::Class { set, .. } => set.contains(b' '),
            Part::Integer(_) => false,
        })
    }
}
