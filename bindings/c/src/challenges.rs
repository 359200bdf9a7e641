//! The two challenges of `ckzg.h`, and the conversions that c-kzg's bindings need to test them. Their
//! arguments are in blst's forms.

use std::ffi::c_int;

use blst::{BLST_ERROR, blst_fr, blst_p1, blst_scalar, min_pk};
use fixbase::Curve;
use fixbase::bls12_381::G1;
use fixbase_kzg::{Blob, Bytes32, Bytes48, Cell};

use crate::ckzg::ret;
use crate::error::{Error, Status, guard};
use crate::pointers::{In, Out};

fn montgomery(big_endian: &Bytes32) -> blst_fr {
    let (mut integer, mut element) = (blst_scalar { b: *big_endian }, blst_fr::default());
    integer.b.reverse();
    // SAFETY: both are references.
    unsafe { blst::blst_fr_from_scalar(&mut element, &integer) };
    element
}

#[unsafe(no_mangle)]
extern "C" fn bytes_from_bls_field(out: Out<Bytes32>, element: In<blst_fr>) {
    guard(|| {
        let (element, mut integer) = (element.one("in")?, blst_scalar::default());
        // SAFETY: both are references.
        unsafe { blst::blst_scalar_from_fr(&mut integer, element) };
        integer.b.reverse();
        out.one("out")?.set(integer.b);
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "C" fn bytes_to_kzg_commitment(out: Out<blst_p1>, b: In<Bytes48>) -> c_int {
    ret(|| {
        let point = min_pk::PublicKey::uncompress(b.one("b")?).ok();
        let point = point
            .filter(|point| matches!(point.validate(), Ok(()) | Err(BLST_ERROR::BLST_PK_IS_INFINITY)))
            .ok_or_else(|| Error::new(Status::BadInput, "b: this is not a compressed point of G1"))?;
        out.one("out")?.set(min_pk::AggregatePublicKey::from_public_key(&point).into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn compute_challenge(out: Out<blst_fr>, blob: In<Blob>, commitment: In<blst_p1>) {
    guard(|| {
        let commitment = G1::compress(commitment.one("commitment")?);
        out.one("out")?.set(montgomery(&fixbase_kzg::compute_challenge(blob.one("blob")?, &commitment)));
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "C" fn compute_verify_cell_kzg_proof_batch_challenge(
    out: Out<blst_fr>,
    commitments: In<Bytes48>,
    num_commitments: u64,
    commitment_indices: In<u64>,
    cell_indices: In<u64>,
    cells: In<Cell>,
    proofs: In<Bytes48>,
    num_cells: u64,
) -> c_int {
    ret(|| {
        let (commitments, cells) =
            (commitments.many("commitments", num_commitments)?, cells.many("cells", num_cells)?);
        let places = commitment_indices.many("commitment_indices", num_cells)?;
        let challenge = fixbase_kzg::compute_verify_cell_kzg_proof_batch_challenge(
            &Vec::from_iter(commitments),
            &Vec::from_iter(places.iter().map(|&place| place as usize)),
            cell_indices.many("cell_indices", num_cells)?,
            &Vec::from_iter(cells),
            &Vec::from_iter(proofs.many("proofs", num_cells)?),
        );
        out.one("out")?.set(montgomery(&challenge));
        Ok(())
    })
}
