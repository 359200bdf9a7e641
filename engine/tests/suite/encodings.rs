//! Every encoding of every group, both ways, against the libraries' own serialisers.

use ark_ec::AffineRepr;
use ark_ff::{BigInteger, Field, PrimeField};
use ark_serialize::CanonicalSerialize;
use fixbase::encodings::{AnyCodec, Style};
use fixbase::{AnyCurve, AnyPoints, Encoding, ErrorKind, ark06, halo2};
use halo2curves::group::{GroupEncoding, UncompressedEncoding};
use halo2curves::serde::SerdeObject;

use crate::oracle::{Bases, Oracle};

/// The identity, and points with each sign. They are more than fill the widest kernel's lanes.
fn points<C: Oracle>() -> Vec<C::Affine> {
    Bases::<C>::new((-6..=6).map(C::int).collect()).points
}

fn coordinates<P: AffineRepr>(point: &P) -> Vec<u8> {
    let (x, y) = point.xy().unwrap_or_default();
    let width = <P::BaseField as Field>::BasePrimeField::MODULUS_BIT_SIZE.div_ceil(8) as usize;
    let parts = x.to_base_prime_field_elements().chain(y.to_base_prime_field_elements());
    parts.flat_map(|part| part.into_bigint().to_bytes_le().into_iter().take(width).rev()).collect()
}

/// `bytes` are `points` in `encoding`, and no flipped bit leaves a point as it was. The exception is the
/// sign that arkworks adds to an uncompressed y, which is not read.
fn check(points: &AnyPoints, encoding: Encoding, bytes: &[u8]) {
    let (curve, width) = (points.curve(), points.curve().point_bytes(encoding));
    assert_eq!(points.encode(encoding), bytes, "{curve}, {encoding:?}");
    assert_eq!(AnyPoints::decode(curve, encoding, bytes).unwrap(), *points, "{encoding:?}");
    assert_eq!(AnyPoints::decode(curve, encoding, &bytes[1..]).unwrap_err().kind(), ErrorKind::Length);

    let has_spare_sign = encoding == Encoding::Uncompressed && curve.style() == Style::Arkworks;
    for index in [0, 6] {
        let ends = (0..16).chain(8 * width - 16..8 * width - usize::from(has_spare_sign));
        for bit in ends {
            let mut damaged = bytes[index * width..][..width].to_vec();
            damaged[bit / 8] ^= 1 << (bit % 8);
            let decoded = AnyPoints::decode(curve, encoding, &damaged).ok();
            assert_ne!(decoded, points.select([index]).ok(), "{encoding:?}, bit {bit} of point {index}");
        }
    }
}

fn as_arkworks<C: Oracle<Affine: AffineRepr>>() {
    let (points, mut short, mut long) = (points::<C>(), Vec::new(), Vec::new());
    for point in &points {
        point.serialize_compressed(&mut short).unwrap();
        point.serialize_uncompressed(&mut long).unwrap();
    }
    let any = AnyPoints::from_bases::<C>(&points);
    check(&any, Encoding::Compressed, &short);
    check(&any, Encoding::Uncompressed, &long);
    check(&any, Encoding::Coordinates, &points.iter().flat_map(coordinates).collect::<Vec<_>>());
    assert_eq!(AnyCurve::of::<C>().generator().to_bases::<C>().unwrap(), [AffineRepr::generator()]);
    assert_eq!(size_of::<C::Compressed>() * points.len(), short.len());
}

/// On BLS12-381 arkworks writes ZCash's encoding.
#[test]
fn the_public_encodings_are_those_of_arkworks() {
    as_arkworks::<ark06::Bls12_377>();
    as_arkworks::<ark06::Bls12_381>();
    as_arkworks::<ark06::Bls12_381G2>();
    as_arkworks::<ark06::Bn254>();
    as_arkworks::<ark06::Bn254G2>();
    as_arkworks::<ark06::Grumpkin>();
    as_arkworks::<ark06::Mnt4_298>();
    as_arkworks::<ark06::Pallas>();
    as_arkworks::<ark06::Vesta>();
}

fn as_halo2curves<C: Oracle<Affine: GroupEncoding + UncompressedEncoding + SerdeObject>>() {
    let points = points::<C>();
    let (any, curve) = (AnyPoints::from_bases::<C>(&points), AnyCurve::of::<C>());
    let short: Vec<_> = points.iter().flat_map(|point| point.to_bytes().as_ref().to_vec()).collect();
    let long: Vec<_> = points.iter().flat_map(|point| point.to_uncompressed().as_ref().to_vec()).collect();
    for (compressed, bytes) in [(true, short), (false, long)] {
        assert_eq!(AnyCodec::new(curve, Style::Halo2, compressed).encode(&any), bytes, "{curve}");
        assert_eq!(
            AnyCodec::new(curve, Style::Halo2, compressed).decode(fixbase::Kernel::detect(), &bytes).unwrap(),
            any
        );
    }
    // Its raw bytes are the Montgomery form.
    let raw = AnyCodec::new(curve, Style::Montgomery, false).encode(&any);
    let read = raw.chunks(raw.len() / points.len()).map(C::Affine::from_raw_bytes_unchecked);
    assert_eq!(read.collect::<Vec<_>>(), points);
    assert_eq!(
        AnyCodec::new(curve, Style::Montgomery, false).decode(fixbase::Kernel::detect(), &raw).unwrap(),
        any
    );
}

#[test]
fn the_styles_of_halo2_are_those_of_halo2curves() {
    as_halo2curves::<halo2::Bn254>();
    as_halo2curves::<halo2::Bn254G2>();
    as_halo2curves::<halo2::Grumpkin>();
    as_halo2curves::<halo2::Pallas>();
    as_halo2curves::<halo2::Vesta>();
}
