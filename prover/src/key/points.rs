//! The points of a `.zkey`: x and y in Montgomery form, little-endian, and zeros for the identity.

use bytemuck::cast_slice_mut;
use fixbase::encodings::{AnyCodec, Style};
use fixbase::{AnyCurve, AnyPoints, AnyTable, Budget, Kernel, Method};
use fixbase_arith::primes::{bls12_381, bn254};
use fixbase_arith::{Field, Lanes, OnLanes, PrimeField, Task};
use fixbase_bases::{Error, Result};
use fixbase_formats::Input;
use fixbase_formats::iden3::container::Container;
use rayon::prelude::*;

use crate::math::Curve;

/// What is read and converted at a time: whole points of every group, within the second-level cache.
const CHUNK_BYTES: usize = 3 << 16;

pub fn codec(group: AnyCurve) -> AnyCodec {
    AnyCodec::new(group, Style::Montgomery, false)
}

/// Points that have been checked to be in their group. `place` names the list.
pub fn checked(input: &Input, place: &str, group: AnyCurve, bytes: &[u8]) -> Result<AnyPoints> {
    let kernel = Kernel::detect();
    let points =
        codec(group).decode(kernel, bytes).and_then(|points| points.check_on(kernel).map(|()| points));
    points.map_err(|(index, _)| damaged(input, place, group, index))
}

pub fn damaged(input: &Input, place: &str, group: AnyCurve, index: usize) -> Error {
    let place = format!("{}, {place}, point {index}", input.name());
    Error::input(place, format_args!("the key is damaged: this is no point of {group}"))
}

/// The table of the `count` points in a section, with nothing precomputed.
///
/// They go straight to their places, and are not checked to be on the curve: one that is not spoils the proof,
/// and that is verified.
pub fn bare_table(
    file: &Container,
    section: u32,
    curve: Curve,
    group: AnyCurve,
    count: u32,
) -> Result<AnyTable> {
    let start = file.values(section, count, codec(group).width())?;
    let builder = group.builder(Budget::table_bytes(0)).method(Method::Bare);
    AnyTable::from_entries(*builder.plan(count as usize)?.chosen().layout(), |entries| {
        entries.par_chunks_mut(CHUNK_BYTES).enumerate().try_for_each(|(number, chunk)| {
            let offset = start + (number * CHUNK_BYTES) as u64;
            file.input.read_at(offset, chunk)?;
            let converted = match curve {
                Curve::Bn254 => convert::<bn254::Fq>(cast_slice_mut(chunk)),
                Curve::Bls12_381 => convert::<bls12_381::Fq>(cast_slice_mut(chunk)),
            };
            let cause = "the key is damaged: this coordinate is not below the prime";
            converted.map_err(|byte| file.input.refuse_byte(offset + byte as u64, cause))
        })
    })
}

/// Brings coordinates from the radix of words to that of tables, or gives the first byte of one that is too large.
fn convert<F: PrimeField + OnLanes>(coordinates: &mut [F]) -> Result<(), usize> {
    if let Some(index) = coordinates.iter().position(|coordinate| !coordinate.is_canonical()) {
        return Err(index * size_of::<F>());
    }
    let factor = F::from_word_radix(bytemuck::cast_slice(&[F::ONE]));
    if factor != F::ONE {
        Kernel::detect().run(Scaling { values: coordinates, factor });
    }
    Ok(())
}

struct Scaling<'a, F> {
    values: &'a mut [F],
    factor: F,
}

impl<F: Field> Task<F> for Scaling<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Element = F>>(self) {
        let factor = L::splat(&self.factor);
        for values in self.values.chunks_mut(L::COUNT) {
            let last = values.len() - 1;
            let products = factor.mul(&L::gather(|lane| &values[lane.min(last)]));
            products.scatter(|lane, product| values[lane.min(last)] = product);
        }
    }
}
