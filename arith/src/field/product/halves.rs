//! The Montgomery product of [`wide`](super::wide) on half words, for CPUs that multiply 32 bits by 32.
//!
//! Its step a·b + c + d is one instruction, UMAAL, on Arm from the Cortex-M4 up, so a row and its reduction
//! share one pass. The rounds stay a loop: unrolled, they spill more and fill a small flash.

use seq_macro::seq;

/// `a · b / 2^(64·W)` modulo `modulus`, and below twice that.
#[inline(always)]
pub fn product<const W: usize>(a: &[u64; W], b: &[u64; W], modulus: &[u64; W], inverse: u64) -> [u64; W] {
    const { assert!(W <= 6) };
    let [a, b, modulus] = [a, b, modulus].map(|words| bytemuck::cast_slice::<u64, u32>(words));
    let mut sum = [0; 12];
    for &factor in b {
        let (low, mut carry) = multiply_add(a[0], factor, sum[0], 0);
        let quotient = low.wrapping_mul(inverse as u32);
        let (_, mut reduction_carry) = multiply_add(quotient, modulus[0], low, 0);
        seq!(J in 1..12 {
            if J < 2 * W {
                (sum[J], carry) = multiply_add(a[J], factor, sum[J], carry);
                (sum[J - 1], reduction_carry) = multiply_add(quotient, modulus[J], sum[J], reduction_carry);
            }
        });
        sum[2 * W - 1] = carry.wrapping_add(reduction_carry);
    }
    core::array::from_fn(|i| u64::from(sum[2 * i + 1]) << 32 | u64::from(sum[2 * i]))
}

/// `a · b + c + d`, as its low and high halves.
#[inline(always)]
fn multiply_add(a: u32, b: u32, c: u32, d: u32) -> (u32, u32) {
    let wide = u64::from(a) * u64::from(b) + u64::from(c) + u64::from(d);
    (wide as u32, (wide >> 32) as u32)
}
