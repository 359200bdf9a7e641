//! The ten calls of KZG on mainnet's setup.

use fixbase_kzg::{Budget, CellsAndProofs, ErrorKind, Kzg, Setup, Work};

use crate::arguments::{Result, each, integers, one, unknown};

/// The sums that go without a table. By then they have lost about as much time as it takes to build: in Node on a
/// Zen 4, 8 ms each against 400.
const UNTABLED_SUMS: u32 = 50;

pub struct Blobs {
    tabled: Kzg,
    /// On the bases alone, until the table is worth building.
    bare: Option<Kzg>,
    sums: u32,
}

impl Blobs {
    pub fn new(budget: Budget) -> Result<Self> {
        let within = |budget| Kzg::builder(&Setup::mainnet(), budget).single_threaded().build();
        let bare = (budget.table_limit() > 0).then(|| within(Budget::table_bytes(0))).transpose()?;
        Ok(Self { tabled: within(budget)?.without_search(), bare, sums: 0 })
    }

    /// What the next commitment or proof of one value runs on.
    fn committer(&mut self) -> &Kzg {
        self.sums = self.sums.saturating_add(1);
        self.bare.take_if(|_| self.sums > UNTABLED_SUMS);
        self.bare.as_ref().unwrap_or(&self.tabled)
    }

    pub fn call(&mut self, name: &str, arguments: &[Vec<u8>]) -> Result<Vec<u8>> {
        let kzg = &self.tabled;
        Ok(match (name, arguments) {
            ("prepare_commitments", []) => {
                kzg.prepare(Work::Commitments)?;
                self.bare = None;
                Vec::new()
            }
            ("prepare_cell_proofs", []) => kzg.prepare(Work::CellProofs).map(|()| Vec::new())?,
            ("table_bytes", []) => {
                self.bare.iter().chain([kzg]).map(Kzg::table_bytes).sum::<u64>().to_string().into()
            }
            ("blob_to_kzg_commitment", [blob]) => self.committer().blob_to_kzg_commitment(one(blob)?)?.into(),
            ("compute_kzg_proof", [blob, z]) => {
                let (proof, y) = self.committer().compute_kzg_proof(one(blob)?, one(z)?)?;
                [&proof[..], &y].concat()
            }
            ("compute_blob_kzg_proof", [blob, commitment]) => {
                self.committer().compute_blob_kzg_proof(one(blob)?, one(commitment)?)?.into()
            }
            ("verify_kzg_proof", [commitment, z, y, proof]) => {
                verdict(kzg.check_kzg_proof(one(commitment)?, one(z)?, one(y)?, one(proof)?))?
            }
            ("verify_blob_kzg_proof", [blob, commitment, proof]) => {
                verdict(kzg.check_blob_kzg_proof(one(blob)?, one(commitment)?, one(proof)?))?
            }
            ("verify_blob_kzg_proof_batch", [blobs, commitments, proofs]) => {
                verdict(kzg.check_blob_kzg_proof_batch(each(blobs)?, each(commitments)?, each(proofs)?))?
            }
            ("compute_cells", [blob]) => kzg.compute_cells(one(blob)?)?.into_flattened(),
            ("compute_cells_and_kzg_proofs", [blob]) => joined(kzg.compute_cells_and_kzg_proofs(one(blob)?)?),
            ("recover_cells_and_kzg_proofs", [indices, cells]) => {
                joined(kzg.recover_cells_and_kzg_proofs(&integers(indices)?, each(cells)?)?)
            }
            ("verify_cell_kzg_proof_batch", [commitments, indices, cells, proofs]) => {
                let (commitments, indices) = (each(commitments)?, integers(indices)?);
                verdict(kzg.check_cell_kzg_proof_batch(commitments, &indices, each(cells)?, each(proofs)?))?
            }
            _ => return Err(unknown(name)),
        })
    }
}

fn verdict(check: fixbase_kzg::Result<()>) -> Result<Vec<u8>> {
    match check {
        Err(error) if error.kind() != ErrorKind::FalseProof => Err(error.into()),
        _ => Ok(vec![check.is_ok().into()]),
    }
}

fn joined((cells, proofs): CellsAndProofs) -> Vec<u8> {
    [cells.as_flattened(), proofs.as_flattened()].concat()
}
