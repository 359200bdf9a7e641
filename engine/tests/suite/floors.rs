//! Each module of the engine imports only from the floors below it.

use std::fs;
use std::path::{Path, PathBuf};

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// What follows each `crate::` or `super::` that reaches the top, in a file `depth` modules down.
fn reached(source: &str, depth: usize) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let paths = code.replace(&"super::".repeat(depth), "crate::");
    let first_word = |rest: &str| rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    paths.split("crate::").skip(1).map(first_word).collect()
}

#[test]
fn imports_run_downward() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    // lib.rs declares the floors from the lowest up.
    let lib = fs::read_to_string(top.join("lib.rs")).unwrap();
    let declared = lib
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let floors: Vec<_> = declared.take_while(|&floor| floor != "tests").collect();
    assert!(
        floors.starts_with(&["support", "field", "scalar", "point", "kernel"]) && floors.contains(&"curves")
    );

    let mut imports = 0;
    for (height, floor) in floors.iter().enumerate() {
        for file in files(&top.join(floor)) {
            let depth = file.strip_prefix(&top).unwrap().iter().filter(|&part| part != "mod.rs").count();
            for target in reached(&fs::read_to_string(&file).unwrap(), depth) {
                assert!(floors[..=height].contains(&&*target), "{} imports crate::{target}", file.display());
                imports += 1;
            }
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}

#[test]
fn every_way_up_is_seen() {
    let source =
        "use crate::table::X;\n// crate::plan\nuse super::super::curves::Y; crate::Table; use crate::{a, b};";
    assert_eq!(reached(source, 2), ["table", "curves", "Table", ""]);
}
