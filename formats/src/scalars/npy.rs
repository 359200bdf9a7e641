//! A NumPy array of integers or booleans, as `numpy.save` writes it.

use fixbase::scalars::Integer;
use fixbase_bases::{Quoted, Result};
use npyz::TypeChar::{Bool, Int, Uint};
use npyz::{DType, Endianness, NpyHeader};

use super::sink::Sink;
use crate::input::Input;
use crate::wiped::Wiped;

/// NumPy itself reads no header of more than 10,000 bytes.
const HEADER_BYTES: usize = 1 << 16;

pub(super) fn is_npy(input: &Input) -> bool {
    input.array_at(0).is_ok_and(|magic| magic == *b"\x93NUMPY")
}

pub(super) fn read(input: &Input, sink: &mut Sink) -> Result<()> {
    let (header, start) = header(input)?;
    let (kind, ends, width) = match header.dtype() {
        DType::Plain(of) if matches!(of.type_char(), Bool | Int | Uint) => {
            (of.type_char(), of.endianness(), of.size_field() as usize)
        }
        other => {
            return Err(input
                .refuse(format_args!(
                    "this .npy file has the type {}",
                    Quoted(other.descr().trim_matches('\''))
                ))
                .and("save integers or booleans, or write wider scalars as text"));
        }
    };
    // One column lies alike in C's order and in Fortran's.
    let (&[count] | &[count, 1]) = header.shape() else {
        let cause = "whose rows may be lists or the pieces of a scalar; save one flat list";
        return Err(input.refuse(format_args!("this .npy file has the shape {:?}, {cause}", header.shape())));
    };
    let left = input.len() - start;
    if count.checked_mul(width as u64) != Some(left) {
        let cause = format!("the header promises {count} values of {width} bytes, but {left} bytes follow");
        return Err(input.refuse_byte(start, cause));
    }
    sink.expect_room(count).map_err(|cause| input.refuse(cause))?;
    let (order, scalar_bytes) = (sink.curve.scalar_field(), sink.curve.scalar_bytes());
    input.for_each_word(start, count, width, |value| {
        if ends == Endianness::Big {
            value.reverse();
        }
        if kind == Bool && value[0] > 1 {
            return Err("this boolean is neither 0 nor 1".into());
        } else if kind != Int || value[width - 1] < 0x80 {
            return sink.push(value);
        }
        let mut word = [0xff; 8];
        word[..width].copy_from_slice(value);
        let mut magnitude = Integer::default();
        magnitude[0] = u64::from_le_bytes(word).wrapping_neg();
        let scalar = order.difference(&Integer::default(), &magnitude);
        sink.push(&bytemuck::bytes_of(&scalar)[..scalar_bytes])
    })
}

/// The header, and where it ends.
///
/// npyz allocates whatever length a header claims, takes exponential time over nested brackets, and multiplies the
/// sizes unchecked. So it is given only a line that is as short as that of a list. Its errors are not shown, since
/// they may quote values.
fn header(input: &Input) -> Result<(NpyHeader, u64)> {
    let head = Wiped::new(input.bytes_at(0, HEADER_BYTES)?);
    let text = head
        .get(12..)
        .and_then(|rest| rest.split_inclusive(|&byte| byte == b'\n').next())
        .unwrap_or_default();
    let count = |is: fn(&u8) -> bool| text.iter().filter(|byte| is(byte)).count();
    let is_short = (1..=62).contains(&count(u8::is_ascii_graphic))
        && count(|byte| b"([{".contains(byte)) <= 4
        && (head[6] == 1 || head[10..12] == [0, 0]);
    let mut line = &head[..head.len().min(12 + text.len())];
    match is_short.then(|| NpyHeader::from_reader(&mut line)) {
        Some(Ok(header)) if line.is_empty() => Ok((header, 12 + text.len() as u64)),
        _ => Err(input.refuse("this is no header of a .npy file of version 1 to 3, or it describes records")),
    }
}
