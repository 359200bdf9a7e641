//! Each group's peer library, and seeded inputs made with it.
#![allow(unsafe_code)]

use std::ptr::null;

use blst::*;
use fixbase::Curve;
use fixbase::bls12_381::{G1, G2};

/// A group with a peer's MSM to run against.
pub trait Peer: Curve {
    /// The peer's name in reports.
    const PEER: &str;

    /// Reduces a little-endian integer.
    fn scalar(bytes: &[u8]) -> Self::Scalar;
    /// A scalar as a little-endian integer.
    fn scalar_bytes(scalar: &Self::Scalar) -> Self::ScalarBytes;
    /// `count` bases that look unrelated.
    fn bases(count: usize) -> Vec<Self::Affine>;
    /// The peer's MSM on one thread. Whatever it can prepare ahead, it does here and untimed.
    fn peer_msm<'a>(
        bases: &'a [Self::Affine],
        inputs: &'a Inputs<Self>,
    ) -> impl FnMut(usize) -> Self::Point + 'a;
}

/// Lists of scalars, in both forms. A counter picks among them in turn.
pub struct Inputs<C: Curve> {
    scalars: Vec<Vec<C::Scalar>>,
    bytes: Vec<Vec<C::ScalarBytes>>,
}

impl<C: Peer> Inputs<C> {
    /// Lists of `count` scalars of the full width.
    pub fn new(count: usize) -> Self {
        Self::with_bits(count, 384)
    }

    /// Lists of `count` scalars of `bits` random bits. There are so many short lists that no cache
    /// or branch predictor can learn them.
    pub fn with_bits(count: usize, bits: usize) -> Self {
        let mut random = blake3::Hasher::new().update(b"fixbase scalars").finalize_xof();
        let mut scalar = || {
            let mut bytes = vec![0; bits.div_ceil(8)];
            random.fill(&mut bytes);
            bytes[(bits - 1) / 8] >>= bits.next_multiple_of(8) - bits;
            C::scalar(&bytes)
        };
        let scalars: Vec<Vec<_>> =
            (0..(32768 / count).max(2)).map(|_| (0..count).map(|_| scalar()).collect()).collect();
        Self {
            bytes: scalars.iter().map(|list| list.iter().map(C::scalar_bytes).collect()).collect(),
            scalars,
        }
    }

    /// A list of scalars.
    pub fn scalars(&self, counter: usize) -> &[C::Scalar] {
        &self.scalars[counter % self.scalars.len()]
    }

    /// The same list as integers.
    pub fn bytes(&self, counter: usize) -> &[C::ScalarBytes] {
        &self.bytes[counter % self.bytes.len()]
    }
}

/// The steps of a walk that visits `count` unrelated points at one addition each: a few scalars,
/// and which of them each step adds.
fn walk<C: Peer>(count: usize) -> (Vec<C::Scalar>, Vec<u8>) {
    let mut random = blake3::Hasher::new().update(b"fixbase bases").finalize_xof();
    let (mut scalars, mut steps) = ([0; 256 * 48], vec![0; count]);
    random.fill(&mut scalars);
    random.fill(&mut steps);
    (scalars.chunks(48).map(C::scalar).collect(), steps)
}

fn written<T: Default>(write: impl FnOnce(*mut T)) -> T {
    let mut out = T::default();
    write(&mut out);
    out
}

macro_rules! on_blst {
    ($curve:ty, $generator:ident, $mult:ident, $add:ident, $to_affine:ident, $scratch:ident, $pippenger:ident) => {
        impl Peer for $curve {
            const PEER: &str = "blst's Pippenger";

            fn scalar(bytes: &[u8]) -> blst_fr {
                // SAFETY: blst reads `bytes.len()` bytes.
                let reduced =
                    written(|out| _ = unsafe { blst_scalar_from_le_bytes(out, bytes.as_ptr(), bytes.len()) });
                // SAFETY: both pointers are valid.
                written(|out| unsafe { blst_fr_from_scalar(out, &reduced) })
            }

            fn scalar_bytes(scalar: &blst_fr) -> [u8; 32] {
                // SAFETY: both pointers are valid.
                written(|out| unsafe { blst_scalar_from_fr(out, scalar) }).b
            }

            fn bases(count: usize) -> Vec<Self::Affine> {
                let (scalars, steps) = walk::<Self>(count);
                // SAFETY: a scalar has 255 bits.
                let multiple = |k| {
                    written(|out| unsafe { $mult(out, $generator(), Self::scalar_bytes(k).as_ptr(), 255) })
                };
                let (strides, mut at): (Vec<_>, _) =
                    (scalars.iter().map(multiple).collect(), Self::Point::default());
                let points = steps.iter().map(|&step| {
                    // SAFETY: all three pointers are valid.
                    at = written(|out| unsafe { $add(out, &at, &strides[usize::from(step)]) });
                    at
                });
                let (points, mut bases): (Vec<_>, _) =
                    (points.collect(), vec![Self::Affine::default(); count]);
                // SAFETY: both arrays have `count` points.
                unsafe { $to_affine(bases.as_mut_ptr(), [points.as_ptr(), null()].as_ptr(), count) };
                bases
            }

            fn peer_msm<'a>(
                bases: &'a [Self::Affine],
                inputs: &'a Inputs<Self>,
            ) -> impl FnMut(usize) -> Self::Point + 'a {
                // SAFETY: it only computes a size.
                let mut scratch = vec![0; unsafe { $scratch(bases.len()) } / size_of::<limb_t>()];
                move |counter| {
                    let scalars = [inputs.bytes(counter)[..bases.len()].as_flattened().as_ptr(), null()];
                    let points = [bases.as_ptr(), null()];
                    // SAFETY: there is a scalar for each base, and the scratch has the size that blst asks for.
                    written(|out| unsafe {
                        $pippenger(
                            out,
                            points.as_ptr(),
                            bases.len(),
                            scalars.as_ptr(),
                            255,
                            scratch.as_mut_ptr(),
                        )
                    })
                }
            }
        }
    };
}

