//! A NumPy array of integers or booleans, as `numpy.save` writes it.

use fixbase::AnyCurve;
use fixbase::internal::order;
use fixbase_bases::{Quoted, Result};
use serde::Deserialize;

use crate::input::Input;

/// NumPy itself reads no header of more than 10,000 bytes.
const HEADER_BYTES: u64 = 1 << 16;

/// One column lies alike in C's order and in Fortran's.
#[derive(Deserialize)]
struct Header {
    descr: String,
    shape: Vec<u64>,
}

pub(crate) fn is_npy(input: &Input) -> bool {
    input.array_at(0).is_ok_and(|magic| magic == *b"\x93NUMPY")
}

pub(crate) fn read(curve: AnyCurve, input: &Input, most: usize, keep: &mut dyn FnMut(&[u8])) -> Result<()> {
    let (Header { descr, shape }, start) = header(input)?;
    let (big_endian, kind, width) = match *descr.as_bytes() {
        [b'|' | b'<' | b'>', kind @ (b'b' | b'i' | b'u'), b'1'] => (false, kind, 1),
        [ends @ (b'<' | b'>'), kind @ (b'i' | b'u'), width @ (b'2' | b'4' | b'8')] => {
            (ends == b'>', kind, usize::from(width - b'0'))
        }
        _ => {
            return Err(input.refuse(format_args!(
                "this .npy file has the type {}; save integers or booleans, or write wider scalars as text",
                Quoted(&descr)
            )));
        }
    };
    let ([count] | [count, 1]) = shape[..] else {
        return Err(input.refuse(format_args!(
            "this .npy file has the shape {}, whose rows may be lists or the pieces of a scalar; save one flat list",
            Quoted(&format!("{shape:?}"))
        )));
    };
    let left = input.len() - start;
    if count.checked_mul(width as u64) != Some(left) {
        let cause = format!("the header promises {count} values of {width} bytes, but {left} bytes follow");
        return Err(input.refuse_byte(start, cause));
    }
    if count > most as u64 {
        return Err(input.refuse(format_args!("its {count} scalars are more than the {most} bases")));
    }
    input.for_each_word(start, count, width, |at, value| {
        if big_endian {
            value.reverse();
        }
        let is_negative = kind == b'i' && value[width - 1] >= 0x80;
        let mut word = [if is_negative { 0xff } else { 0 }; 8];
        word[..width].copy_from_slice(value);
        let word = u64::from_le_bytes(word);
        let scalar = match word {
            2.. if kind == b'b' => return Err(input.refuse_byte(at, "this boolean is neither 0 nor 1")),
            _ if is_negative => order(curve).difference(&[0; 5], &[word.wrapping_neg(), 0, 0, 0, 0]),
            _ => [word, 0, 0, 0, 0],
        };
        keep(&bytemuck::bytes_of(&scalar)[..curve.scalar_bytes()]);
        Ok(())
    })
}

/// The header, and where it ends.
fn header(input: &Input) -> Result<(Header, u64)> {
    if !is_npy(input) {
        return Err(input.refuse("this does not start as a .npy file does"));
    }
    let (start, len): (u64, u64) = match input.array_at(6)? {
        [1, 0] => (10, u16::from_le_bytes(input.array_at(8)?).into()),
        [2 | 3, 0] => (12, u32::from_le_bytes(input.array_at(8)?).into()),
        [major, minor] => {
            let cause = format!("this is version {major}.{minor} of .npy, and the newest known is 3.0");
            return Err(input.refuse(cause));
        }
    };
    if len > HEADER_BYTES.min(input.len() - start) {
        return Err(input.refuse(format_args!("the header of this .npy file claims {len} bytes")));
    }
    // It is a Python literal, which differs from JSON only so.
    let literal = String::from_utf8_lossy(&input.bytes_at(start, len as usize)?).into_owned();
    let spellings = [
        ("'", "\""),
        ("(", "["),
        (",)", "]"),
        (")", "]"),
        (", }", "}"),
        ("True", "true"),
        ("False", "false"),
    ];
    let json = spellings.iter().fold(literal, |text, (python, json)| text.replace(python, json));
    let unknown =
        |_| input.refuse("the header of this .npy file is damaged, or describes records with fields");
    Ok((serde_json::from_str(&json).map_err(unknown)?, start + len))
}
