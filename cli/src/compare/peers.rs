//! Each group's peer library, and inputs in its types. The benchmarks use this file too.
#![allow(unsafe_code)]

use std::ptr::null;

use blst::*;
use fixbase::bls12_381::{G1, G2};
use fixbase::{AnyCurve, Curve};

use super::inputs::{Lists, random_bases};

/// A group with a peer's MSM to run against.
pub trait Peer: Curve {
    /// The peer's name in reports.
    const PEER: &str;

    /// Reduces a little-endian integer.
    fn scalar(bytes: &[u8]) -> Self::Scalar;
    /// The peer's MSM on one thread. Whatever it can prepare ahead, it does here and untimed.
    fn peer_msm<'a>(
        bases: &'a [Self::Affine],
        inputs: &'a Inputs<Self>,
    ) -> impl FnMut(usize) -> Self::Point + 'a;

    /// `count` random bases.
    #[allow(dead_code, reason = "only the benchmarks use it")]
    fn bases(count: usize) -> Vec<Self::Affine> {
        let bases = random_bases(AnyCurve::of::<Self>(), count);
        bases.and_then(|bases| bases.to_bases::<Self>()).expect("there is memory for them")
    }
}

/// Lists of scalars, in both forms. A counter picks among them in turn.
pub struct Inputs<C: Curve> {
    scalars: Vec<Vec<C::Scalar>>,
    integers: Lists,
}

impl<C: Peer> Inputs<C> {
    /// Lists of `count` scalars of the full width.
    #[allow(dead_code, reason = "only the benchmarks use it")]
    pub fn new(count: usize) -> Self {
        Self::with_bits(count, usize::MAX)
    }

    /// Lists of `count` scalars of `bits` random bits.
    pub fn with_bits(count: usize, bits: usize) -> Self {
        let integers = Lists::new(AnyCurve::of::<C>(), count, bits.try_into().unwrap_or(u32::MAX));
        let typed = |list: &Vec<u8>| list.chunks(size_of::<C::ScalarBytes>()).map(C::scalar).collect();
        Self { scalars: integers.all.iter().map(typed).collect(), integers }
    }

    /// A list of scalars.
    pub fn scalars(&self, counter: usize) -> &[C::Scalar] {
        &self.scalars[counter % self.scalars.len()]
    }

    /// The same list as little-endian integers.
    pub fn bytes(&self, counter: usize) -> &[u8] {
        self.integers.get(counter)
    }
}

/// What a C function writes to its first argument.
pub fn written<T: Default>(write: impl FnOnce(*mut T)) -> T {
    let mut out = T::default();
    write(&mut out);
    out
}

macro_rules! on_blst {
    ($curve:ty, $scratch:ident, $pippenger:ident) => {
        impl Peer for $curve {
            const PEER: &str = "blst's Pippenger";

            fn scalar(bytes: &[u8]) -> blst_fr {
                let reduced =
                    // SAFETY: blst reads `bytes.len()` bytes.
                    written(|out| _ = unsafe { blst_scalar_from_le_bytes(out, bytes.as_ptr(), bytes.len()) });
                // SAFETY: both pointers are valid.
                written(|out| unsafe { blst_fr_from_scalar(out, &reduced) })
            }

            fn peer_msm<'a>(
                bases: &'a [Self::Affine],
                inputs: &'a Inputs<Self>,
            ) -> impl FnMut(usize) -> Self::Point + 'a {
                // SAFETY: it only computes a size.
                let mut scratch = vec![0; unsafe { $scratch(bases.len()) } / size_of::<limb_t>()];
                // blst is told how wide the scalars are, and takes them packed to that width.
                let bits = inputs.integers.bits as usize;
                let pack = |counter| -> Vec<u8> {
                    let list = inputs.bytes(counter).chunks(32).take(bases.len());
                    list.flat_map(|scalar| &scalar[..bits.div_ceil(8)]).copied().collect()
                };
                let packed: Vec<_> = (0..inputs.scalars.len()).map(pack).collect();
                move |counter| {
                    let scalars = [packed[counter % packed.len()].as_ptr(), null()];
                    let points = [bases.as_ptr(), null()];
                    // SAFETY: there is a scalar for each base, and the scratch has the size that blst asks for.
                    written(|out| unsafe {
                        $pippenger(
                            out,
                            points.as_ptr(),
                            bases.len(),
                            scalars.as_ptr(),
                            bits,
                            scratch.as_mut_ptr(),
                        )
                    })
                }
            }
        }
    };
}

on_blst!(G1, blst_p1s_mult_pippenger_scratch_sizeof, blst_p1s_mult_pippenger);
on_blst!(G2, blst_p2s_mult_pippenger_scratch_sizeof, blst_p2s_mult_pippenger);
