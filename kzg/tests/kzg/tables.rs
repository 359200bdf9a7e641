//! Budgets, the cache, kernels, threads and stacks change what a call costs, and never its result.

use std::error::Error as _;
use std::fs;
use std::path::{Path, PathBuf};
use std::slice::from_ref;
use std::sync::LazyLock;

use fixbase::bls12_381::G1;
use fixbase::{Table, TableInfo};
use fixbase_kzg::{Budget, Builder, Cache, Column, ErrorKind, Kernel, Kzg, Setup, Work};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::common::*;
use crate::toy::{self, Text};

const SMALL_STACK: usize = 256 << 10;

fn builder(table_bytes: u64) -> Builder {
    Kzg::builder(&Setup::mainnet(), Budget::table_bytes(table_bytes))
}

fn tables_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "fxb")).collect()
}

#[track_caller]
fn assert_commits(kzg: &Kzg) {
    assert_eq!(kzg.blob_to_kzg_commitment(&PROVED[0].blob).unwrap(), PROVED[0].commitment);
}

fn assert_verifies(kzg: &Kzg) {
    let Proved { blob, commitment, proof, cells, cell_proofs } = &PROVED[0];
    let indices = Vec::from_iter(0..128);
    kzg.check_blob_kzg_proof(blob, commitment, proof).unwrap();
    kzg.check_blob_kzg_proof_batch(&[&**blob; 9], &[commitment; 9], &[proof; 9]).unwrap();
    kzg.check_cell_kzg_proof_batch(&[commitment; 128], &indices, cells, cell_proofs).unwrap();
    kzg.check_blob_cell_kzg_proof_batch(&[&**blob; 2], &[commitment; 2], &cell_proofs.repeat(2)).unwrap();
    let columns =
        [7, 8].map(|index| Column::new(index, from_ref(commitment), &cells[7..8], &cell_proofs[7..8]));
    assert!(matches!(kzg.check_columns(&columns).unwrap_err().bad_columns(), [(1, _)]));
}

/// Makes every kind of call.
fn assert_works(kzg: &Kzg) {
    let proved = &PROVED[0];
    proved.assert_repeated_by(kzg);
    assert_verifies(kzg);
    let (proof, y) = kzg.compute_kzg_proof(&proved.blob, &scalar(9)).unwrap();
    kzg.check_kzg_proof(&proved.commitment, &scalar(9), &y, &proof).unwrap();
    assert!(kzg.compute_cells(&proved.blob).unwrap() == proved.cells);
    let (indices, half) = (Vec::from_iter(64..128), &proved.cells[64..]);
    assert!(kzg.recover_cells(&indices, half).unwrap() == proved.cells);
    let recovered = kzg.recover_cells_and_kzg_proofs_batch(&indices, &[half, half]).unwrap();
    assert!(recovered[1].0 == proved.cells && recovered[1].1 == proved.cell_proofs);
}

#[test]
fn debug_output_is_short() {
    assert!(format!("{:?}", *KZG).len() < 300);
}

#[test]
fn each_table_is_made_when_first_needed_and_both_fit_the_budget() {
    let kzg = builder(6 << 20).build().unwrap();
    assert_verifies(&kzg);
    kzg.compute_cells(&PROVED[0].blob).unwrap();
    assert_eq!(kzg.table_bytes(), 0);
    assert_commits(&kzg);
    let commitments = kzg.table_bytes();
    kzg.prepare(Work::CellProofs).unwrap();
    assert!(0 < commitments && commitments < kzg.table_bytes() && kzg.table_bytes() <= 6 << 20);
    PROVED[0].assert_repeated_by(&kzg);
}

#[test]
fn the_verifiers_own_tables_keep_to_a_small_scratch() {
    assert_verifies(&Kzg::new(&Setup::mainnet(), NO_TABLE.with_scratch_bytes(1 << 10)).unwrap());
}

