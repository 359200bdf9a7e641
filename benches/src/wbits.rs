//! The peer for a few bases.
#![allow(unsafe_code)]

use std::ptr::null;

use blst::*;
use fixbase::bls12_381::G1;

use crate::peers::{Inputs, written};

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
        let scalars = [inputs.bytes(counter)[..32 * count].as_ptr(), null()];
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
