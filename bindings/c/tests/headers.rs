//! The headers against the Rust that they describe. `.ci/replacements` runs the tests in C.

use std::fs;

use fixbase::{AnyCurve, Encoding};

const HEADERS: &str = concat!(
    include_str!("../include/fixbase.h"),
    include_str!("../include/ckzg.h"),
    include_str!("../include/ckzg_csharp.h"),
    include_str!("../include/ckzg_go.h"),
    include_str!("../include/prover.h")
);

/// The arguments in the list that `text` starts inside.
fn arguments(text: &str) -> usize {
    let list = text.split(')').next().unwrap().replace("<'a, ", "<");
    list.split(',').filter(|argument| !["", "void"].contains(&argument.trim())).count()
}

#[test]
fn each_function_is_declared_with_as_many_arguments() {
    let mut count = 0;
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        for function in fs::read_to_string(file.unwrap().path()).unwrap().split("extern \"C\" fn ").skip(1) {
            let (name, rest) = function.split_once('(').unwrap();
            let start = format!("{}(", name.trim_end_matches("<'a>"));
            let declared =
                [' ', '*'].iter().find_map(|before| HEADERS.split_once(&format!("{before}{start}")));
            assert_eq!(declared.map(|(_, rest)| arguments(rest)), Some(arguments(rest)), "{name}");
            count += 1;
        }
    }
    assert_eq!(count, HEADERS.matches(");\n").count());
}

#[test]
fn every_curve_is_named_and_its_points_fit() {
    let sizes = AnyCurve::all().iter().map(|curve| {
        assert!(HEADERS.contains(&format!("\"{curve}\"")), "{curve}");
        curve.point_bytes(Encoding::Uncompressed).max(curve.point_bytes(Encoding::Coordinates))
    });
    assert!(HEADERS.contains(&format!("#define FIXBASE_MAX_POINT_BYTES {}\n", sizes.max().unwrap())));
}
