//! The bit of a scalar at which each row starts.

use fixbase_arith::words;

use crate::scalar::Order;

/// The most bits that a row of cosets takes beyond its window, and the most with its window.
const MOST_EXTRA_BITS: u32 = 10;
const MOST_ROW_BITS: u32 = 28;

/// Rows lie `stride` bits apart, but that the lower rows of cosets take some *extra* bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spacing {
    stride: u32,
    /// This many rows take `extra` bits, and the first `wider` of them one more.
    wide: u32,
    extra: u32,
    wider: u32,
}

impl Spacing {
    pub fn even(stride: u32) -> Self {
        Self { stride, wide: 0, extra: 0, wider: 0 }
    }

    /// The spacing of `rows` rows of cosets, or why there is none.
    ///
    /// The top two rows take no extra bits, so a carry of less than 3 reaches the last. That one
    /// therefore starts at the least s with r < (2^window − 2)·2^s, or above.
    pub fn of_cosets(order: &Order, window: u32, rows: u32) -> Result<Self, &'static str> {
        if window < 2 || rows < 3 {
            return Err("cosets need a window of 2 bits, and 3 rows");
        }
        let below = order.bits.saturating_sub(window);
        let top_row = below + u32::from(words::bits_at(&order.wide, below) >= (1 << window) - 2);
        if rows > (top_row.div_ceil(window) + 1).max(3) {
            return Err("the rows are at most the digits of a scalar");
        }
        let (bits, wide) = (top_row.saturating_sub((rows - 1) * window), rows - 2);
        let spacing = Self { stride: window, wide, extra: bits / wide, wider: bits % wide };
        if spacing.extra_bits(0) > MOST_EXTRA_BITS || spacing.bits(0) > MOST_ROW_BITS {
            return Err(
                "with so few rows, one of cosets would take over 10 bits beyond its window, or over 28",
            );
        }
        Ok(spacing)
    }

    /// The rows of a table of cosets.
    pub fn coset_rows(&self) -> u32 {
        self.wide + 2
    }

    #[inline]
    pub fn start(&self, row: u32) -> u32 {
        row * self.stride + row.min(self.wide) * self.extra + row.min(self.wider)
    }

    #[inline]
    pub fn extra_bits(&self, row: u32) -> u32 {
        u32::from(row < self.wide) * self.extra + u32::from(row < self.wider)
    }

    /// The bits from a row to the next. No row has more than the first.
    #[inline]
    pub fn bits(&self, row: u32) -> u32 {
        self.stride + self.extra_bits(row)
    }

    /// The cosets of all rows before `row`, where a row has 2^[`extra_bits`](Self::extra_bits).
    #[inline]
    pub fn cosets_before(&self, row: u32) -> usize {
        (((row.min(self.wide) + row.min(self.wider)) << self.extra) + row.saturating_sub(self.wide)) as usize
    }

    /// The row that bit `position` lies in.
    #[inline]
    pub fn row_of(&self, position: u32) -> u32 {
        let first = [self.wide, self.wider].into_iter().find(|&row| self.start(row) <= position).unwrap_or(0);
        first + (position - self.start(first)) / self.bits(first)
    }

    /// The sum of `count(bits)` over the rows before `row`.
    pub fn sum_before(&self, row: u32, count: impl Fn(u32) -> u32) -> u32 {
        let bands = [0..self.wider, self.wider..self.wide, self.wide..u32::MAX];
        let before = bands.into_iter().filter(|band| band.start < band.end.min(row));
        before.map(|band| (band.end.min(row) - band.start) * count(self.bits(band.start))).sum()
    }
}
