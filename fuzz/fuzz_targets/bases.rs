#![no_main]

mod inputs;

use fixbase::AnyCurve;
use fixbase_formats::SetupFile;
use fixbase_tablegen::{AnyBases, Basis, Input, KeySection, Order, Selection};

fn read(curve: AnyCurve, input: &Input, selection: Selection) {
    match AnyBases::read_any(curve, input, selection) {
        Ok(bases) => check(&bases),
        // Any length of a key must lead to its own curve, and to each section.
        Err(error) if error.to_string().ends_with("give --section") => {
            for (&curve, &section) in
                AnyCurve::all().iter().flat_map(|c| KeySection::ALL.iter().map(move |s| (c, s)))
            {
                let selection = Selection::default().section(section).order(selection.order);
                AnyBases::read_any(curve, input, selection).iter().for_each(check);
            }
        }
        Err(_) => {}
    }
}

fn check(bases: &AnyBases) {
    if let Ok(decoded) = bases.to_points() {
        assert_eq!((decoded.len(), decoded.identities()), (bases.len(), bases.identities().unwrap()));
        assert_eq!(AnyBases::from_points(decoded).digest().unwrap(), bases.digest().unwrap());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the options, so that a real file is a seed as it stands.
    let selection = Selection::default()
        .basis([None, Some(Basis::Monomial), Some(Basis::Lagrange)][bytes.len() % 3])
        .domain([None, None, None, Some(1), Some(2)][bytes.len() % 5])
        .order([None, None, Some(Order::Natural), Some(Order::BitReversed)][bytes.len() / 2 % 4])
        .roots((bytes.len() % 11 == 0).then_some(7));
    let curves = AnyCurve::all();
    for input in inputs::inputs(bytes) {
        match bytes.len() % 7 {
            0 => drop(SetupFile::read(&input, 4)),
            1 | 2 => read(AnyCurve::default(), &input, selection),
            3 => read("bn254".parse().unwrap(), &input, selection),
            _ => read(curves[bytes.len() / 7 % curves.len()], &input, selection),
        }
    }
});
