//! The calls in which a false proof is an error name what c-kzg, asked about each item, finds wrong.

use fastrand::Rng;
use fixbase_kzg::{Blob, Column, ErrorKind};

use crate::common::*;
use crate::oracle::*;

#[test]
fn the_first_false_proof_of_a_batch_is_named() {
    let batch = CellBatch::draw(&mut Rng::with_seed(10), &PROVED, 11);
    let blobs: Vec<&Blob> = PROVED.iter().map(|proved| &*proved.blob).collect();
    let (commitments, proofs): (Vec<_>, Vec<_>) =
        PROVED.iter().map(|proved| (proved.commitment, proved.proof)).unzip();
    let spoiled = |proofs: &[[u8; 48]], first: usize| {
        let is_false = |index: usize| index >= first && (index - first).is_multiple_of(3);
        Vec::from_iter(
            (0..proofs.len()).map(|index| if is_false(index) { unhex(GENERATOR) } else { proofs[index] }),
        )
    };
    for first in 0..11 {
        let CellBatch { commitments, indices, cells, proofs } = &batch;
        let result = KZG.check_cell_kzg_proof_batch(commitments, indices, cells, &spoiled(proofs, first));
        assert_error(result, ErrorKind::FalseProof, &[&format!("proof {first}: false")]);
    }
    for first in 0..blobs.len() {
        let result = KZG.check_blob_kzg_proof_batch(&blobs, &commitments, &spoiled(&proofs, first));
        assert_error(result, ErrorKind::FalseProof, &[&format!("proof {first}: false")]);
    }
}

#[test]
fn blobs_are_checked_against_their_cell_proofs() {
    let blobs: Vec<&Blob> = PROVED.iter().map(|proved| &*proved.blob).collect();
    let commitments: Vec<_> = PROVED.iter().map(|proved| proved.commitment).collect();
    let proofs: Vec<_> = PROVED.iter().flat_map(|proved| proved.cell_proofs.clone()).collect();
    let check = |blobs: &[&Blob], commitments: &[[u8; 48]], proofs: &[[u8; 48]]| {
        let by_hand = CellBatch {
            commitments: commitments.iter().flat_map(|&commitment| [commitment; 128]).collect(),
            indices: (0..128).cycle().take(proofs.len()).collect(),
            cells: blobs.iter().flat_map(|blob| extend(blob).unwrap()).collect(),
            proofs: proofs.into(),
        };
        let result = KZG.check_blob_cell_kzg_proof_batch(blobs, commitments, proofs);
        assert_eq!(result.is_ok(), by_hand.verify_after(|_| ()).unwrap_or(false));
        result
    };
    check(&blobs, &commitments, &proofs).unwrap();
    check(&[], &[], &[]).unwrap();

    let (blobs, commitments, mut proofs) = (&blobs[..2], &commitments[..2], proofs[..256].to_vec());
    let mut changed = PROVED[1].blob.clone();
    changed[70_001] ^= 1;
    assert_error(check(&[blobs[0], &changed], commitments, &proofs), ErrorKind::FalseProof, &["of blob 1"]);
    assert_error(check(blobs, &[commitments[1]; 2], &proofs), ErrorKind::FalseProof, &["cell 0 of blob 0"]);
    refused(check(blobs, &[commitments[0], OUTSIDE_SUBGROUP], &proofs), "commitment 1: ");
    refused(check(blobs, &commitments[..1], &proofs), "commitments: 1 given");
    refused(
        check(blobs, commitments, &proofs[..2]),
        "cell_proofs: 2 given, but blobs has 2, and each takes 128",
    );
    proofs.swap(200, 255);
    assert_error(
        check(blobs, commitments, &proofs),
        ErrorKind::FalseProof,
        &["proof 200: ", "cell 72 of blob 1"],
    );
}

#[test]
fn every_bad_column_is_named_and_no_good_one() {
    let changes: [fn(&mut CellBatch); 9] = [
        |column| column.cells[0][31] ^= 1,
        |column| column.proofs.swap(0, 1),
        |column| column.commitments[1] = IDENTITY,
        |column| column.indices.iter_mut().for_each(|index| *index ^= 1),
        |column| column.indices.fill(128),
        |column| column.cells[1] = [0xff; 2048],
        |column| column.proofs[1] = OUTSIDE_SUBGROUP,
        |column| column.proofs.truncate(1),
        |column| column.proofs.push(IDENTITY),
    ];
    let mut rng = Rng::with_seed(11);
    // The first four changes leave a column well formed.
    for (count, bad, kinds) in
        [(0, 0, 4), (40, 0, 4), (1, 1, 4), (13, 1, 4), (13, 5, 4), (6, 6, 4), (14, 9, 9)]
    {
        let mut batches = Vec::from_iter(
            (0..count).map(|_| CellBatch::column(&PROVED[..rng.usize(2..=5)], rng.usize(..128))),
        );
        for (turn, place) in rng.choose_multiple(0..count, bad).into_iter().enumerate() {
            changes[turn % kinds](&mut batches[place]);
        }
        let expected =
            batches.iter().enumerate().filter_map(|(place, batch)| match batch.verify_after(|_| ()) {
                Ok(holds) => (!holds).then_some((place, ErrorKind::FalseProof)),
                Err(_) => Some((place, ErrorKind::Input)),
            });
        let columns = batches.iter().map(|b| Column::new(b.indices[0], &b.commitments, &b.cells, &b.proofs));
        let error = KZG.check_columns(&Vec::from_iter(columns)).err();
        let found = error.as_ref().map_or(&[][..], |error| error.bad_columns());
        assert_eq!(
            Vec::from_iter(found.iter().map(|(place, error)| (*place, error.kind()))),
            Vec::from_iter(expected)
        );
        assert_eq!((found.len(), error.is_some()), (bad, bad > 0));
    }
}

/// Joined, these lists are those of two good columns.
#[test]
fn a_column_cannot_make_up_for_its_neighbour() {
    let CellBatch { commitments, cells, proofs, .. } = CellBatch::column(&PROVED[..4], 9);
    let columns = [
        Column::new(9, &commitments[..2], &cells[..2], &proofs[..1]),
        Column::new(9, &commitments[2..], &cells[2..], &proofs[1..]),
    ];
    let message = "columns[0] (index 9), proofs: 1 given, but commitments has 2; 2 columns are bad in all";
    refused(KZG.check_columns(&columns), message);
}

#[test]
fn a_column_of_no_cells_is_malformed() {
    let (good, empty) = (CellBatch::column(&PROVED[..2], 9), CellBatch::default());
    let columns = [&good, &empty].map(|b| Column::new(9, &b.commitments, &b.cells, &b.proofs));
    assert!(matches!(KZG.check_columns(&columns).unwrap_err().bad_columns(), [(1, _)]));
    refused(KZG.check_columns(&columns[1..]), "columns[0] (index 9), cells: there are none");
}
