//! Identities among the bases cost neither time nor memory.

use fixbase::bls12_381::G1;
use fixbase::{Budget, ErrorKind, Method, Table, TableInfo, TableView};

use crate::oracle::{Bases, Oracle, Random};
use crate::ways::unlimited;

/// 1000 bases, of which the 400 at `kept` are not the identity.
fn holed() -> (Bases<G1>, Vec<usize>) {
    let distinct = Bases::<G1>::new([vec![G1::int(0)], Random::new(30).scalars::<G1>(400)].concat());
    let kept: Vec<_> = (0..1000).filter(|base| base % 5 < 2).collect();
    (distinct.select((0..1000).map(|base| kept.binary_search(&base).map_or(0, |place| place + 1))), kept)
}

#[test]
fn they_take_no_entries_and_no_additions() {
    let ((bases, kept), scalars) = (holed(), Random::new(31).scalars::<G1>(1000));
    let builder = Table::<G1>::builder(Budget::table_bytes(1 << 20)).method(Method::Bgmw);
    let (packed, without) =
        (builder.build(&bases.points).unwrap(), builder.build(&bases.select(kept.clone()).points).unwrap());
    assert_eq!(packed.table_bytes(), without.table_bytes() + 16 * 16);
    assert_eq!(packed.layout(), builder.clone().identities(600).plan(1000).unwrap().chosen().layout());

    // A file of version 1 has entries for them, which calls pass by.
    let folder = tempfile::tempdir().unwrap();
    let unpacked = unlimited::<G1>().layout(*without.layout()).build(&bases.points).unwrap();
    unpacked.save(folder.path().join("old")).unwrap();
    assert_eq!(TableInfo::read(folder.path().join("old")).unwrap().version(), 1);
    let opened = Table::<G1>::load(folder.path().join("old")).unwrap();
    assert_eq!((opened.bases_digest(), opened.layout().identities()), (packed.bases_digest(), 0));

    let additions = |table: &Table<G1>, scalars: &[_]| {
        let (sum, profile) = table.to_typed::<G1>().unwrap().single_threaded().profile(scalars).unwrap();
        (sum, profile.additions.iter().sum::<u64>())
    };
    let expected = additions(&without, &kept.iter().map(|&base| scalars[base]).collect::<Vec<_>>());
    assert_eq!(expected.0, bases.sum(&scalars));
    assert_eq!([additions(&packed, &scalars), additions(&opened, &scalars)], [expected; 2]);
}

#[test]
fn a_bad_base_keeps_its_number() {
    let mut bases = holed().0.points;
    bases[901].x = bases[900].x;
    assert_eq!(Table::<G1>::build(&bases, Budget::table_bytes(0)).unwrap_err().base_index(), Some(901));
}

#[test]
fn a_view_reads_them_and_a_damaged_list_of_them_is_refused() {
    let ((bases, _), scalars) = (holed(), Random::new(32).scalars::<G1>(70));
    let (folder, bytes) = (tempfile::tempdir().unwrap(), scalars.iter().map(G1::bytes).collect::<Vec<_>>());
    let path = folder.path().join("table");
    unlimited::<G1>().method(Method::Subsets).window(3).build(&bases.points).unwrap().save(&path).unwrap();
    let mut file: Vec<u64> = bytemuck::pod_collect_to_vec(&std::fs::read(&path).unwrap());
    let sum = TableView::<G1>::new(bytemuck::cast_slice(&file)).unwrap().msm(&bytes, &mut [0; 4096]).unwrap();
    assert_eq!(sum.to_vec(), G1::compressed(&bases.sum(&scalars)));

    // The last 32 words are 16 pairs of bits and counts.
    for (from_end, flip) in [(32, 4), (29, 1), (2, 1 << 63 | 1), (1, 1 << 40)] {
        let word = file.len() - from_end;
        file[word] ^= flip;
        std::fs::write(&path, bytemuck::cast_slice(&file)).unwrap();
        file[word] ^= flip;
        #[allow(unsafe_code)]
        // SAFETY: the map is gone before the file changes again.
        let error = unsafe { Table::<G1>::map_unchecked(&path) }.unwrap_err();
        assert!(error.kind() == ErrorKind::Format && error.to_string().contains("identities"), "{error}");
    }
}
