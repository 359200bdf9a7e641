//! The ten KZG calls on seeded blobs, in fixbase and in its two peers.

use std::sync::Arc;

use fixbase_kzg::{Blob, Budget, Bytes32, Bytes48, Cell, Kernel, Kzg, Setup};
use rust_eth_kzg::{DASContext, TrustedSetup, UsePrecomp};

/// The libraries, in the order of [`Call::jobs`].
pub const LIBRARIES: [&str; 3] = ["fixbase", "c-kzg", "rust_eth_kzg"];

/// The blobs that calls take in turn, and that a batch has.
const BLOBS: usize = 6;

/// One library's way to make a call. A counter picks the blob, and the result is flattened to bytes.
pub type Job<'a> = Box<dyn FnMut(usize) -> Vec<u8> + 'a>;

/// The cells that a counter picks, as pairs of a blob and a cell index.
type Shape = fn(usize) -> Vec<(usize, usize)>;

/// A call, in each of the [`LIBRARIES`].
pub struct Call<'a> {
    /// What reports call it.
    pub name: &'static str,
    /// Equal counters give equal results.
    pub jobs: [Job<'a>; 3],
}

/// A blob of scalars that look random.
pub fn blob(seed: usize) -> Box<Blob> {
    let mut bytes = vec![0; size_of::<Blob>()];
    blake3::Hasher::new().update(format!("fixbase blob {seed}").as_bytes()).finalize_xof().fill(&mut bytes);
    // The top byte of r is 0x73.
    bytes.iter_mut().step_by(32).for_each(|top| *top %= 0x73);
    bytes.try_into().expect("the length of a blob")
}

/// A blob and its results, for the calls that take them.
struct Case {
    blob: Box<Blob>,
    commitment: Bytes48,
    proof: Bytes48,
    z: Bytes32,
    opening: (Bytes48, Bytes32),
    cells: Vec<Cell>,
    cell_proofs: Vec<Bytes48>,
}

/// Each library at its best, with every table built: fixbase in 64 MiB, and the peers at width 8.
pub struct Contest {
    ours: Kzg,
    c: Arc<c_kzg::KzgSettings>,
    rust: DASContext,
    cases: Vec<Case>,
}

/// A job for each library. All arguments are converted beforehand, so only the call is timed.
macro_rules! call {
    ($name:literal, |$i:pat_param| $($job:expr),+ $(,)?) => {
        Call { name: $name, jobs: [$(Box::new(|counter: usize| { let $i = counter % BLOBS; $job }) as Job),+] }
    };
}

impl Contest {
    /// Sets up all three, which takes several seconds.
    pub fn new(kernel: Kernel) -> Self {
        let builder = Kzg::builder(&Setup::mainnet(), Budget::table_bytes(64 << 20));
        let ours = builder.kernel(kernel).prepared().build().expect("the mainnet setup fits");
        let cases = (0..BLOBS).map(|seed| Case::new(&ours, blob(seed)).expect("the blob is valid")).collect();
        let rust = DASContext::new(&TrustedSetup::default(), UsePrecomp::Yes { width: 8 });
        Self { ours, c: c_kzg::ethereum_kzg_settings_arc(8), rust, cases }
    }

    /// Hands each call to `measure`.
    pub fn for_each_call(&self, mut measure: impl FnMut(Call)) {
        self.blob_calls(&mut measure);
        self.cell_calls(&mut measure);
    }

    fn c_blobs(&self) -> Vec<c_kzg::Blob> {
        self.cases.iter().map(|case| c_kzg::Blob::new(*case.blob)).collect()
    }

