//! In every crate, imports run one way: between folders, inside them, and through re-exports.

mod modules;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use modules::{Crate, Name};

const MOST_FILES: usize = 16;

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// `folder`, and all below it that hold sources.
fn folders(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let is_source = |name: &str| !name.starts_with('.') && !["target", "node_modules"].contains(&name);
    let below = entries.filter(|path| is_source(&path.file_name().unwrap().to_string_lossy()));
    below.flat_map(|path| folders(&path)).chain([folder.into()]).collect()
}

/// Each import, between the two siblings that hold its ends. A parent's own code is a sibling of its children.
fn between_siblings(all: &Crate) -> BTreeSet<(Name, Name)> {
    let lifted = |(from, to): (Name, Name)| {
        let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count() + 1;
        (from[..depth.min(from.len())].to_vec(), to[..depth.min(to.len())].to_vec())
    };
    all.imports().into_iter().map(lifted).collect()
}

/// The imports that are left once every module that is in no circle has been taken away.
fn circles(all: &Crate) -> Vec<String> {
    let room = |(from, to): &(Name, Name)| from.len().max(to.len());
    let mut imports = between_siblings(all);
    loop {
        let before = imports.clone();
        imports.retain(|import| {
            let mut beside = before.iter().filter(|other| room(other) == room(import));
            beside.clone().any(|(from, _)| *from == import.1) && beside.any(|(_, to)| *to == import.0)
        });
        if imports == before {
            return imports
                .iter()
                .map(|(from, to)| format!("{} > {}", from.join("::"), to.join("::")))
                .collect();
        }
    }
}

#[test]
fn no_crate_has_a_circle() {
    let root = |folder: PathBuf| {
        ["lib.rs", "main.rs"].map(|name| folder.join(name)).into_iter().find(|root| root.exists())
    };
    let sources = folders(workspace()).into_iter().filter(|folder| folder.ends_with("src"));
    let crates: Vec<_> = sources.filter_map(root).map(|root| (Crate::at(&root), root)).collect();
    assert!(crates.len() >= 10 && crates.iter().map(|(all, _)| all.imports().len()).sum::<usize>() > 500);
    let found =
        crates.iter().map(|(all, root)| (root, circles(all))).filter(|(_, circles)| !circles.is_empty());
    let found: Vec<_> = found.collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_engine_declares_its_floors_from_the_lowest_up() {
    let engine = Crate::at(&workspace().join("engine/src/lib.rs"));
    let height = |name: &Name| engine.0[&Name::new()].children.iter().position(|floor| *floor == name[0]);
    for (from, to) in engine.imports().iter().filter(|(from, to)| !from.is_empty() && !to.is_empty()) {
        assert!(height(from) >= height(to), "{from:?} imports {to:?}");
    }
}

#[test]
fn no_folder_of_sources_is_a_heap() {
    for folder in folders(workspace()).iter().filter(|folder| folder.iter().any(|part| part == "src")) {
        let files =
            folder.read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_file()).count();
        assert!(files <= MOST_FILES, "{} has {files} files", folder.display());
    }
}

#[test]
fn every_kind_of_circle_is_seen() {
    let circles_in = |files: [(&str, &str); 4]| {
        circles(&Crate::new(&|name| {
            files.iter().find(|file| file.0 == name.join("/")).map(|file| file.1.into())
        }))
    };
    let top = ("", "mod a; mod b; pub use a::x::X; pub use b::B as Other;");
    let (a, x) = (("a", "pub mod x; pub use x::X;"), ("a/x", "use crate::{Other as O}; pub struct X(O);"));
    assert_eq!(circles_in([top, a, x, ("b", "pub struct B; // crate::X")]), [""; 0]);
    assert_eq!(circles_in([top, a, x, ("b", "pub struct B(Box<super::X>);")]), ["a > b", "b > a"]);
    let (a, x) = (("a", "mod x; struct A(x::X);"), ("a/x", "use super::*; pub struct X(Box<A>);"));
    assert_eq!(circles_in([top, a, x, ("b", "")]), ["a > a::x", "a::x > a"]);
}
