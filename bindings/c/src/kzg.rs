//! The KZG calls of `fixbase.h`.

use std::ffi::c_char;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use fixbase_kzg::{Blob, Bytes32, Bytes48, CELLS_PER_EXT_BLOB, Cell, CellsAndProofs, Setup, Work};
use fixbase_replacement::{Threads, ckzg};

use crate::error::{Error, Result, Status, guard};
use crate::options::Options;
use crate::pointers::{In, Out, Owned, Room};

type G2Bytes = [u8; 96];

/// `fixbase_kzg`.
struct Kzg {
    kzg: fixbase_kzg::Kzg,
    threads: Threads,
}

fn run<T: Send>(
    kzg: &In<Kzg>,
    call: impl FnOnce(&fixbase_kzg::Kzg) -> fixbase_kzg::Result<T> + Send,
) -> Result<T> {
    let Kzg { kzg, threads } = kzg.one("kzg")?;
    Ok(threads.run(|| call(kzg))?)
}

/// Where the cells of some blobs go, and their proofs. Either may be unwanted.
pub struct Extension {
    pub cells: Option<Room<Cell>>,
    pub proofs: Option<Room<Bytes48>>,
}

impl Extension {
    pub fn new(cells: &Out<Cell>, proofs: &Out<Bytes48>, blobs: u64) -> Result<Self> {
        let count = blobs.saturating_mul(CELLS_PER_EXT_BLOB as u64);
        let proofs = proofs.wanted("proofs", count)?;
        let cells =
            if proofs.is_some() { cells.wanted("cells", count)? } else { Some(cells.many("cells", count)?) };
        Ok(Self { cells, proofs })
    }

    /// What computes this from blobs.
    pub fn of<'a>(
        &self,
        blobs: &'a [Blob],
    ) -> impl FnOnce(&fixbase_kzg::Kzg) -> fixbase_kzg::Result<Vec<CellsAndProofs>> + use<'a> {
        let proves = self.proofs.is_some();
        move |kzg| match proves {
            true => kzg.compute_cells_and_kzg_proofs_batch(blobs),
            false => kzg.compute_cells_batch(blobs).map(without_proofs),
        }
    }

    pub fn fill(&self, blobs: &[CellsAndProofs]) {
        self.cells.iter().for_each(|room| room.fill(blobs.iter().map(|(cells, _)| cells)));
        self.proofs.iter().for_each(|room| room.fill(blobs.iter().map(|(_, proofs)| proofs)));
    }
}

fn without_proofs(blobs: Vec<Vec<Cell>>) -> Vec<CellsAndProofs> {
    blobs.into_iter().map(|cells| (cells, Vec::new())).collect()
}

/// After an error the handle is null.
fn create<'a>(
    kzg: Out<Owned<Kzg>>,
    options: In<'a, Options<'a>>,
    setup: impl FnOnce() -> Result<Setup>,
) -> Status {
    guard(|| {
        let handle = kzg.one("kzg")?;
        handle.set(Owned::NULL);
        let options = Options::read(&options)?;
        let (threads, builder) = (options.start_threads()?, options.kzg_builder(&setup()?)?);
        let kzg = threads.run(|| builder.build().and_then(|kzg| kzg.prepare_checks().map(|()| kzg)))?;
        handle.set(Owned::new(Kzg { kzg, threads }));
        Ok(())
    })
}

