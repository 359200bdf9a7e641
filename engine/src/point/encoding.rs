//! The bytes of a point, in each family of libraries.
//!
//! Every style is brought to one order, big-endian with the imaginary part first, in which its flags
//! are the top bits of one byte.

use fixbase_arith::{Field, PrimeField, Wide, words};

use super::{Affine, Spec, Style, Weierstrass};
use crate::support::error::Flaw;

/// The integers of a coordinate: the imaginary part, which is zero over a prime, and the real one.
pub type Parts = [Wide; 2];

/// What the bytes of a point say.
#[derive(Clone, Copy)]
pub enum Parsed {
    Identity,
    /// x, and the [`Codec::sign`] of y.
    X(Parts, bool),
    Xy(Parts, Parts),
}

/// An uncompressed point of G2 on BLS12-381.
const WIDEST: usize = 192;

/// One encoding of one group.
#[derive(Clone, Copy, Debug)]
pub struct Codec {
    pub spec: &'static Spec,
    pub style: Style,
    pub compressed: bool,
}

impl Codec {
    /// The encoding of sums, and of the digest of the bases.
    pub fn own(spec: &'static Spec) -> Self {
        Self { spec, style: spec.style, compressed: true }
    }

    /// The bytes of one part of a coordinate.
    pub fn part_bytes(&self) -> usize {
        words::bit_length(&self.spec.modulus).div_ceil(8) as usize
    }

    fn has_two_spare_bits(&self) -> bool {
        Style::GnarkBn254.fits(words::bit_length(&self.spec.modulus))
    }

    /// The bytes of a point.
    pub fn width(&self) -> usize {
        let extra = self.style == Style::Arkworks && !self.has_two_spare_bits();
        self.part_bytes() * self.spec.degree * if self.compressed { 1 } else { 2 } + usize::from(extra)
    }

    /// The bytes of x. Those of y follow.
    fn x_bytes(&self) -> usize {
        if self.compressed { self.width() } else { self.part_bytes() * self.spec.degree }
    }

    /// Turns the style's order into the common one, or back.
    fn reorder(&self, bytes: &mut [u8]) {
        let (x, y) = bytes.split_at_mut(self.x_bytes());
        for coordinate in [x, y] {
            match self.style {
                Style::Arkworks | Style::Halo2 | Style::Montgomery => coordinate.reverse(),
                Style::Coordinates => coordinate.rotate_left(coordinate.len() / self.spec.degree),
                Style::ZCash | Style::GnarkBn254 => {}
            }
        }
    }

    /// The byte that has the flags, their mask, and their values for the identity and for each sign.
    /// An identity with no flag is all zeros.
    fn flags(&self) -> (usize, u8, u8, [u8; 2]) {
        match (self.style, self.compressed) {
            (Style::ZCash, true) => (0, 0xe0, 0xc0, [0x80, 0xa0]),
            (Style::ZCash, false) => (0, 0xe0, 0x40, [0, 0]),
            (Style::GnarkBn254, true) => (0, 0xc0, 0x40, [0x80, 0xc0]),
            (Style::GnarkBn254, false) => (0, 0xc0, 0, [0, 0]),
            (Style::Arkworks, true) => (0, 0xc0, 0x40, [0, 0x80]),
            (Style::Arkworks, false) => (self.x_bytes(), 0xc0, 0x40, [0, 0x80]),
            (Style::Halo2, true) if self.has_two_spare_bits() => (0, 0xc0, 0x40, [0, 0x80]),
            (Style::Halo2, true) => (0, 0x80, 0, [0, 0x80]),
            (Style::Halo2 | Style::Montgomery | Style::Coordinates, _) => (0, 0, 0, [0, 0]),
        }
    }

    /// What tells y from −y: its parity, or whether it is the larger.
    pub fn sign(&self, y: &Parts) -> bool {
        let leading = if y[0] == [0; 6] { &y[1] } else { &y[0] };
        match self.style {
            Style::Halo2 => y[1][0] % 2 == 1,
            _ => words::compare(leading, &words::halve(&self.spec.modulus)).is_gt(),
        }
    }

