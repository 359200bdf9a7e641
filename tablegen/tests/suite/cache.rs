//! The cache.

use std::fs;

use fixbase::bls12_381::G1;
use fixbase::{Method, TableInfo};
use fixbase_tablegen::{Cache, Cached, Error};

use crate::common::*;
use crate::generate::{builder, files_in};

/// The table of three points from the `first` power on. Whatever its source, it must be that table.
fn get(cache: &Cache, first: usize, method: Method) -> Cached<G1> {
    let bases = bases::<G1, _>(&monomial::<ArkG1>(first + 3)[first..]);
    let cached =
        cache.get_or_build(&[first as u8; 32], &builder().method(method), 3, || bases.to_vec()).unwrap();
    assert_eq!(
        (cached.table.bases_digest(), cached.table.layout().method()),
        (bases.digest().unwrap(), method)
    );
    cached
}

#[test]
fn a_table_is_built_once_for_its_bases_and_layout() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().join("new/folder"));
    for built in [true, false] {
        for (first, method) in [(0, Method::Bgmw), (1, Method::Bgmw), (0, Method::Lfg)] {
            let cached = get(&cache, first, method);
            assert_eq!((cached.built, cached.warning), (built, None));
        }
    }
    let no_bases = || -> Result<_, Error> { panic!("a cached table needs no bases") };
    cache.get_or_build::<G1, _>(&[0; 32], &builder().method(Method::Lfg), 3, no_bases).unwrap();
    assert_eq!(cache.entries().unwrap().len(), 3);
}

#[test]
fn a_damaged_or_swapped_table_is_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let [cache, other] = ["a", "b"].map(|name| Cache::new(folder.path().join(name)));
    let path_of =
        |cache, first| (get(cache, first, Method::Bgmw), Cache::entries(cache).unwrap().remove(0).path).1;
    let (path, foreign) = (path_of(&cache, 0), fs::read(path_of(&other, 1)).unwrap());
    let good = fs::read(&path).unwrap();
    let mut flipped = good.clone();
    *flipped.last_mut().unwrap() ^= 1;
    // The foreign entries, under a valid header that claims the right bases.
    let [own, alien] = [&good, &foreign].map(|file| TableInfo::from_header(file, file.len() as u64).unwrap());
    let label = TableInfo::new(*own.layout(), own.bases_digest(), alien.entries_digest(), None).to_header();
    let relabelled = [&label, &foreign[label.len()..]].concat();
    for bad in [&flipped, &good[..good.len() - 1], &[], &foreign, &relabelled] {
        fs::write(&path, bad).unwrap();
        assert!(get(&cache, 0, Method::Bgmw).warning.unwrap().contains("built again"));
        assert!(fs::read(&path).unwrap() == good && !get(&cache, 0, Method::Bgmw).built);
    }
}

#[test]
#[cfg(unix)]
fn a_link_in_the_cache_is_not_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, precious) = (Cache::new(folder.path().join("cache")), folder.path().join("precious"));
    fs::write(&precious, "mine").unwrap();
    get(&cache, 0, Method::Bgmw);
    for kind in ["fxb", "seal"] {
        let path = cache.entries().unwrap()[0].path.with_extension(kind);
        fs::remove_file(&path).and_then(|()| std::os::unix::fs::symlink(&precious, &path)).unwrap();
        assert!(get(&cache, 0, Method::Bgmw).built && !get(&cache, 0, Method::Bgmw).built);
        assert_eq!(fs::read(&precious).unwrap(), b"mine");
    }
}