/// Reads c-kzg's text form, and leaves the setup's checks for later.
pub fn read_setup(path: &Path) -> Result<Setup> {
    let fault =
        |cause: &dyn Display| Error::new(Status::BadSetup, format_args!("{}: {cause}", path.display()));
    let mut unread: io::Result<()> = Ok(());
    let bytes = BufReader::new(File::open(path).map_err(|cause| fault(&cause))?).bytes();
    let setup = ckzg::read_setup(&mut bytes.map_while(|byte| byte.map_err(|cause| unread = Err(cause)).ok()));
    unread.map_err(|cause| fault(&cause))?;
    setup.map_err(|cause| fault(&format_args!("{cause}; this should be a setup in c-kzg's text form")))
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_new<'a>(
    kzg: Out<Owned<Kzg>>,
    setup: In<c_char>,
    options: In<'a, Options<'a>>,
) -> Status {
    create(kzg, options, || {
        setup.given().map_or(Ok(Setup::mainnet()), |path| read_setup(path.path("setup")?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_from_points<'a>(
    kzg: Out<Owned<Kzg>>,
    g1_monomial: In<Bytes48>,
    g1_monomial_count: usize,
    g1_lagrange: In<Bytes48>,
    g1_lagrange_count: usize,
    g2_monomial: In<G2Bytes>,
    g2_monomial_count: usize,
    options: In<'a, Options<'a>>,
) -> Status {
    create(kzg, options, || {
        Ok(Setup::from_compressed(
            g1_lagrange.many("g1_lagrange", g1_lagrange_count as u64)?,
            g1_monomial.many("g1_monomial", g1_monomial_count as u64)?,
            g2_monomial.many("g2_monomial", g2_monomial_count as u64)?,
        ))
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_prepare(kzg: In<Kzg>) -> Status {
    guard(|| run(&kzg, |kzg| kzg.prepare(Work::Commitments).and_then(|()| kzg.prepare(Work::CellProofs))))
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_free(kzg: Owned<Kzg>) {
    kzg.free();
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_commit(
    commitments: Out<Bytes48>,
    kzg: In<Kzg>,
    blobs: In<Blob>,
    count: usize,
) -> Status {
    guard(|| {
        let (room, blobs) =
            (commitments.many("commitments", count as u64)?, blobs.many("blobs", count as u64)?);
        room.fill([&run(&kzg, |kzg| kzg.blob_to_kzg_commitment_batch(blobs))?]);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_open(
    proof: Out<Bytes48>,
    y: Out<Bytes32>,
    kzg: In<Kzg>,
    blob: In<Blob>,
    z: In<Bytes32>,
) -> Status {
    guard(|| {
        let (proof, y, blob, z) = (proof.one("proof")?, y.one("y")?, blob.one("blob")?, z.one("z")?);
        let opening = run(&kzg, |kzg| kzg.compute_kzg_proof(blob, z))?;
        proof.set(opening.0);
        y.set(opening.1);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_prove_blobs(
    proofs: Out<Bytes48>,
    kzg: In<Kzg>,
    blobs: In<Blob>,
    commitments: In<Bytes48>,
    count: usize,
) -> Status {
    guard(|| {
        let count = count as u64;
        let (blobs, commitments) = (blobs.many("blobs", count)?, commitments.many("commitments", count)?);
        proofs
            .many("proofs", count)?
            .fill([&run(&kzg, |kzg| kzg.compute_blob_kzg_proof_batch(blobs, commitments))?]);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_extend(
    cells: Out<Cell>,
    proofs: Out<Bytes48>,
    kzg: In<Kzg>,
    blobs: In<Blob>,
    count: usize,
) -> Status {
    guard(|| {
        let extension = Extension::new(&cells, &proofs, count as u64)?;
        extension.fill(&run(&kzg, extension.of(blobs.many("blobs", count as u64)?))?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_recover(
    cells: Out<Cell>,
    proofs: Out<Bytes48>,
    kzg: In<Kzg>,
    cell_indices: In<u64>,
    known: In<Cell>,
    count: usize,
) -> Status {
    guard(|| {
        let (extension, (indices, known)) =
            (Extension::new(&cells, &proofs, 1)?, known_cells(&cell_indices, &known, count as u64)?);
        let proves = extension.proofs.is_some();
        extension.fill(&run(&kzg, |kzg| match proves {
            true => kzg.recover_cells_and_kzg_proofs_batch(indices, &[known]),
            false => kzg.recover_cells_batch(indices, &[known]).map(without_proofs),
        })?);
        Ok(())
    })
}

/// The input of a recovery. As in c-kzg, a count above 128 is refused before anything is read.
pub fn known_cells<'a>(
    indices: &In<'a, u64>,
    cells: &In<'a, Cell>,
    count: u64,
) -> Result<(&'a [u64], &'a [Cell])> {
    if count > CELLS_PER_EXT_BLOB as u64 {
        let message = format_args!("cells: {count} given, but a blob has {CELLS_PER_EXT_BLOB}");
        return Err(Error::new(Status::BadInput, message));
    }
    Ok((indices.many("cell_indices", count)?, cells.many("cells", count)?))
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_check_opening(
    kzg: In<Kzg>,
    commitment: In<Bytes48>,
    z: In<Bytes32>,
    y: In<Bytes32>,
    proof: In<Bytes48>,
) -> Status {
    guard(|| {
        let (commitment, z, y, proof) =
            (commitment.one("commitment")?, z.one("z")?, y.one("y")?, proof.one("proof")?);
        run(&kzg, |kzg| kzg.check_kzg_proof(commitment, z, y, proof))
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_check_blobs(
    kzg: In<Kzg>,
    blobs: In<Blob>,
    commitments: In<Bytes48>,
    proofs: In<Bytes48>,
    count: usize,
) -> Status {
    guard(|| {
        let count = count as u64;
        let (commitments, proofs) = (commitments.many("commitments", count)?, proofs.many("proofs", count)?);
        let blobs = blobs.many("blobs", count)?;
        run(&kzg, |kzg| kzg.check_blob_kzg_proof_batch(blobs, commitments, proofs))
    })
}

#[unsafe(no_mangle)]
extern "C" fn fixbase_kzg_check_cells(
    kzg: In<Kzg>,
    commitments: In<Bytes48>,
    cell_indices: In<u64>,
    cells: In<Cell>,
    proofs: In<Bytes48>,
    count: usize,
) -> Status {
    guard(|| {
        let count = count as u64;
        let (commitments, proofs) = (commitments.many("commitments", count)?, proofs.many("proofs", count)?);
        let (indices, cells) = (cell_indices.many("cell_indices", count)?, cells.many("cells", count)?);
        run(&kzg, |kzg| kzg.check_cell_kzg_proof_batch(commitments, indices, cells, proofs))
    })
}
