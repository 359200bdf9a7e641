//! Primes at the limits of the arithmetic, which none of our own curves has.

use crate::field::Prime;
use crate::words;

macro_rules! primes {
    ($($(#[$doc:meta])* $name:ident<$words:literal, $limbs:literal> = $hex:literal, $non_square:literal;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $name {}

        impl Prime<$words, $limbs> for $name {
            const MODULUS: [u64; $words] = words::from_hex($hex);
            const GENERATOR: u64 = $non_square;
        }
    )+};
}

primes! {
    /// Nearly all its bits are ones, so nearly every sum carries out of the last word.
    Secp256k1<4, 6> = "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f", 3;
    /// It fills its last word too, and has words of all zeros and all ones.
    P256<4, 6> = "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff", 3;
    /// The greatest prime of five words.
    Full320<5, 7> = "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff3b", 2;
    /// The least prime that suits six limbs.
    Least248<4, 6> = "8000000000000000000000000000000000000000000000000000000000003f", 7;
}
