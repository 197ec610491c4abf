//! The changes that can be made to an input, and how each is written in a recipe.

use std::fmt;
use std::str::FromStr;

/// One step from an input to another. A first number that is not explained is a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A few values, or a stretch of them, become others. The size stays.
    Vary(u32),
    /// Two numbers change, so that their sum or their exclusive or stays.
    Transfer(u32),
    /// All numbers are multiplied by one small factor.
    Multiply(u32),
    /// Some rounds or letters come or go, in all that is counted alike.
    Resize(u32),
    /// It grows from copies of itself, whose numbers may be shifted, to at most so many bytes.
    Enlarge(u32, u32),
    /// All its lists and words are stretched alike, to about so many bytes or to their bounds.
    Scale(u32, u32),
    /// Its test cases are repeated, to at most so many bytes.
    RepeatCases(u32),
    /// The value at this position becomes this number.
    Set(u32, i128),
    /// This is added to one number.
    Add(u32, i128),
    /// These bits of one number are flipped.
    Xor(u32, i128),
    /// A number, or a letter with this code, that equals the first becomes the second.
    Replace(u32, i128, i128),
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Vary(seed) => write!(f, "vary {seed}"),
            Self::Transfer(seed) => write!(f, "transfer {seed}"),
            Self::Multiply(seed) => write!(f, "multiply {seed}"),
            Self::Resize(seed) => write!(f, "resize {seed}"),
            Self::Enlarge(seed, bytes) => write!(f, "enlarge {seed} {bytes}"),
            Self::Scale(seed, bytes) => write!(f, "scale {seed} {bytes}"),
            Self::RepeatCases(bytes) => write!(f, "repeat-cases {bytes}"),
            Self::Set(position, number) => write!(f, "set {position} {number}"),
            Self::Add(seed, amount) => write!(f, "add {seed} {amount}"),
            Self::Xor(seed, bits) => write!(f, "xor {seed} {bits}"),
            Self::Replace(seed, old, new) => write!(f, "replace {seed} {old} {new}"),
        }
    }
}

impl Change {
    fn read(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let (name, first) = (words.next()?, words.next()?.parse().ok()?);
        let rest = words.map(|word| word.parse().ok()).collect::<Option<Vec<i128>>>()?;
        Some(match (name, &rest[..]) {
            ("vary", []) => Self::Vary(first),
            ("transfer", []) => Self::Transfer(first),
            ("multiply", []) => Self::Multiply(first),
            ("resize", []) => Self::Resize(first),
            ("enlarge", &[bytes]) => Self::Enlarge(first, bytes.try_into().ok()?),
            ("scale", &[bytes]) => Self::Scale(first, bytes.try_into().ok()?),
            ("repeat-cases", []) => Self::RepeatCases(first),
            ("set", &[number]) => Self::Set(first, number),
            ("add", &[amount]) => Self::Add(first, amount),
            ("xor", &[bits]) => Self::Xor(first, bits),
            ("replace", &[old, new]) => Self::Replace(first, old, new),
            _ => return None,
        })
    }
}

impl FromStr for Change {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text).ok_or("this is no change that hardcase knows")
    }
}
