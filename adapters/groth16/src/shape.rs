//! The lengths that a key fixes. arkworks cuts a list that is too long, and panics on some that are too
//! short, so each is checked here first.

use core::any::type_name;

use ark_ec::pairing::Pairing;
use ark_ff::Field;
use ark_groth16::ProvingKey;
use ark_groth16::r1cs_to_qap::LibsnarkReduction;
use ark_relations::gr1cs::Matrix;

use crate::error::Error;

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(Error::Mismatch(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;

/// A reduction need not be `'static`, and so has no `TypeId`.
pub fn is_libsnark<Q>() -> bool {
    type_name::<Q>() == type_name::<LibsnarkReduction>()
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The constant one, the public inputs and the witness.
    pub variables: usize,
    /// The constant one and the public inputs.
    pub inputs: usize,
    /// The bases of the H query.
    pub quotient: usize,
}

impl Shape {
    pub fn of<E: Pairing>(key: &ProvingKey<E>) -> Result<Self, Error> {
        let (a, b, l) = (key.a_query.len(), key.b_g2_query.len(), key.l_query.len());
        ensure!(
            a == b,
            "the key's a_query and b_g2_query must be of one length, but have {a} and {b} points"
        );
        ensure!(
            u32::try_from(a).is_ok(),
            "the key has {a} variables, and at most {} can be numbered",
            u32::MAX
        );
        ensure!(
            l < a,
            "the key's l_query must be shorter than its a_query, but they have {l} and {a} points"
        );
        let (points, inputs) = (key.vk.gamma_abc_g1.len(), a - l);
        ensure!(points == inputs, "the key's vk.gamma_abc_g1 has {points} points for {inputs} inputs");
        Ok(Self { variables: a, inputs, quotient: key.h_query.len() })
    }

    pub fn check_assignment<F: Field>(&self, inputs: usize, assignment: &[F]) -> Result<(), Error> {
        ensure!(
            (inputs, assignment.len()) == (self.inputs, self.variables),
            "the key is for {} variables of which {} are inputs, counting the constant one, but there are {} \
             of which {inputs} are inputs",
            self.variables,
            self.inputs,
            assignment.len()
        );
        ensure!(assignment[0].is_one(), "the assignment must start with the constant one");
        Ok(())
    }

    /// circom's keys have no matrix C, and its reduction reads none. So only libsnark's must be given one.
    pub fn check_matrices<F, Q>(&self, matrices: &[Matrix<F>], constraints: usize) -> Result<(), Error> {
        let needed = if is_libsnark::<Q>() { 3 } else { 2 };
        for (index, name) in ["A", "B", "C"].into_iter().enumerate() {
            let matrix = matrices.get(index).map_or(&[][..], Vec::as_slice);
            ensure!(
                index >= needed && matrix.is_empty() || index < matrices.len() && matrix.len() == constraints,
                "there are {constraints} constraints, but matrix {name} has {} rows",
                matrix.len()
            );
            for (row, terms) in matrix.iter().enumerate() {
                let last = terms.iter().map(|&(_, variable)| variable).max().unwrap_or(0);
                ensure!(
                    last < self.variables,
                    "row {row} of matrix {name} uses variable {last}, but the key has only {}",
                    self.variables
                );
            }
        }
        Ok(())
    }

    /// The scalars of the H query. On a domain of n points the quotient has degree n − 2, so libsnark's
    /// reduction gives a last coefficient that has no base, and is zero if the constraints hold.
    pub fn trim_quotient<'a, F>(&self, quotient: &'a [F]) -> Result<&'a [F], Error> {
        ensure!(
            quotient.len() <= self.quotient + 1,
            "the quotient has {} coefficients, but the key's h_query has only {} points: the key is of \
             another circuit or reduction",
            quotient.len(),
            self.quotient
        );
        Ok(&quotient[..quotient.len().min(self.quotient)])
    }
}
