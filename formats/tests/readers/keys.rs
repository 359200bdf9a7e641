//! The Groth16 keys of snarkjs, arkworks and gnark.

use ark_bls12_381::Bls12_381;
use ark_bn254::{Bn254, Fr};
use ark_ec::AffineRepr;
use ark_ec::pairing::Pairing;
use ark_ff::{AdditiveGroup, BigInteger, Field, PrimeField};
use ark_serialize::Compress;
use fixbase::{AnyCurve, AnyTable, Budget, Encoding};
use fixbase_formats::SetupFile;
use fixbase_tablegen::KeySection::{self, *};
use fixbase_tablegen::{AnyBases, Basis, Format, Generation, Input, Order, Result, Selection, Verification};

use crate::common::*;
use crate::prover_files::*;

/// More than two words of a mask.
const VARIABLES: usize = 131;
const PUBLIC: usize = 3;
const BN254: [&str; 2] = ["bn254", "bn254-g2"];

struct Key<E: Pairing> {
    a: Vec<E::G1Affine>,
    b1: Vec<E::G1Affine>,
    b2: Vec<E::G2Affine>,
    c: Vec<E::G1Affine>,
    h: Vec<E::G1Affine>,
}

/// Every `nth` is the identity, from the first.
fn with_identities<P: AffineRepr>(points: &[P], nth: usize) -> Vec<P> {
    (0..VARIABLES).map(|i| if i % nth == 0 { P::zero() } else { points[i] }).collect()
}

impl<E: Pairing> Key<E> {
    fn new() -> Self {
        let g1 = monomial(VARIABLES + 20);
        Self {
            a: with_identities(&g1, 13),
            b1: with_identities(&g1[1..], 3),
            b2: with_identities(&monomial(VARIABLES), 3),
            c: g1[2..][..VARIABLES - PUBLIC].to_vec(),
            h: g1[5..13].to_vec(),
        }
    }

    fn zkey_sections(&self) -> Vec<(u32, Vec<u8>)> {
        let counts = [VARIABLES, PUBLIC - 1, self.h.len()].map(|count| (count as u32).to_le_bytes());
        vec![
            (1, vec![1, 0, 0, 0]),
            (9, montgomery(&self.h)),
            (2, [prime::<E::BaseField>(), prime::<E::ScalarField>(), counts.concat()].concat()),
            (8, montgomery(&self.c)),
            (5, montgomery(&self.a)),
            (6, montgomery(&self.b1)),
            (7, montgomery(&self.b2)),
        ]
    }

    fn zkey(&self) -> Vec<u8> {
        container("zkey", 1, &self.zkey_sections())
    }

    fn arkworks(&self, mode: Compress) -> Vec<u8> {
        let (g1, g2) = (self.c[7], self.b2[7]);
        let verifying = (g1, [g2; 3], vec![g1; PUBLIC]);
        let lists = (self.a.clone(), self.b1.clone(), self.b2.clone(), self.h.clone(), self.c.clone());
        serialized(&(verifying, [g1; 2], lists), mode)
    }

    fn assert_is_in(&self, file: &Input, [g1, g2]: [&str; 2]) {
        for (section, points) in [(A, &self.a), (B1, &self.b1), (C, &self.c), (H, &self.h)] {
            assert!(take(file, g1, of(section)).unwrap() == raw(points), "{g1} {section}");
        }
        if !g2.is_empty() {
            assert!(take(file, g2, of(B2)).unwrap() == raw(&self.b2), "{g2}");
        }
    }
}

fn stored<P: AffineRepr>(points: &[P]) -> Vec<P> {
    points.iter().copied().filter(|point| !point.is_zero()).collect()
}

impl Key<Bn254> {
    /// gnark leaves the quotient's last point out.
    fn of_gnark() -> Self {
        let mut key = Self::new();
        key.h.pop();
        key
    }

    fn domain() -> Vec<u8> {
        [&8u64.to_be_bytes()[..], &Fr::from(8).inverse().unwrap().into_bigint().to_bytes_be(), &[1; 129]]
            .concat()
    }

    /// They end with the count of commitment keys, which is 1.
    fn masks(&self) -> Vec<u8> {
        let masks =
            [&self.a, &self.b1].map(|list| Vec::from_iter(list.iter().map(|p| u8::from(p.is_zero()))));
        let [a, b] = [&self.a, &self.b1].map(|list| VARIABLES - stored(list).len());
        [
            [VARIABLES, a, b].map(|count| (count as u64).to_be_bytes()).concat(),
            masks.concat(),
            vec![0, 0, 0, 1],
        ]
        .concat()
    }

    fn gnark(&self, compressed: bool) -> Vec<u8> {
        fn slice<P: AffineRepr>(points: &[P], compressed: bool) -> Vec<u8> {
            [&(stored(points).len() as u32).to_be_bytes()[..], &gnark(&stored(points), compressed)].concat()
        }
        [
            Self::domain(),
            gnark(&self.c[..3], compressed),
            [&self.a, &self.b1, &self.h, &self.c].map(|list| slice(list, compressed)).concat(),
            gnark(&self.b2[1..3], compressed),
            slice(&self.b2, compressed),
            self.masks(),
            slice(&self.h[..2], compressed).repeat(2),
        ]
        .concat()
    }

