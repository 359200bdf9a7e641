//! Every format of bases, on every curve that has it.

use ark_ec::AffineRepr;
use ark_ff::{BigInteger, PrimeField};
use ark_serialize::Compress;
use fixbase::Curve;
use fixbase::ark06::{Bls12_377, Bn254};
use fixbase::bls12_381::{G1, G2};
use fixbase_bases::Encoded;
use fixbase_formats::{Points, SetupFile};
use fixbase_tablegen::Basis::{Lagrange, Monomial};
use fixbase_tablegen::{Format, Order, Selection};
use serde_json::json;

use crate::common::*;
use crate::prover_files::{container, montgomery};

type ArkBn = ark_bn254::G1Affine;

#[test]
fn lists_that_arkworks_wrote_keep_their_order() {
    fn check<C: Curve, A: AffineRepr>() {
        let mut points = monomial::<A>(70);
        (points[5], points[69]) = (A::zero(), (-points[3].into_group()).into());
        for points in [&points[..], &points[5..], &points[..1], &points[..2], &points[5..6]] {
            for mode in [Compress::Yes, Compress::No] {
                let each: Vec<_> = points.iter().map(|point| serialized(point, mode)).collect();
                let text: String = each.iter().map(|point| hex::encode(point) + "\n").collect();
                for file in [serialized(&points, mode), each.concat(), text.into()] {
                    match read_input::<C>(&named(Format::Arkworks, &file), Selection::default()) {
                        Ok(found) => assert!(found == raw(points), "{} {}", C::NAME, hex::encode(file)),
                        // A lone identity is little but zeros, which several encodings can claim.
                        Err(error) => assert!(points == [A::zero()], "{}: {error}", C::NAME),
                    }
                }
            }
        }
    }
    on_every_curve!(check);
}

#[test]
fn either_basis_converts_to_the_other() {
    fn check<C: Curve, A: AffineRepr>() {
        let take = |points: &[A], selection| read_with::<C>(serialized(&points, Compress::Yes), selection);
        let (monomial, lagrange) = (monomial::<A>(16), lagrange::<A>(16));
        assert_eq!(take(&monomial, in_basis(Lagrange)).unwrap(), raw(&lagrange));
        assert_eq!(take(&lagrange, in_basis(Lagrange)).unwrap(), raw(&lagrange));
        assert_eq!(take(&lagrange, in_basis(Monomial).order(Order::Natural)).unwrap(), raw(&monomial));
        assert_refused(take(&lagrange, in_basis(Monomial)), "nothing proves");
        assert_refused(take(&monomial[1..9], in_basis(Monomial)), "if their generator is another");
    }
    on_every_curve!(check);
}

#[test]
fn files_that_gnark_wrote() {
    fn check<C: Curve, A: AffineRepr>(srs: &[u8], uncompressed: &[u8], proving_key: &[u8]) {
        for file in [srs, uncompressed] {
            assert_eq!(read::<C>(file).unwrap(), raw(&monomial::<A>(11)));
            for count in [10, 12] {
                assert!(read::<C>([&[0, 0, 0, count], &file[4..]].concat()).is_err());
            }
        }
        for file in [srs, uncompressed, proving_key] {
            assert_eq!(read_with::<C>(file, in_basis(Lagrange)).unwrap(), raw(&lagrange::<A>(8)));
        }
        assert_eq!(read::<C>(proving_key).unwrap(), raw(&lagrange::<A>(8)));
    }
    macro_rules! check {
        ($curve:ty, $oracle:ty, $name:literal) => {
            check::<$curve, $oracle>(
                include_bytes!(concat!("../../../tablegen/tests/data/", $name, ".srs")),
                include_bytes!(concat!("../../../tablegen/tests/data/", $name, "-raw.srs")),
                include_bytes!(concat!("../../../tablegen/tests/data/", $name, "-lagrange.pk")),
            )
        };
    }
    check!(Bn254, ArkBn, "bn254");
    check!(Bls12_377, ark_bls12_377::G1Affine, "bls12-377");
    check!(G1, ArkG1, "bls12-381");
    assert_eq!(
        read::<G2>(include_bytes!("../../../tablegen/tests/data/bls12-381.srs")).unwrap(),
        raw(&monomial::<ArkG2>(2))
    );
}

