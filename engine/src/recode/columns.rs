//! Recoding on the lanes. Parts wait word by word in columns, and each place of digits is then one
//! loop over them with no branch, which the compiler turns into vector instructions.

use fixbase_arith::words;

use super::cosets::CosetDigit;
use super::digit::{Digit, Place};
use super::grid::{Grid, Recoding, booth};
use super::lfg::BucketSet;
use crate::scalar::{Integer, Signed};

const PARTS: usize = 64;
const WORDS: usize = size_of::<Integer>() / 8;

/// How a digit's value becomes its bucket and its entry.
#[derive(Clone, Copy)]
pub struct Rule<'a> {
    pub grid: Grid,
    pub places: &'a [Place],
    pub lfg: Option<&'a BucketSet>,
    /// How far a magnitude less one is shifted: into the key for a bucket, or into the entry for a lookup.
    pub shift: u32,
    /// What a zero becomes. It sorts after all others, and is then dropped.
    pub zero: Digit,
}

pub struct Columns {
    /// Word w of each part's magnitude is in column w + 1, between two of zeros.
    words: [[u64; PARTS]; WORDS + 2],
    /// Each part's first entry and sign, and whether it is an image.
    origins: [u64; PARTS],
    count: usize,
}

impl Columns {
    pub fn new() -> Self {
        Self { words: [[0; PARTS]; WORDS + 2], origins: [0; PARTS], count: 0 }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_full(&self) -> bool {
        self.count == PARTS
    }

    #[inline(always)]
    pub fn push(&mut self, part: &Signed, first_entry: usize, image: bool) {
        let lane = self.count % PARTS;
        for (column, word) in self.words[1..].iter_mut().zip(part.magnitude) {
            column[lane] = word;
        }
        self.origins[lane] = Digit::new(image.into(), first_entry, part.negative).0;
        self.count += 1;
    }

    /// Writes the digits of all parts to the start of `out`, and returns how many there are.
    #[inline(always)]
    pub fn flush(&mut self, rule: &Rule<'_>, out: &mut [Digit]) -> usize {
        let count = core::mem::take(&mut self.count).min(PARTS);
        if rule.grid.recoding == Recoding::Cosets {
            return self.cosets(rule, count, out);
        }
        let mut any = [0; WORDS];
        for (any, column) in any.iter_mut().zip(&self.words[1..]) {
            *any = column[..count].iter().fold(0, |any, word| any | word);
        }
        let (bits, mut carries, mut written) = (words::bit_length(&any), [0; PARTS], 0);
        for place in rule.places {
            // Only an LFG digit can carry out of the place that holds the highest bit and one more.
            if place.position > bits && carries == [0; PARTS] {
                break;
            }
            let out = &mut out[written..written + count];
            match rule.lfg {
                None => self.signed(rule, place, out),
                Some(set) => self.lfg(rule, set, place, &mut carries, out),
            }
            written += count;
        }
        written
    }

    /// A function of a lane that gives 64 bits of its part, from the one below `position`.
    #[inline(always)]
    fn bits_below(&self, position: u32) -> impl Fn(usize) -> u64 {
        let (word, shift) = ((position as usize).div_ceil(64), (position + 63) % 64);
        let (low, high) = (&self.words[word], &self.words[word + 1]);
        move |lane| low[lane] >> shift | high[lane] << 1 << (63 - shift)
    }

    #[inline(always)]
    fn signed(&self, rule: &Rule<'_>, place: &Place, out: &mut [Digit]) {
        let (bits, Rule { shift, zero, .. }, Place { width, offset, .. }) =
            (self.bits_below(place.position), *rule, *place);
        for lane in 0..out.len().min(PARTS) {
            let value = booth(bits(lane), width);
            let choice = value.unsigned_abs().wrapping_sub(1) << shift;
            let digit = (self.origins[lane] + offset.0).wrapping_add(choice) ^ u64::from(value < 0);
            out[lane] = Digit(if value == 0 { zero.0 } else { digit });
        }
    }

    /// All rows of coset digits, up to the last that any of `count` parts needs.
    #[inline(always)]
    fn cosets(&self, rule: &Rule<'_>, count: usize, out: &mut [Digit]) -> usize {
        let (window, zero) = (rule.grid.window, rule.zero);
        // A part that has ended has the length 0.
        let (mut lengths, mut carries) = ([0; PARTS], [0; PARTS]);
        for (lane, length) in lengths[..count].iter_mut().enumerate() {
            *length = words::bit_length::<WORDS>(&core::array::from_fn(|word| self.words[word + 1][lane]));
        }
        let mut written = 0;
        for &Place { position, width, offset } in rule.places {
            let (bits, extra, out) =
                (self.bits_below(position), width - window, &mut out[written..written + count]);
            let (mut weights, mut cosets) = ([0; PARTS], [0; PARTS]);
            for lane in 0..count {
                let are_all = lengths[lane] <= position + width + 1;
                let digit = CosetDigit::new((bits(lane) >> 1) as u32, carries[lane], are_all, window, extra);
                weights[lane] = if lengths[lane] == 0 { 0 } else { digit.weight };
                (cosets[lane], carries[lane]) = (digit.coset as u32 & ((1 << extra) - 1), digit.carry);
                lengths[lane] = if digit.is_last { 0 } else { lengths[lane] };
            }
            for lane in 0..count {
                let choice = Digit::new(weights[lane].unsigned_abs() / 2, cosets[lane] as usize, false);
                let digit = (self.origins[lane] + offset.0 + choice.0) ^ u64::from(weights[lane] < 0);
                out[lane] = Digit(if weights[lane] == 0 { zero.0 } else { digit });
            }
            written += count;
            if lengths == [0; PARTS] {
                return written;
            }
        }
        unreachable!("the top row takes all that is left")
    }

    #[inline(always)]
    fn lfg(
        &self,
        rule: &Rule<'_>,
        set: &BucketSet,
        place: &Place,
        carries: &mut [u32; PARTS],
        out: &mut [Digit],
    ) {
        let (bits, Rule { shift, zero, .. }, Place { width, offset, .. }) =
            (self.bits_below(place.position), *rule, *place);
        let (count, mut forms) = (out.len().min(PARTS), [0; PARTS]);
        for lane in 0..count {
            forms[lane] = ((bits(lane) >> 1) as u32 & ((1 << width) - 1)) + carries[lane];
        }
        set.look_up(&mut forms[..count]);
        for lane in 0..count {
            let (member, multiplier, carry) = BucketSet::unpack(forms[lane]);
            let choice =
                (u64::from(member).wrapping_sub(1) << shift).wrapping_add(u64::from(multiplier - 1) << 1);
            let digit = (self.origins[lane] + offset.0).wrapping_add(choice) ^ u64::from(carry);
            (out[lane], carries[lane]) = (Digit(if member == 0 { zero.0 } else { digit }), carry);
        }
    }
}
