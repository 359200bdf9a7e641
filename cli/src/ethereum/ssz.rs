//! Sidecars in SSZ: the Beacon API's lists of blob or column sidecars, one of either, or a bundle.
//!
//! SSZ names no type, so each is tried in turn.

use anyhow::Result;
use fixbase_kzg::{Blob, Bytes48, Cell};
use libssz::SszDecode;
use libssz_derive::SszDecode;

use super::sidecar::{Record, Sidecar, share_out};

/// A `BeaconBlockHeader`, which names the block.
type Header = [u8; 112];

#[derive(SszDecode)]
struct BlobSidecar {
    index: u64,
    blob: Blob,
    commitment: Bytes48,
    proof: Bytes48,
    block: Header,
    _signature_and_inclusion_proof: [u8; 96 + 17 * 32],
}

#[derive(SszDecode)]
struct FuluColumn {
    index: u64,
    cells: Vec<Cell>,
    commitments: Vec<Bytes48>,
    proofs: Vec<Bytes48>,
    block: Header,
    _signature_and_inclusion_proof: [u8; 96 + 4 * 32],
}

/// Its commitments are in the block, which it names by a slot and a root.
#[derive(SszDecode)]
struct GloasColumn {
    index: u64,
    cells: Vec<Cell>,
    proofs: Vec<Bytes48>,
    block: [u8; 8 + 32],
}

#[derive(SszDecode)]
struct Bundle {
    commitments: Vec<Bytes48>,
    proofs: Vec<Bytes48>,
    blobs: Vec<Blob>,
}

pub fn blob_sidecar_bytes() -> usize {
    BlobSidecar::fixed_size()
}

/// Nothing, if the bytes have the shape of none of these types.
pub fn sidecars(name: &str, bytes: &[u8]) -> Option<Result<Vec<Sidecar>>> {
    let at = |offset: usize| format!("{name}, byte {offset}");
    let blob_sidecars = || {
        let sidecar = |(each, offset): (BlobSidecar, usize)| {
            let lists = [(Record::Commitment, &[each.commitment][..]), (Record::Proof, &[each.proof])];
            indexed(Sidecar::of_blob(at(offset), each.blob.into())?, &lists, each.index, &each.block)
        };
        Some(
            Vec::from_ssz_bytes(bytes)
                .ok()?
                .into_iter()
                .zip((0..).step_by(blob_sidecar_bytes()))
                .map(sidecar)
                .collect(),
        )
    };
    let columns = || {
        let parts = Vec::<Vec<u8>>::from_ssz_bytes(bytes).ok()?;
        parts
            .iter()
            .enumerate()
            .map(|(index, part)| column(&format!("{name}, entry {index}"), part))
            .collect()
    };
    // A blob's first bytes may look like offsets, but a second offset is never zero as an index's top is.
    let starts_with_index = bytes.get(4..8)? == [0; 4];
    (starts_with_index.then(blob_sidecars).flatten())
        .or_else(|| Some(column(name, bytes)?.map(|column| vec![column])))
        .or_else(columns)
        .or_else(|| Some(bundle(name, Bundle::from_ssz_bytes(bytes).ok()?)))
        .or_else(blob_sidecars)
}

fn bundle(name: &str, Bundle { commitments, proofs, blobs }: Bundle) -> Result<Vec<Sidecar>> {
    let blob = |(index, blob): (usize, &Blob)| Sidecar::of_blob(format!("{name}, blob {index}"), blob.into());
    let mut blobs = blobs.iter().enumerate().map(blob).collect::<Result<Vec<_>>>()?;
    share_out(Record::Commitment, commitments.as_flattened(), name, &mut blobs)?;
    share_out(Record::Proof, proofs.as_flattened(), name, &mut blobs)?;
    Ok(blobs)
}

fn column(place: &str, bytes: &[u8]) -> Option<Result<Sidecar>> {
    let column = |cells: Vec<Cell>, lists: &[(Record, &[Bytes48])], index: u64, block: &[u8]| {
        Some(
            Sidecar::of_column(place, cells.into_flattened()).and_then(|it| indexed(it, lists, index, block)),
        )
    };
    if let Ok(FuluColumn { index, cells, commitments, proofs, block, .. }) = SszDecode::from_ssz_bytes(bytes)
    {
        return column(cells, &[(Record::Commitment, &commitments), (Record::Proof, &proofs)], index, &block);
    }
    let GloasColumn { index, cells, proofs, block } = SszDecode::from_ssz_bytes(bytes).ok()?;
    column(cells, &[(Record::Proof, &proofs)], index, &block)
}

/// A sidecar with its lists, its index and its block.
fn indexed(
    mut sidecar: Sidecar,
    lists: &[(Record, &[Bytes48])],
    index: u64,
    block: &[u8],
) -> Result<Sidecar> {
    for (record, values) in lists {
        share_out(
            *record,
            values.as_flattened(),
            &sidecar.place.clone(),
            std::slice::from_mut(&mut sidecar),
        )?;
    }
    (sidecar.index, sidecar.block) = (Some(index), block.into());
    Ok(sidecar)
}
