//! Forged tables, whose digests are valid.

use ark_bls12_381::Fq;
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInt, BigInteger, PrimeField};
use ark_serialize::Compress;
use fixbase::ark06::Bls12_377;
use fixbase::bls12_381::G1;
use fixbase::{Budget, Builder, Curve, Method, Table, TableInfo};
use fixbase_tablegen::{Bases, Generation, Input, Result, Selection, Verification};

use crate::common::*;
use crate::generate::{builder, many_bases, two_rows};

pub fn with_header<C: Curve>(table: &Table<C>, entries: &[u8], bases_digest: [u8; 32]) -> Table<C> {
    let info = TableInfo::new(*table.layout(), bases_digest, blake3::hash(entries).into(), None);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, [&info.to_header(), entries].concat()).unwrap();
    Table::load(&file).expect("the digests are valid")
}

/// `table` with some entries changed, and both digests made to match.
pub fn forged<C: Curve>(table: &Table<C>, indices: &[usize], edit: impl Fn(&mut [u8])) -> Table<C> {
    let (mut entries, size) = (table.entries().unwrap().to_vec(), table.layout().entry_bytes());
    indices.iter().for_each(|index| edit(&mut entries[index * size..][..size]));
    let bases = with_header(table, &entries, [0; 32]).bases(0..table.points()).unwrap();
    with_header(table, &entries, blake3::hash(&bases.encode(fixbase::Encoding::Compressed)).into())
}

fn verify<C: Curve>(table: &Table<C>) -> Result<TableInfo> {
    Verification::new(table).run()
}

fn words(bytes: &[u8]) -> BigInt<6> {
    BigInt(std::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i])))
}

/// Changes an entry of G1 as a point. blst and arkworks have the same Montgomery form.
pub fn as_point(change: fn(ArkG1) -> ArkG1) -> impl Fn(&mut [u8]) {
    move |entry| {
        let [x, y] = [&entry[..48], &entry[48..]].map(|bytes| Fq::new_unchecked(words(bytes)));
        let point = change(ArkG1::new_unchecked(x, y));
        entry.copy_from_slice(&[point.x.0.to_bytes_le(), point.y.0.to_bytes_le()].concat());
    }
}

pub fn plus_order_3(point: ArkG1) -> ArkG1 {
    (point + ArkG1::new_unchecked(0.into(), 2.into())).into_affine()
}

pub fn small<C: Curve>(method: Method) -> Builder<C> {
    if method == Method::Pairs { builder().window(8).chunks(2) } else { builder().method(method).window(4) }
}

#[test]
fn each_kind_of_forged_entry_is_named() {
    let bases = bases::<G1, _>(&monomial::<ArkG1>(3));
    let unreduced = |entry: &mut [u8]| {
        let mut x = words(entry);
        x.add_with_carry(&Fq::MODULUS);
        entry[..48].copy_from_slice(&x.to_bytes_le());
    };
    for &method in Method::ALL {
        let table = small::<G1>(method).build(&bases.to_vec().unwrap()).unwrap();
        verify(&forged(&table, &[], |_| ())).unwrap();
        let (size, per_base) = (table.layout().entry_bytes(), table.layout().entries_per_base());
        for index in [0, 1, per_base, 2 * per_base - 1, table.table_bytes() as usize / size - 1] {
            // No list of bases is needed to see that these are not points of the group.
            for edit in [&as_point(plus_order_3) as &dyn Fn(&mut [u8]), &unreduced, &|e| e[50] ^= 1, &|e| {
                e.fill(0xff)
            }] {
                assert_refused(verify(&forged(&table, &[index], edit)), &format!("entry {index} is wrong"));
            }
            // These are, so a base that is changed makes for a table of other bases.
            let is_base = index < 3 * per_base && index % per_base == 0;
            let expected = if is_base {
                format!("base {} is not", index / per_base)
            } else {
                format!("entry {index} is")
            };
            for edit in [&as_point(|point| -point) as &dyn Fn(&mut [u8]), &|entry| entry.fill(0)] {
                assert_refused(
                    Verification::new(&forged(&table, &[index], edit)).bases(&bases).run(),
                    &expected,
                );
            }
        }
    }
}

