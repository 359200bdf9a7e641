//! The build script of each replacing crate. It tells the crate whether it is optimised, which no `cfg` does.

fn main() {
    println!("cargo::rerun-if-changed=../common/opt_level.rs");
    println!("cargo::rustc-env=FIXBASE_OPT_LEVEL={}", std::env::var("OPT_LEVEL").unwrap_or_default());
}