    fn gnark_dump(&self) -> Vec<u8> {
        [
            MARKER.into(),
            Self::domain(),
            gnark(&self.c[..3], false),
            gnark(&self.b2[1..3], false),
            self.masks(),
            [&self.a, &self.b1, &self.h, &self.c].map(|list| dumped(&stored(list))).concat(),
            dumped(&stored(&self.b2)),
            dumped(&self.h[..2]).repeat(2),
        ]
        .concat()
    }

    fn files(&self) -> [(Format, Vec<u8>); 6] {
        [
            (Format::Zkey, self.zkey()),
            (Format::Arkworks, self.arkworks(Compress::Yes)),
            (Format::Arkworks, self.arkworks(Compress::No)),
            (Format::Gnark, self.gnark(true)),
            (Format::Gnark, self.gnark(false)),
            (Format::Gnark, self.gnark_dump()),
        ]
    }
}

fn of(section: KeySection) -> Selection {
    Selection::default().section(section)
}

fn take(file: &Input, curve: &str, selection: Selection) -> Result<Vec<u8>> {
    let bases = AnyBases::read_any(curve.parse()?, file, selection)?;
    let points = bases.to_points()?;
    let bytes = points.encode(Encoding::Compressed);
    assert_eq!((bases.identities()?, blake3::hash(&bytes)), (points.identities(), bases.digest()?.into()));
    Ok(bytes)
}

#[test]
fn every_key_gives_its_sections() {
    let key = Key::of_gnark();
    for (format, file) in key.files() {
        key.assert_is_in(&input(&file), BN254);
        key.assert_is_in(&named(format, &file), BN254);
        assert_eq!(take(&input(&file), "bn254", of(B1).points(70)).unwrap(), raw(&key.b1[..70]));
    }
    let key = Key::<Bls12_381>::new();
    for file in [key.zkey(), key.arkworks(Compress::Yes), key.arkworks(Compress::No)] {
        key.assert_is_in(&input(file), ["g1", "g2"]);
    }
    let key = Key::<ark_bls12_377::Bls12_377>::new();
    let file = input(key.arkworks(Compress::Yes));
    key.assert_is_in(&file, ["bls12-377", ""]);
    assert_refused(take(&file, "bls12-377", of(B2)), "G2 of bls12-377");
    assert_refused(take(&file, "g1", of(A)), "give --curve bls12-377");
}

#[test]
fn a_shard_of_a_list_that_leaves_identities_out_starts_at_its_own_base() {
    let (key, folder) = (Key::of_gnark(), tempfile::tempdir().unwrap());
    let (curve, path): (AnyCurve, _) = ("bn254".parse().unwrap(), folder.path().join("t"));
    let from_key = AnyBases::read_any(curve, &input(key.gnark(true)), of(B1)).unwrap();
    let generation = Generation::new(curve.builder(Budget::table_bytes(0)), &from_key);
    generation.shard("2/3".parse().unwrap()).write(&path).unwrap();
    let listed =
        AnyBases::read_any(curve, &named(Format::Arkworks, lines(&key.b1)), Selection::default()).unwrap();
    Verification::new(&AnyTable::load(&path).unwrap()).bases(&listed).run().unwrap();
}

#[test]
fn a_key_says_what_it_needs() {
    for (_, file) in Key::of_gnark().files() {
        let file = input(file);
        let sections = "on bn254 has the sections a (131 points), b1 (131 points), b2 (131 points of G2), \
                        c (128 points), h (7 points); give --section";
        assert_refused(take(&file, "g1", Selection::default()), sections);
        assert_refused(take(&file, "bn254", of(B2)), "give --curve bn254-g2");
        for curve in ["g1", "bn254-g2", "grumpkin"] {
            assert_refused(take(&file, curve, of(A)), "is on the curve bn254, but");
        }
        assert_refused(take(&file, "bn254", of(H).basis(Basis::Lagrange)), "this is a Groth16 key");
        assert_refused(take(&file, "bn254", of(C).order(Order::BitReversed)), "no other order");
        assert_refused(SetupFile::read(&file, 8), "not a KZG setup");
    }
    assert_refused(take(&input(setup_text()), "g1", of(A)), "not a Groth16 key");
    let c = AnyBases::read_any("bn254".parse().unwrap(), &input(Key::<Bn254>::new().zkey()), of(C)).unwrap();
    assert_eq!(c.description(), "128 points of section c, for the private variables, from number 3");
}

#[test]
fn the_quotients_points_come_in_either_order() {
    let (key, swapped) = (Key::of_gnark(), raw(&blob_order(&Key::<Bn254>::new().h)[..7]));
    for (format, file) in key.files() {
        let h = |order| take(&input(&file), "bn254", of(H).order(order)).unwrap();
        let mut found = [h(Order::Natural), h(Order::BitReversed)];
        found.rotate_left(usize::from(format == Format::Gnark));
        assert_eq!(found, [raw(&key.h), swapped.clone()], "{format}");
    }
}

