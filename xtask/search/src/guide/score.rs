//! How good an input is at one goal.

/// A greater one is better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Score {
    /// One more means about twice as many, twice as large or twice as near.
    pub bits: f32,
    /// Breaks ties. The very largest answer catches an "infinity" that one less does not.
    pub exact: i64,
}

pub fn bits(amount: f64) -> f32 {
    (1.0 + amount.abs() as f32).log2().min(1000.0).copysign(amount as f32)
}

impl Score {
    pub fn of_integer(number: i64) -> Self {
        Self { bits: bits(number as f64), exact: number }
    }

    pub fn of_real(number: f64) -> Self {
        Self { bits: bits(number), exact: number as i64 }
    }

    pub fn negated(self) -> Self {
        Self { bits: -self.bits, exact: self.exact.saturating_neg() }
    }

    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

impl From<f32> for Score {
    fn from(bits: f32) -> Self {
        Self { bits, exact: 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::Score;

    #[test]
    fn neighbours_are_told_apart_at_any_magnitude() {
        for number in [-(10i64.pow(18)), -1, 0, 1_000_000_000, 10i64.pow(18)] {
            assert!(Score::of_integer(number) < Score::of_integer(number + 1));
        }
    }
}
