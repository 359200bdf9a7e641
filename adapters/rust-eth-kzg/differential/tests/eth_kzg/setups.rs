//! Setups, constants and traits.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe, catch_unwind};

use fastrand::Rng;
use fixbase_kzg::mainnet;
use serde_json::{Value, json};

use crate::common::{point, scalars};

/// Compiles `$body` with each crate as `$library`, asserts that the results are equal, and gives one.
macro_rules! both {
    (|$library:ident| $body:expr) => {{
        let own = {
            use our_eth_kzg as $library;
            $body
        };
        let expected = {
            use rust_eth_kzg as $library;
            $body
        };
        assert!(own == expected, "the libraries differ");
        own
    }};
}

fn text(point: impl AsRef<[u8]>) -> String {
    format!("0x{}", hex::encode(point))
}

#[test]
fn the_default_setup_and_the_constants_are_the_same() {
    both!(|library| {
        let library::TrustedSetup { g1_monomial, g2_monomial } = Default::default();
        (g1_monomial, g2_monomial)
    });
    both!(|library| {
        use library::constants::*;
        [
            [BYTES_PER_BLOB, BYTES_PER_CELL, BYTES_PER_COMMITMENT, BYTES_PER_FIELD_ELEMENT],
            [FIELD_ELEMENTS_PER_BLOB, FIELD_ELEMENTS_PER_CELL, FIELD_ELEMENTS_PER_EXT_BLOB, EXPANSION_FACTOR],
            [CELLS_PER_EXT_BLOB, NUM_PROOFS, RECOMMENDED_PRECOMP_WIDTH, size_of::<library::CellIndex>()],
        ]
    });
    both!(|library| {
        const fn shared<T: Send + Sync + Debug + UnwindSafe + RefUnwindSafe>() {}
        shared::<(library::DASContext, library::TrustedSetup, library::Error)>();
        format!("{:?}", [library::UsePrecomp::No, library::UsePrecomp::Yes { width: 8 }])
    });
}

#[test]
fn the_same_json_is_read_and_refused() {
    let g1 = Vec::from_iter(mainnet::G1_MONOMIAL.chunks(48).take(3).map(text));
    let g2 = Vec::from_iter(mainnet::G2_MONOMIAL.chunks(96).take(2).map(text));
    let with = |last: Value| json!({"g1_monomial": [g1[0], last], "g2_monomial": g2, "g1_lagrange": 0});
    for (json, checked, unchecked) in [
        (with(g1[1].clone().into()), true, true),
        (with(text(point(0xc0, 0)).into()), true, true),
        (with(text(point(0x80, 4)).into()), false, true),
        (with(text(point(0x80, 1)).into()), false, false),
        (with(g1[1][2..].into()), false, false),
        (with(g1[1][..96].into()), false, false),
        (with(7.into()), false, false),
        (json!({"g1_lagrange": g1, "g2_monomial": g2}), false, false),
    ] {
        let json: String = json.to_string();
        let read =
            both!(|library| [library::TrustedSetup::from_json, library::TrustedSetup::from_json_unchecked]
                .map(|read| catch_unwind(|| format!("{:?}", read(&json))).ok()));
        assert_eq!(read.map(|setup| setup.is_some()), [checked, unchecked], "{json}");
    }
}

#[test]
fn another_setup_gives_the_same_proofs_and_a_false_one_is_refused() {
    // The powers of −τ.
    let our_eth_kzg::TrustedSetup { mut g1_monomial, mut g2_monomial } = Default::default();
    g1_monomial.iter_mut().skip(1).step_by(2).for_each(|point| *point = -*point);
    g2_monomial.iter_mut().skip(1).step_by(2).for_each(|point| *point = -*point);
    let json = json!({
        "g1_monomial": Vec::from_iter(g1_monomial.iter().map(|point| text(point.to_compressed()))),
        "g2_monomial": Vec::from_iter(g2_monomial.iter().map(|point| text(point.to_compressed()))),
    });
    let blob = Box::new(scalars(&mut Rng::with_seed(6)));
    both!(|library| {
        let setup = library::TrustedSetup::from_json(&json.to_string());
        let kzg = library::DASContext::new(&setup, library::UsePrecomp::Yes { width: 2 });
        let commitment = kzg.blob_to_kzg_commitment(&blob).unwrap();
        let (cells, proofs) = kzg.compute_cells_and_kzg_proofs(&blob).unwrap();
        kzg.verify_cell_kzg_proof_batch(vec![&commitment], &[77], vec![&cells[77]], vec![&proofs[77]])
            .unwrap();
        (commitment, proofs)
    });

    g1_monomial.swap(100, 102);
    let setup = our_eth_kzg::TrustedSetup { g1_monomial, g2_monomial };
    catch_unwind(|| our_eth_kzg::DASContext::new(&setup, our_eth_kzg::UsePrecomp::No)).unwrap_err();
}
