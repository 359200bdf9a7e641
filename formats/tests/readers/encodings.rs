//! Bare lists in each library's encoding, and bytes that two libraries read differently.

use ark_bn254::G1Affine as ArkBn;
use ark_ec::AffineRepr;
use fixbase::Curve;
use fixbase::ark06::Bn254;
use fixbase::bls12_381::{G1, G2};
use fixbase_tablegen::{Format, Result, Selection};

use crate::common::*;
use crate::prover_files::*;

fn read_as<C: Curve>(format: Format, file: impl AsRef<[u8]>) -> Result<Vec<u8>> {
    read_input::<C>(&named(format, file), Selection::default())
}

fn barretenberg(points: &[ArkBn]) -> Vec<u8> {
    by_parity(points, 7).chunks(32).flat_map(|point| point.iter().rev().copied()).collect()
}

#[test]
fn compressed_points_of_bn254_need_the_name_of_their_library() {
    let list = [monomial::<ArkBn>(20), vec![ArkBn::zero()]].concat();
    for (format, file) in [(Format::Arkworks, raw(&list)), (Format::Halo2, by_parity(&list, 7))] {
        let text = format!("A title\n{}", hex::encode(&file));
        for file in [&file, text.as_bytes()] {
            assert_eq!(read_as::<Bn254>(format, file).unwrap(), raw(&list));
            assert_refused(
                read::<Bn254>(file),
                "say whose they are with --format arkworks or --format halo2",
            );
        }
        assert_refused(read_as::<Bn254>(Format::Binary, file), "say whose they are");
    }
    for (format, file) in
        [(Format::Halo2, by_parity(&list, 6)), (Format::Barretenberg, barretenberg(&list[..20]))]
    {
        assert_eq!(read_as::<Bn254>(format, &file).unwrap(), raw(&list)[..file.len()]);
        assert_refused(read::<Bn254>(file), &format!("may need --format {format}"));
    }
    assert_eq!(read::<Bn254>(gnark(&list[..20], true)).unwrap(), raw(&list[..20]));
}

#[test]
fn few_points_never_pass_for_those_of_another_library() {
    let points = monomial::<ArkBn>(40);
    for list in points.windows(1).chain(points.windows(2)) {
        let own = [raw(list), gnark(list, true), by_parity(list, 6), by_parity(list, 7), barretenberg(list)];
        for found in own.iter().filter_map(|file| read::<Bn254>(file).ok()) {
            assert_eq!(found, raw(list));
        }
    }
}

#[test]
fn the_points_of_eip_2537_are_padded_with_zeros() {
    let (g1, g2) = ([vec![ArkG1::zero()], monomial(3)].concat(), monomial::<ArkG2>(3));
    let mut file = coordinates(&g1, 64);
    let text = Vec::from_iter(file.chunks(128).map(|point| format!("0x{}\n", hex::encode(point)))).concat();
    assert_eq!((read::<G1>(&file).unwrap(), read::<G1>(text).unwrap()), (raw(&g1), raw(&g1)));
    assert_eq!(read_as::<G2>(Format::Eip2537, coordinates(&g2, 64)).unwrap(), raw(&g2));
    file[3 * 128 + 70] = 1;
    assert_refused(read::<G1>(file), "byte 384 (points[3]): a coordinate");
}