    fn blob_calls(&self, measure: &mut impl FnMut(Call)) {
        let Self { ours, c, rust, cases } = self;
        let blobs: Vec<&Blob> = cases.iter().map(|case| &*case.blob).collect();
        let (commitments, proofs): (Vec<_>, Vec<_>) =
            cases.iter().map(|case| (&case.commitment, &case.proof)).unzip();
        let (c_blobs, c_commitments, c_proofs) = (self.c_blobs(), c_points(&commitments), c_points(&proofs));
        let opening = |i: usize| (cases[i].z, cases[i].opening.1, cases[i].opening.0);

        measure(call!(
            "blob_to_kzg_commitment",
            |i| ours.blob_to_kzg_commitment(blobs[i]).unwrap().into(),
            c.blob_to_kzg_commitment(&c_blobs[i]).unwrap().to_vec(),
            rust.blob_to_kzg_commitment(blobs[i]).unwrap().into(),
        ));
        measure(call!(
            "compute_kzg_proof",
            |i| ours.compute_kzg_proof(blobs[i], &cases[i].z).unwrap().0.into(),
            c.compute_kzg_proof(&c_blobs[i], &cases[i].z.into()).unwrap().0.to_vec(),
            rust.compute_kzg_proof(blobs[i], cases[i].z).unwrap().0.into(),
        ));
        measure(call!(
            "compute_blob_kzg_proof",
            |i| ours.compute_blob_kzg_proof(blobs[i], commitments[i]).unwrap().into(),
            c.compute_blob_kzg_proof(&c_blobs[i], &c_commitments[i]).unwrap().to_vec(),
            rust.compute_blob_kzg_proof(blobs[i], commitments[i]).unwrap().into(),
        ));
        measure(call!(
            "verify_kzg_proof",
            |i| {
                let (z, y, proof) = opening(i);
                holds(ours.verify_kzg_proof(commitments[i], &z, &y, &proof).unwrap())
            },
            {
                let (z, y, proof) = opening(i);
                holds(c.verify_kzg_proof(&c_commitments[i], &z.into(), &y.into(), &proof.into()).unwrap())
            },
            {
                let (z, y, proof) = opening(i);
                holds(rust.verify_kzg_proof(commitments[i], z, y, &proof).is_ok())
            },
        ));
        measure(call!(
            "verify_blob_kzg_proof",
            |i| holds(ours.verify_blob_kzg_proof(blobs[i], commitments[i], proofs[i]).unwrap()),
            holds(c.verify_blob_kzg_proof(&c_blobs[i], &c_commitments[i], &c_proofs[i]).unwrap()),
            holds(rust.verify_blob_kzg_proof(blobs[i], commitments[i], proofs[i]).is_ok()),
        ));
        measure(call!(
            "verify_blob_kzg_proof_batch, 6 blobs",
            |_| holds(ours.verify_blob_kzg_proof_batch(&blobs, &commitments, &proofs).unwrap()),
            holds(c.verify_blob_kzg_proof_batch(&c_blobs, &c_commitments, &c_proofs).unwrap()),
            holds(
                rust.verify_blob_kzg_proof_batch(blobs.clone(), commitments.clone(), proofs.clone()).is_ok()
            ),
        ));
    }

    fn cell_calls(&self, measure: &mut impl FnMut(Call)) {
        let (Self { ours, c, rust, cases }, c_blobs) = (self, self.c_blobs());
        let our_bytes = |(cells, proofs): (Vec<Cell>, Vec<Bytes48>)| flatten(&cells, &proofs);
        let c_bytes = |(cells, proofs): (Box<[c_kzg::Cell; 128]>, Box<[c_kzg::KzgProof; 128]>)| {
            flatten(cells.iter().map(c_kzg::Cell::to_bytes), proofs.iter().map(|proof| **proof))
        };
        let rust_bytes = |(cells, proofs): ([Box<Cell>; 128], [Bytes48; 128])| {
            flatten(cells.iter().map(Box::as_ref), proofs)
        };
        const NO_PROOFS: [Bytes48; 0] = [];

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
        let halves = self.batches(|i| (0..128).step_by(2).map(|cell| (i, cell)).collect());
        measure(call!(
            "recover_cells_and_kzg_proofs, 64 cells",
            |i| our_bytes(ours.recover_cells_and_kzg_proofs(&halves[i].indices, &halves[i].cells).unwrap()),
            c_bytes(c.recover_cells_and_kzg_proofs(&halves[i].indices, &halves[i].c_cells).unwrap()),
            rust_bytes(
                rust.recover_cells_and_kzg_proofs(halves[i].indices.clone(), halves[i].cells.clone())
                    .unwrap()
            ),
        ));

        let shapes: [(_, Shape); 3] = [
            ("verify_cell_kzg_proof_batch, 1 cell", |i| vec![(i, 70 + i)]),
            ("verify_cell_kzg_proof_batch, a column of 6", |i| {
                (0..BLOBS).map(|blob| (blob, 70 + i)).collect()
            }),
            ("verify_cell_kzg_proof_batch, 128 cells", |i| (0..128).map(|cell| (i, cell)).collect()),
        ];
        for (name, shape) in shapes {
            let batches = self.batches(shape);
            let call = call!(
                "",
                |i| batches[i].verify(ours),
                batches[i].verify_in_c(c),
                batches[i].verify_in_rust(rust)
            );
            measure(Call { name, ..call });
        }
    }

    /// The batch of each counter.
    fn batches(&self, shape: Shape) -> Vec<CellBatch<'_>> {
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
        (0..BLOBS).map(shape).map(batch).collect()
    }
}

impl Case {
    fn new(kzg: &Kzg, blob: Box<Blob>) -> fixbase_kzg::Result<Self> {
        let (commitment, z) = (kzg.blob_to_kzg_commitment(&blob)?, blob.as_chunks().0[0]);
        let (proof, opening) =
            (kzg.compute_blob_kzg_proof(&blob, &commitment)?, kzg.compute_kzg_proof(&blob, &z)?);
        let (cells, cell_proofs) = kzg.compute_cells_and_kzg_proofs(&blob)?;
        Ok(Self { blob, commitment, proof, z, opening, cells, cell_proofs })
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
            kzg.verify_cell_kzg_proof_batch(&self.commitments, &self.indices, &self.cells, &self.proofs)
                .unwrap(),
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

fn c_points(points: &[&Bytes48]) -> Vec<c_kzg::Bytes48> {
    points.iter().map(|&&point| point.into()).collect()
}

fn holds(verdict: bool) -> Vec<u8> {
    assert!(verdict, "a true proof was rejected");
    Vec::new()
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
