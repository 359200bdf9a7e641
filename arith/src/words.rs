//! Unsigned integers as little-endian arrays of 64-bit words.
//!
//! Everything here is `const`, so that a curve's constants derive from its modulus at compile time.

use core::cmp::Ordering;

/// Parses big-endian hexadecimal digits.
pub const fn from_hex<const W: usize>(hex: &str) -> [u64; W] {
    let hex = hex.as_bytes();
    let mut words = [0; W];
    let mut i = 0;
    while i < hex.len() {
        let digit = (hex[hex.len() - 1 - i] as char).to_digit(16).expect("a hexadecimal digit");
        words[i / 16] |= (digit as u64) << (i % 16 * 4);
        i += 1;
    }
    words
}

/// A small integer.
pub const fn from_u128<const W: usize>(value: u128) -> [u64; W] {
    let mut words = [0; W];
    (words[0], words[1]) = (value as u64, (value >> 64) as u64);
    words
}

/// The wrapped sum.
#[inline]
pub const fn add<const W: usize>(a: &[u64; W], b: &[u64; W]) -> [u64; W] {
    carrying_add(a, b).0
}

/// The wrapped sum, and whether it wrapped.
#[inline(always)]
pub const fn carrying_add<const W: usize>(a: &[u64; W], b: &[u64; W]) -> ([u64; W], bool) {
    let (mut sum, mut carry) = ([0; W], false);
    let mut i = 0;
    while i < W {
        let (word, first) = a[i].overflowing_add(b[i]);
        let (word, second) = word.overflowing_add(carry as u64);
        (sum[i], carry) = (word, first | second);
        i += 1;
    }
    (sum, carry)
}

/// The wrapped difference, and whether it wrapped.
#[inline]
pub const fn sub<const W: usize>(a: &[u64; W], b: &[u64; W]) -> ([u64; W], bool) {
    let (mut difference, mut borrow) = ([0; W], false);
    let mut i = 0;
    while i < W {
        let (word, first) = a[i].overflowing_sub(b[i]);
        let (word, second) = word.overflowing_sub(borrow as u64);
        (difference[i], borrow) = (word, first | second);
        i += 1;
    }
    (difference, borrow)
}

/// `a` if `keep`, else zero, with no branch to mispredict.
#[inline]
pub const fn masked<const W: usize>(a: &[u64; W], keep: bool) -> [u64; W] {
    let mut words = *a;
    let mut i = 0;
    while i < W {
        words[i] &= (keep as u64).wrapping_neg();
        i += 1;
    }
    words
}

/// `a` if `first`, else `b`, with no branch. LLVM makes a branch of [`masked`], which a sum's carry mispredicts.
#[inline(always)]
pub fn select<const W: usize>(first: bool, a: &[u64; W], b: &[u64; W]) -> [u64; W] {
    core::array::from_fn(|i| core::hint::select_unpredictable(first, a[i], b[i]))
}

/// `a == b`, with no branch.
#[inline]
pub fn equal<const W: usize>(a: &[u64; W], b: &[u64; W]) -> bool {
    a.iter().zip(b).fold(0, |differences, (a, b)| differences | a ^ b) == 0
}

/// How `a` stands to `b`.
#[inline]
pub const fn compare<const W: usize>(a: &[u64; W], b: &[u64; W]) -> Ordering {
    let mut i = W;
    while i > 0 {
        i -= 1;
        if a[i] != b[i] {
            return if a[i] < b[i] { Ordering::Less } else { Ordering::Greater };
        }
    }
    Ordering::Equal
}

/// The bits up to the highest one.
#[inline]
pub const fn bit_length<const W: usize>(a: &[u64; W]) -> u32 {
    let mut i = W;
    while i > 0 && a[i - 1] == 0 {
        i -= 1;
    }
    if i == 0 { 0 } else { 64 * i as u32 - a[i - 1].leading_zeros() }
}

/// The 64 bits that start at bit `position`; those past the end are zero.
#[inline]
pub const fn bits_at<const W: usize>(a: &[u64; W], position: u32) -> u64 {
    let word = position as usize / 64;
    let low = if word < W { a[word] } else { 0 };
    let high = if word + 1 < W { a[word + 1] } else { 0 };
    (((high as u128) << 64 | low as u128) >> (position % 64)) as u64
}

/// `a / 2`, rounded down.
pub const fn halve<const W: usize>(a: &[u64; W]) -> [u64; W] {
    let mut half = [0; W];
    let mut i = 0;
    while i < W {
        half[i] = bits_at(a, 64 * i as u32 + 1);
        i += 1;
    }
    half
}

