//! The KZG calls on seeded blobs, in fixbase and in its two peers.

/// A job for each library in turn, or for each of `names`. All arguments are converted beforehand, so
/// only the call is timed.
macro_rules! call {
    ($name:expr, |$i:pat_param| $($job:expr),+ $(,)?) => { call!($name, LIBRARIES, |$i| $($job),+) };
    ($name:expr, $names:expr, |$i:pat_param| $($job:expr),+ $(,)?) => {{
        let jobs = [$(Box::new(|counter: usize| { let $i = counter % BLOBS; $job }) as Job),+];
        Call { name: $name, jobs: $names.into_iter().zip(jobs).collect() }
    }};
}

mod cells;
mod null_proofs;

use std::sync::Arc;

use fixbase_kzg::{Blob, Budget, Bytes32, Bytes48, Cell, Kernel, Kzg, Setup};
use rust_eth_kzg::{DASContext, TrustedSetup, UsePrecomp};

const LIBRARIES: [&str; 3] = ["fixbase", "c-kzg", "rust_eth_kzg"];

/// The blobs that calls take in turn, and that a batch has.
const BLOBS: usize = 6;

/// The blobs of a full block.
const BLOCK: usize = 21;

/// One library's way to make a call. A counter picks the blob, and the result is flattened to bytes.
pub type Job<'a> = Box<dyn FnMut(usize) -> Vec<u8> + 'a>;

/// A call, and the ways to make it.
pub struct Call<'a> {
    /// What reports call it.
    pub name: &'static str,
    /// Each with its name, ours first. Equal counters give equal results.
    pub jobs: Vec<(&'static str, Job<'a>)>,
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

impl Contest {
    /// Sets up all three, which takes several seconds.
    pub fn new(kernel: Kernel) -> Self {
        let builder = Kzg::builder(&Setup::mainnet(), Budget::table_bytes(64 << 20));
        let ours = builder.kernel(kernel).prepared().build().expect("the mainnet setup fits");
        let cases = (0..BLOCK).map(|seed| Case::new(&ours, blob(seed)).expect("the blob is valid")).collect();
        let rust = DASContext::new(&TrustedSetup::default(), UsePrecomp::Yes { width: 8 });
        Self { ours, c: c_kzg::ethereum_kzg_settings_arc(8), rust, cases }
    }

    /// Hands each call to `measure`.
    pub fn for_each_call(&self, mut measure: impl FnMut(Call)) {
        self.blob_calls(&mut measure);
        self.cell_calls(&mut measure);
        self.block_calls(&mut measure);
    }

    fn c_blobs(&self) -> Vec<c_kzg::Blob> {
        self.cases[..BLOBS].iter().map(|case| c_kzg::Blob::new(*case.blob)).collect()
    }

    fn blob_calls(&self, measure: &mut impl FnMut(Call)) {
        let Self { ours, c, rust, cases } = self;
        let cases = &cases[..BLOBS];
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
                holds(ours.check_kzg_proof(commitments[i], &z, &y, &proof).is_ok())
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
            |i| holds(ours.check_blob_kzg_proof(blobs[i], commitments[i], proofs[i]).is_ok()),
            holds(c.verify_blob_kzg_proof(&c_blobs[i], &c_commitments[i], &c_proofs[i]).unwrap()),
            holds(rust.verify_blob_kzg_proof(blobs[i], commitments[i], proofs[i]).is_ok()),
        ));
        measure(call!(
            "verify_blob_kzg_proof_batch, 6 blobs",
            |_| holds(ours.check_blob_kzg_proof_batch(&blobs, &commitments, &proofs).is_ok()),
            holds(c.verify_blob_kzg_proof_batch(&c_blobs, &c_commitments, &c_proofs).unwrap()),
            holds(
                rust.verify_blob_kzg_proof_batch(blobs.clone(), commitments.clone(), proofs.clone()).is_ok()
            ),
        ));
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

fn c_points(points: &[&Bytes48]) -> Vec<c_kzg::Bytes48> {
    points.iter().map(|&&point| point.into()).collect()
}

fn holds(verdict: bool) -> Vec<u8> {
    assert!(verdict, "a true proof was rejected");
    Vec::new()
}
