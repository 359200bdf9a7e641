//! The Groth16 keys of snarkjs. Section 1 names the protocol, 2 is the header, and 5 to 9 are the lists.

use fixbase::internal::field;
use fixbase_bases::Result;

use super::container::Container;
use crate::format::Format;
use crate::input::Input;
use crate::limits;
use crate::points::contents::Key;
use crate::points::curves::{order_bytes, pairing_curves};
use crate::points::encoded::{Section, too_many};
use crate::points::encoding::Encoding;
use crate::selection::Order;

pub(crate) fn read(input: &Input) -> Result<Key> {
    let file = Container::open(input, Format::Zkey, 1)?;
    let protocol = match file.header(1)?.count()? {
        1 => None,
        2 => Some("PLONK"),
        10 => Some("FFLONK"),
        _ => Some("an unknown protocol"),
    };
    if let Some(protocol) = protocol {
        return Err(input.refuse(format_args!("this .zkey is for {protocol}, and only Groth16's are read")));
    }

    let mut header = file.header(2)?;
    let (modulus, order) = (header.prime()?, header.prime()?);
    let curve = pairing_curves().find(|&curve| field(curve).0 == modulus && order_bytes(curve) == order);
    let curve = curve.ok_or_else(|| input.refuse("the primes of this .zkey are those of no known curve"))?;
    let (variables, public, domain) = (header.count()?, header.count()?, header.count()?);
    if variables.max(domain) as usize > limits::POINTS {
        return Err(input.refuse(too_many()));
    }
    // Variable 0 is the constant 1, which the header does not count as public.
    if public >= variables {
        return Err(input
            .refuse(format_args!("the header claims {public} public inputs among {variables} variables")));
    }

    let width = Encoding::MONTGOMERY.width(curve);
    let list = |id, len, width, label| -> Result<_> {
        Ok(Section::binary(input, file.values(id, len, width)?, len as usize, Encoding::MONTGOMERY, label))
    };
    let lists = [
        list(5, variables, width, "a")?,
        list(6, variables, width, "b1")?,
        list(7, variables, 2 * width, "b2")?,
        list(8, variables - public - 1, width, "c")?,
        list(9, domain, width, "h")?,
    ];
    Ok(Key {
        kind: "snarkjs key",
        curve,
        lists,
        first_private: Some(public as usize + 1),
        h_order: Order::Natural,
    })
}
