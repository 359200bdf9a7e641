//! Moves a key's queries H and C to the [basis of derivatives](crate::math::Basis::Derivatives).
//!
//! 1. One transform takes the odd Lagrange points of a `.zkey` to the powers Pₖ = τᵏ·(τⁿ − 1)/δ: for a root g of
//!    order 2n, Pₖ is −2·gᵏ times point k of the transform.
//! 2. The inverse transform of Pₖ/n gives the points u for a·Db + b·Da.
//! 3. That of k·Pₖ/n gives the points v for c itself, whose sum is that of Dc on u.
//! 4. c is C·z, so each wire's column of C, summed on v, is taken from its point in the query C.
//!
//! The quotient has degree n − 2, so the last power plays no part. A `.ptau` that is only just large enough lacks it.

use fixbase::{AnyPoints, AnyScalars, AnyTable, Kernel};
use fixbase_arith::ntt::bit_reverse;
use fixbase_arith::words;
use fixbase_bases::Result;
use fixbase_formats::iden3::container::ROOTS;
use fixbase_tablegen::{Reporter, Stage};

use crate::math::{Curve, Matrix, Scalar, ScalarField, bare, joined, list, on_scalars};

/// The sums in one call to the engine.
const BATCH: usize = 4096;

pub struct Moved {
    /// Whether A or B has terms, for each row in bit-reversed order.
    pub kept: Vec<bool>,
    /// A point for each row that has.
    pub h: AnyPoints,
    /// A point for each wire.
    pub c: AnyPoints,
}

/// `h` and `c` are the key's queries, in the subgroup, and `matrices` are A, B and C on as many `wires`.
pub fn moved(
    curve: Curve,
    [h, c]: [AnyPoints; 2],
    matrices: [&Matrix; 3],
    wires: usize,
    reporter: &mut Reporter,
) -> Result<Moved> {
    let (rows, stages) = (h.len(), h.len().ilog2() as usize);
    let mut steps = Steps { reporter, done: 0, total: 3 * stages + 3 };
    steps.reporter.report(Stage::Transforming, 0, steps.total)?;
    let Constants { root, inverse_root, to_powers, negated_factors } =
        on_scalars!(curve, F => Constants::new::<F>(rows, &matrices[2].factors));
    let degrees = Vec::from_iter((0..rows as u64).map(|degree| [degree, 0, 0, 0]));

    let powers = steps.transform(h, &root).and_then(|points| steps.scale(&points, &to_powers))?;
    let v = steps.scale(&powers, &degrees).and_then(|points| steps.transform(points, &inverse_root))?;
    let u = steps.transform(powers, &inverse_root)?;

    // The bases are v, and then the points of the private wires.
    let mut columns = vec![(Vec::new(), Vec::new()); wires];
    let own = (wires - c.len()..).zip(rows..rows + c.len()).map(|(wire, base)| (wire, base, [1, 0, 0, 0]));
    let terms = matrices[2].terms.iter();
    let terms =
        terms.map(|&[row, wire, factor]| (wire as usize, row as usize, negated_factors[factor as usize]));
    for (wire, base, scalar) in terms.chain(own) {
        columns[wire].0.push(base);
        columns[wire].1.push(scalar);
    }
    let columns = columns.iter().map(|(bases, scalars)| list(scalars).at_indices(bases));
    let c = steps.sums(&bare(&joined(&[&v, &c])?)?, &Vec::from_iter(columns))?;

    let mut places = Vec::from_iter((0..rows).map(|row| (row, false)));
    matrices[..2].iter().flat_map(|matrix| &matrix.terms).for_each(|term| places[term[0] as usize].1 = true);
    bit_reverse(&mut places);
    let h = u.select(places.iter().filter(|place| place.1).map(|place| place.0))?;
    Ok(Moved { kept: places.iter().map(|place| place.1).collect(), h, c })
}

struct Constants {
    root: Scalar,
    inverse_root: Scalar,
    /// −2·gᵏ/n², which has the inverse transforms' 1/n in it.
    to_powers: Vec<Scalar>,
    negated_factors: Vec<Scalar>,
}

impl Constants {
    fn new<F: ScalarField>(rows: usize, factors: &[Scalar]) -> Self {
        let g = F::root_of_unity(rows.ilog2() + 1, ROOTS).expect("the key's own quotient has this root");
        let first = F::reduce(&[rows as u64]).square().inverse().twice().neg();
        let to_powers = std::iter::successors(Some(first), |scalar| Some(scalar.mul(&g)));
        Self {
            root: g.square().to_scalar(),
            inverse_root: g.square().inverse().to_scalar(),
            to_powers: to_powers.take(rows).map(F::to_scalar).collect(),
            negated_factors: factors.iter().map(|&factor| F::stored_as(factor).neg().to_scalar()).collect(),
        }
    }
}

/// Work on all points, in steps that take about as long as a stage of a transform.
struct Steps<'a, 'b> {
    reporter: &'a mut Reporter<'b>,
    done: usize,
    total: usize,
}

impl Steps<'_, '_> {
    fn step(&mut self) -> Result<()> {
        self.done += 1;
        self.reporter.report(Stage::Transforming, self.done, self.total)
    }

    fn transform(&mut self, mut points: AnyPoints, root: &Scalar) -> Result<AnyPoints> {
        let mut stopped = Ok(());
        points.fft_in_stages(Kernel::detect(), &words::resize(root), false, true, &mut || {
            stopped = self.step();
            stopped.is_ok()
        });
        stopped.map(|()| points)
    }

    /// Each point times its own scalar.
    fn scale(&mut self, points: &AnyPoints, scalars: &[Scalar]) -> Result<AnyPoints> {
        let products = scalars.chunks(1).enumerate().map(|(base, scalar)| list(scalar).at(base));
        self.sums(&bare(points)?, &Vec::from_iter(products))
    }

    fn sums(&mut self, table: &AnyTable, sums: &[AnyScalars]) -> Result<AnyPoints> {
        let mut points = AnyPoints::new(table.curve());
        for batch in sums.chunks(BATCH) {
            points.append(&table.msm_batch_any(batch)?)?;
        }
        self.step().map(|()| points)
    }
}
