//! The witness of a circom circuit, as a list of scalars.

use fixbase_bases::Result;

use super::sink::Sink;
use crate::iden3::wtns::locate;
use crate::input::Input;

pub(super) fn read(input: &Input, sink: &mut Sink) -> Result<()> {
    let (start, count) = locate(input, sink.curve, "the bases are")?;
    let advice = "of a key's sections, only a, b1 and b2 take a whole witness";
    sink.expect_room(count.into()).map_err(|cause| input.refuse(cause).and(advice))?;
    input.for_each_word(start, count.into(), sink.curve.scalar_bytes(), |value| sink.push(value))
}
