//! What becomes of whatever stands where the command is told to write.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use assert_cmd::prelude::*;

use crate::common::*;

const GENERATE: &str = "generate mainnet --points 2 --budget 0 -o";
const PLOT: &str = "compare --points 1 --scalar-bits 8 --budget 0 --plot";

#[test]
fn a_replaced_table_keeps_its_permissions() {
    let folder = Folder::new();
    folder.write("t", "");
    for mode in [0o600, 0o666, 0o440] {
        fs::set_permissions(folder.path("t"), Permissions::from_mode(mode)).unwrap();
        folder.ok(&format!("{GENERATE} t"));
        assert_eq!(folder.path("t").metadata().unwrap().permissions().mode() & 0o7777, mode);
    }
}

#[test]
fn links_are_followed_though_they_dangle() {
    let folder = Folder::new();
    fs::create_dir(folder.path("store")).unwrap();
    for (link, target) in
        [("t", "store/latest"), ("store/latest", "v1"), ("lost", "absent/t"), ("loop", "loop")]
    {
        symlink(target, folder.path(link)).unwrap();
    }
    for _dangling_and_then_not in 0..2 {
        folder.write("store/.v1.Ab12cd.draft", "left by a killed run");
        folder.ok(&format!("{GENERATE} t"));
        assert_eq!(folder.json("inspect store/v1")["points"], 2);
        assert_eq!(fs::read_dir(folder.path("store")).unwrap().count(), 2);
    }
    folder.fails(&format!("{GENERATE} lost"), 1, "error: lost: ");
    folder.fails(&format!("{GENERATE} loop"), 1, "error: loop: ");
    assert!(["t", "store/latest", "lost", "loop"].iter().all(|link| folder.path(link).is_symlink()));
}

#[test]
fn only_force_replaces_a_file_that_is_no_table() {
    let folder = Folder::new();
    folder.write("bases", GENERATOR);
    symlink("bases", folder.path("link")).unwrap();
    for rest in ["- -o bases < bases", "/dev/stdin -o bases < bases", "link -o bases", "mainnet -o link"] {
        let output = folder.shell(&format!("\"$0\" generate {rest}")).output().unwrap();
        assert_failed(output, 1, "error: ");
        assert_eq!(folder.read("bases"), GENERATOR.as_bytes());
    }
    assert_failed(folder.shell("cat bases | \"$0\" generate - -o bases").output().unwrap(), 1, "--force");
    folder.ok(&format!("{GENERATE} bases --force"));
    assert_eq!(folder.json("inspect bases")["points"], 2);
}

#[test]
fn a_log_is_never_replaced() {
    let folder = Folder::new();
    symlink("/dev/stdout", folder.path("out")).unwrap();
    for rest in ["out >> log", "log >> log", "log 2>> log", "/dev/fd/3 3>> log"] {
        folder.write("log", "earlier lines\n");
        folder.shell(&format!("\"$0\" {GENERATE} {rest}")).assert().code(1);
        assert!(folder.read("log").starts_with(b"earlier lines\n"), "{rest}");
    }
}

#[test]
fn a_plot_replaces_only_a_picture() {
    let folder = Folder::new();
    folder.write("key", "kept");
    folder.write("bases.svg", GENERATOR);
    symlink("key", folder.path("link.svg")).unwrap();
    folder.fails(&format!("{PLOT} link.svg"), 1, "link.svg: the plot would replace");
    folder.fails(&format!("{PLOT} bases.svg bases.svg"), 1, "bases.svg: the plot would replace");
    assert_eq!([folder.read("key"), folder.read("bases.svg")], [b"kept", GENERATOR.as_bytes()]);
    folder.ok(&format!("{PLOT} bases.svg"));
    assert!(folder.read("bases.svg").starts_with(b"<svg"));
}
