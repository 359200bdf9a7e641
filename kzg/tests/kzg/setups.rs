//! A user's setup gives the right results or a clear error, and never a wrong commitment.

use std::slice::from_ref;

use fixbase_kzg::{Column, ErrorKind, Kzg, Setup};
use serde_json::json;

use crate::common::*;
use crate::toy::{self, Text};

#[test]
fn a_missing_section_is_derived_from_the_other() {
    let proved = &PROVED[0];
    // With one point fewer in G2, it is not taken for mainnet's.
    let mut text = Text::mainnet();
    text.g2.pop();
    let setup = text.load_after(Text::drop_lagrange).unwrap();
    let kzg = Kzg::new(&setup, NO_TABLE).unwrap();
    assert_eq!(kzg.blob_to_kzg_commitment(&proved.blob).unwrap(), proved.commitment);

    let setup = text.load_after(Text::drop_monomial).unwrap();
    let kzg = Kzg::new(&setup, NO_TABLE).unwrap();
    assert_eq!(kzg.compute_cells_and_kzg_proofs(&proved.blob).unwrap().1[..], proved.cell_proofs[..]);
}

#[test]
fn a_setup_that_is_too_short_or_missing_is_named() {
    let setup = Text::new(toy::secret(), 4, 2).load_after(|_| ()).unwrap();
    assert_eq!(setup.points(), 4);
    assert_error(Kzg::new(&setup, NO_TABLE), ErrorKind::Setup, &["setup.txt", "has 4 points", "4096"]);
    assert_error(Setup::load("no-such-setup.txt"), ErrorKind::Setup, &["no-such-setup.txt"]);
}

#[test]
fn a_verifier_that_lacks_its_point_in_g2_says_so() {
    let proved = &PROVED[0];
    let kzg = Kzg::new(&Text::mainnet().load_after(|text| text.g2.truncate(2)).unwrap(), NO_TABLE).unwrap();
    kzg.check_blob_kzg_proof(&proved.blob, &proved.commitment, &proved.proof).unwrap();
    let result = kzg.check_cell_kzg_proof_batch(
        &[proved.commitment],
        &[0],
        &proved.cells[..1],
        &proved.cell_proofs[..1],
    );
    assert_error(result, ErrorKind::Setup, &["2 points in G2", "needs 65"]);

    let column = Column::new(0, from_ref(&proved.commitment), &proved.cells[..1], &proved.cell_proofs[..1]);
    let error = kzg.check_columns(&[column.clone(), column]).unwrap_err();
    assert_eq!((error.kind(), error.bad_columns().len()), (ErrorKind::Setup, 2));
}

#[test]
fn bytes_are_a_setup_and_only_mainnets_points_are_spared_the_checks() {
    let json = |text: &Text| {
        let g1 = |list: &[[u8; 48]]| Vec::from_iter(list.iter().map(hex::encode));
        let g2 = Vec::from_iter(text.g2.iter().map(hex::encode));
        json!({"g1_lagrange": g1(&text.lagrange), "g1_monomial": g1(&text.monomial), "g2_monomial": g2})
            .to_string()
    };
    let mainnet = Text::mainnet();
    assert_eq!(
        format!("{:?}", Setup::from_bytes(json(&mainnet)).unwrap()),
        format!("{:?}", Setup::mainnet())
    );
    assert_eq!(Setup::from_bytes(json(&Text::new(toy::secret(), 8, 2)).as_bytes()).unwrap().points(), 8);
    assert_error(Setup::from_bytes(b"{}"), ErrorKind::Setup, &["the setup"]);

    let changes: [fn(&mut Text); 3] = [
        |text| text.lagrange.swap(4094, 4095),
        |text| text.monomial.swap(4094, 4095),
        |text| text.g2.swap(63, 64),
    ];
    for change in changes {
        let mut text = mainnet.clone();
        change(&mut text);
        assert_error(Setup::from_bytes(json(&text)), ErrorKind::Setup, &["the setup: its"]);
    }
}

