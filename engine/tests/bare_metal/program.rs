//! An MSM with no standard library and no allocator. If the engine used either, this would not link.
#![no_std]
#![no_main]

use fixbase::{Error, TableView, bls12_381::G1};

#[repr(align(8))]
struct Aligned<T: ?Sized>(T);

/// The bases are 5·G, the identity and −77·G.
static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../fixtures/v1/g1-bgmw.fxb"));

/// The first bytes of the compressed generator G.
const GENERATOR: [u8; 8] = [0x97, 0xf1, 0xd3, 0xa7, 0x31, 0x97, 0xd7, 0x94];

/// 31·5 − 2·77 = 1.
fn sum() -> Result<[u8; 48], Error> {
    let mut scalars = [[0; 32], [0x55; 32], [0; 32]];
    (scalars[0][0], scalars[2][0]) = (31, 2);
    TableView::<G1>::new(&FILE.0)?.msm(&scalars, &mut [0; 1024])
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    i32::from(!sum().is_ok_and(|sum| sum.starts_with(&GENERATOR)))
}

#[link(name = "c")]
unsafe extern "C" {
    safe fn abort() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}
