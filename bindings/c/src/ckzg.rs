//! The setups and the calls of `ckzg.h`.

use std::ffi::{c_char, c_int};

use fixbase_kzg::{Blob, Bytes32, Bytes48, Cell};
use fixbase_replacement::{Loaded, Loading, Stray};

use crate::error::{Error, Result, Status, guard};
use crate::kzg::{Extension, known_cells, read_setup};
use crate::pointers::{In, Out, Owned, Stream};

/// `KZGSettings`: ten words that the caller allocates, of which we use the first.
#[repr(C)]
pub struct Handle {
    settings: Owned<Loaded>,
    unused: [usize; 9],
}

impl Handle {
    const EMPTY: Self = Self { settings: Owned::NULL, unused: [0; 9] };

    fn new(settings: Loaded) -> Self {
        Self { settings: Owned::new(settings), ..Self::EMPTY }
    }
}

/// Guards a call, and gives its `C_KZG_RET`.
pub fn ret(call: impl FnOnce() -> Result) -> c_int {
    match guard(call) {
        Status::Ok => 0,
        Status::Internal => 2,
        Status::NoRoom => 3,
        _ => 1,
    }
}

pub fn loaded<'a>(s: &In<'a, Handle>) -> Result<&'a Loaded> {
    s.one("s")?.settings.get().ok_or_else(|| Error::argument("s", "no setup is loaded"))
}

/// After an error the settings are empty, and may be freed.
pub fn load(out: Out<Handle>, source: impl FnOnce() -> Result<Loaded>) -> c_int {
    ret(|| {
        let out = out.one("out")?;
        out.set(Handle::EMPTY);
        out.set(Handle::new(source()?));
        Ok(())
    })
}