#[test]
fn a_budget_that_is_too_small_names_the_least() {
    assert_error(builder(1000).build(), ErrorKind::Table, &[]);
    let kzg = builder(1 << 20).build().unwrap();
    assert_commits(&kzg);
    assert_error(kzg.compute_cells_and_kzg_proofs(&PROVED[0].blob), ErrorKind::Table, &["at least 1179648"]);
}

#[test]
fn one_table_can_have_the_whole_budget() {
    let kzg = builder(4 << 20).only(Work::Commitments).prepared().build().unwrap();
    assert!((2 << 20..=4 << 20).contains(&kzg.table_bytes()));
    assert_commits(&kzg);
    assert_error(kzg.compute_cells_and_kzg_proofs(&PROVED[0].blob), ErrorKind::Table, &["Commitments only"]);
}

#[test]
fn every_call_works_on_every_kernel_and_a_small_stack() {
    LazyLock::force(&PROVED);
    // One file serves every kernel, so only the first builds the tables.
    let folder = tempfile::tempdir().unwrap();
    for &kernel in Kernel::ALL.iter().rev().filter(|kernel| kernel.is_available()) {
        let kzg =
            builder(0).kernel(kernel).cache(Cache::new(folder.path())).single_threaded().build().unwrap();
        let thread = std::thread::Builder::new().stack_size(SMALL_STACK);
        thread.spawn(move || assert_works(&kzg)).unwrap().join().unwrap();
    }
}

#[test]
fn first_calls_from_inside_a_pool_do_not_deadlock() {
    LazyLock::force(&PROVED);
    let folder = tempfile::tempdir().unwrap();
    for threads in [7, 1] {
        let kzg = builder(4 << 20).cache(Cache::new(folder.path())).build().unwrap();
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(SMALL_STACK).build().unwrap();
        pool.install(|| {
            PROVED.par_iter().for_each(|proved| proved.assert_repeated_by(&kzg));
            assert_works(&kzg);
        });
    }
}

/// A worker that waited for its own jobs would take the next item, and so enter the lock again.
#[test]
fn a_prepared_kzg_and_its_setup_can_be_made_under_a_lock_inside_a_pool() {
    let (proved, mut text) = (&PROVED[0], Text::mainnet());
    text.g2.truncate(2);
    let kzg = LazyLock::new(|| {
        let setup = Setup::from_compressed(&text.lagrange, &[], &text.g2).checked().unwrap();
        Kzg::builder(&setup, Budget::table_bytes(1 << 20)).only(Work::Commitments).prepared().build().unwrap()
    });
    let check = || kzg.check_blob_kzg_proof(&proved.blob, &proved.commitment, &proved.proof).unwrap();
    let pool = ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| (0..32).into_par_iter().with_max_len(1).for_each(|_| check()));
}

#[test]
fn preparing_may_race_with_first_calls_inside_a_pool() {
    LazyLock::force(&PROVED);
    let folder = tempfile::tempdir().unwrap();
    let kzg = builder(2 << 20).cache(Cache::new(folder.path())).build().unwrap();
    ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| {
        (0..8).into_par_iter().with_max_len(1).for_each(|task| match task % 4 {
            0 => kzg.prepare(Work::Commitments).unwrap(),
            _ => assert_commits(&kzg),
        });
    });
    assert!(kzg.cache_warnings().is_empty());
}

#[test]
fn a_cached_table_is_opened_and_a_damaged_one_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let commit = || {
        let kzg = builder(2 << 20).cache(Cache::new(folder.path())).build().unwrap();
        assert_commits(&kzg);
        kzg.cache_warnings()
    };
    assert!(commit().is_empty());
    let [path] = &tables_in(folder.path())[..] else { panic!("one table is all that commitments need") };
    let (written, bytes) = (path.metadata().unwrap().modified().unwrap(), fs::read(path).unwrap());
    assert!(commit().is_empty());
    assert_eq!(path.metadata().unwrap().modified().unwrap(), written);

    fs::write(path, &bytes[..bytes.len() / 2]).unwrap();
    commit();
    assert!(fs::read(path).unwrap() == bytes);
}