#[test]
fn bn254_points_of_the_evm() {
    let points = monomial::<ArkBn>(3);
    let line = |p: &ArkBn| {
        format!("0x{}\n", hex::encode([p.x, p.y].map(|c| c.into_bigint().to_bytes_be()).concat()))
    };
    assert_eq!(read::<Bn254>(points.iter().map(line).collect::<String>()).unwrap(), raw(&points));
}

#[test]
fn setups_of_every_age_give_the_same_bases() {
    let (l, m, g2) = (lagrange::<ArkG1>(8), monomial::<ArkG1>(8), monomial::<ArkG2>(3));
    let prefixed: Vec<_> = hex_of(&l).iter().map(|point| format!("0x{point}")).collect();
    let transcript = |n| json!({"numG1Powers": n, "powersOfTau": {"G1Powers": hex_of(&monomial::<ArkG1>(n)), "G2Powers": hex_of(&g2)}, "witness": {"potPubkeys": ["0x00"]}});
    let ceremony = json!({"transcripts": [transcript(8), transcript(16)], "participantIds": ["", "git|1|é"]})
        .to_string();
    let files = [
        setup_text(),
        format!("8\n3\n{}{}", lines(&l), lines(&g2)),
        format!("8\n3\n{}{}", lines(&m), lines(&g2)),
        setup_json(),
        json!({"g1_lagrange": prefixed, "g2_monomial": hex_of(&g2)}).to_string(),
        json!({"setup_G1": hex_of(&m), "setup_G2": hex_of(&g2), "setup_G1_lagrange": hex_of(&l), "roots_of_unity": [1e70]})
            .to_string(),
        format!(r#"{{"jsonrpc": "2.0", "id": 1, "result": {}}}"#, setup_json()),
        ceremony.clone(),
    ];
    for file in &files {
        assert_eq!(read::<G1>(file).unwrap(), raw(&blob_order(&l)), "{file}");
        assert_eq!(read_with::<G1>(file, select(None, None, Some(3))).unwrap(), raw(&blob_order(&l)[..3]));
        assert_eq!(read_with::<G1>(file, in_basis(Monomial)).unwrap(), raw(&m));
        assert_eq!(
            read_with::<G1>(file, select(None, Some(4), None)).unwrap(),
            raw(&blob_order(&lagrange::<ArkG1>(4)))
        );
        assert_eq!(read::<G2>(file).unwrap(), raw(&g2));
        assert_refused(read_with::<G1>(file, select(None, None, Some(17))), "17 points were asked for");
        assert_refused(read_with::<G1>(file, select(None, Some(6), None)), "power of two");
        assert_refused(read::<Bn254>(file), "is on the curve bls12-381-g1");

        let setup = SetupFile::read(&input(file), 8).unwrap();
        let compressed = |points: Points| points.compressed(0..points.len()).unwrap();
        assert!(setup.lagrange.is_none_or(|points| compressed(points) == raw(&l)));
        assert!(setup.monomial.is_none_or(|points| compressed(points) == raw(&m)));
        assert_eq!(compressed(setup.g2.unwrap()), raw(&g2));
    }
    let larger = read_with::<G1>(ceremony, select(Some(Monomial), None, Some(9)));
    assert_eq!(larger.unwrap(), raw(&monomial::<ArkG1>(9)));
}

/// A `.ptau` of 2² powers on BN254.
pub fn ptau(prepared: bool) -> Vec<u8> {
    let header =
        [&32u32.to_le_bytes()[..], &ark_bn254::Fq::MODULUS.to_bytes_le(), &[2, 0, 0, 0, 2, 0, 0, 0]].concat();
    let mut sections = vec![
        (3u32, montgomery(&monomial::<ark_bn254::G2Affine>(4))),
        (1, header),
        (2, montgomery(&monomial::<ArkBn>(7))),
    ];
    if prepared {
        sections.push((12, montgomery(&[1, 2, 4, 8].map(lagrange::<ArkBn>).concat())));
    }
    container("ptau", 1, &sections)
}

#[test]
fn ptau_on_bn254() {
    for file in [ptau(false), ptau(true)] {
        assert_eq!(read_with::<Bn254>(&file, in_basis(Lagrange)).unwrap(), raw(&lagrange::<ArkBn>(4)));
        assert_eq!(
            read_with::<Bn254>(&file, select(None, Some(2), None)).unwrap(),
            raw(&lagrange::<ArkBn>(2))
        );
        assert_eq!(read::<Bn254>(&file).unwrap(), raw(&monomial::<ArkBn>(7)));
        assert_refused(read::<G1>(&file), "is on the curve bn254");
        assert_refused(read::<Bn254>(&file[..file.len() - 1]), "but the file has");
    }
}

#[test]
fn headers_that_claim_too_much_are_refused() {
    let points = raw(&monomial::<ArkG1>(4));
    assert_refused(
        read::<G1>([&u64::MAX.to_le_bytes()[..], &points].concat()),
        "promises 18446744073709551615 points",
    );
    assert_refused(
        read::<G1>([&5u32.to_be_bytes()[..], &points].concat()),
        "promises 5 points, but the file has room for 4",
    );
    assert_refused(read::<G1>([&3u64.to_le_bytes()[..], &points].concat()), "48 bytes follow the 3 points");
    assert_refused(read::<G1>(&points[..191]), "ends 47 bytes into point 3");
    assert_refused(
        read::<G1>(setup_text().replacen('8', "99999999999999", 1)),
        "line 1: a list may hold 2^30",
    );
    assert_refused(read::<G1>(b"ptau\x01\0\0\0\xff\xff\xff\xff"), "claims 4294967295 sections");
}

#[test]
fn other_files_are_named_for_what_they_are() {
    assert_refused(read::<G1>(""), "file: the file holds no data");
    assert_refused(read::<Bn254>([0; 640]), "starts with zeros");
    assert_refused(read::<G1>(b"\x1f\x8b\x08\x00\x00\x00\x00\x00"), "application/gzip");
    assert_refused(read::<G1>(raw(&monomial::<ArkG2>(8))), "another curve than bls12-381-g1");
    assert_refused(read::<G2>(raw(&monomial::<ArkG1>(8))), "another curve than bls12-381-g2");
    assert_refused(read::<G1>(lines(&monomial::<ArkBn>(9))), "another curve");
}

#[test]
fn a_list_may_start_with_any_number_of_identities() {
    fn check<C: Curve, A: AffineRepr>() {
        let points = [vec![A::zero(); 300], monomial::<A>(9)].concat();
        for (points, mode) in
            [&points[..], &points[..300]].into_iter().flat_map(|p| [(p, Compress::Yes), (p, Compress::No)])
        {
            let each: Vec<_> = points.iter().map(|point| serialized(point, mode)).collect();
            let text: String = each.iter().map(|point| hex::encode(point) + "\n").collect();
            for file in [each.concat(), text.into()] {
                // On this curve, the first half of an uncompressed identity is a compressed point.
                if C::NAME == "mnt4-298" && points.len() == 300 && mode == Compress::No {
                    assert_refused(read::<C>(file), "twice as many compressed points");
                } else if C::NAME == "bn254" && mode == Compress::Yes {
                    assert_refused(read::<C>(file), "say whose they are");
                } else {
                    assert!(read::<C>(file).unwrap() == raw(points), "{}", C::NAME);
                }
            }
        }
    }
    on_every_curve!(check);

    let points = [vec![ArkBn::zero(); 300], monomial::<ArkBn>(9)].concat();
    let evm = |p: &ArkBn| {
        <[_; 2]>::from(p.xy().unwrap_or_default()).map(|c| c.into_bigint().to_bytes_be()).concat()
    };
    assert!(read::<Bn254>(points.iter().flat_map(evm).collect::<Vec<_>>()).unwrap() == raw(&points));
}

#[test]
fn an_unknown_format_is_not_blamed_on_the_curve() {
    let (g1, g2) = (monomial::<ArkG1>(4), monomial::<ArkG2>(2));
    for (result, cause) in [
        (
            read::<G1>([&4u32.to_le_bytes()[..], &2u32.to_le_bytes(), &raw(&g1), &raw(&g2)].concat()),
            "unknown; the known ones",
        ),
        (read::<G1>(serialized(&(g1.clone(), g2, g1), Compress::Yes)), "several lists"),
        (read::<Bn254>([&b"zkey\x01"[..], &[0; 91]].concat()), ".zkey"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains("curve"), "{message}");
    }
}
