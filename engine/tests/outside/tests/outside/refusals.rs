//! What the arithmetic cannot serve fails to build, and the compiler gives the reason.

use std::path::Path;
use std::process::Command;

/// Builds an example, which must have one error for each of `reasons`.
fn check(example: &str, reasons: &[&str]) {
    let output = Command::new(env!("CARGO"))
        .args(["build", "--locked", "--color=never", "--features=refused", "--example", example])
        .arg("--target-dir")
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let complaints = String::from_utf8(output.stderr).unwrap();
    let errors = Vec::from_iter(complaints.split("\nerror[").skip(1));
    assert!(!output.status.success() && errors.len() == reasons.len(), "{complaints}");
    for reason in reasons {
        assert!(errors.iter().any(|error| error.contains(reason)), "{reason}: {complaints}");
    }
}

#[test]
fn a_prime_of_384_bits() {
    check("width", &["a curve's prime has at most 381 bits"]);
}

#[test]
fn a_curve_over_an_extension() {
    check("extension", &["takes a curve over a prime field"]);
}

#[test]
fn mistakes_in_declarations() {
    check("constants", &["an odd prime", "on the curve", "`CoordinateBytes` must be", "a name is"]);
}
