//! Published MSM vectors, from the folder that `FIXBASE_VECTORS` names.

use fixbase::Method;
use fixbase::bls12_381::{G1, G2};
use serde_json::Value;

use crate::oracle::{Oracle, kernels};
use crate::ways::builders;

fn read(name: &str) -> Value {
    let folder = std::env::var("FIXBASE_VECTORS").expect("FIXBASE_VECTORS names the vectors' folder");
    serde_json::from_slice(&std::fs::read(format!("{folder}/msm/{name}.json")).unwrap()).unwrap()
}

/// Checks one sum on every method. Cases take GLV and the kernels in turn.
/// The scalars are big-endian, and need not be reduced.
fn check<C: Oracle<ScalarBytes = [u8; 32]>>(index: usize, terms: &[(C::Affine, &[u8])], expected: C::Affine) {
    let bases: Vec<_> = terms.iter().map(|(base, _)| *base).collect();
    let scalars: Vec<_> = terms.iter().map(|(_, scalar)| std::array::from_fn(|i| scalar[31 - i])).collect();
    let kernels = kernels();
    for builder in builders::<C>(1, u64::MAX) {
        let layout = *builder.plan(1).unwrap().chosen().layout();
        let builder = match layout.method() {
            // Pair sums grow with the square of a chunk.
            Method::Pairs => builder.window(10).chunks(1),
            _ if layout.glv() != index.is_multiple_of(2) => continue,
            Method::Bare => builder,
            _ => builder.trust_bases(),
        };
        let table = builder.kernel(kernels[index / 2 % kernels.len()]).build(&bases).unwrap();
        assert!(C::affine(&table.msm_reduced(&scalars).unwrap()) == expected, "case {index}, {table:?}");
    }
}

/// The encoding of EIP-2537: each point is `parts` field elements of 64 bytes. A scalar's first
/// byte counts only in the bits of `mask`.
fn check_precompile<C: Oracle<ScalarBytes = [u8; 32]>>(name: &str, parts: usize, mask: u8) {
    let point =
        |bytes: &[u8]| C::from_coordinates(&bytes.chunks(64).map(|part| &part[16..]).collect::<Vec<_>>());
    let cases = read(name);
    assert!(cases.as_array().unwrap().len() >= 10);
    for (index, case) in cases.as_array().unwrap().iter().enumerate() {
        let [mut input, expected] =
            ["Input", "Expected"].map(|key| hex::decode(case[key].as_str().unwrap()).unwrap());
        input.chunks_mut(64 * parts + 32).for_each(|term| term[64 * parts] &= mask);
        let terms =
            input.chunks(64 * parts + 32).map(|term| (point(&term[..64 * parts]), &term[64 * parts..]));
        check::<C>(index, &terms.collect::<Vec<_>>(), point(&expected));
    }
}

#[test]
#[ignore = "needs FIXBASE_VECTORS"]
fn bls12_381_g1() {
    check_precompile::<G1>("bls12-381-g1", 2, 0xff);
}

#[test]
#[ignore = "needs FIXBASE_VECTORS"]
fn bls12_381_g2() {
    check_precompile::<G2>("bls12-381-g2", 4, 0xff);
}

#[test]
#[cfg(feature = "ark06")]
#[ignore = "needs FIXBASE_VECTORS"]
fn bls12_377() {
    // The expected sums of this file leave out bit 255 of each scalar, as plain double-and-add shows.
    check_precompile::<fixbase::ark06::Bls12_377>("bls12-377-g1", 2, 0x7f);
}

#[test]
#[cfg(feature = "ark06")]
#[ignore = "needs FIXBASE_VECTORS"]
fn bn254() {
    use fixbase::ark06::Bn254;
    let integer = |text: &Value| hex::decode(format!("{:0>64}", &text.as_str().unwrap()[2..])).unwrap();
    let point = |point: &Value| Bn254::from_coordinates(&[&integer(&point["x"]), &integer(&point["y"])]);
    let cases = read("bn254-g1-single");
    assert!(cases["vectors"].as_array().unwrap().len() >= 10);
    for (index, case) in cases["vectors"].as_array().unwrap().iter().enumerate() {
        check::<Bn254>(index, &[(point(&case["P"]), &integer(&case["scalar"]))], point(&case["Q"]));
    }
}
