//! Whether an input is tiny, small, medium or large, beside the others of its problem.

/// The names of the sizes, by their number.
pub const SIZES: [&str; 4] = ["tiny", "small", "medium", "large"];
pub const LARGE: usize = SIZES.len() - 1;

/// The least and the most bytes that one test case is known to have.
#[derive(Clone, Copy, Debug, Default)]
pub struct SizeScale(Option<(usize, usize)>);

impl SizeScale {
    pub fn include(&mut self, bytes: usize) {
        let (least, most) = self.0.unwrap_or((bytes, bytes));
        self.0 = Some((least.min(bytes).max(1), most.max(bytes)));
    }

    /// Each size is as many times as long as the one before.
    pub fn size_of(self, bytes: usize) -> usize {
        let Some((least, most)) = self.0.filter(|(least, most)| least < most) else { return LARGE };
        let part = (bytes as f64 / least as f64).ln() / (most as f64 / least as f64).ln();
        ((part * SIZES.len() as f64) as usize).min(LARGE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sizes_divide_the_range_by_equal_factors() {
        let mut scale = SizeScale::default();
        [100, 10, 100_000].into_iter().for_each(|bytes| scale.include(bytes));
        let sizes = [0, 99, 101, 999, 1001, 9999, 10_001, 1 << 30].map(|it| scale.size_of(it));
        assert_eq!(sizes, [0, 0, 1, 1, 2, 2, 3, 3]);
    }
}
