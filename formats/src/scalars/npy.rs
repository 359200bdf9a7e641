//! A NumPy array of integers or booleans, as `numpy.save` writes it.

use fixbase_bases::{Quoted, Result};

use super::sink::Sink;
use crate::input::Input;

/// NumPy itself reads no header of more than 10,000 bytes.
const HEADER_BYTES: u64 = 1 << 16;

pub(super) fn is_npy(input: &Input) -> bool {
    input.array_at(0).is_ok_and(|magic| magic == *b"\x93NUMPY")
}

pub(super) fn read(input: &Input, sink: &mut Sink) -> Result<()> {
    let (header, start) = header(input)?;
    // One column lies alike in C's order and in Fortran's.
    let field = |from: &str, to: char| Some(header.split_once(from)?.1.split_once(to)?.0);
    let (Some(descr), Some(shape)) = (field("'descr':'", '\''), field("'shape':(", ')')) else {
        return Err(input.refuse("the header of this .npy file is damaged, or describes records with fields"));
    };
    let (big_endian, kind, width) = match *descr.as_bytes() {
        [b'|' | b'<' | b'>', kind @ (b'b' | b'i' | b'u'), b'1'] => (false, kind, 1),
        [ends @ (b'<' | b'>'), kind @ (b'i' | b'u'), width @ (b'2' | b'4' | b'8')] => {
            (ends == b'>', kind, usize::from(width - b'0'))
        }
        _ => {
            return Err(input
                .refuse(format_args!("this .npy file has the type {}", Quoted(descr)))
                .and("save integers or booleans, or write wider scalars as text"));
        }
    };
    let sizes = shape.trim_end_matches(',');
    let count: u64 = sizes.strip_suffix(",1").unwrap_or(sizes).parse().map_err(|_| {
        let cause = "whose rows may be lists or the pieces of a scalar; save one flat list";
        input.refuse(format_args!("this .npy file has the shape {}, {cause}", Quoted(&format!("({shape})"))))
    })?;
    let left = input.len() - start;
    if count.checked_mul(width as u64) != Some(left) {
        let cause = format!("the header promises {count} values of {width} bytes, but {left} bytes follow");
        return Err(input.refuse_byte(start, cause));
    }
    sink.expect_room(count).map_err(|cause| input.refuse(cause))?;
    let (order, scalar_bytes) = (sink.curve.scalar_field(), sink.curve.scalar_bytes());
    input.for_each_word(start, count, width, |value| {
        if big_endian {
            value.reverse();
        }
        if kind == b'b' && value[0] > 1 {
            return Err("this boolean is neither 0 nor 1".into());
        } else if kind != b'i' || value[width - 1] < 0x80 {
            return sink.push(value);
        }
        let mut word = [0xff; 8];
        word[..width].copy_from_slice(value);
        let scalar = order.difference(&[0; 5], &[u64::from_le_bytes(word).wrapping_neg(), 0, 0, 0, 0]);
        sink.push(&bytemuck::bytes_of(&scalar)[..scalar_bytes])
    })
}

/// The header, which is a Python dictionary, with no spaces and one kind of quotes; and where it ends.
fn header(input: &Input) -> Result<(String, u64)> {
    let (start, len): (u64, u64) = match input.array_at(6)? {
        _ if !is_npy(input) => return Err(input.refuse("this does not start as a .npy file does")),
        [1, 0] => (10, u16::from_le_bytes(input.array_at(8)?).into()),
        [2 | 3, 0] => (12, u32::from_le_bytes(input.array_at(8)?).into()),
        [major, minor] => {
            return Err(input.refuse(format_args!(
                "this is version {major}.{minor} of .npy, and the newest known is 3.0"
            )));
        }
    };
    if len > HEADER_BYTES.min(input.len() - start) {
        return Err(input.refuse(format_args!("the header of this .npy file claims {len} bytes")));
    }
    let header = input.bytes_at(start, len as usize)?;
    Ok((String::from_utf8_lossy(&header).replace(char::is_whitespace, "").replace('"', "'"), start + len))
}
