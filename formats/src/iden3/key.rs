//! The numbers in a proving key of snarkjs. Section 1 names the protocol, 2 is the header, and 4 has the matrices.

use fixbase::AnyCurve;
use fixbase_bases::Result;

use super::container::{Container, Header, order_of};
use crate::limits;

/// The proofs that a key makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// Groth's, of 2016.
    Groth16,
    /// PLONK.
    Plonk,
}

/// What both protocols' headers start with.
#[derive(Clone, Copy, Debug)]
pub struct KeyHeader {
    /// The protocol.
    pub protocol: Protocol,
    /// G1.
    pub curve: AnyCurve,
    /// The values of a witness: the constant 1, the public ones, and the rest.
    pub variables: u32,
    /// How many are public, without the constant.
    pub public: u32,
    /// The rows, with their padding.
    pub domain: u32,
}

/// One coefficient of a circuit.
#[derive(Clone, Copy, Debug)]
pub struct Coefficient<'a> {
    /// 0 for A, 1 for B, and 2 for C.
    pub matrix: usize,
    /// The constraint.
    pub row: u32,
    /// The variable that it multiplies.
    pub wire: u32,
    /// A little-endian integer, as wide as a scalar.
    pub value: &'a [u8],
}

impl KeyHeader {
    /// Gives the header, and the rest of its section.
    pub fn read<'a>(file: &Container<'a>) -> Result<(Self, Header<'a>)> {
        let input = file.input;
        let protocol = match file.header(1)?.count()? {
            1 => Protocol::Groth16,
            2 => Protocol::Plonk,
            other => {
                let name = if other == 10 { "FFLONK" } else { "an unknown protocol" };
                let cause = format!("this .zkey is for {name}, and only Groth16's and PLONK's are read");
                return Err(input.refuse(cause));
            }
        };
        let mut rest = file.header(2)?;
        let (modulus, order) = (rest.prime()?, rest.prime()?);
        let fits =
            |curve: &AnyCurve| curve.degree() == 1 && curve.modulus() == modulus && order_of(*curve) == order;
        let curve = AnyCurve::all().iter().copied().find(fits);
        let curve =
            curve.ok_or_else(|| input.refuse("the primes of this .zkey are those of no known curve"))?;
        let (variables, public, domain) = (rest.count()?, rest.count()?, rest.count()?);
        if variables.max(domain) as usize > limits::POINTS {
            return Err(input.refuse(limits::too_many_points()));
        } else if protocol == Protocol::Groth16 && public >= variables {
            let cause = format!("the header claims {public} public inputs among {variables} variables");
            return Err(input.refuse(cause));
        }
        Ok((Self { protocol, curve, variables, public, domain }, rest))
    }

    /// Hands `visit` each coefficient of Groth16's matrices A and B, times the square of Montgomery's radix,
    /// and gives its complaint a place. The rows of the circuit are followed by one for each public value.
    pub fn for_each_coefficient(
        &self,
        file: &Container,
        mut visit: impl FnMut(Coefficient) -> Result<(), String>,
    ) -> Result<()> {
        let (mut section, width) = (file.header(4)?, 12 + self.curve.scalar_bytes());
        let count = u64::from(section.count()?);
        let start = section.advance(0)?;
        if file.section(4)?.end - start != count * width as u64 {
            return Err(file
                .input
                .refuse_byte(start, format_args!("section 4 does not hold {count} coefficients")));
        }
        file.input.for_each_word(start, count, width, |record| {
            let [matrix, row, wire] = bytemuck::pod_read_unaligned::<[u32; 3]>(&record[..12]);
            if matrix > 1 || row >= self.domain || wire >= self.variables {
                return Err(format!(
                    "the key is damaged: it has no matrix {matrix} with row {row} and wire {wire}"
                ));
            }
            visit(Coefficient { matrix: matrix as usize, row, wire, value: &record[12..] })
        })
    }
}
