//! Whether a sidecar is what its file says.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail, ensure};
use fixbase_kzg::{Blob, Bytes48, CELLS_PER_EXT_BLOB, Cell, ErrorKind, Kzg, versioned_hash};

use super::sidecar::{Record, Sidecar, Version};

/// `MAX_BLOB_COMMITMENTS_PER_BLOCK`. Since Fulu, each network has a schedule of lower limits.
const MOST_BLOBS: u64 = 4096;

/// Whether an error comes from the setup or the machine, and says nothing of the sidecar.
pub fn is_our_fault(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref().map(fixbase_kzg::Error::kind);
    !matches!(kind, None | Some(ErrorKind::Input | ErrorKind::FalseProof))
}

/// Compares the commitments and hashes that a file records with the true `commitments`.
pub fn check_recorded(sidecar: &Sidecar, commitments: &[Bytes48]) -> Result<()> {
    let compare = |record: Record, recorded: &[u8], right: &[u8]| {
        let (recorded, right) = (hex::encode(recorded), hex::encode(right));
        ensure!(recorded == right, "the file records another {record}, 0x{recorded}, in place of 0x{right}");
        Ok(())
    };
    for (recorded, right) in sidecar.values::<48>(Record::Commitment).iter().zip(commitments) {
        compare(Record::Commitment, recorded, right)?;
    }
    for (recorded, commitment) in sidecar.values::<32>(Record::Hash).iter().zip(commitments) {
        compare(Record::Hash, recorded, &versioned_hash(commitment))?;
    }
    Ok(())
}

/// A block has each blob and each column once, and its columns have the same commitments.
pub fn check_indices(sidecars: &[Sidecar]) -> Result<()> {
    let (mut holders, mut first_columns) = (BTreeMap::new(), BTreeMap::new());
    for sidecar @ Sidecar { place, blob, block, .. } in sidecars {
        let Some(index) = sidecar.index else { continue };
        if let Some(first) = holders.insert((block, blob.is_some(), index), place) {
            bail!("{place}: the index {index} appears twice in one block; the first is at {first}");
        }
        if blob.is_none() {
            let first: &Sidecar = first_columns.entry(block).or_insert(sidecar);
            let are_same = first.values::<48>(Record::Commitment) == sidecar.values(Record::Commitment);
            ensure!(
                are_same,
                "{place}: this column has other commitments than its block's first, at {}",
                first.place
            );
        }
    }
    Ok(())
}

/// Checks all that is recorded about one sidecar.
pub fn check(kzg: &Kzg, sidecar: &Sidecar) -> Result<()> {
    let proofs = sidecar.values(Record::Proof);
    ensure!(!proofs.is_empty(), "no proof goes with it, so nothing can be checked");
    check_versions(sidecar, sidecar.blob.is_none() || proofs.len() == CELLS_PER_EXT_BLOB)?;
    match &sidecar.blob {
        Some(blob) => check_blob(kzg, sidecar, blob, proofs),
        None => check_column(kzg, sidecar, proofs),
    }
}

fn check_versions(sidecar: &Sidecar, has_cell_proofs: bool) -> Result<()> {
    let blob_index = sidecar.index.filter(|_| sidecar.blob.is_some());
    let mut most_blobs = MOST_BLOBS;
    for version in &sidecar.versions {
        let (needs_cell_proofs, limit) = match version {
            Version::BlobProofs => (false, MOST_BLOBS),
            Version::CellProofs => (true, MOST_BLOBS),
            Version::Deneb => (false, 6),
            Version::Electra => (false, 9),
            // Nodes still serve a `BlobSidecar`, whose type has room for one proof.
            Version::Fulu => (blob_index.is_none() || has_cell_proofs, MOST_BLOBS),
            Version::Unknown => bail!("its version is none of 0, 1, deneb, electra, fulu and gloas"),
        };
        let kind = |cell_proofs: bool| if cell_proofs { "cell proofs" } else { "a blob proof" };
        let (has, needs) = (kind(has_cell_proofs), kind(needs_cell_proofs));
        ensure!(has == needs, "it has {has}, but its version or its proofs' key calls for {needs}");
        most_blobs = most_blobs.min(limit);
    }
    match blob_index {
        Some(index) if index >= most_blobs => {
            bail!("its index is {index}, but a block has {most_blobs} blobs at most")
        }
        _ => Ok(()),
    }
}

fn check_blob(kzg: &Kzg, sidecar: &Sidecar, blob: &Blob, proofs: &[Bytes48]) -> Result<()> {
    let commitment = match sidecar.values(Record::Commitment) {
        [recorded] => *recorded,
        _ if sidecar.is_from_pool && sidecar.index.is_none() => kzg.blob_to_kzg_commitment(blob)?,
        _ => bail!("no commitment goes with it"),
    };
    match proofs {
        [proof] => kzg.check_blob_kzg_proof(blob, &commitment, proof)?,
        _ => kzg.check_blob_cell_kzg_proof_batch(&[blob], &[commitment], proofs)?,
    }
    let cells: &[Cell] = sidecar.values(Record::Cell);
    if !cells.is_empty()
        && let Some(index) =
            cells.iter().zip(kzg.compute_cells(blob)?).position(|(cell, right)| *cell != right)
    {
        bail!("cell {index} is not the blob's");
    }
    check_recorded(sidecar, &[commitment])
}

fn check_column(kzg: &Kzg, sidecar: &Sidecar, proofs: &[Bytes48]) -> Result<()> {
    let (cells, commitments): (&[Cell], &[Bytes48]) =
        (sidecar.values(Record::Cell), sidecar.values(Record::Commitment));
    ensure!(
        !commitments.is_empty(),
        "it holds no commitments, so nothing can be checked; Gloas keeps them in the block"
    );
    let index = sidecar.index.context("it has no index")?;
    let columns = CELLS_PER_EXT_BLOB as u64;
    ensure!(index < columns, "its index is {index}, but a block has {columns} columns");
    let check_blobs = |blobs: Range<usize>| -> Result<()> {
        let indices = vec![index; blobs.len()];
        Ok(kzg.check_cell_kzg_proof_batch(
            &commitments[blobs.clone()],
            &indices,
            &cells[blobs.clone()],
            &proofs[blobs],
        )?)
    };
    match check_blobs(0..cells.len()) {
        Ok(()) => check_recorded(sidecar, commitments),
        Err(error) if is_our_fault(&error) => Err(error),
        Err(error) => (0..cells.len())
            .try_for_each(|blob| check_blobs(blob..blob + 1).map_err(|error| anyhow!("blob {blob}, {error}")))
            .and(Err(error)),
    }
}
