//! Words in hex and in decimal.

use fixbase_bases::Quoted;

/// Little-endian words, enough for any scalar or coordinate.
pub(crate) type Number = [u64; 6];

/// `word` without its `0x`, if it has one.
pub(crate) fn strip_0x(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"))
}

pub(crate) fn is_decimal(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The hex digits of `word`, or why it is not hex. The reason quotes it, so it is not for a scalar's error.
pub fn hex_digits(word: &str) -> Result<&str, String> {
    let digits = strip_0x(word).unwrap_or(word);
    match digits.bytes().position(|byte| !byte.is_ascii_hexdigit()) {
        Some(at) => {
            let (c, column) =
                (digits[at..].chars().next().unwrap_or_default(), word.len() - digits.len() + at + 1);
            Err(format!("character {column} of {} is {c:?}, which is not a hex digit", Quoted(word)))
        }
        None if digits.is_empty() => Err(format!("{} holds no hex digits", Quoted(word))),
        None => Ok(digits),
    }
}

/// The value of `digits`, if they are all of that radix and it fits in `bytes`. It leaves nothing on the heap.
pub(crate) fn parse(digits: &str, radix: u32, bytes: usize) -> Option<Number> {
    let mut number = Number::default();
    for digit in digits.chars() {
        let mut carry = u128::from(digit.to_digit(radix)?);
        for word in &mut number {
            carry += u128::from(*word) * u128::from(radix);
            (*word, carry) = (carry as u64, carry >> 64);
        }
        if carry > 0 {
            return None;
        }
    }
    bytemuck::bytes_of(&number)[bytes..].iter().all(|&byte| byte == 0).then_some(number)
}
