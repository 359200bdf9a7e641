//! The witness of a circom circuit. Section 1 has the prime and a count, and section 2 the values.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use super::sink::Sink;
use crate::format::Format;
use crate::iden3::container::Container;
use crate::input::Input;
use crate::points::curves::order_bytes;

pub(super) fn read(input: &Input, sink: &mut Sink) -> Result<()> {
    let file = Container::open(input, Format::Wtns, 2)?;
    let mut header = file.header(1)?;
    let (prime, count, curve) = (header.prime()?, header.count()?, sink.curve);
    if prime != order_bytes(curve) {
        let owner = AnyCurve::all().iter().find(|&&other| order_bytes(other) == prime);
        let owner = owner.map_or("another prime".into(), |owner| format!("the order of {owner}"));
        return Err(
            input.refuse(format_args!("this witness is modulo {owner}, and the bases are on {curve}"))
        );
    }
    if let Some((id, bytes)) = file.sections.iter().find(|(id, _)| !matches!(id, 1 | 2)) {
        return Err(input.refuse_byte(bytes.start, format_args!("a .wtns file has no section {id}")));
    }
    let start = file.values(2, count, prime.len())?;
    let advice = "of a key's sections, only a, b1 and b2 take a whole witness";
    sink.expect_room(count.into()).map_err(|cause| input.refuse(cause).and(advice))?;
    input.for_each_word(start, count.into(), prime.len(), |value| sink.push(value))
}
