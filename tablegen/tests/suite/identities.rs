//! Tables of format version 2: identities that are left out, and subset sums.

use std::fs;

use ark_ec::AffineRepr;
use ark_serialize::Compress;
use fixbase::bls12_381::G1;
use fixbase::{Budget, Curve, Method, Table};
use fixbase_tablegen::{Bases, Cache, Generation, Selection, Slice, Verification};

use crate::common::*;
use crate::generate::{builder, many_bases};
use crate::verify::{as_point, forged, plus_order_3, small, with_header};

/// 70 points, of which every tenth from the third is no identity.
fn sparse<A: AffineRepr>() -> Vec<A> {
    let real = monomial::<A>(7);
    (0..70).map(|index| if index % 10 == 2 { real[index / 10] } else { A::zero() }).collect()
}

#[test]
fn identities_are_counted_in_every_encoding() {
    fn check<C: Curve, A: AffineRepr>() {
        for mode in [Compress::Yes, Compress::No] {
            let bases =
                Bases::<C>::read(&input(serialized(&sparse::<A>(), mode)), select(None, None, Some(65)))
                    .unwrap();
            assert_eq!(bases.identities().unwrap(), 58);
            assert_eq!(Bases::<C>::from_vec(bases.to_vec().unwrap()).identities().unwrap(), 58);
        }
    }
    on_every_curve!(check);
    let evm = [&[0; 64][..], &[0; 31], &[1], &[0; 31], &[2], &[0; 64]].concat();
    let bases = Bases::<fixbase::ark06::Bn254>::read(&input(evm), Selection::default()).unwrap();
    assert_eq!(bases.identities().unwrap(), 2);
}

#[test]
fn a_streamed_table_leaves_out_what_the_engine_does() {
    let folder = tempfile::tempdir().unwrap();
    let [streamed, saved] = ["streamed", "saved"].map(|name| folder.path().join(name));
    let same = |builder: fixbase::Builder<G1>, bases: &Bases<G1>, identities| {
        let info = Generation::new(builder.clone(), bases).write(&streamed).unwrap().info;
        let version = if info.layout().method() == Method::Cosets { 3 } else { 2 };
        assert_eq!((info.layout().identities(), info.version()), (identities, version));
        builder.build(&bases.to_vec().unwrap()).unwrap().save(&saved).unwrap();
        assert!(fs::read(&streamed).unwrap() == fs::read(&saved).unwrap(), "{:?}", info.layout());
        assert_eq!(
            Verification::new(&Table::<G1>::load(&streamed).unwrap()).bases(bases).run().unwrap(),
            info
        );
    };
    Method::ALL.iter().for_each(|&method| same(small(method), &bases(&sparse::<ArkG1>()), 63));
    same(builder(), &bases(&[ArkG1::zero(); 20]), 20);
    // Chunks of subsets then straddle the blocks.
    let mut many = many_bases().to_vec().unwrap();
    many.iter_mut().step_by(3).for_each(|base| *base = Default::default());
    same(
        Table::builder(Budget::table_bytes(8 << 20)).method(Method::Subsets).window(5),
        &Bases::from_vec(many),
        3000,
    );
}

#[test]
fn each_shard_counts_its_own_identities() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let bases = bases::<G1, _>(&[sparse::<ArkG1>(), monomial(70)].concat());
    for (index, identities) in [(0, 63), (1, 0)] {
        let generation = Generation::new(builder::<G1>().method(Method::Bare), &bases)
            .shard(Slice::new(index, 2).unwrap());
        assert_eq!(generation.write(&file).unwrap().info.layout().identities(), identities);
        Verification::new(&Table::<G1>::load(&file).unwrap()).bases(&bases).run().unwrap();
    }
}

#[test]
fn a_forged_entry_is_named_with_its_base() {
    let points = bases::<G1, _>(&sparse::<ArkG1>()).to_vec().unwrap();
    // The entry, and the base that it belongs to: a base itself, a sum or a row, and the last.
    for (builder, cases) in [
        (builder::<G1>().method(Method::Subsets).window(4), [(3, 22), (6, 22), (21, 62)]),
        (builder().method(Method::Bgmw).rows(2), [(4, 22), (5, 22), (13, 62)]),
    ] {
        let table = builder.build(&points).unwrap();
        assert_eq!(table.table_bytes() as usize / table.layout().entry_bytes(), cases[2].0 + 1);
        for (entry, base) in cases {
            for edit in [&as_point(plus_order_3) as &dyn Fn(&mut [u8]), &|entry| entry.fill(0)] {
                let error = Verification::new(&forged(&table, &[entry], edit)).run().unwrap_err();
                assert!(error.to_string().contains(&format!("entry {entry} is wrong")), "{error}");
                assert_eq!(error.base_index(), Some(base));
            }
        }
    }
}

#[test]
fn a_forged_list_of_identities_is_refused() {
    let bases = bases::<G1, _>(&sparse::<ArkG1>());
    let table = small::<G1>(Method::Bgmw).build(&bases.to_vec().unwrap()).unwrap();
    let flipped = |bits: u8| {
        let mut body = table.entries().unwrap().to_vec();
        body[table.table_bytes() as usize - 32] ^= bits;
        body
    };
    // Base 2 moves to place 3, so the list still fits the layout.
    let moved = with_header(&table, &flipped(0b1100), table.bases_digest());
    assert_refused(Verification::new(&moved).run(), "the digest of other bases");
    let relabelled = forged(&moved, &[], |_| ());
    assert_refused(Verification::new(&relabelled).bases(&bases).run(), "base 2 is not the one in file");

    let (file, body) = (tempfile::NamedTempFile::new().unwrap(), flipped(0b1000));
    let info =
        fixbase::TableInfo::new(*table.layout(), table.bases_digest(), blake3::hash(&body).into(), None);
    fs::write(&file, [info.to_header(), body].concat()).unwrap();
    assert!(Table::<G1>::load(&file).unwrap_err().to_string().contains("list of identities"));
}

#[test]
fn the_cache_finds_a_table_whose_identities_it_did_not_expect() {
    let (folder, bases) = (tempfile::tempdir().unwrap(), bases::<G1, _>(&sparse::<ArkG1>()));
    for hint in [0, 20, 63] {
        let builder = Table::<G1>::builder(Budget::table_bytes(32 << 10)).identities(hint);
        for built in [true, false] {
            let cached =
                Cache::new(folder.path()).get_or_build(&[0; 32], &builder, 70, || bases.to_vec()).unwrap();
            assert_eq!((cached.built, cached.warning, cached.table.layout().identities()), (built, None, 63));
            Verification::new(&cached.table).bases(&bases).run().unwrap();
        }
    }
}
