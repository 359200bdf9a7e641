//! What loading and calls do to their process: its threads and its files.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::SystemTime;

use fixbase_kzg::mainnet::{G1_LAGRANGE, G1_MONOMIAL, G2_MONOMIAL};
use rayon::prelude::*;

use crate::scalars;

/// What each test runs in a process of its own. Run with the other tests, it checks that a proof holds.
#[test]
fn a_node_proves_and_verifies() {
    let threads = || fs::read_dir("/proc/self/task").unwrap().count();
    let (before, kzg) = (threads(), ours::ethereum_kzg_settings(0));
    let loaded = format!("{kzg:?}");
    let blob = Box::new(ours::Blob::new(scalars(7)));
    let commitment = kzg.blob_to_kzg_commitment(&blob).unwrap().to_bytes();
    let (cells, proofs) = kzg.compute_cells_and_kzg_proofs(&blob).unwrap();
    let (indices, proofs) = (Vec::from_iter(0..128), proofs.map(|proof| proof.to_bytes()));
    assert!(kzg.verify_cell_kzg_proof_batch(&[commitment; 128], &indices, &*cells, &proofs).unwrap());
    assert!(kzg.recover_cells_and_kzg_proofs(&indices[64..], &cells[64..]).unwrap().0 == cells);

    assert!(loaded.contains("table_bytes"));
    assert_eq!(format!("{kzg:?}"), loaded, "a call has built a table");
    println!("started {} threads", threads().saturating_sub(before));
}

/// The first use is inside `par_iter`, and some calls are under the caller's own lock.
#[test]
fn a_node_starts_inside_its_pool() {
    let (blob, mutex) = (Box::new(ours::Blob::new(scalars(7))), Mutex::new(()));
    let commit = |task: usize| {
        let kzg = ours::ethereum_kzg_settings(0);
        let _held = task.is_multiple_of(2).then(|| mutex.lock().unwrap());
        *kzg.blob_to_kzg_commitment(&blob).unwrap()
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let all: Vec<_> = pool.install(|| (0..12).into_par_iter().with_max_len(1).map(commit).collect());
    assert_eq!(all, [commit(0); 12]);
}

/// The same points are loaded from memory and from a file, whose text is then changed.
#[test]
fn a_node_loads_its_setup_again() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let load = |lists: [&[u8]; 3]| {
        fs::write(&file, format!("4096 65 {}", hex::encode(lists.concat()))).unwrap();
        ours::KzgSettings::load_trusted_setup_file(file.path(), 0)
    };
    ours::KzgSettings::load_trusted_setup(G1_MONOMIAL, G1_LAGRANGE, G2_MONOMIAL, 0).unwrap();
    load([G1_LAGRANGE, G2_MONOMIAL, G1_MONOMIAL]).unwrap();
    load([G1_MONOMIAL, G2_MONOMIAL, G1_LAGRANGE]).unwrap_err();
    load([G1_LAGRANGE, G2_MONOMIAL, G1_MONOMIAL]).unwrap();
}

/// Runs one of those tests in a process whose home, and every other usual folder, is `home`. It gives
/// the stdout and the stderr.
fn run(test: &str, home: &Path, variables: &[(&str, &str)]) -> [String; 2] {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("process::a_node_{test}"), "--nocapture"])
        .current_dir(home)
        .env_clear()
        .envs(["HOME", "TMPDIR", "XDG_CACHE_HOME"].map(|name| (name, home)))
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(texts[0].contains("ok. 1 passed"), "{texts:?}");
    texts
}

fn run_node(home: &Path, variables: &[(&str, &str)]) -> String {
    let [stdout, stderr] = run("proves_and_verifies", home, variables);
    assert_eq!(stderr, "");
    stdout
}

fn files(folder: &Path) -> Vec<(PathBuf, SystemTime)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files =
        Vec::from_iter(entries.map(|entry| (entry.path(), entry.metadata().unwrap().modified().unwrap())));
    files.sort();
    files
}

#[test]
fn by_default_no_thread_is_started_and_no_file_written() {
    let home = tempfile::tempdir().unwrap();
    assert!(run_node(home.path(), &[]).contains("started 0 threads"));
    assert_eq!(files(home.path()), []);
}

#[test]
fn the_environment_names_threads_and_a_cache() {
    let home = tempfile::tempdir().unwrap();
    let node = |threads| run_node(home.path(), &[("FIXBASE_CACHE", "tables"), ("FIXBASE_THREADS", threads)]);
    assert!(node("3").contains("started 3 threads"));
    let cached = files(&home.path().join("tables"));
    assert_eq!(cached.iter().filter(|(path, _)| path.extension().unwrap() == "fxb").count(), 2);
    for no_count in ["1", "many", "1000000"] {
        assert!(node(no_count).contains("started 0 threads"));
    }
    assert_eq!(files(&home.path().join("tables")), cached, "the tables were built again");

    run("starts_inside_its_pool", home.path(), &[("FIXBASE_CACHE", "tables"), ("FIXBASE_THREADS", "2")]);
}

#[test]
fn a_setup_is_loaded_once_and_reported_on_request() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("file"), "").unwrap();
    let variables = [("FIXBASE_REPORT", "1"), ("FIXBASE_THREADS", "2"), ("FIXBASE_CACHE", "file/tables")];
    let [_, report] = run("loads_its_setup_again", home.path(), &variables);
    let kernel = format!("replaces c-kzg: kernel {}, ", fixbase_kzg::Kernel::detect());
    let parts = ["fixbase ", &kernel, " MiB of tables, 2 threads, ", "file/tables"];
    assert!(report.lines().count() == 1 && parts.iter().all(|part| report.contains(part)), "{report}");
}
