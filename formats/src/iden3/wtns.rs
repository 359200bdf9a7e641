//! The witness of a circom circuit. Section 1 has the prime and a count, and section 2 the values.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use super::container::Container;
use crate::input::Input;

/// Where the little-endian values of a witness on `curve` start, and how many there are. `whose` says, in an
/// error, what is on that curve.
pub fn locate(input: &Input, curve: AnyCurve, whose: &str) -> Result<(u64, u32)> {
    let file = Container::open(input, "wtns", 2)?;
    let mut header = file.header(1)?;
    header.expect_order(curve, "witness", whose)?;
    let count = header.count()?;
    if let Some((id, bytes)) = file.sections.iter().find(|(id, _)| !matches!(id, 1 | 2)) {
        return Err(input.refuse_byte(bytes.start, format_args!("a .wtns file has no section {id}")));
    }
    Ok((file.values(2, count, curve.scalar_bytes())?, count))
}