#[test]
fn a_cache_that_cannot_be_written_is_a_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let kzg = builder(0).cache(Cache::new(file.path().join("cache"))).build().unwrap();
    assert_commits(&kzg);
    assert_eq!(kzg.cache_warnings().len(), 1);
}

#[test]
fn a_table_of_ones_own_must_be_of_the_setups_bases() {
    let natural: Vec<_> = Text::mainnet().lagrange.into_iter().map(toy::blst_g1).collect();
    let reversed = toy::bit_reversed(&natural);
    let with = |bases| builder(0).commitment_table(Table::<G1>::build(bases, NO_TABLE).unwrap())?.build();
    assert_commits(&with(&reversed).unwrap());
    assert_error(with(&natural), ErrorKind::Table, &["other bases"]);
    assert_error(with(&reversed[..4095]), ErrorKind::Table, &["other bases"]);
}

#[test]
fn a_table_is_judged_by_its_entries_and_not_by_its_header() {
    let natural: Vec<_> = Text::mainnet().lagrange.into_iter().map(toy::blst_g1).collect();
    let right = Table::<G1>::build(&toy::bit_reversed(&natural), Budget::table_bytes(1 << 20)).unwrap();
    let with_right_header = |entries: &[u8]| {
        let info = TableInfo::new(*right.layout(), right.bases_digest(), blake3::hash(entries).into(), None);
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, [&info.to_header()[..], entries].concat()).unwrap();
        builder(0).commitment_table(Table::load(file.path()).unwrap())?.build()
    };
    assert_commits(&with_right_header(right.entries().unwrap()).unwrap());

    let other = Table::<G1>::build(&natural, Budget::table_bytes(1 << 20)).unwrap();
    assert_error(with_right_header(other.entries().unwrap()), ErrorKind::Table, &["other bases"]);

    // About half of these keep the sign of the last base's y, and so its compressed form.
    let (size, per_base) = (right.layout().entry_bytes(), right.layout().entries_per_base());
    for bit in 0..8 {
        let mut entries = right.entries().unwrap().to_vec();
        entries[4095 * per_base * size + size / 2] ^= 1 << bit;
        assert_error(with_right_header(&entries), ErrorKind::Table, &["other bases"]);
    }
}

#[test]
fn an_error_of_another_crate_is_the_source() {
    let error = builder(1000).build().unwrap_err();
    assert_eq!(
        error.source().unwrap().downcast_ref::<fixbase::Error>().unwrap().kind(),
        fixbase::ErrorKind::Budget
    );

    let error = Setup::load(tempfile::tempdir().unwrap().path().join("absent")).unwrap_err();
    let source = error.source().unwrap().downcast_ref::<fixbase_tablegen::Error>().unwrap();
    assert_eq!(source.kind(), fixbase_tablegen::ErrorKind::Io(std::io::ErrorKind::NotFound));

    assert!(KZG.compute_cells(&constant_blob([0xff; 32])).unwrap_err().source().is_none());
}

#[test]
#[cfg(unix)]
#[allow(unsafe_code)]
fn a_mapped_cache_that_is_changed_in_place_gives_errors() {
    let (folder, blob) = (tempfile::tempdir().unwrap(), &PROVED[0].blob);
    // SAFETY: the files change only between calls.
    let cache = unsafe { Cache::new(folder.path()).mapped() };
    let open = || builder(0).cache(cache.clone()).prepared().build().unwrap();
    let (_builds, maps) = (open(), open());
    tables_in(folder.path()).iter().for_each(|path| fs::write(path, "").unwrap());
    for error in [maps.blob_to_kzg_commitment(blob).err(), maps.compute_cells_and_kzg_proofs(blob).err()] {
        assert!(error.unwrap().to_string().contains("changed in place"));
    }
    assert_commits(&open());
}
