//! Files whose format is given, and the file behind an input.

use ark_serialize::Compress;
use fixbase::Curve;
use fixbase::bls12_381::G1;
use fixbase_tablegen::Format::{self, *};
use fixbase_tablegen::{Bases, Input, Result, Selection, read_scalars_any};

use crate::common::*;

fn scalars(format: Format, file: impl AsRef<[u8]>) -> Result<Vec<u8>> {
    Ok(read_scalars_any(Default::default(), &named(format, file), 8)?.into_iter().step_by(32).collect())
}

fn points<C: Curve>(format: Format, file: impl AsRef<[u8]>) -> Result<Vec<u8>> {
    read_input::<C>(&named(format, file), Selection::default())
}

#[test]
fn formats_parse_as_they_print() {
    for &format in Format::ALL {
        assert_eq!(format.to_string().to_uppercase().parse::<Format>().unwrap(), format);
    }
    assert_refused("csv".parse::<Format>(), "the formats are binary, decimal");
}

#[test]
fn a_format_settles_each_ambiguous_file_of_scalars() {
    let (padded, wrapped) = (format!("{:064}\n", 10), format!("0x{}\n42\n", "1".repeat(62)));
    assert_eq!(scalars(Decimal, &padded).unwrap(), [10]);
    assert_eq!(scalars(Hex, &padded).unwrap(), [16]);
    assert_eq!(scalars(Decimal, &wrapped).unwrap(), [0x11, 42]);
    assert_eq!(scalars(WrappedHex, &wrapped).unwrap(), [0x42]);
    assert_eq!(scalars(WrappedHex, format!("{:060}\n0001{:056}\n00000002\n", 0, 0)).unwrap(), [1, 2]);
    assert_eq!(scalars(Hex, "# a comment\nff\n10\n").unwrap(), [255, 16]);
    assert_eq!(scalars(Binary, [b'7'; 32]).unwrap(), b"7");
    assert_eq!(scalars(Json, "[5, \"6\"]").unwrap(), [5, 6]);
}

#[test]
fn a_file_that_is_not_in_its_format_is_refused() {
    assert_refused(scalars(Decimal, "title\n5\n"), "line 1: this is not a scalar");
    assert_refused(scalars(Decimal, "5\nff\n"), "line 2: this is not a scalar");
    assert_refused(scalars(Decimal, [1; 32]), "line 1");
    assert_refused(scalars(WrappedHex, "0x12\n"), "line 1: a scalar ends after 2 hex digits");
    assert_refused(scalars(Json, "5\n6\n"), "not JSON");
    assert_refused(scalars(Ptau, "5\n"), "--format ptau is not for scalars");
    assert_refused(points::<G1>(Hex, setup_text()), "c-kzg's text");
    assert_refused(points::<G1>(CKzg, lines(&monomial::<ArkG1>(2))), "two counts");
    assert_refused(points::<G1>(Ptau, raw(&monomial::<ArkG1>(2))), "does not start as a .ptau");
    assert_refused(points::<G1>(Binary, serialized(&monomial::<ArkG1>(2), Compress::Yes)), "file");
    assert_refused(points::<G1>(Halo2, raw(&monomial::<ArkG1>(2))), "not read on bls12-381-g1");
}

#[test]
fn a_file_in_its_format_reads_as_it_does_unnamed() {
    let list = monomial::<ArkG1>(3);
    let files: [(_, Vec<u8>); 6] = [
        (CKzg, setup_text().into()),
        (Json, setup_json().into()),
        (Hex, lines(&list).into()),
        (Binary, raw(&list)),
        (Arkworks, serialized(&list, Compress::No)),
        (Gnark, include_bytes!("../../../tablegen/tests/data/bls12-381.srs").into()),
    ];
    for (format, file) in files {
        assert_eq!(points::<G1>(format, &file).unwrap(), read::<G1>(&file).unwrap(), "{format}");
    }
}

#[test]
fn bases_know_their_file_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link, copy] = ["file", "link", "copy"].map(|name| folder.path().join(name));
    std::fs::write(&file, lines(&monomial::<ArkG1>(2))).unwrap();
    let origin =
        Bases::<G1>::read(&Input::open(&file).unwrap(), Selection::default()).unwrap().origin().clone();
    assert!(!origin.is(&link));
    std::fs::hard_link(&file, &link).unwrap();
    std::fs::copy(&file, &copy).unwrap();
    assert!(
        origin.is(&file)
            && origin.is(&link)
            && !origin.is(&copy)
            && !Bases::<G1>::from_vec(Vec::new()).origin().is(&file)
    );
}