#[test]
fn a_key_of_another_length_is_refused() {
    for (format, file) in Key::of_gnark().files() {
        let a = |file: &[u8]| take(&input(file), "bn254", of(A));
        assert_refused(a(&[&file[..], &[0; 32]].concat()), "32 bytes follow");
        for len in (600..file.len()).step_by(211).chain([file.len() - 1]) {
            assert_refused(a(&file[..len]), " left");
        }
        assert_refused(take(&named(format, &file[..40]), "bn254", of(A)), "file");
    }
}

#[test]
fn a_damaged_key_is_refused_at_its_place() {
    let (key, a) = (Key::of_gnark(), |file: Vec<u8>| take(&input(file), "bn254", of(A)));
    let zkey = |index: usize, at: usize, bytes: &[u8]| {
        let mut sections = key.zkey_sections();
        sections[index].1 = patched(&sections[index].1, at, bytes);
        a(container("zkey", 1, &sections))
    };
    assert_refused(zkey(0, 0, &[10]), "for FFLONK");
    assert_refused(zkey(2, 0, &[0xff; 4]), "a prime of 4294967295 bytes");
    assert_refused(zkey(2, 50, &[7]), "no known curve");
    assert_refused(zkey(2, 72, &[130]), "section 5 has 8384 bytes, and should have 130 values");
    assert_refused(zkey(2, 76, &[131]), "131 public inputs among 131");
    assert_refused(zkey(4, 2 * 64, &[7; 4]), "(a[2]): this point is not on the curve");
    assert_refused(
        a(container("zkey", 1, &key.zkey_sections()[..6])),
        "section 7 of this .zkey file is missing",
    );
    assert_refused(
        a(patched(&key.arkworks(Compress::Yes), 224, &[0xff; 8])),
        "claims 18446744073709551615 points",
    );

    let file = key.gnark(false);
    let mask = file.len() - 2 * (4 + 128) - 4 - 2 * VARIABLES;
    assert_refused(a(patched(&file, mask + 1, &[2])), &format!("byte {}: this flag", mask + 1));
    assert_refused(a(patched(&file, mask + 1, &[1])), "marks 12 identities, and the key counts 11");
    let both = patched(&patched(&file, mask + 1, &[1]), mask - 9, &[12]);
    assert_refused(a(both), "a has 120 points, and its mask leaves room for 119");
    // Variable 0 is left out, so the file's second point is that of variable 2.
    let bases = AnyBases::read_any("bn254".parse().unwrap(), &input(patched(&file, 440, &[7; 4])), of(A));
    let error = bases.unwrap().to_points().unwrap_err();
    assert!(error.base_index() == Some(2) && error.to_string().contains("byte 429 (a[1])"), "{error}");
}

#[test]
fn a_key_of_arkworks_0_3_has_other_identities_and_another_encoding_on_bls12_381() {
    fn point<P: AffineRepr>(point: &P) -> Vec<u8> {
        let mut bytes =
            serialized(&point.xy().unwrap_or((P::BaseField::ZERO, P::BaseField::ONE)), Compress::No);
        *bytes.last_mut().unwrap() |= u8::from(point.is_zero()) << 6;
        bytes
    }
    fn list<P: AffineRepr>(points: &[P]) -> Vec<u8> {
        (points.len() as u64).to_le_bytes().into_iter().chain(points.iter().flat_map(point)).collect()
    }
    fn check<E: Pairing>(curves: [&str; 2]) {
        let key = Key::<E>::new();
        let (g1, g2) = (point(&key.c[7]), point(&key.b2[7]));
        let start = [g1.clone(), g2.repeat(3), list(&key.c[..PUBLIC]), g1.repeat(2)];
        let lists = [list(&key.a), list(&key.b1), list(&key.b2), list(&key.h), list(&key.c)];
        key.assert_is_in(&input([start.concat(), lists.concat()].concat()), curves);
    }
    check::<Bn254>(BN254);
    check::<Bls12_381>(["g1", "g2"]);
}

#[test]
fn a_plonk_key_gives_its_powers_if_they_are_those_of_its_secret() {
    let mut powers = monomial::<ark_bn254::G1Affine>(14);
    let zkey = |powers: &[ark_bn254::G1Affine]| {
        let counts = [7u32, 2, 8, 0, 6].map(u32::to_le_bytes).concat();
        let secret = montgomery(&monomial::<ark_bn254::G2Affine>(2)[1..]);
        let header = [prime::<ark_bn254::Fq>(), prime::<Fr>(), counts, vec![1; 64 + 8 * 64], secret].concat();
        input(container("zkey", 1, &[(14, montgomery(powers)), (1, vec![2, 0, 0, 0]), (2, header)]))
    };
    assert_eq!(take(&zkey(&powers), "bn254", Selection::default()).unwrap(), raw(&powers));
    assert_refused(take(&zkey(&powers[..13]), "bn254", Selection::default()), "should have 14 values");
    powers[13] = -powers[13];
    assert_refused(take(&zkey(&powers), "bn254", Selection::default()), "not the powers of its secret in G2");
}
