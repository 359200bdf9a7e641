//! Each prime, declared once. `Fq` holds a curve's coordinates, and `Fr` its scalars.

#[cfg(feature = "std")]
mod blst;

/// Declares a field: the types of its elements and of its prime, their words and limbs, the prime, and
/// its [generator](crate::Prime::GENERATOR). Any assembly follows in braces.
macro_rules! field {
    ($(#[$doc:meta])* $name:ident = $prime:ident<$words:literal, $limbs:literal>, $hex:literal, $generator:literal $(, { $($assembly:tt)* })?) => {
        $(#[$doc])*
        pub type $name = crate::field::Fp<$prime, $words, $limbs>;

        #[doc = concat!("The prime of [`", stringify!($name), "`].")]
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $prime {}

        impl crate::field::Prime<$words, $limbs> for $prime {
            const MODULUS: [u64; $words] = crate::words::from_hex($hex);
            const GENERATOR: u64 = $generator;
            $($($assembly)*)?
        }
    };
}

/// The fields of BLS12-381.
pub mod bls12_381 {
    #[cfg(feature = "std")]
    pub use super::blst::scalar_words;

    /// The magnitude of the seed, which is negative.
    pub const SEED: u64 = 0xd201_0000_0001_0000;

    field! {
        /// The coordinates of G1.
        Fq = Q<6, 8>,
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
        2,
        {
            #[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
            #[inline(always)]
            fn mul(a: &[u64; 6], b: &[u64; 6]) -> [u64; 6] {
                super::blst::mul(a, b)
            }

            #[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
            #[inline(always)]
            fn square(a: &[u64; 6]) -> [u64; 6] {
                super::blst::square(a)
            }
        }
    }

    /// The coordinates of G2.
    pub type Fq2 = crate::field::Quadratic<Fq>;

    field! {
        /// The scalars.
        Fr = R<4, 6>, "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", 7,
        {
            #[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
            #[inline(always)]
            fn mul(a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
                Fr::MONTGOMERY.divide_by_rest_of_radix(&super::blst::scalar_mul(a, b))
            }

            #[inline(always)]
            fn square(a: &[u64; 4]) -> [u64; 4] {
                Self::mul(a, a)
            }
        }
    }
}

/// The fields of BLS12-377.
pub mod bls12_377 {
    field! {
        /// The coordinates of G1.
        Fq = Q<6, 8>,
        "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001",
        15
    }
    field! {
        /// The scalars.
        Fr = R<4, 6>, "12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001", 22
    }
}

/// The fields of BN254, which Grumpkin has the other way round.
pub mod bn254 {
    field! {
        /// The coordinates of G1.
        Fq = Q<4, 6>, "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47", 3
    }

    /// The coordinates of G2.
    pub type Fq2 = crate::field::Quadratic<Fq>;

    field! {
        /// The scalars.
        Fr = R<4, 6>, "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001", 5
    }
}

/// The fields of MNT4-298.
pub mod mnt4_298 {
    field! {
        /// The coordinates of G1.
        Fq = Q<5, 7>, "3bcf7bcd473a266249da7b0548ecaeec9635d1330ea41a9e35e51200e12c90cd65a71660001", 17
    }
    field! {
        /// The scalars.
        Fr = R<5, 7>, "3bcf7bcd473a266249da7b0548ecaeec9635cf44194fb494c07925d6ad3bb4334a400000001", 10
    }
}

/// The fields of Pallas, which Vesta has the other way round.
pub mod pallas {
    field! {
        /// The coordinates.
        Fq = Q<4, 6>, "40000000000000000000000000000000224698fc094cf91b992d30ed00000001", 5
    }
    field! {
        /// The scalars.
        Fr = R<4, 6>, "40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001", 5
    }
}
