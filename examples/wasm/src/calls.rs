//! Each call, on lists of byte strings. An integer is eight bytes, little-endian.

use fixbase::{AnyCurve, AnyPoints, AnyScalars, AnyTable, Budget, Encoding};
use fixbase_kzg::{CellsAndProofs, ErrorKind, Kzg, Setup};

/// An argument, or the results: a list of byte strings.
pub type List = Vec<Vec<u8>>;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub fn run(kzg: &mut Option<Kzg>, arguments: &[List]) -> Result<List> {
    let (name, arguments) = arguments.split_first().ok_or("a call needs a name")?;
    Ok(match (str::from_utf8(bytes(name)?)?, arguments) {
        ("open", [table_bytes]) => {
            *kzg = Some(
                Kzg::builder(&Setup::mainnet(), budget(table_bytes)?)
                    .single_threaded()
                    .build()?
                    .without_search(),
            );
            Vec::new()
        }
        ("build_table", [curve, bases, table_bytes]) => {
            let curve: AnyCurve = str::from_utf8(bytes(curve)?)?.parse()?;
            let bases = AnyPoints::decode(curve, Encoding::Coordinates, bytes(bases)?)?;
            file(&curve.builder(budget(table_bytes)?).build_any(&bases)?)?
        }
        ("rebuild_table", [table]) => {
            let table = AnyTable::from_bytes(bytes(table)?)?;
            let builder = table.curve().builder(Budget::table_bytes(u64::MAX)).layout(*table.layout());
            file(&builder.build_any(&table.bases(0..table.points())?)?)?
        }
        ("msm", [table, scalars]) => {
            let sum =
                AnyTable::from_bytes(bytes(table)?)?.msm_any(AnyScalars::little_endian(bytes(scalars)?))?;
            vec![sum.encode(Encoding::Coordinates)]
        }
        (name, _) => run_kzg(kzg.as_ref().ok_or("call open first")?, name, arguments)?,
    })
}

fn run_kzg(kzg: &Kzg, name: &str, arguments: &[List]) -> Result<List> {
    Ok(match (name, arguments) {
        ("blob_to_kzg_commitment", [blob]) => vec![kzg.blob_to_kzg_commitment(one(blob)?)?.into()],
        ("compute_kzg_proof", [blob, z]) => {
            let (proof, y) = kzg.compute_kzg_proof(one(blob)?, one(z)?)?;
            vec![proof.into(), y.into()]
        }
        ("compute_blob_kzg_proof", [blob, commitment]) => {
            vec![kzg.compute_blob_kzg_proof(one(blob)?, one(commitment)?)?.into()]
        }
        ("verify_kzg_proof", [commitment, z, y, proof]) => {
            verdict(kzg.check_kzg_proof(one(commitment)?, one(z)?, one(y)?, one(proof)?))?
        }
        ("verify_blob_kzg_proof", [blob, commitment, proof]) => {
            verdict(kzg.check_blob_kzg_proof(one(blob)?, one(commitment)?, one(proof)?))?
        }
        ("verify_blob_kzg_proof_batch", [blobs, commitments, proofs]) => {
            verdict(kzg.check_blob_kzg_proof_batch(&each(blobs)?, &each(commitments)?, &each(proofs)?))?
        }
        ("compute_cells", [blob]) => kzg.compute_cells(one(blob)?)?.iter().map(Vec::from).collect(),
        ("compute_cells_and_kzg_proofs", [blob]) => joined(kzg.compute_cells_and_kzg_proofs(one(blob)?)?),
        ("recover_cells_and_kzg_proofs", [indices, cells]) => {
            joined(kzg.recover_cells_and_kzg_proofs(&integers(indices)?, &each(cells)?)?)
        }
        ("verify_cell_kzg_proof_batch", [commitments, indices, cells, proofs]) => {
            let (commitments, proofs) = (each(commitments)?, each(proofs)?);
            verdict(kzg.check_cell_kzg_proof_batch(
                &commitments,
                &integers(indices)?,
                &each(cells)?,
                &proofs,
            ))?
        }
        _ => return Err(format!("there is no call {name} of {} arguments", arguments.len()).into()),
    })
}

fn verdict(check: fixbase_kzg::Result<()>) -> Result<List> {
    match check {
        Err(error) if error.kind() != ErrorKind::FalseProof => Err(error.into()),
        _ => Ok(vec![vec![check.is_ok().into()]]),
    }
}

fn bytes(list: &List) -> Result<&[u8]> {
    let [bytes] = &list[..] else { return Err("a list was given for one value".into()) };
    Ok(bytes)
}

fn sized<const N: usize>(bytes: &[u8]) -> Result<&[u8; N]> {
    Ok(bytes.try_into().map_err(|_| format!("{} bytes were given for a value of {N}", bytes.len()))?)
}

fn one<const N: usize>(list: &List) -> Result<&[u8; N]> {
    sized(bytes(list)?)
}

fn each<const N: usize>(list: &List) -> Result<Vec<&[u8; N]>> {
    list.iter().map(|bytes| sized(bytes)).collect()
}

fn integers(list: &List) -> Result<Vec<u64>> {
    Ok(each(list)?.into_iter().copied().map(u64::from_le_bytes).collect())
}

fn budget(list: &List) -> Result<Budget> {
    Ok(Budget::table_bytes(u64::from_le_bytes(*one(list)?)))
}

fn file(table: &AnyTable) -> Result<List> {
    let mut file = Vec::new();
    table.write_to(&mut file)?;
    Ok(vec![file])
}

fn joined((cells, proofs): CellsAndProofs) -> List {
    cells.iter().map(Vec::from).chain(proofs.iter().map(Vec::from)).collect()
}
