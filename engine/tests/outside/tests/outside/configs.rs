//! Configurations of arkworks at the edges of what `Any` takes. Neither prime suits the vector kernels' limbs.

macro_rules! curve {
    ($words:tt, $prime:tt, $prime_root:tt, $order:tt, $order_root:tt, $b:tt, $x:tt, $y:tt) => {
        use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
        use ark_ff::{Fp, MontBackend, MontConfig, MontFp};

        #[derive(MontConfig)]
        #[modulus = $prime]
        #[generator = $prime_root]
        pub struct Prime;

        #[derive(MontConfig)]
        #[modulus = $order]
        #[generator = $order_root]
        pub struct Order;

        pub struct Config;

        impl ark_ec::CurveConfig for Config {
            type BaseField = Fp<MontBackend<Prime, $words>, $words>;
            type ScalarField = Fp<MontBackend<Order, $words>, $words>;

            const COFACTOR: &[u64] = &[1];
            const COFACTOR_INV: Self::ScalarField = MontFp!("1");
        }

        impl SWCurveConfig for Config {
            type ZeroFlag = bool;

            const COEFF_A: Self::BaseField = MontFp!("0");
            const COEFF_B: Self::BaseField = MontFp!($b);
            const GENERATOR: Affine<Self> = Affine::new_unchecked(MontFp!($x), MontFp!($y));
        }
    };
}

/// secp192k1, from SEC 2, whose prime has three words.
pub mod short {
    curve!(
        3,
        "6277101735386680763835789423207666416102355444459739541047",
        "3",
        "6277101735386680763835789423061264271957123915200845512077",
        "2",
        "3",
        "5377521262291226325198505011805525673063229037935769709693",
        "3805108391982600717572440947423858335415441070543209377693"
    );
}

/// A curve that we made by complex multiplication. Its prime and its order both have 381 bits.
pub mod wide {
    curve!(
        6,
        "4412155263726936532019041595328432877244722950337071196129294514804698803289580361148339323827990066451459073107217",
        "5",
        "4412155263726936532019041595328432877244722950337071196126489280846629322452930346550651061124613296936256554856463",
        "3",
        "35",
        "1",
        "6"
    );
}
