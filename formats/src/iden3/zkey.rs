//! The lists of points in a proving key of snarkjs.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use super::container::{Container, Header, ROOTS};
use super::key::{KeyHeader, Protocol};
use crate::input::Input;
use crate::points::contents::{Contents, Key, Powers, Setup};
use crate::points::curves::{expect_curve, g2_of, pairing_curves};
use crate::points::encoded::Span;
use crate::points::encoding::Encoding;
use crate::selection::Order;

struct Zkey<'a> {
    input: &'a Input,
    file: Container<'a>,
    header: KeyHeader,
}

pub(crate) fn read(asked: AnyCurve, input: &Input) -> Result<Contents> {
    let file = Container::open(input, "zkey", 1)?;
    let (header, rest) = KeyHeader::read(&file)?;
    if pairing_curves().all(|curve| curve != header.curve) {
        return Err(input.refuse(format_args!("this .zkey is on {}, which has no pairing", header.curve)));
    }
    let zkey = Zkey { input, file, header };
    match header.protocol {
        Protocol::Groth16 => zkey.groth16(),
        Protocol::Plonk => {
            expect_curve(asked, input.name(), header.curve.name()).and_then(|()| zkey.plonk(rest))
        }
    }
}

impl Zkey<'_> {
    /// Sections 5 to 9 are the lists.
    fn groth16(&self) -> Result<Contents> {
        let KeyHeader { curve, variables, public, domain, .. } = self.header;
        let lists = [
            self.list(5, variables, 1, "a")?,
            self.list(6, variables, 1, "b1")?,
            self.list(7, variables, 2, "b2")?,
            self.list(8, variables - public - 1, 1, "c")?,
            self.list(9, domain, 1, "h")?,
        ];
        let first_private = Some(public as usize + 1);
        Ok(Contents::Key(Box::new(Key {
            kind: "snarkjs key",
            curve,
            lists,
            first_private,
            h_order: Order::Natural,
        })))
    }

    /// Section 14 is the powers. The header goes on with two counts, two scalars, eight commitments and τ in G2.
    fn plonk(&self, mut header: Header) -> Result<Contents> {
        let (curve, width) = (self.header.curve, Encoding::MONTGOMERY.width(self.header.curve));
        let g1 = Powers::monomial(self.list(14, self.header.domain + 6, 1, "powers")?);
        header.advance((8 + 2 * curve.scalar_bytes() + 8 * width) as u64)?;
        let secret = header.bytes(2 * width)?;
        let g2 = g2_of(curve).map(|g2| {
            let bytes = Input::from_bytes(
                self.input.name(),
                [Encoding::MONTGOMERY.encode(&g2.generator()), secret].concat(),
            );
            Powers::monomial(Span::binary(&bytes, 0, 2, Encoding::MONTGOMERY, "G2 of the header"))
        });
        Ok(Setup { roots: ROOTS, universal: true, ..Setup::as_stored(curve, g1, g2.unwrap_or_default()) }
            .into())
    }

    /// A section of `len` points, whose coordinates have `degree` parts.
    fn list(&self, id: u32, len: u32, degree: usize, label: &str) -> Result<Span> {
        let start = self.file.values(id, len, degree * Encoding::MONTGOMERY.width(self.header.curve))?;
        Ok(Span::binary(self.input, start, len as usize, Encoding::MONTGOMERY, label))
    }
}