    /// Reads [`width`](Self::width) bytes. Unused bits must be zero, so that damage cannot hide in them.
    pub fn parse(&self, encoded: &[u8]) -> Result<Parsed, Flaw> {
        let bytes = &mut [0; WIDEST][..encoded.len()];
        bytes.copy_from_slice(encoded);
        self.reorder(bytes);
        let (at, mask, identity, signs) = self.flags();
        let flags = bytes[at] & mask;
        bytes[at] &= !mask;
        if flags != identity && !signs.contains(&flags) {
            return Err(Flaw::Flags);
        }
        let (x, y) = bytes.split_at(self.x_bytes());
        let (x, y) =
            (self.read_parts(x)?, if self.compressed { Parts::default() } else { self.read_parts(y)? });
        match [x, y] == [Parts::default(); 2] {
            true if flags == identity => Ok(Parsed::Identity),
            _ if !signs.contains(&flags) => Err(Flaw::Flags),
            _ if self.compressed => Ok(Parsed::X(x, flags == signs[1])),
            true => Err(Flaw::OffCurve),
            // arkworks flags the sign of an uncompressed y, which its older releases did not.
            false => Ok(Parsed::Xy(x, y)),
        }
    }

    fn read_parts(&self, coordinate: &[u8]) -> Result<Parts, Flaw> {
        let (extra, bytes) = coordinate.split_at(coordinate.len() - self.part_bytes() * self.spec.degree);
        let mut parts = Parts::default();
        for (part, bytes) in parts.iter_mut().rev().zip(bytes.rchunks(self.part_bytes())) {
            bytemuck::bytes_of_mut(part)
                .iter_mut()
                .zip(bytes.iter().rev())
                .for_each(|(to, from)| *to = *from);
        }
        let is_reduced = |part| words::compare(part, &self.spec.modulus).is_lt();
        (parts.iter().all(is_reduced) && extra.iter().all(|&byte| byte == 0))
            .then_some(parts)
            .ok_or(Flaw::Range)
    }

    /// Writes a point to [`width`](Self::width) bytes.
    pub fn encode<C: Weierstrass>(&self, point: &Affine<C>, out: &mut [u8]) {
        self.write(self.parts(&point.x), self.parts(&point.y), out);
    }

    fn write(&self, x: Parts, y: Parts, out: &mut [u8]) {
        out.fill(0);
        let (x_bytes, y_bytes) = out.split_at_mut(self.x_bytes());
        for (parts, bytes) in [(x, x_bytes), (y, y_bytes)] {
            for (part, bytes) in parts.iter().rev().zip(bytes.rchunks_exact_mut(self.part_bytes())) {
                bytes.iter_mut().rev().zip(bytemuck::bytes_of(part)).for_each(|(to, from)| *to = *from);
            }
        }
        let (at, _, identity, signs) = self.flags();
        out[at] |= if [x, y] == [Parts::default(); 2] { identity } else { signs[usize::from(self.sign(&y))] };
        self.reorder(out);
    }

    pub fn parts<F: Field>(&self, coordinate: &F) -> Parts {
        let mut parts = Parts::default();
        for (integer, part) in parts.iter_mut().rev().zip(bytemuck::cast_slice::<F, F::Prime>(&[*coordinate]))
        {
            *integer = if self.style == Style::Montgomery { part.to_word_radix() } else { part.to_wide() };
        }
        parts
    }

    /// The inverse of [`parts`](Self::parts).
    pub fn coordinate<F: Field>(&self, parts: &Parts) -> F {
        let mut coordinate = [F::ZERO];
        for (integer, part) in
            parts.iter().rev().zip(bytemuck::cast_slice_mut::<F, F::Prime>(&mut coordinate))
        {
            *part = match self.style {
                Style::Montgomery => PrimeField::from_word_radix(integer),
                _ => PrimeField::from_wide(integer),
            };
        }
        coordinate[0]
    }
}