#[test]
#[cfg(unix)]
fn what_others_can_write_is_not_used() {
    use std::os::unix::fs::PermissionsExt;
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let chmod =
        |path: &std::path::Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("cache");
    let cache = Cache::new(&folder);
    get(&cache, 0, Method::Bgmw);
    let table = cache.entries().unwrap().remove(0).path;
    assert_eq!(["fxb", "seal", "lock"].map(|kind| mode(&table.with_extension(kind))), [0o600; 3]);
    assert_eq!(mode(&folder), 0o700);

    for open in [0o777, 0o1777, 0o770, 0o702] {
        chmod(&folder, open);
        for first in [0, 1] {
            let cached = get(&cache, first, Method::Bgmw);
            assert!(cached.built && cached.warning.unwrap().contains("other users can write"));
        }
    }
    chmod(&folder, 0o755);
    assert!(!get(&cache, 0, Method::Bgmw).built && cache.entries().unwrap().len() == 1);
    for file in [table.with_extension("seal"), table] {
        chmod(&file, 0o664);
        assert!(get(&cache, 0, Method::Bgmw).built && !get(&cache, 0, Method::Bgmw).built);
        assert_eq!(mode(&file), 0o600);
    }
    match std::os::unix::fs::chown(&folder, Some(54321), None) {
        Ok(()) => assert!(get(&cache, 0, Method::Bgmw).warning.unwrap().contains("another user")),
        Err(_) => eprintln!("skipped: only root can give a folder away"),
    }
}

#[test]
fn an_unusable_cache_is_only_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let warning = get(&Cache::new(folder.path().join("file/cache")), 0, Method::Bgmw).warning.unwrap();
    assert!(warning.ends_with("the table was built in memory"), "{warning}");

    // Here it is the last step, the save, that fails.
    let cache = Cache::new(folder.path());
    get(&cache, 0, Method::Bgmw);
    let path = cache.entries().unwrap().remove(0).path;
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    assert!(get(&cache, 0, Method::Bgmw).warning.unwrap().contains("cannot be used"));
}

#[test]
fn asking_from_inside_a_build_does_not_deadlock() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, bases) = (Cache::new(folder.path()), bases::<G1, _>(&monomial::<ArkG1>(3)));
    let nested = || {
        assert!(get(&cache, 0, Method::Bgmw).built);
        bases.to_vec()
    };
    cache.get_or_build::<G1, _>(&[0; 32], &builder().method(Method::Bgmw), 3, nested).unwrap();
    assert!(!get(&cache, 0, Method::Bgmw).built);
}

#[test]
fn clearing_removes_only_the_caches_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    let table = get(&cache, 0, Method::Bgmw).table;
    let own = cache.entries().unwrap()[0].path.file_name().unwrap().to_str().unwrap().to_owned();
    fs::write(folder.path().join(format!(".{own}.Ab12cd.draft")), "left by a killed run").unwrap();
    let others = [format!("{own}.bak"), "fixbase-mine.fxb".into(), "mine.fxb".into()];
    others.iter().for_each(|name| table.save(folder.path().join(name)).unwrap());

    assert_eq!(cache.clear().unwrap().len(), 1);
    assert_eq!(files_in(folder.path()), others);
    assert!(Cache::new(folder.path().join("absent")).clear().unwrap().is_empty());
}

/// Starts this test again in several processes, each of which notes that it was asked for the bases.
#[test]
fn processes_that_start_at_once_build_once() {
    const FOLDER: &str = "FIXBASE_TEST_FOLDER";
    if let Some(folder) = std::env::var_os(FOLDER).map(std::path::PathBuf::from) {
        let slow_bases = || {
            fs::write(folder.join(format!("built-by-{}", std::process::id())), "").unwrap();
            std::thread::sleep(std::time::Duration::from_millis(500));
            bases::<G1, _>(&monomial::<ArkG1>(3)).to_vec()
        };
        let cached = Cache::new(folder.join("cache"))
            .get_or_build::<G1, _>(&[0; 32], &builder(), 3, slow_bases)
            .unwrap();
        return assert_eq!((cached.table.points(), cached.warning), (3, None));
    }
    let folder = tempfile::tempdir().unwrap();
    // Under an emulator, the children need it too.
    let target = format!("CARGO_TARGET_{}_UNKNOWN_LINUX_GNU_RUNNER", std::env::consts::ARCH.to_uppercase());
    let (runner, this) = (std::env::var(target).unwrap_or_default(), std::env::current_exe().unwrap());
    let mut words = runner.split_whitespace().map(std::ffi::OsStr::new).chain([this.as_os_str()]);
    let mut command = std::process::Command::new(words.next().unwrap());
    command
        .args(words)
        .arg("processes_that_start_at_once")
        .env(FOLDER, folder.path())
        .stdout(std::process::Stdio::null());
    for mut child in [(); 8].map(|()| command.spawn().unwrap()) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(files_in(folder.path()).iter().filter(|name| name.starts_with("built-by")).count(), 1);
}
