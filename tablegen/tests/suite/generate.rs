//! Streamed generation, shards and tuning.

use std::error::Error;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use ark_ec::{AffineRepr, CurveGroup};
use fixbase::bls12_381::G1;
use fixbase::file::{Draft, Replace};
use fixbase::{AnyScalars, Budget, Builder, Curve, Encoding, Method, Table};
use fixbase_tablegen::{Bases, Basis, ErrorKind, Generation, Input, Selection, Shards, Slice, Verification};

use crate::common::*;

pub fn builder<C: Curve>() -> Builder<C> {
    Table::builder(Budget::table_bytes(1 << 20))
}

pub fn files_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Enough bases for several blocks, at little cost.
pub fn many_bases() -> Bases<G1> {
    let few = bases::<G1, _>(&monomial::<ArkG1>(61)).to_vec().unwrap();
    Bases::from_vec(few.into_iter().cycle().take(9000).collect())
}

pub fn two_rows() -> Builder<G1> {
    Table::builder(Budget::table_bytes(1 << 30)).method(Method::Bgmw).rows(2).glv(true)
}

#[test]
fn a_streamed_table_is_the_one_that_the_engine_saves() {
    fn same<C: Curve>(builder: Builder<C>, bases: &Bases<C>) {
        let folder = tempfile::tempdir().unwrap();
        let [streamed, saved] = ["streamed", "saved"].map(|name| folder.path().join(name));
        let info = Generation::new(builder.clone(), bases).write(&streamed).unwrap().info;
        builder.build(&bases.to_vec().unwrap()).unwrap().save(&saved).unwrap();
        assert!(fs::read(&streamed).unwrap() == fs::read(saved).unwrap(), "{:?}", info.layout());
        assert_eq!(info.bases_digest(), bases.digest().unwrap());
        Verification::new(&Table::<C>::load(streamed).unwrap()).bases(bases).run().unwrap();
    }
    fn check<C: Curve, A: AffineRepr>() {
        let bases = bases::<C, A>(&[monomial::<A>(4), vec![A::zero()]].concat());
        Method::ALL.iter().for_each(|&method| same(builder().method(method), &bases));
    }
    on_every_curve!(check);
    same(two_rows(), &many_bases());
    same(builder(), &Bases::<G1>::from_vec(Vec::new()));
}

#[test]
fn a_failed_or_cancelled_run_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    Table::<G1>::build(&[], Budget::table_bytes(0)).unwrap().save(&path).unwrap();
    let old = fs::read(&path).unwrap();

    let text = format!("{}8{:095}\n", lines(&monomial::<ArkG1>(70)), 4);
    let bad = Bases::<G1>::read(&input(text), Selection::default()).unwrap();
    let outside = "file, line 71 (points[70]): this point is outside the prime-order subgroup";
    assert_refused(Generation::new(builder(), &bad).write(&path), outside);
    assert_refused(Generation::new(builder(), &bad).shard("2/2".parse().unwrap()).write(&path), outside);

    let many = many_bases();
    let stop_early = |progress: fixbase_tablegen::Progress| match progress.done {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let cancelled = Generation::new(two_rows(), &many).progress(stop_early).write(&path);
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);

    let petabytes =
        Table::builder(Budget::table_bytes(u64::MAX)).method(Method::Lookup).window(24).rows(11).glv(false);
    assert_refused(Generation::new(petabytes, &many).write(&path), "of space, and the disk has");

    assert_eq!((files_in(folder.path()), fs::read(path).unwrap()), (vec!["table".into()], old));
}

#[test]
fn an_error_keeps_its_source() {
    let (folder, bases) = (tempfile::tempdir().unwrap(), bases::<G1, _>(&monomial::<ArkG1>(4)));
    let missing = Input::open(folder.path().join("absent")).unwrap_err();
    let source: &std::io::Error = missing.source().unwrap().downcast_ref().unwrap();
    assert_eq!(source.kind(), std::io::ErrorKind::NotFound);

    let too_small = Generation::new(Table::builder(Budget::table_bytes(1)).method(Method::Lookup), &bases);
    let refused = too_small.write(folder.path().join("table")).unwrap_err();
    let source: &fixbase::Error = refused.source().unwrap().downcast_ref().unwrap();
    assert_eq!(source.kind(), fixbase::ErrorKind::Budget);

    assert!(Bases::<G1>::read(&input("12x4"), Selection::default()).unwrap_err().source().is_none());
}

