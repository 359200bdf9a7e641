//! The lists of points in a JSON file: one in an envelope or none, or the named lists of setups.

use fixbase_bases::Result;

use crate::input::Input;
use crate::limits;
use crate::points::hex::{Hex, HexWriter};
use crate::text::json::{Json, Value};
use crate::text::numbers::hex_digits;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    G1Lagrange,
    G1Monomial,
    G2Monomial,
    Plain,
}

const KEYS: [(Role, &[&str]); 4] = [
    (Role::G1Lagrange, &["g1lagrange", "setupg1lagrange"]),
    (Role::G1Monomial, &["g1monomial", "setupg1", "g1powers"]),
    (Role::G2Monomial, &["g2monomial", "setupg2", "g2powers"]),
    (Role::Plain, &["points", "bases", "data", "result"]),
];

pub(crate) struct Array {
    pub path: String,
    pub role: Role,
    pub first_digit: u64,
    pub len: usize,
}

impl Array {
    /// The path of the object that holds it.
    pub fn parent(&self) -> &str {
        self.path.rsplit_once('.').map_or("", |(parent, _)| parent)
    }
}

/// The arrays, and the digits of them all. There is one at least, and a plain one is alone.
pub(crate) fn read(input: &Input, json: &Json) -> Result<(Vec<Array>, Hex)> {
    let (mut hex, mut arrays) = (HexWriter::new(input), Vec::new());
    json.walk(
        &KEYS.map(|(_, keys)| keys).concat(),
        &mut |Value { path, key, index, text, is_string, line }| {
            let role =
                KEYS.iter().find(|(_, keys)| keys.contains(&key)).map_or(Role::Plain, |(role, _)| *role);
            match index.unwrap_or(0) {
                0 => {
                    start(&mut arrays, Array { path: path.into(), role, first_digit: hex.digits(), len: 0 })?
                }
                limits::POINTS => return Err(limits::too_many_points()),
                _ => {}
            }
            arrays.last_mut().expect("one has started").len += 1;
            if !is_string {
                return Err("a point should be one string of hex".into());
            }
            let text: String = text.split_whitespace().collect();
            let (digits, width) = (hex_digits(&text)?, if role == Role::G2Monomial { 192 } else { 96 });
            if role != Role::Plain && digits.len() != width {
                return Err(format!("this point has {} hex digits, and should have {width}", digits.len()));
            }
            hex.push(digits, line).map_err(|error| error.to_string())
        },
    )?;
    if arrays.is_empty() {
        let keys = "`g1_lagrange`, `g1_monomial`, `g2_monomial`, `G1Powers`, `points` and `result`";
        return Err(input.refuse(format_args!("no points were found; the keys are {keys}")));
    }
    Ok((arrays, hex.finish()?))
}

fn start(arrays: &mut Vec<Array>, new: Array) -> Result<(), String> {
    let is_rival = |old: &&Array| {
        [old.role, new.role].contains(&Role::Plain) || old.role == new.role && old.parent() == new.parent()
    };
    match arrays.iter().find(is_rival) {
        Some(rival) if rival.path == new.path => Err("this list appears twice".into()),
        Some(rival) => Err(format!("{} holds points too; keep one of them", rival.path)),
        None if arrays.len() == limits::SECTIONS => {
            Err(format!("a file may hold {} lists at most", limits::SECTIONS))
        }
        None => {
            arrays.push(new);
            Ok(())
        }
    }
}