/// After an error `ok` is false.
fn verify(ok: Out<bool>, verdict: impl FnOnce() -> Result<bool>) -> c_int {
    ret(|| {
        let ok = ok.one("ok")?;
        ok.set(false);
        ok.set(verdict()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn load_trusted_setup(
    out: Out<Handle>,
    g1_monomial: In<u8>,
    g1_monomial_bytes: u64,
    g1_lagrange: In<u8>,
    g1_lagrange_bytes: u64,
    g2_monomial: In<u8>,
    g2_monomial_bytes: u64,
    precompute: u64,
) -> c_int {
    load(out, || {
        let g1_monomial = g1_monomial.many("g1_monomial", g1_monomial_bytes)?;
        let g1_lagrange = g1_lagrange.many("g1_lagrange", g1_lagrange_bytes)?;
        let g2_monomial = g2_monomial.many("g2_monomial", g2_monomial_bytes)?;
        Ok(Loading::ckzg(precompute)?.ckzg_points(g1_monomial, g1_lagrange, g2_monomial)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn load_trusted_setup_file(out: Out<Handle>, file: Stream, precompute: u64) -> c_int {
    load(out, || Ok(Loading::ckzg(precompute)?.ckzg_text(&mut file.bytes("in")?)?))
}

#[unsafe(no_mangle)]
extern "C" fn free_trusted_setup(s: Option<&mut Handle>) {
    if let Some(handle) = s {
        std::mem::replace(handle, Handle::EMPTY).settings.free();
    }
}

#[unsafe(no_mangle)]
extern "C" fn load_trusted_setup_wrap(file: In<c_char>, precompute: usize) -> Option<Box<Handle>> {
    let mut handle = None;
    guard(|| {
        let setup = read_setup(file.path("file")?)?;
        handle = Some(Handle::new(Loading::ckzg(precompute as u64)?.setup(&setup)?).into());
        Ok(())
    });
    handle
}

#[unsafe(no_mangle)]
extern "C" fn free_trusted_setup_wrap(mut s: Option<Box<Handle>>) {
    free_trusted_setup(s.as_deref_mut());
}

#[unsafe(no_mangle)]
extern "C" fn blob_to_kzg_commitment(out: Out<Bytes48>, blob: In<Blob>, s: In<Handle>) -> c_int {
    ret(|| {
        let blob = blob.one("blob")?;
        out.one("out")?.set(loaded(&s)?.run(|kzg| kzg.blob_to_kzg_commitment(blob))?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn compute_kzg_proof(
    proof_out: Out<Bytes48>,
    y_out: Out<Bytes32>,
    blob: In<Blob>,
    z: In<Bytes32>,
    s: In<Handle>,
) -> c_int {
    ret(|| {
        let (proof_out, y_out) = (proof_out.one("proof_out")?, y_out.one("y_out")?);
        let (blob, z) = (blob.one("blob")?, z.one("z")?);
        let (proof, y) = loaded(&s)?.run(|kzg| kzg.compute_kzg_proof(blob, z))?;
        proof_out.set(proof);
        y_out.set(y);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn compute_blob_kzg_proof(
    out: Out<Bytes48>,
    blob: In<Blob>,
    commitment: In<Bytes48>,
    s: In<Handle>,
) -> c_int {
    ret(|| {
        let (blob, commitment) = (blob.one("blob")?, commitment.one("commitment")?);
        out.one("out")?.set(loaded(&s)?.run(|kzg| kzg.compute_blob_kzg_proof(blob, commitment))?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn verify_kzg_proof(
    ok: Out<bool>,
    commitment: In<Bytes48>,
    z: In<Bytes32>,
    y: In<Bytes32>,
    proof: In<Bytes48>,
    s: In<Handle>,
) -> c_int {
    verify(ok, || {
        let (commitment, z, y, proof) =
            (commitment.one("commitment")?, z.one("z")?, y.one("y")?, proof.one("proof")?);
        Ok(loaded(&s)?.verify(|kzg| kzg.check_kzg_proof(commitment, z, y, proof))?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn verify_blob_kzg_proof(
    ok: Out<bool>,
    blob: In<Blob>,
    commitment: In<Bytes48>,
    proof: In<Bytes48>,
    s: In<Handle>,
) -> c_int {
    verify_blob_kzg_proof_batch(ok, blob, commitment, proof, 1, s)
}

#[unsafe(no_mangle)]
extern "C" fn verify_blob_kzg_proof_batch(
    ok: Out<bool>,
    blobs: In<Blob>,
    commitments: In<Bytes48>,
    proofs: In<Bytes48>,
    n: u64,
    s: In<Handle>,
) -> c_int {
    verify(ok, || {
        let (commitments, proofs) = (commitments.many("commitments", n)?, proofs.many("proofs", n)?);
        let blobs = blobs.many("blobs", n)?;
        Ok(loaded(&s)?.verify(|kzg| kzg.check_blob_kzg_proof_batch(blobs, commitments, proofs))?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn compute_cells_and_kzg_proofs(
    cells: Out<Cell>,
    proofs: Out<Bytes48>,
    blob: In<Blob>,
    s: In<Handle>,
) -> c_int {
    ret(|| {
        let extension = Extension::new(&cells, &proofs, 1)?;
        extension.fill(&loaded(&s)?.run(extension.of(blob.many("blob", 1)?))?);
        Ok(())
    })
}

/// Fills `extension` from some cells and their indices.
pub fn recover(
    extension: Extension,
    (indices, cells): (&[u64], &[Cell]),
    s: &In<Handle>,
    stray: Stray,
) -> Result {
    let proves: bool = extension.proofs.is_some();
    extension.fill(&[loaded(s)?.recover(indices, &Vec::from_iter(cells), proves, stray)?]);
    Ok(())
}

#[unsafe(no_mangle)]
extern "C" fn recover_cells_and_kzg_proofs(
    cells: Out<Cell>,
    proofs: Out<Bytes48>,
    cell_indices: In<u64>,
    known: In<Cell>,
    count: u64,
    s: In<Handle>,
) -> c_int {
    ret(|| {
        recover(
            Extension::new(&cells, &proofs, 1)?,
            known_cells(&cell_indices, &known, count)?,
            &s,
            Stray::Whole,
        )
    })
}

#[unsafe(no_mangle)]
extern "C" fn verify_cell_kzg_proof_batch(
    ok: Out<bool>,
    commitments: In<Bytes48>,
    cell_indices: In<u64>,
    cells: In<Cell>,
    proofs: In<Bytes48>,
    count: u64,
    s: In<Handle>,
) -> c_int {
    verify(ok, || {
        let (commitments, proofs) = (commitments.many("commitments", count)?, proofs.many("proofs", count)?);
        let (indices, cells) = (cell_indices.many("cell_indices", count)?, cells.many("cells", count)?);
        Ok(loaded(&s)?.verify(|kzg| kzg.check_cell_kzg_proof_batch(commitments, indices, cells, proofs))?)
    })
}
