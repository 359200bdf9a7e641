//! The flags that pick the bases out of a file.

use std::path::Path;

use anyhow::Result;
use fixbase::{AnyCurve, Kernel};
use fixbase_formats::parse_count;
use fixbase_kzg::mainnet;
use fixbase_tablegen::{AnyBases, Basis, Format, KeySection, Order, Selection};

use super::names::{formats, one_of};
use crate::files;

#[derive(clap::Args)]
pub struct SelectionFlags {
    /// What the file of bases is, or whose encoding its points are in [default: recognised]
    #[arg(long, value_parser = formats(), ignore_case = true)]
    pub format: Option<Format>,

    /// Take only the first N bases, such as 4096 or 2^16
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub points: Option<usize>,

    /// Which points of a KZG setup, converted if need be [default: lagrange for Ethereum's and halo2's; else as stored]
    #[arg(long, value_parser = one_of::<Basis>(["lagrange", "monomial"]), ignore_case = true)]
    pub basis: Option<Basis>,

    /// The size of the Lagrange basis, a power of two [default: the largest in the file]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub domain: Option<usize>,

    /// The order to put Lagrange points in, or section h [default: bit-reversed for an Ethereum setup; else that of the file's tool]
    #[arg(long, value_parser = one_of::<Order>(["natural", "bit-reversed"]), ignore_case = true)]
    pub order: Option<Order>,

    /// The generator that gives the roots of unity, such as 7 for halo2's on BN254 [default: that of the file's tool, or else the curve's]
    #[arg(long, value_name = "GENERATOR")]
    pub roots: Option<u64>,

    /// Which list of a Groth16 key; b2 needs the curve's G2
    #[arg(long, value_parser = one_of::<KeySection>(KeySection::ALL.iter().map(|section| section.name())), ignore_case = true)]
    pub section: Option<KeySection>,
}

impl SelectionFlags {
    pub fn bases(&self, curve: AnyCurve, path: &Path, kernel: Kernel) -> Result<AnyBases> {
        let selection = Selection::default()
            .points(self.points)
            .basis(self.basis)
            .domain(self.domain)
            .order(self.order)
            .roots(self.roots)
            .section(self.section)
            .kernel(kernel);
        if files::is_mainnet(path, self.format)? {
            return Ok(mainnet::bases(curve, selection)?);
        }
        files::read(path, self.format, |input| AnyBases::read_any(curve, input, selection))
    }
}
