//! Both libraries, and inputs for them.

use std::sync::LazyLock;

use fastrand::Rng;

pub static OURS: LazyLock<our_eth_kzg::DASContext> = LazyLock::new(Default::default);
pub static REAL: LazyLock<rust_eth_kzg::DASContext> = LazyLock::new(Default::default);

/// Makes a call on each library, and asserts that the results, or the errors, are the same. It gives the
/// real crate's result, or whether its error is that of a false proof.
macro_rules! same {
    (|$context:ident| $call:expr) => {{
        let own = {
            let $context = &*$crate::common::OURS;
            $call.map_err(|error| (error.is_proof_invalid(), format!("{error:?}")))
        };
        let expected = {
            let $context = &*$crate::common::REAL;
            $call.map_err(|error| (error.is_proof_invalid(), format!("{error:?}")))
        };
        assert!(own == expected, "we give {:?}, and the real crate {:?}", own.err(), expected.err());
        expected.map_err(|error| error.0)
    }};
}
pub(crate) use same;

/// Scalars that are below r.
pub fn scalars<const N: usize>(rng: &mut Rng) -> [u8; N] {
    std::array::from_fn(|index| if index % 32 == 0 { rng.u8(..0x73) } else { rng.u8(..) })
}

pub const fn point(first: u8, last: u8) -> [u8; 48] {
    let mut bytes = [0; 48];
    (bytes[0], bytes[47]) = (first, last);
    bytes
}