/// The quotient (wrapped) and remainder of `a · 2^shift` by a `modulus` whose top bit is clear.
pub const fn divide<const W: usize>(a: &[u64; W], shift: u32, modulus: &[u64; W]) -> ([u64; W], [u64; W]) {
    let (mut quotient, mut remainder) = ([0; W], [0; W]);
    let mut position = bit_length(a) + shift;
    while position > 0 {
        position -= 1;
        (quotient, remainder) = (add(&quotient, &quotient), add(&remainder, &remainder));
        if position >= shift {
            remainder[0] |= bits_at(a, position - shift) & 1;
        }
        if let (reduced, false) = sub(&remainder, modulus) {
            remainder = reduced;
            quotient[0] |= 1;
        }
    }
    (quotient, remainder)
}

/// `a` modulo any `modulus` but zero, in as many steps as the quotient has bits.
pub const fn remainder<const W: usize>(a: &[u64; W], modulus: &[u64; W]) -> [u64; W] {
    let (mut rest, mut multiple) = (*a, *modulus);
    while bit_length(&multiple) < bit_length(a) {
        multiple = add(&multiple, &multiple);
    }
    while compare(&rest, modulus).is_ge() {
        if let (less, false) = sub(&rest, &multiple) {
            rest = less;
        }
        multiple = halve(&multiple);
    }
    rest
}

/// The square root, rounded down.
pub const fn square_root<const W: usize>(a: &[u64; W]) -> [u64; W] {
    let (mut rest, mut root, mut position) = (*a, [0; W], bit_length(a).next_multiple_of(2) as usize);
    while position > 0 {
        position -= 2;
        let mut trial = root;
        trial[position / 64] |= 1 << (position % 64);
        root = halve(&root);
        if let (less, false) = sub(&rest, &trial) {
            rest = less;
            root[position / 64] |= 1 << (position % 64);
        }
    }
    root
}

/// `−1 / odd` modulo 2^64, by Newton's iteration.
pub const fn negated_inverse(odd: u64) -> u64 {
    let mut inverse = odd;
    while odd.wrapping_mul(inverse) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
    }
    inverse.wrapping_neg()
}

/// `a · b + c + d`, as its low and high words.
#[inline]
pub const fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    let wide = a as u128 * b as u128 + c as u128 + d as u128;
    (wide as u64, (wide >> 64) as u64)
}

/// The wrapped product.
pub const fn mul<const W: usize>(a: &[u64; W], b: &[u64; W]) -> [u64; W] {
    let mut product = [0; W];
    let mut i = 0;
    while i < W {
        let (mut j, mut carry) = (0, 0);
        while i + j < W {
            (product[i + j], carry) = multiply_add(a[i], b[j], product[i + j], carry);
            j += 1;
        }
        i += 1;
    }
    product
}

/// The same integer in `N` words, or its low `N` words.
#[inline]
pub const fn resize<const N: usize>(a: &[u64]) -> [u64; N] {
    let mut words = [0; N];
    let mut i = 0;
    while i < N && i < a.len() {
        words[i] = a[i];
        i += 1;
    }
    words
}

/// `a` modulo `modulus`, if it is below twice that.
#[inline]
pub const fn reduce_once<const W: usize>(a: &[u64; W], modulus: &[u64; W]) -> [u64; W] {
    let (difference, borrow) = sub(a, modulus);
    add(&difference, &masked(modulus, borrow))
}

/// `a + b` modulo `modulus`, which is above both and may fill its last word.
pub const fn add_modulo<const W: usize>(a: &[u64; W], b: &[u64; W], modulus: &[u64; W]) -> [u64; W] {
    let (sum, carry) = carrying_add(a, b);
    if carry || compare(&sum, modulus).is_ge() { sub(&sum, modulus).0 } else { sum }
}

/// `a − b`, on the same terms.
pub const fn sub_modulo<const W: usize>(a: &[u64; W], b: &[u64; W], modulus: &[u64; W]) -> [u64; W] {
    let (difference, borrow) = sub(a, b);
    if borrow { add(&difference, modulus) } else { difference }
}

/// `a / 2` modulo an odd `modulus`, on the same terms.
pub const fn halve_modulo<const W: usize>(a: &[u64; W], modulus: &[u64; W]) -> [u64; W] {
    let (even, carry) = if a[0] % 2 == 1 { carrying_add(a, modulus) } else { (*a, false) };
    let mut half = halve(&even);
    half[W - 1] |= (carry as u64) << 63;
    half
}

/// `a · 2^exponent` modulo an odd `modulus`, on the same terms.
pub const fn shift_modulo<const W: usize>(a: &[u64; W], exponent: i32, modulus: &[u64; W]) -> [u64; W] {
    let (mut result, mut steps) = (*a, exponent.unsigned_abs());
    while steps > 0 {
        result =
            if exponent > 0 { add_modulo(&result, &result, modulus) } else { halve_modulo(&result, modulus) };
        steps -= 1;
    }
    result
}