#[test]
fn a_table_never_replaces_its_own_bases() {
    let (folder, text) = (tempfile::tempdir().unwrap(), lines(&monomial::<ArkG1>(4)));
    let [path, alias] = ["bases", "alias"].map(|name| folder.path().join(name));
    fs::write(&path, &text).and_then(|()| fs::hard_link(&path, &alias)).unwrap();
    // Converted bases no longer need their file.
    for basis in [None, Some(Basis::Lagrange)] {
        let selection = Selection::default().basis(basis);
        let bases = Bases::<G1>::read(&Input::open(&path).unwrap(), selection).unwrap();
        for output in [&path, &alias] {
            assert_refused(Generation::new(builder(), &bases).write(output), "would replace its own bases");
            assert_eq!(fs::read_to_string(output).unwrap(), text);
        }
    }
}

#[test]
fn only_stale_drafts_of_the_same_table_are_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let others = [".other.Ab12cd.draft", ".table.my-notes.draft", "table.Ab12cd.draft"];
    for name in others.into_iter().chain([".table.Ab12cd.draft"]) {
        fs::write(folder.path().join(name), "left").unwrap();
    }
    let live = Draft::create(folder.path().join("table"), Replace::Table).unwrap();
    Generation::new(builder(), &bases::<G1, _>(&monomial::<ArkG1>(2)))
        .write(folder.path().join("table"))
        .unwrap();
    assert!(live.path().exists());
    drop(live);
    assert_eq!(files_in(folder.path()), [others[0], others[1], "table", others[2]]);
}

#[test]
#[allow(unsafe_code)]
fn a_reader_of_the_old_table_goes_on_unharmed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, points) = (folder.path().join("table"), monomial::<ArkG1>(40));
    Generation::new(builder(), &bases::<G1, _>(&points)).write(&path).unwrap();
    // SAFETY: the file is replaced below, and never changed in place.
    let old = unsafe { Table::<G1>::map(&path) }.unwrap();
    Generation::new(builder().method(Method::Bare), &bases::<G1, _>(&points[7..8])).write(&path).unwrap();
    Verification::new(&old).bases(&bases::<G1, _>(&points)).run().unwrap();
    assert_eq!(Table::<G1>::load(&path).unwrap().points(), 1);
}

#[test]
fn a_file_that_is_no_table_is_replaced_only_by_force() {
    let (folder, bases) = (tempfile::tempdir().unwrap(), bases::<G1, _>(&monomial::<ArkG1>(4)));
    let (path, whole) = (folder.path().join("circuit.zkey"), || Generation::new(builder(), &bases));
    fs::write(&path, "zkey").unwrap();
    for generation in [whole(), whole().shard(Slice::new(1, 2).unwrap())] {
        assert_refused(generation.write(&path), "circuit.zkey: this file is not a table");
        assert_eq!((fs::read(&path).unwrap(), files_in(folder.path()).len()), (b"zkey".to_vec(), 1));
    }
    whole().force().write(&path).unwrap();
    assert_eq!(Table::<G1>::load(&path).unwrap().points(), 4);
}

