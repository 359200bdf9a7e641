//! The proving keys of snarkjs. Section 1 names the protocol, and 2 is the header.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use super::container::{Container, Header, ROOTS};
use crate::format::Format;
use crate::input::Input;
use crate::limits;
use crate::points::contents::{Contents, Key, Powers, Setup};
use crate::points::curves::{expect_curve, g2_of, order_bytes, pairing_curves};
use crate::points::encoded::Span;
use crate::points::encoding::Encoding;
use crate::selection::Order;

const GROTH16: u32 = 1;
const PLONK: u32 = 2;

/// What both protocols' headers start with.
struct Zkey<'a> {
    input: &'a Input,
    file: Container<'a>,
    curve: AnyCurve,
    variables: u32,
    public: u32,
    domain: u32,
}

pub(crate) fn read(asked: AnyCurve, input: &Input) -> Result<Contents> {
    let file = Container::open(input, Format::Zkey, 1)?;
    let protocol = file.header(1)?.count()?;
    if protocol != GROTH16 && protocol != PLONK {
        let name = if protocol == 10 { "FFLONK" } else { "an unknown protocol" };
        return Err(
            input.refuse(format_args!("this .zkey is for {name}, and only Groth16's and PLONK's are read"))
        );
    }
    let mut header = file.header(2)?;
    let (modulus, order) = (header.prime()?, header.prime()?);
    let curve = pairing_curves().find(|&curve| curve.modulus() == modulus && order_bytes(curve) == order);
    let curve = curve.ok_or_else(|| input.refuse("the primes of this .zkey are those of no known curve"))?;
    let (variables, public, domain) = (header.count()?, header.count()?, header.count()?);
    if variables.max(domain) as usize > limits::POINTS {
        return Err(input.refuse(limits::too_many_points()));
    }
    let zkey = Zkey { input, file, curve, variables, public, domain };
    match protocol {
        GROTH16 => zkey.groth16(),
        _ => expect_curve(asked, input.name(), curve.name()).and_then(|()| zkey.plonk(header)),
    }
}

impl Zkey<'_> {
    /// Sections 5 to 9 are the lists.
    fn groth16(&self) -> Result<Contents> {
        let Self { input, curve, variables, public, domain, .. } = *self;
        // Variable 0 is the constant 1, which the header does not count as public.
        if public >= variables {
            return Err(input.refuse(format_args!(
                "the header claims {public} public inputs among {variables} variables"
            )));
        }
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
        let (curve, width) = (self.curve, Encoding::MONTGOMERY.width(self.curve));
        let g1 = Powers::monomial(self.list(14, self.domain + 6, 1, "powers")?);
        header.advance((8 + 2 * curve.scalar_bytes() + 8 * width) as u64)?;
        let secret = self.input.bytes_at(header.advance(2 * width as u64)?, 2 * width)?;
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
        let start = self.file.values(id, len, degree * Encoding::MONTGOMERY.width(self.curve))?;
        Ok(Span::binary(self.input, start, len as usize, Encoding::MONTGOMERY, label))
    }
}
