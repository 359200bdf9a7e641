//! Points as lines of `x,y`.

use ark_bn254::G1Affine as ArkBn;
use ark_ec::AffineRepr;
use fixbase::Curve;
use fixbase::ark06::Bn254;
use fixbase::bls12_381::{G1, G2};
use fixbase_tablegen::{Basis, Format, Selection};

use crate::common::*;

fn text<A: AffineRepr>(points: &[A]) -> String {
    points.iter().map(|point| point.xy().unwrap_or_default()).map(|(x, y)| format!("{x},{y}\n")).collect()
}

#[test]
fn pairs_read_however_they_are_saved() {
    fn check<C: Curve, A: AffineRepr>(points: Vec<A>) {
        let file = text(&points);
        let quoted = format!("\"{}\"", file.trim_end().replace(',', "\",\"").replace('\n', "\"\n\""));
        let separated = [";", "\t", " ", ", "].map(|separator| file.replace(',', separator));
        for file in separated.into_iter().chain([
            quoted,
            format!("x,y\n{file}"),
            format!("My bases,\n,\nx,y\n{file}"),
        ]) {
            assert_eq!(read::<C>(&file).unwrap(), raw(&points), "{file}");
        }
        for (form, file) in saved_forms(&file) {
            assert_eq!(read::<C>(file).unwrap(), raw(&points), "{form}");
        }
        assert_eq!(
            read_input::<C>(&named(Format::Decimal, file), Selection::default()).unwrap(),
            raw(&points)
        );
    }
    check::<Bn254, ArkBn>(monomial(3));
    check::<Bn254, ArkBn>([vec![ArkBn::zero(); 70], monomial(2)].concat());
    check::<G1, ArkG1>([monomial(1), vec![ArkG1::zero()]].concat());
    assert_eq!(read::<Bn254>("1,2").unwrap(), raw(&monomial::<ArkBn>(1)));
    let converted = read_with::<Bn254>(text(&monomial::<ArkBn>(8)), in_basis(Basis::Lagrange));
    assert_eq!(converted.unwrap(), raw(&lagrange::<ArkBn>(8)));
}

#[test]
fn a_line_that_is_no_point_is_refused() {
    let points = monomial::<ArkBn>(3);
    let (good, ArkBn { x, y, .. }) = (text(&points), points[2]);
    for (line, cause) in [
        (format!("{x}"), "a line has two numbers"),
        (format!("{x},{y},1"), "a line has two numbers"),
        (format!("{x},,{y}"), "a value is missing"),
        (",".into(), "this row is empty"),
        (format!("{y},{x}"), "this point is not on the curve bn254"),
        (format!("{x},-{y}"), "`-"),
        (format!("{x},1.2E+76"), "`1.2E+76` is not a coordinate"),
        (format!("{x},{y}000"), "a coordinate of this point is not below"),
    ] {
        assert_refused(read::<Bn254>(format!("{good}{line}\n{good}")), &format!("line 4: {cause}"));
    }
    assert_refused(read::<Bn254>(format!("1.2E+76,{y}\n{good}")), "line 1: `1.2E+76` is not a coordinate");
    for (first, cause) in
        [(",2", "a line has two numbers"), ("1.0,2.0", "`1.0` is not a"), ("1,2,ok", "`ok` is not a")]
    {
        assert_refused(read::<Bn254>(format!("{first}\n{good}")), &format!("line 1: {cause}"));
    }
    for lost in ["about 1,2", "NaN,NaN", "n/a,2", "what,ever", ",", "#REF!,#REF!"] {
        assert_refused(read::<Bn254>(format!("x,y\n{lost}\n{good}")), "file, line 2: ");
    }
    assert_refused(read::<G1>(&good), "line 1: this point is not on the curve bls12-381-g1; it is on bn254");
    assert_refused(read::<Bn254>(text(&monomial::<ArkG1>(2))), "--curve bls12-381-g1");
    assert_refused(read::<G2>(&good), "lines of x,y are not read on bls12-381-g2");
    assert_refused(read_input::<Bn254>(&named(Format::Hex, &good), Selection::default()), "file");
}
