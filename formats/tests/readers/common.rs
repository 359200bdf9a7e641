//! Files of a setup with a known secret, and the ways in which people save text.

pub use ark_bls12_381::G2Affine as ArkG2;
use fixbase::{AnyPoints, Curve, Encoding};
use fixbase_tablegen::{Bases, Format, Input, Result, Selection};

pub(crate) use crate::oracle::*;

pub fn blob_order<T: Clone>(items: &[T]) -> Vec<T> {
    let bits = items.len().ilog2();
    let reversed = |i: usize| (0..bits).fold(0, |reversed, bit| reversed << 1 | i >> bit & 1);
    (0..items.len()).map(|i| items[reversed(i)].clone()).collect()
}

/// c-kzg's current text, with 8 points of G1 and 3 of G2.
pub fn setup_text() -> String {
    format!(
        "8\n3\n{}{}{}",
        lines(&lagrange::<ArkG1>(8)),
        lines(&monomial::<ArkG2>(3)),
        lines(&monomial::<ArkG1>(8))
    )
}

/// The same in the specification's JSON, with a line for each point.
pub fn setup_json() -> String {
    let lists = serde_json::json!({
        "g1_lagrange": hex_of(&lagrange::<ArkG1>(8)),
        "g1_monomial": hex_of(&monomial::<ArkG1>(8)),
        "g2_monomial": hex_of(&monomial::<ArkG2>(3)),
    });
    format!("{lists:#}")
}

pub fn named(format: Format, bytes: impl AsRef<[u8]>) -> Input {
    input(bytes).with_format(format)
}

/// The bases that a file gives, decoded and compressed again.
pub fn read_input<C: Curve>(input: &Input, selection: Selection) -> Result<Vec<u8>> {
    let bases = Bases::<C>::read(input, selection)?;
    let bytes = AnyPoints::from_bases::<C>(&bases.to_vec()?).encode(Encoding::Compressed);
    assert_eq!(blake3::hash(&bytes), bases.digest()?);
    Ok(bytes)
}

pub fn read_with<C: Curve>(bytes: impl AsRef<[u8]>, selection: Selection) -> Result<Vec<u8>> {
    read_input::<C>(&input(bytes), selection)
}

pub fn read<C: Curve>(bytes: impl AsRef<[u8]>) -> Result<Vec<u8>> {
    read_with::<C>(bytes, Selection::default())
}

/// `text` as editors, shells and Windows save it.
pub fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    vec![
        ("as it is", text.into()),
        ("byte-order mark", marked.clone().into()),
        ("UTF-16 LE", utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("upper case", text.to_uppercase().into()),
        ("no last newline", text.trim_end().into()),
        ("blank lines", format!("\n\n{}", text.replace('\n', "\n\n")).into()),
        ("stray spaces", text.replace('\n', " \t\n \u{a0}").into()),
        ("title", format!("Exported on 2024-03-13\n======\n{text}").into()),
        ("title above an empty row", format!("A report,\n,\nweights,\n{text}").into()),
        ("Latin-1 title", [b"Donn\xe9es\n", text.as_bytes()].concat()),
        (
            "long title in UTF-16",
            utf16(&format!("\u{feff}{}\r\n{text}", "Значения ".repeat(25)), u16::to_le_bytes),
        ),
        ("framed comment", format!("########\n#TODO check these\n########\n{text}").into()),
        ("Japanese title", format!("設定ファイル\n{text}").into()),
        ("comments", format!("# 4096 values, {}\n// more\n{text}", "ab".repeat(32)).into()),
    ]
}
