//! "Add this entry to that bucket", in one word.

/// From the highest bits: the key, the entry, and the sign. A key is the set, the bucket, and under
/// GLV whether the entry's image is meant. Digits add field by field.
#[derive(Clone, Copy, Default)]
pub struct Digit(pub u64);

impl zeroize::DefaultIsZeroes for Digit {}

impl Digit {
    pub const KEY_SHIFT: u32 = 36;
    /// An entry is below this.
    pub const ENTRY_LIMIT: u64 = 1 << (Self::KEY_SHIFT - 1);

    #[inline(always)]
    pub fn new(key: u32, entry: usize, negative: bool) -> Self {
        Self(u64::from(key) << Self::KEY_SHIFT | (entry as u64) << 1 | u64::from(negative))
    }

    #[inline(always)]
    pub fn key(self) -> usize {
        (self.0 >> Self::KEY_SHIFT) as usize
    }

    #[inline(always)]
    pub fn entry(self) -> usize {
        (self.0 >> 1 & (Self::ENTRY_LIMIT - 1)) as usize
    }

    #[inline(always)]
    pub fn is_negative(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Where a digit lies in a part, and what that adds to it: its set, and the entries of earlier rows.
#[derive(Clone, Copy)]
pub struct Place {
    pub position: u32,
    pub width: u32,
    pub offset: Digit,
}
