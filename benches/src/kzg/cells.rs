//! The calls of EIP-7594.

use fixbase_kzg::{Bytes48, Cell, CellsAndProofs, Column, Kzg};
use rust_eth_kzg::DASContext;

use super::{BLOBS, BLOCK, Call, Contest, Job, LIBRARIES, c_points, holds, null_proofs};

const NO_PROOFS: [Bytes48; 0] = [];

/// The cells that a counter picks, as pairs of a blob and a cell index.
type Shape = fn(usize) -> Vec<(usize, usize)>;

impl Contest {
    pub(super) fn cell_calls(&self, measure: &mut impl FnMut(Call)) {
        let (Self { ours, c, rust, cases }, c_blobs) = (self, self.c_blobs());
        let c_bytes = |(cells, proofs): (Box<[c_kzg::Cell; 128]>, Box<[c_kzg::KzgProof; 128]>)| {
            flatten(cells.iter().map(c_kzg::Cell::to_bytes), proofs.iter().map(|proof| **proof))
        };
        let rust_bytes = |(cells, proofs): ([Box<Cell>; 128], [Bytes48; 128])| {
            flatten(cells.iter().map(Box::as_ref), proofs)
        };

        measure(call!(
            "compute_cells",
            |i| flatten(ours.compute_cells(&cases[i].blob).unwrap(), NO_PROOFS),
            flatten(c.compute_cells(&c_blobs[i]).unwrap().iter().map(c_kzg::Cell::to_bytes), NO_PROOFS),
            flatten(rust.compute_cells(&cases[i].blob).unwrap().iter().map(Box::as_ref), NO_PROOFS),
        ));
        measure(call!(
            "compute_cells_and_kzg_proofs",
            |i| our_bytes(ours.compute_cells_and_kzg_proofs(&cases[i].blob).unwrap()),
            c_bytes(c.compute_cells_and_kzg_proofs(&c_blobs[i]).unwrap()),
            rust_bytes(rust.compute_cells_and_kzg_proofs(&cases[i].blob).unwrap()),
        ));
        let halves = self.batches(BLOBS, every_other_cell);
        measure(call!(
            "recover_cells, 64 cells",
            |i| flatten(ours.recover_cells(&halves[i].indices, &halves[i].cells).unwrap(), NO_PROOFS),
            {
                let cells = null_proofs::recover_cells(c, &halves[i].indices, &halves[i].c_cells);
                flatten(cells.iter().map(c_kzg::Cell::to_bytes), NO_PROOFS)
            },
        ));
        measure(call!(
            "recover_cells_and_kzg_proofs, 64 cells",
            |i| our_bytes(ours.recover_cells_and_kzg_proofs(&halves[i].indices, &halves[i].cells).unwrap()),
            c_bytes(c.recover_cells_and_kzg_proofs(&halves[i].indices, &halves[i].c_cells).unwrap()),
            rust_bytes(
                rust.recover_cells_and_kzg_proofs(halves[i].indices.clone(), halves[i].cells.clone())
                    .unwrap()
            ),
        ));

        let shapes: [(_, Shape); 5] = [
            ("verify_cell_kzg_proof_batch, 1 cell", |i| vec![(i, 70 + i)]),
            ("verify_cell_kzg_proof_batch, a column of 6", |i| {
                (0..BLOBS).map(|blob| (blob, 70 + i)).collect()
            }),
            ("verify_cell_kzg_proof_batch, 128 cells", |i| (0..128).map(|cell| (i, cell)).collect()),
            ("verify_cell_kzg_proof_batch, a column of 21", |i| {
                (0..BLOCK).map(|blob| (blob, 70 + i)).collect()
            }),
            ("verify_cell_kzg_proof_batch, 128 columns of 21", whole_block),
        ];
        for (name, shape) in shapes {
            let batches = self.batches(BLOBS, shape);
            measure(call!(
                name,
                |i| batches[i].verify(ours),
                batches[i].verify_in_c(c),
                batches[i].verify_in_rust(rust)
            ));
        }
    }

