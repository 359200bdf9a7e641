//! Reads and runs the official cases, here and in the tests of the replacement for rust_eth_kzg.
//!
//! A case is `<handler>/.../<case>/data.yaml`, under `kzg/` if there is such a folder. An output of
//! `null` means an error, which for bytes of the wrong length is that they do not fit our types.

use std::fs;
use std::path::{Path, PathBuf};

use yaml_rust2::{Yaml, YamlLoader};

/// Takes a handler's name and a case's input. It gives the output, or `None` if the input is malformed.
type Run = fn(&str, &Yaml) -> Option<Yaml>;

/// Runs the folder that `FIXBASE_VECTORS` names.
pub fn run_official(absent: &[&str], run: Run) {
    let root = PathBuf::from(std::env::var_os("FIXBASE_VECTORS").expect("FIXBASE_VECTORS is not set"));
    let root = if root.join("kzg").is_dir() { root.join("kzg") } else { root };
    println!("{} cases passed", run_folder(&root, absent, run));
}

/// Runs every case but those of the `absent` handlers, and counts them.
pub fn run_folder(root: &Path, absent: &[&str], run: Run) -> usize {
    let (mut count, mut failed) = (0, Vec::new());
    for handler in folders_in(root).filter(|folder| !absent.iter().any(|name| folder.ends_with(name))) {
        for path in cases_in(&handler) {
            let case = YamlLoader::load_from_str(&fs::read_to_string(&path).unwrap()).unwrap().remove(0);
            let output = run(handler.file_name().unwrap().to_str().unwrap(), &case["input"]);
            if output.unwrap_or(Yaml::Null) != case["output"] {
                failed.push(path);
            }
            count += 1;
        }
    }
    assert!(failed.is_empty(), "these cases failed: {failed:#?}");
    assert!(count > 0, "{} holds no cases", root.display());
    count
}

fn folders_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
}

fn cases_in(folder: &Path) -> Vec<PathBuf> {
    let own = Some(folder.join("data.yaml")).filter(|path| path.is_file());
    own.into_iter().chain(folders_in(folder).flat_map(|folder| cases_in(&folder))).collect()
}

pub fn list(yaml: &Yaml) -> &[Yaml] {
    yaml.as_vec().expect("a list")
}

/// The parser keeps an integer that is too large for `i64` as text.
pub fn index(yaml: &Yaml) -> u64 {
    match yaml {
        Yaml::Real(digits) => digits.parse().unwrap(),
        _ => yaml.as_i64().expect("an index").try_into().unwrap(),
    }
}

pub fn bytes(yaml: &Yaml) -> Vec<u8> {
    hex::decode(yaml.as_str().expect("hex text").trim_start_matches("0x")).unwrap()
}

pub fn array<const N: usize>(yaml: &Yaml) -> Option<Box<[u8; N]>> {
    bytes(yaml).try_into().ok()
}

pub fn arrays<const N: usize>(yaml: &Yaml) -> Option<Vec<Box<[u8; N]>>> {
    list(yaml).iter().map(array).collect()
}

pub fn references<T>(items: &[Box<T>]) -> Vec<&T> {
    items.iter().map(Box::as_ref).collect()
}

pub fn text(bytes: impl AsRef<[u8]>) -> Yaml {
    Yaml::String(format!("0x{}", hex::encode(bytes)))
}

pub fn texts(items: impl IntoIterator<Item: AsRef<[u8]>>) -> Yaml {
    Yaml::Array(items.into_iter().map(text).collect())
}

pub fn both_texts(
    (cells, proofs): (impl IntoIterator<Item: AsRef<[u8]>>, impl IntoIterator<Item: AsRef<[u8]>>),
) -> Yaml {
    Yaml::Array(vec![texts(cells), texts(proofs)])
}