#[test]
fn a_flipped_bit_is_found_on_every_curve() {
    fn flip_each_word<C: Curve>(table: Table<C>) {
        verify(&table).unwrap();
        let (size, per_base) = (table.layout().entry_bytes(), table.layout().entries_per_base());
        for (index, byte) in
            [per_base, per_base + 1].into_iter().flat_map(|i| (7..size).step_by(8).map(move |b| (i, b)))
        {
            let error = verify(&forged(&table, &[index], |entry| entry[byte] ^= 0x80)).unwrap_err();
            assert!(error.to_string().contains(&format!("entry {index} is wrong")), "{}: {error}", C::NAME);
        }
    }
    fn check<C: Curve, A: AffineRepr>() {
        let bases = bases::<C, A>(&monomial(2)).to_vec().unwrap();
        flip_each_word(builder::<C>().method(Method::Bgmw).rows(2).build(&bases).unwrap());
    }
    on_every_curve!(check);
    let bases = bases::<Bls12_377, ark_bls12_377::G1Affine>(&monomial(2)).to_vec().unwrap();
    flip_each_word(builder::<Bls12_377>().edwards(true).rows(2).build(&bases).unwrap());
}

#[test]
fn the_first_of_several_wrong_entries_is_named() {
    let table = two_rows().build(&many_bases().to_vec().unwrap()).unwrap();
    // Even entries are bases, which are checked before the other entries of their block.
    for indices in [[17_001, 17_100], [16_900, 17_001]] {
        let error = verify(&forged(&table, &indices, as_point(plus_order_3))).unwrap_err();
        assert!(error.to_string().contains(&format!("entry {} is wrong", indices[0])), "{error}");
        assert_eq!(error.base_index(), Some(indices[0] / 2));
    }
}

#[test]
fn a_table_that_is_true_to_a_bad_base_is_refused() {
    let mut points = monomial::<ArkG1>(3);
    points[2] = plus_order_3(points[2]);
    let table =
        small::<G1>(Method::Bgmw).trust_bases().build(&bases::<G1, _>(&points).to_vec().unwrap()).unwrap();
    assert_refused(verify(&table), "base 2 is not in the prime-order subgroup");
}

#[test]
fn a_damaged_file_of_bases_is_blamed_for_a_shard() {
    let (points, file) = (monomial::<ArkG1>(6), tempfile::NamedTempFile::new().unwrap());
    Generation::new(builder(), &bases::<G1, _>(&points)).shard("2/2".parse().unwrap()).write(&file).unwrap();
    // The readers probe the first points, so the damage comes after the file is recognised.
    let list = tempfile::NamedTempFile::new().unwrap();
    let mut bytes: Vec<_> = points.iter().flat_map(|point| serialized(point, Compress::No)).collect();
    std::fs::write(&list, &bytes).unwrap();
    let given = Bases::<G1>::read(&Input::open(&list).unwrap(), Selection::default()).unwrap();
    bytes[5 * 96 + 50] ^= 1;
    std::fs::write(&list, &bytes).unwrap();
    let table = Table::<G1>::load(&file).unwrap();
    assert_refused(
        Verification::new(&table).bases(&given).run(),
        "(points[5]): this point is not on the curve",
    );
}

#[test]
fn a_table_must_belong_to_its_bases_and_its_header() {
    let points = monomial::<ArkG1>(5);
    let build = |points| {
        Table::<G1>::build(&bases::<G1, _>(points).to_vec().unwrap(), Budget::table_bytes(0)).unwrap()
    };
    let (table, other) = (build(&points[..4]), build(&points[1..]));
    let against = |table, points| Verification::new(table).bases(&bases::<G1, _>(points)).run();
    against(&table, &points).unwrap();
    assert_refused(against(&table, &points[..3]), "made from 4 bases, and file gives 3 points");
    assert_refused(against(&other, &points), "base 0 is not the one in file");

    let impostor = with_header(&table, other.entries().unwrap(), table.bases_digest());
    assert_refused(verify(&impostor), "the digest of other bases");
}
