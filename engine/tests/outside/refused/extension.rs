//! A curve over an extension field.

use fixbase::AnyCurve;
use fixbase::ark06::Any;

fn curve<C: fixbase::Curve>() -> AnyCurve {
    AnyCurve::of::<C>()
}

fn main() {
    println!("{}", curve::<Any<ark_bls12_381::g2::Config>>());
}
