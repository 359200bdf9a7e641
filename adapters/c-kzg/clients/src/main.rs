//! A runner for `../race`: it reads `WORK ROUND` on each line, and answers with the nanoseconds that the
//! work took and a checksum of its result. Its argument is a setup file.

use std::path::PathBuf;
use std::time::Instant;

use alloy_eips::eip4844::BlobTransactionSidecar;
use alloy_eips::eip7594::BlobTransactionSidecarEip7594;
use c_kzg::{Blob, Bytes32, Bytes48, Cell, Error, KzgProof, KzgSettings};

const BLOBS: usize = 6;

/// The Go runner makes the same blobs.
fn blob(mut state: u64) -> Blob {
    Blob::new(std::array::from_fn(|at| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        (state >> 56) as u8 % if at % 32 == 0 { 0x73 } else { 0xff }
    }))
}

fn time<T>(work: impl FnOnce() -> Result<T, Error>, bytes: impl FnOnce(T) -> Vec<u8>) -> Result<(), Error> {
    let start = Instant::now();
    let (result, time) = (work()?, start.elapsed());
    let sum = bytes(result).iter().fold(0_u64, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    println!("{} {sum}", time.as_nanos());
    Ok(())
}

fn cell_bytes(cells: Box<[Cell; 128]>) -> Vec<u8> {
    cells.iter().flat_map(Cell::to_bytes).collect()
}

fn both_bytes((cells, proofs): (Box<[Cell; 128]>, Box<[KzgProof; 128]>)) -> Vec<u8> {
    cell_bytes(cells).into_iter().chain(proofs.iter().flat_map(|proof| **proof)).collect()
}

fn holds(verdict: bool) -> Vec<u8> {
    assert!(verdict);
    Vec::new()
}

fn main() -> Result<(), Error> {
    let setup = PathBuf::from(std::env::args_os().nth(1).expect("a setup file"));
    let (kzg, z) = (c_kzg::ethereum_kzg_settings(8), Bytes32::new([5; 32]));
    let blobs = Vec::from_iter((0..BLOBS as u64).map(blob));
    let (mut commitments, mut proofs, mut extended) = (Vec::new(), Vec::new(), Vec::new());
    for blob in &blobs {
        commitments.push(kzg.blob_to_kzg_commitment(blob)?.to_bytes());
        proofs.push(kzg.compute_blob_kzg_proof(blob, &commitments[proofs.len()])?.to_bytes());
        extended.push(kzg.compute_cells_and_kzg_proofs(blob)?);
    }
    let openings: Vec<_> =
        blobs.iter().map(|blob| kzg.compute_kzg_proof(blob, &z)).collect::<Result<_, _>>()?;
    let indices = Vec::from_iter(0..128);

    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (work, round) = line.split_once(' ').expect("a work and a round");
        let at = round.parse::<usize>().expect("a round") % BLOBS;
        let (blob, commitment, (cells, cell_proofs)) = (&blobs[at], commitments[at], &extended[at]);
        let cell_proofs: [Bytes48; 128] = cell_proofs.map(|proof| proof.to_bytes());
        let for_alloy = vec![(**blob).into()];
        if work.starts_with("load") {
            // The replacement remembers the last setup, which must not be the one that is timed.
            KzgSettings::load_trusted_setup_file(&setup, 7)?;
        }
        match work {
            "load-0" => time(|| KzgSettings::load_trusted_setup_file(&setup, 0), |_| Vec::new()),
            "load-8" => time(|| KzgSettings::load_trusted_setup_file(&setup, 8), |_| Vec::new()),
            "commit" => time(|| kzg.blob_to_kzg_commitment(blob), |point| point.to_vec()),
            "open" => time(|| kzg.compute_kzg_proof(blob, &z), |(proof, y)| [&proof[..], &y[..]].concat()),
            "prove-blob" => time(|| kzg.compute_blob_kzg_proof(blob, &commitment), |point| point.to_vec()),
            "verify-opening" => {
                let (proof, y) = openings[at];
                time(|| kzg.verify_kzg_proof(&commitment, &z, &y, &proof.to_bytes()), holds)
            }
            "verify-blob" => time(|| kzg.verify_blob_kzg_proof(blob, &commitment, &proofs[at]), holds),
            "verify-6-blobs" => {
                time(|| kzg.verify_blob_kzg_proof_batch(&blobs, &commitments, &proofs), holds)
            }
            "cells" => time(|| kzg.compute_cells(blob), cell_bytes),
            "cells-and-proofs" => time(|| kzg.compute_cells_and_kzg_proofs(blob), both_bytes),
            "recover" => time(|| kzg.recover_cells_and_kzg_proofs(&indices[64..], &cells[64..]), both_bytes),
            "verify-128-cells" => time(
                || kzg.verify_cell_kzg_proof_batch(&[commitment; 128], &indices, &**cells, &cell_proofs),
                holds,
            ),
            "alloy-blob-sidecar" => time(
                || BlobTransactionSidecar::try_from_blobs_with_settings(for_alloy, kzg),
                |sidecar| sidecar.commitments.iter().chain(&sidecar.proofs).flatten().copied().collect(),
            ),
            "alloy-cell-sidecar" => time(
                || BlobTransactionSidecarEip7594::try_from_blobs_with_settings(for_alloy, kzg),
                |sidecar| sidecar.commitments.iter().chain(&sidecar.cell_proofs).flatten().copied().collect(),
            ),
            _ => panic!("there is no work named {work}"),
        }?;
    }
    Ok(())
}
