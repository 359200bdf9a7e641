//! The matrix C, which a `.zkey` lacks, from an `.r1cs` that is shown to be the key's.

use fixbase::Kernel;
use fixbase_arith::{Lanes, PrimeField};
use fixbase_bases::{Error, Result};
use fixbase_formats::Input;
use fixbase_formats::iden3::r1cs::R1cs;

use crate::key::Opened;
use crate::math::{Matrix, MatrixBuilder, Scalar, on_scalars};

/// `own` are the key's A and B. Nothing in a key tells whether C is right, but for a proof.
pub fn matrix_c(key: &Opened, own: &[Matrix; 2], input: &Input) -> Result<Matrix> {
    let (Opened { header, curve, .. }, name) = (key, key.file.input.name());
    let another = |cause: String| input.refuse(format_args!("this is not the circuit of {name}: {cause}"));
    let circuit = R1cs::open(input, curve.g1())?;
    // The key has a row for the constant and for each public value, after those of the circuit.
    let constraints = own[0].terms.last().map_or(0, |term| term[0].saturating_sub(header.public));
    for (what, theirs, ours) in [
        ("variables", circuit.variables.into(), header.variables),
        ("public values", circuit.public, header.public),
        ("constraints", circuit.constraints.into(), constraints),
    ] {
        if theirs != u64::from(ours) {
            return Err(another(format!("it has {theirs} {what}, and the key has {ours}")));
        }
    }

    let mut builders = [(); 3].map(|()| MatrixBuilder::new(*curve, 0));
    circuit.for_each_coefficient(|term| builders[term.matrix].push(term.row, term.wire, term.value))?;
    for wire in 0..=header.public {
        let pushed = builders[0].push(constraints + wire, wire, bytemuck::bytes_of(&[1_u64, 0, 0, 0]));
        pushed.map_err(|cause| Error::input(name, cause))?;
    }
    let [a, b, c] = builders.map(MatrixBuilder::finish);

    // Tools order and merge terms in their own ways, so rows are compared by their values at random powers.
    let [base, _] = *curve.draw()?;
    let powers: Vec<Scalar> = on_scalars!(curve, F => {
        let base = F::reduce(&base);
        let powers = std::iter::successors(Some(base), |power| Some(power.mul(&base)));
        powers.take(header.variables as usize).map(bytemuck::cast).collect()
    });
    for (letter, matrices) in [('A', [&a, &own[0]]), ('B', [&b, &own[1]])] {
        let [theirs, ours] =
            matrices.map(|matrix| matrix.times(Kernel::detect(), &powers, header.domain as usize));
        if let Some(row) = theirs.iter().zip(ours.iter()).position(|(theirs, ours)| theirs != ours) {
            return Err(another(format!("their matrices {letter} differ in constraint {row}")));
        }
    }
    Ok(c)
}
