//! The constraints of a circom circuit. Section 1 is the header. In section 2, each constraint is three lists of
//! wires and values, each after its length.

use std::io::{self, BufReader, Read};
use std::ops::Range;

use fixbase::AnyCurve;
use fixbase_bases::{Error, Result};

use super::container::Container;
use super::key::Coefficient;
use crate::input::Input;

/// An `.r1cs` file whose header has been read.
#[derive(Debug)]
pub struct R1cs<'a> {
    input: &'a Input,
    curve: AnyCurve,
    section: Range<u64>,
    /// The values of a witness.
    pub variables: u32,
    /// The outputs and the public inputs.
    pub public: u64,
    /// The constraints.
    pub constraints: u32,
}

impl<'a> R1cs<'a> {
    /// Opens the circuit of a key on `curve`.
    pub fn open(input: &'a Input, curve: AnyCurve) -> Result<Self> {
        let file = Container::open(input, "r1cs", 1)?;
        let mut header = file.header(1)?;
        header.expect_order(curve, "circuit", "the key is")?;
        let (variables, public) = (header.count()?, u64::from(header.count()?) + u64::from(header.count()?));
        // The private inputs and the labels are counted too.
        header.advance(4 + 8)?;
        Ok(Self { input, curve, section: file.section(2)?, variables, public, constraints: header.count()? })
    }

    /// Hands `visit` each coefficient, row by row, and gives its complaint a place.
    pub fn for_each_coefficient(
        &self,
        mut visit: impl FnMut(Coefficient) -> Result<(), String>,
    ) -> Result<()> {
        let Self { input, section, .. } = self;
        let mut rest = BufReader::new(input.reader_from(section.start)).take(section.end - section.start);
        let mut term = vec![0; 4 + self.curve.scalar_bytes()];
        for row in 0..self.constraints {
            let refuse =
                |cause: &str| Error::input(format_args!("{}, constraint {row}", input.name()), cause);
            let mut read = |bytes: &mut [u8]| match rest.read_exact(bytes) {
                Ok(()) => Ok(bytemuck::pod_read_unaligned::<u32>(&bytes[..4])),
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(refuse("it is cut short")),
                Err(error) => Err(Error::io(input.name(), error)),
            };
            for matrix in 0..3 {
                for _ in 0..read(&mut [0; 4])? {
                    let wire = read(&mut term)?;
                    if wire >= self.variables {
                        return Err(refuse(&format!(
                            "it uses wire {wire}, and there are {}",
                            self.variables
                        )));
                    }
                    visit(Coefficient { matrix, row, wire, value: &term[4..] })
                        .map_err(|cause| refuse(&cause))?;
                }
            }
        }
        match rest.limit() {
            0 => Ok(()),
            left => Err(input
                .refuse_byte(section.end - left, format_args!("{left} bytes follow the last constraint"))),
        }
    }
}