#[test]
fn shards_sum_to_the_whole() {
    fn check<C: Curve, A: AffineRepr>() {
        let (folder, points) = (tempfile::tempdir().unwrap(), monomial::<A>(10));
        let (bases, builder) = (bases::<C, A>(&points), builder::<C>().method(Method::Bare));
        let paths = [2, 0, 1].map(|index| {
            let path = folder.path().join(index.to_string());
            Generation::new(builder.clone(), &bases)
                .shard(Slice::new(index, 3).unwrap())
                .write(&path)
                .unwrap();
            Verification::new(&Table::<C>::load(&path).unwrap()).bases(&bases).run().unwrap();
            path
        });
        let shards = Shards::<C>::load(&paths).unwrap();
        let scalars = Vec::from_iter(1..=11_u8);
        for (first, n) in [(0, 0), (0, 2), (0, 7), (0, 10), (3, 3), (2, 7), (7, 1), (10, 0)] {
            let expected: A::Group =
                (1_u64..).zip(&points[first..][..n]).map(|(k, &p)| p * A::ScalarField::from(k)).sum();
            let sum = shards.msm_any(AnyScalars::small(&scalars[..n]).at(first)).unwrap();
            assert_eq!(sum.encode(Encoding::Compressed), raw(&[expected.into_affine()]));
        }
        assert_refused(shards.msm_any(AnyScalars::small(&scalars)), "11 scalars, but only 10 bases");
        assert_refused(
            shards.msm_any(AnyScalars::small(&scalars[..3]).at(8)),
            "past the end of the 10 bases",
        );
        assert_refused(shards.msm_any(AnyScalars::ones(&[1])), "no indices");

        let order = fixbase::AnyCurve::of::<C>().order();
        let last_is_order = [&vec![0; 9 * order.len()], order].concat();
        assert_refused(shards.msm_any_bytes(&last_is_order), "scalar 9 is not below the order");
        assert_eq!(
            shards.msm_any(AnyScalars::little_endian(&last_is_order).reduced()).unwrap().identities(),
            1
        );
    }
    on_every_curve!(check);
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_an_error() {
    let (folder, points) = (tempfile::tempdir().unwrap(), monomial::<ArkG1>(7));
    let write = |name: &str, points: &[ArkG1], slice: Option<&str>| {
        let (bases, path) = (bases::<G1, _>(points), folder.path().join(name));
        let slice = slice.map(|slice| slice.parse().unwrap());
        slice
            .into_iter()
            .fold(Generation::new(builder(), &bases), Generation::shard)
            .write(&path)
            .map(|_| path)
    };
    let [a, b] =
        [("a", "1/2"), ("b", "2/2")].map(|(name, slice)| write(name, &points[..6], Some(slice)).unwrap());
    // Its own slice is the same as b's, and only the other slice differs.
    let foreign = write("c", &[&points[6..], &points[1..6]].concat(), Some("2/2")).unwrap();
    let (third, whole) = (write("d", &points[..6], Some("2/3")).unwrap(), write("e", &points, None).unwrap());

    let open = |paths: &[&Path]| Shards::<G1>::load(paths);
    assert_refused(open(&[&a]), "shard 2/2 is missing");
    assert_refused(open(&[&b]), "shard 1/2 is missing");
    assert_refused(open(&[&a, &b, &a]), "repeats shard 1/2");
    assert_refused(open(&[&a, &foreign]), "c: this is a shard of other bases");
    assert_refused(open(&[&a, &third]), "one of 3 shards");
    assert_refused(open(&[&a, &b, &whole]), "e: this is a whole table");
    assert_refused(write("f", &points, Some("1/8")), "7 bases cannot fill 8 shards");
    let foreign = Table::<G1>::load(foreign).unwrap();
    assert_refused(
        Verification::new(&foreign).bases(&bases::<G1, _>(&points[..6])).run(),
        "shard of another list",
    );
    for text in ["0/2", "3/2", "1/0", "1", "-1/2"] {
        assert_refused(text.parse::<Slice>(), "with I from 1 to K");
    }
}

#[test]
fn tuning_keeps_the_fastest_that_it_timed() {
    let (folder, bases) = (tempfile::tempdir().unwrap(), bases::<G1, _>(&monomial::<ArkG1>(20)));
    let path = folder.path().join("table");
    let tuned = Generation::new(builder(), &bases).tune(Duration::from_secs(600)).write(&path).unwrap();
    let kept =
        tuned.trials.iter().find(|trial| trial.layout == *tuned.info.layout()).unwrap().seconds.unwrap();
    assert!(tuned.trials.len() > 1 && tuned.trials.iter().all(|trial| trial.seconds.unwrap() >= 0.99 * kept));
    Verification::new(&Table::<G1>::load(&path).unwrap()).bases(&bases).run().unwrap();

    let hurried = Generation::new(builder(), &bases).tune(Duration::ZERO).write(&path).unwrap();
    assert!(hurried.trials.iter().all(|trial| trial.seconds.is_none()));
    assert_eq!(*hurried.info.layout(), hurried.trials[0].layout);
    assert_eq!(files_in(folder.path()), ["table"]);
}