on_blst!(
    G1,
    blst_p1_generator,
    blst_p1_mult,
    blst_p1_add_or_double,
    blst_p1s_to_affine,
    blst_p1s_mult_pippenger_scratch_sizeof,
    blst_p1s_mult_pippenger
);
on_blst!(
    G2,
    blst_p2_generator,
    blst_p2_mult,
    blst_p2_add_or_double,
    blst_p2s_to_affine,
    blst_p2s_mult_pippenger_scratch_sizeof,
    blst_p2s_mult_pippenger
);

/// blst's fixed-window MSM on its own table. A wide `window` needs a large stack.
pub fn blst_wbits<'a>(
    bases: &[blst_p1_affine],
    window: usize,
    inputs: &'a Inputs<G1>,
) -> impl FnMut(usize) -> blst_p1 + 'a {
    let count = bases.len();
    // SAFETY: they only compute sizes.
    let (table_bytes, scratch_bytes) = unsafe {
        (blst_p1s_mult_wbits_precompute_sizeof(window, count), blst_p1s_mult_wbits_scratch_sizeof(count))
    };
    let mut table = vec![blst_p1_affine::default(); table_bytes / size_of::<blst_p1_affine>()];
    let mut scratch = vec![0; scratch_bytes / size_of::<limb_t>()];
    // SAFETY: the table has the size that blst asks for.
    unsafe {
        blst_p1s_mult_wbits_precompute(table.as_mut_ptr(), window, [bases.as_ptr(), null()].as_ptr(), count)
    };
    move |counter| {
        let scalars = [inputs.bytes(counter)[..count].as_flattened().as_ptr(), null()];
        // SAFETY: there is a scalar for each base, and the scratch has the size that blst asks for.
        written(|out| unsafe {
            blst_p1s_mult_wbits(
                out,
                table.as_ptr(),
                window,
                count,
                scalars.as_ptr(),
                255,
                scratch.as_mut_ptr(),
            )
        })
    }
}

#[cfg(feature = "ark06")]
mod ark {
    use ark_ec::{CurveGroup, PrimeGroup, VariableBaseMSM};
    use ark_ff::{BigInteger, PrimeField};
    use fixbase::ark06::{Bls12_377, Bn254, Mnt4_298};

    use super::{Inputs, Peer, walk};

    macro_rules! on_arkworks {
        ($($curve:ty),+) => {$(
            impl Peer for $curve {
                const PEER: &str = "arkworks' msm";

                fn scalar(bytes: &[u8]) -> Self::Scalar {
                    PrimeField::from_le_bytes_mod_order(bytes)
                }

                fn scalar_bytes(scalar: &Self::Scalar) -> Self::ScalarBytes {
                    scalar.into_bigint().to_bytes_le().try_into().expect("a scalar fills its words")
                }

                fn bases(count: usize) -> Vec<Self::Affine> {
                    let (scalars, steps) = walk::<Self>(count);
                    let strides: Vec<_> = scalars.iter().map(|k| Self::Point::generator() * k).collect();
                    let points = steps.iter().scan(Self::Point::default(), |at, &step| {
                        *at += strides[usize::from(step)];
                        Some(*at)
                    });
                    CurveGroup::normalize_batch(&points.collect::<Vec<Self::Point>>())
                }

                fn peer_msm<'a>(bases: &'a [Self::Affine], inputs: &'a Inputs<Self>) -> impl FnMut(usize) -> Self::Point + 'a {
                    |counter| VariableBaseMSM::msm(bases, inputs.scalars(counter)).expect("a scalar for each base")
                }
            }
        )+};
    }

    on_arkworks!(Bls12_377, Bn254, Mnt4_298);
}