    /// The calls on a whole block that the peers lack, against our other ways to do the same.
    pub(super) fn block_calls(&self, measure: &mut impl FnMut(Call)) {
        let (ours, block) = (&self.ours, self.batches(1, whole_block).remove(0));
        let column = |k: usize| {
            let run = k * BLOCK..(k + 1) * BLOCK;
            Column::new(
                k as u64,
                &block.commitments[run.clone()],
                &block.cells[run.clone()],
                &block.proofs[run],
            )
        };
        measure(call!(
            "check_columns, 128 of 21",
            ["fixbase", "our one call with no names"],
            |_| holds(ours.check_columns(&Vec::from_iter((0..128).map(column))).is_ok()),
            block.verify(ours),
        ));

        let halves = self.batches(BLOCK, every_other_cell);
        let (indices, lists) = (&halves[0].indices, Vec::from_iter(halves.iter().map(|half| &half.cells)));
        let joined = |blobs: Vec<CellsAndProofs>| Vec::from_iter(blobs.into_iter().map(our_bytes)).concat();
        measure(call!(
            "recover_cells_and_kzg_proofs_batch, 21 blobs",
            ["fixbase", "our own loop"],
            |_| joined(ours.recover_cells_and_kzg_proofs_batch(indices, &lists).unwrap()),
            joined(
                lists
                    .iter()
                    .map(|cells| ours.recover_cells_and_kzg_proofs(indices, cells).unwrap())
                    .collect()
            ),
        ));
    }

    /// The batch of each counter below `count`.
    fn batches(&self, count: usize, shape: Shape) -> Vec<CellBatch<'_>> {
        let batch = |places: Vec<(usize, usize)>| {
            let places = || places.iter().map(|&(blob, index)| (&self.cases[blob], index));
            let commitments: Vec<_> = places().map(|(case, _)| &case.commitment).collect();
            let proofs: Vec<_> = places().map(|(case, index)| &case.cell_proofs[index]).collect();
            CellBatch {
                indices: places().map(|(_, index)| index as u64).collect(),
                cells: places().map(|(case, index)| &case.cells[index]).collect(),
                c_cells: places().map(|(case, index)| c_kzg::Cell::new(case.cells[index])).collect(),
                c_commitments: c_points(&commitments),
                c_proofs: c_points(&proofs),
                commitments,
                proofs,
            }
        };
        (0..count).map(shape).map(batch).collect()
    }
}

struct CellBatch<'a> {
    indices: Vec<u64>,
    commitments: Vec<&'a Bytes48>,
    cells: Vec<&'a Cell>,
    proofs: Vec<&'a Bytes48>,
    c_commitments: Vec<c_kzg::Bytes48>,
    c_cells: Vec<c_kzg::Cell>,
    c_proofs: Vec<c_kzg::Bytes48>,
}

impl CellBatch<'_> {
    fn verify(&self, kzg: &Kzg) -> Vec<u8> {
        holds(
            kzg.check_cell_kzg_proof_batch(&self.commitments, &self.indices, &self.cells, &self.proofs)
                .is_ok(),
        )
    }

    fn verify_in_c(&self, c: &c_kzg::KzgSettings) -> Vec<u8> {
        holds(
            c.verify_cell_kzg_proof_batch(&self.c_commitments, &self.indices, &self.c_cells, &self.c_proofs)
                .unwrap(),
        )
    }

    fn verify_in_rust(&self, rust: &DASContext) -> Vec<u8> {
        let Self { commitments, indices, cells, proofs, .. } = self;
        holds(
            rust.verify_cell_kzg_proof_batch(commitments.clone(), indices, cells.clone(), proofs.clone())
                .is_ok(),
        )
    }
}

fn flatten(
    cells: impl IntoIterator<Item: AsRef<[u8]>>,
    proofs: impl IntoIterator<Item: AsRef<[u8]>>,
) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(128 * (size_of::<Cell>() + size_of::<Bytes48>()));
    cells.into_iter().for_each(|cell| bytes.extend_from_slice(cell.as_ref()));
    proofs.into_iter().for_each(|proof| bytes.extend_from_slice(proof.as_ref()));
    bytes
}

fn our_bytes((cells, proofs): CellsAndProofs) -> Vec<u8> {
    flatten(&cells, &proofs)
}

fn whole_block(_: usize) -> Vec<(usize, usize)> {
    (0..128).flat_map(|cell| (0..BLOCK).map(move |blob| (blob, cell))).collect()
}

fn every_other_cell(blob: usize) -> Vec<(usize, usize)> {
    (0..128).step_by(2).map(|cell| (blob, cell)).collect()
}
