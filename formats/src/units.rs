//! Sizes and counts, as people type them.

use bytesize::ByteSize;
use fixbase_bases::{Error, Quoted, Result};

/// Reads a number of bytes. `KiB`, `MiB` and `GiB` are powers of 1024; `kB`, `MB`, `GB` and the
/// bare letters are powers of 1000. Letter case does not matter.
///
/// ```
/// use fixbase_formats::parse_size;
///
/// assert_eq!(parse_size("64MiB")?, 64 << 20);
/// assert_eq!(parse_size("1.5g")?, 1_500_000_000);
/// assert!(parse_size("1,5 GB").is_err());
/// # Ok::<(), fixbase_formats::Error>(())
/// ```
pub fn parse_size(text: &str) -> Result<u64> {
    let text = text.trim();
    let digits = text.replace('_', "");
    // Without a unit a fraction is a slip, such as 1.5 for 1.5g.
    let with_unit = || {
        let size = digits.ends_with(char::is_alphabetic).then(|| digits.parse::<ByteSize>().ok())??;
        // `ByteSize` saturates.
        Some(size.as_u64()).filter(|&bytes| bytes < u64::MAX)
    };
    whole_number(&digits)
        .or_else(with_unit)
        .ok_or_else(|| Error::input(Quoted(text), "this is not a size such as 4096, 64MiB or 1.5GB"))
}

/// Reads a count, such as `4096`, `1_000_000` or `2^16`.
pub fn parse_count(text: &str) -> Result<usize> {
    whole_number(&text.trim().replace('_', ""))
        .and_then(|count| usize::try_from(count).ok())
        .ok_or_else(|| Error::input(Quoted(text), "this is not a count such as 4096 or 2^16"))
}

fn whole_number(text: &str) -> Option<u64> {
    match text.split_once('^').or_else(|| text.split_once("**")) {
        Some((base, power)) => base.trim().parse::<u64>().ok()?.checked_pow(power.trim().parse().ok()?),
        None => text.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_as_typed() {
        let sizes = [("0", 0), ("4096", 4096), (" 64 MB ", 64_000_000), ("8mib", 8 << 20), ("2^20", 1 << 20)];
        for (text, bytes) in sizes.into_iter().chain([("1.5KiB", 1536), ("9k", 9000), ("1_000 B", 1000)]) {
            assert_eq!(parse_size(text).unwrap(), bytes, "{text}");
        }
        for text in ["", "-1", "-1MB", "1.5", "1,5g", "MiB", "1e3", "2^64", "64 XB", "99999999999999 TB"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn counts_read_as_typed() {
        for text in ["65536", "65_536", "2^16", "2**16", "4 ^ 8"] {
            assert_eq!(parse_count(text).unwrap(), 65536, "{text}");
        }
        for text in ["", "-4", "4k", "1.5", "65,536", "2^", "2^99"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