#[test]
fn a_bad_point_is_refused_with_its_line() {
    let text = Text::new(toy::secret(), 16, 2);
    for bad in BAD_POINTS {
        assert_error(
            text.load_after(|text| text.lagrange[9] = bad),
            ErrorKind::Setup,
            &["setup.txt, line 12"],
        );
        assert_error(
            text.load_after(|text| text.monomial[15] = bad),
            ErrorKind::Setup,
            &["setup.txt, line 36"],
        );
    }
    let result = text.load_after(|text| text.lagrange[9] = OUTSIDE_SUBGROUP);
    assert_error(result, ErrorKind::Setup, &["subgroup"]);
}

#[test]
fn valid_points_that_are_no_setup_are_refused() {
    let (text, other) = (Text::new(toy::secret(), 128, 65), Text::new(5.into(), 128, 2));
    assert_eq!(text.load_after(|_| ()).unwrap().points(), 128);
    let refused = |cause: &str, change: &dyn Fn(&mut Text)| {
        assert_error(text.load_after(change), ErrorKind::Setup, &["setup.txt", cause]);
    };
    refused("natural order", &|text| text.lagrange = toy::bit_reversed(&text.lagrange));
    refused("natural order", &|text| text.lagrange.swap(126, 127));
    refused("natural order", &|text| text.lagrange = other.lagrange.clone());
    refused("natural order", &|text| text.g2[1] = other.g2[1]);
    refused("generator", &|text| text.lagrange[7] = IDENTITY);
    refused("generator", &|text| text.monomial = text.lagrange.clone());
    refused("generator", &|text| text.g2.swap(0, 1));
    refused("not the powers", &|text| text.monomial = other.monomial.clone());
    refused("not the powers", &|text| text.monomial[127] = IDENTITY);
    refused("identity", &|text| text.g2[1] = toy::g2(0.into()));
    for drop_section in [Text::drop_lagrange, Text::drop_monomial] {
        for index in [2, 30, 64] {
            refused("not the powers of its secret in G1", &|text| {
                drop_section(text);
                text.g2[index] = text.g2[index - 1];
            });
        }
    }
}

#[test]
fn a_bare_list_commits_in_natural_order_only_and_outlives_its_file() {
    let (file, lagrange) = (tempfile::NamedTempFile::new().unwrap(), Text::mainnet().lagrange);
    std::fs::write(&file, lagrange.as_flattened()).unwrap();
    let kzg = Kzg::new(&Setup::load(&file).unwrap(), NO_TABLE).unwrap();
    std::fs::write(&file, toy::bit_reversed(&lagrange).as_flattened()).unwrap();
    assert_eq!(kzg.blob_to_kzg_commitment(&PROVED[0].blob).unwrap(), PROVED[0].commitment);
    assert_error(Setup::load(&file), ErrorKind::Setup, &["blob order"]);
    std::fs::write(&file, toy::bit_reversed(&Text::new(toy::secret(), 8, 2).lagrange).as_flattened())
        .unwrap();
    assert_error(Setup::load(&file), ErrorKind::Setup, &["nothing proves"]);
}

#[test]
fn points_from_memory_are_checked_too() {
    let text = Text::new(toy::secret(), 8, 2);
    let mut g1: Vec<_> = text.monomial.into_iter().map(toy::blst_g1).collect();
    let g2: Vec<_> = text.g2.into_iter().map(toy::blst_g2).collect();
    assert_eq!(Setup::from_monomial(&g1, &g2).unwrap().points(), 8);
    assert_error(Setup::from_monomial(&[], &g2), ErrorKind::Setup, &[]);
    g1.swap(3, 4);
    assert_error(Setup::from_monomial(&g1, &g2), ErrorKind::Setup, &["not the powers"]);
    g1[5].y.l[0] ^= 1;
    assert_error(Setup::from_monomial(&g1, &[]), ErrorKind::Setup, &["g1[5]", "not on BLS12-381"]);
}
