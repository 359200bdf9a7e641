//! The options of a preparation, and its steps.

use std::ops::ControlFlow;
use std::path::Path;

use bytemuck::cast_slice;
use fixbase::file::{Draft, Replace};
use fixbase::{AnyPoints, AnyTable, Budget, Kernel, Layout};
use fixbase_bases::{Error, Result};
use fixbase_formats::Input;
use fixbase_formats::iden3::container::starts_as;
use fixbase_tablegen::{Progress, Reporter, Stage, clear_stale_drafts};
use rayon::prelude::*;

use super::circuit::matrix_c;
use super::derivatives::moved;
use super::division::layouts;
use super::writer::{Contents, REPLACE};
use crate::key::prepared::{BARE, FORMAT, KEPT_ROWS, MATRICES, WEIGHTED, list};
use crate::key::{codec, damaged, zkey};
use crate::math::bare;

const QUERIES: [&str; 4] = ["a", "b2", "c", "h"];
/// The points that a thread checks at a time.
const CHECK_POINTS: usize = 4096;

/// Writes a key that proves faster than its `.zkey`, and is mapped at once.
///
/// ```no_run
/// use fixbase_prover::{Budget, Input, Preparation};
///
/// let (key, circuit) = (Input::open("circuit.zkey")?, Input::open("circuit.r1cs")?);
/// Preparation::new(&key, Budget::table_bytes(512 << 20)).r1cs(&circuit).write("circuit.fxpk")?;
/// # Ok::<(), fixbase_prover::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Preparation<'a> {
    key: &'a Input,
    r1cs: Option<&'a Input>,
    budget: Budget,
    replace: Replace,
    reporter: Reporter<'a>,
}

/// What a [`Preparation`] wrote.
#[derive(Debug)]
#[non_exhaustive]
pub struct Prepared {
    /// The length of the file.
    pub bytes: u64,
    /// The rows of the `.zkey`, with their padding.
    pub rows: usize,
    /// The name of each query, and the layout of its table. H has a point for each row that is kept.
    pub tables: Vec<(&'static str, Layout)>,
}

impl<'a> Preparation<'a> {
    /// Prepares the `.zkey` in `key`. The whole file stays within `budget`; zero means no tables.
    pub fn new(key: &'a Input, budget: Budget) -> Self {
        Self { key, r1cs: None, budget, replace: REPLACE, reporter: Reporter::silent() }
    }

    /// Gives the key's circuit. Proofs then take four transforms in place of six, and spend nothing on padding and
    /// linear constraints. A circuit whose counts, A or B are not the key's is refused; with a wrong C, proofs fail.
    pub fn r1cs(self, circuit: &'a Input) -> Self {
        Self { r1cs: Some(circuit), ..self }
    }

    /// Replaces a file that is no prepared key too.
    pub fn force(self) -> Self {
        Self { replace: Replace::Anything, ..self }
    }

    /// Calls `report` after each step. If it breaks, the run ends with [`Cancelled`](crate::ErrorKind::Cancelled)
    /// and leaves nothing behind. No file is made before the stage [`Generating`](Stage::Generating).
    pub fn progress(self, report: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a) -> Self {
        Self { reporter: Reporter(Box::new(report)), ..self }
    }

    /// Checks the key's points, and writes the prepared key.
    ///
    /// At every moment `path` holds the old file or the new one, whole. It replaces only a prepared key or an empty
    /// file, unless [forced](Self::force), and never one of its own inputs.
    pub fn write(self, path: impl AsRef<Path>) -> Result<Prepared> {
        let (Self { key: input, r1cs, budget, replace, mut reporter }, path) = (self, path.as_ref());
        if let Some(own) = r1cs.into_iter().chain([input]).find(|input| input.origin().is(path)) {
            return Err(own.refuse("the prepared key would replace its own input"));
        } else if starts_as(input, FORMAT) {
            return Err(input.refuse("this key is prepared already; give its .zkey"));
        }
        // Whatever can be refused is refused before the long steps.
        clear_stale_drafts(path);
        Draft::create(path, replace).map_err(|error| Error::io(path.display(), error))?;
        let (key, circuit, queries) = zkey::read(input)?;
        let [a, b] = &circuit.matrices;
        let c = r1cs.map(|r1cs| matrix_c(&key, &circuit.matrices, r1cs)).transpose()?;

        let headers = [list::<u8>(&key, 1)?, list(&key, 2)?, list(&key, 3)?];
        let mut contents =
            Contents { plain: (1..).zip(headers.iter().map(Vec::as_slice)).collect(), tables: Vec::new() };
        for ([terms, factors], matrix) in MATRICES.into_iter().zip([a, b]) {
            contents
                .plain
                .extend([(terms, cast_slice(&matrix.terms)), (factors, cast_slice(&matrix.factors))]);
        }
        let tables = [queries.a.table, queries.b.table, queries.c.table, queries.h];
        let mut points =
            tables.map(|table: AnyTable| table.bases(0..table.points()).expect("these are its bases"));
        layouts(&points, budget.table_limit(), contents.overhead())?;
        check(input, &points, &mut reporter)?;

        let kept;
        if let Some(c) = &c {
            let queries = [points[3].clone(), points[2].clone()];
            let moved = moved(key.curve, queries, [a, b, c], points[0].len(), &mut reporter)?;
            (kept, points[2], points[3]) = (moved.kept, moved.c, moved.h);
            contents.plain.push((KEPT_ROWS, cast_slice(&kept)));
        }
        let mut weighted = Vec::new();
        for points in &points {
            weighted.push(codec(points.curve()).encode(&bare(points)?.weighted_sums()?));
        }
        let sections = zkey::SECTIONS.map(|section| section + WEIGHTED);
        contents.plain.extend(sections.into_iter().zip(weighted.iter().map(Vec::as_slice)));
        let layouts = layouts(&points, budget.table_limit(), contents.overhead())?;
        for (query, (section, &[table, bare])) in zkey::SECTIONS.into_iter().zip(&layouts).enumerate() {
            contents.tables.push((section, &points[query], table));
            contents.tables.extend((query < 3 && table != bare).then_some((
                section + BARE,
                &points[query],
                bare,
            )));
        }
        let tables = QUERIES.into_iter().zip(layouts.iter().map(|[table, _]| *table)).collect();
        Ok(Prepared {
            bytes: contents.write(path, replace, &mut reporter)?,
            rows: circuit.quotient.rows(),
            tables,
        })
    }
}

/// Refuses a point outside its group, which would spoil all the others in a transform.
fn check(input: &Input, queries: &[AnyPoints; 4], reporter: &mut Reporter) -> Result<()> {
    let (total, mut done) = (queries.iter().map(AnyPoints::len).sum(), 0);
    for (name, points) in QUERIES.into_iter().zip(queries) {
        reporter.report(Stage::Verifying, done, total)?;
        (0..points.len()).into_par_iter().step_by(CHECK_POINTS).try_for_each(|first| {
            let checked =
                points.select(first..points.len().min(first + CHECK_POINTS))?.check_on(Kernel::detect());
            checked
                .map_err(|(index, _)| damaged(input, &format!("query {name}"), points.curve(), first + index))
        })?;
        done += points.len();
    }
    Ok(())
}
